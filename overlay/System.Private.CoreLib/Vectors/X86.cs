using System.Buffers;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.Simd;

/// <summary>
/// The operations that CoreLib calls. Some of its searches and transcoders are vectorised only for these.
/// </summary>
[Patch(typeof(Sse2), Whole = true)]
static unsafe class Sse2Patch
{
    [MethodImpl(AggressiveInlining)]
    public static Vector128<byte> And(Vector128<byte> left, Vector128<byte> right) => V128.And(left, right);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<short> Or(Vector128<short> left, Vector128<short> right) => V128.Or(left, right);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ushort> Or(Vector128<ushort> left, Vector128<ushort> right) => V128.Or(left, right);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<byte> Min(Vector128<byte> left, Vector128<byte> right) => I8x16.MinU(left, right);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ushort> AddSaturate(Vector128<ushort> left, Vector128<ushort> right) =>
        I16x8.AddSatU(left, right);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<byte> SubtractSaturate(Vector128<byte> left, Vector128<byte> right) =>
        I8x16.SubSatU(left, right);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<int> MultiplyAddAdjacent(Vector128<short> left, Vector128<short> right) =>
        I32x4.DotI16x8S(left, right).AsInt32();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ushort> MultiplyHigh(Vector128<ushort> left, Vector128<ushort> right) =>
        Shuffles.OddShorts(I32x4.ExtmulLowI16x8U(left, right), I32x4.ExtmulHighI16x8U(left, right));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<byte> PackUnsignedSaturate(Vector128<short> left, Vector128<short> right) =>
        I8x16.NarrowI16x8U(left, right).AsByte();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<byte> UnpackLow(Vector128<byte> left, Vector128<byte> right) =>
        Shuffles.InterleaveLowBytes(left, right);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<byte> UnpackHigh(Vector128<byte> left, Vector128<byte> right) =>
        Shuffles.InterleaveHighBytes(left, right);

    [MethodImpl(AggressiveInlining)]
    public static int MoveMask(Vector128<byte> value) => (int)I8x16.Bitmask(value);

    [MethodImpl(AggressiveInlining)]
    public static uint ConvertToUInt32(Vector128<uint> value) => *(uint*)&value;

    [MethodImpl(AggressiveInlining)]
    public static Vector128<byte> LoadVector128(byte* address) => *(Vector128<byte>*)address;

    [MethodImpl(AggressiveInlining)]
    public static Vector128<short> LoadVector128(short* address) => *(Vector128<short>*)address;

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ushort> LoadVector128(ushort* address) => *(Vector128<ushort>*)address;

    [MethodImpl(AggressiveInlining)]
    public static Vector128<byte> LoadAlignedVector128(byte* address) => *(Vector128<byte>*)address;

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ushort> LoadAlignedVector128(ushort* address) => *(Vector128<ushort>*)address;

    [MethodImpl(AggressiveInlining)]
    public static Vector128<uint> LoadScalarVector128(uint* address) => Vector128.CreateScalar(*address);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ulong> LoadScalarVector128(ulong* address) => Vector128.CreateScalar(*address);

    [MethodImpl(AggressiveInlining)]
    public static void Store(byte* address, Vector128<byte> source) => *(Vector128<byte>*)address = source;

    [MethodImpl(AggressiveInlining)]
    public static void StoreAligned(byte* address, Vector128<byte> source) => *(Vector128<byte>*)address = source;

    [MethodImpl(AggressiveInlining)]
    public static void StoreScalar(ulong* address, Vector128<ulong> source) => *address = *(ulong*)&source;
}

[Patch(typeof(Ssse3), Whole = true)]
static class Ssse3Patch
{
    // x86 ignores bits 4 to 6 of an index.
    [MethodImpl(AggressiveInlining)]
    public static Vector128<byte> Shuffle(Vector128<byte> value, Vector128<byte> mask) =>
        I8x16.Swizzle(value, V128.And(mask, Vector128.Create((byte)0x8f)));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<short> MultiplyAddAdjacent(Vector128<byte> left, Vector128<sbyte> right)
    {
        Vector128<short> unsigned = left.AsInt16(), signed = right.AsInt16();
        Vector128<short> even = (unsigned & Vector128.Create((short)0xff)) * (signed << 8 >> 8);
        return I16x8.AddSatS(even, (unsigned >>> 8) * (signed >> 8));
    }
}

/// <summary>The two callers of <c>Ssse3.AlignRight</c>, whose distance must be part of the instruction.</summary>
[Patch(typeof(TeddyHelper))]
static class TeddyHelperPatch
{
    [MethodImpl(AggressiveInlining)]
    public static Vector128<byte> RightShift1(Vector128<byte> left, Vector128<byte> right) =>
        Shuffles.FromByte15(left, right);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<byte> RightShift2(Vector128<byte> left, Vector128<byte> right) =>
        Shuffles.FromByte14(left, right);
}
