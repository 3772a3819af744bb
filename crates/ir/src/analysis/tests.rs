//! Compares the analyses with their definitions, on seeded random graphs.

use super::*;
use crate::{Block, Builder, EntityRef, Function, Signature, Terminator, Ty};

fn random_function(seed: u64) -> Function {
    let mut state = seed;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    let mut function = Function::new(Signature { params: [Ty::I32].into_iter().collect(), ..Signature::default() });
    let count = 4 + below(10);
    // The last two blocks are the handlers.
    for _ in 1..count {
        function.add_block((below(3) == 0).then(|| Block::new(count - 1 - below(2))));
    }
    for block in function.blocks.keys() {
        let edges = (0..1 + below(2)).map(|_| Block::new(1 + below(count - 3)).into()).collect();
        function.blocks[block].terminator = Terminator::Switch(function.params()[0], edges);
    }
    function
}

/// Whether `to` can start although `avoided` never finishes.
fn reaches_without(function: &Function, avoided: Block, to: Block) -> bool {
    let mut seen = vec![function.entry()];
    let mut next = 0;
    while let Some(&block) = seen.get(next) {
        next += 1;
        for target in function.successors(block) {
            if !seen.contains(&target) && (block != avoided || function.blocks[block].handler == Some(target)) {
                seen.push(target);
            }
        }
    }
    seen.contains(&to)
}

#[test]
fn dominators_and_loops_match_their_definitions() {
    for seed in 0..500 {
        let function = random_function(seed);
        let cfg = Cfg::new(&function);
        let dominators = Dominators::new(&function, &cfg);
        let loops = Loops::new(&function, &cfg, &dominators);
        for &b in &cfg.order {
            let strict = cfg.order.iter().copied().filter(|&a| a != b && !reaches_without(&function, a, b));
            let strict: Vec<Block> = strict.collect();
            assert_eq!(dominators.idom(b), strict.last().copied(), "seed {seed}");
            for &a in &cfg.order {
                assert_eq!(dominators.dominates(a, b), a == b || strict.contains(&a), "seed {seed}");
            }
            assert_eq!(loops.depth(b) as usize, loops.iter().filter(|&id| loops.contains(id, b)).count());
            for id in loops.iter().filter(|&id| loops.contains(id, b) && loops.header(id) != b) {
                assert!(cfg.predecessors(b).iter().all(|&from| loops.contains(id, from)), "seed {seed}");
            }
        }
    }
}

#[test]
fn a_value_that_a_handler_uses_is_live_throughout_what_it_handles() {
    let mut function = Function::new(Signature::default());
    let handler = function.add_block(None);
    let body = function.add_block(Some(handler));
    let entry = function.entry();
    let mut builder = Builder::new(&mut function, entry);
    let value = builder.i32(1);
    builder.jump(body, &[]);
    function.blocks[handler].terminator = Terminator::Return([value].into_iter().collect());
    let liveness = Liveness::new(&function, &Cfg::new(&function), |_| true);
    assert_eq!([liveness.live_out(entry), liveness.live_in(body), liveness.live_out(body)], [[value]; 3]);
    assert!(liveness.live_in(entry).is_empty() && liveness.live_out(handler).is_empty());
}
