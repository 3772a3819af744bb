//! What an address points into.

use cilica_ir::{Function, Global, Op, Prim, Ty, Value};

/// Giving up is always safe, and keeps the walk from being quadratic in a long chain of additions.
const LONGEST_CHAIN: usize = 16;

/// The address that this one is an offset from, or a retyping of.
pub fn parent(function: &Function, address: Value) -> Option<Value> {
    let parent = match function.op(address) {
        Op::Retype(operand) => *operand,
        Op::Prim(prim @ (Prim::I32Add | Prim::I32Sub), operands) => {
            match (function.ty(operands[0]), function.ty(operands[1])) {
                (_, Ty::I32) => operands[0],
                (Ty::I32, _) if *prim == Prim::I32Add => operands[1],
                _ => return None,
            }
        }
        _ => return None,
    };
    // Null plus a number can be any address.
    function.constant(parent).is_none().then_some(parent)
}

/// The end of the chain of parents.
pub fn origin(function: &Function, address: Value) -> Value {
    let chain = std::iter::successors(Some(address), |&address| parent(function, address));
    chain.take(LONGEST_CHAIN).last().unwrap_or(address)
}

pub fn is_in_frame(function: &Function, address: Value) -> bool {
    let op = function.op(origin(function, address));
    matches!(op, Op::LocalAddress(..) | Op::StackAlloc(_) | Op::GlobalGet(Global::StackPointer))
}

/// Null, static data or the stack.
pub fn is_off_heap(function: &Function, address: Value) -> bool {
    matches!(function.op(origin(function, address)), Op::Const(0) | Op::Symbol(..)) || is_in_frame(function, address)
}
