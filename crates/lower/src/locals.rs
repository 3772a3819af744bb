//! Decides which locals become WebAssembly's and which live in the shadow frame.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use cilica_ir::analysis::Cfg;
use cilica_ir::{Access, Builder, EntitySet, Function, Layout, Local, Op, Place, Prim, SecondaryMap, Ty, Value};
use rustc_hash::FxHashMap;

use crate::{edit, expand};

/// In order of increasing demands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Home {
    #[default]
    Unused,
    Register,
    Frame,
    /// In the frame, where pointers can reach it.
    Exposed,
}

#[derive(Clone, Default)]
pub struct Homes(pub SecondaryMap<Local, Home>);

impl Homes {
    pub fn needs_frame(&self) -> bool {
        self.0.values().any(|&home| home >= Home::Frame)
    }

    /// Whether a local is a register that may point into the heap.
    pub fn is_reference(&self, function: &Function, local: Local) -> bool {
        self.0[local] == Home::Register && function.locals[local].layout.has_references()
    }
}

/// The access that covers the whole of a layout, if it is a single value.
pub fn scalar(layout: &Layout) -> Option<Access> {
    match layout.parts[..] {
        [(0, access)] if access.size() == layout.size => Some(access),
        _ => None,
    }
}

/// Afterwards a register is only loaded and stored whole.
pub fn assign_homes(function: &mut Function, share: bool) -> Homes {
    let mut homes = Homes::default();
    if function.locals.is_empty() {
        return homes;
    }
    drop_unused_addresses(function);
    expand::scalar_copies(function);
    for variable in function.description.iter().flat_map(|description| &description.variables) {
        homes.0[variable.local] = Home::Exposed;
    }
    let mut references = EntitySet::new();
    for op in edit::ops(function) {
        for local in op.locals() {
            let home = demand(function, op, local);
            homes.0[local] = homes.0[local].max(home);
            if matches!(op, Op::Load(_, access) | Op::Store(_, access, _) if access.ty() == Ty::Ref) {
                references.insert(local);
            }
        }
    }
    relieve_engine(function, &mut homes);
    for (local, data) in function.locals.iter_mut().filter(|(local, _)| homes.0[*local] == Home::Register) {
        let whole = Access::whole(if references.contains(local) { Ty::Ref } else { data.layout.parts[0].1.ty() });
        if scalar(&data.layout) != Some(whole) {
            data.layout = Arc::new(Layout::scalar(whole));
        }
    }
    let on_register = |op: &Op| op.locals().any(|local| homes.0[local] == Home::Register);
    edit::expand_where(function, on_register, widen);
    if share {
        share_frame_space(function, &mut homes);
    }
    homes
}

/// An engine may spend memory on each variable in each block, so in a method with thousands of both, those that
/// several blocks name live in the frame.
fn relieve_engine(function: &Function, homes: &mut Homes) {
    const MOST_PAIRS: usize = 16 << 20;
    if function.locals.len() * function.blocks.len() <= MOST_PAIRS {
        return;
    }
    let (mut first_blocks, mut shared) = (SecondaryMap::<Local, Option<_>>::new(), EntitySet::new());
    for (block, data) in function.blocks.iter() {
        for local in data.insts.iter().flat_map(|&inst| function.op(inst).locals()) {
            if homes.0[local] == Home::Register && *first_blocks[local].get_or_insert(block) != block {
                shared.insert(local);
            }
        }
    }
    let shared: Vec<Local> = function.locals.keys().filter(|&local| shared.contains(local)).collect();
    if shared.len() * function.blocks.len() > MOST_PAIRS {
        shared.into_iter().for_each(|local| homes.0[local] = Home::Exposed);
    }
}

fn drop_unused_addresses(function: &mut Function) {
    let mut used = EntitySet::with_capacity(function.values.len());
    edit::ops(function).for_each(|op| op.for_each_operand(|value| _ = used.insert(value)));
    function.blocks.values().for_each(|block| block.terminator.for_each_operand(|value| _ = used.insert(value)));
    for block in function.blocks.values_mut() {
        block.insts.retain(|&inst| used.contains(inst) || !matches!(function.values[inst].op, Op::LocalAddress(..)));
    }
}

