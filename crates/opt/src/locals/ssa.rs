//! Replaces unexposed scalar locals by values, with a block parameter wherever a live one has two definitions.
//!
//! This is Cytron's construction, pruned by liveness. A handler cannot have parameters, so a local that would need one
//! there keeps its stores and is loaded at the handler's start. A read of an undefined local gives zero. Keeps the CFG.

use cilica_ir::analysis::{Cfg, Dominators};
use cilica_ir::{Access, Block, Builder, EntityRef, Function, Local, Op, Place, Value};
use smallvec::SmallVec;

use super::has_locals;
use super::liveness::{LiveRange, Mentions};
use crate::alias::Exposure;
use crate::edit::{insts, narrow};
use crate::flow::{Visit, is_handler, walk_dominators};
use crate::unit::Unit;

pub fn run(unit: &mut Unit) -> bool {
    has_locals(unit) && convert(unit, 0)
}

/// For each local that is unexposed and is only ever loaded and stored whole, how it is held.
pub fn scalar_accesses(function: &Function, exposure: &Exposure) -> Vec<Option<Access>> {
    let declared = function.locals.iter().map(|(local, data)| match data.layout.parts[..] {
        [(0, access)] if access.size() == data.layout.size && !exposure.contains(local) => Some(access),
        _ => None,
    });
    let mut scalars: Vec<_> = declared.collect();
    for (_, op) in insts(function) {
        for place in op.places() {
            let Place::Local(local, _) = *place else { continue };
            scalars[local.index()].take_if(|held| match op {
                Op::Load(_, access) | Op::Store(_, access, _) => {
                    access.size() != held.size() || access.ty() != held.ty()
                }
                _ => true,
            });
        }
    }
    scalars
}

/// Converts the locals numbered `first` and up.
pub fn convert(unit: &mut Unit, first: usize) -> bool {
    let cfg = unit.cfg();
    let mut scalars = scalar_accesses(&unit.function, &Exposure::new(&unit.function));
    scalars[..first].fill(None);
    let mut mentions = vec![Mentions::default(); scalars.len()];
    let mut accesses = vec![0; scalars.len()];
    for (block, data) in unit.function.blocks.iter() {
        for &inst in &data.insts {
            let Some((local, _)) = variable(unit.function.op(inst), &scalars) else { continue };
            accesses[local.index()] += 1;
            match unit.function.op(inst) {
                Op::Load(..) => mentions[local.index()].read(block),
                _ => mentions[local.index()].overwrite(block),
            }
        }
    }
    leave_longest_lived(&cfg, &mut scalars, &mut mentions, &mut unit.is_crowded);
    let accesses = scalars.iter().zip(accesses).filter_map(|(held, count)| held.map(|_| count)).sum();
    if accesses == 0 {
        return false;
    }
    let dominators = unit.dominators();
    let function = &mut unit.function;
    let (merges, in_memory) = place_merges(function, &cfg, &dominators, &mentions);
    let current = vec![None; scalars.len()];
    let mut renamer = Renamer { cfg: &cfg, scalars, merges, in_memory, current, undo: Vec::new(), accesses_left: 0 };
    let mut marks = Vec::new();
    walk_dominators(&cfg, &dominators, |visit| {
        match visit {
            Visit::Enter(block) => {
                marks.push(renamer.undo.len());
                renamer.rename(&mut Builder::new(function, block));
            }
            Visit::Leave => {
                for (local, value) in renamer.undo.drain(marks.pop().unwrap_or(0)..).rev() {
                    renamer.current[local.index()] = value;
                }
            }
        }
        true
    });
    renamer.accesses_left != accesses
}

/// Later passes take time and memory for each value in each block where it is live. In a method with thousands of both,
/// the locals that span the most blocks stay locals, which bounds that product.
fn leave_longest_lived(cfg: &Cfg, scalars: &mut [Option<Access>], mentions: &mut [Mentions], is_crowded: &mut bool) {
    const MOST_LIVE_PAIRS: usize = 1 << 20;
    if scalars.len() * cfg.order.len() <= MOST_LIVE_PAIRS {
        return;
    }
    let span = |Mentions { readers, writers }: &Mentions| {
        let reached = readers.iter().chain(writers).filter(|&&block| cfg.is_reachable(block));
        let positions = reached.map(|&block| cfg.position(block));
        let length = positions.clone().max().zip(positions.min()).map_or(0, |(last, first)| last - first);
        if readers.is_empty() { 0 } else { length }
    };
    let mut spans: Vec<(usize, usize)> = mentions.iter().map(span).zip(0..).collect();
    spans.sort_unstable();
    // Later runs must not each convert as much again.
    let (mut total, most) = (0, if *is_crowded { MOST_LIVE_PAIRS / 64 } else { MOST_LIVE_PAIRS });
    for (span, index) in spans {
        total += span;
        if total > most {
            *is_crowded = true;
            (scalars[index], mentions[index]) = Default::default();
        }
    }
}

