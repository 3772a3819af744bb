using System;
using System.Buffers.Binary;
using System.Numerics;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.Maths;

[Patch(typeof(BitOperations))]
static class BitOperationsPatch
{
    [MethodImpl(AggressiveInlining)]
    public static int LeadingZeroCount(uint value) => (int)I32.Clz(value);

    [MethodImpl(AggressiveInlining)]
    public static int TrailingZeroCount(uint value) => (int)I32.Ctz(value);

    [MethodImpl(AggressiveInlining)]
    public static int PopCount(uint value) => (int)I32.Popcnt(value);

    [MethodImpl(AggressiveInlining)]
    public static int Log2(uint value) => 31 ^ (int)I32.Clz(value | 1);

    [MethodImpl(AggressiveInlining)]
    public static uint RotateLeft(uint value, int offset) => I32.Rotl(value, (uint)offset);

    [MethodImpl(AggressiveInlining)]
    public static uint RotateRight(uint value, int offset) => I32.Rotr(value, (uint)offset);

    [MethodImpl(AggressiveInlining)]
    public static int LeadingZeroCount(ulong value) => (int)I64.Clz(value);

    [MethodImpl(AggressiveInlining)]
    public static int TrailingZeroCount(ulong value) => (int)I64.Ctz(value);

    [MethodImpl(AggressiveInlining)]
    public static int PopCount(ulong value) => (int)I64.Popcnt(value);

    [MethodImpl(AggressiveInlining)]
    public static int Log2(ulong value) => 63 ^ (int)I64.Clz(value | 1);

    [MethodImpl(AggressiveInlining)]
    public static ulong RotateLeft(ulong value, int offset) => I64.Rotl(value, (uint)offset);

    [MethodImpl(AggressiveInlining)]
    public static ulong RotateRight(ulong value, int offset) => I64.Rotr(value, (uint)offset);

    [MethodImpl(AggressiveInlining)]
    public static uint RoundUpToPowerOf2(uint value) => (uint)(0x1_0000_0000ul >> (int)I32.Clz(value - 1));
}

[Patch(typeof(BitConverter))]
static class BitConverterPatch
{
    [MethodImpl(AggressiveInlining)]
    public static uint SingleToUInt32Bits(float value) => I32.Reinterpret(value);

    [MethodImpl(AggressiveInlining)]
    public static int SingleToInt32Bits(float value) => (int)I32.Reinterpret(value);

    [MethodImpl(AggressiveInlining)]
    public static float UInt32BitsToSingle(uint value) => F32.Reinterpret(value);

    [MethodImpl(AggressiveInlining)]
    public static float Int32BitsToSingle(int value) => F32.Reinterpret((uint)value);

    [MethodImpl(AggressiveInlining)]
    public static ulong DoubleToUInt64Bits(double value) => I64.Reinterpret(value);

    [MethodImpl(AggressiveInlining)]
    public static long DoubleToInt64Bits(double value) => (long)I64.Reinterpret(value);

    [MethodImpl(AggressiveInlining)]
    public static double UInt64BitsToDouble(ulong value) => F64.Reinterpret(value);

    [MethodImpl(AggressiveInlining)]
    public static double Int64BitsToDouble(long value) => F64.Reinterpret((ulong)value);
}

[Patch(typeof(BinaryPrimitives))]
static class ByteOrder
{
    [MethodImpl(AggressiveInlining)]
    public static ulong ReverseEndianness(ulong value)
    {
        const ulong EvenBytes = 0x00ff00ff00ff00ff, EvenShorts = 0x0000ffff0000ffff;
        value = (value & EvenBytes) << 8 | value >> 8 & EvenBytes;
        return I64.Rotr(value & EvenShorts, 16) | I64.Rotl(value & ~EvenShorts, 16);
    }
}

[Patch(typeof(Math))]
static class WideMultiplication
{
    [MethodImpl(AggressiveInlining)]
    public static ulong BigMul(ulong a, ulong b, out ulong low)
    {
        ulong aLow = (uint)a, aHigh = a >> 32, bLow = (uint)b, bHigh = b >> 32;
        ulong first = aHigh * bLow + (aLow * bLow >> 32);
        ulong second = aLow * bHigh + (uint)first;
        low = a * b;
        return aHigh * bHigh + (first >> 32) + (second >> 32);
    }
}
