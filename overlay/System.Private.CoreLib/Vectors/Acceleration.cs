using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.Simd;

[Patch(typeof(Vector128))]
static class Vector128Acceleration
{
    [MethodImpl(AggressiveInlining)]
    public static bool get_IsHardwareAccelerated() => true;
}

[Patch(typeof(Vector256))]
static class Vector256Acceleration
{
    [MethodImpl(AggressiveInlining)]
    public static bool get_IsHardwareAccelerated() => false;
}

[Patch(typeof(Vector512))]
static class Vector512Acceleration
{
    [MethodImpl(AggressiveInlining)]
    public static bool get_IsHardwareAccelerated() => false;
}

[Patch(typeof(System.Numerics.Vector))]
static class VectorAcceleration
{
    [MethodImpl(AggressiveInlining)]
    public static bool get_IsHardwareAccelerated() => true;
}
