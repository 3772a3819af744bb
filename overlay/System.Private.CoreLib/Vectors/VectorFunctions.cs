using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.Simd;

// After the namespace, so that it hides Cilica.Vector<T>.
using System.Numerics;

/// <summary>The functions that the library writes lane by lane. Its others are built from these.</summary>
[Patch(typeof(Vector))]
static class VectorFunctions
{
    [MethodImpl(AggressiveInlining)]
    public static Vector<TTo> As<TFrom, TTo>(Vector<TFrom> vector) => vector.AsVector128().As<TFrom, TTo>().AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> Create<T>(T value) => Vector128.Create(value).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> CreateScalar<T>(T value) => Vector128.CreateScalar(value).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> CreateScalarUnsafe<T>(T value) => Vector128.CreateScalarUnsafe(value).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static T ToScalar<T>(Vector<T> vector) => Vector128.ToScalar(vector.AsVector128());

    [MethodImpl(AggressiveInlining)]
    public static T Sum<T>(Vector<T> vector) => Vector128.Sum(vector.AsVector128());

    [MethodImpl(AggressiveInlining)]
    public static T GetElement<T>(Vector<T> vector, int index) => Vector128.GetElement(vector.AsVector128(), index);

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> WithElement<T>(Vector<T> vector, int index, T value) =>
        Vector128.WithElement(vector.AsVector128(), index, value).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static int Count<T>(Vector<T> vector, T value) => Vector128.Count(vector.AsVector128(), value);

    [MethodImpl(AggressiveInlining)]
    public static int IndexOf<T>(Vector<T> vector, T value) => Vector128.IndexOf(vector.AsVector128(), value);

