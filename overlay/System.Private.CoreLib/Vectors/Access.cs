using System;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.Simd;

#pragma warning disable CS8500 // Every supported T is unmanaged.

/// <summary>Lanes, loads and stores. No access needs alignment in WebAssembly.</summary>
[Patch(typeof(Vector128))]
static unsafe class Access
{
    [MethodImpl(AggressiveInlining)]
    public static T ToScalar<T>(Vector128<T> vector) =>
        Vector128<T>.IsSupported ? *(T*)&vector : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static T GetElement<T>(Vector128<T> vector, int index)
    {
        if ((uint)index >= (uint)Vector128<T>.Count)
            ThrowHelper.ThrowArgumentOutOfRangeException(ExceptionArgument.index);
        return ((T*)&vector)[index];
    }

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> WithElement<T>(Vector128<T> vector, int index, T value)
    {
        if ((uint)index >= (uint)Vector128<T>.Count)
            ThrowHelper.ThrowArgumentOutOfRangeException(ExceptionArgument.index);
        ((T*)&vector)[index] = value;
        return vector;
    }

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> Load<T>(T* source) =>
        Vector128<T>.IsSupported ? *(Vector128<T>*)source : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> LoadAligned<T>(T* source) =>
        Vector128<T>.IsSupported ? *(Vector128<T>*)source : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> LoadUnsafe<T>(ref T source) =>
        Vector128<T>.IsSupported ? Unsafe.As<T, Vector128<T>>(ref source) : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> LoadUnsafe<T>(ref T source, nuint offset) =>
        Vector128<T>.IsSupported ? Unsafe.As<T, Vector128<T>>(ref Unsafe.Add(ref source, offset))
        : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ushort> LoadUnsafe(ref char source) => Unsafe.As<char, Vector128<ushort>>(ref source);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ushort> LoadUnsafe(ref char source, nuint offset) =>
        Unsafe.As<char, Vector128<ushort>>(ref Unsafe.Add(ref source, offset));

    [MethodImpl(AggressiveInlining)]
    public static void Store<T>(Vector128<T> source, T* destination) =>
        *(Vector128<T>*)destination = Vector128<T>.IsSupported ? source : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static void StoreAligned<T>(Vector128<T> source, T* destination) =>
        *(Vector128<T>*)destination = Vector128<T>.IsSupported ? source : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static void StoreUnsafe<T>(Vector128<T> source, ref T destination) =>
        Unsafe.As<T, Vector128<T>>(ref destination) = Vector128<T>.IsSupported ? source : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static void StoreUnsafe<T>(Vector128<T> source, ref T destination, nuint offset) =>
        Unsafe.As<T, Vector128<T>>(ref Unsafe.Add(ref destination, offset)) =
            Vector128<T>.IsSupported ? source : throw Lane.Unsupported();
}
