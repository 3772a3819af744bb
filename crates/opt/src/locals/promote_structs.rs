//! Splits an unexposed local into scalar locals, which `ssa` then replaces.
//!
//! Copies and zeroings become loads and stores of their pieces. Accesses that overlap share one *slice*, and those
//! that are narrower than it, or of another type, become register operations. A slice that holds a reference is only
//! ever accessed whole. Keeps the CFG; sorts each local's accesses.

use std::sync::Arc;

use cilica_ir::{Access, Builder, EntityRef, Function, Layout, Local, Op, Place, Ty, Value};
use smallvec::SmallVec;

use super::{bits, has_locals, ssa};
use crate::alias::Exposure;
use crate::edit::insts;
use crate::unit::Unit;

/// Moving this many pieces one by one costs no more than moving them together.
const FREE_PIECES: u32 = 4;
const MOST_PIECES: usize = 32;

type Pieces = SmallVec<[(u32, Access); 8]>;

#[derive(Clone, Default)]
struct Usage {
    accesses: Vec<(u32, Access)>,
    loads_and_stores: u32,
    /// Loads and stores that splitting would add.
    growth: u32,
    /// It is a return buffer, or is copied in too many pieces.
    must_stay: bool,
}

#[derive(Clone, Copy)]
struct Slice {
    offset: u32,
    access: Access,
    local: Local,
}

type Slices = SmallVec<[Slice; 4]>;

pub fn run(unit: &mut Unit) -> bool {
    if !has_locals(unit) {
        return false;
    }
    let usages = survey(&unit.function);
    let mut slices: Vec<Slices> = Vec::new();
    for (index, usage) in usages.into_iter().enumerate() {
        let pays = usage.growth <= usage.loads_and_stores * if unit.for_size { 1 } else { 3 };
        if usage.must_stay || usage.accesses.is_empty() || pays == unit.by_chance(4) {
            continue;
        }
        if let Some(split) = split(&mut unit.function, Local::new(index), usage.accesses) {
            slices.resize(index, Slices::new());
            slices.push(split);
        }
    }
    if slices.is_empty() {
        return false;
    }
    let cfg = unit.cfg();
    Builder::rewrite(&mut unit.function, &cfg.order, |builder, inst| {
        Rewriter { builder, slices: &slices }.rewrite(inst)
    });
    true
}

/// The accesses of each local that is unexposed and that `ssa` cannot take as it is.
fn survey(function: &Function) -> Vec<Usage> {
    let exposure = Exposure::new(function);
    let scalars = ssa::scalar_accesses(function, &exposure);
    let mut usages = vec![Usage::default(); function.locals.len()];
    for (_, op) in insts(function) {
        for place in op.places() {
            let Place::Local(local, offset) = *place else { continue };
            if exposure.contains(local) || scalars[local.index()].is_some() {
                continue;
            }
            let usage = &mut usages[local.index()];
            if let Op::Load(_, access) | Op::Store(_, access, _) = op {
                usage.accesses.push((offset, *access));
                usage.loads_and_stores += 1;
            } else if let Some(pieces) = pieces(op) {
                usage.accesses.extend(pieces.iter().map(|&(start, access)| (offset + start, access)));
                if matches!(op, Op::Copy(..)) {
                    usage.growth += (pieces.len() as u32).saturating_sub(FREE_PIECES);
                }
            } else {
                usage.must_stay = true;
            }
        }
    }
    usages
}

/// The scalars that a copy or a zeroing moves. Zeroing covers padding too, which a wider load may read.
fn pieces(op: &Op) -> Option<Pieces> {
    let (layout, fills_gaps) = match op {
        Op::Copy(_, layout) => (layout, !layout.complete),
        Op::Zero(_, layout) => (layout, true),
        _ => return None,
    };
    let mut pieces = Pieces::new();
    let mut next = 0;
    for (start, part) in layout.parts.iter().map(|&(start, part)| (start, Some(part))).chain([(layout.size, None)]) {
        while fills_gaps && next < start && pieces.len() <= MOST_PIECES {
            let size = [8, 4, 2, 1].into_iter().find(|&size| next % size == 0 && size <= start - next)?;
            pieces.push((next, bits::plain_access(size)?));
            next += size;
        }
        pieces.extend(part.map(|part| (start, part)));
        next = start + part.map_or(0, Access::size);
        if pieces.len() > MOST_PIECES {
            return None;
        }
    }
    Some(pieces)
}