fn demand(function: &Function, op: &Op, local: Local) -> Home {
    let data = &function.locals[local];
    let own = |access: Access| scalar(&data.layout).filter(|own| own.ty().machine() == access.ty().machine());
    match *op {
        _ if data.pinned => Home::Exposed,
        Op::LocalAddress(..) => Home::Exposed,
        Op::Load(Place::Local(_, 0), access) if own(access).is_some() => Home::Register,
        Op::Store(Place::Local(_, 0), access, _) if own(access).is_some_and(|own| own.size() == access.size()) => {
            Home::Register
        }
        _ => Home::Frame,
    }
}

/// A narrow store keeps its high bits, and each narrow load extends.
fn widen(builder: &mut Builder, inst: Value) {
    let (Op::Load(Place::Local(local, _), access) | Op::Store(Place::Local(local, _), access, _)) =
        &mut builder.function.values[inst].op
    else {
        return builder.keep(inst);
    };
    let place = Place::Local(*local, 0);
    let narrow = std::mem::replace(access, builder.function.locals[*local].layout.parts[0].1);
    if narrow.size() >= 4 || matches!(builder.function.op(inst), Op::Store(..)) {
        return builder.keep(inst);
    }
    let whole = builder.load(place, Access::I32);
    let extended = match narrow {
        Access::I8 => builder.unary(Prim::I32Extend8S, whole),
        Access::I16 => builder.unary(Prim::I32Extend16S, whole),
        _ => builder.with_constant(Prim::I32And, whole, (1 << (8 * narrow.size())) - 1),
    };
    builder.replace(inst, extended);
}

/// Merges unexposed locals of one size whose lifetimes are disjoint.
fn share_frame_space(function: &mut Function, homes: &mut Homes) {
    if homes.0.values().filter(|&&home| home == Home::Frame).count() < 2 {
        return;
    }
    let mut spare: FxHashMap<u32, BinaryHeap<Reverse<(usize, Local)>>> = FxHashMap::default();
    let mut merged: SecondaryMap<Local, Option<Local>> = SecondaryMap::new();
    for (start, end, local) in lifetimes(function, homes) {
        let spare = spare.entry(function.locals[local].layout.size).or_default();
        if let Some(&Reverse((_, earlier))) = spare.peek().filter(|first| first.0.0 < start) {
            spare.pop();
            merged[local] = Some(earlier);
            homes.0[local] = Home::Unused;
        }
        spare.push(Reverse((end, merged[local].unwrap_or(local))));
    }
    for place in function.values.values_mut().flat_map(|value| value.op.places_mut()) {
        if let Place::Local(local, _) = place {
            *local = merged[*local].unwrap_or(*local);
        }
    }
}

/// From each local's first access to its last, in reverse postorder and sorted by start. Time stands still between the
/// ends of a backward edge, so locals that are used in one loop overlap.
fn lifetimes(function: &Function, homes: &Homes) -> Vec<(usize, usize, Local)> {
    let cfg = Cfg::new(function);
    let mut spans: SecondaryMap<Local, Option<(usize, usize)>> = SecondaryMap::new();
    let (mut time, mut cycle_end) = (0, 0);
    for (position, &block) in cfg.order.iter().enumerate() {
        time += usize::from(position >= cycle_end);
        let latest = cfg.predecessors(block).iter().map(|&from| cfg.position(from) + 1).max();
        cycle_end = cycle_end.max(latest.unwrap_or(0));
        for &inst in &function.blocks[block].insts {
            for local in function.op(inst).locals().filter(|&local| homes.0[local] == Home::Frame) {
                spans[local].get_or_insert((time, time)).1 = time;
            }
            time += usize::from(position >= cycle_end);
        }
    }
    let mut spans: Vec<_> = spans.iter().filter_map(|(local, span)| span.map(|span| (span.0, span.1, local))).collect();
    spans.sort_unstable();
    spans
}
