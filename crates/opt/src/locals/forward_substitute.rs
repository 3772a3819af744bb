//! Takes struct temporaries out of the way, one block at a time; `dead-stores` then removes what fed them.
//!
//! `copy l1, [v0]; load l1+4` reads `[v0+4]` while neither side has been written. `call -> l1; copy l2, l1` becomes
//! `call -> l2` if nothing can see `l2` half written. Taking an address reads no memory, so it blocks neither. Scalar
//! temporaries are left to `ssa`. Keeps the CFG, and takes linear time.

use cilica_ir::analysis::Cfg;
use cilica_ir::{Block, EntityRef, Function, Local, Memory, Op, Place, Ty, Value};

use super::has_locals;
use crate::alias::{Effects, Exposure, Region};
use crate::edit::{can_speculate, for_each_use, insts};
use crate::unit::{Phase, Unit};

/// How many copies are remembered.
const WINDOW: usize = 8;

pub fn run(unit: &mut Unit) -> bool {
    if !has_locals(unit) || !insts(&unit.function).any(|(_, op)| matches!(op, Op::Copy(..))) {
        return false;
    }
    let cfg = unit.cfg();
    let function = &mut unit.function;
    let exposure = Exposure::new(function);
    let mut changed = false;
    // A buffer cannot be promoted, so the destination becomes one only when it is clear that it will stay in memory.
    if unit.phase == Phase::Finishing {
        let buffers = Buffers::new(function, &cfg);
        cfg.order.iter().for_each(|&block| changed |= buffers.redirect(function, block));
    }
    cfg.order.iter().for_each(|&block| changed |= read_through_copies(function, &exposure, block));
    changed
}

fn read_through_copies(function: &mut Function, exposure: &Exposure, block: Block) -> bool {
    let mut copies: Vec<(Region, Region)> = Vec::new();
    let mut changed = false;
    for index in 0..function.blocks[block].insts.len() {
        let inst = function.blocks[block].insts[index];
        let mut effects = Effects::of(function.op(inst));
        if let Some(read) = &mut effects.reads
            && let Some((to, from)) = copies.iter().find(|(to, _)| to.covers(read))
            && let [.., source] = function.values[inst].op.places_mut()
        {
            read.place = from.place.offset_by((read.start() - to.start()) as u32);
            *source = read.place;
            changed = true;
        }
        copies.retain(|(to, from)| ![to, from].iter().any(|side| exposure.may_write(function, &effects, side)));
        // A raw pointer does not keep its object from being collected.
        if function.op(inst).can_throw() {
            copies.retain(|(_, from)| !matches!(from.place, Place::Memory(base, ..) if function.ty(base) != Ty::Ref));
        }
        if let Effects { reads: Some(from), writes: Some(to), opaque: false } = effects
            && to.local().is_some_and(|local| !exposure.contains(local))
            && !to.has_base_of(&from)
        {
            copies.truncate(WINDOW - 1);
            copies.insert(0, (to, from));
        }
    }
    changed
}

struct Buffers {
    mentions: Vec<u32>,
    /// Instructions are numbered in reverse postorder. This is the first that uses each local's address.
    first_escape: Vec<usize>,
    first_inst: Vec<usize>,
    /// Whether a block may run after one that follows it in that order.
    repeats: Vec<bool>,
    /// For each value, its uses other than as the address of a write.
    other_uses: Vec<u32>,
}

impl Buffers {
    fn new(function: &Function, cfg: &Cfg) -> Self {
        let mut this = Self {
            mentions: vec![0; function.locals.len()],
            first_escape: vec![usize::MAX; function.locals.len()],
            first_inst: vec![0; function.blocks.len()],
            repeats: vec![false; function.blocks.len()],
            other_uses: vec![0; function.values.len()],
        };
        for_each_use(function, |value| this.other_uses[value.index()] += 1);
        let (mut number, mut cycle_end) = (0, None);
        for &block in &cfg.order {
            cycle_end = cycle_end.max(cfg.predecessors(block).iter().map(|&from| cfg.position(from)).max());
            this.repeats[block.index()] = cycle_end >= Some(cfg.position(block));
            this.first_inst[block.index()] = number;
            for &inst in &function.blocks[block].insts {
                let op = function.op(inst);
                op.for_each_operand(|operand| this.note_use(function, operand, number));
                for place in op.places() {
                    if let Place::Local(local, _) = place {
                        this.mentions[local.index()] += 1;
                    }
                }
                if let Some(Region { place: Place::Memory(address, ..), .. }) = Effects::of(op).writes {
                    this.other_uses[address.index()] -= 1;
                }
                number += 1;
            }
            function.blocks[block].terminator.for_each_operand(|operand| this.note_use(function, operand, number));
        }
        this
    }

    fn note_use(&mut self, function: &Function, value: Value, number: usize) {
        if let Op::LocalAddress(local, _) = function.op(value) {
            self.first_escape[local.index()] = self.first_escape[local.index()].min(number);
        }
    }

    fn is_temporary(&self, local: Local) -> bool {
        self.mentions[local.index()] == 2 && self.first_escape[local.index()] == usize::MAX
    }

    /// Whether the callee of the block's instruction `index` has no way to reach a place.
    fn is_hidden(&self, function: &Function, block: Block, index: usize, place: Place) -> bool {
        match place {
            Place::Local(local, _) => {
                let escape = self.first_escape[local.index()];
                let escapes_later = !self.repeats[block.index()] && escape > self.first_inst[block.index()] + index;
                !function.locals[local].pinned && (escape == usize::MAX || escapes_later)
            }
            // This function's own return buffer.
            Place::Memory(address, _, memory) => {
                memory == Memory::Stack
                    && function.params().first() == Some(&address)
                    && self.other_uses[address.index()] == 0
            }
        }
    }

    fn redirect(&self, function: &mut Function, block: Block) -> bool {
        if function.blocks[block].handler.is_some() {
            return false;
        }
        let mut insts = std::mem::take(&mut function.blocks[block].insts);
        let count = insts.len();
        let mut last_call: Option<(usize, Value)> = None;
        let mut indices = 0..;
        insts.retain(|&inst| {
            let index = indices.next().unwrap_or_default();
            let op = function.op(inst);
            if can_speculate(op) {
                return true;
            }
            let previous = last_call.replace((index, inst));
            if let Op::Copy([to, from @ Place::Local(temporary, 0)], ref layout) = *op
                && let Some((index, call)) = previous
                && matches!(function.op(call), Op::Call(call) if call.buffer == Some(from))
                && layout.size == function.locals[temporary].layout.size
                && self.is_temporary(temporary)
                && self.is_hidden(function, block, index, to)
            {
                function.values[call].op.places_mut()[0] = to;
                last_call = previous;
                return false;
            }
            true
        });
        let changed = insts.len() != count;
        function.blocks[block].insts = insts;
        changed
    }
}