fn variable(op: &Op, scalars: &[Option<Access>]) -> Option<(Local, Access)> {
    match *op {
        Op::Load(Place::Local(local, _), _) | Op::Store(Place::Local(local, _), ..) => {
            Some((local, scalars[local.index()]?))
        }
        _ => None,
    }
}

type Merges = Vec<SmallVec<[Local; 4]>>;

/// The locals whose definitions meet at each block, and whether each local's meet at a handler.
fn place_merges(function: &Function, cfg: &Cfg, dominators: &Dominators, mentions: &[Mentions]) -> (Merges, Vec<bool>) {
    let mut merges: Merges = vec![SmallVec::new(); function.blocks.len()];
    let mut in_memory = vec![false; mentions.len()];
    let mut frontiers = vec![SmallVec::<[Block; 4]>::new(); function.blocks.len()];
    for &join in &cfg.order {
        for &from in cfg.predecessors(join) {
            let mut runner = Some(from);
            while let Some(block) = runner
                && runner != dominators.idom(join)
                && frontiers[block.index()].last() != Some(&join)
            {
                frontiers[block.index()].push(join);
                runner = dominators.idom(block);
            }
        }
    }
    let mut range = LiveRange::new(function);
    let mut work = Vec::new();
    for (index, mentions) in mentions.iter().enumerate() {
        if mentions.readers.is_empty() || mentions.writers.iter().all(|block| frontiers[block.index()].is_empty()) {
            continue;
        }
        let local = Local::new(index);
        range.compute(function, cfg, local, mentions);
        work.extend(&mentions.writers);
        while let Some(block) = work.pop() {
            for &join in &frontiers[Block::index(block)] {
                if range.is_live_in(local, join) && merges[join.index()].last() != Some(&local) {
                    merges[join.index()].push(local);
                    in_memory[index] |= is_handler(function, cfg, join);
                    work.push(join);
                }
            }
        }
    }
    (merges, in_memory)
}

struct Renamer<'a> {
    cfg: &'a Cfg,
    scalars: Vec<Option<Access>>,
    merges: Merges,
    in_memory: Vec<bool>,
    current: Vec<Option<Value>>,
    undo: Vec<(Local, Option<Value>)>,
    accesses_left: usize,
}

impl Renamer<'_> {
    fn define(&mut self, local: Local, value: Value) {
        self.undo.push((local, self.current[local.index()].replace(value)));
    }

    fn held(&self, local: Local) -> Access {
        self.scalars[local.index()].expect("only scalars are renamed")
    }

    fn read(&self, builder: &mut Builder, local: Local) -> Value {
        self.current[local.index()].unwrap_or_else(|| builder.zero(self.held(local).ty()))
    }

    fn rename(&mut self, builder: &mut Builder) {
        let block = builder.block;
        let insts = std::mem::take(&mut builder.function.blocks[block].insts);
        builder.function.blocks[block].insts.reserve(insts.len());
        for index in 0..self.merges[block.index()].len() {
            let local = self.merges[block.index()][index];
            let value = if is_handler(builder.function, self.cfg, block) {
                self.accesses_left += 1;
                builder.load(Place::Local(local, 0), self.held(local))
            } else {
                builder.function.add_param(block, self.held(local).ty())
            };
            self.define(local, value);
        }
        for inst in insts {
            crate::edit::resolve_operands(builder.function, inst);
            let op = builder.function.op(inst);
            match (variable(op, &self.scalars), op) {
                (Some((local, held)), &Op::Load(_, access)) => {
                    let value = self.read(builder, local);
                    let value = if access == held { value } else { narrow(builder, value, access) };
                    builder.replace(inst, value);
                }
                (Some((local, held)), &Op::Store(_, _, value)) => {
                    if self.in_memory[local.index()] {
                        self.accesses_left += 1;
                        builder.keep(inst);
                    }
                    let value = narrow(builder, value, held);
                    self.define(local, value);
                }
                _ => builder.keep(inst),
            }
        }
        let mut terminator = std::mem::take(&mut builder.function.blocks[block].terminator);
        terminator.for_each_operand_mut(|operand| *operand = builder.function.resolve(*operand));
        for edge in terminator.edges_mut() {
            edge.args.extend(self.merges[edge.target.index()].iter().map(|&local| self.read(builder, local)));
        }
        builder.end(terminator);
    }
}
