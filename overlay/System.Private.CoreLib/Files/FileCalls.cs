using System;
using static Cilica.Errors;
using static Cilica.WasiFiles;
using FileStatus = Interop.Sys.FileStatus;
using TimeSpec = Interop.Sys.TimeSpec;

namespace Cilica;

/// <summary>The entry points that take an open file. An <c>iovec</c> is a <see cref="Wasi.Slice"/>.</summary>
[Supplies("SystemNative_")]
static unsafe class FileCalls
{
    internal const int KindMask = 0xf000, DirectoryKind = 0x4000;
    const int OwnerReadsAndWrites = 0b110_000_000, FileMode = 0b110_100_100, DirectoryMode = 0b111_101_101;
    const long NanosecondsPerSecond = 1_000_000_000;

    /// <summary>The top bits of <c>st_mode</c>, which are also <c>d_type</c>.</summary>
    internal static int UnixKind(Kind kind) => kind switch
    {
        Kind.CharacterDevice => 2,
        Kind.Directory => 4,
        Kind.BlockDevice => 6,
        Kind.File => 8,
        Kind.Link => 10,
        Kind.DatagramSocket or Kind.StreamSocket => 12,
        _ => 0,
    };

    internal static FileStatus Convert(in Status status)
    {
        var result = new FileStatus
        {
            Mode = UnixKind(status.Kind) << 12 | (status.Kind == Kind.Directory ? DirectoryMode : FileMode),
            Uid = ProcessCalls.User,
            Gid = ProcessCalls.User,
            Size = status.Size,
            Dev = status.Device,
            Ino = status.Inode,
        };
        (result.ATime, result.ATimeNsec) = Math.DivRem(status.Accessed, NanosecondsPerSecond);
        (result.MTime, result.MTimeNsec) = Math.DivRem(status.Modified, NanosecondsPerSecond);
        (result.CTime, result.CTimeNsec) = Math.DivRem(status.Changed, NanosecondsPerSecond);
        return result;
    }

    /// <summary>Negative for a time that WASI cannot hold.</summary>
    internal static long Nanoseconds(TimeSpec time) =>
        time.TvSec is < 0 or >= long.MaxValue / NanosecondsPerSecond ? -1 : time.TvSec * NanosecondsPerSecond + time.TvNsec;

    public static int Close(int file)
    {
        FileLocks.Release(file);
        return Check(fd_close(file));
    }

    public static int FStat(int file, FileStatus* result)
    {
        Status status;
        int error = fd_filestat_get(file, &status);
        *result = Convert(status);
        return Check(error);
    }

    public static int FSync(int file) => Check(fd_sync(file));
    public static int FTruncate(int file, long length) => Check(fd_filestat_set_size(file, length));

    public static int FUTimens(int file, TimeSpec* times) =>
        Check(Nanoseconds(times[0]) is >= 0 and long accessed && Nanoseconds(times[1]) is >= 0 and long modified
            ? fd_filestat_set_times(file, accessed, modified, SetBothTimes)
            : Invalid);

    /// <summary>WASI has no permissions, so a mode that would keep the program itself out is refused.</summary>
    public static int FChMod(int file, int mode) => Check((mode & OwnerReadsAndWrites) == OwnerReadsAndWrites ? 0 : NotSupported);

    public static long LSeek(int file, long offset, int whence)
    {
        long position;
        return Check(fd_seek(file, offset, whence, &position)) < 0 ? -1 : position;
    }

    public static int Read(int file, byte* buffer, int length)
    {
        var slice = new Wasi.Slice { Start = buffer, Length = length };
        int read;
        return Check(Wasi.fd_read(file, &slice, 1, &read), read);
    }

    public static int Write(int file, byte* buffer, int length)
    {
        var slice = new Wasi.Slice { Start = buffer, Length = length };
        int written;
        return Check(Wasi.fd_write(file, &slice, 1, &written), written);
    }

    public static int PRead(int file, byte* buffer, int length, long offset)
    {
        var slice = new Wasi.Slice { Start = buffer, Length = length };
        int read;
        return Check(fd_pread(file, &slice, 1, offset, &read), read);
    }

    public static int PWrite(int file, byte* buffer, int length, long offset)
    {
        var slice = new Wasi.Slice { Start = buffer, Length = length };
        int written;
        return Check(fd_pwrite(file, &slice, 1, offset, &written), written);
    }

    public static long PReadV(int file, Wasi.Slice* slices, int count, long offset) => TransferEach(&PRead, file, slices, count, offset);
    public static long PWriteV(int file, Wasi.Slice* slices, int count, long offset) => TransferEach(&PWrite, file, slices, count, offset);

    /// <summary>Given several slices, some hosts use only the first.</summary>
    static long TransferEach(delegate*<int, byte*, int, long, int> transfer, int file, Wasi.Slice* slices, int count, long offset)
    {
        long total = 0;
        for (int i = 0; i < count; i++)
        {
            int moved = transfer(file, slices[i].Start, slices[i].Length, offset + total);
            if (moved < 0)
                return total == 0 ? -1 : total;
            total += moved;
            if (moved < slices[i].Length)
                break;
        }
        return total;
    }

    public static int CopyFile(int source, int destination, long length)
    {
        const int Chunk = 64 * 1024;
        byte* buffer = stackalloc byte[Chunk];
        for (int read; (read = Read(source, buffer, Chunk)) != 0;)
            for (int done = 0, written; done != read; done += written)
                if (read < 0 || (written = Write(destination, buffer + done, read - done)) < 0)
                    return -1;

        Status status;
        int error = fd_filestat_get(source, &status);
        return Check(error != 0 ? error : fd_filestat_set_times(destination, status.Accessed, status.Modified, SetBothTimes));
    }

    // Both are only hints.
    public static int PosixFAdvise(int file, long offset, long length, int advice) => 0;
    public static int FAllocate(int file, long offset, long length) => 0;

    public static int LChflagsCanSetHiddenFlag() => 0;
    public static int CanGetHiddenFlag() => 0;
}
