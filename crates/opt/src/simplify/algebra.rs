//! Identities of scalar arithmetic. Constants go on the right. Floats get only the rules that keep every bit.

use cilica_ir::Prim::{self, *};
use cilica_ir::{Op, Ty, Value};
use smallvec::SmallVec;

use super::{Outcome, Simplifier, evaluate, vectors};
use cilica_ir::integer::{Width, is_comparison, swapped};

impl Simplifier<'_> {
    pub(super) fn reduce_retype(&mut self, value: Value, ty: Ty) -> Outcome {
        match *self.function.op(value) {
            _ if self.function.ty(value) == ty => Outcome::Value(value),
            Op::Const(_) | Op::Symbol(..) => Outcome::Op(self.function.op(value).clone()),
            Op::LocalAddress(..) => Outcome::Value(value),
            Op::Retype(original) => Outcome::Value(original),
            _ => Outcome::Keep,
        }
    }

    pub(super) fn reduce_select(&mut self, [condition, yes, no]: [Value; 3], ty: Ty) -> Outcome {
        let (plain, is_negated) = self.plain_condition(condition);
        if plain != condition {
            return Outcome::Op(Op::Select(if is_negated { [plain, no, yes] } else { [plain, yes, no] }));
        }
        if let Some(holds) = self.truth(condition).or((yes == no).then_some(true)) {
            return Outcome::Value(if holds { yes } else { no });
        }
        match (self.function.constant(yes), self.function.constant(no)) {
            (Some(1), Some(0)) if ty == Ty::I32 => self.against(Width::Narrow, I32Ne, condition, 0),
            (Some(0), Some(1)) if ty == Ty::I32 => Outcome::prim(I32Eqz, &[condition]),
            (_, Some(0)) if yes == condition => Outcome::Value(yes),
            _ => Outcome::Keep,
        }
    }

    pub(super) fn reduce_prim(&mut self, prim: Prim, operands: &[Value], ty: Ty) -> Outcome {
        if prim.opcode().0 == 0xfd {
            return vectors::reduce_prim(self.function, prim, operands);
        }
        let constants: Option<SmallVec<[u64; 2]>> =
            operands.iter().map(|&value| self.function.constant(value)).collect();
        if let Some(constants) = constants {
            return evaluate(prim, &constants).map_or(Outcome::Keep, Outcome::Constant);
        }
        let outcome = match (Width::split(prim), operands) {
            (Some((I32Eqz, width)), &[operand]) => self.reduce_is_zero(width, operand),
            (Some((narrow, width)), &[left, right]) => self.reduce_integer(narrow, width, left, right, ty),
            (_, &[operand]) => self.reduce_unary(prim, operand),
            (_, &[left, right]) => self.reduce_float(prim, left, right),
            _ => None,
        };
        outcome.unwrap_or(Outcome::Keep)
    }

    /// An operation whose right operand is a constant.
    pub(super) fn against(&mut self, width: Width, prim: Prim, left: Value, right: u64) -> Outcome {
        Outcome::prim(width.prim(prim), &[left, self.constant(right & width.mask(), width.ty())])
    }

    fn reduce_integer(&mut self, prim: Prim, width: Width, left: Value, right: Value, ty: Ty) -> Option<Outcome> {
        if self.function.constant(left).is_some()
            && let Some(prim) = swapped(prim)
        {
            return Some(Outcome::prim(width.prim(prim), &[right, left]));
        }
        if is_comparison(prim) {
            return self.reduce_comparison(prim, width, left, right);
        }
        let is_natural = |value| self.range(value).low >= 0;
        if matches!(prim, I32DivS | I32RemS) && width == Width::Narrow && is_natural(right) && is_natural(left) {
            return Some(Outcome::prim(if prim == I32DivS { I32DivU } else { I32RemU }, &[left, right]));
        }
        if let Some(number) = self.function.constant(right) {
            return self.reduce_with_constant(prim, width, left, number, ty);
        }
        let operands_of =
            |value, prim| self.binary(value).filter(|found| found.0 == width.prim(prim)).map(|(_, a, b)| (a, b));
        Some(match prim {
            I32Sub | I32Xor if left == right => Outcome::Constant(0),
            I32And | I32Or if left == right => Outcome::Value(left),
            I32Sub if ty != Ty::Ref => match operands_of(left, I32Add)? {
                (first, other) | (other, first) if first == right => Outcome::Value(other),
                _ => return None,
            },
            I32Shl | I32ShrS | I32ShrU | I32Rotl | I32Rotr => {
                Outcome::prim(width.prim(prim), &[left, self.unmasked_count(width, right)?])
            }
            I32Or => {
                let shifts = |up, down| operands_of(up, I32Shl).zip(operands_of(down, I32ShrU));
                let ((value, up), (same, down)) = shifts(left, right).or_else(|| shifts(right, left))?;
                let complements = |count, other| match (self.function.constant(count), self.function.constant(other)) {
                    (Some(count), Some(other)) => count.wrapping_add(other) == width.bits(),
                    _ => operands_of(other, I32Sub).is_some_and(|(bits, subtracted)| {
                        subtracted == count && self.function.constant(bits) == Some(width.bits())
                    }),
                };
                if value != same || !(complements(up, down) || complements(down, up)) {
                    return None;
                }
                Outcome::prim(width.prim(I32Rotl), &[value, up])
            }
            _ => return None,
        })
    }

    /// A shift's count without a mask that the shift applies anyway.
    fn unmasked_count(&mut self, width: Width, count: Value) -> Option<Value> {
        let is_redundant = |&(_, mask): &(Value, u64)| !mask & (width.bits() - 1) == 0;
        if let Some((extend @ (I64ExtendI32S | I64ExtendI32U), narrow)) = self.unary(count) {
            let (plain, _) = self.with_constant(narrow, I32And).filter(is_redundant)?;
            return Some(self.emit_prim(extend, &[plain]));
        }
        Some(self.with_constant(count, width.prim(I32And)).filter(is_redundant)?.0)
    }

    fn reduce_with_constant(&mut self, prim: Prim, width: Width, left: Value, number: u64, ty: Ty) -> Option<Outcome> {
        let is_shift = matches!(prim, I32Shl | I32ShrS | I32ShrU | I32Rotl | I32Rotr);
        let (is_ones, log) = (number == width.mask(), u64::from(number.trailing_zeros()));
        Some(match (prim, number) {
            (I32Add | I32Sub | I32Or | I32Xor, 0) | (I32Mul | I32DivS | I32DivU, 1) => Outcome::Value(left),
            (I32Mul | I32And, 0) | (I32RemS | I32RemU, 1) => Outcome::Constant(0),
            (_, 0) if is_shift => Outcome::Value(left),
            _ if is_shift && number >= width.bits() => self.against(width, prim, left, number % width.bits()),
            (I32And, _) if is_ones => Outcome::Value(left),
            (I32Or, _) if is_ones => Outcome::Constant(number),
            (I32Sub, _) => self.against(width, I32Add, left, number.wrapping_neg()),
            (I32Mul, _) if number.is_power_of_two() => self.against(width, I32Shl, left, log),
            (I32DivU, _) if number.is_power_of_two() => self.against(width, I32ShrU, left, log),
            (I32RemU, _) if number.is_power_of_two() => self.against(width, I32And, left, number - 1),
            (I32And, _) if self.possible_bits(width, left) & !number == 0 => Outcome::Value(left),
            (I32And, _) if self.possible_bits(width, left) & number == 0 => Outcome::Constant(0),
            (I32And, _) if let Some(plain) = self.without_high_bits(width, left, number) => {
                self.against(width, I32And, plain, number)
            }
            (I32ShrU, _) if self.possible_bits(width, left) >> number == 0 => Outcome::Constant(0),
            (I32Xor, 1) if width == Width::Narrow && self.is_integer_test(left) => Outcome::prim(I32Eqz, &[left]),
            (I32Add, _) if let Op::Symbol(symbol, offset) = *self.function.op(left) => {
                Outcome::Op(Op::Symbol(symbol, offset.wrapping_add(number as u32)))
            }
            _ => {
                let same_type = self.function.ty(left) == ty;
                let (inner, first) = self.with_constant(left, width.prim(prim)).filter(|_| same_type)?;
                let both = match prim {
                    I32Add | I32Mul | I32And | I32Or | I32Xor => evaluate(width.prim(prim), &[first, number])?,
                    I32Shl | I32ShrS | I32ShrU => Some(first + number).filter(|&sum| sum < width.bits())?,
                    _ => return None,
                };
                self.against(width, prim, inner, both)
            }
        })
    }

    /// A simpler value that agrees with this one in the bits of `mask`.
    pub(super) fn without_high_bits(&self, width: Width, value: Value, mask: u64) -> Option<Value> {
        match self.unary(value) {
            Some((I32Extend8S, plain)) if mask <= 0xff => return Some(plain),
            Some((I32Extend16S, plain)) if mask <= 0xffff => return Some(plain),
            _ => {}
        }
        let (prim, left, right) = self.binary(value)?;
        match Width::split(prim)?.0 {
            I32And => Some(left).filter(|_| self.function.constant(right).is_some_and(|kept| mask & !kept == 0)),
            I32Or if self.possible_bits(width, right) & mask == 0 => Some(left),
            I32Or if self.possible_bits(width, left) & mask == 0 => Some(right),
            _ => None,
        }
    }

    /// The bits that may be set.
    fn possible_bits(&self, width: Width, value: Value) -> u64 {
        let filled = |value| {
            let range = self.range(value);
            if range.low < 0 { u32::MAX.into() } else { (range.high as u64 + 1).next_power_of_two() - 1 }
        };
        let plain = |value| match self.unary(value) {
            Some((I64ExtendI32U, narrow)) => filled(narrow),
            _ if width == Width::Narrow => filled(value),
            _ => u64::MAX,
        };
        if let Some((_, mask)) = self.with_constant(value, width.prim(I32And)) {
            mask & plain(value)
        } else if let Some((inner, count)) = self.with_constant(value, width.prim(I32Shl)) {
            plain(inner) << (count % width.bits()) & width.mask()
        } else {
            self.function.constant(value).unwrap_or_else(|| plain(value))
        }
    }

    fn reduce_unary(&mut self, prim: Prim, operand: Value) -> Option<Outcome> {
        Some(match (prim, self.unary(operand)) {
            (I32WrapI64, Some((I64ExtendI32S | I64ExtendI32U, value)))
            | (I32ReinterpretF32, Some((F32ReinterpretI32, value)))
            | (F32ReinterpretI32, Some((I32ReinterpretF32, value)))
            | (I64ReinterpretF64, Some((F64ReinterpretI64, value)))
            | (F64ReinterpretI64, Some((I64ReinterpretF64, value)))
            | (F32Neg, Some((F32Neg, value)))
            | (F64Neg, Some((F64Neg, value))) => Outcome::Value(value),
            (I32Extend8S | I32Extend16S, _) => {
                let (range, limit) = (self.range(operand), if prim == I32Extend8S { 0x7f } else { 0x7fff });
                if -limit - 1 <= range.low && range.high <= limit {
                    return Some(Outcome::Value(operand));
                }
                Outcome::prim(prim, &[self.without_high_bits(Width::Narrow, operand, limit as u64 * 2 + 1)?])
            }
            (I32WrapI64, _) => return self.reduce_wrap(operand),
            _ => return None,
        })
    }

    /// Undoes 64-bit arithmetic on 32-bit numbers, and the packing of two halves.
    fn reduce_wrap(&mut self, wide: Value) -> Option<Outcome> {
        if let Some(low) = self.without_high_bits(Width::Wide, wide, u32::MAX.into()) {
            return Some(Outcome::prim(I32WrapI64, &[low]));
        }
        if let Some((packed, 32)) = self.with_constant(wide, I64ShrU) {
            let high = self.without_high_bits(Width::Wide, packed, u64::MAX << 32).unwrap_or(packed);
            let (half, _) = self.with_constant(high, I64Shl).filter(|&(_, count)| count == 32)?;
            return Some(Outcome::prim(I32WrapI64, &[half]));
        }
        let (prim, left, right) = self.binary(wide)?;
        let is_narrow = |value| {
            self.function.constant(value).is_some()
                || matches!(self.unary(value), Some((I64ExtendI32S | I64ExtendI32U, _)))
        };
        let keeps_low_bits = matches!(prim, I64Add | I64Sub | I64Mul | I64And | I64Or | I64Xor)
            || prim == I64Shl && self.function.constant(right).is_some_and(|count| count < 32);
        if !(keeps_low_bits && is_narrow(left) && is_narrow(right)) {
            return None;
        }
        let operands = [left, right].map(|value| self.emit_prim(I32WrapI64, &[value]));
        Some(Outcome::prim(Width::split(prim)?.0, &operands))
    }

    /// Division by a power of two is multiplication by its reciprocal, if that is a normal number too.
    fn reduce_float(&mut self, prim: Prim, left: Value, right: Value) -> Option<Outcome> {
        let (multiply, fraction_bits, bias) = match prim {
            F32Div => (F32Mul, 23, 127),
            F64Div => (F64Mul, 52, 1023),
            _ => return None,
        };
        let divisor = self.function.constant(right).filter(|bits| bits.trailing_zeros() >= fraction_bits)?;
        let exponent = Some(divisor >> fraction_bits).filter(|exponent| (1..2 * bias).contains(exponent))?;
        let reciprocal = self.constant((2 * bias - exponent) << fraction_bits, prim.result());
        Some(Outcome::prim(multiply, &[left, reciprocal]))
    }
}
