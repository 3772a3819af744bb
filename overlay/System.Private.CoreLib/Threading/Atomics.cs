using System.Runtime.CompilerServices;
using System.Threading;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

/// <summary>With one thread, every operation is atomic.</summary>
static class Atomics
{
    [MethodImpl(AggressiveInlining)]
    public static T Exchange<T>(ref T location, T value)
    {
        T old = location;
        location = value;
        return old;
    }

    [MethodImpl(AggressiveInlining)]
    public static object CompareExchange(ref object location, object value, object expected) => location == expected ? Exchange(ref location, value) : location;
}

[Patch(typeof(Interlocked))]
static class InterlockedPatch
{
    [MethodImpl(AggressiveInlining)] public static byte Exchange(ref byte location, byte value) => Atomics.Exchange(ref location, value);
    [MethodImpl(AggressiveInlining)] public static ushort Exchange(ref ushort location, ushort value) => Atomics.Exchange(ref location, value);
    [MethodImpl(AggressiveInlining)] public static int Exchange(ref int location, int value) => Atomics.Exchange(ref location, value);
    [MethodImpl(AggressiveInlining)] public static long Exchange(ref long location, long value) => Atomics.Exchange(ref location, value);
    [MethodImpl(AggressiveInlining)] public static nint Exchange(ref nint location, nint value) => Atomics.Exchange(ref location, value);
    [MethodImpl(AggressiveInlining)] public static nuint Exchange(ref nuint location, nuint value) => Atomics.Exchange(ref location, value);
    [MethodImpl(AggressiveInlining)] public static object Exchange(ref object location, object value) => Atomics.Exchange(ref location, value);

    [MethodImpl(AggressiveInlining)] public static byte CompareExchange(ref byte location, byte value, byte expected) => location == expected ? Atomics.Exchange(ref location, value) : location;
    [MethodImpl(AggressiveInlining)] public static ushort CompareExchange(ref ushort location, ushort value, ushort expected) => location == expected ? Atomics.Exchange(ref location, value) : location;
    [MethodImpl(AggressiveInlining)] public static int CompareExchange(ref int location, int value, int expected) => location == expected ? Atomics.Exchange(ref location, value) : location;
    [MethodImpl(AggressiveInlining)] public static long CompareExchange(ref long location, long value, long expected) => location == expected ? Atomics.Exchange(ref location, value) : location;
    [MethodImpl(AggressiveInlining)] public static nint CompareExchange(ref nint location, nint value, nint expected) => location == expected ? Atomics.Exchange(ref location, value) : location;
    [MethodImpl(AggressiveInlining)] public static nuint CompareExchange(ref nuint location, nuint value, nuint expected) => location == expected ? Atomics.Exchange(ref location, value) : location;
    [MethodImpl(AggressiveInlining)] public static object CompareExchange(ref object location, object value, object expected) => Atomics.CompareExchange(ref location, value, expected);

    [MethodImpl(AggressiveInlining)] public static int ExchangeAdd(ref int location, int value) => Atomics.Exchange(ref location, location + value);
    [MethodImpl(AggressiveInlining)] public static long ExchangeAdd(ref long location, long value) => Atomics.Exchange(ref location, location + value);
    [MethodImpl(AggressiveInlining)] public static int And(ref int location, int value) => Atomics.Exchange(ref location, location & value);
    [MethodImpl(AggressiveInlining)] public static long And(ref long location, long value) => Atomics.Exchange(ref location, location & value);
    [MethodImpl(AggressiveInlining)] public static int Or(ref int location, int value) => Atomics.Exchange(ref location, location | value);
    [MethodImpl(AggressiveInlining)] public static long Or(ref long location, long value) => Atomics.Exchange(ref location, location | value);

    public static void MemoryBarrier() { }
    public static void MemoryBarrierProcessWide() { }
}

[Patch(typeof(Volatile))]
static class VolatilePatch
{
    [MethodImpl(AggressiveInlining)] public static long Read(ref long location) => location;
    [MethodImpl(AggressiveInlining)] public static void Write(ref long location, long value) => location = value;

    public static void ReadBarrier() { }
    public static void WriteBarrier() { }
}
