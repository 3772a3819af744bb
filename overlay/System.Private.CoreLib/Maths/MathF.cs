using System;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.Maths;

[Patch(typeof(MathF))]
static class MathFPatch
{
    [MethodImpl(AggressiveInlining)]
    public static float Sqrt(float x) => F32.Sqrt(x);

    [MethodImpl(AggressiveInlining)]
    public static float Ceiling(float x) => F32.Ceil(x);

    [MethodImpl(AggressiveInlining)]
    public static float Floor(float x) => F32.Floor(x);

    [MethodImpl(AggressiveInlining)]
    public static float Truncate(float x) => F32.Trunc(x);

    [MethodImpl(AggressiveInlining)]
    public static float Round(float x) => F32.Nearest(x);

    [MethodImpl(AggressiveInlining)]
    public static float CopySign(float x, float y) => F32.Copysign(x, y);

    [MethodImpl(AggressiveInlining)]
    public static float ReciprocalEstimate(float x) => 1 / x;

    [MethodImpl(AggressiveInlining)]
    public static float ReciprocalSqrtEstimate(float x) => 1 / F32.Sqrt(x);

    [MethodImpl(AggressiveInlining)]
    public static (float, float) SinCos(float x) => (sinf(x), cosf(x));

    [MethodImpl(AggressiveInlining)]
    public static float Acos(float x) => acosf(x);

    [MethodImpl(AggressiveInlining)]
    public static float Acosh(float x) => acoshf(x);

    [MethodImpl(AggressiveInlining)]
    public static float Asin(float x) => asinf(x);

    [MethodImpl(AggressiveInlining)]
    public static float Asinh(float x) => asinhf(x);

    [MethodImpl(AggressiveInlining)]
    public static float Atan(float x) => atanf(x);

    [MethodImpl(AggressiveInlining)]
    public static float Atanh(float x) => atanhf(x);

    [MethodImpl(AggressiveInlining)]
    public static float Atan2(float y, float x) => atan2f(y, x);

    [MethodImpl(AggressiveInlining)]
    public static float Cbrt(float x) => cbrtf(x);

    [MethodImpl(AggressiveInlining)]
    public static float Cos(float x) => cosf(x);

    [MethodImpl(AggressiveInlining)]
    public static float Cosh(float x) => coshf(x);

    [MethodImpl(AggressiveInlining)]
    public static float Exp(float x) => expf(x);

    [MethodImpl(AggressiveInlining)]
    public static float FusedMultiplyAdd(float x, float y, float z) => fmaf(x, y, z);

    [MethodImpl(AggressiveInlining)]
    public static float Log(float x) => logf(x);

    [MethodImpl(AggressiveInlining)]
    public static float Log2(float x) => log2f(x);

    [MethodImpl(AggressiveInlining)]
    public static float Log10(float x) => log10f(x);

    [MethodImpl(AggressiveInlining)]
    public static float Pow(float x, float y) => powf(x, y);

    [MethodImpl(AggressiveInlining)]
    public static float Sin(float x) => sinf(x);

    [MethodImpl(AggressiveInlining)]
    public static float Sinh(float x) => sinhf(x);

    [MethodImpl(AggressiveInlining)]
    public static float Tan(float x) => tanf(x);

    [MethodImpl(AggressiveInlining)]
    public static float Tanh(float x) => tanhf(x);

    [DllImport("cilica")] private static extern float acosf(float x);
    [DllImport("cilica")] private static extern float acoshf(float x);
    [DllImport("cilica")] private static extern float asinf(float x);
    [DllImport("cilica")] private static extern float asinhf(float x);
    [DllImport("cilica")] private static extern float atanf(float x);
    [DllImport("cilica")] private static extern float atanhf(float x);
    [DllImport("cilica")] private static extern float atan2f(float y, float x);
    [DllImport("cilica")] private static extern float cbrtf(float x);
    [DllImport("cilica", EntryPoint = "cilica_maths_cosf")] private static extern float cosf(float x);
    [DllImport("cilica")] private static extern float coshf(float x);
    [DllImport("cilica", EntryPoint = "cilica_maths_expf")] private static extern float expf(float x);
    [DllImport("cilica")] private static extern float fmaf(float x, float y, float z);
    [DllImport("cilica", EntryPoint = "cilica_maths_logf")] private static extern float logf(float x);
    [DllImport("cilica", EntryPoint = "cilica_maths_log2f")] private static extern float log2f(float x);
    [DllImport("cilica")] private static extern float log10f(float x);
    [DllImport("cilica", EntryPoint = "cilica_maths_powf")] private static extern float powf(float x, float y);
    [DllImport("cilica", EntryPoint = "cilica_maths_sinf")] private static extern float sinf(float x);
    [DllImport("cilica")] private static extern float sinhf(float x);
    [DllImport("cilica")] private static extern float tanf(float x);
    [DllImport("cilica")] private static extern float tanhf(float x);
}

[Patch(typeof(float))]
static class SinglePatch
{
    // WebAssembly has no fused instruction, and an estimate may round twice.
    [MethodImpl(AggressiveInlining)]
    public static float MultiplyAddEstimate(float left, float right, float addend) => left * right + addend;

    [MethodImpl(AggressiveInlining)]
    public static TInteger ConvertToIntegerNative<TInteger>(float value) where TInteger : IBinaryInteger<TInteger> =>
        TInteger.CreateSaturating(value);
}
