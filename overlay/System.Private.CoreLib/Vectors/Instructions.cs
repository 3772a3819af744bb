// WebAssembly's vector instructions, by their own names. V is any vector type: an instruction that changes the
// type of the lanes leaves it to its caller to say so.

#pragma warning disable CS0626 // The importer supplies these bodies.

namespace Cilica.Simd;

static class V128
{
    [Wasm("v128.not")] public static extern V Not<V>(V x);
    [Wasm("v128.and")] public static extern V And<V>(V x, V y);
    [Wasm("v128.andnot")] public static extern V Andnot<V>(V x, V y);
    [Wasm("v128.or")] public static extern V Or<V>(V x, V y);
    [Wasm("v128.xor")] public static extern V Xor<V>(V x, V y);
    [Wasm("v128.bitselect")] public static extern V Bitselect<V>(V x, V y, V mask);
    [Wasm("v128.any_true")] public static extern bool AnyTrue<V>(V x);
}

static class I8x16
{
    [Wasm("i8x16.swizzle")] public static extern V Swizzle<V, I>(V x, I indices);
    [Wasm("i8x16.splat")] public static extern V Splat<T, V>(T lane);
    [Wasm("i8x16.replace_lane", 0)] public static extern V Replace0<T, V>(V x, T lane);
    [Wasm("i8x16.eq")] public static extern V Eq<V>(V x, V y);
    [Wasm("i8x16.ne")] public static extern V Ne<V>(V x, V y);
    [Wasm("i8x16.lt_s")] public static extern V LtS<V>(V x, V y);
    [Wasm("i8x16.lt_u")] public static extern V LtU<V>(V x, V y);
    [Wasm("i8x16.gt_s")] public static extern V GtS<V>(V x, V y);
    [Wasm("i8x16.gt_u")] public static extern V GtU<V>(V x, V y);
    [Wasm("i8x16.le_s")] public static extern V LeS<V>(V x, V y);
    [Wasm("i8x16.le_u")] public static extern V LeU<V>(V x, V y);
    [Wasm("i8x16.ge_s")] public static extern V GeS<V>(V x, V y);
    [Wasm("i8x16.ge_u")] public static extern V GeU<V>(V x, V y);
    [Wasm("i8x16.abs")] public static extern V Abs<V>(V x);
    [Wasm("i8x16.neg")] public static extern V Neg<V>(V x);
    [Wasm("i8x16.popcnt")] public static extern V Popcnt<V>(V x);
    [Wasm("i8x16.all_true")] public static extern bool AllTrue<V>(V x);
    [Wasm("i8x16.bitmask")] public static extern uint Bitmask<V>(V x);
    [Wasm("i8x16.narrow_i16x8_s")] public static extern V NarrowI16x8S<V>(V x, V y);
    [Wasm("i8x16.narrow_i16x8_u")] public static extern V NarrowI16x8U<V>(V x, V y);
    [Wasm("i8x16.shl")] public static extern V Shl<V>(V x, int count);
    [Wasm("i8x16.shr_s")] public static extern V ShrS<V>(V x, int count);
    [Wasm("i8x16.shr_u")] public static extern V ShrU<V>(V x, int count);
    [Wasm("i8x16.add")] public static extern V Add<V>(V x, V y);
    [Wasm("i8x16.add_sat_s")] public static extern V AddSatS<V>(V x, V y);
    [Wasm("i8x16.add_sat_u")] public static extern V AddSatU<V>(V x, V y);
    [Wasm("i8x16.sub")] public static extern V Sub<V>(V x, V y);
    [Wasm("i8x16.sub_sat_s")] public static extern V SubSatS<V>(V x, V y);
    [Wasm("i8x16.sub_sat_u")] public static extern V SubSatU<V>(V x, V y);
    [Wasm("i8x16.min_s")] public static extern V MinS<V>(V x, V y);
    [Wasm("i8x16.min_u")] public static extern V MinU<V>(V x, V y);
    [Wasm("i8x16.max_s")] public static extern V MaxS<V>(V x, V y);
    [Wasm("i8x16.max_u")] public static extern V MaxU<V>(V x, V y);
    [Wasm("i8x16.avgr_u")] public static extern V AvgrU<V>(V x, V y);
}

