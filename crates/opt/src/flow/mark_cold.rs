//! Marks as cold the blocks that can only end in an exception, and those that are reached only through cold ones.

use cilica_ir::{EntityRef, Terminator};

use crate::unit::Unit;

pub fn run(unit: &mut Unit) -> bool {
    let cfg = unit.cfg();
    let function = &mut unit.function;
    let mut is_doomed = vec![false; function.blocks.len()];
    for &block in cfg.order.iter().rev() {
        let terminator = &function.blocks[block].terminator;
        is_doomed[block.index()] = !matches!(terminator, Terminator::Return(_))
            && terminator.edges().iter().all(|edge| is_doomed[edge.target.index()]);
    }
    let mut is_hot = vec![false; function.blocks.len()];
    is_hot[function.entry().index()] = true;
    let mut work = vec![function.entry()];
    while let Some(block) = work.pop() {
        let edges = function.blocks[block].terminator.edges();
        let viable = edges.iter().map(|edge| edge.target).filter(|target| !is_doomed[target.index()]);
        // A hot block goes on somewhere, even if its usual way has been folded away.
        let all_cold = viable.clone().all(|target| function.blocks[target].cold);
        for target in viable.filter(|&target| all_cold || !function.blocks[target].cold) {
            if !std::mem::replace(&mut is_hot[target.index()], true) {
                work.push(target);
            }
        }
    }
    for &block in &cfg.order {
        function.blocks[block].cold = !is_hot[block.index()];
    }
    false
}
