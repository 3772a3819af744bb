using System;
using System.Globalization;
using System.Numerics;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.PointerSize;

/// <summary>The members that CoreLib forwards to <c>ulong</c>.</summary>
[Patch(typeof(nuint))]
static class UIntPtrPatch
{
    private const string BinaryInteger = "System.Numerics.IBinaryInteger<nuint>.";

    [Named(".ctor")]
    [MethodImpl(AggressiveInlining)]
    public static void Construct(ref nuint self, ulong value) => self = checked((nuint)value);

    [MethodImpl(AggressiveInlining)]
    public static nuint BigMul(nuint left, nuint right, out nuint lower)
    {
        ulong product = (ulong)left * (ulong)right;
        lower = (nuint)product;
        return (nuint)(product >> 32);
    }

    [MethodImpl(AggressiveInlining)]
    public static string ToString(ref nuint self) => ((uint)self).ToString();

    [MethodImpl(AggressiveInlining)]
    public static string ToString(ref nuint self, string format) => ((uint)self).ToString(format);

    [MethodImpl(AggressiveInlining)]
    public static string ToString(ref nuint self, IFormatProvider provider) => ((uint)self).ToString(provider);

    [MethodImpl(AggressiveInlining)]
    public static string ToString(ref nuint self, string format, IFormatProvider provider) =>
        ((uint)self).ToString(format, provider);

    [MethodImpl(AggressiveInlining)]
    public static bool TryFormat(
        ref nuint self, Span<char> destination, out int written, ReadOnlySpan<char> format, IFormatProvider provider) =>
        ((uint)self).TryFormat(destination, out written, format, provider);

    [MethodImpl(AggressiveInlining)]
    public static bool TryFormat(
        ref nuint self, Span<byte> destination, out int written, ReadOnlySpan<char> format, IFormatProvider provider) =>
        ((uint)self).TryFormat(destination, out written, format, provider);

    [MethodImpl(AggressiveInlining)]
    public static nuint Parse(string text) => uint.Parse(text);

    [MethodImpl(AggressiveInlining)]
    public static nuint Parse(string text, NumberStyles style) => uint.Parse(text, style);

    [MethodImpl(AggressiveInlining)]
    public static nuint Parse(string text, IFormatProvider provider) => uint.Parse(text, provider);

    [MethodImpl(AggressiveInlining)]
    public static nuint Parse(string text, NumberStyles style, IFormatProvider provider) =>
        uint.Parse(text, style, provider);

    [MethodImpl(AggressiveInlining)]
    public static nuint Parse(ReadOnlySpan<char> text, IFormatProvider provider) => uint.Parse(text, provider);

    [MethodImpl(AggressiveInlining)]
    public static nuint Parse(ReadOnlySpan<char> text, NumberStyles style, IFormatProvider provider) =>
        uint.Parse(text, style, provider);

    [MethodImpl(AggressiveInlining)]
    public static nuint Parse(ReadOnlySpan<byte> text, IFormatProvider provider) => uint.Parse(text, provider);

    [MethodImpl(AggressiveInlining)]
    public static nuint Parse(ReadOnlySpan<byte> text, NumberStyles style, IFormatProvider provider) =>
        uint.Parse(text, style, provider);

    [MethodImpl(AggressiveInlining)]
    public static bool TryParse(string text, ref nuint result) =>
        uint.TryParse(text, out Unsafe.As<nuint, uint>(ref result));

    [MethodImpl(AggressiveInlining)]
    public static bool TryParse(string text, IFormatProvider provider, ref nuint result) =>
        uint.TryParse(text, provider, out Unsafe.As<nuint, uint>(ref result));

    [MethodImpl(AggressiveInlining)]
    public static bool TryParse(string text, NumberStyles style, IFormatProvider provider, ref nuint result) =>
        uint.TryParse(text, style, provider, out Unsafe.As<nuint, uint>(ref result));

    [MethodImpl(AggressiveInlining)]
    public static bool TryParse(ReadOnlySpan<char> text, ref nuint result) =>
        uint.TryParse(text, out Unsafe.As<nuint, uint>(ref result));