/// Makes one scalar local for each run of overlapping accesses, if each run fits a register.
fn split(function: &mut Function, local: Local, mut accesses: Vec<(u32, Access)>) -> Option<Slices> {
    let parts = &function.locals[local].layout.parts;
    accesses.extend(parts.iter().filter(|(_, access)| access.ty() == Ty::Ref));
    accesses.sort_by_key(|&(offset, _)| offset);
    let mut holders = Pieces::new();
    let mut rest = &accesses[..];
    while let [(start, first), ..] = *rest {
        let mut end = start + first.size();
        let overlaps = |&&(offset, access): &&(u32, Access)| {
            let overlaps = offset < end;
            if overlaps {
                end = end.max(offset + access.size());
            }
            overlaps
        };
        let (run, after) = rest.split_at(rest.iter().take_while(overlaps).count());
        holders.push((start, holder(run, start, end - start)?));
        rest = after;
    }
    let slice =
        |(offset, access)| Slice { offset, access, local: function.add_local(Arc::new(Layout::scalar(access))) };
    Some(holders.into_iter().map(slice).collect())
}

fn holder(run: &[(u32, Access)], start: u32, size: u32) -> Option<Access> {
    let mut accesses = run.iter().map(|&(_, access)| access);
    if accesses.clone().any(|access| access.ty() == Ty::Ref) {
        let is_word = size == 4 && accesses.clone().all(|access| access.size() == 4 && access != Access::F32);
        let is_object = accesses.all(|access| access == Access::Object);
        return is_word.then_some(if is_object { Access::Object } else { Access::Byref });
    }
    if size == 16 && run.iter().any(|&(offset, access)| !(offset - start).is_multiple_of(access.size())) {
        return None;
    }
    // Zeroing and raw copies use integers, so a float says more about how the slice is really used.
    let whole = accesses.filter(|access| access.size() == size);
    whole.min_by_key(|access| !matches!(access, Access::F32 | Access::F64)).or(bits::plain_access(size))
}

struct Rewriter<'a, 'b> {
    builder: &'a mut Builder<'b>,
    slices: &'a [Slices],
}

impl Rewriter<'_, '_> {
    fn slices_of(&self, place: Place) -> &[Slice] {
        match place {
            Place::Local(local, _) => self.slices.get(local.index()).map_or(&[], |slices| slices),
            Place::Memory(..) => &[],
        }
    }

    /// The slice that holds a place, and the place's offset in it.
    fn find(&self, place: Place) -> Option<(Slice, u32)> {
        let Place::Local(_, offset) = place else { return None };
        let slices = self.slices_of(place);
        let slice = slices[..slices.partition_point(|slice| slice.offset <= offset)].last()?;
        Some((*slice, offset - slice.offset))
    }

    fn rewrite(&mut self, inst: Value) {
        let op = self.builder.function.op(inst);
        if op.places().iter().all(|&place| self.slices_of(place).is_empty()) {
            return self.builder.keep(inst);
        }
        let pieces = pieces(op).unwrap_or_default();
        match *op {
            Op::Load(place, access) => {
                let value = self.load(place, access);
                self.builder.replace(inst, value);
            }
            Op::Store(place, access, value) => self.store(place, access, value),
            Op::Zero(place, _) => {
                for (offset, access) in pieces {
                    let zero = self.builder.zero(access.ty());
                    self.store(place.offset_by(offset), access, zero);
                }
            }
            Op::Copy([to, from], _) => {
                // All loads come first, because the two sides may overlap.
                let values: SmallVec<[Value; 8]> =
                    pieces.iter().map(|&(offset, access)| self.load(from.offset_by(offset), access)).collect();
                for ((offset, access), value) in pieces.into_iter().zip(values) {
                    self.store(to.offset_by(offset), access, value);
                }
            }
            _ => self.builder.keep(inst),
        }
    }

    fn load(&mut self, place: Place, access: Access) -> Value {
        let Some((slice, offset)) = self.find(place) else { return self.builder.load(place, access) };
        let whole = self.builder.load(Place::Local(slice.local, 0), slice.access);
        if access == slice.access { whole } else { bits::extract(self.builder, whole, offset, access) }
    }

    fn store(&mut self, place: Place, access: Access, value: Value) {
        let Some((slice, offset)) = self.find(place) else { return self.builder.store(place, access, value) };
        let home = Place::Local(slice.local, 0);
        let whole = if access.size() == slice.access.size() {
            bits::reinterpret(self.builder, value, slice.access)
        } else {
            let old = self.builder.load(home, slice.access);
            bits::insert(self.builder, (old, slice.access), offset, access, value)
        };
        self.builder.store(home, slice.access, whole);
    }
}
