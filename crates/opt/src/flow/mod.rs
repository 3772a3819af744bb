//! Passes that reshape the control-flow graph, and walks over it.

pub mod clean;
pub mod duplicate;
pub mod if_convert;
pub mod mark_cold;
pub mod split_merges;
pub mod thread_jumps;

use cilica_ir::analysis::{Cfg, Dominators};
use cilica_ir::{Block, BlockData, Function, Terminator};

pub fn is_handler(function: &Function, cfg: &Cfg, block: Block) -> bool {
    cfg.predecessors(block).first().is_some_and(|&from| function.blocks[from].handler == Some(block))
}

/// Whether an edge leads back to the block, as one does to a loop's header.
pub fn is_reentered(cfg: &Cfg, block: Block) -> bool {
    cfg.predecessors(block).iter().any(|&from| cfg.position(from) >= cfg.position(block))
}

pub fn can_throw(function: &Function, block: &BlockData) -> bool {
    matches!(block.terminator, Terminator::Unwind) || block.insts.iter().any(|&inst| function.op(inst).can_throw())
}

pub fn redirect(function: &mut Function, from: Block, old: Block, new: Block) {
    let edges = function.blocks[from].terminator.edges_mut();
    edges.iter_mut().filter(|edge| edge.target == old).for_each(|edge| edge.target = new);
}

pub enum Visit {
    Enter(Block),
    Leave,
}

/// Walks the dominator tree with siblings in reverse postorder, so a block follows all its forward predecessors.
/// If `visit` answers false on entering a block, the blocks that it dominates are skipped.
pub fn walk_dominators(cfg: &Cfg, dominators: &Dominators, mut visit: impl FnMut(Visit) -> bool) {
    let mut stack = vec![Some(cfg.order[0])];
    while let Some(next) = stack.pop() {
        let descends = visit(next.map_or(Visit::Leave, Visit::Enter));
        let Some(block) = next else { continue };
        stack.push(None);
        if descends {
            let start = stack.len();
            stack.extend(dominators.children(block).iter().copied().map(Some));
            stack[start..].sort_unstable_by_key(|child| std::cmp::Reverse(child.map(|child| cfg.position(child))));
        }
    }
}
