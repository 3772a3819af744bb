//! Removes control flow that cannot happen, and finds the blocks that are cold.

use cilica_ir::analysis::Cfg;
use cilica_ir::{BlockData, Callee, Definition, EntityRef, EntitySet, Function, Op, Terminator};

use crate::edit;
use crate::effects::Summaries;

pub fn may_return(definition: &Definition) -> bool {
    let Definition::Function(function) = definition else { return true };
    function.blocks.values().any(|block| matches!(block.terminator, Terminator::Return(_)))
}

/// Ends each block at a call that never returns. `returns` is indexed by symbol.
pub fn simplify(function: &mut Function, returns: &[bool]) -> Result<(), String> {
    for block in function.blocks.values_mut() {
        let last = block.insts.iter().position(|&inst| match &function.values[inst].op {
            Op::Call(call) if !call.tail => {
                matches!(call.callee, Callee::Direct(callee) if returns.get(callee.index()) == Some(&false))
            }
            _ => false,
        });
        if let Some(last) = last {
            block.insts.truncate(last + 1);
            block.terminator = Terminator::Unreachable;
        }
    }
    let cfg = empty_unreachable(function);
    mark_cold(function, &cfg);
    let unbound = edit::ops(function).find(|op| match op {
        Op::Call(call) => matches!(call.callee, Callee::Virtual(_) | Callee::Pointer(_)),
        _ => matches!(op, Op::IsInstance(_) | Op::InitClass(_)),
    });
    unbound.map_or(Ok(()), |op| Err(format!("{op:?} has not been bound")))
}

fn empty_unreachable(function: &mut Function) -> Cfg {
    let cfg = Cfg::new(function);
    for (_, data) in function.blocks.iter_mut().filter(|(block, _)| !cfg.is_reachable(*block)) {
        *data = BlockData::default();
    }
    cfg
}

/// A block is cold if it is a handler, leads straight to a throw, or follows only cold blocks.
fn mark_cold(function: &mut Function, cfg: &Cfg) {
    let mut doomed = EntitySet::new();
    for &block in cfg.order.iter().rev() {
        let data = &function.blocks[block];
        let returns = matches!(data.terminator, Terminator::Return(_));
        if !returns && data.terminator.edges().iter().all(|edge| doomed.contains(edge.target)) {
            doomed.insert(block);
        }
    }
    function.blocks[cfg.order[0]].cold |= doomed.contains(cfg.order[0]);
    for &block in &cfg.order[1..] {
        let from_cold = |&from| function.blocks[from].cold || function.blocks[from].handler == Some(block);
        let cold = doomed.contains(block) || cfg.predecessors(block).iter().all(from_cold);
        function.blocks[block].cold |= cold;
    }
}

/// Takes the handler from each block that cannot throw.
pub fn drop_idle_handlers(function: &mut Function, summaries: &Summaries) {
    let mut changed = false;
    for block in function.blocks.values_mut().filter(|block| block.handler.is_some()) {
        let throws = block.insts.iter().any(|&inst| summaries.of_op(&function.values[inst].op).throws);
        if !throws && block.terminator != Terminator::Unwind {
            block.handler = None;
            changed = true;
        }
    }
    if changed {
        empty_unreachable(function);
    }
}