static class I16x8
{
    [Wasm("i16x8.splat")] public static extern V Splat<T, V>(T lane);
    [Wasm("i16x8.replace_lane", 0)] public static extern V Replace0<T, V>(V x, T lane);
    [Wasm("i16x8.eq")] public static extern V Eq<V>(V x, V y);
    [Wasm("i16x8.ne")] public static extern V Ne<V>(V x, V y);
    [Wasm("i16x8.lt_s")] public static extern V LtS<V>(V x, V y);
    [Wasm("i16x8.lt_u")] public static extern V LtU<V>(V x, V y);
    [Wasm("i16x8.gt_s")] public static extern V GtS<V>(V x, V y);
    [Wasm("i16x8.gt_u")] public static extern V GtU<V>(V x, V y);
    [Wasm("i16x8.le_s")] public static extern V LeS<V>(V x, V y);
    [Wasm("i16x8.le_u")] public static extern V LeU<V>(V x, V y);
    [Wasm("i16x8.ge_s")] public static extern V GeS<V>(V x, V y);
    [Wasm("i16x8.ge_u")] public static extern V GeU<V>(V x, V y);
    [Wasm("i16x8.extadd_pairwise_i8x16_s")] public static extern V ExtaddPairwiseI8x16S<V>(V x);
    [Wasm("i16x8.extadd_pairwise_i8x16_u")] public static extern V ExtaddPairwiseI8x16U<V>(V x);
    [Wasm("i16x8.abs")] public static extern V Abs<V>(V x);
    [Wasm("i16x8.neg")] public static extern V Neg<V>(V x);
    [Wasm("i16x8.q15mulr_sat_s")] public static extern V Q15mulrSatS<V>(V x, V y);
    [Wasm("i16x8.all_true")] public static extern bool AllTrue<V>(V x);
    [Wasm("i16x8.bitmask")] public static extern uint Bitmask<V>(V x);
    [Wasm("i16x8.narrow_i32x4_s")] public static extern V NarrowI32x4S<V>(V x, V y);
    [Wasm("i16x8.narrow_i32x4_u")] public static extern V NarrowI32x4U<V>(V x, V y);
    [Wasm("i16x8.extend_low_i8x16_s")] public static extern V ExtendLowI8x16S<V>(V x);
    [Wasm("i16x8.extend_high_i8x16_s")] public static extern V ExtendHighI8x16S<V>(V x);
    [Wasm("i16x8.extend_low_i8x16_u")] public static extern V ExtendLowI8x16U<V>(V x);
    [Wasm("i16x8.extend_high_i8x16_u")] public static extern V ExtendHighI8x16U<V>(V x);
    [Wasm("i16x8.shl")] public static extern V Shl<V>(V x, int count);
    [Wasm("i16x8.shr_s")] public static extern V ShrS<V>(V x, int count);
    [Wasm("i16x8.shr_u")] public static extern V ShrU<V>(V x, int count);
    [Wasm("i16x8.add")] public static extern V Add<V>(V x, V y);
    [Wasm("i16x8.add_sat_s")] public static extern V AddSatS<V>(V x, V y);
    [Wasm("i16x8.add_sat_u")] public static extern V AddSatU<V>(V x, V y);
    [Wasm("i16x8.sub")] public static extern V Sub<V>(V x, V y);
    [Wasm("i16x8.sub_sat_s")] public static extern V SubSatS<V>(V x, V y);
    [Wasm("i16x8.sub_sat_u")] public static extern V SubSatU<V>(V x, V y);
    [Wasm("i16x8.mul")] public static extern V Mul<V>(V x, V y);
    [Wasm("i16x8.min_s")] public static extern V MinS<V>(V x, V y);
    [Wasm("i16x8.min_u")] public static extern V MinU<V>(V x, V y);
    [Wasm("i16x8.max_s")] public static extern V MaxS<V>(V x, V y);
    [Wasm("i16x8.max_u")] public static extern V MaxU<V>(V x, V y);
    [Wasm("i16x8.avgr_u")] public static extern V AvgrU<V>(V x, V y);
    [Wasm("i16x8.extmul_low_i8x16_s")] public static extern V ExtmulLowI8x16S<V>(V x, V y);
    [Wasm("i16x8.extmul_high_i8x16_s")] public static extern V ExtmulHighI8x16S<V>(V x, V y);
    [Wasm("i16x8.extmul_low_i8x16_u")] public static extern V ExtmulLowI8x16U<V>(V x, V y);
    [Wasm("i16x8.extmul_high_i8x16_u")] public static extern V ExtmulHighI8x16U<V>(V x, V y);
}

