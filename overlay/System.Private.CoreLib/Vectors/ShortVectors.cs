using System.Numerics;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.Simd;

// The optimiser keeps these as two or three floats. Moving them into lanes and back costs more than the arithmetic.

[Patch(typeof(Vector2))]
static class Vector2Patch
{
    [MethodImpl(AggressiveInlining)]
    public static Vector2 op_Addition(Vector2 a, Vector2 b) => new() { X = a.X + b.X, Y = a.Y + b.Y };

    [MethodImpl(AggressiveInlining)]
    public static Vector2 op_Subtraction(Vector2 a, Vector2 b) => new() { X = a.X - b.X, Y = a.Y - b.Y };

    [MethodImpl(AggressiveInlining)]
    public static Vector2 op_Multiply(Vector2 a, Vector2 b) => new() { X = a.X * b.X, Y = a.Y * b.Y };

    [MethodImpl(AggressiveInlining)]
    public static Vector2 op_Division(Vector2 a, Vector2 b) => new() { X = a.X / b.X, Y = a.Y / b.Y };

    [MethodImpl(AggressiveInlining)]
    public static Vector2 op_Multiply(Vector2 a, float b) => new() { X = a.X * b, Y = a.Y * b };

    [MethodImpl(AggressiveInlining)]
    public static Vector2 op_Division(Vector2 a, float b) => new() { X = a.X / b, Y = a.Y / b };

    [MethodImpl(AggressiveInlining)]
    public static Vector2 op_UnaryNegation(Vector2 a) => new() { X = -a.X, Y = -a.Y };

    // The zero stands for the unused lanes, which turn a negative zero positive.
    [MethodImpl(AggressiveInlining)]
    public static float Dot(Vector2 a, Vector2 b) => a.X * b.X + a.Y * b.Y + 0f;
}

[Patch(typeof(Vector3))]
static class Vector3Patch
{
    [MethodImpl(AggressiveInlining)]
    public static Vector3 op_Addition(Vector3 a, Vector3 b) => new() { X = a.X + b.X, Y = a.Y + b.Y, Z = a.Z + b.Z };

    [MethodImpl(AggressiveInlining)]
    public static Vector3 op_Subtraction(Vector3 a, Vector3 b) => new() { X = a.X - b.X, Y = a.Y - b.Y, Z = a.Z - b.Z };

    [MethodImpl(AggressiveInlining)]
    public static Vector3 op_Multiply(Vector3 a, Vector3 b) => new() { X = a.X * b.X, Y = a.Y * b.Y, Z = a.Z * b.Z };

    [MethodImpl(AggressiveInlining)]
    public static Vector3 op_Division(Vector3 a, Vector3 b) => new() { X = a.X / b.X, Y = a.Y / b.Y, Z = a.Z / b.Z };

    [MethodImpl(AggressiveInlining)]
    public static Vector3 op_Multiply(Vector3 a, float b) => new() { X = a.X * b, Y = a.Y * b, Z = a.Z * b };

    [MethodImpl(AggressiveInlining)]
    public static Vector3 op_Division(Vector3 a, float b) => new() { X = a.X / b, Y = a.Y / b, Z = a.Z / b };

    [MethodImpl(AggressiveInlining)]
    public static Vector3 op_UnaryNegation(Vector3 a) => new() { X = -a.X, Y = -a.Y, Z = -a.Z };

    [MethodImpl(AggressiveInlining)]
    public static Vector3 Cross(Vector3 a, Vector3 b) =>
        new() { X = a.Y * b.Z - a.Z * b.Y, Y = a.Z * b.X - a.X * b.Z, Z = a.X * b.Y - a.Y * b.X };

    // The zero stands for the unused lanes, which turn a negative zero positive.
    [MethodImpl(AggressiveInlining)]
    public static float Dot(Vector3 a, Vector3 b) => a.X * b.X + a.Y * b.Y + (a.Z * b.Z + 0f);
}
