//! Small questions and edits that many passes share.

use cilica_ir::{Access, Builder, Function, Local, Memory, Op, Place, Prim, Ty, Value};

/// Whether an operation has no operands and can be repeated anywhere.
pub fn is_leaf(op: &Op) -> bool {
    matches!(op, Op::Const(_) | Op::Vector(_) | Op::Symbol(..) | Op::LocalAddress(..))
}

/// Whether an operation depends on its operands alone, and may run where the program would not have run it.
pub fn can_speculate(op: &Op) -> bool {
    match op {
        Op::Prim(prim, _) => !prim.can_trap(),
        Op::Lanes(..) | Op::Select(_) | Op::Retype(_) => true,
        _ => is_leaf(op),
    }
}

pub fn is_volatile(place: &Place) -> bool {
    matches!(place, Place::Memory(_, _, Memory::Volatile))
}

/// Whether an operation matters even if its result is unused.
pub fn has_effect(op: &Op) -> bool {
    match op {
        Op::Load(place, _) => is_volatile(place),
        Op::Param | Op::Prim(..) | Op::Result(..) | Op::GlobalGet(_) | Op::New(..) | Op::IsInstance(_) => false,
        _ => !can_speculate(op),
    }
}

/// The reference whose second word an operation reads. That is a length if it is an array or a string.
pub fn length_source(function: &Function, op: &Op) -> Option<Value> {
    match *op {
        Op::Load(Place::Memory(base, 4, Memory::Immutable), Access::I32) if function.ty(base) == Ty::Ref => Some(base),
        _ => None,
    }
}

/// Whether `value` may stand for one of type `ty` without hiding a reference from the collector, or making a
/// number look like one.
pub fn can_stand_for(function: &Function, value: Value, ty: Ty) -> bool {
    function.ty(value) == ty || is_leaf(function.op(value))
}

/// The value, as something that can stand for one of type `ty`.
pub fn coerce(builder: &mut Builder, value: Value, ty: Ty) -> Value {
    if can_stand_for(builder.function, value, ty) { value } else { builder.push(Op::Retype(value), ty) }
}

/// The operation, and its constant operand if it has one, that does to a value what a store and a load would.
pub fn narrowing(access: Access) -> Option<(Prim, Option<u32>)> {
    match access {
        Access::I8 => Some((Prim::I32Extend8S, None)),
        Access::I16 => Some((Prim::I32Extend16S, None)),
        Access::U8 => Some((Prim::I32And, Some(0xff))),
        Access::U16 => Some((Prim::I32And, Some(0xffff))),
        _ => None,
    }
}

pub fn narrow(builder: &mut Builder, value: Value, access: Access) -> Value {
    match narrowing(access) {
        Some((prim, Some(mask))) => builder.with_constant(prim, value, mask),
        Some((prim, None)) => builder.unary(prim, value),
        None => coerce(builder, value, access.ty()),
    }
}

/// Visits the instructions of all blocks.
pub fn insts(function: &Function) -> impl Iterator<Item = (Value, &Op)> {
    function.blocks.values().flat_map(|block| &block.insts).map(|&inst| (inst, function.op(inst)))
}

/// Visits each use of a value.
pub fn for_each_use(function: &Function, mut visit: impl FnMut(Value)) {
    for block in function.blocks.values() {
        block.insts.iter().for_each(|&inst| function.op(inst).for_each_operand(&mut visit));
        block.terminator.for_each_operand(&mut visit);
    }
}

pub fn for_each_local_mut(op: &mut Op, mut visit: impl FnMut(&mut Local)) {
    if let Op::LocalAddress(local, _) = op {
        visit(local);
    }
    for place in op.places_mut() {
        if let Place::Local(local, _) = place {
            visit(local);
        }
    }
}

/// A table with one entry for each value, block or local that exists now. It grows if it is written past its end.
pub fn table<K: cilica_ir::EntityRef, V: Clone + Default>(length: usize) -> cilica_ir::SecondaryMap<K, V> {
    let mut table = cilica_ir::SecondaryMap::new();
    table.resize(length);
    table
}

/// Points an instruction's operands at what they stand for.
pub fn resolve_operands(function: &mut Function, inst: Value) {
    let mut is_stale = false;
    function.op(inst).for_each_operand(|operand| is_stale |= matches!(function.op(operand), Op::Alias(_)));
    if is_stale {
        let mut op = std::mem::replace(&mut function.values[inst].op, Op::Param);
        op.for_each_operand_mut(|operand| *operand = function.resolve(*operand));
        function.values[inst].op = op;
    }
}