static class I32x4
{
    [Wasm("i32x4.splat")] public static extern V Splat<T, V>(T lane);
    [Wasm("i32x4.replace_lane", 0)] public static extern V Replace0<T, V>(V x, T lane);
    [Wasm("i32x4.replace_lane", 1)] public static extern V Replace1<T, V>(V x, T lane);
    [Wasm("i32x4.replace_lane", 2)] public static extern V Replace2<T, V>(V x, T lane);
    [Wasm("i32x4.replace_lane", 3)] public static extern V Replace3<T, V>(V x, T lane);
    [Wasm("i32x4.eq")] public static extern V Eq<V>(V x, V y);
    [Wasm("i32x4.ne")] public static extern V Ne<V>(V x, V y);
    [Wasm("i32x4.lt_s")] public static extern V LtS<V>(V x, V y);
    [Wasm("i32x4.lt_u")] public static extern V LtU<V>(V x, V y);
    [Wasm("i32x4.gt_s")] public static extern V GtS<V>(V x, V y);
    [Wasm("i32x4.gt_u")] public static extern V GtU<V>(V x, V y);
    [Wasm("i32x4.le_s")] public static extern V LeS<V>(V x, V y);
    [Wasm("i32x4.le_u")] public static extern V LeU<V>(V x, V y);
    [Wasm("i32x4.ge_s")] public static extern V GeS<V>(V x, V y);
    [Wasm("i32x4.ge_u")] public static extern V GeU<V>(V x, V y);
    [Wasm("i32x4.extadd_pairwise_i16x8_s")] public static extern V ExtaddPairwiseI16x8S<V>(V x);
    [Wasm("i32x4.extadd_pairwise_i16x8_u")] public static extern V ExtaddPairwiseI16x8U<V>(V x);
    [Wasm("i32x4.abs")] public static extern V Abs<V>(V x);
    [Wasm("i32x4.neg")] public static extern V Neg<V>(V x);
    [Wasm("i32x4.all_true")] public static extern bool AllTrue<V>(V x);
    [Wasm("i32x4.bitmask")] public static extern uint Bitmask<V>(V x);
    [Wasm("i32x4.extend_low_i16x8_s")] public static extern V ExtendLowI16x8S<V>(V x);
    [Wasm("i32x4.extend_high_i16x8_s")] public static extern V ExtendHighI16x8S<V>(V x);
    [Wasm("i32x4.extend_low_i16x8_u")] public static extern V ExtendLowI16x8U<V>(V x);
    [Wasm("i32x4.extend_high_i16x8_u")] public static extern V ExtendHighI16x8U<V>(V x);
    [Wasm("i32x4.shl")] public static extern V Shl<V>(V x, int count);
    [Wasm("i32x4.shr_s")] public static extern V ShrS<V>(V x, int count);
    [Wasm("i32x4.shr_u")] public static extern V ShrU<V>(V x, int count);
    [Wasm("i32x4.add")] public static extern V Add<V>(V x, V y);
    [Wasm("i32x4.sub")] public static extern V Sub<V>(V x, V y);
    [Wasm("i32x4.mul")] public static extern V Mul<V>(V x, V y);
    [Wasm("i32x4.min_s")] public static extern V MinS<V>(V x, V y);
    [Wasm("i32x4.min_u")] public static extern V MinU<V>(V x, V y);
    [Wasm("i32x4.max_s")] public static extern V MaxS<V>(V x, V y);
    [Wasm("i32x4.max_u")] public static extern V MaxU<V>(V x, V y);
    [Wasm("i32x4.dot_i16x8_s")] public static extern V DotI16x8S<V>(V x, V y);
    [Wasm("i32x4.extmul_low_i16x8_s")] public static extern V ExtmulLowI16x8S<V>(V x, V y);
    [Wasm("i32x4.extmul_high_i16x8_s")] public static extern V ExtmulHighI16x8S<V>(V x, V y);
    [Wasm("i32x4.extmul_low_i16x8_u")] public static extern V ExtmulLowI16x8U<V>(V x, V y);
    [Wasm("i32x4.extmul_high_i16x8_u")] public static extern V ExtmulHighI16x8U<V>(V x, V y);
    [Wasm("i32x4.trunc_sat_f32x4_s")] public static extern V TruncSatF32x4S<V>(V x);
    [Wasm("i32x4.trunc_sat_f32x4_u")] public static extern V TruncSatF32x4U<V>(V x);
    [Wasm("i32x4.trunc_sat_f64x2_s_zero")] public static extern V TruncSatF64x2SZero<V>(V x);
    [Wasm("i32x4.trunc_sat_f64x2_u_zero")] public static extern V TruncSatF64x2UZero<V>(V x);
}

