//! Removes instructions and block parameters on which no effect depends, cycles of them included. Linear.

use cilica_ir::{EntityRef, Function, Op, Terminator, Value};

use crate::edit::has_effect;
use crate::unit::Unit;

/// An array this short fails to be allocated only when any allocation would.
const SHORT_ARRAY: u64 = 1024;

pub fn run(unit: &mut Unit) -> bool {
    unit.cfg();
    let function = &mut unit.function;
    let live = mark(function);
    for block in function.blocks.keys() {
        let mut terminator = std::mem::take(&mut function.blocks[block].terminator);
        for edge in terminator.edges_mut() {
            let mut params = function.blocks[edge.target].params.iter();
            edge.args.retain(|_| params.next().is_some_and(|param| live[param.index()]));
        }
        function.blocks[block].terminator = terminator;
    }
    for (block, data) in function.blocks.iter_mut() {
        data.insts.retain(|inst| live[inst.index()]);
        if block.index() != 0 {
            data.params.retain(|param| live[param.index()]);
        }
    }
    false
}

fn mark(function: &Function) -> Vec<bool> {
    const END: u32 = u32::MAX;
    // Each parameter heads a linked list of its arguments.
    let mut first_argument = vec![END; function.values.len()];
    let mut arguments: Vec<(Value, u32)> = Vec::new();
    let mut work = Vec::with_capacity(64);
    for block in function.blocks.values() {
        work.extend(block.insts.iter().filter(|&&inst| is_root(function, inst)));
        match &block.terminator {
            Terminator::Branch(value, _) | Terminator::Switch(value, _) => work.push(*value),
            Terminator::Return(values) => work.extend(values),
            _ => {}
        }
        for edge in block.terminator.edges() {
            for (param, &arg) in function.blocks[edge.target].params.iter().zip(&edge.args) {
                let next = std::mem::replace(&mut first_argument[param.index()], arguments.len() as u32);
                arguments.push((arg, next));
            }
        }
    }
    let mut live = vec![false; function.values.len()];
    while let Some(value) = work.pop() {
        if std::mem::replace(&mut live[value.index()], true) {
            continue;
        }
        function.op(value).for_each_operand(|operand| work.push(operand));
        let mut link = first_argument[value.index()];
        while let Some(&(arg, next)) = arguments.get(link as usize) {
            work.push(arg);
            link = next;
        }
    }
    live
}

fn is_root(function: &Function, inst: Value) -> bool {
    match function.op(inst) {
        Op::NewArray([_, length], ..) => function.constant(*length).is_none_or(|length| length > SHORT_ARRAY),
        op => has_effect(op),
    }
}
