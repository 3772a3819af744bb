//! What the inliner's policy needs to know of a prepared callee.

use cilica_ir::{Callee, EntityRef, Function, Op, Symbol, Terminator, Value};

use crate::edit::insts;
use crate::{cost, objects};

/// A larger callee is never inlined, so its body is not kept.
const LARGEST_BODY: u32 = 1000;

#[derive(Default)]
pub struct Summary {
    pub can_inline: bool,
    pub size: u32,
    pub cold_size: u32,
    pub returns: bool,
    pub has_loop: bool,
    /// It loops or makes several calls, beside which one more call costs little.
    pub is_slow: bool,
    pub has_handler: bool,
    /// It may return an object that it allocates.
    pub is_factory: bool,
    /// One bit for each parameter that is passed on or stored, so that inlining would not keep it from escaping.
    pub escaping: u64,
    /// The parameters whose type is tested or read.
    pub tested: u64,
    /// Those that receive a virtual call.
    pub dispatched: u64,
    /// The delegates that it calls.
    pub invoked: u64,
}

impl Summary {
    pub fn new(method: Symbol, body: &Function) -> Self {
        let blocks = || body.blocks.values();
        let mut summary = Self { size: cost::of_function(body), ..Self::default() };
        summary.can_inline = summary.size <= LARGEST_BODY;
        // The body is compact, so its parameters are its first values.
        let bit = |value: Value| if value.index() < body.params().len().min(64) { 1 << value.index() } else { 0 };
        for (inst, op) in insts(body) {
            match op {
                Op::Call(call) => {
                    summary.can_inline &= !call.tail && call.callee != Callee::Direct(method);
                    match call.callee {
                        Callee::Direct(_) => call.args.iter().for_each(|&arg| summary.escaping |= bit(arg)),
                        Callee::Virtual(_) => summary.dispatched |= bit(call.args[0]),
                        Callee::Indirect(entry) => summary.invoked |= objects::holder(body, entry).map_or(0, bit),
                        Callee::Pointer(_) => {}
                    }
                }
                Op::StackAlloc(_) => summary.can_inline = false,
                Op::IsInstance([object, _]) => summary.tested |= bit(*object),
                Op::Load(cilica_ir::Place::Memory(_, 0, _), _) => {
                    summary.tested |= objects::holder(body, inst).map_or(0, bit)
                }
                _ => {}
            }
        }
        for (block, data) in body.blocks.iter() {
            summary.has_loop |= data.terminator.edges().iter().any(|edge| edge.target <= block);
            summary.returns |= matches!(data.terminator, Terminator::Return(_));
            summary.has_handler |= data.handler.is_some();
            summary.cold_size += if data.cold { cost::of_block(body, data) } else { 0 };
            data.terminator.for_each_operand(|value| summary.is_factory |= matches!(body.op(value), Op::New(..)));
        }
        let hot_insts = blocks().filter(|block| !block.cold).flat_map(|block| &block.insts);
        let hot_calls = hot_insts.filter(|&&inst| matches!(body.op(inst), Op::Call(_) | Op::NewArray(..)));
        summary.is_slow = summary.has_loop || hot_calls.count() > 4;
        summary
    }
}
