using System.Runtime.InteropServices;

namespace Cilica;

/// <summary>Imports of WASI preview 1. Each result is an error number.</summary>
static unsafe class Wasi
{
    const string Module = "wasi_snapshot_preview1";

    public const int RealTime = 0, Monotonic = 1;
    public const int TryAgain = 6, Interrupted = 27;

    public struct Slice
    {
        public byte* Start;
        public int Length;
    }

    [DllImport(Module)] public static extern int args_sizes_get(int* count, int* bytes);
    [DllImport(Module)] public static extern int args_get(byte** strings, byte* buffer);
    [DllImport(Module)] public static extern int environ_sizes_get(int* count, int* bytes);
    [DllImport(Module)] public static extern int environ_get(byte** strings, byte* buffer);
    [DllImport(Module)] public static extern int clock_time_get(int clock, long precision, long* nanoseconds);
    [DllImport(Module)] public static extern int fd_fdstat_get(int descriptor, void* status);
    [DllImport(Module)] public static extern int fd_read(int descriptor, Slice* slices, int count, int* read);
    [DllImport(Module)] public static extern int fd_write(int descriptor, Slice* slices, int count, int* written);
    [DllImport(Module)] public static extern int poll_oneoff(void* subscriptions, void* events, int count, int* happened);
    [DllImport(Module)] public static extern int random_get(byte* buffer, int length);
    [DllImport(Module)] public static extern int sched_yield();
    [DllImport(Module)] public static extern void proc_exit(int code);
}
