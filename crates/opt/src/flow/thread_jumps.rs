//! Sends an edge past a branch whose outcome the edge decides, through a copy of the branch's small block.
//!
//! `jump b1(0); b1(v0): branch v0, b2, b3` becomes `jump b3`. This undoes inlined predicates, the null that a failed
//! cast gives, and a `finally`'s selector. Loop headers are left alone, so no loop gains an entry.

use cilica_ir::{Block, EntityRef, Function, Op, Terminator, Value};
use smallvec::SmallVec;

use super::duplicate::Duplication;
use super::{is_handler, is_reentered};
use crate::cost;
use crate::simplify::evaluate;
use crate::unit::Unit;

/// Each copied value may come to need a parameter in each block. This bounds the product.
const MOST_REPAIRS: usize = 1 << 19;

/// Edge `edge` of `from` always leaves its target by edge `exit`.
struct Thread {
    from: Block,
    edge: usize,
    through: Block,
    exit: usize,
}

pub fn run(unit: &mut Unit) -> bool {
    let cfg = unit.cfg();
    let function = &mut unit.function;
    let limit = if unit.for_size { 1 } else { 8 };
    let mut is_candidate = Vec::new();
    for &block in cfg.order.iter().filter(|&&block| cfg.predecessors(block).len() > 1) {
        let data = &function.blocks[block];
        if matches!(data.terminator, Terminator::Branch(..) | Terminator::Switch(..))
            && cost::of_insts(function, data) <= if data.cold { 1 } else { limit }
            && !is_reentered(&cfg, block)
            && !is_handler(function, &cfg, block)
        {
            is_candidate.resize(function.blocks.len(), false);
            is_candidate[block.index()] = true;
        }
    }
    let mut threads = Vec::new();
    for &from in cfg.order.iter().filter(|_| !is_candidate.is_empty()) {
        for (edge, target) in function.blocks[from].terminator.edges().iter().map(|edge| edge.target).enumerate() {
            if is_candidate[target.index()]
                && let Some(exit) = (Arrival { function, from, edge, target }).exit()
            {
                threads.push(Thread { from, edge, through: target, exit });
            }
        }
    }
    threads.sort_by_key(|thread| (thread.through, thread.exit));
    let mut budget = MOST_REPAIRS / cfg.order.len();
    let affordable = threads.chunk_by(|a, b| a.through == b.through).map_while(|same_block| {
        let data = &function.blocks[same_block[0].through];
        budget = budget.checked_sub(data.params.len() + data.insts.len())?;
        Some(same_block.len())
    });
    threads.truncate(affordable.sum());
    if threads.is_empty() {
        return false;
    }
    let mut blocks: Vec<Block> = threads.iter().map(|thread| thread.through).collect();
    blocks.dedup();
    let duplication = Duplication::begin(function, blocks.chunks(1));
    for same_block in threads.chunk_by(|a, b| a.through == b.through) {
        // A switch is set aside, so that each copy does not copy all of its edges.
        let through = same_block[0].through;
        let terminator = std::mem::take(&mut function.blocks[through].terminator);
        for same_exit in same_block.chunk_by(|a, b| a.exit == b.exit) {
            function.blocks[through].terminator = Terminator::Jump(terminator.edges()[same_exit[0].exit].clone());
            let copy = duplication.copy(function, &[through])[0];
            for thread in same_exit {
                function.blocks[thread.from].terminator.edges_mut()[thread.edge].target = copy;
            }
        }
        function.blocks[through].terminator = terminator;
    }
    duplication.finish(unit);
    true
}

struct Arrival<'a> {
    function: &'a Function,
    from: Block,
    edge: usize,
    target: Block,
}

impl Arrival<'_> {
    fn exit(&self) -> Option<usize> {
        match &self.function.blocks[self.target].terminator {
            Terminator::Branch(condition, _) => self.truth(*condition).map(|holds| usize::from(!holds)),
            Terminator::Switch(index, edges) => Some((self.constant(*index, 3)? as usize).min(edges.len() - 1)),
            _ => None,
        }
    }

    fn argument(&self, value: Value) -> Value {
        let position = self.function.blocks[self.target].params.iter().position(|&param| param == value);
        position.map_or(value, |at| self.function.blocks[self.from].terminator.edges()[self.edge].args[at])
    }

    fn truth(&self, value: Value) -> Option<bool> {
        let argument = self.argument(value);
        match (self.function.op(argument), &self.function.blocks[self.from].terminator) {
            (Op::New(..) | Op::NewArray(..) | Op::Symbol(_, 0) | Op::LocalAddress(_, 0), _) => Some(true),
            (_, Terminator::Branch(condition, _)) if *condition == argument => Some(self.edge == 0),
            (_, Terminator::Branch(condition, _)) if self.tests_type_of(*condition, argument) => Some(true),
            _ => self.constant(value, 3).map(|bits| bits != 0),
        }
    }

    /// A type test is only ever applied to an object that is not null.
    fn tests_type_of(&self, condition: Value, object: Value) -> bool {
        matches!(self.function.op(condition), Op::IsInstance([tested, _]) if *tested == object)
    }

    fn constant(&self, value: Value, depth: u32) -> Option<u64> {
        match self.function.op(value) {
            Op::Prim(prim, operands) if depth > 0 => {
                let operands: Option<SmallVec<[u64; 2]>> =
                    operands.iter().map(|&operand| self.constant(operand, depth - 1)).collect();
                evaluate(*prim, &operands?)
            }
            _ => self.function.constant(self.argument(value)),
        }
    }
}
