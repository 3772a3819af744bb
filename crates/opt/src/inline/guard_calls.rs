//! Turns a hot virtual call whose receiver has very few possible types into tests of its type and direct calls,
//! which can then be inlined. The whole program is known, so the last type needs no test and there is no fallback.

use cilica_ir::{Access, Builder, Call, Callee, Op, Prim, Symbol, Value, Values};
use rustc_hash::FxHashMap;

use crate::Class;
use crate::unit::{Phase, Unit};

/// Outside loops, only calls to methods with at most this much IL are split.
const SMALL_IL: u32 = 32;
/// In a loop, one of the methods must have at most this much.
const SMALL_IL_IN_LOOP: u32 = 128;

pub fn run(unit: &mut Unit) -> bool {
    // An inlinee's caller may know the exact type.
    if unit.for_size || unit.phase == Phase::Inlinee {
        return false;
    }
    let (cfg, loops) = (unit.cfg(), unit.loops());
    let (function, world) = (&mut unit.function, unit.world);
    let mut guarded = FxHashMap::default();
    let mut blocks = Vec::new();
    for &block in cfg.order.iter().filter(|&&block| !function.blocks[block].cold) {
        let in_loop = loops.as_ref().is_some_and(|loops| loops.depth(block) > 0);
        for &inst in &function.blocks[block].insts {
            if let Op::Call(call) = function.op(inst)
                && let (Callee::Virtual(method), false) = (&call.callee, call.tail)
                && let class = function.values[call.args[0]].class.map(|symbol| Class { symbol, exact: false })
                && let Some(receivers) = world.receivers(*method, class, if in_loop { 3 } else { 2 })
                && let sizes = receivers.iter().map(|&(_, target)| world.method(target).il_size)
                && let Some(size) = if in_loop { sizes.min() } else { sizes.max() }
                && size <= if in_loop { SMALL_IL_IN_LOOP } else { SMALL_IL }
            {
                guarded.insert(inst, ((**call).clone(), receivers));
                blocks.push(block);
            }
        }
    }
    if blocks.is_empty() {
        return false;
    }
    blocks.dedup();
    super::replace_calls(function, &blocks, |builder, inst| {
        guarded.get(&inst).map(|(call, receivers)| dispatch(builder, call, receivers))
    });
    unit.flow_changed();
    true
}

fn dispatch(builder: &mut Builder, call: &Call, receivers: &[(Symbol, Symbol)]) -> Values {
    let after = builder.add_block();
    let own_type: Value = builder.load_immutable(call.args[0], 0, Access::I32);
    for (index, &(class, target)) in receivers.iter().enumerate() {
        let mut next = after;
        if index + 1 < receivers.len() {
            let class = builder.symbol(class);
            let is_class = builder.binary(Prim::I32Eq, own_type, class);
            let matched = builder.add_block();
            next = builder.add_block();
            builder.branch(is_class, matched, next);
            builder.block = matched;
        }
        let results = builder.call(Call { callee: Callee::Direct(target), ..call.clone() });
        builder.jump(after, &results);
        builder.block = next;
    }
    call.signature.results.iter().map(|&ty| builder.function.add_param(after, ty)).collect()
}
