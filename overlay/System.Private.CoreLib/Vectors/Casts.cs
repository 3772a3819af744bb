using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.Simd;

// After the namespace, so that it hides Cilica.Vector<T>.
using System.Numerics;

[Patch(typeof(Vector128))]
static unsafe class Casts
{
    [MethodImpl(AggressiveInlining)]
    public static Vector128<TTo> As<TFrom, TTo>(Vector128<TFrom> vector) =>
        Vector128<TFrom>.IsSupported && Vector128<TTo>.IsSupported ? *(Vector128<TTo>*)&vector
        : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<byte> AsByte<T>(Vector128<T> vector) =>
        Vector128<T>.IsSupported ? *(Vector128<byte>*)&vector : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<sbyte> AsSByte<T>(Vector128<T> vector) =>
        Vector128<T>.IsSupported ? *(Vector128<sbyte>*)&vector : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<short> AsInt16<T>(Vector128<T> vector) =>
        Vector128<T>.IsSupported ? *(Vector128<short>*)&vector : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ushort> AsUInt16<T>(Vector128<T> vector) =>
        Vector128<T>.IsSupported ? *(Vector128<ushort>*)&vector : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<int> AsInt32<T>(Vector128<T> vector) =>
        Vector128<T>.IsSupported ? *(Vector128<int>*)&vector : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<uint> AsUInt32<T>(Vector128<T> vector) =>
        Vector128<T>.IsSupported ? *(Vector128<uint>*)&vector : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<long> AsInt64<T>(Vector128<T> vector) =>
        Vector128<T>.IsSupported ? *(Vector128<long>*)&vector : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ulong> AsUInt64<T>(Vector128<T> vector) =>
        Vector128<T>.IsSupported ? *(Vector128<ulong>*)&vector : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<nint> AsNInt<T>(Vector128<T> vector) =>
        Vector128<T>.IsSupported ? *(Vector128<nint>*)&vector : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<nuint> AsNUInt<T>(Vector128<T> vector) =>
        Vector128<T>.IsSupported ? *(Vector128<nuint>*)&vector : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<float> AsSingle<T>(Vector128<T> vector) =>
        Vector128<T>.IsSupported ? *(Vector128<float>*)&vector : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<double> AsDouble<T>(Vector128<T> vector) =>
        Vector128<T>.IsSupported ? *(Vector128<double>*)&vector : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> AsVector128<T>(Vector<T> vector) =>
        Vector128<T>.IsSupported ? *(Vector128<T>*)&vector : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector<T> AsVector<T>(Vector128<T> vector) =>
        Vector128<T>.IsSupported ? *(Vector<T>*)&vector : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<float> AsVector128(Vector2 value) => Vector128.Create(value.X, value.Y, 0, 0);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<float> AsVector128(Vector3 value) => Vector128.Create(value.X, value.Y, value.Z, 0);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<float> AsVector128Unsafe(Vector2 value) => value.AsVector128();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<float> AsVector128Unsafe(Vector3 value) => value.AsVector128();

    [MethodImpl(AggressiveInlining)]
    public static Vector2 AsVector2(Vector128<float> value) =>
        new() { X = ((float*)&value)[0], Y = ((float*)&value)[1] };

    [MethodImpl(AggressiveInlining)]
    public static Vector3 AsVector3(Vector128<float> value) =>
        new() { X = ((float*)&value)[0], Y = ((float*)&value)[1], Z = ((float*)&value)[2] };
}
