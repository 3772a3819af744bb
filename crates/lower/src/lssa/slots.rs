//! Gives one slot to values whose ranges do not overlap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cilica_ir::analysis::Cfg;
use cilica_ir::{SecondaryMap, Value};

use super::Root;
use super::ranges::Ranges;
use super::safepoints::START;

/// Returns each root's slot, and how many slots there are.
///
/// In SSA form, of two values that overlap one is live where the other is defined. So it is enough to visit
/// definitions in dominance order, and give each a slot that is free at that point.
pub fn share(cfg: &Cfg, ranges: &Ranges, roots: &[Root]) -> (Vec<u32>, u32) {
    let mut numbers = SecondaryMap::<Value, Option<u32>>::new();
    for (number, root) in (0..).zip(roots) {
        numbers[root.value] = Some(number);
    }
    let mut slots = vec![0; roots.len()];
    // For each slot, the latest block that it was in use on entry to.
    let mut inherited_by = Vec::new();
    let (mut busy, mut freed) = (BinaryHeap::new(), BinaryHeap::new());
    for &block in &cfg.order {
        busy.clear();
        freed.clear();
        let mut untried = 0;
        for range in ranges.of(block) {
            let Some(number) = numbers[range.owner].map(|number| number as usize) else { continue };
            if roots[number].home == block {
                // Every store at the start of a block has a slot of its own, so their order does not matter.
                while let Some(&Reverse((end, slot))) = busy.peek()
                    && end <= range.start
                    && range.start != START
                {
                    busy.pop();
                    freed.push(Reverse(slot));
                }
                slots[number] = freed.pop().map(|slot| slot.0).unwrap_or_else(|| {
                    while inherited_by.get(untried) == Some(&Some(block)) {
                        untried += 1;
                    }
                    untried += 1;
                    inherited_by.resize(inherited_by.len().max(untried), None);
                    untried as u32 - 1
                });
            } else {
                inherited_by[slots[number] as usize] = Some(block);
            }
            busy.push(Reverse((range.end, slots[number])));
        }
    }
    (slots, inherited_by.len() as u32)
}
