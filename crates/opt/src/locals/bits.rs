//! Reads and writes part of a scalar, or all of it as another type, with register operations.

use cilica_ir::Prim::{self, *};
use cilica_ir::{Access, Builder, Op, Ty, Value};

use crate::edit::narrow;
use cilica_ir::integer::Width;

/// The integer or vector access of this size.
pub fn plain_access(size: u32) -> Option<Access> {
    [Access::U8, Access::U16, Access::I32, Access::I64, Access::V128].into_iter().find(|access| access.size() == size)
}

/// What loading `access` at `offset` would give from memory that holds `whole`.
pub fn extract(builder: &mut Builder, whole: Value, offset: u32, access: Access) -> Value {
    if builder.function.ty(whole) == Ty::V128 && access != Access::V128 {
        return lane(builder, lane_prims(access).0, &[whole], offset / access.size());
    }
    let mut bits = to_integer(builder, whole);
    let width = width_of(builder, bits);
    if offset > 0 {
        bits = with_constant(builder, width, I32ShrU, bits, (offset * 8).into());
    }
    if width == Width::Wide && access.size() < 8 {
        bits = builder.unary(I32WrapI64, bits);
    }
    from_integer(builder, bits, access)
}

/// What memory that holds `whole` as `holder` would hold after storing `part` at `offset`.
pub fn insert(
    builder: &mut Builder,
    (whole, holder): (Value, Access),
    offset: u32,
    access: Access,
    part: Value,
) -> Value {
    if holder == Access::V128 {
        return lane(builder, lane_prims(access).1, &[whole, part], offset / access.size());
    }
    let whole = to_integer(builder, whole);
    let width = width_of(builder, whole);
    let mut part = to_integer(builder, part);
    let mask = u64::MAX >> (64 - access.size() * 8);
    part = with_constant(builder, Width::Narrow, I32And, part, mask);
    if width == Width::Wide {
        part = builder.unary(I64ExtendI32U, part);
    }
    part = with_constant(builder, width, I32Shl, part, (offset * 8).into());
    let rest = with_constant(builder, width, I32And, whole, !(mask << (offset * 8)));
    let bits = builder.binary(width.prim(I32Or), rest, part);
    from_integer(builder, bits, holder)
}

/// A value's bits as another type of the same size.
pub fn reinterpret(builder: &mut Builder, value: Value, access: Access) -> Value {
    if builder.function.ty(value).machine() == access.ty().machine() {
        return value;
    }
    let bits = to_integer(builder, value);
    from_integer(builder, bits, access)
}

fn width_of(builder: &Builder, value: Value) -> Width {
    if builder.function.ty(value) == Ty::I64 { Width::Wide } else { Width::Narrow }
}

fn with_constant(builder: &mut Builder, width: Width, prim: Prim, left: Value, right: u64) -> Value {
    let right = builder.push(Op::Const(right & width.mask()), width.ty());
    builder.binary(width.prim(prim), left, right)
}

fn to_integer(builder: &mut Builder, value: Value) -> Value {
    match builder.function.ty(value) {
        Ty::F32 => builder.unary(I32ReinterpretF32, value),
        Ty::F64 => builder.unary(I64ReinterpretF64, value),
        _ => value,
    }
}

fn from_integer(builder: &mut Builder, bits: Value, access: Access) -> Value {
    match access {
        Access::F32 => builder.unary(F32ReinterpretI32, bits),
        Access::F64 => builder.unary(F64ReinterpretI64, bits),
        _ => narrow(builder, bits, access),
    }
}

/// The operations that extract and replace a lane.
fn lane_prims(access: Access) -> (Prim, Prim) {
    match access {
        Access::I8 => (I8x16ExtractLaneS, I8x16ReplaceLane),
        Access::U8 => (I8x16ExtractLaneU, I8x16ReplaceLane),
        Access::I16 => (I16x8ExtractLaneS, I16x8ReplaceLane),
        Access::U16 => (I16x8ExtractLaneU, I16x8ReplaceLane),
        Access::I64 => (I64x2ExtractLane, I64x2ReplaceLane),
        Access::F32 => (F32x4ExtractLane, F32x4ReplaceLane),
        Access::F64 => (F64x2ExtractLane, F64x2ReplaceLane),
        _ => (I32x4ExtractLane, I32x4ReplaceLane),
    }
}

fn lane(builder: &mut Builder, prim: Prim, operands: &[Value], index: u32) -> Value {
    let immediate = u128::from(index).to_le_bytes();
    builder.push(Op::Lanes(prim, operands.into(), Box::new(immediate)), prim.result())
}
