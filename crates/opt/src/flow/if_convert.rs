//! Turns a branch between two cheap values into a `Select`.
//!
//! Until inlining is over only a choice between 1 and 0 is converted, since other branches still have facts to give
//! and jumps to thread.

use cilica_ir::analysis::Cfg;
use cilica_ir::{Block, Builder, Edge, Function, Op, Terminator, Ty};

use crate::cost;
use crate::edit::can_speculate;
use crate::unit::{Phase, Unit};

/// The most that may be computed in vain on each side.
const ARM_COST: u32 = 2;
const MOST_SELECTS: usize = 2;

pub fn run(unit: &mut Unit) -> bool {
    let cfg = unit.cfg();
    let is_finishing = unit.phase == Phase::Finishing;
    let changed = cfg
        .order
        .iter()
        .fold(false, |changed, &block| changed | convert(&mut unit.function, &cfg, block, is_finishing));
    if changed {
        unit.flow_changed();
    }
    changed
}

/// Where an edge leads once past a cheap block that it alone enters, and that block.
fn arm<'a>(function: &'a Function, cfg: &Cfg, edge: &'a Edge) -> (&'a Edge, Option<Block>) {
    let data = &function.blocks[edge.target];
    match &data.terminator {
        Terminator::Jump(next)
            if cfg.predecessors(edge.target).len() == 1
                && data.params.is_empty()
                && !data.cold
                && data.insts.iter().all(|&inst| can_speculate(function.op(inst)))
                && cost::of_insts(function, data) <= ARM_COST =>
        {
            (next, Some(edge.target))
        }
        _ => (edge, None),
    }
}

fn convert(function: &mut Function, cfg: &Cfg, block: Block, is_finishing: bool) -> bool {
    let Terminator::Branch(condition, edges) = &function.blocks[block].terminator else { return false };
    let (condition, [(yes, yes_block), (no, no_block)]) =
        (*condition, edges.each_ref().map(|edge| arm(function, cfg, edge)));
    if yes.target != no.target {
        return false;
    }
    let params = &function.blocks[yes.target].params;
    let mut choices = (0..params.len()).filter(|&at| yes.args[at] != no.args[at]);
    let count = choices.clone().count();
    let is_cheap =
        |at: usize| match (function.ty(params[at]), function.constant(yes.args[at]), function.constant(no.args[at])) {
            (Ty::I32, Some(1), Some(0)) | (Ty::I32, Some(0), Some(1)) => is_finishing || count == 1,
            // Engines branch to select a float or a vector.
            (ty, ..) => is_finishing && matches!(ty, Ty::I32 | Ty::I64 | Ty::Ref),
        };
    if count > MOST_SELECTS || !choices.all(is_cheap) {
        return false;
    }
    let (yes, no, params) = (yes.clone(), no.clone(), params.clone());
    for arm in [yes_block, no_block].into_iter().flatten() {
        let mut insts = std::mem::take(&mut function.blocks[arm]).insts;
        function.blocks[block].insts.append(&mut insts);
    }
    let mut builder = Builder::new(function, block);
    let mut args = yes.args;
    for ((arg, other), param) in args.iter_mut().zip(no.args).zip(params).filter(|((arg, other), _)| **arg != *other) {
        *arg = builder.push(Op::Select([condition, *arg, other]), builder.function.ty(param));
    }
    builder.jump(yes.target, &args);
    true
}
