using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.Wasm;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.Simd;

[Patch(typeof(PackedSimd))]
static class PackedArithmetic
{
    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> Add(Vector128<sbyte> x, Vector128<sbyte> y) => x + y;
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> Add(Vector128<byte> x, Vector128<byte> y) => x + y;
    [MethodImpl(AggressiveInlining)] public static Vector128<short> Add(Vector128<short> x, Vector128<short> y) => x + y;
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> Add(Vector128<ushort> x, Vector128<ushort> y) => x + y;
    [MethodImpl(AggressiveInlining)] public static Vector128<int> Add(Vector128<int> x, Vector128<int> y) => x + y;
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> Add(Vector128<uint> x, Vector128<uint> y) => x + y;
    [MethodImpl(AggressiveInlining)] public static Vector128<long> Add(Vector128<long> x, Vector128<long> y) => x + y;
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> Add(Vector128<ulong> x, Vector128<ulong> y) => x + y;
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> Add(Vector128<nint> x, Vector128<nint> y) => x + y;
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> Add(Vector128<nuint> x, Vector128<nuint> y) => x + y;
    [MethodImpl(AggressiveInlining)] public static Vector128<float> Add(Vector128<float> x, Vector128<float> y) => x + y;
    [MethodImpl(AggressiveInlining)] public static Vector128<double> Add(Vector128<double> x, Vector128<double> y) => x + y;

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> Subtract(Vector128<sbyte> x, Vector128<sbyte> y) => x - y;
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> Subtract(Vector128<byte> x, Vector128<byte> y) => x - y;
    [MethodImpl(AggressiveInlining)] public static Vector128<short> Subtract(Vector128<short> x, Vector128<short> y) => x - y;
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> Subtract(Vector128<ushort> x, Vector128<ushort> y) => x - y;
    [MethodImpl(AggressiveInlining)] public static Vector128<int> Subtract(Vector128<int> x, Vector128<int> y) => x - y;
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> Subtract(Vector128<uint> x, Vector128<uint> y) => x - y;
    [MethodImpl(AggressiveInlining)] public static Vector128<long> Subtract(Vector128<long> x, Vector128<long> y) => x - y;
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> Subtract(Vector128<ulong> x, Vector128<ulong> y) => x - y;
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> Subtract(Vector128<nint> x, Vector128<nint> y) => x - y;
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> Subtract(Vector128<nuint> x, Vector128<nuint> y) => x - y;
    [MethodImpl(AggressiveInlining)] public static Vector128<float> Subtract(Vector128<float> x, Vector128<float> y) => x - y;
    [MethodImpl(AggressiveInlining)] public static Vector128<double> Subtract(Vector128<double> x, Vector128<double> y) => x - y;

    [MethodImpl(AggressiveInlining)] public static Vector128<short> Multiply(Vector128<short> x, Vector128<short> y) => x * y;
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> Multiply(Vector128<ushort> x, Vector128<ushort> y) => x * y;
    [MethodImpl(AggressiveInlining)] public static Vector128<int> Multiply(Vector128<int> x, Vector128<int> y) => x * y;
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> Multiply(Vector128<uint> x, Vector128<uint> y) => x * y;
    [MethodImpl(AggressiveInlining)] public static Vector128<long> Multiply(Vector128<long> x, Vector128<long> y) => x * y;
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> Multiply(Vector128<ulong> x, Vector128<ulong> y) => x * y;
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> Multiply(Vector128<nint> x, Vector128<nint> y) => x * y;
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> Multiply(Vector128<nuint> x, Vector128<nuint> y) => x * y;
    [MethodImpl(AggressiveInlining)] public static Vector128<float> Multiply(Vector128<float> x, Vector128<float> y) => x * y;
    [MethodImpl(AggressiveInlining)] public static Vector128<double> Multiply(Vector128<double> x, Vector128<double> y) => x * y;