static class I64x2
{
    [Wasm("i64x2.splat")] public static extern V Splat<T, V>(T lane);
    [Wasm("i64x2.replace_lane", 0)] public static extern V Replace0<T, V>(V x, T lane);
    [Wasm("i64x2.replace_lane", 1)] public static extern V Replace1<T, V>(V x, T lane);
    [Wasm("i64x2.abs")] public static extern V Abs<V>(V x);
    [Wasm("i64x2.neg")] public static extern V Neg<V>(V x);
    [Wasm("i64x2.all_true")] public static extern bool AllTrue<V>(V x);
    [Wasm("i64x2.bitmask")] public static extern uint Bitmask<V>(V x);
    [Wasm("i64x2.extend_low_i32x4_s")] public static extern V ExtendLowI32x4S<V>(V x);
    [Wasm("i64x2.extend_high_i32x4_s")] public static extern V ExtendHighI32x4S<V>(V x);
    [Wasm("i64x2.extend_low_i32x4_u")] public static extern V ExtendLowI32x4U<V>(V x);
    [Wasm("i64x2.extend_high_i32x4_u")] public static extern V ExtendHighI32x4U<V>(V x);
    [Wasm("i64x2.shl")] public static extern V Shl<V>(V x, int count);
    [Wasm("i64x2.shr_s")] public static extern V ShrS<V>(V x, int count);
    [Wasm("i64x2.shr_u")] public static extern V ShrU<V>(V x, int count);
    [Wasm("i64x2.add")] public static extern V Add<V>(V x, V y);
    [Wasm("i64x2.sub")] public static extern V Sub<V>(V x, V y);
    [Wasm("i64x2.mul")] public static extern V Mul<V>(V x, V y);
    [Wasm("i64x2.eq")] public static extern V Eq<V>(V x, V y);
    [Wasm("i64x2.ne")] public static extern V Ne<V>(V x, V y);
    [Wasm("i64x2.lt_s")] public static extern V LtS<V>(V x, V y);
    [Wasm("i64x2.gt_s")] public static extern V GtS<V>(V x, V y);
    [Wasm("i64x2.le_s")] public static extern V LeS<V>(V x, V y);
    [Wasm("i64x2.ge_s")] public static extern V GeS<V>(V x, V y);
    [Wasm("i64x2.extmul_low_i32x4_s")] public static extern V ExtmulLowI32x4S<V>(V x, V y);
    [Wasm("i64x2.extmul_high_i32x4_s")] public static extern V ExtmulHighI32x4S<V>(V x, V y);
    [Wasm("i64x2.extmul_low_i32x4_u")] public static extern V ExtmulLowI32x4U<V>(V x, V y);
    [Wasm("i64x2.extmul_high_i32x4_u")] public static extern V ExtmulHighI32x4U<V>(V x, V y);
}

