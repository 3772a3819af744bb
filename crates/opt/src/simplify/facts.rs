//! What the branches and checks that dominate a point say about values, and the questions that this answers.

use std::cell::Cell;

use cilica_ir::Prim::{self, *};
use cilica_ir::{Function, Op, SecondaryMap, Ty, Value};

use super::Simplifier;
use super::ranges::Range;
use crate::Class;
use crate::edit::table;
use crate::pipeline::Pass;
use cilica_ir::integer::{Width, negated, swapped};

/// How many of a value's latest facts are consulted.
const RECENT: usize = 12;

#[derive(Clone, Copy)]
pub enum Fact {
    /// Whether the value is other than zero.
    Truth(bool),
    /// The value, on the left, compares so with another.
    Compares(Prim, Value),
    Within(Range),
    Instance(Class),
}

/// A stack of facts, through which each value's are linked.
pub struct Facts {
    /// One more than the index of each value's latest fact.
    latest: SecondaryMap<Value, u32>,
    stack: Vec<(Value, Fact, u32)>,
    /// The steps left for the current question.
    pub fuel: Cell<u32>,
}

impl Facts {
    pub fn new(function: &Function) -> Self {
        Self { latest: table(function.values.len()), stack: Vec::new(), fuel: Cell::new(0) }
    }

    pub fn mark(&self) -> usize {
        self.stack.len()
    }

    pub fn forget_since(&mut self, mark: usize) {
        for (value, _, previous) in self.stack.drain(mark..).rev() {
            self.latest[value] = previous;
        }
    }

    pub fn add(&mut self, value: Value, fact: Fact) {
        self.stack.push((value, fact, self.latest[value]));
        self.latest[value] = self.stack.len() as u32;
    }

    pub fn about(&self, value: Value) -> impl Iterator<Item = Fact> + Clone {
        let entry = |link: u32| self.stack.get(link.wrapping_sub(1) as usize);
        std::iter::successors(entry(self.latest[value]), move |last| entry(last.2)).map(|entry| entry.1).take(RECENT)
    }
}

// The five ways in which two integers can relate: equal, or in either order signed and in either order unsigned.
const EQUAL: u8 = 0b00001;
const LESS_SIGNED: u8 = 0b00110;
const LESS_UNSIGNED: u8 = 0b01010;
const SAME_SIGN: u8 = 0b10011;
const ANY: u8 = 0b11111;

/// The relations in which a comparison holds.
fn relations(comparison: Prim) -> u8 {
    match comparison {
        I32Eq => EQUAL,
        I32LtS => LESS_SIGNED,
        I32LtU => LESS_UNSIGNED,
        I32LeS => LESS_SIGNED | EQUAL,
        I32LeU => LESS_UNSIGNED | EQUAL,
        other => ANY & !relations(negated(other)),
    }
}