    [MethodImpl(AggressiveInlining)] public static Vector128<int> Dot(Vector128<short> x, Vector128<short> y) => I32x4.DotI16x8S(x, y).AsInt32();

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> Negate(Vector128<sbyte> x) => -x;
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> Negate(Vector128<byte> x) => -x;
    [MethodImpl(AggressiveInlining)] public static Vector128<short> Negate(Vector128<short> x) => -x;
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> Negate(Vector128<ushort> x) => -x;
    [MethodImpl(AggressiveInlining)] public static Vector128<int> Negate(Vector128<int> x) => -x;
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> Negate(Vector128<uint> x) => -x;
    [MethodImpl(AggressiveInlining)] public static Vector128<long> Negate(Vector128<long> x) => -x;
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> Negate(Vector128<ulong> x) => -x;
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> Negate(Vector128<nint> x) => -x;
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> Negate(Vector128<nuint> x) => -x;
    [MethodImpl(AggressiveInlining)] public static Vector128<float> Negate(Vector128<float> x) => -x;
    [MethodImpl(AggressiveInlining)] public static Vector128<double> Negate(Vector128<double> x) => -x;

    [MethodImpl(AggressiveInlining)] public static Vector128<short> MultiplyWideningLower(Vector128<sbyte> x, Vector128<sbyte> y) => I16x8.ExtmulLowI8x16S(x, y).AsInt16();
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> MultiplyWideningLower(Vector128<byte> x, Vector128<byte> y) => I16x8.ExtmulLowI8x16U(x, y).AsUInt16();
    [MethodImpl(AggressiveInlining)] public static Vector128<int> MultiplyWideningLower(Vector128<short> x, Vector128<short> y) => I32x4.ExtmulLowI16x8S(x, y).AsInt32();
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> MultiplyWideningLower(Vector128<ushort> x, Vector128<ushort> y) => I32x4.ExtmulLowI16x8U(x, y).AsUInt32();
    [MethodImpl(AggressiveInlining)] public static Vector128<long> MultiplyWideningLower(Vector128<int> x, Vector128<int> y) => I64x2.ExtmulLowI32x4S(x, y).AsInt64();
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> MultiplyWideningLower(Vector128<uint> x, Vector128<uint> y) => I64x2.ExtmulLowI32x4U(x, y).AsUInt64();

    [MethodImpl(AggressiveInlining)] public static Vector128<short> MultiplyWideningUpper(Vector128<sbyte> x, Vector128<sbyte> y) => I16x8.ExtmulHighI8x16S(x, y).AsInt16();
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> MultiplyWideningUpper(Vector128<byte> x, Vector128<byte> y) => I16x8.ExtmulHighI8x16U(x, y).AsUInt16();
    [MethodImpl(AggressiveInlining)] public static Vector128<int> MultiplyWideningUpper(Vector128<short> x, Vector128<short> y) => I32x4.ExtmulHighI16x8S(x, y).AsInt32();
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> MultiplyWideningUpper(Vector128<ushort> x, Vector128<ushort> y) => I32x4.ExtmulHighI16x8U(x, y).AsUInt32();
    [MethodImpl(AggressiveInlining)] public static Vector128<long> MultiplyWideningUpper(Vector128<int> x, Vector128<int> y) => I64x2.ExtmulHighI32x4S(x, y).AsInt64();
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> MultiplyWideningUpper(Vector128<uint> x, Vector128<uint> y) => I64x2.ExtmulHighI32x4U(x, y).AsUInt64();

