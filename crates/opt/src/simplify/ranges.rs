//! Bounds on 32-bit integers, read as signed. They are kept in 64 bits, so any step that could wrap is noticed.

use cilica_ir::Prim::{self, *};
use cilica_ir::{Access, EntitySet, Function, Op, Ty, Value};

use super::Simplifier;
use super::facts::Fact;
use crate::edit::{insts, length_source};
use crate::pipeline::Pass;
use cilica_ir::integer::is_unsigned;

pub const MIN: i64 = i32::MIN as i64;
pub const MAX: i64 = i32::MAX as i64;
/// `Array.MaxLength`.
const LONGEST_ARRAY: i64 = 0x7fff_ffc7;
const DEPTH: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Range {
    pub low: i64,
    pub high: i64,
}

impl Range {
    pub const FULL: Self = Self { low: MIN, high: MAX };
    pub const EMPTY: Self = Self { low: MAX, high: MIN };

    pub fn point(number: i64) -> Self {
        Self { low: number, high: number }
    }

    /// Everything, if a bound has overflowed.
    pub fn new(low: i64, high: i64) -> Self {
        if MIN <= low && low <= high && high <= MAX { Self { low, high } } else { Self::FULL }
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Facts contradict one another only in code that never runs, where any answer will do.
    fn clamp(self, low: i64, high: i64) -> Self {
        let (low, high) = (self.low.max(low), self.high.min(high));
        if low <= high { Self { low, high } } else { self }
    }

    fn without(self, number: i64) -> Self {
        self.clamp(self.low + i64::from(self.low == number), self.high - i64::from(self.high == number))
    }

    /// What remains if a number in this range compares so with one in `other`.
    pub fn given(self, comparison: Prim, other: Self) -> Self {
        match comparison {
            I32Eq => self.clamp(other.low, other.high),
            I32Ne if other.low == other.high => self.without(other.low),
            I32LtS => self.clamp(MIN, other.high - 1),
            I32LeS => self.clamp(MIN, other.high),
            I32GtS => self.clamp(other.low + 1, MAX),
            I32GeS => self.clamp(other.low, MAX),
            I32LtU if other.low >= 0 => self.clamp(0, other.high - 1),
            I32LeU if other.low >= 0 => self.clamp(0, other.high),
            I32GtU if self.low >= 0 => self.clamp(other.low.max(0) + 1, MAX),
            I32GeU if self.low >= 0 => self.clamp(other.low, MAX),
            _ => self,
        }
    }

    fn of_access(access: Access) -> Self {
        match access {
            Access::I8 => Self::new(-0x80, 0x7f),
            Access::U8 => Self::new(0, 0xff),
            Access::I16 => Self::new(-0x8000, 0x7fff),
            Access::U16 => Self::new(0, 0xffff),
            _ => Self::FULL,
        }
    }

    fn of_binary(prim: Prim, a: Self, b: Self) -> Self {
        let count = (b.low == b.high).then_some(b.low & 31);
        match (prim, count) {
            (I32Add, _) => Self::new(a.low + b.low, a.high + b.high),
            (I32Sub, _) => Self::new(a.low - b.high, a.high - b.low),
            (I32Mul, _) if a.low >= 0 && b.low >= 0 => Self::new(a.low * b.low, a.high * b.high),
            (I32And, _) => {
                [a, b].iter().filter(|side| side.low >= 0).fold(Self::FULL, |all, side| all.clamp(0, side.high))
            }
            (I32Or | I32Xor, _) if a.low >= 0 && b.low >= 0 => {
                Self::new(0, (a.high.max(b.high) as u64 + 1).next_power_of_two() as i64 - 1)
            }
            (I32Shl, Some(count)) => Self::new(a.low << count, a.high << count),
            (I32ShrU, Some(count)) if a.low < 0 => Self::new(0, i64::from(u32::MAX) >> count),
            (I32ShrS | I32ShrU, Some(count)) => Self::new(a.low >> count, a.high >> count),
            (I32ShrS | I32ShrU, None) if a.low >= 0 => Self::new(0, a.high),
            (I32DivS, _) if b.low > 0 => Self::new(a.low.min(0) / b.low, a.high.max(0) / b.low),
            (I32DivU, _) if b.low > 0 => Self::new(0, if a.low >= 0 { a.high } else { u32::MAX.into() } / b.low),
            (I32RemU, _) if b.low >= 0 => Self::new(0, b.high - 1),
            (I32RemS, _) if b.low >= 0 => Self::new(if a.low >= 0 { 0 } else { 1 - b.high }, b.high - 1),
            _ => Self::FULL,
        }
    }
}

/// The references that are indexed somewhere. Where these have their length, a type's data has its flags.
pub fn find_arrays(function: &Function) -> EntitySet<Value> {
    let array = |(_, op): (Value, &Op)| match op {
        Op::BoundsCheck([_, length]) => length_source(function, function.op(*length)),
        _ => None,
    };
    let mut arrays = EntitySet::new();
    arrays.extend(insts(function).filter_map(array));
    arrays
}

impl Simplifier<'_> {
    pub(super) fn range(&self, value: Value) -> Range {
        self.facts.fuel.set(24);
        self.range_within(value, DEPTH)
    }

