using System;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.Simd;

#pragma warning disable CS8500 // Every supported T is unmanaged.

[Patch(typeof(Vector128))]
static unsafe class Arithmetic
{
    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> AndNot<T>(Vector128<T> left, Vector128<T> right) =>
        Vector128<T>.IsSupported ? V128.Andnot(left, right) : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> Abs<T>(Vector128<T> vector) =>
        Lane<T>.IsUnsigned ? vector
        : Lane<T>.IsInt8 ? I8x16.Abs(vector)
        : Lane<T>.IsInt16 ? I16x8.Abs(vector)
        : Lane<T>.IsInt32 ? I32x4.Abs(vector)
        : Lane<T>.IsInt64 ? I64x2.Abs(vector)
        : Lane<T>.IsSingle ? F32x4.Abs(vector)
        : Lane<T>.IsDouble ? F64x2.Abs(vector)
        : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> Min<T>(Vector128<T> left, Vector128<T> right) =>
        Lane<T>.IsSByte ? I8x16.MinS(left, right)
        : Lane<T>.IsByte ? I8x16.MinU(left, right)
        : Lane<T>.IsShort ? I16x8.MinS(left, right)
        : Lane<T>.IsUShort ? I16x8.MinU(left, right)
        : Lane<T>.IsInt ? I32x4.MinS(left, right)
        : Lane<T>.IsUInt ? I32x4.MinU(left, right)
        : Lane<T>.IsSingle ? F32x4.Min(left, right)
        : Lane<T>.IsDouble ? F64x2.Min(left, right)
        : V128.Bitselect(left, right, Vector128.LessThan(left, right));

    // With its operands swapped, this gives `right` for NaN and for equal zeroes, as x64 does.
    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> MinNative<T>(Vector128<T> left, Vector128<T> right) =>
        Lane<T>.IsSingle ? F32x4.Pmin(right, left)
        : Lane<T>.IsDouble ? F64x2.Pmin(right, left)
        : Vector128.Min(left, right);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> Max<T>(Vector128<T> left, Vector128<T> right) =>
        Lane<T>.IsSByte ? I8x16.MaxS(left, right)
        : Lane<T>.IsByte ? I8x16.MaxU(left, right)
        : Lane<T>.IsShort ? I16x8.MaxS(left, right)
        : Lane<T>.IsUShort ? I16x8.MaxU(left, right)
        : Lane<T>.IsInt ? I32x4.MaxS(left, right)
        : Lane<T>.IsUInt ? I32x4.MaxU(left, right)
        : Lane<T>.IsSingle ? F32x4.Max(left, right)
        : Lane<T>.IsDouble ? F64x2.Max(left, right)
        : V128.Bitselect(left, right, Vector128.GreaterThan(left, right));

    // With its operands swapped, this gives `right` for NaN and for equal zeroes, as x64 does.
    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> MaxNative<T>(Vector128<T> left, Vector128<T> right) =>
        Lane<T>.IsSingle ? F32x4.Pmax(right, left)
        : Lane<T>.IsDouble ? F64x2.Pmax(right, left)
        : Vector128.Max(left, right);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> AddSaturate<T>(Vector128<T> left, Vector128<T> right) =>
        Lane<T>.IsSByte ? I8x16.AddSatS(left, right)
        : Lane<T>.IsByte ? I8x16.AddSatU(left, right)
        : Lane<T>.IsShort ? I16x8.AddSatS(left, right)
        : Lane<T>.IsUShort ? I16x8.AddSatU(left, right)
        : Lane<T>.IsFloat ? left + right
        : Lane<T>.IsUnsigned ? Vector128.Min(left, ~right) + right
        : Saturate(left, left + right, ~(left ^ right));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> SubtractSaturate<T>(Vector128<T> left, Vector128<T> right) =>
        Lane<T>.IsSByte ? I8x16.SubSatS(left, right)
        : Lane<T>.IsByte ? I8x16.SubSatU(left, right)
        : Lane<T>.IsShort ? I16x8.SubSatS(left, right)
        : Lane<T>.IsUShort ? I16x8.SubSatU(left, right)
        : Lane<T>.IsFloat ? left - right
        : Lane<T>.IsUnsigned ? Vector128.Max(left, right) - right
        : Saturate(left, left - right, left ^ right);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> Sqrt<T>(Vector128<T> vector) =>
        Lane<T>.IsSingle ? F32x4.Sqrt(vector)
        : Lane<T>.IsDouble ? F64x2.Sqrt(vector)
        : SqrtOfIntegers(vector);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> Ceiling<T>(Vector128<T> vector) =>
        Lane<T>.IsSingle ? F32x4.Ceil(vector)
        : Lane<T>.IsDouble ? F64x2.Ceil(vector)
        : Lane<T>.IsInteger ? vector
        : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> Floor<T>(Vector128<T> vector) =>
        Lane<T>.IsSingle ? F32x4.Floor(vector)
        : Lane<T>.IsDouble ? F64x2.Floor(vector)
        : Lane<T>.IsInteger ? vector
        : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> Round<T>(Vector128<T> vector) =>
        Lane<T>.IsSingle ? F32x4.Nearest(vector)
        : Lane<T>.IsDouble ? F64x2.Nearest(vector)
        : Lane<T>.IsInteger ? vector
        : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> Truncate<T>(Vector128<T> vector) =>
        Lane<T>.IsSingle ? F32x4.Trunc(vector)
        : Lane<T>.IsDouble ? F64x2.Trunc(vector)
        : Lane<T>.IsInteger ? vector
        : throw Lane.Unsupported();

