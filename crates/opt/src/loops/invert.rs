//! Turns `while (test) body` into `if (test) do body while (test)`: one branch an iteration, and a body that is sure
//! to run once the loop is entered, so that its checks can be hoisted.

use cilica_ir::{Block, Op, Terminator};

use super::{bodies, entries, latches, redirect};
use crate::cost;
use crate::flow::duplicate::Duplication;
use crate::unit::Unit;

const LARGEST_TEST: u32 = 16;

pub fn run(unit: &mut Unit) -> bool {
    let Some(loops) = unit.loops().filter(|_| !unit.for_size) else { return false };
    let cfg = unit.cfg();
    let function = &mut unit.function;
    let mut inverted = bodies(function, &cfg, &loops);
    inverted.retain(|body| {
        let tests = |block: Block| match &function.blocks[block].terminator {
            Terminator::Branch(_, edges) => {
                edges.iter().any(|edge| !loops.contains(body.id, edge.target) && !function.blocks[edge.target].cold)
            }
            _ => false,
        };
        // Beside a call, one jump is not worth a copy.
        let calls = function.blocks[body.blocks[0]].insts.iter().any(|&inst| matches!(function.op(inst), Op::Call(_)));
        tests(body.blocks[0])
            && !calls
            && !latches(&cfg, &loops, body.id).all(tests)
            && cost::of_insts(function, &function.blocks[body.blocks[0]]) <= LARGEST_TEST
    });
    if inverted.is_empty() {
        return false;
    }
    let duplication = Duplication::begin(function, inverted.iter().map(|body| &body.blocks[..1]));
    // One header may lead straight to the next, and must do so by way of its guard before it is itself copied.
    inverted.sort_by_key(|body| std::cmp::Reverse(cfg.position(body.blocks[0])));
    for body in &inverted {
        let guard = duplication.copy(function, &body.blocks[..1])[0];
        entries(&cfg, &loops, body.id).for_each(|from| redirect(function, from, body.blocks[0], guard));
    }
    duplication.finish(unit);
    true
}
