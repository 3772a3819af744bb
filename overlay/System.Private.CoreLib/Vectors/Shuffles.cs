using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.Simd;

#pragma warning disable CS0626 // The importer supplies these bodies.

/// <summary>Fixed selections from the lanes of two vectors.</summary>
static class Shuffles
{
    [Wasm("i8x16.shuffle", 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30)]
    public static extern TVector EvenBytes<TVector>(TVector first, TVector second);

    [Wasm("i8x16.shuffle", 0, 1, 4, 5, 8, 9, 12, 13, 16, 17, 20, 21, 24, 25, 28, 29)]
    public static extern TVector EvenShorts<TVector>(TVector first, TVector second);

    [Wasm("i8x16.shuffle", 2, 3, 6, 7, 10, 11, 14, 15, 18, 19, 22, 23, 26, 27, 30, 31)]
    public static extern TVector OddShorts<TVector>(TVector first, TVector second);

    [Wasm("i8x16.shuffle", 0, 1, 2, 3, 8, 9, 10, 11, 16, 17, 18, 19, 24, 25, 26, 27)]
    public static extern TVector EvenInts<TVector>(TVector first, TVector second);

    [Wasm("i8x16.shuffle", 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23)]
    public static extern TVector LowHalves<TVector>(TVector first, TVector second);

    [Wasm("i8x16.shuffle", 8, 9, 10, 11, 12, 13, 14, 15, 24, 25, 26, 27, 28, 29, 30, 31)]
    public static extern TVector HighHalves<TVector>(TVector first, TVector second);

    [Wasm("i8x16.shuffle", 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)]
    public static extern TVector InterleaveLowBytes<TVector>(TVector first, TVector second);

    [Wasm("i8x16.shuffle", 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)]
    public static extern TVector InterleaveHighBytes<TVector>(TVector first, TVector second);

    [Wasm("i8x16.shuffle", 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29)]
    public static extern TVector FromByte14<TVector>(TVector first, TVector second);

    [Wasm("i8x16.shuffle", 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30)]
    public static extern TVector FromByte15<TVector>(TVector first, TVector second);
}

/// <summary>Selections by a vector of indices. A lane whose index is out of range is zero.</summary>
[Patch(typeof(Vector128))]
static class Swizzles
{
    [MethodImpl(AggressiveInlining)]
    public static Vector128<byte> Shuffle(Vector128<byte> vector, Vector128<byte> indices) =>
        I8x16.Swizzle(vector, indices);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<sbyte> Shuffle(Vector128<sbyte> vector, Vector128<sbyte> indices) =>
        I8x16.Swizzle(vector, indices);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<short> Shuffle(Vector128<short> vector, Vector128<short> indices) =>
        I8x16.Swizzle(vector, ByteIndices(indices.AsUInt16()));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ushort> Shuffle(Vector128<ushort> vector, Vector128<ushort> indices) =>
        I8x16.Swizzle(vector, ByteIndices(indices));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<int> Shuffle(Vector128<int> vector, Vector128<int> indices) =>
        I8x16.Swizzle(vector, ByteIndices(indices.AsUInt32()));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<uint> Shuffle(Vector128<uint> vector, Vector128<uint> indices) =>
        I8x16.Swizzle(vector, ByteIndices(indices));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<long> Shuffle(Vector128<long> vector, Vector128<long> indices) =>
        I8x16.Swizzle(vector, ByteIndices(indices.AsUInt64()));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ulong> Shuffle(Vector128<ulong> vector, Vector128<ulong> indices) =>
        I8x16.Swizzle(vector, ByteIndices(indices));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<float> Shuffle(Vector128<float> vector, Vector128<int> indices) =>
        I8x16.Swizzle(vector, ByteIndices(indices.AsUInt32()));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<double> Shuffle(Vector128<double> vector, Vector128<long> indices) =>
        I8x16.Swizzle(vector, ByteIndices(indices.AsUInt64()));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<byte> ShuffleNative(Vector128<byte> vector, Vector128<byte> indices) =>
        I8x16.Swizzle(vector, indices);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<sbyte> ShuffleNative(Vector128<sbyte> vector, Vector128<sbyte> indices) =>
        I8x16.Swizzle(vector, indices);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<short> ShuffleNative(Vector128<short> vector, Vector128<short> indices) =>
        I8x16.Swizzle(vector, ByteIndices(indices.AsUInt16()));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ushort> ShuffleNative(Vector128<ushort> vector, Vector128<ushort> indices) =>
        I8x16.Swizzle(vector, ByteIndices(indices));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<int> ShuffleNative(Vector128<int> vector, Vector128<int> indices) =>
        I8x16.Swizzle(vector, ByteIndices(indices.AsUInt32()));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<uint> ShuffleNative(Vector128<uint> vector, Vector128<uint> indices) =>
        I8x16.Swizzle(vector, ByteIndices(indices));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<long> ShuffleNative(Vector128<long> vector, Vector128<long> indices) =>
        I8x16.Swizzle(vector, ByteIndices(indices.AsUInt64()));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ulong> ShuffleNative(Vector128<ulong> vector, Vector128<ulong> indices) =>
        I8x16.Swizzle(vector, ByteIndices(indices));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<float> ShuffleNative(Vector128<float> vector, Vector128<int> indices) =>
        I8x16.Swizzle(vector, ByteIndices(indices.AsUInt32()));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<double> ShuffleNative(Vector128<double> vector, Vector128<long> indices) =>
        I8x16.Swizzle(vector, ByteIndices(indices.AsUInt64()));

    [MethodImpl(AggressiveInlining)]
    private static Vector128<ushort> ByteIndices(Vector128<ushort> lanes) =>
        (lanes * 0x0202 + Vector128.Create((ushort)0x0100))
        | Vector128.GreaterThanOrEqual(lanes, Vector128.Create((ushort)8));

    [MethodImpl(AggressiveInlining)]
    private static Vector128<uint> ByteIndices(Vector128<uint> lanes) =>
        (lanes * 0x04040404 + Vector128.Create(0x03020100u))
        | Vector128.GreaterThanOrEqual(lanes, Vector128.Create(4u));

    [MethodImpl(AggressiveInlining)]
    private static Vector128<ulong> ByteIndices(Vector128<ulong> lanes) =>
        (lanes * 0x0808080808080808 + Vector128.Create(0x0706050403020100ul))
        | Vector128.GreaterThanOrEqual(lanes, Vector128.Create(2ul));
}
