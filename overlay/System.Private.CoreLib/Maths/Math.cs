using System;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.Maths;

[Patch(typeof(Math))]
static class MathPatch
{
    [MethodImpl(AggressiveInlining)]
    public static double Sqrt(double x) => F64.Sqrt(x);

    [MethodImpl(AggressiveInlining)]
    public static double Ceiling(double x) => F64.Ceil(x);

    [MethodImpl(AggressiveInlining)]
    public static double Floor(double x) => F64.Floor(x);

    [MethodImpl(AggressiveInlining)]
    public static double Truncate(double x) => F64.Trunc(x);

    [MethodImpl(AggressiveInlining)]
    public static double Round(double x) => F64.Nearest(x);

    [MethodImpl(AggressiveInlining)]
    public static double CopySign(double x, double y) => F64.Copysign(x, y);

    [MethodImpl(AggressiveInlining)]
    public static double Abs(double x) => F64.Abs(x);

    [MethodImpl(AggressiveInlining)]
    public static float Abs(float x) => F32.Abs(x);

    [MethodImpl(AggressiveInlining)]
    public static double Min(double x, double y) => F64.Min(x, y);

    [MethodImpl(AggressiveInlining)]
    public static float Min(float x, float y) => F32.Min(x, y);

    [MethodImpl(AggressiveInlining)]
    public static double Max(double x, double y) => F64.Max(x, y);

    [MethodImpl(AggressiveInlining)]
    public static float Max(float x, float y) => F32.Max(x, y);

    [MethodImpl(AggressiveInlining)]
    public static double ReciprocalEstimate(double x) => 1 / x;

    [MethodImpl(AggressiveInlining)]
    public static double ReciprocalSqrtEstimate(double x) => 1 / F64.Sqrt(x);

    [MethodImpl(AggressiveInlining)]
    public static (double, double) SinCos(double x) => (sin(x), cos(x));

    [MethodImpl(AggressiveInlining)]
    public static double Acos(double x) => acos(x);

    [MethodImpl(AggressiveInlining)]
    public static double Acosh(double x) => acosh(x);

    [MethodImpl(AggressiveInlining)]
    public static double Asin(double x) => asin(x);

    [MethodImpl(AggressiveInlining)]
    public static double Asinh(double x) => asinh(x);

    [MethodImpl(AggressiveInlining)]
    public static double Atan(double x) => atan(x);

    [MethodImpl(AggressiveInlining)]
    public static double Atanh(double x) => atanh(x);

    [MethodImpl(AggressiveInlining)]
    public static double Atan2(double y, double x) => atan2(y, x);

    [MethodImpl(AggressiveInlining)]
    public static double Cbrt(double x) => cbrt(x);

    [MethodImpl(AggressiveInlining)]
    public static double Cos(double x) => cos(x);

    [MethodImpl(AggressiveInlining)]
    public static double Cosh(double x) => cosh(x);

    [MethodImpl(AggressiveInlining)]
    public static double Exp(double x) => exp(x);

    [MethodImpl(AggressiveInlining)]
    public static double FusedMultiplyAdd(double x, double y, double z) => fma(x, y, z);

    [MethodImpl(AggressiveInlining)]
    public static double Log(double x) => log(x);

    [MethodImpl(AggressiveInlining)]
    public static double Log2(double x) => log2(x);

    [MethodImpl(AggressiveInlining)]
    public static double Log10(double x) => log10(x);

    [MethodImpl(AggressiveInlining)]
    public static double Pow(double x, double y) => pow(x, y);

    [MethodImpl(AggressiveInlining)]
    public static double Sin(double x) => sin(x);

    [MethodImpl(AggressiveInlining)]
    public static double Sinh(double x) => sinh(x);

    [MethodImpl(AggressiveInlining)]
    public static double Tan(double x) => tan(x);

    [MethodImpl(AggressiveInlining)]
    public static double Tanh(double x) => tanh(x);

    [DllImport("cilica", EntryPoint = "cilica_maths_acos")] private static extern double acos(double x);
    [DllImport("cilica")] private static extern double acosh(double x);
    [DllImport("cilica", EntryPoint = "cilica_maths_asin")] private static extern double asin(double x);
    [DllImport("cilica")] private static extern double asinh(double x);
    [DllImport("cilica", EntryPoint = "cilica_maths_atan")] private static extern double atan(double x);
    [DllImport("cilica")] private static extern double atanh(double x);
    [DllImport("cilica", EntryPoint = "cilica_maths_atan2")] private static extern double atan2(double y, double x);
    [DllImport("cilica")] private static extern double cbrt(double x);
    [DllImport("cilica", EntryPoint = "cilica_maths_cos")] private static extern double cos(double x);
    [DllImport("cilica")] private static extern double cosh(double x);
    [DllImport("cilica", EntryPoint = "cilica_maths_exp")] private static extern double exp(double x);
    [DllImport("cilica")] private static extern double fma(double x, double y, double z);
    [DllImport("cilica", EntryPoint = "cilica_maths_log")] private static extern double log(double x);
    [DllImport("cilica", EntryPoint = "cilica_maths_log2")] private static extern double log2(double x);
    [DllImport("cilica")] private static extern double log10(double x);
    [DllImport("cilica", EntryPoint = "cilica_maths_pow")] private static extern double pow(double x, double y);
    [DllImport("cilica", EntryPoint = "cilica_maths_sin")] private static extern double sin(double x);
    [DllImport("cilica")] private static extern double sinh(double x);
    [DllImport("cilica", EntryPoint = "cilica_maths_tan")] private static extern double tan(double x);
    [DllImport("cilica")] private static extern double tanh(double x);
}

[Patch(typeof(double))]
static class DoublePatch
{
    // WebAssembly has no fused instruction, and an estimate may round twice.
    [MethodImpl(AggressiveInlining)]
    public static double MultiplyAddEstimate(double left, double right, double addend) => left * right + addend;

    [MethodImpl(AggressiveInlining)]
    public static TInteger ConvertToIntegerNative<TInteger>(double value) where TInteger : IBinaryInteger<TInteger> =>
        TInteger.CreateSaturating(value);
}
