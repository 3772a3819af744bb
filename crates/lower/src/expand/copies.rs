//! Copies and fills of a known size: unrolled if they are short, and bulk instructions if not.

use cilica_ir::{Access, Builder, Function, Layout, Memory, Op, Place, Prim, Ty, Value};
use smallvec::SmallVec;

use super::prefers_size;
use crate::locals::{Home, Homes, scalar};
use crate::{Options, edit};

const LONGEST_UNROLLED: u32 = 128;
const LONGEST_UNROLLED_FOR_SIZE: u32 = 16;
const WIDTHS: [Access; 5] = [Access::V128, Access::I64, Access::I32, Access::U16, Access::U8];

type Pieces = SmallVec<[(u32, Access); 8]>;

/// Turns a copy or zeroing of a single value into a load and a store, so that its local can be a register.
pub fn scalar_copies(function: &mut Function) {
    let wanted = |op: &Op| matches!(op, Op::Copy(_, layout) | Op::Zero(_, layout) if scalar(layout).is_some());
    edit::expand_where(function, wanted, |builder, inst| match builder.function.op(inst).clone() {
        Op::Copy(places, layout) => copy_pieces(builder, places, &layout.parts, true),
        Op::Zero(place, layout) => {
            let access = layout.parts[0].1;
            let zero = builder.zero(access.ty());
            builder.store(place, access, zero);
        }
        _ => builder.keep(inst),
    });
}

pub fn copies(function: &mut Function, homes: &Homes, options: &Options) {
    let wanted = |op: &Op| matches!(op, Op::Copy(..) | Op::Zero(..) | Op::MemoryCopy(_) | Op::MemoryFill(_));
    edit::expand_where(function, wanted, |builder, inst| {
        let limit = if prefers_size(builder, options) { LONGEST_UNROLLED_FOR_SIZE } else { LONGEST_UNROLLED };
        let constant = |value| builder.function.constant(value).map(|bits| bits as u32);
        let short = |length| constant(length).filter(|&length| length <= limit);
        let at = |address| Place::Memory(address, 0, Memory::Any);
        match builder.function.op(inst).clone() {
            Op::Copy(places, layout) if layout.size <= limit => {
                copy_pieces(builder, places, &struct_pieces(&layout), are_disjoint(places, homes));
            }
            Op::Copy([to, from], layout) => {
                let operands = [builder.address(to), builder.address(from), builder.i32(layout.size)];
                builder.effect(Op::MemoryCopy(operands));
            }
            Op::Zero(place, layout) if layout.size <= limit => fill(builder, place, 0, layout.size),
            Op::Zero(place, layout) => {
                let operands = [builder.address(place), builder.i32(0), builder.i32(layout.size)];
                builder.effect(Op::MemoryFill(operands));
            }
            Op::MemoryCopy([to, from, length]) if let Some(length) = short(length) => {
                copy_pieces(builder, [at(to), at(from)], &pieces(length, &WIDTHS), false);
            }
            Op::MemoryFill([to, byte, length]) if let (Some(byte), Some(length)) = (constant(byte), short(length)) => {
                fill(builder, at(to), byte as u8, length);
            }
            _ => builder.keep(inst),
        }
    });
}

/// Covers this many bytes with the fewest accesses. The last may overlap the one before it.
fn pieces(size: u32, widths: &[Access]) -> Pieces {
    let Some(&widest) = widths.iter().find(|access| access.size() <= size) else { return Pieces::new() };
    let mut pieces: Pieces = (0..size / widest.size()).map(|index| (index * widest.size(), widest)).collect();
    let rest = size % widest.size();
    let last = widths.iter().rev().find(|access| rest > 0 && access.size() >= rest);
    pieces.extend(last.map(|&access| (size - access.size(), access)));
    pieces
}

/// A wide load stalls behind narrower stores, so a struct's own parts are used if they are no more numerous.
fn struct_pieces(layout: &Layout) -> Pieces {
    let wide = pieces(layout.size, &WIDTHS);
    if layout.complete && layout.parts.len() <= wide.len() { layout.parts[..].into() } else { wide }
}

fn are_disjoint(places: [Place; 2], homes: &Homes) -> bool {
    match places {
        [Place::Local(to, _), Place::Local(from, _)] => to != from,
        [_, Place::Memory(_, _, Memory::Immutable)] => true,
        [Place::Local(local, _), _] | [_, Place::Local(local, _)] => homes.0[local] != Home::Exposed,
        _ => false,
    }
}

fn copy_pieces(builder: &mut Builder, [to, from]: [Place; 2], pieces: &[(u32, Access)], disjoint: bool) {
    for batch in pieces.chunks(if disjoint { 1 } else { usize::MAX }) {
        let load = |&(offset, access): &(u32, Access)| builder.load(from.offset_by(offset), access);
        let values: SmallVec<[Value; 8]> = batch.iter().map(load).collect();
        // In reverse, so that the last load can feed its store directly.
        for (&(offset, access), value) in batch.iter().zip(values).rev() {
            builder.store(to.offset_by(offset), access, value);
        }
    }
}

fn fill(builder: &mut Builder, place: Place, byte: u8, size: u32) {
    let pattern = u64::from_le_bytes([byte; 8]);
    let mut vector = None;
    for (offset, access) in pieces(size, if size > 16 { &WIDTHS } else { &WIDTHS[1..] }) {
        let value = match access.ty() {
            // A splat is a quarter as long as a vector constant.
            Ty::V128 => *vector.get_or_insert_with(|| {
                let byte = builder.i32(byte.into());
                builder.unary(Prim::I8x16Splat, byte)
            }),
            Ty::I64 => builder.i64(pattern),
            _ => builder.i32(pattern as u32),
        };
        builder.store(place.offset_by(offset), access, value);
    }
}
