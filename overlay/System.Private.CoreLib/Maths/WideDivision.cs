using System;
using System.Numerics;

namespace Cilica;

/// <summary>x64 divides 128 bits by 64 in one instruction. Without it, CoreLib falls back on division of any length.</summary>
[Patch(typeof(UInt128))]
static class WideDivisionPatch
{
    public static UInt128 op_Division(UInt128 left, UInt128 right)
    {
        if (right._upper != 0 || left._upper == 0)
            return left / right;
        (ulong upper, ulong rest) = Math.DivRem(left._upper, right._lower);
        return new UInt128(upper, Divide(rest, left._lower, right._lower));
    }

    /// <summary>Long division in two digits of 32 bits. <paramref name="high"/> is below the divisor.</summary>
    static ulong Divide(ulong high, ulong low, ulong divisor)
    {
        int shift = BitOperations.LeadingZeroCount(divisor);
        (high, low, divisor) = (high << shift | low >> 1 >> 63 - shift, low << shift, divisor << shift);
        ulong first = Digit(high, low >> 32, divisor);
        return first << 32 | Digit((high << 32 | low >> 32) - first * divisor, (uint)low, divisor);
    }

    /// <summary>With the divisor's top bit set, the guess from its upper half is at most 2 too large.</summary>
    static ulong Digit(ulong high, ulong next, ulong divisor)
    {
        (ulong digit, ulong rest) = Math.DivRem(high, divisor >> 32);
        for (; rest >> 32 == 0 && (digit >> 32 != 0 || digit * (uint)divisor > (rest << 32 | next)); rest += divisor >> 32)
            digit--;
        return digit;
    }
}
