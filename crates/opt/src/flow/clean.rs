//! Drops handlers that do nothing, parameters that always get one value and blocks that only jump, and joins blocks
//! that always run together. Each step takes linear time.

use cilica_ir::analysis::Cfg;
use cilica_ir::{Block, Edge, EntityRef, Function, Op, Terminator, Value};

use super::can_throw;
use crate::edit::{can_stand_for, for_each_use, is_leaf};
use crate::unit::Unit;

pub fn run(unit: &mut Unit) -> bool {
    let cfg = unit.cfg();
    if cfg.order.len() == 1 {
        return false;
    }
    let pruned = prune_params(&mut unit.function, &cfg);
    let dropped = drop_handlers(&mut unit.function, &cfg);
    let (bypassed, folded) = bypass_empty_blocks(&mut unit.function, &cfg);
    if dropped || bypassed || folded {
        unit.flow_changed();
    }
    let cfg = unit.cfg();
    if join_blocks(&mut unit.function, &cfg) {
        unit.flow_changed();
    }
    pruned || folded || dropped && !unit.function.locals.is_empty()
}

fn drop_handlers(function: &mut Function, cfg: &Cfg) -> bool {
    let mut changed = false;
    // A handler mostly comes after the blocks that it handles, so chains of them collapse in one backward sweep.
    for &block in cfg.order.iter().rev() {
        let Some(handler) = function.blocks[block].handler else { continue };
        let pad = &function.blocks[handler];
        let only_unwinds =
            pad.terminator == Terminator::Unwind && pad.insts.iter().all(|&inst| is_leaf(function.op(inst)));
        function.blocks[block].handler = match can_throw(function, &function.blocks[block]) {
            true if only_unwinds => pad.handler,
            true => continue,
            false => None,
        };
        changed = true;
    }
    changed
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Unseen,
    One(Value),
    Itself,
}

/// Optimistic copy propagation, which also sees through cycles of parameters that only pass one value round.
fn prune_params(function: &mut Function, cfg: &Cfg) -> bool {
    if cfg.order[1..].iter().all(|&block| function.blocks[block].params.is_empty()) {
        return false;
    }
    let Some(sources) = find_sources(function, cfg) else { return false };
    let mut changed = false;
    for &block in &cfg.order {
        let mut terminator = std::mem::take(&mut function.blocks[block].terminator);
        for edge in terminator.edges_mut() {
            let mut params = function.blocks[edge.target].params.iter();
            edge.args.retain(|_| params.next().is_some_and(|param| !matches!(sources[param.index()], Source::One(_))));
        }
        function.blocks[block].terminator = terminator;
    }
    for &block in &cfg.order[1..] {
        let mut params = std::mem::take(&mut function.blocks[block].params);
        params.retain(|&mut param| {
            let Source::One(value) = sources[param.index()] else { return true };
            bind(function, block, param, value);
            changed = true;
            false
        });
        function.blocks[block].params = params;
    }
    if changed {
        function.resolve_aliases();
    }
    changed
}

/// Gives up if loops nest so deeply that the answer does not settle.
fn find_sources(function: &Function, cfg: &Cfg) -> Option<Vec<Source>> {
    let mut sources = vec![Source::Itself; function.values.len()];
    let params = || cfg.order[1..].iter().flat_map(|&block| &function.blocks[block].params);
    params().for_each(|param| sources[param.index()] = Source::Unseen);
    let mut incoming = vec![smallvec::SmallVec::<[&Edge; 2]>::new(); function.blocks.len()];
    for edge in cfg.order.iter().flat_map(|&block| function.blocks[block].terminator.edges()) {
        if !edge.args.is_empty() {
            incoming[edge.target.index()].push(edge);
        }
    }
    for _ in 0..16 {
        let mut changed = false;
        for &block in &cfg.order[1..] {
            for (index, &param) in function.blocks[block].params.iter().enumerate() {
                if sources[param.index()] == Source::Itself {
                    continue;
                }
                let args = incoming[block.index()].iter().map(|edge| edge.args[index]).filter(|&arg| arg != param);
                let mut values = args.filter_map(|arg| match sources[arg.index()] {
                    Source::Unseen => None,
                    Source::One(value) => Some(value),
                    Source::Itself => Some(arg),
                });
                let source = match values.next() {
                    None => Source::Unseen,
                    Some(first) if values.all(|value| value == first) => Source::One(first),
                    Some(_) => Source::Itself,
                };
                changed |= std::mem::replace(&mut sources[param.index()], source) != source;
            }
        }
        if !changed {
            return Some(sources);
        }
    }
    None
}

