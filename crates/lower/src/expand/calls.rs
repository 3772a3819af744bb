//! Passes return buffers as arguments, and demotes tail calls that the frame must outlive.

use cilica_ir::{Function, Op, Symbol};

use crate::{Context, addresses, edit};

pub fn calls(function: &mut Function, symbol: Symbol, context: &Context) {
    let wanted = |op: &Op| matches!(op, Op::Call(call) if call.tail || call.buffer.is_some());
    // As under .NET, a callee may use its caller's `localloc` memory even after `tail.`.
    let must_stay = context.summaries.is_export(symbol)
        || edit::ops(function).any(|op| matches!(op, Op::StackAlloc(_)))
        || function.locals.values().any(|local| local.pinned);
    edit::expand_where(function, wanted, |builder, inst| {
        let foreign = context.summaries.of_op(builder.function.op(inst)).foreign;
        let mut op = std::mem::replace(&mut builder.function.values[inst].op, Op::Param);
        if let Op::Call(call) = &mut op {
            if let Some(buffer) = call.buffer.take() {
                call.args.insert(0, builder.address(buffer));
            }
            // IL may not pass a frame's address to a tail call, so only the compiler's own copies can be here.
            call.tail = call.tail
                && !(must_stay
                    || foreign
                    || call.args.iter().any(|&arg| addresses::is_in_frame(builder.function, arg)));
        }
        builder.function.values[inst].op = op;
        builder.keep(inst);
    });
}
