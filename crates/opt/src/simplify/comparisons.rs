//! Folds comparisons, and gives those that remain one form.

use cilica_ir::Prim::{self, *};
use cilica_ir::{Op, Value};

use super::{Outcome, Simplifier};
use cilica_ir::integer::{Width, is_comparison, is_test, is_unsigned, negated, unsigned};

impl Simplifier<'_> {
    /// The comparison, by its 32-bit name, that defines a value.
    pub(super) fn comparison(&self, value: Value) -> Option<(Prim, Width, Value, Value)> {
        let (prim, left, right) = self.binary(value)?;
        let (prim, width) = Width::split(prim).filter(|&(prim, _)| is_comparison(prim))?;
        Some((prim, width, left, right))
    }

    pub(super) fn is_integer_test(&self, value: Value) -> bool {
        self.comparison(value).is_some() || matches!(self.unary(value), Some((I32Eqz | I64Eqz, _)))
    }

    pub(super) fn is_boolean(&self, value: Value) -> bool {
        match self.function.op(value) {
            Op::Prim(prim, _) => is_test(*prim),
            op => matches!(op, Op::IsInstance(_)),
        }
    }

    /// Looks through tests against zero. The flag says that an odd number of them were negations.
    pub(super) fn plain_condition(&self, condition: Value) -> (Value, bool) {
        let (mut plain, mut is_negated) = (self.function.resolve(condition), false);
        loop {
            let inner = match self.function.op(plain) {
                Op::Prim(I32Eqz, operands) => {
                    is_negated = !is_negated;
                    operands[0]
                }
                Op::Retype(value) => *value,
                _ if let Some((value, 0)) = self.with_constant(plain, I32Ne) => value,
                _ => return (plain, is_negated),
            };
            plain = self.function.resolve(inner);
        }
    }

    pub(super) fn reduce_is_zero(&mut self, width: Width, value: Value) -> Option<Outcome> {
        if width == Width::Narrow
            && let Some(holds) = self.truth(value)
        {
            return Some(Outcome::Constant((!holds).into()));
        }
        if let Some((prim, width, left, right)) = self.comparison(value) {
            return Some(Outcome::prim(width.prim(negated(prim)), &[left, right]));
        }
        Some(match self.function.op(value) {
            Op::Prim(I64ExtendI32S | I64ExtendI32U, operands) => Outcome::prim(I32Eqz, operands),
            Op::Prim(I32Eqz, operands) => self.against(Width::Narrow, I32Ne, operands[0], 0),
            Op::Prim(I64Eqz, operands) => self.against(Width::Wide, I32Ne, operands[0], 0),
            Op::Prim(F32Eq, operands) => Outcome::prim(F32Ne, operands),
            Op::Prim(F32Ne, operands) => Outcome::prim(F32Eq, operands),
            Op::Prim(F64Eq, operands) => Outcome::prim(F64Ne, operands),
            Op::Prim(F64Ne, operands) => Outcome::prim(F64Eq, operands),
            _ => return None,
        })
    }

    pub(super) fn reduce_comparison(&mut self, prim: Prim, width: Width, left: Value, right: Value) -> Option<Outcome> {
        match (prim, self.function.constant(right)) {
            (I32Eq | I32LeU, Some(0)) | (I32LtU, Some(1)) => return Some(Outcome::prim(width.prim(I32Eqz), &[left])),
            (I32GtU, Some(0)) | (I32GeU, Some(1)) => return Some(self.against(width, I32Ne, left, 0)),
            (I32LtU, Some(0)) => return Some(Outcome::Constant(0)),
            (I32GeU, Some(0)) => return Some(Outcome::Constant(1)),
            (I32Ne, Some(0)) | (I32Eq, Some(1)) if self.is_boolean(left) => return Some(Outcome::Value(left)),
            (I32Ne, Some(1)) if self.is_boolean(left) => return Some(Outcome::prim(I32Eqz, &[left])),
            (I32Ne, Some(0)) if width == Width::Narrow => {
                return self.truth(left).map(|holds| Outcome::Constant(holds.into()));
            }
            _ => {}
        }
        if let Some(holds) = self.decide(prim, width, left, right) {
            return Some(Outcome::Constant(holds.into()));
        }
        // Both extensions keep unsigned order, and a signed one keeps signed order too.
        let (extend, left) = self.unary(left).filter(|(prim, _)| matches!(prim, I64ExtendI32S | I64ExtendI32U))?;
        let right = match self.function.constant(right) {
            Some(number) if super::evaluate(extend, &[(number as u32).into()]) == Some(number) => {
                self.constant((number as u32).into(), cilica_ir::Ty::I32)
            }
            _ => self.unary(right).filter(|&(prim, _)| prim == extend)?.1,
        };
        let keeps_kind = extend == I64ExtendI32S || is_unsigned(prim);
        Some(Outcome::prim(if keeps_kind { prim } else { unsigned(prim) }, &[left, right]))
    }
}