    [MethodImpl(AggressiveInlining)]
    public static bool TryParse(ReadOnlySpan<char> text, IFormatProvider provider, ref nuint result) =>
        uint.TryParse(text, provider, out Unsafe.As<nuint, uint>(ref result));

    [MethodImpl(AggressiveInlining)]
    public static bool TryParse(
        ReadOnlySpan<char> text, NumberStyles style, IFormatProvider provider, ref nuint result) =>
        uint.TryParse(text, style, provider, out Unsafe.As<nuint, uint>(ref result));

    [MethodImpl(AggressiveInlining)]
    public static bool TryParse(ReadOnlySpan<byte> text, ref nuint result) =>
        uint.TryParse(text, out Unsafe.As<nuint, uint>(ref result));

    [MethodImpl(AggressiveInlining)]
    public static bool TryParse(ReadOnlySpan<byte> text, IFormatProvider provider, ref nuint result) =>
        uint.TryParse(text, provider, out Unsafe.As<nuint, uint>(ref result));

    [MethodImpl(AggressiveInlining)]
    public static bool TryParse(
        ReadOnlySpan<byte> text, NumberStyles style, IFormatProvider provider, ref nuint result) =>
        uint.TryParse(text, style, provider, out Unsafe.As<nuint, uint>(ref result));

    [Named(BinaryInteger + "GetByteCount")]
    [MethodImpl(AggressiveInlining)]
    public static int GetByteCount(ref nuint self) => sizeof(uint);

    [Named(BinaryInteger + "GetShortestBitLength")]
    [MethodImpl(AggressiveInlining)]
    public static int GetShortestBitLength(ref nuint self) => BinaryIntegers.GetShortestBitLength((uint)self);

    [Named(BinaryInteger + "TryReadBigEndian")]
    [MethodImpl(AggressiveInlining)]
    public static bool TryReadBigEndian(ReadOnlySpan<byte> source, bool isUnsigned, ref nuint value) =>
        BinaryIntegers.TryReadBigEndian(source, isUnsigned, out Unsafe.As<nuint, uint>(ref value));

    [Named(BinaryInteger + "TryWriteBigEndian")]
    [MethodImpl(AggressiveInlining)]
    public static bool TryWriteBigEndian(ref nuint self, Span<byte> destination, out int written) =>
        BinaryIntegers.TryWriteBigEndian((uint)self, destination, out written);

    [Named(BinaryInteger + "TryReadLittleEndian")]
    [MethodImpl(AggressiveInlining)]
    public static bool TryReadLittleEndian(ReadOnlySpan<byte> source, bool isUnsigned, ref nuint value) =>
        BinaryIntegers.TryReadLittleEndian(source, isUnsigned, out Unsafe.As<nuint, uint>(ref value));

    [Named(BinaryInteger + "TryWriteLittleEndian")]
    [MethodImpl(AggressiveInlining)]
    public static bool TryWriteLittleEndian(ref nuint self, Span<byte> destination, out int written) =>
        BinaryIntegers.TryWriteLittleEndian((uint)self, destination, out written);

    [MethodImpl(AggressiveInlining)]
    public static bool TryConvertFromSaturating<TOther>(TOther value, ref nuint result)
        where TOther : INumberBase<TOther> =>
        typeof(TOther) == typeof(decimal) || typeof(TOther) == typeof(ulong) || typeof(TOther) == typeof(UInt128)
            ? uint.TryConvertFromSaturating(value, out Unsafe.As<nuint, uint>(ref result))
            : nuint.TryConvertFromSaturating(value, out result);

    [MethodImpl(AggressiveInlining)]
    public static bool TryConvertFromTruncating<TOther>(TOther value, ref nuint result)
        where TOther : INumberBase<TOther> =>
        typeof(TOther) == typeof(decimal)
            ? uint.TryConvertFromTruncating(value, out Unsafe.As<nuint, uint>(ref result))
            : nuint.TryConvertFromTruncating(value, out result);
}
