//! Copies a compact function in at a cursor.

use cilica_ir::{Block, Builder, Call, Edge, EntityRef, Function, Local, Site, Terminator, Value, Values};

use crate::edit::{coerce, for_each_local_mut};

/// Leaves the cursor where the callee returns to, and gives its results.
pub fn splice(builder: &mut Builder, call: &Call, body: &Function) -> Values {
    let buffer = call.buffer.map(|place| builder.address(place));
    let mut values: Vec<Value> = Vec::with_capacity(body.values.len());
    for (arg, &ty) in buffer.iter().chain(&call.args).zip(&body.signature.params) {
        values.push(coerce(builder, *arg, ty));
    }
    let function = &mut *builder.function;
    let first_local = function.locals.len();
    for local in body.locals.values() {
        function.locals.push(local.clone());
    }
    // In a compact function, operands come before their uses.
    for data in body.values.values().skip(values.len()) {
        let mut data = data.clone();
        data.op.for_each_operand_mut(|operand| *operand = values[operand.index()]);
        for_each_local_mut(&mut data.op, |local| *local = Local::new(first_local + local.index()));
        // Code that has no source of its own counts as part of the call.
        if data.site == Site::NONE {
            data.site = function.site;
        }
        values.push(function.values.push(data));
    }
    let copy_of = |value: &Value| values[value.index()];

    let site = builder.block;
    let (handler, cold) = (function.blocks[site].handler, function.blocks[site].cold);
    let entry = &body.blocks[body.entry()];
    function.blocks[site].insts.extend(entry.insts.iter().map(copy_of));
    if let Terminator::Return(results) = &entry.terminator {
        return results
            .iter()
            .zip(&body.signature.results)
            .map(|(result, &ty)| coerce(builder, copy_of(result), ty))
            .collect();
    }

    let after = builder.add_block();
    let function = &mut *builder.function;
    let block_of = |block: Block| if block == body.entry() { site } else { Block::new(after.index() + block.index()) };
    for (block, data) in body.blocks.iter() {
        if block != body.entry() {
            let copy = function.add_block(data.handler.map(block_of).or(handler));
            let copy = &mut function.blocks[copy];
            copy.params = data.params.iter().map(copy_of).collect();
            copy.insts = data.insts.iter().map(copy_of).collect();
            copy.cold = cold || data.cold;
        }
        let mut terminator = data.terminator.clone();
        terminator.for_each_operand_mut(|operand| *operand = copy_of(operand));
        terminator.edges_mut().iter_mut().for_each(|edge| edge.target = block_of(edge.target));
        function.blocks[block_of(block)].terminator = match terminator {
            Terminator::Return(args) => Terminator::Jump(Edge { target: after, args }),
            other => other,
        };
    }
    builder.block = after;
    body.signature.results.iter().map(|&ty| function.add_param(after, ty)).collect()
}
