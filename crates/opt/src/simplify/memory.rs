//! Remembers what memory holds, so that a load can reuse an earlier load or store, and a store that changes nothing
//! can go. A join keeps what all its edges agree on, a loop what its body cannot write, and a handler nothing.

use std::sync::Arc;

use cilica_ir::Prim::*;
use cilica_ir::{Access, Block, EntityRef, Layout, Memory, Op, Place, Ty, Value};

use super::{Outcome, Simplifier};
use crate::alias::{Effects, Region};
use crate::edit::{is_volatile, narrowing};
use crate::flow::is_handler;
use crate::locals::plain_access;
use crate::pipeline::Pass;
use cilica_ir::integer::Width;

const MOST_KNOWN: usize = 32;
/// A loop with more instructions than this is taken to write everything.
const LONGEST_LOOP: usize = 2000;
/// WebAssembly adds an access's offset without wrapping, so only one that cannot be a negative number is folded.
const LARGEST_OFFSET: u64 = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Known {
    region: Region,
    /// `None` if the region is all zeroes.
    value: Option<Value>,
}

impl Simplifier<'_> {
    /// Moves constants from addresses into the offsets of places.
    pub(super) fn fold_offsets(&mut self, inst: Value) {
        for index in 0..self.function.op(inst).places().len() {
            let Place::Memory(address, offset, memory) = self.function.op(inst).places()[index] else { continue };
            let ty = self.function.ty(address);
            let fits = |extra: u64| extra + u64::from(offset) < LARGEST_OFFSET;
            let (base, extra) = match *self.function.op(address) {
                Op::Symbol(symbol, extra) if extra != 0 && fits(extra.into()) => {
                    (self.emit(Op::Symbol(symbol, 0), ty), extra)
                }
                _ => match self.with_constant(address, I32Add) {
                    // At offset 4 of a reference, an immutable word would be taken for a length.
                    Some((base, extra))
                        if fits(extra) && self.function.ty(base) == ty && memory != Memory::Immutable =>
                    {
                        (base, extra as u32)
                    }
                    _ => continue,
                },
            };
            self.function.values[inst].op.places_mut()[index] = Place::Memory(base, offset + extra, memory);
        }
    }

    pub(super) fn reduce_load(&mut self, place: Place, access: Access) -> Outcome {
        if is_volatile(&place) {
            return Outcome::Keep;
        }
        if let Some(outcome) =
            self.load_constant(place, access).or(self.delegate_field(place, access).map(Outcome::Value))
        {
            return outcome;
        }
        let region = Region::scalar(place, access);
        if self.is_zeroed(&region) {
            return if access == Access::V128 { Outcome::Op(Op::Vector([0; 16])) } else { Outcome::Constant(0) };
        }
        let Some((value, held)) = self.held_in(&region) else { return Outcome::Keep };
        match (narrowing(access), held.ty(), access.ty()) {
            (Some((prim, Some(mask))), ..) => self.against(Width::Narrow, prim, value, mask.into()),
            (Some((prim, None)), ..) => Outcome::prim(prim, &[value]),
            (_, Ty::I32, Ty::F32) => Outcome::prim(F32ReinterpretI32, &[value]),
            (_, Ty::F32, Ty::I32) => Outcome::prim(I32ReinterpretF32, &[value]),
            (_, Ty::I64, Ty::F64) => Outcome::prim(F64ReinterpretI64, &[value]),
            (_, Ty::F64, Ty::I64) => Outcome::prim(I64ReinterpretF64, &[value]),
            (_, held, wanted) if held == wanted || (held, wanted) == (Ty::Ref, Ty::I32) => Outcome::Value(value),
            _ => Outcome::Keep,
        }
    }

    fn load_constant(&self, place: Place, access: Access) -> Option<Outcome> {
        let Place::Memory(base, offset, memory) = place else { return None };
        match (self.function.op(base), offset, memory, access) {
            (&Op::Symbol(symbol, start), ..) => {
                self.world.read(symbol, start.wrapping_add(offset), access).map(Outcome::Op)
            }
            (&Op::NewArray([_, length], ..), 4, Memory::Immutable, Access::I32) => Some(Outcome::Value(length)),
            (_, 0, Memory::Immutable, Access::I32) => self.type_of(base),
            _ => None,
        }
    }

    fn is_zeroed(&self, region: &Region) -> bool {
        !matches!(region.place, Place::Memory(_, _, Memory::Immutable))
            && self.known.iter().any(|known| known.value.is_none() && known.region.covers(region))
    }

    /// The value that was last stored to exactly these bytes or loaded from them, and how.
    fn held_in(&self, region: &Region) -> Option<(Value, Access)> {
        let mut same =
            self.known.iter().rev().filter(|known| known.region.size == region.size && known.region.covers(region));
        same.find_map(|known| known.value.zip(known.region.access))
    }

    fn may_skip_write(&self, place: Place) -> bool {
        match place {
            Place::Local(local, _) => !self.function.locals[local].pinned,
            Place::Memory(..) => !is_volatile(&place),
        }
    }

    pub(super) fn reduce_store(&mut self, place: Place, access: Access, value: Value) -> Outcome {
        let region = Region::scalar(place, access);
        // A reference that was stored as a number went without the write barrier.
        let is_there = self.held_in(&region).is_some_and(|(held, how)| held == value && how.ty() == access.ty())
            || self.function.constant(value) == Some(0) && self.is_zeroed(&region);
        if is_there && self.may_skip_write(place) {
            return Outcome::Remove;
        }
        if access.size() < 4
            && let Some(plain) = self.without_high_bits(Width::Narrow, value, (1 << (access.size() * 8)) - 1)
        {
            return Outcome::Op(Op::Store(place, access, plain));
        }
        Outcome::Keep
    }

    pub(super) fn reduce_zero(&self, place: Place, size: u32) -> Outcome {
        if self.is_zeroed(&Region::bytes(place, size)) && self.may_skip_write(place) {
            Outcome::Remove
        } else {
            Outcome::Keep
        }
    }

    pub(super) fn reduce_copy(&self, to: Place, from: Place, layout: Arc<Layout>) -> Outcome {
        if to == from && self.may_skip_write(to) {
            Outcome::Remove
        } else if !is_volatile(&from) && self.is_zeroed(&Region::bytes(from, layout.size)) {
            Outcome::Op(Op::Zero(to, layout))
        } else {
            Outcome::Keep
        }
    }

    pub(super) fn reduce_memory_copy(&mut self, [to, from, length]: [Value; 3]) -> Outcome {
        let length = self.function.constant(length);
        let Some(access) = length.and_then(|length| plain_access(length as u32)) else {
            return if length == Some(0) { Outcome::Remove } else { Outcome::Keep };
        };
        let value = self.emit(Op::Load(Place::Memory(from, 0, Memory::Any), access), access.ty());
        Outcome::Op(Op::Store(Place::Memory(to, 0, Memory::Any), access, value))
    }

    pub(super) fn reduce_memory_fill(&mut self, [to, byte, length]: [Value; 3]) -> Outcome {
        let access = self.function.constant(length).and_then(|length| plain_access(length as u32));
        let Some((access, byte)) = access.zip(self.function.constant(byte)) else { return Outcome::Keep };
        let bytes = [byte as u8; 16];
        let pattern = match access.size() {
            16 => Op::Vector(bytes),
            size => Op::Const((u128::from_le_bytes(bytes) >> (128 - 8 * size)) as u64),
        };
        Outcome::Op(Op::Store(Place::Memory(to, 0, Memory::Any), access, self.emit(pattern, access.ty())))
    }

    /// Notes what an instruction that stays does to memory.
    pub(super) fn record_memory(&mut self, inst: Value) {
        if !self.enabled.contains(Pass::ForwardLoads) {
            return;
        }
        self.record_delegate_field(inst);
        let effects = Effects::of(self.function.op(inst));
        if effects.opaque || effects.writes.is_some() {
            self.forget_written(&effects);
        }
        let known = match *self.function.op(inst) {
            _ if effects.opaque => return,
            Op::Load(Place::Memory(_, _, Memory::Immutable), _) => return,
            Op::Load(place, access) => Known { region: Region::scalar(place, access), value: Some(inst) },
            Op::Store(place, access, value) => Known { region: Region::scalar(place, access), value: Some(value) },
            Op::Zero(place, ref layout) => Known { region: Region::bytes(place, layout.size), value: None },
            Op::New(_, size @ 5..) => {
                Known { region: Region::bytes(Place::Memory(inst, 4, Memory::Any), size - 4), value: None }
            }
            _ => return,
        };
        let excess = (self.known.len() + 1).saturating_sub(MOST_KNOWN);
        self.known.drain(..excess);
        self.known.push(known);
    }

    fn forget_written(&mut self, effects: &Effects) {
        let mut remnants = smallvec::SmallVec::<[Known; 2]>::new();
        self.known.retain(|known| {
            let region = &known.region;
            let is_written = self.exposure.may_write(self.function, effects, region);
            if let Some(written) = effects.writes.filter(|written| written.has_base_of(region))
                && is_written
                && known.value.is_none()
                && !effects.opaque
            {
                for (start, end) in [(region.start(), written.start()), (written.end(), region.end())] {
                    if start < end {
                        let place = region.place.offset_by((start - region.start()) as u32);
                        remnants.push(Known { region: Region::bytes(place, (end - start) as u32), value: None });
                    }
                }
            }
            !is_written
        });
        self.known.extend(remnants);
    }

    pub(super) fn merge_memory(&mut self, incoming: &[(Block, u32)], is_header: bool) {
        let mut states = incoming.iter().map(|(from, _)| &self.states[from.index()].known);
        self.known.clear();
        self.known.extend(states.next().into_iter().flatten());
        states.for_each(|other| self.known.retain(|known| other.contains(known)));
        if is_header {
            self.forget_written_in_loop();
        }
    }

    /// Searches backwards from the edges that return to the current block.
    fn forget_written_in_loop(&mut self) {
        let (header, cfg) = (self.block, self.cfg);
        let is_latch = |from: &&Block| cfg.position(**from) >= cfg.position(header);
        let mut work: Vec<Block> = cfg.predecessors(header).iter().filter(is_latch).copied().collect();
        let mut length = 0;
        while let Some(block) = work.pop().filter(|_| !self.known.is_empty()) {
            if self.states[block.index()].searched_from.replace(header) == Some(header) {
                continue;
            }
            length += 1 + self.function.blocks[block].insts.len();
            if length > LONGEST_LOOP {
                return self.known.clear();
            }
            // Filters run on the way to a handler.
            if is_handler(self.function, cfg, block) {
                self.forget_written(&Effects { opaque: true, ..Effects::default() });
            }
            for index in 0..self.function.blocks[block].insts.len() {
                let op = self.function.op(self.function.blocks[block].insts[index]);
                let effects = Effects::of(op);
                if (effects.opaque || effects.writes.is_some()) && !self.is_initialised(op) {
                    self.forget_written(&effects);
                }
            }
            if block != header {
                work.extend(cfg.predecessors(block));
            }
        }
    }

    /// Whether this is an `InitClass` that one before the current block makes redundant.
    fn is_initialised(&self, op: &Op) -> bool {
        matches!(op, Op::InitClass(_))
            && self
                .numbers
                .get(&(op.clone(), Ty::Void))
                .is_some_and(|&(_, block)| self.dominators.dominates(block, self.block))
    }
}
