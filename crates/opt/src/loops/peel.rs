//! Copies the first iteration of a small inner loop if every iteration repeats checks or loads that could not be
//! hoisted. The copy does them in their proper order, and `simplify` then finds those in the loop redundant.

use cilica_ir::Op;

use super::invariance::Invariance;
use super::{bodies, entries, latches, redirect};
use crate::cost;
use crate::flow::duplicate::Duplication;
use crate::unit::Unit;

const LARGEST_LOOP: u32 = 200;
/// A loop is copied only if that removes at least one part in this many of it.
const LEAST_GAIN: u32 = 14;

pub fn run(unit: &mut Unit) -> bool {
    let Some(loops) = unit.loops().filter(|_| !unit.for_size) else { return false };
    let (cfg, dominators) = (unit.cfg(), unit.dominators());
    let function = &mut unit.function;
    let mut invariance = Invariance::new(function);
    let mut peeled = bodies(function, &cfg, &loops);
    peeled.retain(|body| {
        let size: u32 = body.blocks.iter().map(|&block| cost::of_block(function, &function.blocks[block])).sum();
        if !body.is_innermost || size > LARGEST_LOOP {
            return false;
        }
        invariance.enter(function, &body.blocks);
        let always_runs = |block| latches(&cfg, &loops, body.id).all(|latch| dominators.dominates(block, latch));
        let mut gain = 0;
        for &inst in
            body.blocks.iter().filter(|&&block| always_runs(block)).flat_map(|&block| &function.blocks[block].insts)
        {
            let op = function.op(inst);
            if invariance.is_invariant(function, op) {
                invariance.settle(inst);
                gain += if matches!(op, Op::Symbol(..) | Op::LocalAddress(..)) { 0 } else { cost::of_op(op) };
            }
        }
        gain >= 2 && gain * LEAST_GAIN >= size
    });
    if peeled.is_empty() {
        return false;
    }
    let duplication = Duplication::begin(function, peeled.iter().map(|body| &body.blocks[..]));
    // One loop may lead straight to the next, and must do so by way of its first iteration before it is itself copied.
    peeled.sort_by_key(|body| std::cmp::Reverse(cfg.position(body.blocks[0])));
    for body in &peeled {
        let copies = duplication.copy(function, &body.blocks);
        for (&old, &new) in body.blocks.iter().zip(&copies).skip(1) {
            copies.iter().for_each(|&from| redirect(function, from, old, new));
        }
        entries(&cfg, &loops, body.id).for_each(|from| redirect(function, from, body.blocks[0], copies[0]));
    }
    duplication.finish(unit);
    true
}
