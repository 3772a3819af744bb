//! Local morph: folds each tree of a local's address into one node, and each access through it into a direct one.
//!
//! `v1 = &l0; nullcheck v1; v2 = v1 + 4; load [v2 + 8]` becomes `load l0+12`. Addresses that nothing uses any more are
//! removed, so a local is exposed exactly when a `LocalAddress` of it remains. An access that is volatile or leaves
//! its local keeps its address. Addresses that were held in locals or passed to callees show up here again after
//! `ssa` and `inline`. Keeps the CFG, and takes linear time.

use std::sync::Arc;

use cilica_ir::{EntityRef, Function, Layout, Local, Memory, Op, Place, Prim, Ty, Value};

use crate::edit::{for_each_use, insts};
use crate::simplify::evaluate;
use crate::unit::Unit;
use cilica_ir::integer::{is_comparison, is_unsigned};

pub fn run(unit: &mut Unit) -> bool {
    if unit.function.locals.is_empty() {
        return false;
    }
    let cfg = unit.cfg();
    let function = &mut unit.function;
    if !insts(function).any(|(_, op)| matches!(op, Op::LocalAddress(..))) {
        return false;
    }
    let mut changed = false;
    for &block in &cfg.order {
        let mut insts = std::mem::take(&mut function.blocks[block].insts);
        insts.retain(|&inst| {
            let mut uses_address = false;
            function.op(inst).for_each_operand(|operand| uses_address |= address(function, operand).is_some());
            if !uses_address {
                return true;
            }
            if let Op::NullCheck(_) | Op::KeepAlive(_) = function.op(inst) {
                changed = true;
                return false;
            }
            if let Some(op) = fold(function, inst) {
                let data = &mut function.values[inst];
                if matches!(op, Op::LocalAddress(..)) {
                    (data.ty, data.class) = (Ty::I32, None);
                }
                data.op = op;
                changed = true;
            }
            changed |= fold_places(function, inst);
            true
        });
        function.blocks[block].insts = insts;
    }
    let mut used = vec![false; function.values.len()];
    for_each_use(function, |value| used[value.index()] = true);
    for block in function.blocks.values_mut() {
        block.insts.retain(|&inst| used[inst.index()] || !matches!(function.values[inst].op, Op::LocalAddress(..)));
    }
    changed
}

fn address(function: &Function, value: Value) -> Option<(Local, u32)> {
    match *function.op(value) {
        Op::LocalAddress(local, offset) => Some((local, offset)),
        _ => None,
    }
}

fn fits(function: &Function, (local, offset): (Local, u32), size: u32) -> bool {
    offset.checked_add(size).is_some_and(|end| end <= function.locals[local].layout.size)
}

fn fold(function: &Function, inst: Value) -> Option<Op> {
    let any = |address| Place::Memory(address, 0, Memory::Any);
    match *function.op(inst) {
        Op::Retype(value) => Some(function.op(value).clone()),
        Op::Prim(Prim::I32Eqz, _) => Some(Op::Const(0)),
        Op::Prim(prim, ref operands) if operands.len() == 2 => fold_binary(function, prim, operands[0], operands[1]),
        Op::MemoryCopy([to, from, length]) => {
            Some(Op::Copy([any(to), any(from)], raw_layout(function, &[to, from], length)?))
        }
        Op::MemoryFill([to, byte, length]) if function.constant(byte) == Some(0) => {
            Some(Op::Zero(any(to), raw_layout(function, &[to], length)?))
        }
        _ => None,
    }
}

fn fold_binary(function: &Function, prim: Prim, left: Value, right: Value) -> Option<Op> {
    let constant = |value| function.constant(value).map(|bits| bits as u32);
    let unequal = || matches!(prim, Prim::I32Eq | Prim::I32Ne).then(|| Op::Const((prim == Prim::I32Ne).into()));
    match (address(function, left), address(function, right)) {
        (Some(left), Some(right)) if left.0 == right.0 => {
            let is_ordered = is_unsigned(prim) && fits(function, left, 0) && fits(function, right, 0);
            let by_offsets = is_ordered || matches!(prim, Prim::I32Sub | Prim::I32Eq | Prim::I32Ne);
            evaluate(prim, &[left.1.into(), right.1.into()]).filter(|_| by_offsets).map(Op::Const)
        }
        (Some(left), Some(right)) => unequal().filter(|_| fits(function, left, 1) && fits(function, right, 1)),
        (Some((local, offset)), None) if prim == Prim::I32Sub => {
            Some(Op::LocalAddress(local, offset.wrapping_sub(constant(right)?)))
        }
        (Some((local, offset)), None) | (None, Some((local, offset))) => {
            let number = constant(left).or(constant(right))?;
            match prim {
                Prim::I32Add => Some(Op::LocalAddress(local, offset.wrapping_add(number))),
                _ if is_comparison(prim) && number == 0 => unequal(),
                _ => None,
            }
        }
        (None, None) => None,
    }
}

/// The layout for moving `length` raw bytes, unless that would take references in a local for numbers.
fn raw_layout(function: &Function, addresses: &[Value], length: Value) -> Option<Arc<Layout>> {
    let size = function.constant(length).filter(|&size| size > 0)? as u32;
    let mut parts = Vec::new();
    for (local, offset) in addresses.iter().filter_map(|&value| address(function, value)) {
        let layout = &function.locals[local].layout;
        if !fits(function, (local, offset), size) || layout.has_references() && size != layout.size {
            return None;
        }
        if size == layout.size && (parts.is_empty() || layout.has_references()) {
            parts.clone_from(&layout.parts);
        }
    }
    Some(Arc::new(Layout { size, parts, complete: false }))
}

fn fold_places(function: &mut Function, inst: Value) -> bool {
    let size = match function.op(inst) {
        Op::Load(_, access) | Op::Store(_, access, _) => access.size(),
        Op::Copy(_, layout) | Op::Zero(_, layout) => layout.size,
        // A return buffer is always a whole struct inside its local.
        _ => 1,
    };
    let mut changed = false;
    for index in 0..function.op(inst).places().len() {
        if let Place::Memory(base, extra, memory) = function.op(inst).places()[index]
            && memory != Memory::Volatile
            && let Some((local, offset)) = address(function, base)
            && fits(function, (local, offset.wrapping_add(extra)), size)
        {
            function.values[inst].op.places_mut()[index] = Place::Local(local, offset.wrapping_add(extra));
            changed = true;
        }
    }
    changed
}
