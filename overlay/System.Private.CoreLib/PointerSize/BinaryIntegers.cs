using System;
using System.Numerics;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.PointerSize;

/// <summary>Calls to members that the integer types implement explicitly.</summary>
static class BinaryIntegers
{
    [MethodImpl(AggressiveInlining)]
    public static int GetShortestBitLength<T>(T value) where T : IBinaryInteger<T> => value.GetShortestBitLength();

    [MethodImpl(AggressiveInlining)]
    public static bool TryReadBigEndian<T>(ReadOnlySpan<byte> source, bool isUnsigned, out T value)
        where T : IBinaryInteger<T> => T.TryReadBigEndian(source, isUnsigned, out value);

    [MethodImpl(AggressiveInlining)]
    public static bool TryWriteBigEndian<T>(T value, Span<byte> destination, out int written)
        where T : IBinaryInteger<T> => value.TryWriteBigEndian(destination, out written);

    [MethodImpl(AggressiveInlining)]
    public static bool TryReadLittleEndian<T>(ReadOnlySpan<byte> source, bool isUnsigned, out T value)
        where T : IBinaryInteger<T> => T.TryReadLittleEndian(source, isUnsigned, out value);

    [MethodImpl(AggressiveInlining)]
    public static bool TryWriteLittleEndian<T>(T value, Span<byte> destination, out int written)
        where T : IBinaryInteger<T> => value.TryWriteLittleEndian(destination, out written);
}