/// Turns what was a parameter of `block` into `value`.
fn bind(function: &mut Function, block: Block, param: Value, value: Value) {
    if can_stand_for(function, value, function.ty(param)) {
        function.values[param].op = Op::Alias(value);
    } else {
        function.values[param].op = Op::Retype(value);
        function.blocks[block].insts.insert(0, param);
    }
}

/// Returns whether an edge was moved, and whether a branch was found to make no difference.
fn bypass_empty_blocks(function: &mut Function, cfg: &Cfg) -> (bool, bool) {
    let only_jumps = |function: &Function, block: Block| {
        let data = &function.blocks[block];
        data.insts.is_empty() && matches!(&data.terminator, Terminator::Jump(edge) if edge.target != block)
    };
    // A block with parameters can be bypassed only if nothing but its own jump uses them.
    let mut is_bypassed = vec![false; function.blocks.len()];
    let mut uses = Vec::new();
    for &block in cfg.order[1..].iter().filter(|&&block| only_jumps(function, block)) {
        let data = &function.blocks[block];
        if uses.is_empty() && !data.params.is_empty() {
            uses.resize(function.values.len(), 0);
            for_each_use(function, |value| uses[value.index()] += 1);
        }
        let args = &data.terminator.edges()[0].args;
        is_bypassed[block.index()] = data.params.len() <= 32
            && data.params.iter().all(|param| uses[param.index()] == args.iter().filter(|&arg| arg == param).count());
    }
    let (mut bypassed, mut folded) = (false, false);
    for &block in cfg.order.iter().rev() {
        let mut terminator = std::mem::take(&mut function.blocks[block].terminator);
        for edge in terminator.edges_mut().iter_mut().filter(|edge| is_bypassed[edge.target.index()]) {
            let empty = &function.blocks[edge.target];
            let Terminator::Jump(next) = &empty.terminator else { continue };
            let pass_on =
                |arg: &Value| empty.params.iter().position(|param| param == arg).map_or(*arg, |at| edge.args[at]);
            *edge = Edge { target: next.target, args: next.args.iter().map(pass_on).collect() };
            bypassed = true;
        }
        if let (Terminator::Branch(..) | Terminator::Switch(..), [first, rest @ ..]) = (&terminator, terminator.edges())
            && rest.iter().all(|edge| edge == first)
        {
            terminator = Terminator::Jump(first.clone());
            folded = true;
        }
        function.blocks[block].terminator = terminator;
    }
    (bypassed, folded)
}

fn join_blocks(function: &mut Function, cfg: &Cfg) -> bool {
    let (mut changed, mut has_aliases) = (false, false);
    for &block in &cfg.order {
        // A handler sees no value of a block that it handles, so a block never takes on its successor's.
        while let Terminator::Jump(edge) = &function.blocks[block].terminator
            && cfg.predecessors(edge.target).len() == 1
            && let next = &function.blocks[edge.target]
            && (next.handler == function.blocks[block].handler || next.handler.is_none() && !can_throw(function, next))
            && !(matches!(next.terminator, Terminator::Return(_)) && function.blocks[block].handler != next.handler)
        {
            let Edge { target, args } = edge.clone();
            for (param, arg) in std::mem::take(&mut function.blocks[target].params).into_iter().zip(args) {
                bind(function, target, param, arg);
                has_aliases = true;
            }
            let mut next = std::mem::take(&mut function.blocks[target]);
            function.blocks[block].insts.append(&mut next.insts);
            function.blocks[block].terminator = next.terminator;
            changed = true;
        }
    }
    if has_aliases {
        function.resolve_aliases();
    }
    changed
}
