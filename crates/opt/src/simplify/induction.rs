//! A loop's counter that only rises is never below its start, and one that only falls is never above it, provided
//! that a test on the way round keeps each step from wrapping.

use cilica_ir::Prim::{self, *};
use cilica_ir::{Block, Terminator, Ty, Value};
use smallvec::SmallVec;

use super::Simplifier;
use super::facts::Fact;
use super::ranges::{MAX, MIN, Range};
use crate::pipeline::Pass;
use cilica_ir::integer::{negated, swapped};

const MOST_BACK_EDGES: usize = 8;
const MOST_DOMINATORS: usize = 48;

impl Simplifier<'_> {
    /// `counter` is parameter `index` of the current block, a loop's header, which is entered with `start`.
    pub(super) fn assume_induction(&mut self, counter: Value, index: usize, start: Value) {
        let header = self.block;
        let predecessors = self.cfg.predecessors(header);
        if self.function.ty(counter) != Ty::I32
            || !self.enabled.contains(Pass::RangeChecks)
            || predecessors.len() > MOST_BACK_EDGES
        {
            return;
        }
        let mut steps = SmallVec::<[(Block, Value, i64); 2]>::new();
        for &latch in predecessors.iter().filter(|&&from| self.dominators.dominates(header, from)) {
            for edge in self.function.blocks[latch].terminator.edges().iter().filter(|edge| edge.target == header) {
                let next = self.function.resolve(edge.args[index]);
                match self.step(counter, next) {
                    Some(step) => steps.push((latch, next, step)),
                    None if next == counter => {}
                    None => return,
                }
            }
        }
        let rises = steps.iter().all(|&(.., step)| step > 0);
        if !rises && !steps.iter().all(|&(.., step)| step < 0) {
            return;
        }
        let can_step = |range: Range, step: i64| range.high + step <= MAX && range.low + step >= MIN;
        let mut limits = Range::FULL;
        for &(latch, next, step) in &steps {
            if can_step(self.range_on_back_edge(latch, counter), step) {
                continue;
            }
            // With the test after the step, the counter is either its start or a value that passed the test.
            limits = self.range(start).union(self.range_on_back_edge(latch, next));
            if steps.len() > 1 || !can_step(limits, step) {
                return;
            }
        }
        self.facts.add(counter, Fact::Within(limits));
        self.facts.add(counter, Fact::Compares(if rises { I32GeS } else { I32LeS }, start));
    }

    fn step(&self, counter: Value, next: Value) -> Option<i64> {
        let (prim, base, amount) = self.binary(next)?;
        let amount = i64::from(self.function.constant(self.function.resolve(amount))? as i32);
        match prim {
            I32Add if base == counter => Some(amount),
            I32Sub if base == counter => Some(-amount),
            _ => None,
        }
    }

    /// The bounds that the branches between the header and a latch's edge back to it put on a value.
    fn range_on_back_edge(&self, latch: Block, value: Value) -> Range {
        let mut range = Range::FULL;
        let mut narrow = |from, to| {
            if let Some((prim, bound)) = self.test_on_edge(from, to, value) {
                range = range.given(prim, self.range(bound));
            }
        };
        narrow(latch, self.block);
        let dominators = std::iter::successors(Some(latch), |&block| self.dominators.idom(block));
        for block in dominators.take_while(|&block| block != self.block).take(MOST_DOMINATORS) {
            if let [from] = *self.cfg.predecessors(block) {
                narrow(from, block);
            }
        }
        range
    }

    /// How `value` compares with another whenever control passes from one block to the other.
    fn test_on_edge(&self, from: Block, to: Block, value: Value) -> Option<(Prim, Value)> {
        let Terminator::Branch(condition, [taken, other]) = &self.function.blocks[from].terminator else { return None };
        if (taken.target == to) == (other.target == to) {
            return None;
        }
        let (condition, is_negated) = self.plain_condition(*condition);
        let (prim, _, left, right) = self.comparison(condition)?;
        let prim = if (taken.target == to) == is_negated { negated(prim) } else { prim };
        let (left, right) = (self.function.resolve(left), self.function.resolve(right));
        if left == value { Some((prim, right)) } else { swapped(prim).filter(|_| right == value).zip(Some(left)) }
    }
}
