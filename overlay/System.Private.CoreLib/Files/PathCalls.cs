using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;
using static Cilica.Errors;
using static Cilica.WasiFiles;
using FileStatus = Interop.Sys.FileStatus;
using OpenFlags = Interop.Sys.OpenFlags;
using TimeSpec = Interop.Sys.TimeSpec;

namespace Cilica;

/// <summary>The entry points that take a path.</summary>
[Supplies("SystemNative_")]
static unsafe class PathCalls
{
    const int SynchronousWrites = 16;

    static int LengthOf(byte* text) => MemoryMarshal.CreateReadOnlySpanFromNullTerminated(text).Length;

    internal static int OpenWith(byte* path, int lookup, int how, long withheldRights, int flags, out int file)
    {
        file = -1;
        if (Folders.Locate(path, out Location at) is not 0 and int error)
            return error;
        Descriptor folder;
        Wasi.fd_fdstat_get(at.Folder, &folder);
        fixed (int* result = &file)
            return path_open(at.Folder, lookup, ref at.Path, at.Length, how, folder.InheritedRights & ~withheldRights, 0, flags, result);
    }

    public static int Open(byte* path, OpenFlags flags, int mode)
    {
        bool Has(OpenFlags flag) => (flags & flag) != 0;
        int how = (Has(OpenFlags.O_CREAT) ? Create : 0) | (Has(OpenFlags.O_EXCL) ? Exclusive : 0) | (Has(OpenFlags.O_TRUNC) ? Truncate : 0);
        long withheld = Has(OpenFlags.O_RDWR) ? 0 : Has(OpenFlags.O_WRONLY) ? ReadRights : WriteRights;
        int lookup = Has(OpenFlags.O_NOFOLLOW) ? 0 : FollowLinks;
        int error = OpenWith(path, lookup, how, withheld, Has(OpenFlags.O_SYNC) ? SynchronousWrites : 0, out int file);

        // Some hosts cannot write through. Their files are flushed when the program asks.
        if (error == NotSupported && Has(OpenFlags.O_SYNC))
            error = OpenWith(path, lookup, how, withheld, 0, out file);
        return Check(error, file);
    }

    static int StatusOf(byte* path, int lookup, FileStatus* result)
    {
        var status = new Status { Kind = Kind.Directory };
        int error = Folders.Locate(path, out Location at);
        if (error == 0)
            error = path_filestat_get(at.Folder, lookup, ref at.Path, at.Length, &status);
        else if (Folders.LeadsToGranted(path))
            error = 0;
        *result = FileCalls.Convert(status);
        return Check(error);
    }

    public static int Stat(byte* path, FileStatus* result) => StatusOf(path, FollowLinks, result);
    public static int LStat(byte* path, FileStatus* result) => StatusOf(path, 0, result);

    public static int Access(byte* path, int mode)
    {
        FileStatus status;
        return Stat(path, &status);
    }

    public static int ChMod(byte* path, int mode) => Access(path, mode) < 0 ? -1 : FileCalls.FChMod(0, mode);

    public static int MkDir(byte* path, int mode) =>
        Check(Folders.Locate(path, out Location at) is not 0 and int error ? error : path_create_directory(at.Folder, ref at.Path, at.Length));

    public static int RmDir(byte* path) =>
        Check(Folders.Locate(path, out Location at) is not 0 and int error ? error : path_remove_directory(at.Folder, ref at.Path, at.Length));

    public static int Unlink(byte* path) =>
        Check(Folders.Locate(path, out Location at) is not 0 and int error ? error : path_unlink_file(at.Folder, ref at.Path, at.Length));

    public static int SymLink(byte* target, byte* path) =>
        Check(Folders.Locate(path, out Location at) is not 0 and int error ? error : path_symlink(target, LengthOf(target), at.Folder, ref at.Path, at.Length));

    public static int Rename(byte* path, byte* newPath) =>
        Check((Folders.Locate(path, out Location from) | Folders.Locate(newPath, out Location to)) is not 0 and int error
            ? error
            : path_rename(from.Folder, ref from.Path, from.Length, to.Folder, ref to.Path, to.Length));

    public static int Link(byte* path, byte* newPath) =>
        Check((Folders.Locate(path, out Location from) | Folders.Locate(newPath, out Location to)) is not 0 and int error
            ? error
            : path_link(from.Folder, 0, ref from.Path, from.Length, to.Folder, ref to.Path, to.Length));

    public static int UTimensat(byte* path, TimeSpec* times) =>
        Check((Folders.Locate(path, out Location at), FileCalls.Nanoseconds(times[0]), FileCalls.Nanoseconds(times[1])) switch
        {
            (not 0 and int error, _, _) => error,
            (_, >= 0 and long accessed, >= 0 and long modified) => path_filestat_set_times(at.Folder, 0, ref at.Path, at.Length, accessed, modified, SetBothTimes),
            _ => Invalid,
        });

    public static int ReadLink(byte* path, byte* buffer, int room)
    {
        // C cuts a target that does not fit, where some hosts fail.
        const int LongestTarget = 4096;
        byte* target = stackalloc byte[LongestTarget + 1];
        int used = 0, error = Folders.Locate(path, out Location at);
        if (error == 0)
            error = path_readlink(at.Folder, ref at.Path, at.Length, target, LongestTarget + 1, &used);
        ReadOnlySpan<byte> found = new ReadOnlySpan<byte>(target, Math.Min(used, room)).TrimEnd((byte)0);
        found.CopyTo(new Span<byte>(buffer, room));
        return Check(error, found.Length);
    }

    public static byte* GetCwd(byte* buffer, int room)
    {
        bool fits = Encoding.UTF8.TryGetBytes(Folders.Current + "\0", new Span<byte>(buffer, room), out _);
        return Check(fits ? 0 : OutOfRange) < 0 ? null : buffer;
    }

    public static int ChDir(byte* path)
    {
        FileStatus status;
        if (Stat(path, &status) < 0)
            return -1;
        if ((status.Mode & FileCalls.KindMask) != FileCalls.DirectoryKind)
            return Check(NotDirectory);
        Folders.Current = Path.TrimEndingDirectorySeparator(Path.GetFullPath(Utf8Text.Decode(path)));
        return 0;
    }

    public static int MksTemps(byte* template, int suffixLength) => CreateUnique(template, suffixLength, isFolder: false);
    public static byte* MkdTemp(byte* template) => CreateUnique(template, 0, isFolder: true) < 0 ? null : template;

    /// <summary>Fills the six letters before the suffix until the name is new.</summary>
    static int CreateUnique(byte* template, int suffixLength, bool isFolder)
    {
        const int Letters = 6;
        ReadOnlySpan<byte> alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"u8;
        byte* letters = template + LengthOf(template) - suffixLength - Letters;
        int result;
        do
        {
            Wasi.random_get(letters, Letters);
            for (int i = 0; i < Letters; i++)
                letters[i] = alphabet[letters[i] % alphabet.Length];
            result = isFolder ? MkDir(template, 0) : Open(template, OpenFlags.O_RDWR | OpenFlags.O_CREAT | OpenFlags.O_EXCL, 0);
        }
        while (result < 0 && Errors.ConvertErrorPlatformToPal(Errors.GetErrNo()) == Interop.Error.EEXIST);
        return result;
    }
}
