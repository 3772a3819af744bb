using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.Wasm;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.Simd;

[Patch(typeof(PackedSimd))]
static class PackedBits
{
    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> ShiftLeft(Vector128<sbyte> x, int y) => I8x16.Shl(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> ShiftLeft(Vector128<byte> x, int y) => I8x16.Shl(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<short> ShiftLeft(Vector128<short> x, int y) => I16x8.Shl(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> ShiftLeft(Vector128<ushort> x, int y) => I16x8.Shl(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<int> ShiftLeft(Vector128<int> x, int y) => I32x4.Shl(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> ShiftLeft(Vector128<uint> x, int y) => I32x4.Shl(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<long> ShiftLeft(Vector128<long> x, int y) => I64x2.Shl(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> ShiftLeft(Vector128<ulong> x, int y) => I64x2.Shl(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> ShiftLeft(Vector128<nint> x, int y) => I32x4.Shl(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> ShiftLeft(Vector128<nuint> x, int y) => I32x4.Shl(x, y);

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> ShiftRightArithmetic(Vector128<sbyte> x, int y) => I8x16.ShrS(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> ShiftRightArithmetic(Vector128<byte> x, int y) => I8x16.ShrS(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<short> ShiftRightArithmetic(Vector128<short> x, int y) => I16x8.ShrS(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> ShiftRightArithmetic(Vector128<ushort> x, int y) => I16x8.ShrS(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<int> ShiftRightArithmetic(Vector128<int> x, int y) => I32x4.ShrS(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> ShiftRightArithmetic(Vector128<uint> x, int y) => I32x4.ShrS(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<long> ShiftRightArithmetic(Vector128<long> x, int y) => I64x2.ShrS(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> ShiftRightArithmetic(Vector128<ulong> x, int y) => I64x2.ShrS(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> ShiftRightArithmetic(Vector128<nint> x, int y) => I32x4.ShrS(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> ShiftRightArithmetic(Vector128<nuint> x, int y) => I32x4.ShrS(x, y);

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> ShiftRightLogical(Vector128<sbyte> x, int y) => I8x16.ShrU(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> ShiftRightLogical(Vector128<byte> x, int y) => I8x16.ShrU(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<short> ShiftRightLogical(Vector128<short> x, int y) => I16x8.ShrU(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> ShiftRightLogical(Vector128<ushort> x, int y) => I16x8.ShrU(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<int> ShiftRightLogical(Vector128<int> x, int y) => I32x4.ShrU(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> ShiftRightLogical(Vector128<uint> x, int y) => I32x4.ShrU(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<long> ShiftRightLogical(Vector128<long> x, int y) => I64x2.ShrU(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> ShiftRightLogical(Vector128<ulong> x, int y) => I64x2.ShrU(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> ShiftRightLogical(Vector128<nint> x, int y) => I32x4.ShrU(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> ShiftRightLogical(Vector128<nuint> x, int y) => I32x4.ShrU(x, y);

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> And(Vector128<sbyte> x, Vector128<sbyte> y) => x & y;
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> And(Vector128<byte> x, Vector128<byte> y) => x & y;
    [MethodImpl(AggressiveInlining)] public static Vector128<short> And(Vector128<short> x, Vector128<short> y) => x & y;
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> And(Vector128<ushort> x, Vector128<ushort> y) => x & y;
    [MethodImpl(AggressiveInlining)] public static Vector128<int> And(Vector128<int> x, Vector128<int> y) => x & y;
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> And(Vector128<uint> x, Vector128<uint> y) => x & y;
    [MethodImpl(AggressiveInlining)] public static Vector128<long> And(Vector128<long> x, Vector128<long> y) => x & y;
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> And(Vector128<ulong> x, Vector128<ulong> y) => x & y;
    [MethodImpl(AggressiveInlining)] public static Vector128<float> And(Vector128<float> x, Vector128<float> y) => x & y;
    [MethodImpl(AggressiveInlining)] public static Vector128<double> And(Vector128<double> x, Vector128<double> y) => x & y;
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> And(Vector128<nint> x, Vector128<nint> y) => x & y;
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> And(Vector128<nuint> x, Vector128<nuint> y) => x & y;

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> Or(Vector128<sbyte> x, Vector128<sbyte> y) => x | y;
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> Or(Vector128<byte> x, Vector128<byte> y) => x | y;
    [MethodImpl(AggressiveInlining)] public static Vector128<short> Or(Vector128<short> x, Vector128<short> y) => x | y;
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> Or(Vector128<ushort> x, Vector128<ushort> y) => x | y;
    [MethodImpl(AggressiveInlining)] public static Vector128<int> Or(Vector128<int> x, Vector128<int> y) => x | y;
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> Or(Vector128<uint> x, Vector128<uint> y) => x | y;
    [MethodImpl(AggressiveInlining)] public static Vector128<long> Or(Vector128<long> x, Vector128<long> y) => x | y;
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> Or(Vector128<ulong> x, Vector128<ulong> y) => x | y;
    [MethodImpl(AggressiveInlining)] public static Vector128<float> Or(Vector128<float> x, Vector128<float> y) => x | y;
    [MethodImpl(AggressiveInlining)] public static Vector128<double> Or(Vector128<double> x, Vector128<double> y) => x | y;
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> Or(Vector128<nint> x, Vector128<nint> y) => x | y;
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> Or(Vector128<nuint> x, Vector128<nuint> y) => x | y;

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> Xor(Vector128<sbyte> x, Vector128<sbyte> y) => x ^ y;
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> Xor(Vector128<byte> x, Vector128<byte> y) => x ^ y;
    [MethodImpl(AggressiveInlining)] public static Vector128<short> Xor(Vector128<short> x, Vector128<short> y) => x ^ y;
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> Xor(Vector128<ushort> x, Vector128<ushort> y) => x ^ y;
    [MethodImpl(AggressiveInlining)] public static Vector128<int> Xor(Vector128<int> x, Vector128<int> y) => x ^ y;
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> Xor(Vector128<uint> x, Vector128<uint> y) => x ^ y;
    [MethodImpl(AggressiveInlining)] public static Vector128<long> Xor(Vector128<long> x, Vector128<long> y) => x ^ y;
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> Xor(Vector128<ulong> x, Vector128<ulong> y) => x ^ y;
    [MethodImpl(AggressiveInlining)] public static Vector128<float> Xor(Vector128<float> x, Vector128<float> y) => x ^ y;
    [MethodImpl(AggressiveInlining)] public static Vector128<double> Xor(Vector128<double> x, Vector128<double> y) => x ^ y;
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> Xor(Vector128<nint> x, Vector128<nint> y) => x ^ y;
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> Xor(Vector128<nuint> x, Vector128<nuint> y) => x ^ y;

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> Not(Vector128<sbyte> x) => ~x;
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> Not(Vector128<byte> x) => ~x;
    [MethodImpl(AggressiveInlining)] public static Vector128<short> Not(Vector128<short> x) => ~x;
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> Not(Vector128<ushort> x) => ~x;
    [MethodImpl(AggressiveInlining)] public static Vector128<int> Not(Vector128<int> x) => ~x;
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> Not(Vector128<uint> x) => ~x;
    [MethodImpl(AggressiveInlining)] public static Vector128<long> Not(Vector128<long> x) => ~x;
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> Not(Vector128<ulong> x) => ~x;
    [MethodImpl(AggressiveInlining)] public static Vector128<float> Not(Vector128<float> x) => ~x;
    [MethodImpl(AggressiveInlining)] public static Vector128<double> Not(Vector128<double> x) => ~x;
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> Not(Vector128<nint> x) => ~x;
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> Not(Vector128<nuint> x) => ~x;

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> AndNot(Vector128<sbyte> x, Vector128<sbyte> y) => V128.Andnot(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> AndNot(Vector128<byte> x, Vector128<byte> y) => V128.Andnot(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<short> AndNot(Vector128<short> x, Vector128<short> y) => V128.Andnot(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> AndNot(Vector128<ushort> x, Vector128<ushort> y) => V128.Andnot(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<int> AndNot(Vector128<int> x, Vector128<int> y) => V128.Andnot(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> AndNot(Vector128<uint> x, Vector128<uint> y) => V128.Andnot(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<long> AndNot(Vector128<long> x, Vector128<long> y) => V128.Andnot(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> AndNot(Vector128<ulong> x, Vector128<ulong> y) => V128.Andnot(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<float> AndNot(Vector128<float> x, Vector128<float> y) => V128.Andnot(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> AndNot(Vector128<double> x, Vector128<double> y) => V128.Andnot(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> AndNot(Vector128<nint> x, Vector128<nint> y) => V128.Andnot(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> AndNot(Vector128<nuint> x, Vector128<nuint> y) => V128.Andnot(x, y);

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> BitwiseSelect(Vector128<sbyte> x, Vector128<sbyte> y, Vector128<sbyte> z) => V128.Bitselect(x, y, z);
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> BitwiseSelect(Vector128<byte> x, Vector128<byte> y, Vector128<byte> z) => V128.Bitselect(x, y, z);
    [MethodImpl(AggressiveInlining)] public static Vector128<short> BitwiseSelect(Vector128<short> x, Vector128<short> y, Vector128<short> z) => V128.Bitselect(x, y, z);
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> BitwiseSelect(Vector128<ushort> x, Vector128<ushort> y, Vector128<ushort> z) => V128.Bitselect(x, y, z);
    [MethodImpl(AggressiveInlining)] public static Vector128<int> BitwiseSelect(Vector128<int> x, Vector128<int> y, Vector128<int> z) => V128.Bitselect(x, y, z);
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> BitwiseSelect(Vector128<uint> x, Vector128<uint> y, Vector128<uint> z) => V128.Bitselect(x, y, z);
    [MethodImpl(AggressiveInlining)] public static Vector128<long> BitwiseSelect(Vector128<long> x, Vector128<long> y, Vector128<long> z) => V128.Bitselect(x, y, z);
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> BitwiseSelect(Vector128<ulong> x, Vector128<ulong> y, Vector128<ulong> z) => V128.Bitselect(x, y, z);
    [MethodImpl(AggressiveInlining)] public static Vector128<float> BitwiseSelect(Vector128<float> x, Vector128<float> y, Vector128<float> z) => V128.Bitselect(x, y, z);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> BitwiseSelect(Vector128<double> x, Vector128<double> y, Vector128<double> z) => V128.Bitselect(x, y, z);
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> BitwiseSelect(Vector128<nint> x, Vector128<nint> y, Vector128<nint> z) => V128.Bitselect(x, y, z);
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> BitwiseSelect(Vector128<nuint> x, Vector128<nuint> y, Vector128<nuint> z) => V128.Bitselect(x, y, z);

    [MethodImpl(AggressiveInlining)] public static bool AnyTrue(Vector128<sbyte> x) => V128.AnyTrue(x);
    [MethodImpl(AggressiveInlining)] public static bool AnyTrue(Vector128<byte> x) => V128.AnyTrue(x);
    [MethodImpl(AggressiveInlining)] public static bool AnyTrue(Vector128<short> x) => V128.AnyTrue(x);
    [MethodImpl(AggressiveInlining)] public static bool AnyTrue(Vector128<ushort> x) => V128.AnyTrue(x);
    [MethodImpl(AggressiveInlining)] public static bool AnyTrue(Vector128<int> x) => V128.AnyTrue(x);
    [MethodImpl(AggressiveInlining)] public static bool AnyTrue(Vector128<uint> x) => V128.AnyTrue(x);
    [MethodImpl(AggressiveInlining)] public static bool AnyTrue(Vector128<long> x) => V128.AnyTrue(x);
    [MethodImpl(AggressiveInlining)] public static bool AnyTrue(Vector128<ulong> x) => V128.AnyTrue(x);
    [MethodImpl(AggressiveInlining)] public static bool AnyTrue(Vector128<float> x) => V128.AnyTrue(x);
    [MethodImpl(AggressiveInlining)] public static bool AnyTrue(Vector128<double> x) => V128.AnyTrue(x);
    [MethodImpl(AggressiveInlining)] public static bool AnyTrue(Vector128<nint> x) => V128.AnyTrue(x);
    [MethodImpl(AggressiveInlining)] public static bool AnyTrue(Vector128<nuint> x) => V128.AnyTrue(x);

    [MethodImpl(AggressiveInlining)] public static bool AllTrue(Vector128<sbyte> x) => I8x16.AllTrue(x);
    [MethodImpl(AggressiveInlining)] public static bool AllTrue(Vector128<byte> x) => I8x16.AllTrue(x);
    [MethodImpl(AggressiveInlining)] public static bool AllTrue(Vector128<short> x) => I16x8.AllTrue(x);
    [MethodImpl(AggressiveInlining)] public static bool AllTrue(Vector128<ushort> x) => I16x8.AllTrue(x);
    [MethodImpl(AggressiveInlining)] public static bool AllTrue(Vector128<int> x) => I32x4.AllTrue(x);
    [MethodImpl(AggressiveInlining)] public static bool AllTrue(Vector128<uint> x) => I32x4.AllTrue(x);
    [MethodImpl(AggressiveInlining)] public static bool AllTrue(Vector128<long> x) => I64x2.AllTrue(x);
    [MethodImpl(AggressiveInlining)] public static bool AllTrue(Vector128<ulong> x) => I64x2.AllTrue(x);
    [MethodImpl(AggressiveInlining)] public static bool AllTrue(Vector128<nint> x) => I32x4.AllTrue(x);
    [MethodImpl(AggressiveInlining)] public static bool AllTrue(Vector128<nuint> x) => I32x4.AllTrue(x);

    [MethodImpl(AggressiveInlining)] public static int Bitmask(Vector128<sbyte> x) => (int)I8x16.Bitmask(x);
    [MethodImpl(AggressiveInlining)] public static int Bitmask(Vector128<byte> x) => (int)I8x16.Bitmask(x);
    [MethodImpl(AggressiveInlining)] public static int Bitmask(Vector128<short> x) => (int)I16x8.Bitmask(x);
    [MethodImpl(AggressiveInlining)] public static int Bitmask(Vector128<ushort> x) => (int)I16x8.Bitmask(x);
    [MethodImpl(AggressiveInlining)] public static int Bitmask(Vector128<int> x) => (int)I32x4.Bitmask(x);
    [MethodImpl(AggressiveInlining)] public static int Bitmask(Vector128<uint> x) => (int)I32x4.Bitmask(x);
    [MethodImpl(AggressiveInlining)] public static int Bitmask(Vector128<long> x) => (int)I64x2.Bitmask(x);
    [MethodImpl(AggressiveInlining)] public static int Bitmask(Vector128<ulong> x) => (int)I64x2.Bitmask(x);
    [MethodImpl(AggressiveInlining)] public static int Bitmask(Vector128<nint> x) => (int)I32x4.Bitmask(x);
    [MethodImpl(AggressiveInlining)] public static int Bitmask(Vector128<nuint> x) => (int)I32x4.Bitmask(x);

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> CompareEqual(Vector128<sbyte> x, Vector128<sbyte> y) => Vector128.Equals(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> CompareEqual(Vector128<byte> x, Vector128<byte> y) => Vector128.Equals(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<short> CompareEqual(Vector128<short> x, Vector128<short> y) => Vector128.Equals(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> CompareEqual(Vector128<ushort> x, Vector128<ushort> y) => Vector128.Equals(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<int> CompareEqual(Vector128<int> x, Vector128<int> y) => Vector128.Equals(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> CompareEqual(Vector128<uint> x, Vector128<uint> y) => Vector128.Equals(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<long> CompareEqual(Vector128<long> x, Vector128<long> y) => Vector128.Equals(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> CompareEqual(Vector128<ulong> x, Vector128<ulong> y) => Vector128.Equals(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<float> CompareEqual(Vector128<float> x, Vector128<float> y) => Vector128.Equals(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> CompareEqual(Vector128<double> x, Vector128<double> y) => Vector128.Equals(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> CompareEqual(Vector128<nint> x, Vector128<nint> y) => Vector128.Equals(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> CompareEqual(Vector128<nuint> x, Vector128<nuint> y) => Vector128.Equals(x, y);

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> CompareNotEqual(Vector128<sbyte> x, Vector128<sbyte> y) => I8x16.Ne(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> CompareNotEqual(Vector128<byte> x, Vector128<byte> y) => I8x16.Ne(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<short> CompareNotEqual(Vector128<short> x, Vector128<short> y) => I16x8.Ne(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> CompareNotEqual(Vector128<ushort> x, Vector128<ushort> y) => I16x8.Ne(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<int> CompareNotEqual(Vector128<int> x, Vector128<int> y) => I32x4.Ne(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> CompareNotEqual(Vector128<uint> x, Vector128<uint> y) => I32x4.Ne(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<long> CompareNotEqual(Vector128<long> x, Vector128<long> y) => I64x2.Ne(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> CompareNotEqual(Vector128<ulong> x, Vector128<ulong> y) => I64x2.Ne(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<float> CompareNotEqual(Vector128<float> x, Vector128<float> y) => F32x4.Ne(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> CompareNotEqual(Vector128<double> x, Vector128<double> y) => F64x2.Ne(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> CompareNotEqual(Vector128<nint> x, Vector128<nint> y) => I32x4.Ne(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> CompareNotEqual(Vector128<nuint> x, Vector128<nuint> y) => I32x4.Ne(x, y);

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> CompareLessThan(Vector128<sbyte> x, Vector128<sbyte> y) => Vector128.LessThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> CompareLessThan(Vector128<byte> x, Vector128<byte> y) => Vector128.LessThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<short> CompareLessThan(Vector128<short> x, Vector128<short> y) => Vector128.LessThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> CompareLessThan(Vector128<ushort> x, Vector128<ushort> y) => Vector128.LessThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<int> CompareLessThan(Vector128<int> x, Vector128<int> y) => Vector128.LessThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> CompareLessThan(Vector128<uint> x, Vector128<uint> y) => Vector128.LessThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<long> CompareLessThan(Vector128<long> x, Vector128<long> y) => Vector128.LessThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> CompareLessThan(Vector128<ulong> x, Vector128<ulong> y) => Vector128.LessThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<float> CompareLessThan(Vector128<float> x, Vector128<float> y) => Vector128.LessThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> CompareLessThan(Vector128<double> x, Vector128<double> y) => Vector128.LessThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> CompareLessThan(Vector128<nint> x, Vector128<nint> y) => Vector128.LessThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> CompareLessThan(Vector128<nuint> x, Vector128<nuint> y) => Vector128.LessThan(x, y);

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> CompareLessThanOrEqual(Vector128<sbyte> x, Vector128<sbyte> y) => Vector128.LessThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> CompareLessThanOrEqual(Vector128<byte> x, Vector128<byte> y) => Vector128.LessThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<short> CompareLessThanOrEqual(Vector128<short> x, Vector128<short> y) => Vector128.LessThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> CompareLessThanOrEqual(Vector128<ushort> x, Vector128<ushort> y) => Vector128.LessThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<int> CompareLessThanOrEqual(Vector128<int> x, Vector128<int> y) => Vector128.LessThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> CompareLessThanOrEqual(Vector128<uint> x, Vector128<uint> y) => Vector128.LessThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<long> CompareLessThanOrEqual(Vector128<long> x, Vector128<long> y) => Vector128.LessThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> CompareLessThanOrEqual(Vector128<ulong> x, Vector128<ulong> y) => Vector128.LessThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<float> CompareLessThanOrEqual(Vector128<float> x, Vector128<float> y) => Vector128.LessThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> CompareLessThanOrEqual(Vector128<double> x, Vector128<double> y) => Vector128.LessThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> CompareLessThanOrEqual(Vector128<nint> x, Vector128<nint> y) => Vector128.LessThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> CompareLessThanOrEqual(Vector128<nuint> x, Vector128<nuint> y) => Vector128.LessThanOrEqual(x, y);

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> CompareGreaterThan(Vector128<sbyte> x, Vector128<sbyte> y) => Vector128.GreaterThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> CompareGreaterThan(Vector128<byte> x, Vector128<byte> y) => Vector128.GreaterThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<short> CompareGreaterThan(Vector128<short> x, Vector128<short> y) => Vector128.GreaterThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> CompareGreaterThan(Vector128<ushort> x, Vector128<ushort> y) => Vector128.GreaterThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<int> CompareGreaterThan(Vector128<int> x, Vector128<int> y) => Vector128.GreaterThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> CompareGreaterThan(Vector128<uint> x, Vector128<uint> y) => Vector128.GreaterThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<long> CompareGreaterThan(Vector128<long> x, Vector128<long> y) => Vector128.GreaterThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> CompareGreaterThan(Vector128<ulong> x, Vector128<ulong> y) => Vector128.GreaterThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<float> CompareGreaterThan(Vector128<float> x, Vector128<float> y) => Vector128.GreaterThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> CompareGreaterThan(Vector128<double> x, Vector128<double> y) => Vector128.GreaterThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> CompareGreaterThan(Vector128<nint> x, Vector128<nint> y) => Vector128.GreaterThan(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> CompareGreaterThan(Vector128<nuint> x, Vector128<nuint> y) => Vector128.GreaterThan(x, y);

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> CompareGreaterThanOrEqual(Vector128<sbyte> x, Vector128<sbyte> y) => Vector128.GreaterThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> CompareGreaterThanOrEqual(Vector128<byte> x, Vector128<byte> y) => Vector128.GreaterThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<short> CompareGreaterThanOrEqual(Vector128<short> x, Vector128<short> y) => Vector128.GreaterThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> CompareGreaterThanOrEqual(Vector128<ushort> x, Vector128<ushort> y) => Vector128.GreaterThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<int> CompareGreaterThanOrEqual(Vector128<int> x, Vector128<int> y) => Vector128.GreaterThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> CompareGreaterThanOrEqual(Vector128<uint> x, Vector128<uint> y) => Vector128.GreaterThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<long> CompareGreaterThanOrEqual(Vector128<long> x, Vector128<long> y) => Vector128.GreaterThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> CompareGreaterThanOrEqual(Vector128<ulong> x, Vector128<ulong> y) => Vector128.GreaterThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<float> CompareGreaterThanOrEqual(Vector128<float> x, Vector128<float> y) => Vector128.GreaterThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> CompareGreaterThanOrEqual(Vector128<double> x, Vector128<double> y) => Vector128.GreaterThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> CompareGreaterThanOrEqual(Vector128<nint> x, Vector128<nint> y) => Vector128.GreaterThanOrEqual(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> CompareGreaterThanOrEqual(Vector128<nuint> x, Vector128<nuint> y) => Vector128.GreaterThanOrEqual(x, y);
}