    [MethodImpl(AggressiveInlining)] public static Vector128<short> AddPairwiseWidening(Vector128<sbyte> x) => I16x8.ExtaddPairwiseI8x16S(x).AsInt16();
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> AddPairwiseWidening(Vector128<byte> x) => I16x8.ExtaddPairwiseI8x16U(x).AsUInt16();
    [MethodImpl(AggressiveInlining)] public static Vector128<int> AddPairwiseWidening(Vector128<short> x) => I32x4.ExtaddPairwiseI16x8S(x).AsInt32();
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> AddPairwiseWidening(Vector128<ushort> x) => I32x4.ExtaddPairwiseI16x8U(x).AsUInt32();

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> AddSaturate(Vector128<sbyte> x, Vector128<sbyte> y) => Vector128.AddSaturate(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> AddSaturate(Vector128<byte> x, Vector128<byte> y) => Vector128.AddSaturate(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<short> AddSaturate(Vector128<short> x, Vector128<short> y) => Vector128.AddSaturate(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> AddSaturate(Vector128<ushort> x, Vector128<ushort> y) => Vector128.AddSaturate(x, y);

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> SubtractSaturate(Vector128<sbyte> x, Vector128<sbyte> y) => Vector128.SubtractSaturate(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> SubtractSaturate(Vector128<byte> x, Vector128<byte> y) => Vector128.SubtractSaturate(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<short> SubtractSaturate(Vector128<short> x, Vector128<short> y) => Vector128.SubtractSaturate(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> SubtractSaturate(Vector128<ushort> x, Vector128<ushort> y) => Vector128.SubtractSaturate(x, y);

    [MethodImpl(AggressiveInlining)] public static Vector128<short> MultiplyRoundedSaturateQ15(Vector128<short> x, Vector128<short> y) => I16x8.Q15mulrSatS(x, y);

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> Min(Vector128<sbyte> x, Vector128<sbyte> y) => Vector128.Min(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> Min(Vector128<byte> x, Vector128<byte> y) => Vector128.Min(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<short> Min(Vector128<short> x, Vector128<short> y) => Vector128.Min(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> Min(Vector128<ushort> x, Vector128<ushort> y) => Vector128.Min(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<int> Min(Vector128<int> x, Vector128<int> y) => Vector128.Min(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> Min(Vector128<uint> x, Vector128<uint> y) => Vector128.Min(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<float> Min(Vector128<float> x, Vector128<float> y) => Vector128.Min(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> Min(Vector128<double> x, Vector128<double> y) => Vector128.Min(x, y);

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> Max(Vector128<sbyte> x, Vector128<sbyte> y) => Vector128.Max(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> Max(Vector128<byte> x, Vector128<byte> y) => Vector128.Max(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<short> Max(Vector128<short> x, Vector128<short> y) => Vector128.Max(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> Max(Vector128<ushort> x, Vector128<ushort> y) => Vector128.Max(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<int> Max(Vector128<int> x, Vector128<int> y) => Vector128.Max(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> Max(Vector128<uint> x, Vector128<uint> y) => Vector128.Max(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<float> Max(Vector128<float> x, Vector128<float> y) => Vector128.Max(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> Max(Vector128<double> x, Vector128<double> y) => Vector128.Max(x, y);

    [MethodImpl(AggressiveInlining)] public static Vector128<byte> AverageRounded(Vector128<byte> x, Vector128<byte> y) => I8x16.AvgrU(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> AverageRounded(Vector128<ushort> x, Vector128<ushort> y) => I16x8.AvgrU(x, y);

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> Abs(Vector128<sbyte> x) => Vector128.Abs(x);
    [MethodImpl(AggressiveInlining)] public static Vector128<short> Abs(Vector128<short> x) => Vector128.Abs(x);
    [MethodImpl(AggressiveInlining)] public static Vector128<int> Abs(Vector128<int> x) => Vector128.Abs(x);
    [MethodImpl(AggressiveInlining)] public static Vector128<long> Abs(Vector128<long> x) => Vector128.Abs(x);
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> Abs(Vector128<nint> x) => Vector128.Abs(x);
    [MethodImpl(AggressiveInlining)] public static Vector128<float> Abs(Vector128<float> x) => Vector128.Abs(x);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> Abs(Vector128<double> x) => Vector128.Abs(x);

    [MethodImpl(AggressiveInlining)] public static Vector128<byte> PopCount(Vector128<byte> x) => I8x16.Popcnt(x);

    [MethodImpl(AggressiveInlining)] public static Vector128<float> PseudoMin(Vector128<float> x, Vector128<float> y) => F32x4.Pmin(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> PseudoMin(Vector128<double> x, Vector128<double> y) => F64x2.Pmin(x, y);

    [MethodImpl(AggressiveInlining)] public static Vector128<float> PseudoMax(Vector128<float> x, Vector128<float> y) => F32x4.Pmax(x, y);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> PseudoMax(Vector128<double> x, Vector128<double> y) => F64x2.Pmax(x, y);

    [MethodImpl(AggressiveInlining)] public static Vector128<float> Divide(Vector128<float> x, Vector128<float> y) => x / y;
    [MethodImpl(AggressiveInlining)] public static Vector128<double> Divide(Vector128<double> x, Vector128<double> y) => x / y;

    [MethodImpl(AggressiveInlining)] public static Vector128<float> Sqrt(Vector128<float> x) => Vector128.Sqrt(x);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> Sqrt(Vector128<double> x) => Vector128.Sqrt(x);

    [MethodImpl(AggressiveInlining)] public static Vector128<float> Ceiling(Vector128<float> x) => Vector128.Ceiling(x);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> Ceiling(Vector128<double> x) => Vector128.Ceiling(x);

    [MethodImpl(AggressiveInlining)] public static Vector128<float> Floor(Vector128<float> x) => Vector128.Floor(x);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> Floor(Vector128<double> x) => Vector128.Floor(x);

    [MethodImpl(AggressiveInlining)] public static Vector128<float> Truncate(Vector128<float> x) => Vector128.Truncate(x);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> Truncate(Vector128<double> x) => Vector128.Truncate(x);

    [MethodImpl(AggressiveInlining)] public static Vector128<float> RoundToNearest(Vector128<float> x) => Vector128.Round(x);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> RoundToNearest(Vector128<double> x) => Vector128.Round(x);

    [MethodImpl(AggressiveInlining)] public static Vector128<float> ConvertToSingle(Vector128<int> x) => Vector128.ConvertToSingle(x);
    [MethodImpl(AggressiveInlining)] public static Vector128<float> ConvertToSingle(Vector128<uint> x) => Vector128.ConvertToSingle(x);
    [MethodImpl(AggressiveInlining)] public static Vector128<float> ConvertToSingle(Vector128<double> x) => F32x4.DemoteF64x2Zero(x).AsSingle();

    [MethodImpl(AggressiveInlining)] public static Vector128<double> ConvertToDoubleLower(Vector128<int> x) => F64x2.ConvertLowI32x4S(x).AsDouble();
    [MethodImpl(AggressiveInlining)] public static Vector128<double> ConvertToDoubleLower(Vector128<uint> x) => F64x2.ConvertLowI32x4U(x).AsDouble();
    [MethodImpl(AggressiveInlining)] public static Vector128<double> ConvertToDoubleLower(Vector128<float> x) => Vector128.WidenLower(x);

    [MethodImpl(AggressiveInlining)] public static Vector128<int> ConvertToInt32Saturate(Vector128<float> x) => Vector128.ConvertToInt32(x);
    [MethodImpl(AggressiveInlining)] public static Vector128<int> ConvertToInt32Saturate(Vector128<double> x) => I32x4.TruncSatF64x2SZero(x).AsInt32();

    [MethodImpl(AggressiveInlining)] public static Vector128<uint> ConvertToUInt32Saturate(Vector128<float> x) => Vector128.ConvertToUInt32(x);
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> ConvertToUInt32Saturate(Vector128<double> x) => I32x4.TruncSatF64x2UZero(x).AsUInt32();

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> ConvertNarrowingSaturateSigned(Vector128<short> x, Vector128<short> y) => I8x16.NarrowI16x8S(x, y).AsSByte();
    [MethodImpl(AggressiveInlining)] public static Vector128<short> ConvertNarrowingSaturateSigned(Vector128<int> x, Vector128<int> y) => I16x8.NarrowI32x4S(x, y).AsInt16();

    [MethodImpl(AggressiveInlining)] public static Vector128<byte> ConvertNarrowingSaturateUnsigned(Vector128<short> x, Vector128<short> y) => I8x16.NarrowI16x8U(x, y).AsByte();
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> ConvertNarrowingSaturateUnsigned(Vector128<int> x, Vector128<int> y) => I16x8.NarrowI32x4U(x, y).AsUInt16();

    [MethodImpl(AggressiveInlining)] public static Vector128<short> SignExtendWideningLower(Vector128<sbyte> x) => I16x8.ExtendLowI8x16S(x).AsInt16();
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> SignExtendWideningLower(Vector128<byte> x) => I16x8.ExtendLowI8x16S(x).AsUInt16();
    [MethodImpl(AggressiveInlining)] public static Vector128<int> SignExtendWideningLower(Vector128<short> x) => I32x4.ExtendLowI16x8S(x).AsInt32();
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> SignExtendWideningLower(Vector128<ushort> x) => I32x4.ExtendLowI16x8S(x).AsUInt32();
    [MethodImpl(AggressiveInlining)] public static Vector128<long> SignExtendWideningLower(Vector128<int> x) => I64x2.ExtendLowI32x4S(x).AsInt64();
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> SignExtendWideningLower(Vector128<uint> x) => I64x2.ExtendLowI32x4S(x).AsUInt64();

    [MethodImpl(AggressiveInlining)] public static Vector128<short> SignExtendWideningUpper(Vector128<sbyte> x) => I16x8.ExtendHighI8x16S(x).AsInt16();
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> SignExtendWideningUpper(Vector128<byte> x) => I16x8.ExtendHighI8x16S(x).AsUInt16();
    [MethodImpl(AggressiveInlining)] public static Vector128<int> SignExtendWideningUpper(Vector128<short> x) => I32x4.ExtendHighI16x8S(x).AsInt32();
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> SignExtendWideningUpper(Vector128<ushort> x) => I32x4.ExtendHighI16x8S(x).AsUInt32();
    [MethodImpl(AggressiveInlining)] public static Vector128<long> SignExtendWideningUpper(Vector128<int> x) => I64x2.ExtendHighI32x4S(x).AsInt64();
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> SignExtendWideningUpper(Vector128<uint> x) => I64x2.ExtendHighI32x4S(x).AsUInt64();

    [MethodImpl(AggressiveInlining)] public static Vector128<short> ZeroExtendWideningLower(Vector128<sbyte> x) => I16x8.ExtendLowI8x16U(x).AsInt16();
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> ZeroExtendWideningLower(Vector128<byte> x) => I16x8.ExtendLowI8x16U(x).AsUInt16();
    [MethodImpl(AggressiveInlining)] public static Vector128<int> ZeroExtendWideningLower(Vector128<short> x) => I32x4.ExtendLowI16x8U(x).AsInt32();
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> ZeroExtendWideningLower(Vector128<ushort> x) => I32x4.ExtendLowI16x8U(x).AsUInt32();
    [MethodImpl(AggressiveInlining)] public static Vector128<long> ZeroExtendWideningLower(Vector128<int> x) => I64x2.ExtendLowI32x4U(x).AsInt64();
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> ZeroExtendWideningLower(Vector128<uint> x) => I64x2.ExtendLowI32x4U(x).AsUInt64();

    [MethodImpl(AggressiveInlining)] public static Vector128<short> ZeroExtendWideningUpper(Vector128<sbyte> x) => I16x8.ExtendHighI8x16U(x).AsInt16();
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> ZeroExtendWideningUpper(Vector128<byte> x) => I16x8.ExtendHighI8x16U(x).AsUInt16();
    [MethodImpl(AggressiveInlining)] public static Vector128<int> ZeroExtendWideningUpper(Vector128<short> x) => I32x4.ExtendHighI16x8U(x).AsInt32();
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> ZeroExtendWideningUpper(Vector128<ushort> x) => I32x4.ExtendHighI16x8U(x).AsUInt32();
    [MethodImpl(AggressiveInlining)] public static Vector128<long> ZeroExtendWideningUpper(Vector128<int> x) => I64x2.ExtendHighI32x4U(x).AsInt64();
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> ZeroExtendWideningUpper(Vector128<uint> x) => I64x2.ExtendHighI32x4U(x).AsUInt64();
}