impl Simplifier<'_> {
    pub(super) fn assume(&mut self, condition: Value, holds: bool) {
        self.assume_within(condition, holds, 3);
    }

    fn assume_within(&mut self, condition: Value, holds: bool, depth: u32) {
        let (condition, is_negated) = self.plain_condition(condition);
        let holds = holds != is_negated;
        if self.function.constant(condition).is_some() {
            return;
        }
        self.facts.add(condition, Fact::Truth(holds));
        if let Some((prim, _, left, right)) = self.comparison(condition) {
            return self.assume_comparison(if holds { prim } else { negated(prim) }, left, right);
        }
        match (self.function.op(condition), holds) {
            (Op::Prim(I32And, operands), true) | (Op::Prim(I32Or, operands), false) if depth > 0 => {
                for operand in [operands[0], operands[1]] {
                    self.assume_within(operand, holds, depth - 1);
                }
            }
            (&Op::IsInstance([object, class]), true) => self.assume_instance(object, class, false),
            _ => {}
        }
    }

    pub(super) fn assume_comparison(&mut self, prim: Prim, left: Value, right: Value) {
        for (prim, value, other) in [(prim, left, right), (swapped(prim).unwrap_or(prim), right, left)] {
            if self.function.constant(value).is_none() {
                self.facts.add(value, Fact::Compares(prim, other));
            }
            if let Some(object) = self.object_whose_type_is(value).filter(|_| prim == I32Eq) {
                self.assume_instance(object, other, true);
            }
        }
    }

    /// Records what holds of all the arguments that a parameter gets.
    pub(super) fn assume_merge(&mut self, param: Value, args: &[Value]) {
        match self.function.ty(param) {
            Ty::Ref if args.iter().all(|&arg| self.is_non_null(arg)) => self.facts.add(param, Fact::Truth(true)),
            Ty::I32 => {
                let widen = |all: Range, &arg| Some(all.union(self.range(arg))).filter(|&all| all != Range::FULL);
                if let Some(range) = args.iter().try_fold(Range::EMPTY, widen) {
                    self.facts.add(param, Fact::Within(range));
                }
            }
            _ => {}
        }
    }

    fn recorded_truth(&self, value: Value) -> Option<bool> {
        self.facts.about(value).find_map(|fact| if let Fact::Truth(holds) = fact { Some(holds) } else { None })
    }

    /// Whether an `i32` is other than zero.
    pub(super) fn truth(&self, value: Value) -> Option<bool> {
        if let Some(bits) = self.function.constant(value) {
            return Some(bits != 0);
        }
        if let Some(holds) = self.recorded_truth(value) {
            return Some(holds);
        }
        if let Some((prim, width, left, right)) = self.comparison(value) {
            return self.decide(prim, width, left, right);
        }
        if self.is_non_null(value) {
            return Some(true);
        }
        let range = self.range(value);
        (range.low > 0 || range.high < 0).then_some(true).or((range == Range::point(0)).then_some(false))
    }

    pub(super) fn is_non_null(&self, mut value: Value) -> bool {
        for _ in 0..4 {
            match *self.function.op(value) {
                Op::Const(bits) => return bits != 0,
                Op::Symbol(_, offset) | Op::LocalAddress(_, offset) => return offset as i32 >= 0,
                Op::New(..) | Op::NewArray(..) => return true,
                _ if !self.enabled.contains(Pass::NullChecks) => return false,
                _ if self.this == Some(value) || self.recorded_truth(value) == Some(true) => return true,
                Op::Retype(inner) => value = inner,
                _ => match self.base_of(value) {
                    Some((base, _)) => value = base,
                    None => return false,
                },
            }
        }
        false
    }

    /// The pointer and the offset from which a reference is derived.
    pub(super) fn base_of(&self, value: Value) -> Option<(Value, Value)> {
        let (_, left, right) =
            self.binary(value).filter(|found| found.0 == I32Add && self.function.ty(value) == Ty::Ref)?;
        let is_pointer = |value| {
            self.function.ty(value) == Ty::Ref
                || matches!(self.function.op(value), Op::Symbol(..) | Op::LocalAddress(..))
        };
        [(left, right), (right, left)].into_iter().find(|&(base, _)| is_pointer(base))
    }

    /// Whether a comparison holds.
    pub(super) fn decide(&self, prim: Prim, width: Width, left: Value, right: Value) -> Option<bool> {
        let asked = relations(prim);
        let verdict =
            |possible: u8| (possible & !asked == 0).then_some(true).or((possible & asked == 0).then_some(false));
        if left == right {
            return verdict(EQUAL);
        }
        if let Some(are_equal) = self.are_same_object(left, right) {
            return verdict(if are_equal { EQUAL } else { ANY & !EQUAL });
        }
        if !self.enabled.contains(Pass::RangeChecks) {
            return None;
        }
        let mut possible = self.facts.about(left).fold(ANY, |possible, fact| match fact {
            Fact::Compares(known, other) if other == right => possible & relations(known),
            _ => possible,
        });
        if width == Width::Wide || self.function.ty(left) == Ty::Ref || verdict(possible).is_some() {
            return verdict(possible);
        }
        let (a, b) = (self.range(left), self.range(right));
        for (holds, relations) in [
            (a.high < b.low, LESS_SIGNED),
            (a.high <= b.low, relations(I32LeS)),
            (a.low > b.high, relations(I32GtS)),
            (a.low >= b.high, relations(I32GeS)),
            (a.low >= 0 && b.low >= 0 || a.high < 0 && b.high < 0, SAME_SIGN),
            (a.low >= 0 && b.high < 0 || a.high < 0 && b.low >= 0, ANY & !SAME_SIGN),
        ] {
            possible &= if holds { relations } else { ANY };
        }
        if verdict(possible).is_some() || self.function.constant(right).is_some() {
            return verdict(possible);
        }
        // An ordering of two variables is searched for only if it would settle the question.
        let not_above = |range: Range, unsigned: Prim| if range.low >= 0 { relations(unsigned) } else { ANY };
        let orderings = match prim {
            I32LtS | I32LtU | I32GeS | I32GeU => [(I32LtS, left, right, -1), (I32GeS, right, left, 0)],
            I32GtS | I32GtU | I32LeS | I32LeU => [(I32LeS, left, right, 0), (I32GtS, right, left, -1)],
            _ => return None,
        };
        orderings.into_iter().find_map(|(ordering, low, high, slack)| {
            let signs = not_above(if low == left { a } else { b }, cilica_ir::integer::unsigned(ordering));
            verdict(possible & relations(ordering) & signs).filter(|_| self.is_at_most(low, high, slack))
        })
    }
}
