//! Unwinds by returning with a flag set, for engines that have no exceptions.

use cilica_ir::{Block, Builder, EntitySet, Function, Global, Op, Terminator, Ty};

use crate::edit;
use crate::effects::{Effects, Summaries};

pub fn lower(function: &mut Function, summaries: &Summaries) {
    let (mut exit, mut handlers) = (None, EntitySet::new());
    for block in function.blocks.keys() {
        let handler = function.blocks[block].handler.take();
        handlers.extend(handler);
        let mut landing =
            |function: &mut Function| handler.unwrap_or_else(|| *exit.get_or_insert_with(|| add_exit(function)));
        let insts = std::mem::take(&mut function.blocks[block].insts);
        let mut terminator = std::mem::take(&mut function.blocks[block].terminator);
        let mut builder = Builder::new(function, block);
        let mut last = Effects::default();
        for (index, &inst) in insts.iter().enumerate() {
            builder.keep(inst);
            if !edit::is_result(builder.function, &insts, index) {
                last = summaries.of_op(builder.function.op(inst));
            }
            if !last.throws || edit::is_result(builder.function, &insts, index + 1) {
                continue;
            }
            match (index + 1 == insts.len(), &terminator) {
                (true, Terminator::Return(_)) if handler.is_none() => {}
                (true, Terminator::Unreachable) if last.never_returns => {
                    terminator = Terminator::Jump(landing(builder.function).into());
                }
                _ => {
                    let unwinding = builder.push(Op::GlobalGet(Global::Unwinding), Ty::I32);
                    let (landing, next) = (landing(builder.function), builder.add_block());
                    builder.branch(unwinding, landing, next);
                    builder.block = next;
                }
            }
        }
        if terminator == Terminator::Unwind {
            if handler.is_none() {
                set_flag(&mut builder, 1);
            }
            terminator = Terminator::Jump(landing(builder.function).into());
        }
        builder.end(terminator);
    }
    for handler in handlers.iter() {
        edit::prepend(function, handler, |builder| set_flag(builder, 0));
    }
}

fn set_flag(builder: &mut Builder, flag: u32) {
    let flag = builder.i32(flag);
    builder.effect(Op::GlobalSet(Global::Unwinding, flag));
}

/// A block that returns values which the caller ignores.
fn add_exit(function: &mut Function) -> Block {
    let exit = function.add_block(None);
    function.blocks[exit].cold = true;
    let types = function.signature.results.clone();
    let mut builder = Builder::new(function, exit);
    let results = types.iter().map(|&ty| builder.zero(ty)).collect();
    builder.end(Terminator::Return(results));
    exit
}
