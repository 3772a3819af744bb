//! Renumbers blocks, values and locals in reverse postorder, and drops those that are not in use.

use cilica_ir::{Block, EntityRef, Local, Op, PrimaryMap, Value, ValueData};

use crate::edit::for_each_local_mut;
use crate::unit::Unit;

pub fn run(unit: &mut Unit) {
    let cfg = unit.cfg();
    let function = &mut unit.function;
    let mut numbers = vec![Value::new(0); function.values.len()];
    let count = function.blocks.values().map(|block| block.params.len() + block.insts.len()).sum();
    let mut values = PrimaryMap::<Value, ValueData>::with_capacity(count);
    let mut blocks = PrimaryMap::with_capacity(cfg.order.len());
    let mut local_numbers: Vec<Option<Local>> = vec![None; function.locals.len()];
    let mut locals = PrimaryMap::new();
    let renumber = |block: &mut Block| *block = Block::new(cfg.position(*block));
    for &block in &cfg.order {
        let mut data = std::mem::take(&mut function.blocks[block]);
        for value in data.params.iter_mut().chain(&mut data.insts) {
            let old = &mut function.values[*value];
            let mut op = std::mem::replace(&mut old.op, Op::Param);
            op.for_each_operand_mut(|operand| *operand = numbers[operand.index()]);
            for_each_local_mut(&mut op, |local| {
                *local =
                    *local_numbers[local.index()].get_or_insert_with(|| locals.push(function.locals[*local].clone()));
            });
            numbers[value.index()] = values.push(ValueData { op, ..*old });
            *value = numbers[value.index()];
        }
        data.terminator.for_each_operand_mut(|operand| *operand = numbers[operand.index()]);
        data.terminator.edges_mut().iter_mut().map(|edge| &mut edge.target).chain(&mut data.handler).for_each(renumber);
        blocks.push(data);
    }
    (function.blocks, function.values, function.locals) = (blocks, values, locals);
    unit.flow_changed();
}
