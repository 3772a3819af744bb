//! Estimates of code size, in units of about three bytes of WebAssembly.

use cilica_ir::{BlockData, Call, Callee, Function, Op, Terminator};

pub fn of_call(call: &Call) -> u32 {
    let dispatch = if matches!(call.callee, Callee::Direct(_)) { 0 } else { 3 };
    2 + dispatch + (call.signature.params.len() + call.signature.results.len().saturating_sub(1)) as u32
}

pub fn of_op(op: &Op) -> u32 {
    match op {
        Op::Param | Op::Alias(_) | Op::Const(_) | Op::Retype(_) | Op::Result(..) | Op::KeepAlive(_) => 0,
        Op::Statement => 0,
        Op::Symbol(..) | Op::LocalAddress(..) | Op::Prim(..) | Op::Lanes(..) | Op::GlobalGet(_) => 1,
        Op::Load(..) | Op::Store(..) | Op::Select(_) | Op::GlobalSet(..) | Op::NullCheck(_) | Op::Check(..) => 2,
        Op::BoundsCheck(_) | Op::MemoryCopy(_) | Op::MemoryFill(_) => 3,
        Op::Vector(_) | Op::IsInstance(_) | Op::InitClass(_) | Op::StackAlloc(_) => 4,
        Op::Zero(_, layout) => 2 + layout.size.min(64) / 8,
        Op::Copy(_, layout) => 3 + layout.size.min(64) / 4,
        Op::New(..) | Op::NewArray(..) => 6,
        Op::Call(call) => of_call(call),
    }
}

pub fn of_insts(function: &Function, block: &BlockData) -> u32 {
    block.insts.iter().map(|&inst| of_op(function.op(inst))).sum()
}

pub fn of_block(function: &Function, block: &BlockData) -> u32 {
    let ending = match &block.terminator {
        Terminator::Return(_) | Terminator::Unreachable => 0,
        Terminator::Unwind => 2,
        other => other.edges().iter().map(|edge| 1 + edge.args.len() as u32).sum(),
    };
    of_insts(function, block) + ending
}

pub fn of_function(function: &Function) -> u32 {
    function.blocks.values().map(|block| of_block(function, block)).sum()
}
