namespace Cilica;

static unsafe class Clocks
{
    public const long NanosecondsPerMillisecond = 1_000_000;

    public static long Read(int clock)
    {
        long nanoseconds = 0;
        Wasi.clock_time_get(clock, 1, &nanoseconds);
        return nanoseconds;
    }

    /// <summary>Nanoseconds since some moment in the past.</summary>
    public static long Now => Read(Wasi.Monotonic);

    public static void Sleep(int milliseconds)
    {
        for (long deadline = Now + milliseconds * NanosecondsPerMillisecond, left; (left = deadline - Now) > 0;)
            Block(left);
    }

    struct Subscription
    {
        public long UserData, Tag, Clock, Timeout, Precision, Flags;
    }

    /// <summary>Blocks the whole module. It may wake early.</summary>
    public static void Block(long nanoseconds)
    {
        if (HostLoop.IsActive)
            throw HostLoop.CannotBlock();
        var subscription = new Subscription { Clock = Wasi.Monotonic, Timeout = nanoseconds };
        Subscription happened;
        int count;
        Wasi.poll_oneoff(&subscription, &happened, 1, &count);
    }
}

[Patch(typeof(Interop.Sys))]
static unsafe class SystemCallsPatch
{
    public static long GetTimestamp() => Clocks.Now;
    public static long GetLowResolutionTimestamp() => Clocks.Now / Clocks.NanosecondsPerMillisecond;
    public static long GetSystemTimeAsTicks() => Clocks.Read(Wasi.RealTime) / 100;
    public static int GetCryptographicallySecureRandomBytes(byte* buffer, int length) => Wasi.random_get(buffer, length);
    public static void GetNonCryptographicallySecureRandomBytes(byte* buffer, int length) => Wasi.random_get(buffer, length);
}