static class F32x4
{
    [Wasm("f32x4.splat")] public static extern V Splat<T, V>(T lane);
    [Wasm("f32x4.replace_lane", 0)] public static extern V Replace0<T, V>(V x, T lane);
    [Wasm("f32x4.replace_lane", 1)] public static extern V Replace1<T, V>(V x, T lane);
    [Wasm("f32x4.replace_lane", 2)] public static extern V Replace2<T, V>(V x, T lane);
    [Wasm("f32x4.replace_lane", 3)] public static extern V Replace3<T, V>(V x, T lane);
    [Wasm("f32x4.eq")] public static extern V Eq<V>(V x, V y);
    [Wasm("f32x4.ne")] public static extern V Ne<V>(V x, V y);
    [Wasm("f32x4.lt")] public static extern V Lt<V>(V x, V y);
    [Wasm("f32x4.gt")] public static extern V Gt<V>(V x, V y);
    [Wasm("f32x4.le")] public static extern V Le<V>(V x, V y);
    [Wasm("f32x4.ge")] public static extern V Ge<V>(V x, V y);
    [Wasm("f32x4.demote_f64x2_zero")] public static extern V DemoteF64x2Zero<V>(V x);
    [Wasm("f32x4.ceil")] public static extern V Ceil<V>(V x);
    [Wasm("f32x4.floor")] public static extern V Floor<V>(V x);
    [Wasm("f32x4.trunc")] public static extern V Trunc<V>(V x);
    [Wasm("f32x4.nearest")] public static extern V Nearest<V>(V x);
    [Wasm("f32x4.abs")] public static extern V Abs<V>(V x);
    [Wasm("f32x4.neg")] public static extern V Neg<V>(V x);
    [Wasm("f32x4.sqrt")] public static extern V Sqrt<V>(V x);
    [Wasm("f32x4.add")] public static extern V Add<V>(V x, V y);
    [Wasm("f32x4.sub")] public static extern V Sub<V>(V x, V y);
    [Wasm("f32x4.mul")] public static extern V Mul<V>(V x, V y);
    [Wasm("f32x4.div")] public static extern V Div<V>(V x, V y);
    [Wasm("f32x4.min")] public static extern V Min<V>(V x, V y);
    [Wasm("f32x4.max")] public static extern V Max<V>(V x, V y);
    [Wasm("f32x4.pmin")] public static extern V Pmin<V>(V x, V y);
    [Wasm("f32x4.pmax")] public static extern V Pmax<V>(V x, V y);
    [Wasm("f32x4.convert_i32x4_s")] public static extern V ConvertI32x4S<V>(V x);
    [Wasm("f32x4.convert_i32x4_u")] public static extern V ConvertI32x4U<V>(V x);
}

static class F64x2
{
    [Wasm("f64x2.splat")] public static extern V Splat<T, V>(T lane);
    [Wasm("f64x2.replace_lane", 0)] public static extern V Replace0<T, V>(V x, T lane);
    [Wasm("f64x2.replace_lane", 1)] public static extern V Replace1<T, V>(V x, T lane);
    [Wasm("f64x2.eq")] public static extern V Eq<V>(V x, V y);
    [Wasm("f64x2.ne")] public static extern V Ne<V>(V x, V y);
    [Wasm("f64x2.lt")] public static extern V Lt<V>(V x, V y);
    [Wasm("f64x2.gt")] public static extern V Gt<V>(V x, V y);
    [Wasm("f64x2.le")] public static extern V Le<V>(V x, V y);
    [Wasm("f64x2.ge")] public static extern V Ge<V>(V x, V y);
    [Wasm("f64x2.promote_low_f32x4")] public static extern V PromoteLowF32x4<V>(V x);
    [Wasm("f64x2.ceil")] public static extern V Ceil<V>(V x);
    [Wasm("f64x2.floor")] public static extern V Floor<V>(V x);
    [Wasm("f64x2.trunc")] public static extern V Trunc<V>(V x);
    [Wasm("f64x2.nearest")] public static extern V Nearest<V>(V x);
    [Wasm("f64x2.abs")] public static extern V Abs<V>(V x);
    [Wasm("f64x2.neg")] public static extern V Neg<V>(V x);
    [Wasm("f64x2.sqrt")] public static extern V Sqrt<V>(V x);
    [Wasm("f64x2.add")] public static extern V Add<V>(V x, V y);
    [Wasm("f64x2.sub")] public static extern V Sub<V>(V x, V y);
    [Wasm("f64x2.mul")] public static extern V Mul<V>(V x, V y);
    [Wasm("f64x2.div")] public static extern V Div<V>(V x, V y);
    [Wasm("f64x2.min")] public static extern V Min<V>(V x, V y);
    [Wasm("f64x2.max")] public static extern V Max<V>(V x, V y);
    [Wasm("f64x2.pmin")] public static extern V Pmin<V>(V x, V y);
    [Wasm("f64x2.pmax")] public static extern V Pmax<V>(V x, V y);
    [Wasm("f64x2.convert_low_i32x4_s")] public static extern V ConvertLowI32x4S<V>(V x);
    [Wasm("f64x2.convert_low_i32x4_u")] public static extern V ConvertLowI32x4U<V>(V x);
}
