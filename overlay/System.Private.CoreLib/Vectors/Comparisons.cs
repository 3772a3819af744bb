using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.Simd;

#pragma warning disable CS8500 // Every supported T is unmanaged.

[Patch(typeof(Vector128))]
static unsafe class Comparisons
{
    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> Equals<T>(Vector128<T> left, Vector128<T> right) =>
        Lane<T>.IsInt8 ? I8x16.Eq(left, right)
        : Lane<T>.IsInt16 ? I16x8.Eq(left, right)
        : Lane<T>.IsInt32 ? I32x4.Eq(left, right)
        : Lane<T>.IsInt64 ? I64x2.Eq(left, right)
        : Lane<T>.IsSingle ? F32x4.Eq(left, right)
        : Lane<T>.IsDouble ? F64x2.Eq(left, right)
        : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static bool EqualsAny<T>(Vector128<T> left, Vector128<T> right) =>
        V128.AnyTrue(Vector128.Equals(left, right));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> LessThan<T>(Vector128<T> left, Vector128<T> right) =>
        Lane<T>.IsSByte ? I8x16.LtS(left, right)
        : Lane<T>.IsByte ? I8x16.LtU(left, right)
        : Lane<T>.IsShort ? I16x8.LtS(left, right)
        : Lane<T>.IsUShort ? I16x8.LtU(left, right)
        : Lane<T>.IsInt ? I32x4.LtS(left, right)
        : Lane<T>.IsUInt ? I32x4.LtU(left, right)
        : Lane<T>.IsLong ? I64x2.LtS(left, right)
        : Lane<T>.IsULong ? I64x2.LtS(Biased(left), Biased(right))
        : Lane<T>.IsSingle ? F32x4.Lt(left, right)
        : Lane<T>.IsDouble ? F64x2.Lt(left, right)
        : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static bool LessThanAll<T>(Vector128<T> left, Vector128<T> right) =>
        I8x16.AllTrue(Vector128.LessThan(left, right));

    [MethodImpl(AggressiveInlining)]
    public static bool LessThanAny<T>(Vector128<T> left, Vector128<T> right) =>
        V128.AnyTrue(Vector128.LessThan(left, right));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> LessThanOrEqual<T>(Vector128<T> left, Vector128<T> right) =>
        Lane<T>.IsSByte ? I8x16.LeS(left, right)
        : Lane<T>.IsByte ? I8x16.LeU(left, right)
        : Lane<T>.IsShort ? I16x8.LeS(left, right)
        : Lane<T>.IsUShort ? I16x8.LeU(left, right)
        : Lane<T>.IsInt ? I32x4.LeS(left, right)
        : Lane<T>.IsUInt ? I32x4.LeU(left, right)
        : Lane<T>.IsLong ? I64x2.LeS(left, right)
        : Lane<T>.IsULong ? I64x2.LeS(Biased(left), Biased(right))
        : Lane<T>.IsSingle ? F32x4.Le(left, right)
        : Lane<T>.IsDouble ? F64x2.Le(left, right)
        : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static bool LessThanOrEqualAll<T>(Vector128<T> left, Vector128<T> right) =>
        I8x16.AllTrue(Vector128.LessThanOrEqual(left, right));

    [MethodImpl(AggressiveInlining)]
    public static bool LessThanOrEqualAny<T>(Vector128<T> left, Vector128<T> right) =>
        V128.AnyTrue(Vector128.LessThanOrEqual(left, right));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> GreaterThan<T>(Vector128<T> left, Vector128<T> right) =>
        Lane<T>.IsSByte ? I8x16.GtS(left, right)
        : Lane<T>.IsByte ? I8x16.GtU(left, right)
        : Lane<T>.IsShort ? I16x8.GtS(left, right)
        : Lane<T>.IsUShort ? I16x8.GtU(left, right)
        : Lane<T>.IsInt ? I32x4.GtS(left, right)
        : Lane<T>.IsUInt ? I32x4.GtU(left, right)
        : Lane<T>.IsLong ? I64x2.GtS(left, right)
        : Lane<T>.IsULong ? I64x2.GtS(Biased(left), Biased(right))
        : Lane<T>.IsSingle ? F32x4.Gt(left, right)
        : Lane<T>.IsDouble ? F64x2.Gt(left, right)
        : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static bool GreaterThanAll<T>(Vector128<T> left, Vector128<T> right) =>
        I8x16.AllTrue(Vector128.GreaterThan(left, right));

    [MethodImpl(AggressiveInlining)]
    public static bool GreaterThanAny<T>(Vector128<T> left, Vector128<T> right) =>
        V128.AnyTrue(Vector128.GreaterThan(left, right));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> GreaterThanOrEqual<T>(Vector128<T> left, Vector128<T> right) =>
        Lane<T>.IsSByte ? I8x16.GeS(left, right)
        : Lane<T>.IsByte ? I8x16.GeU(left, right)
        : Lane<T>.IsShort ? I16x8.GeS(left, right)
        : Lane<T>.IsUShort ? I16x8.GeU(left, right)
        : Lane<T>.IsInt ? I32x4.GeS(left, right)
        : Lane<T>.IsUInt ? I32x4.GeU(left, right)
        : Lane<T>.IsLong ? I64x2.GeS(left, right)
        : Lane<T>.IsULong ? I64x2.GeS(Biased(left), Biased(right))
        : Lane<T>.IsSingle ? F32x4.Ge(left, right)
        : Lane<T>.IsDouble ? F64x2.Ge(left, right)
        : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static bool GreaterThanOrEqualAll<T>(Vector128<T> left, Vector128<T> right) =>
        I8x16.AllTrue(Vector128.GreaterThanOrEqual(left, right));

    [MethodImpl(AggressiveInlining)]
    public static bool GreaterThanOrEqualAny<T>(Vector128<T> left, Vector128<T> right) =>
        V128.AnyTrue(Vector128.GreaterThanOrEqual(left, right));

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> ConditionalSelect<T>(Vector128<T> condition, Vector128<T> left, Vector128<T> right) =>
        Vector128<T>.IsSupported ? V128.Bitselect(left, right, condition) : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static uint ExtractMostSignificantBits<T>(Vector128<T> vector) =>
        !Vector128<T>.IsSupported ? throw Lane.Unsupported()
        : sizeof(T) == 1 ? I8x16.Bitmask(vector)
        : sizeof(T) == 2 ? I16x8.Bitmask(vector)
        : sizeof(T) == 4 ? I32x4.Bitmask(vector)
        : I64x2.Bitmask(vector);

    // WebAssembly orders 64-bit lanes only as signed.
    [MethodImpl(AggressiveInlining)]
    private static Vector128<T> Biased<T>(Vector128<T> vector) =>
        V128.Xor(vector, I64x2.Splat<long, Vector128<T>>(long.MinValue));
}