    fn spend(&self) -> bool {
        let fuel = self.facts.fuel.get();
        self.facts.fuel.set(fuel.saturating_sub(1));
        fuel > 0
    }

    fn range_within(&self, value: Value, depth: u32) -> Range {
        if let Some(bits) = self.function.constant(value) {
            return Range::point((bits as i32).into());
        }
        if self.function.ty(value) != Ty::I32 || depth == 0 || !self.spend() {
            return Range::FULL;
        }
        let mut range = self.range_by_definition(value, depth - 1);
        if !self.enabled.contains(Pass::RangeChecks) {
            return range;
        }
        // Lower bounds that are unsigned, and excluded values, help only once the sign is known.
        for is_second_round in [false, true] {
            for fact in self.facts.about(value) {
                range = match fact {
                    Fact::Within(bounds) => range.clamp(bounds.low, bounds.high),
                    Fact::Truth(false) => Range::point(0),
                    Fact::Truth(true) => range.without(0),
                    Fact::Compares(prim, other) if matches!(prim, I32GtU | I32GeU | I32Ne) == is_second_round => {
                        range.given(prim, self.range_within(other, (depth - 1).min(2)))
                    }
                    _ => range,
                };
            }
        }
        range
    }

    fn range_by_definition(&self, value: Value, depth: u32) -> Range {
        let range = |value| self.range_within(value, depth);
        match *self.function.op(value) {
            _ if self.is_boolean(value) => Range::new(0, 1),
            ref op if length_source(self.function, op).is_some_and(|base| self.arrays.contains(base)) => {
                Range::new(0, LONGEST_ARRAY)
            }
            Op::Load(_, access) => Range::of_access(access),
            Op::Select([_, yes, no]) => range(yes).union(range(no)),
            Op::Prim(I32Extend8S, _) | Op::Lanes(I8x16ExtractLaneS, ..) => Range::of_access(Access::I8),
            Op::Prim(I32Extend16S, _) | Op::Lanes(I16x8ExtractLaneS, ..) => Range::of_access(Access::I16),
            Op::Lanes(I8x16ExtractLaneU, ..) => Range::of_access(Access::U8),
            Op::Prim(I8x16Bitmask, _) | Op::Lanes(I16x8ExtractLaneU, ..) => Range::of_access(Access::U16),
            Op::Prim(I32Clz | I32Ctz | I32Popcnt, _) => Range::new(0, 32),
            Op::Prim(prim, ref operands) if operands.len() == 2 => {
                Range::of_binary(prim, range(operands[0]), range(operands[1]))
            }
            _ => Range::FULL,
        }
    }

    /// Whether `a <= b + slack`, in unbounded arithmetic.
    pub(super) fn is_at_most(&self, a: Value, b: Value, slack: i64) -> bool {
        self.facts.fuel.set(96);
        self.is_at_most_within(a, b, slack, DEPTH)
    }

    fn is_at_most_within(&self, a: Value, b: Value, slack: i64, depth: u32) -> bool {
        if a == b {
            return slack >= 0;
        }
        if depth == 0 || !self.spend() {
            return false;
        }
        let range = |value| self.range_within(value, 2);
        let is_natural = |value| range(value).low >= 0;
        let holds = |a, b, slack| self.is_at_most_within(a, b, slack, depth - 1);
        let exact_sum = |value| {
            let (base, addend) = self.with_constant(value, I32Add)?;
            let (bounds, addend) = (range(base), i64::from(addend as i32));
            (bounds.low + addend >= MIN && bounds.high + addend <= MAX).then_some((base, addend))
        };
        let by_definition = || match self.binary(a) {
            Some((I32And, left, right)) => {
                [right, left].into_iter().any(|side| is_natural(side) && holds(side, b, slack))
            }
            Some((I32RemU, _, divisor)) => is_natural(divisor) && holds(divisor, b, slack + 1),
            Some((I32RemS, _, divisor)) => is_natural(divisor) && holds(divisor, b, slack + 1),
            Some((I32ShrS | I32ShrU | I32DivU, left, _)) => is_natural(left) && holds(left, b, slack),
            Some((I32Sub, left, right)) => {
                let subtracted = range(right);
                subtracted.low >= 0
                    && range(left).low - subtracted.high >= MIN
                    && holds(left, b, slack + subtracted.low)
            }
            _ => false,
        };
        let by_fact = |fact| match fact {
            Fact::Compares(prim @ (I32LtS | I32LtU | I32LeS | I32LeU | I32Eq), bound) => {
                (!is_unsigned(prim) || is_natural(bound))
                    && holds(bound, b, slack + i64::from(matches!(prim, I32LtS | I32LtU)))
            }
            _ => false,
        };
        exact_sum(a).is_some_and(|(base, addend)| holds(base, b, slack - addend))
            || self.facts.about(a).any(by_fact)
            || exact_sum(b).is_some_and(|(base, addend)| holds(a, base, slack + addend))
            || by_definition()
            || range(a).high <= range(b).low + slack
    }
}
