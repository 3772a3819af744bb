//! The pure operations, which are WebAssembly's own and have its semantics.

use crate::Ty;

/// The lane of an extract or replace (in byte 0), or the sixteen lanes of a shuffle.
pub type Immediate = [u8; 16];

macro_rules! prims {
    ($($variant:ident $name:literal $opcode:literal ($($param:ident)*) $result:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Prim { $($variant),* }

        impl Prim {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in WebAssembly's text format.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            pub fn from_name(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$variant),)* _ => None }
            }

            /// The prefix byte, or zero, and the opcode, which is a LEB128 number after a prefix.
            pub fn opcode(self) -> (u8, u8) {
                let both: u16 = match self { $(Self::$variant => $opcode),* };
                both.to_be_bytes().into()
            }

            pub fn params(self) -> &'static [Ty] {
                match self { $(Self::$variant => &[$(Ty::$param),*]),* }
            }

            pub fn result(self) -> Ty {
                match self { $(Self::$variant => Ty::$result),* }
            }
        }
    };
}

impl Prim {
    /// Division traps, so it may be removed or repeated but must stay behind the checks that guard it.
    pub fn can_trap(self) -> bool {
        use Prim::*;
        matches!(self, I32DivS | I32DivU | I32RemS | I32RemU | I64DivS | I64DivU | I64RemS | I64RemU)
    }

    /// How many bytes of [`Immediate`] follow the opcode.
    pub fn immediate_length(self) -> usize {
        match self.opcode() {
            (0xfd, 13) => 16,
            (0xfd, 21..=34) => 1,
            _ => 0,
        }
    }
}

