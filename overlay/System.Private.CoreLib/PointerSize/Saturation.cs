using System;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.PointerSize;

// In CoreLib, these clamp to the range of a 64-bit native integer.

[Patch(typeof(long))]
static class Int64Saturation
{
    [Named("System.Numerics.INumberBase<System.Int64>.TryConvertToSaturating")]
    [MethodImpl(AggressiveInlining)]
    public static bool TryConvertToSaturating<TOther>(long value, out TOther result)
    {
        if (typeof(TOther) == typeof(byte))
            return Saturation.Give((byte)Math.Clamp(value, 0, byte.MaxValue), out result);
        if (typeof(TOther) == typeof(char))
            return Saturation.Give((char)Math.Clamp(value, 0, char.MaxValue), out result);
        if (typeof(TOther) == typeof(ushort))
            return Saturation.Give((ushort)Math.Clamp(value, 0, ushort.MaxValue), out result);
        if (typeof(TOther) == typeof(uint))
            return Saturation.Give((uint)Math.Clamp(value, 0, uint.MaxValue), out result);
        if (typeof(TOther) == typeof(nuint))
            return Saturation.Give((nuint)Math.Clamp(value, 0, uint.MaxValue), out result);
        if (typeof(TOther) == typeof(ulong)) return Saturation.Give((ulong)Math.Max(value, 0), out result);
        if (typeof(TOther) == typeof(UInt128)) return Saturation.Give((UInt128)Math.Max(value, 0), out result);
        if (typeof(TOther) == typeof(decimal)) return Saturation.Give((decimal)value, out result);
        result = default;
        return false;
    }
}

[Patch(typeof(uint))]
static class UInt32Saturation
{
    [Named("System.Numerics.INumberBase<System.UInt32>.TryConvertToSaturating")]
    [MethodImpl(AggressiveInlining)]
    public static bool TryConvertToSaturating<TOther>(uint value, out TOther result)
    {
        if (typeof(TOther) == typeof(sbyte))
            return Saturation.Give((sbyte)Math.Min(value, (uint)sbyte.MaxValue), out result);
        if (typeof(TOther) == typeof(short))
            return Saturation.Give((short)Math.Min(value, (uint)short.MaxValue), out result);
        if (typeof(TOther) == typeof(int)) return Saturation.Give((int)Math.Min(value, (uint)int.MaxValue), out result);
        if (typeof(TOther) == typeof(nint))
            return Saturation.Give((nint)Math.Min(value, (uint)int.MaxValue), out result);
        if (typeof(TOther) == typeof(long)) return Saturation.Give((long)value, out result);
        if (typeof(TOther) == typeof(Int128)) return Saturation.Give((Int128)value, out result);
        if (typeof(TOther) == typeof(Half)) return Saturation.Give((Half)value, out result);
        if (typeof(TOther) == typeof(float)) return Saturation.Give((float)value, out result);
        if (typeof(TOther) == typeof(double)) return Saturation.Give((double)value, out result);
        result = default;
        return false;
    }
}

[Patch(typeof(UInt128))]
static class UInt128Saturation
{
    [Named("System.Numerics.INumberBase<System.UInt128>.TryConvertToSaturating")]
    [MethodImpl(AggressiveInlining)]
    public static bool TryConvertToSaturating<TOther>(UInt128 value, out TOther result)
    {
        if (typeof(TOther) == typeof(sbyte))
            return Saturation.Give((sbyte)UInt128.Min(value, (UInt128)sbyte.MaxValue), out result);
        if (typeof(TOther) == typeof(short))
            return Saturation.Give((short)UInt128.Min(value, (UInt128)short.MaxValue), out result);
        if (typeof(TOther) == typeof(int))
            return Saturation.Give((int)UInt128.Min(value, (UInt128)int.MaxValue), out result);
        if (typeof(TOther) == typeof(nint))
            return Saturation.Give((nint)UInt128.Min(value, (UInt128)int.MaxValue), out result);
        if (typeof(TOther) == typeof(long))
            return Saturation.Give((long)UInt128.Min(value, (UInt128)long.MaxValue), out result);
        if (typeof(TOther) == typeof(Int128))
            return Saturation.Give((Int128)UInt128.Min(value, (UInt128)Int128.MaxValue), out result);
        if (typeof(TOther) == typeof(Half)) return Saturation.Give((Half)value, out result);
        if (typeof(TOther) == typeof(float)) return Saturation.Give((float)value, out result);
        if (typeof(TOther) == typeof(double)) return Saturation.Give((double)value, out result);
        result = default;
        return false;
    }
}

static class Saturation
{
    [MethodImpl(AggressiveInlining)]
    public static bool Give<T, TSame>(T value, out TSame result)
    {
        result = Unsafe.As<T, TSame>(ref value);
        return true;
    }
}
