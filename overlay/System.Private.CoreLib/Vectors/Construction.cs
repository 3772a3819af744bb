using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.Simd;

[Patch(typeof(Vector128))]
static class Construction
{
    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> Create<T>(T value) =>
        Lane<T>.IsInt8 ? I8x16.Splat<T, Vector128<T>>(value)
        : Lane<T>.IsInt16 ? I16x8.Splat<T, Vector128<T>>(value)
        : Lane<T>.IsInt32 ? I32x4.Splat<T, Vector128<T>>(value)
        : Lane<T>.IsInt64 ? I64x2.Splat<T, Vector128<T>>(value)
        : Lane<T>.IsSingle ? F32x4.Splat<T, Vector128<T>>(value)
        : Lane<T>.IsDouble ? F64x2.Splat<T, Vector128<T>>(value)
        : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<byte> Create(byte value) => I8x16.Splat<byte, Vector128<byte>>(value);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<sbyte> Create(sbyte value) => I8x16.Splat<sbyte, Vector128<sbyte>>(value);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<short> Create(short value) => I16x8.Splat<short, Vector128<short>>(value);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ushort> Create(ushort value) => I16x8.Splat<ushort, Vector128<ushort>>(value);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<int> Create(int value) => I32x4.Splat<int, Vector128<int>>(value);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<uint> Create(uint value) => I32x4.Splat<uint, Vector128<uint>>(value);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<long> Create(long value) => I64x2.Splat<long, Vector128<long>>(value);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ulong> Create(ulong value) => I64x2.Splat<ulong, Vector128<ulong>>(value);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<nint> Create(nint value) => I32x4.Splat<nint, Vector128<nint>>(value);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<nuint> Create(nuint value) => I32x4.Splat<nuint, Vector128<nuint>>(value);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<float> Create(float value) => F32x4.Splat<float, Vector128<float>>(value);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<double> Create(double value) => F64x2.Splat<double, Vector128<double>>(value);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<byte> Create(
        byte e0, byte e1, byte e2, byte e3, byte e4, byte e5, byte e6, byte e7,
        byte e8, byte e9, byte e10, byte e11, byte e12, byte e13, byte e14, byte e15) =>
        Vector128.Create(
            e0 | e1 << 8 | e2 << 16 | e3 << 24,
            e4 | e5 << 8 | e6 << 16 | e7 << 24,
            e8 | e9 << 8 | e10 << 16 | e11 << 24,
            e12 | e13 << 8 | e14 << 16 | e15 << 24).AsByte();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<sbyte> Create(
        sbyte e0, sbyte e1, sbyte e2, sbyte e3, sbyte e4, sbyte e5, sbyte e6, sbyte e7,
        sbyte e8, sbyte e9, sbyte e10, sbyte e11, sbyte e12, sbyte e13, sbyte e14, sbyte e15) =>
        Vector128.Create(
            (byte)e0, (byte)e1, (byte)e2, (byte)e3, (byte)e4, (byte)e5, (byte)e6, (byte)e7,
            (byte)e8, (byte)e9, (byte)e10, (byte)e11, (byte)e12, (byte)e13, (byte)e14, (byte)e15).AsSByte();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<short> Create(
        short e0, short e1, short e2, short e3, short e4, short e5, short e6, short e7) =>
        Vector128.Create(
            (ushort)e0 | (ushort)e1 << 16,
            (ushort)e2 | (ushort)e3 << 16,
            (ushort)e4 | (ushort)e5 << 16,
            (ushort)e6 | (ushort)e7 << 16).AsInt16();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ushort> Create(
        ushort e0, ushort e1, ushort e2, ushort e3, ushort e4, ushort e5, ushort e6, ushort e7) =>
        Vector128.Create(
            (short)e0, (short)e1, (short)e2, (short)e3, (short)e4, (short)e5, (short)e6, (short)e7).AsUInt16();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<int> Create(int e0, int e1, int e2, int e3)
    {
        var low = I32x4.Replace1(I32x4.Splat<int, Vector128<int>>(e0), e1);
        return I32x4.Replace3(I32x4.Replace2(low, e2), e3);
    }

    [MethodImpl(AggressiveInlining)]
    public static Vector128<uint> Create(uint e0, uint e1, uint e2, uint e3) =>
        Vector128.Create((int)e0, (int)e1, (int)e2, (int)e3).AsUInt32();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<long> Create(long e0, long e1) =>
        I64x2.Replace1(I64x2.Splat<long, Vector128<long>>(e0), e1);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<ulong> Create(ulong e0, ulong e1) =>
        Vector128.Create((long)e0, (long)e1).AsUInt64();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<float> Create(float e0, float e1, float e2, float e3)
    {
        var low = F32x4.Replace1(F32x4.Splat<float, Vector128<float>>(e0), e1);
        return F32x4.Replace3(F32x4.Replace2(low, e2), e3);
    }

    [MethodImpl(AggressiveInlining)]
    public static Vector128<double> Create(double e0, double e1) =>
        F64x2.Replace1(F64x2.Splat<double, Vector128<double>>(e0), e1);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> CreateScalar<T>(T value) =>
        Lane<T>.IsInt8 ? I8x16.Replace0(Vector128<T>.Zero, value)
        : Lane<T>.IsInt16 ? I16x8.Replace0(Vector128<T>.Zero, value)
        : Lane<T>.IsInt32 ? I32x4.Replace0(Vector128<T>.Zero, value)
        : Lane<T>.IsInt64 ? I64x2.Replace0(Vector128<T>.Zero, value)
        : Lane<T>.IsSingle ? F32x4.Replace0(Vector128<T>.Zero, value)
        : Lane<T>.IsDouble ? F64x2.Replace0(Vector128<T>.Zero, value)
        : throw Lane.Unsupported();

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> CreateScalarUnsafe<T>(T value) => Vector128.CreateScalar(value);

    [MethodImpl(AggressiveInlining)]
    public static Vector128<T> Create<T>(Vector64<T> lower, Vector64<T> upper) =>
        Vector128.Create(lower._00, upper._00).As<ulong, T>();
}
