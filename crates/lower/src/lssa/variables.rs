//! Finds the mutable registers that hold a reference across a safepoint. Each store to one is repeated in its slot.

use cilica_ir::analysis::{Cfg, Groups};
use cilica_ir::{Block, EntityRef, Function, Local, Op, Place, SecondaryMap, Value};

use super::safepoints::{END, Position, START, Safepoints};
use crate::locals::Homes;

pub struct Variable {
    /// Each store, and its value.
    pub stores: Vec<(Value, Value)>,
    /// A safepoint that it lives across.
    pub reason: Value,
}

#[derive(Clone, Copy)]
struct Mention {
    block: Block,
    position: Position,
    inst: Value,
    stored: Option<Value>,
}

pub fn find_rooted(function: &Function, cfg: &Cfg, homes: &Homes, safepoints: &Safepoints) -> Vec<Variable> {
    if !function.locals.keys().any(|local| homes.is_reference(function, local)) {
        return Vec::new();
    }
    let mut mentions = Vec::new();
    for &block in &cfg.order {
        for (position, &inst) in (1..).zip(&function.blocks[block].insts) {
            let (local, stored) = match *function.op(inst) {
                Op::Load(Place::Local(local, _), _) => (local, None),
                Op::Store(Place::Local(local, _), _, value) => (local, Some(value)),
                _ => continue,
            };
            if homes.is_reference(function, local) {
                mentions.push((local.as_u32(), Mention { block, position, inst, stored }));
            }
        }
    }
    let mentions = Groups::new(function.locals.len(), &mentions);
    let mut search =
        Search { function, cfg, safepoints, last_store: SecondaryMap::new(), live_in: SecondaryMap::new() };
    let variable = |local: Local| {
        let mentions = mentions.get(local.index());
        let reason = search.crossing(local, mentions)?;
        let stores = mentions.iter().filter_map(|mention| Some((mention.inst, mention.stored?))).collect();
        Some(Variable { stores, reason })
    };
    function.locals.keys().filter_map(variable).collect()
}

/// The tables name the local that each entry is about, so that they need no clearing.
struct Search<'a> {
    function: &'a Function,
    cfg: &'a Cfg,
    safepoints: &'a Safepoints,
    last_store: SecondaryMap<Block, Option<(Local, Position)>>,
    live_in: SecondaryMap<Block, Option<Local>>,
}

impl Search<'_> {
    /// Walks back from each load until it meets a store or a safepoint.
    fn crossing(&mut self, local: Local, mentions: &[Mention]) -> Option<Value> {
        let mut work = Vec::new();
        for mention in mentions {
            if mention.stored.is_some() {
                self.last_store[mention.block] = Some((local, mention.position));
            } else if let Some(call) = self.walk_back(local, mention.block, mention.position, &mut work) {
                return Some(call);
            }
        }
        while let Some(block) = work.pop() {
            if self.live_in[block].replace(local) == Some(local) {
                continue;
            }
            for &from in self.cfg.predecessors(block) {
                let call = if self.function.blocks[from].handler == Some(block) {
                    work.push(from);
                    self.safepoints.before_handler(from)
                } else {
                    self.walk_back(local, from, END, &mut work)
                };
                if call.is_some() {
                    return call;
                }
            }
        }
        None
    }

    fn walk_back(&self, local: Local, block: Block, end: Position, work: &mut Vec<Block>) -> Option<Value> {
        let store = self.last_store[block].filter(|store| store.0 == local);
        work.extend(store.is_none().then_some(block));
        self.safepoints.between(block, store.map_or(START, |store| store.1), end)
    }
}
