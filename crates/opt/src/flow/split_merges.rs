//! Keeps a new object from merging with rare alternatives, by giving those a cold copy of the code that uses it.
//!
//! `e = count == 0 ? Empty : new Enumerator(list); while (e.MoveNext()) ...` gets one loop for each, and in the hot one
//! the calls are direct and the object can leave the heap. Only the program's own methods are worth the size.

use cilica_ir::analysis::Cfg;
use cilica_ir::{Block, Edge, EntityRef, Function, Op, Value};

use super::duplicate::Duplication;
use super::is_reentered;
use crate::unit::Unit;
use crate::{World, cost, objects};

const MOST_SPLITS: u32 = 24;
const MOST_FOLLOWED: usize = 16;
const LARGEST_COPY: u32 = 400;
const LARGEST_FUNCTION: u32 = 3000;

pub fn run(unit: &mut Unit) -> bool {
    if !unit.fuses() {
        return false;
    }
    let before = unit.splits;
    while unit.splits < MOST_SPLITS && split_one(unit) {
        unit.splits += 1;
    }
    unit.splits > before
}

fn split_one(unit: &mut Unit) -> bool {
    let cfg = unit.cfg();
    let is_stressed = unit.by_chance(4);
    let (function, world) = (&unit.function, unit.world);
    let merges = cfg.order.iter().copied().filter(|&block| {
        !function.blocks[block].cold && cfg.predecessors(block).len() > 1 && !is_reentered(&cfg, block)
    });
    let mut candidates = merges
        .flat_map(|merge| (0..function.blocks[merge].params.len()).map(move |index| (merge, index)))
        .filter_map(|(merge, index)| match only_usual_edge(function, world, &cfg, merge, index) {
            None if is_stressed => Some((merge, index, cfg.predecessors(merge)[0])),
            usual => Some((merge, index, usual?)),
        })
        .peekable();
    if candidates.peek().is_none() || cost::of_function(function) > LARGEST_FUNCTION {
        return false;
    }
    let found = candidates.find_map(|(merge, index, usual)| {
        let region = region_of_uses(unit, &cfg, merge, index, is_stressed)?;
        let size: u32 = region.iter().map(|&block| cost::of_block(function, &function.blocks[block])).sum();
        (size <= LARGEST_COPY).then_some((region, usual))
    });
    let Some((region, usual)) = found else { return false };

    let function = &mut unit.function;
    let duplication = Duplication::begin(function, std::iter::once(&region[..]));
    let copies = duplication.copy(function, &region);
    let copy_of = |block: Block| region.iter().position(|&own| own == block).map_or(block, |at| copies[at]);
    for &copy in &copies {
        let data = &mut function.blocks[copy];
        (data.cold, data.handler) = (true, data.handler.map(copy_of));
        data.terminator.edges_mut().iter_mut().for_each(|edge| edge.target = copy_of(edge.target));
    }
    for &from in cfg.predecessors(region[0]).iter().filter(|&&from| from != usual) {
        super::redirect(function, from, region[0], copies[0]);
    }
    duplication.finish(unit);
    true
}

/// The block that passes a new object for a parameter, if all other ways in are cold or pass an empty collection.
fn only_usual_edge(function: &Function, world: &dyn World, cfg: &Cfg, merge: Block, index: usize) -> Option<Block> {
    let is_empty = |value: Value| {
        let source = objects::holder(function, value).unwrap_or(value);
        objects::symbol(function, source).is_some_and(|symbol| world.is_empty_collection(symbol))
    };
    let edges = |from: Block| function.blocks[from].terminator.edges().iter().map(move |edge| (from, edge));
    let is_usual = |(from, edge): &(Block, &Edge)| {
        edge.target == merge && !function.blocks[*from].cold && !is_empty(edge.args[index])
    };
    let mut usual = cfg.predecessors(merge).iter().flat_map(|&from| edges(from)).filter(is_usual);
    let (from, edge) = usual.next().filter(|_| usual.next().is_none())?;
    matches!(function.op(edge.args[index]), Op::New(..)).then_some(from)
}

/// The blocks on the way from a merge, which is first, to each use of its parameter, if a call is among those. An
/// object of unknown class that a call makes from it, such as its enumerator, counts as the parameter.
///
/// The merge dominates them all, so the region has no other entry, not even by way of a handler.
fn region_of_uses(unit: &Unit, cfg: &Cfg, merge: Block, index: usize, mut is_passed: bool) -> Option<Vec<Block>> {
    let function = &unit.function;
    let (mut work, mut followed) = (Vec::new(), vec![function.blocks[merge].params[index]]);
    for &block in &cfg.order[cfg.position(merge)..] {
        let data = &function.blocks[block];
        for &inst in &data.insts {
            let (op, mut is_use) = (function.op(inst), false);
            op.for_each_operand(|operand| is_use |= followed.contains(&operand));
            if is_use {
                work.push(block);
                is_passed |= !data.cold && matches!(op, Op::Call(_) | Op::IsInstance(_));
                let is_open = matches!(op, Op::Call(_)) && objects::is_open(function, unit.world, inst);
                followed.extend((is_open && followed.len() < MOST_FOLLOWED).then_some(inst));
            }
        }
    }
    let (mut region, mut is_inside) = (vec![merge], vec![false; function.blocks.len()]);
    is_inside[merge.index()] = true;
    while let Some(block) = work.pop().filter(|_| is_passed) {
        if !std::mem::replace(&mut is_inside[block.index()], true) {
            region.push(block);
            work.extend(cfg.predecessors(block));
        }
    }
    is_passed.then_some(region)
}
