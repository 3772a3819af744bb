//! Removes stores that nothing can read: to unexposed locals by liveness, and to anything else when the same block
//! overwrites it, or returns, before it could be read or an exception could show it. Keeps the CFG.

use cilica_ir::analysis::Cfg;
use cilica_ir::{Block, EntityRef, Function, Local, Op, Terminator};

use super::liveness::{LiveRange, Mentions};
use crate::alias::{Effects, Exposure, Region};
use crate::edit::is_volatile;
use crate::unit::Unit;

/// How many later stores are remembered.
const WINDOW: usize = 16;
/// Once live ranges add up to this many blocks, the remaining locals are taken to be live everywhere.
const MOST_LIVE: usize = 1 << 22;

pub fn run(unit: &mut Unit) -> bool {
    let cfg = unit.cfg();
    let function = &mut unit.function;
    let mut exposure = Exposure::new(function);
    let live_in = live_in(function, &cfg, &mut exposure);
    let mut scan = Scan { exposure, live_in, live: vec![None; function.locals.len()], overwritten: Vec::new() };
    cfg.order.iter().fold(false, |changed, &block| changed | scan.sweep(function, block))
}

/// The local that an instruction is sure to overwrite entirely.
fn killed(function: &Function, effects: &Effects) -> Option<Local> {
    let written = effects.writes.filter(|_| !effects.opaque)?;
    written.local().filter(|&local| written.size == function.locals[local].layout.size)
}

fn live_in(function: &Function, cfg: &Cfg, exposure: &mut Exposure) -> Vec<Vec<Local>> {
    let mut live_in = vec![Vec::new(); function.blocks.len()];
    if function.locals.is_empty() {
        return live_in;
    }
    let mut mentions = vec![Mentions::default(); function.locals.len()];
    for (block, data) in function.blocks.iter() {
        for &inst in &data.insts {
            let effects = Effects::of(function.op(inst));
            if let Some(local) = effects.reads.and_then(|read| read.local()) {
                mentions[local.index()].read(block);
            }
            if let Some(local) = killed(function, &effects) {
                mentions[local.index()].overwrite(block);
            }
        }
    }
    let mut range = LiveRange::new(function);
    let mut total = 0;
    for local in function.locals.keys() {
        if total > MOST_LIVE {
            exposure.insert(local);
        } else if !exposure.contains(local) {
            range.compute(function, cfg, local, &mentions[local.index()]);
            range.blocks.iter().for_each(|block| live_in[block.index()].push(local));
            total += range.blocks.len();
        }
    }
    live_in
}

struct Scan {
    exposure: Exposure,
    live_in: Vec<Vec<Local>>,
    /// Holds the current block for each unexposed local that is live at the current point.
    live: Vec<Option<Block>>,
    /// What is written later, before it can be read.
    overwritten: Vec<Region>,
}

impl Scan {
    fn revive(&mut self, block: Block, successor: Block) {
        self.live_in[successor.index()].iter().for_each(|local| self.live[local.index()] = Some(block));
    }

    fn sweep(&mut self, function: &mut Function, block: Block) -> bool {
        let mut insts = std::mem::take(&mut function.blocks[block].insts);
        let data = &function.blocks[block];
        data.terminator.edges().iter().for_each(|edge| self.revive(block, edge.target));
        if let (Terminator::Unwind, Some(handler)) = (&data.terminator, data.handler) {
            self.revive(block, handler);
        }
        self.overwritten.clear();
        if let Terminator::Return(_) = data.terminator {
            let exposed = function.locals.keys().take(4 * WINDOW).filter(|&local| self.exposure.contains(local));
            let whole = |local| Region::bytes(cilica_ir::Place::Local(local, 0), u32::MAX);
            self.overwritten.extend(exposed.take(WINDOW).map(whole));
        }
        let count = insts.len();
        insts.reverse();
        insts.retain(|&inst| self.keeps(function, block, function.op(inst)));
        insts.reverse();
        let changed = insts.len() != count;
        function.blocks[block].insts = insts;
        changed
    }

    fn keeps(&mut self, function: &Function, block: Block, op: &Op) -> bool {
        let effects = Effects::of(op);
        if let Some(written) = effects.writes.filter(|_| !effects.opaque) {
            let is_unread = |local: Local| !self.exposure.contains(local) && self.live[local.index()] != Some(block);
            let is_dead =
                written.local().is_some_and(is_unread) || self.overwritten.iter().any(|later| later.covers(&written));
            if is_dead && written.local().is_none_or(|local| !function.locals[local].pinned) {
                return false;
            }
            // A copy may skip padding, so it does not hide what was stored there.
            let skips_bytes = matches!(op, Op::Copy(_, layout) if layout.complete
                && layout.parts.iter().map(|(_, part)| part.size()).sum::<u32>() != layout.size);
            if !skips_bytes && !is_volatile(&written.place) {
                self.overwritten.truncate(WINDOW - 1);
                self.overwritten.insert(0, written);
            }
        }
        if let Some(local) = killed(function, &effects) {
            self.live[local.index()] = None;
        }
        if let Some(read) = effects.reads {
            read.local().into_iter().for_each(|local| self.live[local.index()] = Some(block));
            self.overwritten.retain(|later| !self.exposure.may_overlap(function, later, &read));
        }
        if effects.opaque || op.can_throw() {
            self.overwritten.clear();
        }
        if let Some(handler) = function.blocks[block].handler.filter(|_| op.can_throw()) {
            self.revive(block, handler);
        }
        true
    }
}
