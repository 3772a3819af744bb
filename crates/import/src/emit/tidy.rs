//! Drops what folding left behind, so that the analysis never sees a dead symbol.

use cilica_ir::{Block, EntitySet, Function, Op, Value};

pub(super) fn tidy(function: &mut Function) {
    let mut reached = EntitySet::<Block>::with_capacity(function.blocks.len());
    let mut used = EntitySet::<Value>::with_capacity(function.values.len());
    let mut pending = vec![function.entry()];
    while let Some(block) = pending.pop() {
        if reached.insert(block) {
            pending.extend(function.successors(block));
            let data = &function.blocks[block];
            data.terminator.for_each_operand(|operand| _ = used.insert(operand));
            data.insts.iter().for_each(|&inst| function.op(inst).for_each_operand(|operand| _ = used.insert(operand)));
        }
    }
    let values = &function.values;
    for (block, data) in function.blocks.iter_mut() {
        if reached.contains(block) {
            data.insts.retain(|&inst| used.contains(inst) || !matches!(values[inst].op, Op::Const(_) | Op::Symbol(..)));
        } else {
            *data = Default::default();
        }
    }
}
