using System.Runtime.InteropServices;

#pragma warning disable CS0649 // The host fills the structs.

namespace Cilica;

/// <summary>WASI preview 1's imports for files. Each result is an error number.</summary>
static unsafe class WasiFiles
{
    const string Module = "wasi_snapshot_preview1";

    public const int FollowLinks = 1;
    public const int Create = 1, OnlyDirectory = 2, Exclusive = 4, Truncate = 8;
    public const int SetBothTimes = 1 | 4;

    /// <summary>The rights by which a host decides whether to open a file for reading, and for writing.</summary>
    public const long ReadRights = 1 << 1 | 1 << 14, WriteRights = 1 << 0 | 1 << 6 | 1 << 8 | 1 << 22;

    public enum Kind : byte { Unknown, BlockDevice, CharacterDevice, Directory, File, DatagramSocket, StreamSocket, Link }

    public struct Status
    {
        public long Device, Inode;
        public Kind Kind;
        public long Links, Size, Accessed, Modified, Changed;
    }

    public struct Descriptor
    {
        public long KindAndFlags, Rights, InheritedRights;
    }

    public struct Preopen
    {
        public int Tag, NameLength;
    }

    /// <summary>The name follows it.</summary>
    public struct Entry
    {
        public long Next, Inode;
        public int NameLength;
        public Kind Kind;
    }

    [DllImport(Module)] public static extern int fd_close(int file);
    [DllImport(Module)] public static extern int fd_filestat_get(int file, Status* status);
    [DllImport(Module)] public static extern int fd_filestat_set_size(int file, long size);
    [DllImport(Module)] public static extern int fd_filestat_set_times(int file, long accessed, long modified, int which);
    [DllImport(Module)] public static extern int fd_pread(int file, Wasi.Slice* slices, int count, long offset, int* read);
    [DllImport(Module)] public static extern int fd_prestat_dir_name(int folder, byte* name, int length);
    [DllImport(Module)] public static extern int fd_prestat_get(int folder, Preopen* preopen);
    [DllImport(Module)] public static extern int fd_pwrite(int file, Wasi.Slice* slices, int count, long offset, int* written);
    [DllImport(Module)] public static extern int fd_readdir(int folder, byte* buffer, int length, long cookie, int* used);
    [DllImport(Module)] public static extern int fd_seek(int file, long offset, int whence, long* position);
    [DllImport(Module)] public static extern int fd_sync(int file);

    [DllImport(Module)] public static extern int path_create_directory(int folder, ref byte path, int length);
    [DllImport(Module)] public static extern int path_filestat_get(int folder, int lookup, ref byte path, int length, Status* status);
    [DllImport(Module)] public static extern int path_filestat_set_times(int folder, int lookup, ref byte path, int length, long accessed, long modified, int which);
    [DllImport(Module)] public static extern int path_link(int folder, int lookup, ref byte path, int length, int newFolder, ref byte newPath, int newLength);
    [DllImport(Module)] public static extern int path_open(int folder, int lookup, ref byte path, int length, int how, long rights, long inheritedRights, int flags, int* file);
    [DllImport(Module)] public static extern int path_readlink(int folder, ref byte path, int length, byte* buffer, int room, int* used);
    [DllImport(Module)] public static extern int path_remove_directory(int folder, ref byte path, int length);
    [DllImport(Module)] public static extern int path_rename(int folder, ref byte path, int length, int newFolder, ref byte newPath, int newLength);
    [DllImport(Module)] public static extern int path_symlink(byte* target, int targetLength, int folder, ref byte path, int length);
    [DllImport(Module)] public static extern int path_unlink_file(int folder, ref byte path, int length);
}
