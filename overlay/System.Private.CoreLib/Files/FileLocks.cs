using System;
using LockOperations = Interop.Sys.LockOperations;

namespace Cilica;

/// <summary>The locks behind <c>FileShare</c>. WASI has none, so they hold only among the program's own handles.</summary>
[Supplies("SystemNative_")]
static unsafe class FileLocks
{
    struct Holder
    {
        public bool IsHeld, IsExclusive, IsIdentified;
        public long Device, Inode;
    }

    /// <summary>By descriptor.</summary>
    static Holder[] s_holders;

    internal static void Release(int file)
    {
        if (s_holders != null && (uint)file < (uint)s_holders.Length)
            s_holders[file] = default;
    }

    public static int FLock(int file, LockOperations operation)
    {
        Release(file);
        if (operation == LockOperations.LOCK_UN)
            return 0;

        // Descriptors are small and dense, except under hosts that pick them at random.
        const int MostFiles = 1 << 20;
        if ((uint)file >= MostFiles)
            return Errors.Check(Errors.NotSupported);
        if (s_holders == null || file >= s_holders.Length)
            Array.Resize(ref s_holders, file * 2 + 8);

        bool isExclusive = (operation & LockOperations.LOCK_EX) != 0;
        for (int other = 0; other < s_holders.Length; other++)
            if (s_holders[other].IsHeld && (isExclusive || s_holders[other].IsExclusive) && Identity(other) == Identity(file))
                return Errors.Check(Wasi.TryAgain);
        (s_holders[file].IsHeld, s_holders[file].IsExclusive) = (true, isExclusive);
        return 0;
    }

    static (long, long) Identity(int file)
    {
        ref Holder holder = ref s_holders[file];
        if (!holder.IsIdentified)
        {
            WasiFiles.Status status;
            WasiFiles.fd_filestat_get(file, &status);
            (holder.IsIdentified, holder.Device, holder.Inode) = (true, status.Device, status.Inode);
        }
        return (holder.Device, holder.Inode);
    }

    /// <summary>Only asked to keep locks off network file systems, so any other number will do.</summary>
    public static uint GetFileSystemType(int file) => 1;

    /// <summary>One process's locks on regions never conflict with one another.</summary>
    public static int LockFileRegion(int file, long offset, long length, int kind) => 0;
}
