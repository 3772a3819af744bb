//! Zeroes dead slots on the way to `GC.Collect`, whose caller may look at what was freed.

use cilica_ir::analysis::Cfg;
use cilica_ir::{Access, Builder, Function, Local, Op, Place, Ty, Value};
use rustc_hash::FxHashMap;

use super::ranges::Ranges;
use super::{Root, SLOT_BYTES};
use crate::effects::Summaries;

/// For each call, the slots whose values are dead during it.
pub type Stale = FxHashMap<Value, Vec<u32>>;

pub fn stale_slots(
    function: &Function,
    cfg: &Cfg,
    ranges: &Ranges,
    summaries: &Summaries,
    (roots, numbers): (&[Root], &[u32]),
    count: u32,
) -> Stale {
    let (mut found, mut slots) = (Stale::default(), FxHashMap::default());
    for &block in &cfg.order {
        let insts = (1..).zip(&function.blocks[block].insts);
        for (position, &call) in insts.filter(|(_, inst)| summaries.forces_collection(function.op(**inst))) {
            if slots.is_empty() {
                slots.extend(roots.iter().map(|root| root.value).zip(numbers.iter().copied()));
            }
            let live = ranges.of(block).iter().filter(|range| range.outlives(position));
            let busy: Vec<u32> = live.filter_map(|range| slots.get(&range.owner).copied()).collect();
            found.insert(call, (0..count).filter(|slot| !busy.contains(slot)).collect());
        }
    }
    found
}

pub fn clear(function: &mut Function, cfg: &Cfg, slots: Local, stale: &Stale) {
    if stale.is_empty() {
        return;
    }
    Builder::rewrite(function, &cfg.order, |builder, inst| {
        for number in stale.get(&inst).into_iter().flatten() {
            let null = builder.push(Op::Const(0), Ty::Ref);
            builder.push(Op::Store(Place::Local(slots, number * SLOT_BYTES), Access::Byref, null), Ty::Void);
        }
        builder.keep(inst);
    });
}
