//! The linear shadow stack allocator: stores each reference that lives across a safepoint in the frame.
//!
//! Objects never move, so nothing is reloaded. The slots are the words of one local, which the frame step places.

mod checker;
mod clearing;
mod owners;
mod placement;
mod ranges;
mod safepoints;
mod slots;
mod tags;
mod variables;

use std::hash::BuildHasher;
use std::sync::Arc;

use cilica_ir::analysis::{Cfg, Groups};
use cilica_ir::{
    Access, Block, Builder, Callee, EntityRef, Function, Layout, Local, Op, Place, SecondaryMap, Ty, Value,
};
use rustc_hash::FxBuildHasher;

pub use checker::check;

use crate::locals::{Home, Homes};
use crate::unit::Names;
use crate::{Context, edit};
use placement::Placement;
use ranges::Ranges;
use safepoints::Safepoints;

const SLOT_BYTES: u32 = 4;

/// A value that needs a slot.
struct Root {
    value: Value,
    /// The block that defines it.
    home: Block,
    /// The blocks in which it lives across a safepoint, in reverse postorder.
    sites: Vec<Block>,
    /// The first such safepoint; none for a spill that only stress added.
    reason: Option<Value>,
}

#[derive(Default)]
pub struct Spills {
    pub slots: Option<Local>,
    /// Each store to a slot, and a safepoint that needs it.
    stores: Vec<(Value, Option<Value>)>,
}

/// Repeatable choices that differ for each seed, function and value.
#[derive(Clone, Copy)]
struct Stress(u64);

impl Stress {
    fn pick(self, value: Value, purpose: u8, choices: u64) -> u64 {
        (FxBuildHasher.hash_one((self.0, value.as_u32(), purpose)) >> 8) % choices
    }
}

pub fn spill(function: &mut Function, name: &str, homes: &mut Homes, context: &Context) -> Spills {
    let Some(safepoints) = Safepoints::new(function, context.summaries) else { return Spills::default() };
    let options = context.options;
    let stress = options.stress.map(|seed| Stress(FxBuildHasher.hash_one((seed, name))));
    let cfg = Cfg::new(function);
    let owners = owners::find(function, &cfg, options.precise_lssa);
    let ranges = Ranges::new(function, &cfg, &owners, context.summaries);
    let roots = ranges.roots(function, &cfg, &safepoints, stress);
    let variables = variables::find_rooted(function, &cfg, homes, &safepoints);
    if roots.is_empty() && variables.is_empty() {
        return Spills::default();
    }

    let (numbers, count) = if options.precise_lssa {
        slots::share(&cfg, &ranges, &roots)
    } else {
        ((0..roots.len() as u32).collect(), roots.len() as u32)
    };
    let stale = clearing::stale_slots(function, &cfg, &ranges, context.summaries, (&roots, &numbers), count);
    let size = (count + variables.len() as u32) * SLOT_BYTES;
    let slots = function.add_local(Arc::new(Layout { size, parts: Vec::new(), complete: false }));
    homes.0[slots] = Home::Frame;

    let mut plan = Plan::default();
    let mut placement = Placement::new(function, &cfg, options, stress);
    for (root, number) in roots.iter().zip(numbers) {
        let spill = (root.value, Place::Local(slots, number * SLOT_BYTES), root.reason);
        for block in placement.choose(root) {
            if block == root.home && !matches!(function.op(root.value), Op::Param) {
                plan.after[root.value] = Some(spill);
            } else {
                plan.at_start.push((block.as_u32(), spill));
            }
        }
    }
    for (number, variable) in (count..).zip(&variables) {
        for &(store, value) in &variable.stores {
            plan.after[store] = Some((value, Place::Local(slots, number * SLOT_BYTES), Some(variable.reason)));
        }
    }
    let stores = plan.apply(function, &cfg);
    clearing::clear(function, &cfg, slots, &stale);
    Spills { slots: Some(slots), stores }
}

/// A value, its slot, and the reason.
type Spill = (Value, Place, Option<Value>);

#[derive(Default)]
struct Plan {
    at_start: Vec<(u32, Spill)>,
    after: SecondaryMap<Value, Option<Spill>>,
}

impl Plan {
    fn apply(self, function: &mut Function, cfg: &Cfg) -> Vec<(Value, Option<Value>)> {
        let at_start = Groups::new(function.blocks.len(), &self.at_start);
        let (mut stores, mut waiting) = (Vec::new(), Vec::<Spill>::new());
        let mut store = |builder: &mut Builder, (value, slot, reason): Spill| {
            stores.push((builder.push(Op::Store(slot, Access::Byref, value), Ty::Void), reason));
        };
        for &block in &cfg.order {
            let first = at_start.get(block.index());
            if first.is_empty() && function.blocks[block].insts.iter().all(|&inst| self.after[inst].is_none()) {
                continue;
            }
            let insts = std::mem::take(&mut function.blocks[block].insts);
            let mut builder = Builder::new(function, block);
            first.iter().for_each(|&spill| store(&mut builder, spill));
            for (index, &inst) in insts.iter().enumerate() {
                builder.keep(inst);
                waiting.extend(self.after[inst]);
                if !edit::is_result(builder.function, &insts, index + 1) {
                    waiting.drain(..).for_each(|spill| store(&mut builder, spill));
                }
            }
        }
        stores
    }
}

impl Spills {
    /// A line for each store.
    pub fn explain(&self, function: &Function, names: Names) -> String {
        let parts = |&(store, reason): &(Value, Option<Value>)| match *function.op(store) {
            Op::Store(Place::Local(_, offset), _, value) => Some((value, offset / SLOT_BYTES, reason)),
            _ => None,
        };
        let stores: Vec<_> = self.stores.iter().filter_map(parts).collect();
        let values = function.printed_names(&stores.iter().map(|store| store.0).collect::<Vec<_>>());
        let line = |(value, &(_, slot, reason)): (&String, &(Value, u32, Option<Value>))| {
            let reason = match reason.map(|call| function.op(call)) {
                Some(Op::Call(call)) if let Callee::Direct(callee) = call.callee => {
                    format!("it lives across a call of {}", names(callee))
                }
                Some(_) => "it lives across an indirect call".to_string(),
                None => "stress".to_string(),
            };
            format!("// {value} is stored in slot {slot}: {reason}\n")
        };
        values.iter().zip(&stores).map(line).collect()
    }
}
