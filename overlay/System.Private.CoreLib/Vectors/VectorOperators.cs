using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.Simd;

// After the namespace, so that it hides Cilica.Vector<T>.
using System.Numerics;

/// <summary>A <c>Vector</c> is a <c>Vector128</c> under another name.</summary>
[Patch(typeof(Vector<>))]
static class VectorOperators<T>
{
    [MethodImpl(AggressiveInlining)]
    public static int get_Count() => Vector128<T>.Count;

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> get_Zero() => Vector128<T>.Zero.AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> get_One() => Vector128<T>.One.AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> get_AllBitsSet() => Vector128<T>.AllBitsSet.AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> get_Indices() => Vector128<T>.Indices.AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> op_Addition(Vector<T> left, Vector<T> right) =>
        (left.AsVector128() + right.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> op_Subtraction(Vector<T> left, Vector<T> right) =>
        (left.AsVector128() - right.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> op_Multiply(Vector<T> left, Vector<T> right) =>
        (left.AsVector128() * right.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> op_Division(Vector<T> left, Vector<T> right) =>
        (left.AsVector128() / right.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> op_BitwiseAnd(Vector<T> left, Vector<T> right) =>
        (left.AsVector128() & right.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> op_BitwiseOr(Vector<T> left, Vector<T> right) =>
        (left.AsVector128() | right.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> op_ExclusiveOr(Vector<T> left, Vector<T> right) =>
        (left.AsVector128() ^ right.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> op_Division(Vector<T> left, T right) => (left.AsVector128() / right).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> op_UnaryNegation(Vector<T> vector) => (-vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> op_OnesComplement(Vector<T> vector) => (~vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> op_LeftShift(Vector<T> value, int count) => (value.AsVector128() << count).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> op_RightShift(Vector<T> value, int count) => (value.AsVector128() >> count).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> op_UnsignedRightShift(Vector<T> value, int count) =>
        (value.AsVector128() >>> count).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static bool op_Equality(Vector<T> left, Vector<T> right) => left.AsVector128() == right.AsVector128();

    [MethodImpl(AggressiveInlining)]
    public static bool op_Inequality(Vector<T> left, Vector<T> right) => left.AsVector128() != right.AsVector128();
}
