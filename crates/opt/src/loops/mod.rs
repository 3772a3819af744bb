//! Passes on loops. They run last, on methods that will be emitted, and leave alone loops that hold a handler.

pub mod hoist;
mod invariance;
pub mod invert;
pub mod peel;

use cilica_ir::analysis::{Cfg, Loop, Loops};
use cilica_ir::{Block, EntityRef, Function};

use crate::flow::{is_handler, redirect};

/// Loops in more loops than this are not counted as part of the outer ones, which keeps the time linear.
const DEEPEST_NEST: usize = 6;

struct Body {
    id: Loop,
    /// In reverse postorder, so the header is first.
    blocks: Vec<Block>,
    is_innermost: bool,
}

/// The hot loops, inner ones first.
fn bodies(function: &Function, cfg: &Cfg, loops: &Loops) -> Vec<Body> {
    let mut bodies: Vec<_> = loops.iter().map(|id| Body { id, blocks: Vec::new(), is_innermost: true }).collect();
    let mut position = vec![0; bodies.len()];
    bodies.iter().enumerate().for_each(|(at, body)| position[body.id.index()] = at);
    let mut is_usable = vec![true; bodies.len()];
    for &block in &cfg.order {
        let nest = std::iter::successors(loops.innermost(block), |&id| loops.parent(id));
        for (level, id) in nest.take(DEEPEST_NEST + 1).enumerate() {
            let body = &mut bodies[position[id.index()]];
            body.blocks.push(block);
            body.is_innermost &= level == 0;
            is_usable[id.index()] &= level < DEEPEST_NEST && !is_handler(function, cfg, block);
        }
    }
    let is_hot = |id: Loop| !function.blocks[loops.header(id)].cold;
    bodies.into_iter().filter(|body| is_usable[body.id.index()] && is_hot(body.id)).collect()
}

/// The blocks from which a loop is entered.
fn entries<'a>(cfg: &'a Cfg, loops: &'a Loops, id: Loop) -> impl Iterator<Item = Block> + 'a {
    cfg.predecessors(loops.header(id)).iter().copied().filter(move |&from| !loops.contains(id, from))
}

fn latches<'a>(cfg: &'a Cfg, loops: &'a Loops, id: Loop) -> impl Iterator<Item = Block> + 'a {
    cfg.predecessors(loops.header(id)).iter().copied().filter(move |&from| loops.contains(id, from))
}
