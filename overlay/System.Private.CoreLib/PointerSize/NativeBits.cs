using System;
using System.Buffers.Binary;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.PointerSize;

[Patch(typeof(BitOperations))]
static class NativeBitOperations
{
    [MethodImpl(AggressiveInlining)]
    public static int LeadingZeroCount(nuint value) => BitOperations.LeadingZeroCount((uint)value);

    [MethodImpl(AggressiveInlining)]
    public static int TrailingZeroCount(nuint value) => BitOperations.TrailingZeroCount((uint)value);

    [MethodImpl(AggressiveInlining)]
    public static int TrailingZeroCount(nint value) => BitOperations.TrailingZeroCount((uint)value);

    [MethodImpl(AggressiveInlining)]
    public static int PopCount(nuint value) => BitOperations.PopCount((uint)value);

    [MethodImpl(AggressiveInlining)]
    public static int Log2(nuint value) => BitOperations.Log2((uint)value);

    [MethodImpl(AggressiveInlining)]
    public static nuint RotateLeft(nuint value, int offset) => BitOperations.RotateLeft((uint)value, offset);

    [MethodImpl(AggressiveInlining)]
    public static nuint RotateRight(nuint value, int offset) => BitOperations.RotateRight((uint)value, offset);

    [MethodImpl(AggressiveInlining)]
    public static nuint RoundUpToPowerOf2(nuint value) => BitOperations.RoundUpToPowerOf2((uint)value);
}

[Patch(typeof(BinaryPrimitives))]
static class NativeByteOrder
{
    [MethodImpl(AggressiveInlining)]
    public static nint ReverseEndianness(nint value) => BinaryPrimitives.ReverseEndianness((int)value);

    [MethodImpl(AggressiveInlining)]
    public static void ReverseEndianness(ReadOnlySpan<nint> source, Span<nint> destination) =>
        BinaryPrimitives.ReverseEndianness(
            MemoryMarshal.Cast<nint, int>(source), MemoryMarshal.Cast<nint, int>(destination));

    [MethodImpl(AggressiveInlining)]
    public static nuint ReverseEndianness(nuint value) => BinaryPrimitives.ReverseEndianness((uint)value);

    [MethodImpl(AggressiveInlining)]
    public static void ReverseEndianness(ReadOnlySpan<nuint> source, Span<nuint> destination) =>
        BinaryPrimitives.ReverseEndianness(
            MemoryMarshal.Cast<nuint, uint>(source), MemoryMarshal.Cast<nuint, uint>(destination));
}

[Patch(typeof(Scalar<>))]
static class NativeScalar<T>
{
    [MethodImpl(AggressiveInlining)]
    public static uint ExtractMostSignificantBit(T value) =>
        typeof(T) == typeof(nuint) ? Unsafe.As<T, uint>(ref value) >> 31 : Scalar<T>.ExtractMostSignificantBit(value);
}