prims! {
    I32Eqz "i32.eqz" 0x45 (I32) I32;
    I32Eq "i32.eq" 0x46 (I32 I32) I32;
    I32Ne "i32.ne" 0x47 (I32 I32) I32;
    I32LtS "i32.lt_s" 0x48 (I32 I32) I32;
    I32LtU "i32.lt_u" 0x49 (I32 I32) I32;
    I32GtS "i32.gt_s" 0x4a (I32 I32) I32;
    I32GtU "i32.gt_u" 0x4b (I32 I32) I32;
    I32LeS "i32.le_s" 0x4c (I32 I32) I32;
    I32LeU "i32.le_u" 0x4d (I32 I32) I32;
    I32GeS "i32.ge_s" 0x4e (I32 I32) I32;
    I32GeU "i32.ge_u" 0x4f (I32 I32) I32;
    I64Eqz "i64.eqz" 0x50 (I64) I32;
    I64Eq "i64.eq" 0x51 (I64 I64) I32;
    I64Ne "i64.ne" 0x52 (I64 I64) I32;
    I64LtS "i64.lt_s" 0x53 (I64 I64) I32;
    I64LtU "i64.lt_u" 0x54 (I64 I64) I32;
    I64GtS "i64.gt_s" 0x55 (I64 I64) I32;
    I64GtU "i64.gt_u" 0x56 (I64 I64) I32;
    I64LeS "i64.le_s" 0x57 (I64 I64) I32;
    I64LeU "i64.le_u" 0x58 (I64 I64) I32;
    I64GeS "i64.ge_s" 0x59 (I64 I64) I32;
    I64GeU "i64.ge_u" 0x5a (I64 I64) I32;
    F32Eq "f32.eq" 0x5b (F32 F32) I32;
    F32Ne "f32.ne" 0x5c (F32 F32) I32;
    F32Lt "f32.lt" 0x5d (F32 F32) I32;
    F32Gt "f32.gt" 0x5e (F32 F32) I32;
    F32Le "f32.le" 0x5f (F32 F32) I32;
    F32Ge "f32.ge" 0x60 (F32 F32) I32;
    F64Eq "f64.eq" 0x61 (F64 F64) I32;
    F64Ne "f64.ne" 0x62 (F64 F64) I32;
    F64Lt "f64.lt" 0x63 (F64 F64) I32;
    F64Gt "f64.gt" 0x64 (F64 F64) I32;
    F64Le "f64.le" 0x65 (F64 F64) I32;
    F64Ge "f64.ge" 0x66 (F64 F64) I32;
    I32Clz "i32.clz" 0x67 (I32) I32;
    I32Ctz "i32.ctz" 0x68 (I32) I32;
    I32Popcnt "i32.popcnt" 0x69 (I32) I32;
    I32Add "i32.add" 0x6a (I32 I32) I32;
    I32Sub "i32.sub" 0x6b (I32 I32) I32;
    I32Mul "i32.mul" 0x6c (I32 I32) I32;
    I32DivS "i32.div_s" 0x6d (I32 I32) I32;
    I32DivU "i32.div_u" 0x6e (I32 I32) I32;
    I32RemS "i32.rem_s" 0x6f (I32 I32) I32;
    I32RemU "i32.rem_u" 0x70 (I32 I32) I32;
    I32And "i32.and" 0x71 (I32 I32) I32;
    I32Or "i32.or" 0x72 (I32 I32) I32;
    I32Xor "i32.xor" 0x73 (I32 I32) I32;
    I32Shl "i32.shl" 0x74 (I32 I32) I32;
    I32ShrS "i32.shr_s" 0x75 (I32 I32) I32;
    I32ShrU "i32.shr_u" 0x76 (I32 I32) I32;
    I32Rotl "i32.rotl" 0x77 (I32 I32) I32;
    I32Rotr "i32.rotr" 0x78 (I32 I32) I32;
    I64Clz "i64.clz" 0x79 (I64) I64;
    I64Ctz "i64.ctz" 0x7a (I64) I64;
    I64Popcnt "i64.popcnt" 0x7b (I64) I64;
    I64Add "i64.add" 0x7c (I64 I64) I64;
    I64Sub "i64.sub" 0x7d (I64 I64) I64;
    I64Mul "i64.mul" 0x7e (I64 I64) I64;
    I64DivS "i64.div_s" 0x7f (I64 I64) I64;
    I64DivU "i64.div_u" 0x80 (I64 I64) I64;
    I64RemS "i64.rem_s" 0x81 (I64 I64) I64;
    I64RemU "i64.rem_u" 0x82 (I64 I64) I64;
    I64And "i64.and" 0x83 (I64 I64) I64;
    I64Or "i64.or" 0x84 (I64 I64) I64;
    I64Xor "i64.xor" 0x85 (I64 I64) I64;
    I64Shl "i64.shl" 0x86 (I64 I64) I64;
    I64ShrS "i64.shr_s" 0x87 (I64 I64) I64;
    I64ShrU "i64.shr_u" 0x88 (I64 I64) I64;
    I64Rotl "i64.rotl" 0x89 (I64 I64) I64;
    I64Rotr "i64.rotr" 0x8a (I64 I64) I64;
    F32Abs "f32.abs" 0x8b (F32) F32;
    F32Neg "f32.neg" 0x8c (F32) F32;
    F32Ceil "f32.ceil" 0x8d (F32) F32;
    F32Floor "f32.floor" 0x8e (F32) F32;
    F32Trunc "f32.trunc" 0x8f (F32) F32;
    F32Nearest "f32.nearest" 0x90 (F32) F32;
    F32Sqrt "f32.sqrt" 0x91 (F32) F32;
    F32Add "f32.add" 0x92 (F32 F32) F32;
    F32Sub "f32.sub" 0x93 (F32 F32) F32;
    F32Mul "f32.mul" 0x94 (F32 F32) F32;
    F32Div "f32.div" 0x95 (F32 F32) F32;
    F32Min "f32.min" 0x96 (F32 F32) F32;
    F32Max "f32.max" 0x97 (F32 F32) F32;
    F32Copysign "f32.copysign" 0x98 (F32 F32) F32;
    F64Abs "f64.abs" 0x99 (F64) F64;
    F64Neg "f64.neg" 0x9a (F64) F64;
    F64Ceil "f64.ceil" 0x9b (F64) F64;
    F64Floor "f64.floor" 0x9c (F64) F64;
    F64Trunc "f64.trunc" 0x9d (F64) F64;
    F64Nearest "f64.nearest" 0x9e (F64) F64;
    F64Sqrt "f64.sqrt" 0x9f (F64) F64;
    F64Add "f64.add" 0xa0 (F64 F64) F64;
    F64Sub "f64.sub" 0xa1 (F64 F64) F64;
    F64Mul "f64.mul" 0xa2 (F64 F64) F64;
    F64Div "f64.div" 0xa3 (F64 F64) F64;
    F64Min "f64.min" 0xa4 (F64 F64) F64;
    F64Max "f64.max" 0xa5 (F64 F64) F64;
    F64Copysign "f64.copysign" 0xa6 (F64 F64) F64;
    I32WrapI64 "i32.wrap_i64" 0xa7 (I64) I32;
    I64ExtendI32S "i64.extend_i32_s" 0xac (I32) I64;
    I64ExtendI32U "i64.extend_i32_u" 0xad (I32) I64;
    F32ConvertI32S "f32.convert_i32_s" 0xb2 (I32) F32;
    F32ConvertI32U "f32.convert_i32_u" 0xb3 (I32) F32;
    F32ConvertI64S "f32.convert_i64_s" 0xb4 (I64) F32;
    F32ConvertI64U "f32.convert_i64_u" 0xb5 (I64) F32;
    F32DemoteF64 "f32.demote_f64" 0xb6 (F64) F32;
    F64ConvertI32S "f64.convert_i32_s" 0xb7 (I32) F64;
    F64ConvertI32U "f64.convert_i32_u" 0xb8 (I32) F64;
    F64ConvertI64S "f64.convert_i64_s" 0xb9 (I64) F64;
    F64ConvertI64U "f64.convert_i64_u" 0xba (I64) F64;
    F64PromoteF32 "f64.promote_f32" 0xbb (F32) F64;
    I32ReinterpretF32 "i32.reinterpret_f32" 0xbc (F32) I32;
    I64ReinterpretF64 "i64.reinterpret_f64" 0xbd (F64) I64;
    F32ReinterpretI32 "f32.reinterpret_i32" 0xbe (I32) F32;
    F64ReinterpretI64 "f64.reinterpret_i64" 0xbf (I64) F64;
    I32Extend8S "i32.extend8_s" 0xc0 (I32) I32;
    I32Extend16S "i32.extend16_s" 0xc1 (I32) I32;
    I64Extend8S "i64.extend8_s" 0xc2 (I64) I64;
    I64Extend16S "i64.extend16_s" 0xc3 (I64) I64;
    I64Extend32S "i64.extend32_s" 0xc4 (I64) I64;
    I32TruncSatF32S "i32.trunc_sat_f32_s" 0xfc00 (F32) I32;
    I32TruncSatF32U "i32.trunc_sat_f32_u" 0xfc01 (F32) I32;
    I32TruncSatF64S "i32.trunc_sat_f64_s" 0xfc02 (F64) I32;
    I32TruncSatF64U "i32.trunc_sat_f64_u" 0xfc03 (F64) I32;
    I64TruncSatF32S "i64.trunc_sat_f32_s" 0xfc04 (F32) I64;
    I64TruncSatF32U "i64.trunc_sat_f32_u" 0xfc05 (F32) I64;
    I64TruncSatF64S "i64.trunc_sat_f64_s" 0xfc06 (F64) I64;
    I64TruncSatF64U "i64.trunc_sat_f64_u" 0xfc07 (F64) I64;
    I8x16Shuffle "i8x16.shuffle" 0xfd0d (V128 V128) V128;
    I8x16Swizzle "i8x16.swizzle" 0xfd0e (V128 V128) V128;
    I8x16Splat "i8x16.splat" 0xfd0f (I32) V128;
    I16x8Splat "i16x8.splat" 0xfd10 (I32) V128;
    I32x4Splat "i32x4.splat" 0xfd11 (I32) V128;
    I64x2Splat "i64x2.splat" 0xfd12 (I64) V128;
    F32x4Splat "f32x4.splat" 0xfd13 (F32) V128;
    F64x2Splat "f64x2.splat" 0xfd14 (F64) V128;
    I8x16ExtractLaneS "i8x16.extract_lane_s" 0xfd15 (V128) I32;
    I8x16ExtractLaneU "i8x16.extract_lane_u" 0xfd16 (V128) I32;
    I8x16ReplaceLane "i8x16.replace_lane" 0xfd17 (V128 I32) V128;
    I16x8ExtractLaneS "i16x8.extract_lane_s" 0xfd18 (V128) I32;
    I16x8ExtractLaneU "i16x8.extract_lane_u" 0xfd19 (V128) I32;
    I16x8ReplaceLane "i16x8.replace_lane" 0xfd1a (V128 I32) V128;
    I32x4ExtractLane "i32x4.extract_lane" 0xfd1b (V128) I32;
    I32x4ReplaceLane "i32x4.replace_lane" 0xfd1c (V128 I32) V128;
    I64x2ExtractLane "i64x2.extract_lane" 0xfd1d (V128) I64;
    I64x2ReplaceLane "i64x2.replace_lane" 0xfd1e (V128 I64) V128;
    F32x4ExtractLane "f32x4.extract_lane" 0xfd1f (V128) F32;
    F32x4ReplaceLane "f32x4.replace_lane" 0xfd20 (V128 F32) V128;
    F64x2ExtractLane "f64x2.extract_lane" 0xfd21 (V128) F64;
    F64x2ReplaceLane "f64x2.replace_lane" 0xfd22 (V128 F64) V128;
    I8x16Eq "i8x16.eq" 0xfd23 (V128 V128) V128;
    I8x16Ne "i8x16.ne" 0xfd24 (V128 V128) V128;
    I8x16LtS "i8x16.lt_s" 0xfd25 (V128 V128) V128;
    I8x16LtU "i8x16.lt_u" 0xfd26 (V128 V128) V128;
    I8x16GtS "i8x16.gt_s" 0xfd27 (V128 V128) V128;
    I8x16GtU "i8x16.gt_u" 0xfd28 (V128 V128) V128;
    I8x16LeS "i8x16.le_s" 0xfd29 (V128 V128) V128;
    I8x16LeU "i8x16.le_u" 0xfd2a (V128 V128) V128;
    I8x16GeS "i8x16.ge_s" 0xfd2b (V128 V128) V128;
    I8x16GeU "i8x16.ge_u" 0xfd2c (V128 V128) V128;
    I16x8Eq "i16x8.eq" 0xfd2d (V128 V128) V128;
    I16x8Ne "i16x8.ne" 0xfd2e (V128 V128) V128;
    I16x8LtS "i16x8.lt_s" 0xfd2f (V128 V128) V128;
    I16x8LtU "i16x8.lt_u" 0xfd30 (V128 V128) V128;
    I16x8GtS "i16x8.gt_s" 0xfd31 (V128 V128) V128;
    I16x8GtU "i16x8.gt_u" 0xfd32 (V128 V128) V128;
    I16x8LeS "i16x8.le_s" 0xfd33 (V128 V128) V128;
    I16x8LeU "i16x8.le_u" 0xfd34 (V128 V128) V128;
    I16x8GeS "i16x8.ge_s" 0xfd35 (V128 V128) V128;
    I16x8GeU "i16x8.ge_u" 0xfd36 (V128 V128) V128;
    I32x4Eq "i32x4.eq" 0xfd37 (V128 V128) V128;
    I32x4Ne "i32x4.ne" 0xfd38 (V128 V128) V128;
    I32x4LtS "i32x4.lt_s" 0xfd39 (V128 V128) V128;
    I32x4LtU "i32x4.lt_u" 0xfd3a (V128 V128) V128;
    I32x4GtS "i32x4.gt_s" 0xfd3b (V128 V128) V128;
    I32x4GtU "i32x4.gt_u" 0xfd3c (V128 V128) V128;
    I32x4LeS "i32x4.le_s" 0xfd3d (V128 V128) V128;
    I32x4LeU "i32x4.le_u" 0xfd3e (V128 V128) V128;
    I32x4GeS "i32x4.ge_s" 0xfd3f (V128 V128) V128;
    I32x4GeU "i32x4.ge_u" 0xfd40 (V128 V128) V128;
    F32x4Eq "f32x4.eq" 0xfd41 (V128 V128) V128;
    F32x4Ne "f32x4.ne" 0xfd42 (V128 V128) V128;
    F32x4Lt "f32x4.lt" 0xfd43 (V128 V128) V128;
    F32x4Gt "f32x4.gt" 0xfd44 (V128 V128) V128;
    F32x4Le "f32x4.le" 0xfd45 (V128 V128) V128;
    F32x4Ge "f32x4.ge" 0xfd46 (V128 V128) V128;
    F64x2Eq "f64x2.eq" 0xfd47 (V128 V128) V128;
    F64x2Ne "f64x2.ne" 0xfd48 (V128 V128) V128;
    F64x2Lt "f64x2.lt" 0xfd49 (V128 V128) V128;
    F64x2Gt "f64x2.gt" 0xfd4a (V128 V128) V128;
    F64x2Le "f64x2.le" 0xfd4b (V128 V128) V128;
    F64x2Ge "f64x2.ge" 0xfd4c (V128 V128) V128;
    V128Not "v128.not" 0xfd4d (V128) V128;
    V128And "v128.and" 0xfd4e (V128 V128) V128;
    V128Andnot "v128.andnot" 0xfd4f (V128 V128) V128;
    V128Or "v128.or" 0xfd50 (V128 V128) V128;
    V128Xor "v128.xor" 0xfd51 (V128 V128) V128;
    V128Bitselect "v128.bitselect" 0xfd52 (V128 V128 V128) V128;
    V128AnyTrue "v128.any_true" 0xfd53 (V128) I32;
    F32x4DemoteF64x2Zero "f32x4.demote_f64x2_zero" 0xfd5e (V128) V128;
    F64x2PromoteLowF32x4 "f64x2.promote_low_f32x4" 0xfd5f (V128) V128;
    I8x16Abs "i8x16.abs" 0xfd60 (V128) V128;
    I8x16Neg "i8x16.neg" 0xfd61 (V128) V128;
    I8x16Popcnt "i8x16.popcnt" 0xfd62 (V128) V128;
    I8x16AllTrue "i8x16.all_true" 0xfd63 (V128) I32;
    I8x16Bitmask "i8x16.bitmask" 0xfd64 (V128) I32;
    I8x16NarrowI16x8S "i8x16.narrow_i16x8_s" 0xfd65 (V128 V128) V128;
    I8x16NarrowI16x8U "i8x16.narrow_i16x8_u" 0xfd66 (V128 V128) V128;
    F32x4Ceil "f32x4.ceil" 0xfd67 (V128) V128;
    F32x4Floor "f32x4.floor" 0xfd68 (V128) V128;
    F32x4Trunc "f32x4.trunc" 0xfd69 (V128) V128;
    F32x4Nearest "f32x4.nearest" 0xfd6a (V128) V128;
    I8x16Shl "i8x16.shl" 0xfd6b (V128 I32) V128;
    I8x16ShrS "i8x16.shr_s" 0xfd6c (V128 I32) V128;
    I8x16ShrU "i8x16.shr_u" 0xfd6d (V128 I32) V128;
    I8x16Add "i8x16.add" 0xfd6e (V128 V128) V128;
    I8x16AddSatS "i8x16.add_sat_s" 0xfd6f (V128 V128) V128;
    I8x16AddSatU "i8x16.add_sat_u" 0xfd70 (V128 V128) V128;
    I8x16Sub "i8x16.sub" 0xfd71 (V128 V128) V128;
    I8x16SubSatS "i8x16.sub_sat_s" 0xfd72 (V128 V128) V128;
    I8x16SubSatU "i8x16.sub_sat_u" 0xfd73 (V128 V128) V128;
    F64x2Ceil "f64x2.ceil" 0xfd74 (V128) V128;
    F64x2Floor "f64x2.floor" 0xfd75 (V128) V128;
    I8x16MinS "i8x16.min_s" 0xfd76 (V128 V128) V128;
    I8x16MinU "i8x16.min_u" 0xfd77 (V128 V128) V128;
    I8x16MaxS "i8x16.max_s" 0xfd78 (V128 V128) V128;
    I8x16MaxU "i8x16.max_u" 0xfd79 (V128 V128) V128;
    F64x2Trunc "f64x2.trunc" 0xfd7a (V128) V128;
    I8x16AvgrU "i8x16.avgr_u" 0xfd7b (V128 V128) V128;
    I16x8ExtaddPairwiseI8x16S "i16x8.extadd_pairwise_i8x16_s" 0xfd7c (V128) V128;
    I16x8ExtaddPairwiseI8x16U "i16x8.extadd_pairwise_i8x16_u" 0xfd7d (V128) V128;
    I32x4ExtaddPairwiseI16x8S "i32x4.extadd_pairwise_i16x8_s" 0xfd7e (V128) V128;
    I32x4ExtaddPairwiseI16x8U "i32x4.extadd_pairwise_i16x8_u" 0xfd7f (V128) V128;
    I16x8Abs "i16x8.abs" 0xfd80 (V128) V128;
    I16x8Neg "i16x8.neg" 0xfd81 (V128) V128;
    I16x8Q15mulrSatS "i16x8.q15mulr_sat_s" 0xfd82 (V128 V128) V128;
    I16x8AllTrue "i16x8.all_true" 0xfd83 (V128) I32;
    I16x8Bitmask "i16x8.bitmask" 0xfd84 (V128) I32;
    I16x8NarrowI32x4S "i16x8.narrow_i32x4_s" 0xfd85 (V128 V128) V128;
    I16x8NarrowI32x4U "i16x8.narrow_i32x4_u" 0xfd86 (V128 V128) V128;
    I16x8ExtendLowI8x16S "i16x8.extend_low_i8x16_s" 0xfd87 (V128) V128;
    I16x8ExtendHighI8x16S "i16x8.extend_high_i8x16_s" 0xfd88 (V128) V128;
    I16x8ExtendLowI8x16U "i16x8.extend_low_i8x16_u" 0xfd89 (V128) V128;
    I16x8ExtendHighI8x16U "i16x8.extend_high_i8x16_u" 0xfd8a (V128) V128;
    I16x8Shl "i16x8.shl" 0xfd8b (V128 I32) V128;
    I16x8ShrS "i16x8.shr_s" 0xfd8c (V128 I32) V128;
    I16x8ShrU "i16x8.shr_u" 0xfd8d (V128 I32) V128;
    I16x8Add "i16x8.add" 0xfd8e (V128 V128) V128;
    I16x8AddSatS "i16x8.add_sat_s" 0xfd8f (V128 V128) V128;
    I16x8AddSatU "i16x8.add_sat_u" 0xfd90 (V128 V128) V128;
    I16x8Sub "i16x8.sub" 0xfd91 (V128 V128) V128;
    I16x8SubSatS "i16x8.sub_sat_s" 0xfd92 (V128 V128) V128;
    I16x8SubSatU "i16x8.sub_sat_u" 0xfd93 (V128 V128) V128;
    F64x2Nearest "f64x2.nearest" 0xfd94 (V128) V128;
    I16x8Mul "i16x8.mul" 0xfd95 (V128 V128) V128;
    I16x8MinS "i16x8.min_s" 0xfd96 (V128 V128) V128;
    I16x8MinU "i16x8.min_u" 0xfd97 (V128 V128) V128;
    I16x8MaxS "i16x8.max_s" 0xfd98 (V128 V128) V128;
    I16x8MaxU "i16x8.max_u" 0xfd99 (V128 V128) V128;
    I16x8AvgrU "i16x8.avgr_u" 0xfd9b (V128 V128) V128;
    I16x8ExtmulLowI8x16S "i16x8.extmul_low_i8x16_s" 0xfd9c (V128 V128) V128;
    I16x8ExtmulHighI8x16S "i16x8.extmul_high_i8x16_s" 0xfd9d (V128 V128) V128;
    I16x8ExtmulLowI8x16U "i16x8.extmul_low_i8x16_u" 0xfd9e (V128 V128) V128;
    I16x8ExtmulHighI8x16U "i16x8.extmul_high_i8x16_u" 0xfd9f (V128 V128) V128;
    I32x4Abs "i32x4.abs" 0xfda0 (V128) V128;
    I32x4Neg "i32x4.neg" 0xfda1 (V128) V128;
    I32x4AllTrue "i32x4.all_true" 0xfda3 (V128) I32;
    I32x4Bitmask "i32x4.bitmask" 0xfda4 (V128) I32;
    I32x4ExtendLowI16x8S "i32x4.extend_low_i16x8_s" 0xfda7 (V128) V128;
    I32x4ExtendHighI16x8S "i32x4.extend_high_i16x8_s" 0xfda8 (V128) V128;
    I32x4ExtendLowI16x8U "i32x4.extend_low_i16x8_u" 0xfda9 (V128) V128;
    I32x4ExtendHighI16x8U "i32x4.extend_high_i16x8_u" 0xfdaa (V128) V128;
    I32x4Shl "i32x4.shl" 0xfdab (V128 I32) V128;
    I32x4ShrS "i32x4.shr_s" 0xfdac (V128 I32) V128;
    I32x4ShrU "i32x4.shr_u" 0xfdad (V128 I32) V128;
    I32x4Add "i32x4.add" 0xfdae (V128 V128) V128;
    I32x4Sub "i32x4.sub" 0xfdb1 (V128 V128) V128;
    I32x4Mul "i32x4.mul" 0xfdb5 (V128 V128) V128;
    I32x4MinS "i32x4.min_s" 0xfdb6 (V128 V128) V128;
    I32x4MinU "i32x4.min_u" 0xfdb7 (V128 V128) V128;
    I32x4MaxS "i32x4.max_s" 0xfdb8 (V128 V128) V128;
    I32x4MaxU "i32x4.max_u" 0xfdb9 (V128 V128) V128;
    I32x4DotI16x8S "i32x4.dot_i16x8_s" 0xfdba (V128 V128) V128;
    I32x4ExtmulLowI16x8S "i32x4.extmul_low_i16x8_s" 0xfdbc (V128 V128) V128;
    I32x4ExtmulHighI16x8S "i32x4.extmul_high_i16x8_s" 0xfdbd (V128 V128) V128;
    I32x4ExtmulLowI16x8U "i32x4.extmul_low_i16x8_u" 0xfdbe (V128 V128) V128;
    I32x4ExtmulHighI16x8U "i32x4.extmul_high_i16x8_u" 0xfdbf (V128 V128) V128;
    I64x2Abs "i64x2.abs" 0xfdc0 (V128) V128;
    I64x2Neg "i64x2.neg" 0xfdc1 (V128) V128;
    I64x2AllTrue "i64x2.all_true" 0xfdc3 (V128) I32;
    I64x2Bitmask "i64x2.bitmask" 0xfdc4 (V128) I32;
    I64x2ExtendLowI32x4S "i64x2.extend_low_i32x4_s" 0xfdc7 (V128) V128;
    I64x2ExtendHighI32x4S "i64x2.extend_high_i32x4_s" 0xfdc8 (V128) V128;
    I64x2ExtendLowI32x4U "i64x2.extend_low_i32x4_u" 0xfdc9 (V128) V128;
    I64x2ExtendHighI32x4U "i64x2.extend_high_i32x4_u" 0xfdca (V128) V128;
    I64x2Shl "i64x2.shl" 0xfdcb (V128 I32) V128;
    I64x2ShrS "i64x2.shr_s" 0xfdcc (V128 I32) V128;
    I64x2ShrU "i64x2.shr_u" 0xfdcd (V128 I32) V128;
    I64x2Add "i64x2.add" 0xfdce (V128 V128) V128;
    I64x2Sub "i64x2.sub" 0xfdd1 (V128 V128) V128;
    I64x2Mul "i64x2.mul" 0xfdd5 (V128 V128) V128;
    I64x2Eq "i64x2.eq" 0xfdd6 (V128 V128) V128;
    I64x2Ne "i64x2.ne" 0xfdd7 (V128 V128) V128;
    I64x2LtS "i64x2.lt_s" 0xfdd8 (V128 V128) V128;
    I64x2GtS "i64x2.gt_s" 0xfdd9 (V128 V128) V128;
    I64x2LeS "i64x2.le_s" 0xfdda (V128 V128) V128;
    I64x2GeS "i64x2.ge_s" 0xfddb (V128 V128) V128;
    I64x2ExtmulLowI32x4S "i64x2.extmul_low_i32x4_s" 0xfddc (V128 V128) V128;
    I64x2ExtmulHighI32x4S "i64x2.extmul_high_i32x4_s" 0xfddd (V128 V128) V128;
    I64x2ExtmulLowI32x4U "i64x2.extmul_low_i32x4_u" 0xfdde (V128 V128) V128;
    I64x2ExtmulHighI32x4U "i64x2.extmul_high_i32x4_u" 0xfddf (V128 V128) V128;
    F32x4Abs "f32x4.abs" 0xfde0 (V128) V128;
    F32x4Neg "f32x4.neg" 0xfde1 (V128) V128;
    F32x4Sqrt "f32x4.sqrt" 0xfde3 (V128) V128;
    F32x4Add "f32x4.add" 0xfde4 (V128 V128) V128;
    F32x4Sub "f32x4.sub" 0xfde5 (V128 V128) V128;
    F32x4Mul "f32x4.mul" 0xfde6 (V128 V128) V128;
    F32x4Div "f32x4.div" 0xfde7 (V128 V128) V128;
    F32x4Min "f32x4.min" 0xfde8 (V128 V128) V128;
    F32x4Max "f32x4.max" 0xfde9 (V128 V128) V128;
    F32x4Pmin "f32x4.pmin" 0xfdea (V128 V128) V128;
    F32x4Pmax "f32x4.pmax" 0xfdeb (V128 V128) V128;
    F64x2Abs "f64x2.abs" 0xfdec (V128) V128;
    F64x2Neg "f64x2.neg" 0xfded (V128) V128;
    F64x2Sqrt "f64x2.sqrt" 0xfdef (V128) V128;
    F64x2Add "f64x2.add" 0xfdf0 (V128 V128) V128;
    F64x2Sub "f64x2.sub" 0xfdf1 (V128 V128) V128;
    F64x2Mul "f64x2.mul" 0xfdf2 (V128 V128) V128;
    F64x2Div "f64x2.div" 0xfdf3 (V128 V128) V128;
    F64x2Min "f64x2.min" 0xfdf4 (V128 V128) V128;
    F64x2Max "f64x2.max" 0xfdf5 (V128 V128) V128;
    F64x2Pmin "f64x2.pmin" 0xfdf6 (V128 V128) V128;
    F64x2Pmax "f64x2.pmax" 0xfdf7 (V128 V128) V128;
    I32x4TruncSatF32x4S "i32x4.trunc_sat_f32x4_s" 0xfdf8 (V128) V128;
    I32x4TruncSatF32x4U "i32x4.trunc_sat_f32x4_u" 0xfdf9 (V128) V128;
    F32x4ConvertI32x4S "f32x4.convert_i32x4_s" 0xfdfa (V128) V128;
    F32x4ConvertI32x4U "f32x4.convert_i32x4_u" 0xfdfb (V128) V128;
    I32x4TruncSatF64x2SZero "i32x4.trunc_sat_f64x2_s_zero" 0xfdfc (V128) V128;
    I32x4TruncSatF64x2UZero "i32x4.trunc_sat_f64x2_u_zero" 0xfdfd (V128) V128;
    F64x2ConvertLowI32x4S "f64x2.convert_low_i32x4_s" 0xfdfe (V128) V128;
    F64x2ConvertLowI32x4U "f64x2.convert_low_i32x4_u" 0xfdff (V128) V128;
}
