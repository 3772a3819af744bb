//! The stretch of each block over which each owner is live.

use cilica_ir::analysis::{Cfg, Groups, Liveness};
use cilica_ir::{Block, EntityRef, Function, SecondaryMap, Value};

use super::owners::Owners;
use super::safepoints::{END, Position, START, Safepoints};
use super::{Root, Stress};
use crate::effects::Summaries;

#[derive(Clone, Copy)]
pub struct Range {
    pub owner: Value,
    pub start: Position,
    pub end: Position,
    /// The block's handler needs it.
    handled: bool,
}

impl Range {
    /// Whether the value is needed after the call at this position, or by its handler.
    pub fn outlives(&self, position: Position) -> bool {
        self.handled || self.start < position && position < self.end
    }
}

/// A block's ranges are in order of their starts, and those that come in from other blocks are first.
pub struct Ranges(Groups<Range>);

struct Collector<'a> {
    owners: &'a Owners,
    ranges: Vec<(u32, Range)>,
    /// Where each owner's latest range is in `ranges`.
    latest: Vec<usize>,
}

impl Collector<'_> {
    /// The range of a value's owner in this block, which starts here if it is new.
    fn range(&mut self, block: Block, value: Value, position: Position) -> Option<&mut Range> {
        let owner = self.owners[value]?;
        let latest = &mut self.latest[owner.index()];
        if self.ranges.get(*latest).is_none_or(|range| range.0 != block.as_u32()) {
            *latest = self.ranges.len();
            self.ranges.push((block.as_u32(), Range { owner, start: position, end: position, handled: false }));
        }
        Some(&mut self.ranges[*latest].1)
    }

    fn reach(&mut self, block: Block, value: Value, position: Position) {
        if let Some(range) = self.range(block, value, position) {
            range.end = range.end.max(position);
        }
    }
}

impl Ranges {
    pub fn new(function: &Function, cfg: &Cfg, owners: &Owners, summaries: &Summaries) -> Self {
        let liveness = Liveness::new(function, cfg, |value| owners[value].is_some());
        let mut collector = Collector { owners, ranges: Vec::new(), latest: vec![usize::MAX; function.values.len()] };
        for &block in &cfg.order {
            let data = &function.blocks[block];
            let borrowed = data.params.iter().filter(|&&param| owners[param] != Some(param));
            for &value in liveness.live_in(block).iter().chain(borrowed).chain(&data.params) {
                collector.reach(block, value, START);
            }
            for (position, &inst) in (1..).zip(&data.insts) {
                let op = function.op(inst);
                // The runtime does not root its arguments.
                let used = position + u32::from(summaries.of_op(op).foreign);
                op.for_each_operand(|value| collector.reach(block, value, used));
                collector.reach(block, inst, position);
            }
            data.terminator.for_each_operand(|value| collector.reach(block, value, END));
            liveness.live_out(block).iter().for_each(|&value| collector.reach(block, value, END));
            for &value in data.handler.map_or(&[][..], |handler| liveness.live_in(handler)) {
                if let Some(range) = collector.range(block, value, START) {
                    range.handled = true;
                }
            }
        }
        Self(Groups::new(function.blocks.len(), &collector.ranges))
    }

    pub fn of(&self, block: Block) -> &[Range] {
        self.0.get(block.index())
    }

    /// The owners that live across a safepoint.
    pub fn roots(&self, function: &Function, cfg: &Cfg, safepoints: &Safepoints, stress: Option<Stress>) -> Vec<Root> {
        let mut roots: Vec<Root> = Vec::new();
        let mut homes = SecondaryMap::<Value, Option<Block>>::with_capacity(function.values.len());
        let mut numbers = SecondaryMap::<Value, Option<u32>>::new();
        for &block in &cfg.order {
            for range in self.of(block) {
                // Definitions come first in this order.
                let (value, home) = (range.owner, *homes[range.owner].get_or_insert(block));
                let for_handler = safepoints.before_handler(block).filter(|_| range.handled);
                let reason = safepoints.between(block, range.start, range.end).or(for_handler);
                // A value that is used only at the end may be a tail call's result, which nothing may follow.
                let is_extra = range.end != END && stress.is_some_and(|stress| stress.pick(value, 0, 4) == 0);
                if reason.is_some() || is_extra {
                    let number = *numbers[value].get_or_insert_with(|| {
                        roots.push(Root { value, home, sites: Vec::new(), reason: None });
                        roots.len() as u32 - 1
                    });
                    let root = &mut roots[number as usize];
                    root.sites.push(block);
                    root.reason = root.reason.or(reason);
                }
            }
        }
        roots
    }
}
