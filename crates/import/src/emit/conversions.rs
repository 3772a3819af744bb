//! Conversions between numbers.

use cilica_cil::Primitive;
use cilica_cil::il::Comparison;
use cilica_ir::{Access, Fault, Op, Prim, Ty, Value};
use cilica_types::Result;

use super::{Emitter, invalid};

fn is_signed(to: Primitive) -> bool {
    matches!(to, Primitive::I1 | Primitive::I2 | Primitive::I4 | Primitive::I8 | Primitive::I)
}

impl Emitter<'_> {
    fn access_of(&self, primitive: Primitive) -> Result<Access> {
        self.front.primitive(primitive).shape()?.scalar.ok_or_else(|| invalid("a conversion to a struct"))
    }

    /// `conv`. A float saturates, except that a small type truncates the saturated `int`.
    pub fn convert(&mut self, value: Value, to: Primitive) -> Result<Value> {
        use Prim::*;
        let access = self.access_of(to)?;
        let signed = is_signed(to) || access.size() < 4;
        let pick = |if_signed, if_unsigned| if signed { if_signed } else { if_unsigned };
        let prim = match (self.function.ty(value), access.ty()) {
            (Ty::I32, Ty::I64) => Some(pick(I64ExtendI32S, I64ExtendI32U)),
            (Ty::I32 | Ty::Ref, Ty::F32) => Some(F32ConvertI32S),
            (Ty::I32 | Ty::Ref, Ty::F64) => Some(F64ConvertI32S),
            (Ty::I64, Ty::F32) => Some(F32ConvertI64S),
            (Ty::I64, Ty::F64) => Some(F64ConvertI64S),
            (Ty::F32, Ty::I32) => Some(pick(I32TruncSatF32S, I32TruncSatF32U)),
            (Ty::F64, Ty::I32) => Some(pick(I32TruncSatF64S, I32TruncSatF64U)),
            (Ty::F32, Ty::I64) => Some(pick(I64TruncSatF32S, I64TruncSatF32U)),
            (Ty::F64, Ty::I64) => Some(pick(I64TruncSatF64S, I64TruncSatF64U)),
            _ => None,
        };
        let converted = match prim {
            Some(prim) => self.compute(prim, &[value]),
            None => self.coerce(value, access.ty())?,
        };
        Ok(self.normalize(converted, access))
    }

    /// `conv.r.un`, straight to the precision that is wanted, so that it rounds once.
    pub fn convert_unsigned(&mut self, value: Value, to: Ty) -> Result<Value> {
        let prim = match (self.function.ty(value).machine(), to) {
            (Ty::I32, Ty::F32) => Prim::F32ConvertI32U,
            (Ty::I32, _) => Prim::F64ConvertI32U,
            (Ty::I64, Ty::F32) => Prim::F32ConvertI64U,
            (Ty::I64, _) => Prim::F64ConvertI64U,
            _ => return self.coerce(value, to),
        };
        Ok(self.compute(prim, &[value]))
    }

    /// `conv.ovf`.
    pub fn convert_checked(&mut self, value: Value, to: Primitive, from_unsigned: bool) -> Result<Value> {
        let bits = self.access_of(to)?.size() * 8;
        let (least, greatest) = range(bits, is_signed(to));
        let from = self.function.ty(value).machine();
        if matches!(from, Ty::F32 | Ty::F64) {
            // Truncation fits if the value is strictly between the neighbours of the range. Below the least `long`
            // the next double is far off, so that bound is inclusive.
            let wide = self.coerce(value, Ty::F64)?;
            let low = if least == i128::from(i64::MIN) { (least as f64).next_down() } else { (least - 1) as f64 };
            for (comparison, bound) in [(Comparison::LeUn, low), (Comparison::GeUn, (greatest + 1) as f64)] {
                let bound = self.push(Op::Const(bound.to_bits()), Ty::F64);
                let is_outside = self.compare(comparison, wide, bound)?;
                self.check(is_outside, Fault::Overflow);
            }
            return self.convert(value, to);
        }
        let value = self.coerce(value, if from == Ty::I64 { from } else { Ty::I32 })?;
        let (own_least, own_greatest) = range(if from == Ty::I64 { 64 } else { 32 }, !from_unsigned);
        let (low, high) = (least.max(own_least), greatest.min(own_greatest));
        if (low, high) != (own_least, own_greatest) {
            let subtract = if from == Ty::I64 { Prim::I64Sub } else { Prim::I32Sub };
            let shifted = if low == 0 { value } else { self.compute_with(subtract, value, low as u64) };
            let is_outside = self.test_with(Comparison::GtUn, shifted, (high - low) as u64);
            self.check(is_outside, Fault::Overflow);
        }
        self.convert(value, if bits == 64 && from_unsigned { Primitive::U8 } else { to })
    }

    /// `ckfinite`.
    pub fn check_finite(&mut self, value: Value) -> Result<()> {
        // A value minus itself is zero unless it is infinite or not a number.
        let difference = self.arithmetic(cilica_cil::il::BinaryOp::Sub, value, value)?;
        let is_not_finite = self.compare(Comparison::NeUn, difference, difference)?;
        self.check(is_not_finite, Fault::Overflow);
        Ok(())
    }
}

fn range(bits: u32, is_signed: bool) -> (i128, i128) {
    if is_signed { (-(1 << (bits - 1)), (1 << (bits - 1)) - 1) } else { (0, (1 << bits) - 1) }
}
