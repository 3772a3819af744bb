using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.Simd;

[Patch(typeof(Vector128))]
static class Conversions
{
    [MethodImpl(AggressiveInlining)]
    public static Vector128<float> ConvertToSingle(Vector128<int> vector) => F32x4.ConvertI32x4S(vector).AsSingle();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<float> ConvertToSingle(Vector128<uint> vector) => F32x4.ConvertI32x4U(vector).AsSingle();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<double> ConvertToDouble(Vector128<long> vector) =>
        Vector128.Create((double)vector[0], (double)vector[1]);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<double> ConvertToDouble(Vector128<ulong> vector) =>
        Vector128.Create((double)vector[0], (double)vector[1]);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<int> ConvertToInt32(Vector128<float> vector) => I32x4.TruncSatF32x4S(vector).AsInt32();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<int> ConvertToInt32Native(Vector128<float> vector) => Vector128.ConvertToInt32(vector);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<uint> ConvertToUInt32(Vector128<float> vector) => I32x4.TruncSatF32x4U(vector).AsUInt32();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<uint> ConvertToUInt32Native(Vector128<float> vector) => Vector128.ConvertToUInt32(vector);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<long> ConvertToInt64(Vector128<double> vector) =>
        Vector128.Create((long)vector[0], (long)vector[1]);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<long> ConvertToInt64Native(Vector128<double> vector) => Vector128.ConvertToInt64(vector);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ulong> ConvertToUInt64(Vector128<double> vector) =>
        Vector128.Create((ulong)vector[0], (ulong)vector[1]);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ulong> ConvertToUInt64Native(Vector128<double> vector) => Vector128.ConvertToUInt64(vector);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<short> WidenLower(Vector128<sbyte> source) => I16x8.ExtendLowI8x16S(source).AsInt16();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<short> WidenUpper(Vector128<sbyte> source) => I16x8.ExtendHighI8x16S(source).AsInt16();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ushort> WidenLower(Vector128<byte> source) => I16x8.ExtendLowI8x16U(source).AsUInt16();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ushort> WidenUpper(Vector128<byte> source) => I16x8.ExtendHighI8x16U(source).AsUInt16();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<int> WidenLower(Vector128<short> source) => I32x4.ExtendLowI16x8S(source).AsInt32();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<int> WidenUpper(Vector128<short> source) => I32x4.ExtendHighI16x8S(source).AsInt32();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<uint> WidenLower(Vector128<ushort> source) => I32x4.ExtendLowI16x8U(source).AsUInt32();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<uint> WidenUpper(Vector128<ushort> source) => I32x4.ExtendHighI16x8U(source).AsUInt32();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<long> WidenLower(Vector128<int> source) => I64x2.ExtendLowI32x4S(source).AsInt64();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<long> WidenUpper(Vector128<int> source) => I64x2.ExtendHighI32x4S(source).AsInt64();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ulong> WidenLower(Vector128<uint> source) => I64x2.ExtendLowI32x4U(source).AsUInt64();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ulong> WidenUpper(Vector128<uint> source) => I64x2.ExtendHighI32x4U(source).AsUInt64();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<double> WidenLower(Vector128<float> source) => F64x2.PromoteLowF32x4(source).AsDouble();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<double> WidenUpper(Vector128<float> source) =>
        Vector128.WidenLower(Shuffles.HighHalves(source, source));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<sbyte> Narrow(Vector128<short> lower, Vector128<short> upper) =>
        Shuffles.EvenBytes(lower, upper).AsSByte();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<byte> Narrow(Vector128<ushort> lower, Vector128<ushort> upper) =>
        Shuffles.EvenBytes(lower, upper).AsByte();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<short> Narrow(Vector128<int> lower, Vector128<int> upper) =>
        Shuffles.EvenShorts(lower, upper).AsInt16();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ushort> Narrow(Vector128<uint> lower, Vector128<uint> upper) =>
        Shuffles.EvenShorts(lower, upper).AsUInt16();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<int> Narrow(Vector128<long> lower, Vector128<long> upper) =>
        Shuffles.EvenInts(lower, upper).AsInt32();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<uint> Narrow(Vector128<ulong> lower, Vector128<ulong> upper) =>
        Shuffles.EvenInts(lower, upper).AsUInt32();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<float> Narrow(Vector128<double> lower, Vector128<double> upper) =>
        Shuffles.LowHalves(F32x4.DemoteF64x2Zero(lower), F32x4.DemoteF64x2Zero(upper)).AsSingle();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<sbyte> NarrowWithSaturation(Vector128<short> lower, Vector128<short> upper) =>
        I8x16.NarrowI16x8S(lower, upper).AsSByte();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<byte> NarrowWithSaturation(Vector128<ushort> lower, Vector128<ushort> upper) =>
        Vector128.Narrow(Clamp(lower), Clamp(upper));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<short> NarrowWithSaturation(Vector128<int> lower, Vector128<int> upper) =>
        I16x8.NarrowI32x4S(lower, upper).AsInt16();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ushort> NarrowWithSaturation(Vector128<uint> lower, Vector128<uint> upper) =>
        Vector128.Narrow(Clamp(lower), Clamp(upper));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<int> NarrowWithSaturation(Vector128<long> lower, Vector128<long> upper) =>
        Vector128.Narrow(Clamp(lower), Clamp(upper));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<uint> NarrowWithSaturation(Vector128<ulong> lower, Vector128<ulong> upper) =>
        Vector128.Narrow(Clamp(lower), Clamp(upper));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<float> NarrowWithSaturation(Vector128<double> lower, Vector128<double> upper) =>
        Vector128.Narrow(lower, upper);

    // Limits each lane to the range of the integer half as wide.
    [MethodImpl(AggressiveInlining)]
    private static Vector128<T> Clamp<T>(Vector128<T> vector)
    {
        Vector128<T> largest = Vector128<T>.AllBitsSet >>> (Unsafe.SizeOf<T>() * 4);
        if (Lane<T>.IsUnsigned) return Vector128.Min(vector, largest);
        return Vector128.Clamp(vector, ~(largest >>> 1), largest >>> 1);
    }
}
