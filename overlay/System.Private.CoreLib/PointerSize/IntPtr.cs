using System;
using System.Globalization;
using System.Numerics;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.PointerSize;

/// <summary>The members that CoreLib forwards to <c>long</c>.</summary>
[Patch(typeof(nint))]
static class IntPtrPatch
{
    private const string BinaryInteger = "System.Numerics.IBinaryInteger<nint>.";

    [Named(".ctor")]
    [MethodImpl(AggressiveInlining)]
    public static void Construct(ref nint self, long value) => self = checked((nint)value);

    [MethodImpl(AggressiveInlining)]
    public static nint get_MaxValue() => int.MaxValue;

    [MethodImpl(AggressiveInlining)]
    public static nint get_MinValue() => int.MinValue;

    [MethodImpl(AggressiveInlining)]
    public static nint BigMul(nint left, nint right, out nint lower)
    {
        long product = (long)left * (long)right;
        lower = (nint)product;
        return (nint)(product >> 32);
    }

    [MethodImpl(AggressiveInlining)]
    public static string ToString(ref nint self) => ((int)self).ToString();

    [MethodImpl(AggressiveInlining)]
    public static string ToString(ref nint self, string format) => ((int)self).ToString(format);

    [MethodImpl(AggressiveInlining)]
    public static string ToString(ref nint self, IFormatProvider provider) => ((int)self).ToString(provider);

    [MethodImpl(AggressiveInlining)]
    public static string ToString(ref nint self, string format, IFormatProvider provider) =>
        ((int)self).ToString(format, provider);

    [MethodImpl(AggressiveInlining)]
    public static bool TryFormat(
        ref nint self, Span<char> destination, out int written, ReadOnlySpan<char> format, IFormatProvider provider) =>
        ((int)self).TryFormat(destination, out written, format, provider);

    [MethodImpl(AggressiveInlining)]
    public static bool TryFormat(
        ref nint self, Span<byte> destination, out int written, ReadOnlySpan<char> format, IFormatProvider provider) =>
        ((int)self).TryFormat(destination, out written, format, provider);

    [MethodImpl(AggressiveInlining)]
    public static nint Parse(string text) => int.Parse(text);

    [MethodImpl(AggressiveInlining)]
    public static nint Parse(string text, NumberStyles style) => int.Parse(text, style);

    [MethodImpl(AggressiveInlining)]
    public static nint Parse(string text, IFormatProvider provider) => int.Parse(text, provider);

    [MethodImpl(AggressiveInlining)]
    public static nint Parse(string text, NumberStyles style, IFormatProvider provider) =>
        int.Parse(text, style, provider);

    [MethodImpl(AggressiveInlining)]
    public static nint Parse(ReadOnlySpan<char> text, IFormatProvider provider) => int.Parse(text, provider);

    [MethodImpl(AggressiveInlining)]
    public static nint Parse(ReadOnlySpan<char> text, NumberStyles style, IFormatProvider provider) =>
        int.Parse(text, style, provider);

    [MethodImpl(AggressiveInlining)]
    public static nint Parse(ReadOnlySpan<byte> text, IFormatProvider provider) => int.Parse(text, provider);

    [MethodImpl(AggressiveInlining)]
    public static nint Parse(ReadOnlySpan<byte> text, NumberStyles style, IFormatProvider provider) =>
        int.Parse(text, style, provider);

    [MethodImpl(AggressiveInlining)]
    public static bool TryParse(string text, ref nint result) =>
        int.TryParse(text, out Unsafe.As<nint, int>(ref result));

    [MethodImpl(AggressiveInlining)]
    public static bool TryParse(string text, IFormatProvider provider, ref nint result) =>
        int.TryParse(text, provider, out Unsafe.As<nint, int>(ref result));

    [MethodImpl(AggressiveInlining)]
    public static bool TryParse(string text, NumberStyles style, IFormatProvider provider, ref nint result) =>
        int.TryParse(text, style, provider, out Unsafe.As<nint, int>(ref result));

    [MethodImpl(AggressiveInlining)]
    public static bool TryParse(ReadOnlySpan<char> text, ref nint result) =>
        int.TryParse(text, out Unsafe.As<nint, int>(ref result));

    [MethodImpl(AggressiveInlining)]
    public static bool TryParse(ReadOnlySpan<char> text, IFormatProvider provider, ref nint result) =>
        int.TryParse(text, provider, out Unsafe.As<nint, int>(ref result));

    [MethodImpl(AggressiveInlining)]
    public static bool TryParse(
        ReadOnlySpan<char> text, NumberStyles style, IFormatProvider provider, ref nint result) =>
        int.TryParse(text, style, provider, out Unsafe.As<nint, int>(ref result));

    [MethodImpl(AggressiveInlining)]
    public static bool TryParse(ReadOnlySpan<byte> text, ref nint result) =>
        int.TryParse(text, out Unsafe.As<nint, int>(ref result));

    [MethodImpl(AggressiveInlining)]
    public static bool TryParse(ReadOnlySpan<byte> text, IFormatProvider provider, ref nint result) =>
        int.TryParse(text, provider, out Unsafe.As<nint, int>(ref result));

    [MethodImpl(AggressiveInlining)]
    public static bool TryParse(
        ReadOnlySpan<byte> text, NumberStyles style, IFormatProvider provider, ref nint result) =>
        int.TryParse(text, style, provider, out Unsafe.As<nint, int>(ref result));

    [Named(BinaryInteger + "GetByteCount")]
    [MethodImpl(AggressiveInlining)]
    public static int GetByteCount(ref nint self) => sizeof(int);

    [Named(BinaryInteger + "GetShortestBitLength")]
    [MethodImpl(AggressiveInlining)]
    public static int GetShortestBitLength(ref nint self) => BinaryIntegers.GetShortestBitLength((int)self);

    [Named(BinaryInteger + "TryReadBigEndian")]
    [MethodImpl(AggressiveInlining)]
    public static bool TryReadBigEndian(ReadOnlySpan<byte> source, bool isUnsigned, ref nint value) =>
        BinaryIntegers.TryReadBigEndian(source, isUnsigned, out Unsafe.As<nint, int>(ref value));

    [Named(BinaryInteger + "TryWriteBigEndian")]
    [MethodImpl(AggressiveInlining)]
    public static bool TryWriteBigEndian(ref nint self, Span<byte> destination, out int written) =>
        BinaryIntegers.TryWriteBigEndian((int)self, destination, out written);

    [Named(BinaryInteger + "TryReadLittleEndian")]
    [MethodImpl(AggressiveInlining)]
    public static bool TryReadLittleEndian(ReadOnlySpan<byte> source, bool isUnsigned, ref nint value) =>
        BinaryIntegers.TryReadLittleEndian(source, isUnsigned, out Unsafe.As<nint, int>(ref value));

    [Named(BinaryInteger + "TryWriteLittleEndian")]
    [MethodImpl(AggressiveInlining)]
    public static bool TryWriteLittleEndian(ref nint self, Span<byte> destination, out int written) =>
        BinaryIntegers.TryWriteLittleEndian((int)self, destination, out written);

    [MethodImpl(AggressiveInlining)]
    public static bool TryConvertFromSaturating<TOther>(TOther value, ref nint result)
        where TOther : INumberBase<TOther> =>
        typeof(TOther) == typeof(long) || typeof(TOther) == typeof(Int128)
            ? int.TryConvertFromSaturating(value, out Unsafe.As<nint, int>(ref result))
            : nint.TryConvertFromSaturating(value, out result);
}
