//! Turns checks into branches to cold blocks, one for each fault and handler, and in described code for each statement.

use cilica_ir::{Builder, Fault, Function, Op, Prim, Signature, Site};
use rustc_hash::FxHashMap;

use crate::{Helpers, edit};

pub fn checks(function: &mut Function, helpers: &Helpers) {
    let mut throwers = FxHashMap::default();
    let is_check = |op: &Op| matches!(op, Op::NullCheck(_) | Op::BoundsCheck(_) | Op::Check(..));
    edit::expand_where(function, is_check, |builder, inst| {
        let function = &*builder.function;
        let (fault, condition, fails_if) = match *function.op(inst) {
            Op::NullCheck(value) if matches!(function.op(value), Op::Symbol(_, 0) | Op::LocalAddress(_, 0)) => return,
            Op::NullCheck(value) => (Fault::NullReference, value, false),
            Op::BoundsCheck([index, length]) => {
                (Fault::IndexOutOfRange, builder.binary(Prim::I32GeU, index, length), true)
            }
            Op::Check(value, fault) if function.constant(value) != Some(0) => (fault, value, true),
            _ => return,
        };
        let handler = builder.function.blocks[builder.block].handler;
        let own = builder.function.site;
        let site = if builder.function.description.is_some() { own } else { Site::NONE };
        let thrower = *throwers.entry((fault, handler, site)).or_insert_with(|| {
            builder.function.site = site;
            let block = builder.add_cold_block();
            Builder::new(builder.function, block).call_direct(
                helpers.faults[fault as usize],
                Signature::default(),
                &[],
            );
            builder.function.site = own;
            block
        });
        let next = builder.add_block();
        let [taken, otherwise] = if fails_if { [thrower, next] } else { [next, thrower] };
        builder.branch(condition, taken, otherwise);
        builder.block = next;
    });
}
