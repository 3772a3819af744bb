using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.Simd;

#pragma warning disable CS8500 // Every supported T is unmanaged.

[Patch(typeof(Vector128<>))]
static unsafe class Operators<T>
{
    [MethodImpl(AggressiveInlining)]
    public static int get_Count() => Vector128<T>.IsSupported ? 16 / sizeof(T) : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> get_Zero() =>
        Vector128<T>.IsSupported ? I32x4.Splat<int, Vector128<T>>(0) : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> get_AllBitsSet() =>
        Vector128<T>.IsSupported ? I32x4.Splat<int, Vector128<T>>(-1) : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> get_One() =>
        Lane<T>.IsInt8 ? I8x16.Splat<int, Vector128<T>>(1)
        : Lane<T>.IsInt16 ? I16x8.Splat<int, Vector128<T>>(1)
        : Lane<T>.IsInt32 ? I32x4.Splat<int, Vector128<T>>(1)
        : Lane<T>.IsInt64 ? I64x2.Splat<long, Vector128<T>>(1)
        : Lane<T>.IsSingle ? F32x4.Splat<float, Vector128<T>>(1)
        : Lane<T>.IsDouble ? F64x2.Splat<double, Vector128<T>>(1)
        : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> get_Indices() =>
        Lane<T>.IsInt8 ? Vector128.Create(0x0706050403020100, 0x0f0e0d0c0b0a0908).As<long, T>()
        : Lane<T>.IsInt16 ? Vector128.Create(0x0003000200010000, 0x0007000600050004).As<long, T>()
        : Lane<T>.IsInt32 ? Vector128.Create(0, 1, 2, 3).As<int, T>()
        : Lane<T>.IsInt64 ? Vector128.Create(0L, 1L).As<long, T>()
        : Lane<T>.IsSingle ? Vector128.Create(0f, 1f, 2f, 3f).As<float, T>()
        : Vector128.Create(0d, 1d).As<double, T>();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> op_Addition(Vector128<T> left, Vector128<T> right) =>
        Lane<T>.IsInt8 ? I8x16.Add(left, right)
        : Lane<T>.IsInt16 ? I16x8.Add(left, right)
        : Lane<T>.IsInt32 ? I32x4.Add(left, right)
        : Lane<T>.IsInt64 ? I64x2.Add(left, right)
        : Lane<T>.IsSingle ? F32x4.Add(left, right)
        : Lane<T>.IsDouble ? F64x2.Add(left, right)
        : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> op_Subtraction(Vector128<T> left, Vector128<T> right) =>
        Lane<T>.IsInt8 ? I8x16.Sub(left, right)
        : Lane<T>.IsInt16 ? I16x8.Sub(left, right)
        : Lane<T>.IsInt32 ? I32x4.Sub(left, right)
        : Lane<T>.IsInt64 ? I64x2.Sub(left, right)
        : Lane<T>.IsSingle ? F32x4.Sub(left, right)
        : Lane<T>.IsDouble ? F64x2.Sub(left, right)
        : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> op_UnaryNegation(Vector128<T> vector) =>
        Lane<T>.IsInt8 ? I8x16.Neg(vector)
        : Lane<T>.IsInt16 ? I16x8.Neg(vector)
        : Lane<T>.IsInt32 ? I32x4.Neg(vector)
        : Lane<T>.IsInt64 ? I64x2.Neg(vector)
        : Lane<T>.IsSingle ? F32x4.Neg(vector)
        : Lane<T>.IsDouble ? F64x2.Neg(vector)
        : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> op_Multiply(Vector128<T> left, Vector128<T> right) =>
        Lane<T>.IsInt8 ? Shuffles.EvenBytes(I16x8.ExtmulLowI8x16U(left, right), I16x8.ExtmulHighI8x16U(left, right))
        : Lane<T>.IsInt16 ? I16x8.Mul(left, right)
        : Lane<T>.IsInt32 ? I32x4.Mul(left, right)
        : Lane<T>.IsInt64 ? I64x2.Mul(left, right)
        : Lane<T>.IsSingle ? F32x4.Mul(left, right)
        : Lane<T>.IsDouble ? F64x2.Mul(left, right)
        : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> op_Multiply(Vector128<T> left, T right) => left * Vector128.Create(right);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> op_Division(Vector128<T> left, Vector128<T> right) =>
        Lane<T>.IsSingle ? F32x4.Div(left, right)
        : Lane<T>.IsDouble ? F64x2.Div(left, right)
        : DivideIntegers(left, right);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> op_Division(Vector128<T> left, T right) => left / Vector128.Create(right);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> op_BitwiseAnd(Vector128<T> left, Vector128<T> right) =>
        Vector128<T>.IsSupported ? V128.And(left, right) : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> op_BitwiseOr(Vector128<T> left, Vector128<T> right) =>
        Vector128<T>.IsSupported ? V128.Or(left, right) : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> op_ExclusiveOr(Vector128<T> left, Vector128<T> right) =>
        Vector128<T>.IsSupported ? V128.Xor(left, right) : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> op_OnesComplement(Vector128<T> vector) =>
        Vector128<T>.IsSupported ? V128.Not(vector) : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> op_LeftShift(Vector128<T> value, int count) =>
        !Vector128<T>.IsSupported ? throw Lane.Unsupported()
        : sizeof(T) == 1 ? I8x16.Shl(value, count)
        : sizeof(T) == 2 ? I16x8.Shl(value, count)
        : sizeof(T) == 4 ? I32x4.Shl(value, count)
        : I64x2.Shl(value, count);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> op_UnsignedRightShift(Vector128<T> value, int count) =>
        !Vector128<T>.IsSupported ? throw Lane.Unsupported()
        : sizeof(T) == 1 ? I8x16.ShrU(value, count)
        : sizeof(T) == 2 ? I16x8.ShrU(value, count)
        : sizeof(T) == 4 ? I32x4.ShrU(value, count)
        : I64x2.ShrU(value, count);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> op_RightShift(Vector128<T> value, int count) =>
        !Vector128<T>.IsSupported ? throw Lane.Unsupported()
        : Lane<T>.IsUnsigned ? value >>> count
        : sizeof(T) == 1 ? I8x16.ShrS(value, count)
        : sizeof(T) == 2 ? I16x8.ShrS(value, count)
        : sizeof(T) == 4 ? I32x4.ShrS(value, count)
        : I64x2.ShrS(value, count);

    [MethodImpl(AggressiveInlining)]
    public static bool op_Equality(Vector128<T> left, Vector128<T> right) =>
        Lane<T>.IsInteger ? !V128.AnyTrue(V128.Xor(left, right))
        : I8x16.AllTrue(Vector128.Equals(left, right));

    [MethodImpl(AggressiveInlining)]
    public static bool op_Inequality(Vector128<T> left, Vector128<T> right) =>
        Lane<T>.IsInteger ? V128.AnyTrue(V128.Xor(left, right))
        : !I8x16.AllTrue(Vector128.Equals(left, right));

    private static Vector128<T> DivideIntegers(Vector128<T> left, Vector128<T> right)
    {
        for (int lane = 0; lane < Vector128<T>.Count; lane++)
            ((T*)&left)[lane] = Scalar<T>.Divide(((T*)&left)[lane], ((T*)&right)[lane]);
        return left;
    }
}