    [MethodImpl(AggressiveInlining)]
    public static int LastIndexOf<T>(Vector<T> vector, T value) => Vector128.LastIndexOf(vector.AsVector128(), value);

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> Abs<T>(Vector<T> vector) => Vector128.Abs(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> Ceiling<T>(Vector<T> vector) => Vector128.Ceiling(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> Floor<T>(Vector<T> vector) => Vector128.Floor(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> Round<T>(Vector<T> vector) => Vector128.Round(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> Truncate<T>(Vector<T> vector) => Vector128.Truncate(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> SquareRoot<T>(Vector<T> vector) => Vector128.Sqrt(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<float> Ceiling(Vector<float> vector) => Vector128.Ceiling(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<double> Ceiling(Vector<double> vector) => Vector128.Ceiling(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<float> Floor(Vector<float> vector) => Vector128.Floor(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<double> Floor(Vector<double> vector) => Vector128.Floor(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> AndNot<T>(Vector<T> left, Vector<T> right) =>
        Vector128.AndNot(left.AsVector128(), right.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> AddSaturate<T>(Vector<T> left, Vector<T> right) =>
        Vector128.AddSaturate(left.AsVector128(), right.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> SubtractSaturate<T>(Vector<T> left, Vector<T> right) =>
        Vector128.SubtractSaturate(left.AsVector128(), right.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> Min<T>(Vector<T> left, Vector<T> right) =>
        Vector128.Min(left.AsVector128(), right.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> Max<T>(Vector<T> left, Vector<T> right) =>
        Vector128.Max(left.AsVector128(), right.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> MinNative<T>(Vector<T> left, Vector<T> right) =>
        Vector128.MinNative(left.AsVector128(), right.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> MaxNative<T>(Vector<T> left, Vector<T> right) =>
        Vector128.MaxNative(left.AsVector128(), right.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> Equals<T>(Vector<T> left, Vector<T> right) =>
        Vector128.Equals(left.AsVector128(), right.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> LessThan<T>(Vector<T> left, Vector<T> right) =>
        Vector128.LessThan(left.AsVector128(), right.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> LessThanOrEqual<T>(Vector<T> left, Vector<T> right) =>
        Vector128.LessThanOrEqual(left.AsVector128(), right.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> GreaterThan<T>(Vector<T> left, Vector<T> right) =>
        Vector128.GreaterThan(left.AsVector128(), right.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> GreaterThanOrEqual<T>(Vector<T> left, Vector<T> right) =>
        Vector128.GreaterThanOrEqual(left.AsVector128(), right.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static bool EqualsAny<T>(Vector<T> left, Vector<T> right) =>
        Vector128.EqualsAny(left.AsVector128(), right.AsVector128());

    [MethodImpl(AggressiveInlining)]
    public static bool LessThanAll<T>(Vector<T> left, Vector<T> right) =>
        Vector128.LessThanAll(left.AsVector128(), right.AsVector128());

    [MethodImpl(AggressiveInlining)]
    public static bool LessThanAny<T>(Vector<T> left, Vector<T> right) =>
        Vector128.LessThanAny(left.AsVector128(), right.AsVector128());

    [MethodImpl(AggressiveInlining)]
    public static bool LessThanOrEqualAll<T>(Vector<T> left, Vector<T> right) =>
        Vector128.LessThanOrEqualAll(left.AsVector128(), right.AsVector128());

    [MethodImpl(AggressiveInlining)]
    public static bool LessThanOrEqualAny<T>(Vector<T> left, Vector<T> right) =>
        Vector128.LessThanOrEqualAny(left.AsVector128(), right.AsVector128());

    [MethodImpl(AggressiveInlining)]
    public static bool GreaterThanAll<T>(Vector<T> left, Vector<T> right) =>
        Vector128.GreaterThanAll(left.AsVector128(), right.AsVector128());

    [MethodImpl(AggressiveInlining)]
    public static bool GreaterThanAny<T>(Vector<T> left, Vector<T> right) =>
        Vector128.GreaterThanAny(left.AsVector128(), right.AsVector128());

    [MethodImpl(AggressiveInlining)]
    public static bool GreaterThanOrEqualAll<T>(Vector<T> left, Vector<T> right) =>
        Vector128.GreaterThanOrEqualAll(left.AsVector128(), right.AsVector128());

    [MethodImpl(AggressiveInlining)]
    public static bool GreaterThanOrEqualAny<T>(Vector<T> left, Vector<T> right) =>
        Vector128.GreaterThanOrEqualAny(left.AsVector128(), right.AsVector128());

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> ConditionalSelect<T>(Vector<T> mask, Vector<T> left, Vector<T> right) =>
        Vector128.ConditionalSelect(mask.AsVector128(), left.AsVector128(), right.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> MultiplyAddEstimate<T>(Vector<T> x, Vector<T> y, Vector<T> z) =>
        Vector128.MultiplyAddEstimate(x.AsVector128(), y.AsVector128(), z.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<float> MultiplyAddEstimate(Vector<float> x, Vector<float> y, Vector<float> z) =>
        Vector128.MultiplyAddEstimate(x.AsVector128(), y.AsVector128(), z.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<double> MultiplyAddEstimate(Vector<double> x, Vector<double> y, Vector<double> z) =>
        Vector128.MultiplyAddEstimate(x.AsVector128(), y.AsVector128(), z.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<float> FusedMultiplyAdd(Vector<float> x, Vector<float> y, Vector<float> z) =>
        Vector128.FusedMultiplyAdd(x.AsVector128(), y.AsVector128(), z.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<double> FusedMultiplyAdd(Vector<double> x, Vector<double> y, Vector<double> z) =>
        Vector128.FusedMultiplyAdd(x.AsVector128(), y.AsVector128(), z.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<uint> ShiftLeft(Vector<uint> vector, Vector<uint> by) =>
        Vector128.ShiftLeft(vector.AsVector128(), by.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<ulong> ShiftLeft(Vector<ulong> vector, Vector<ulong> by) =>
        Vector128.ShiftLeft(vector.AsVector128(), by.AsVector128()).AsVector();
}
