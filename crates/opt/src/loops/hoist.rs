//! Moves what a loop does not change to a new block before it, inner loops first.
//!
//! Arithmetic, and loads that cannot trap, move from any hot block. Checks, divisions and other loads move only from
//! the start of the header, ahead of every effect that stays, where they were sure to run first anyway.

use cilica_ir::{Block, Edge, EntityRef, Function, Memory, Op, Place, Terminator, Value};

use super::invariance::Invariance;
use super::{bodies, entries, redirect};
use crate::edit::{can_speculate, has_effect, length_source};
use crate::unit::Unit;
use cilica_ir::integer::is_test;

pub fn run(unit: &mut Unit) -> bool {
    let Some(loops) = unit.loops().filter(|_| !unit.for_size) else { return false };
    let cfg = unit.cfg();
    let function = &mut unit.function;
    let mut invariance = Invariance::new(function);
    // A new preheader belongs to the loops around its own, so it is visited just before the header.
    let mut preheaders: Vec<Option<Block>> = vec![None; function.blocks.len()];
    for body in bodies(function, &cfg, &loops) {
        let header = body.blocks[0];
        let blocks: Vec<_> =
            body.blocks.iter().flat_map(|&block| preheaders[block.index()].into_iter().chain([block])).collect();
        let hoisted = take_invariants(&mut invariance, function, &blocks);
        if hoisted.is_empty() {
            continue;
        }
        let preheader = function.add_block(function.blocks[header].handler);
        let params = function.blocks[header].params.clone();
        let args = params.iter().map(|&param| function.add_param(preheader, function.ty(param))).collect();
        function.blocks[preheader].insts = hoisted;
        function.blocks[preheader].terminator = Terminator::Jump(Edge { target: header, args });
        entries(&cfg, &loops, body.id).for_each(|from| redirect(function, from, header, preheader));
        preheaders[header.index()] = Some(preheader);
    }
    let changed = preheaders.iter().any(Option::is_some);
    if changed {
        unit.flow_changed();
    }
    changed
}

fn take_invariants(invariance: &mut Invariance, function: &mut Function, blocks: &[Block]) -> Vec<Value> {
    invariance.enter(function, blocks);
    let mut hoisted = Vec::new();
    for &block in blocks {
        if function.blocks[block].cold {
            continue;
        }
        let mut runs_first = block == blocks[0];
        let mut passed_load = false;
        let mut insts = std::mem::take(&mut function.blocks[block].insts);
        insts.retain(|&inst| {
            let op = function.op(inst);
            // A test next to its branch costs no more than a flag would.
            let feeds_branch = matches!(op, Op::Prim(prim, _) if is_test(*prim))
                && matches!(function.blocks[block].terminator, Terminator::Branch(condition, _) if condition == inst);
            // A static constructor may change what a load that stays behind would have read.
            runs_first &= !(passed_load && matches!(op, Op::InitClass(_)));
            let moves =
                (runs_first || is_harmless(function, op)) && !feeds_branch && invariance.is_invariant(function, op);
            if moves {
                invariance.settle(inst);
                hoisted.push(inst);
            } else {
                runs_first &= !has_effect(op) && !op.can_throw();
                passed_load |= matches!(op, Op::Load(..));
            }
            !moves
        });
        function.blocks[block].insts = insts;
    }
    hoisted
}

/// Whether an operation may run where the program would not have run it.
fn is_harmless(function: &Function, op: &Op) -> bool {
    match *op {
        Op::Load(Place::Local(..), _) => true,
        Op::Load(Place::Memory(base, _, memory), _) => match function.op(base) {
            Op::Symbol(..) => matches!(memory, Memory::Field(_)),
            // A length may be read from any object and from null, but a computed pointer may be neither.
            Op::Prim(..) | Op::Retype(_) | Op::Select(_) | Op::Load(Place::Local(..), _) => false,
            _ => length_source(function, op).is_some(),
        },
        _ => can_speculate(op),
    }
}
