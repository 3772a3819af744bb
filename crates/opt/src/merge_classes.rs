//! Gives a block's parameter the class that all of its arguments have, apart from null.
//!
//! It is optimistic, so a variable that a loop only passes round or sets to null keeps its class. Keeps the CFG.

use cilica_ir::{EntityRef, Symbol, Ty};

use crate::objects;
use crate::unit::Unit;

/// The answer is given up if loops nest so deeply that it does not settle.
const MOST_ROUNDS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Merged {
    Null,
    Class(Symbol),
    Mixed,
}

impl Merged {
    fn with(self, other: Self) -> Self {
        match (self, other) {
            (Self::Null, only) | (only, Self::Null) => only,
            _ if self == other => self,
            _ => Self::Mixed,
        }
    }
}

pub fn run(unit: &mut Unit) -> bool {
    let cfg = unit.cfg();
    let (function, world) = (&mut unit.function, unit.world);
    let mut flows = Vec::new();
    for edge in cfg.order.iter().flat_map(|&block| function.blocks[block].terminator.edges()) {
        let pairs = function.blocks[edge.target].params.iter().copied().zip(edge.args.iter().copied());
        flows.extend(pairs.filter(|&(param, _)| function.ty(param) == Ty::Ref));
    }
    if flows.is_empty() {
        return false;
    }
    let mut merged = vec![None; function.values.len()];
    flows.iter().for_each(|(param, _)| merged[param.index()] = Some(Merged::Null));
    for _ in 0..MOST_ROUNDS {
        let mut changed = false;
        for &(param, arg) in &flows {
            let passed = merged[arg.index()].unwrap_or_else(|| match function.constant(arg) {
                Some(0) => Merged::Null,
                _ => objects::class(function, world, arg).map_or(Merged::Mixed, |class| Merged::Class(class.symbol)),
            });
            let wider = merged[param.index()].map(|so_far| so_far.with(passed));
            changed |= std::mem::replace(&mut merged[param.index()], wider) != wider;
        }
        if !changed {
            for (param, _) in flows {
                if let Some(Merged::Class(class)) = merged[param.index()] {
                    function.values[param].class = Some(class);
                }
            }
            break;
        }
    }
    // What follows in the same round makes use of it.
    false
}