    // Neighbours are added first, which is the order that floats round in on other platforms.
    [MethodImpl(AggressiveInlining)]
    public static T Sum<T>(Vector128<T> vector)
    {
        if (sizeof(T) == 1) vector += I16x8.ShrU(vector, 8);
        if (sizeof(T) <= 2) vector += I32x4.ShrU(vector, 16);
        if (sizeof(T) <= 4) vector += I64x2.ShrU(vector, 32);
        return (vector + Shuffles.HighHalves(vector, vector)).ToScalar();
    }

    // WebAssembly has no fused instruction, and an estimate may round twice.
    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> MultiplyAddEstimate<T>(Vector128<T> left, Vector128<T> right, Vector128<T> addend) =>
        left * right + addend;

    [MethodImpl(AggressiveInlining)]
    public static Vector128<float> MultiplyAddEstimate(
        Vector128<float> left, Vector128<float> right, Vector128<float> addend) =>
        left * right + addend;

    [MethodImpl(AggressiveInlining)]
    public static Vector128<double> MultiplyAddEstimate(
        Vector128<double> left, Vector128<double> right, Vector128<double> addend) =>
        left * right + addend;

    [MethodImpl(AggressiveInlining)]
    public static Vector128<float> FusedMultiplyAdd(Vector128<float> x, Vector128<float> y, Vector128<float> z) =>
        Vector128.Create(
            MathF.FusedMultiplyAdd(x[0], y[0], z[0]),
            MathF.FusedMultiplyAdd(x[1], y[1], z[1]),
            MathF.FusedMultiplyAdd(x[2], y[2], z[2]),
            MathF.FusedMultiplyAdd(x[3], y[3], z[3]));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<double> FusedMultiplyAdd(Vector128<double> x, Vector128<double> y, Vector128<double> z) =>
        Vector128.Create(Math.FusedMultiplyAdd(x[0], y[0], z[0]), Math.FusedMultiplyAdd(x[1], y[1], z[1]));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<uint> ShiftLeft(Vector128<uint> x, Vector128<uint> by) =>
        Vector128.Create(x[0] << (int)by[0], x[1] << (int)by[1], x[2] << (int)by[2], x[3] << (int)by[3]);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ulong> ShiftLeft(Vector128<ulong> x, Vector128<ulong> by) =>
        Vector128.Create(x[0] << (int)by[0], x[1] << (int)by[1]);

    // A signed lane has overflowed if it could, as the sign of `atRisk` says, and its sign has changed.
    [MethodImpl(AggressiveInlining)]
    private static Vector128<T> Saturate<T>(Vector128<T> left, Vector128<T> wrapped, Vector128<T> atRisk)
    {
        int signBit = sizeof(T) * 8 - 1;
        Vector128<T> limit = (left >> signBit) ^ (Vector128<T>.AllBitsSet >>> 1);
        return V128.Bitselect(limit, wrapped, (atRisk & (left ^ wrapped)) >> signBit);
    }

    private static Vector128<T> SqrtOfIntegers<T>(Vector128<T> vector)
    {
        for (int lane = 0; lane < Vector128<T>.Count; lane++)
            ((T*)&vector)[lane] = Scalar<T>.Sqrt(((T*)&vector)[lane]);
        return vector;
    }
}
