//! Removes checks that cannot fail, and learns from those that remain.

use cilica_ir::Prim::*;
use cilica_ir::{Op, Value};

use super::facts::Fact;
use super::ranges::{MAX, Range};
use super::{Outcome, Simplifier};
use crate::pipeline::Pass;
use cilica_ir::integer::Width;

/// An access this close to null faults on every system.
const NULL_PAGE: u64 = 4096;

impl Simplifier<'_> {
    pub(super) fn reduce_null_check(&mut self, value: Value) -> Outcome {
        if self.function.constant(value) == Some(0) {
            return Outcome::Throws;
        }
        if self.is_non_null(value) {
            return Outcome::Remove;
        }
        if let Op::Retype(inner) = *self.function.op(value) {
            return Outcome::Op(Op::NullCheck(inner));
        }
        // The fields of a struct, and the elements of a span, then share one check.
        if let Some((base, offset)) = self.base_of(value)
            && self.enabled.contains(Pass::NullChecks)
            && self.is_member_offset(offset)
        {
            return Outcome::Op(Op::NullCheck(base));
        }
        self.facts.add(value, Fact::Truth(true));
        Outcome::Keep
    }

    /// Whether an offset is a field's or a checked index's, and so cannot turn null into a valid address.
    fn is_member_offset(&self, offset: Value) -> bool {
        if let Some(bytes) = self.function.constant(offset) {
            return bytes < NULL_PAGE;
        }
        let scaled = self.with_constant(offset, I32Shl).or(self.with_constant(offset, I32Mul));
        let index = scaled.map_or(offset, |(index, _)| index);
        self.facts.about(index).any(|fact| matches!(fact, Fact::Compares(I32LtU, _)))
    }

    pub(super) fn assume_length(&mut self, length: Value) {
        if self.range(length).low < 0 {
            self.facts.add(length, Fact::Within(Range::new(0, MAX)));
        }
    }

    pub(super) fn reduce_bounds_check(&mut self, index: Value, length: Value) -> Outcome {
        self.assume_length(length);
        let verdict = self.decide(I32LtU, Width::Narrow, index, length);
        self.assume_comparison(I32LtU, index, length);
        match verdict {
            Some(true) => Outcome::Remove,
            Some(false) => Outcome::Throws,
            None => Outcome::Keep,
        }
    }

    pub(super) fn reduce_check(&mut self, condition: Value) -> Outcome {
        match self.truth(condition) {
            Some(true) => Outcome::Throws,
            Some(false) => Outcome::Remove,
            None => {
                self.assume(condition, false);
                Outcome::Keep
            }
        }
    }
}
