//! Proves that each reference which is used after a safepoint was in a slot during it.
//!
//! It shares no analysis of references with the allocator. It finds what is live by iterating backward over
//! instructions, and what the slots hold by iterating forward.

use std::collections::{BTreeMap, BTreeSet};

use cilica_ir::analysis::{Cfg, Dominators};
use cilica_ir::{Block, EntitySet, Function, Global, Local, Op, Place, Prim, SecondaryMap, Terminator, Ty, Value};

use crate::effects::Summaries;
use crate::locals::Homes;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holder {
    Value(Value),
    Variable(Local),
}

type Live = BTreeSet<Holder>;

#[derive(Clone, Default, PartialEq)]
struct Contents {
    /// The slots that hold a value's current instance on every path, and the same pairs the other way round.
    slots: BTreeMap<u32, Value>,
    values: BTreeSet<(Value, u32)>,
    /// The variables whose latest store has, on some path, no copy in a slot.
    unsaved: BTreeSet<Local>,
}

impl Contents {
    fn slots_of(&self, value: Value) -> impl Iterator<Item = u32> {
        self.values.range((value, 0)..=(value, u32::MAX)).map(|pair| pair.1)
    }

    fn clear(&mut self, slot: u32) {
        if let Some(old) = self.slots.remove(&slot) {
            self.values.remove(&(old, slot));
        }
    }

    fn redefine(&mut self, value: Value) {
        self.slots_of(value).collect::<Vec<_>>().into_iter().for_each(|slot| self.clear(slot));
    }

    /// Returns whether what is known at a block's start changed.
    fn flow_into(&self, known: &mut Option<Self>) -> bool {
        let Some(known) = known else { return known.replace(self.clone()).is_none() };
        let before = (known.slots.len(), known.unsaved.len());
        known.slots.retain(|slot, value| self.slots.get(slot) == Some(value));
        known.values.retain(|pair| self.values.contains(pair));
        known.unsaved.extend(&self.unsaved);
        before != (known.slots.len(), known.unsaved.len())
    }
}

struct Checker<'a> {
    function: &'a Function,
    cfg: Cfg,
    dominators: Dominators,
    slots: Option<Local>,
    homes: &'a Homes,
    summaries: &'a Summaries,
    blocks: SecondaryMap<Value, Option<Block>>,
    /// What flows into each parameter.
    arguments: SecondaryMap<Value, Vec<Value>>,
    /// The values that others are derived from, whose slots matter even once they are dead.
    sources: EntitySet<Value>,
    live_in: SecondaryMap<Block, Live>,
}

pub fn check(function: &Function, slots: Option<Local>, homes: &Homes, summaries: &Summaries) -> Result<(), String> {
    if !crate::edit::ops(function).any(|op| summaries.of_op(op).ever_collects) {
        return Ok(());
    }
    let cfg = Cfg::new(function);
    let dominators = Dominators::new(function, &cfg);
    let (blocks, arguments, sources, live_in) = Default::default();
    let mut checker =
        Checker { function, cfg, dominators, slots, homes, summaries, blocks, arguments, sources, live_in };
    checker.index();
    checker.find_liveness();
    checker.check_variables_own_their_slots()?;
    let contents = checker.find_contents();
    checker.cfg.order.iter().try_for_each(|&block| checker.check_block(block, contents[block].clone()))
}

impl Checker<'_> {
    fn index(&mut self) {
        for &block in &self.cfg.order {
            let data = &self.function.blocks[block];
            data.params.iter().chain(&data.insts).for_each(|&value| self.blocks[value] = Some(block));
            for op in data.insts.iter().map(|&inst| self.function.op(inst)) {
                if matches!(op, Op::Retype(_) | Op::Prim(Prim::I32Add | Prim::I32Sub, _)) {
                    op.for_each_operand(|value| _ = self.sources.insert(value));
                }
            }
            for edge in data.terminator.edges() {
                self.sources.extend(edge.args.iter().copied());
                for (&param, &arg) in self.function.blocks[edge.target].params.iter().zip(&edge.args) {
                    self.arguments[param].push(arg);
                }
            }
        }
    }

    fn find_liveness(&mut self) {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in self.cfg.order.iter().rev() {
                let live = self.walk_back(block, |_, _| {});
                changed |= live.len() != self.live_in[block].len();
                self.live_in[block] = live;
            }
        }
    }

    /// Returns what is live on entry. `visit` sees each instruction's index, and what is live once it has returned.
    fn walk_back(&self, block: Block, mut visit: impl FnMut(usize, &Live)) -> Live {
        let data = &self.function.blocks[block];
        let handled = || data.handler.iter().flat_map(|&handler| &self.live_in[handler]);
        let mut live: Live =
            data.terminator.edges().iter().flat_map(|edge| &self.live_in[edge.target]).copied().collect();
        if data.terminator == Terminator::Unwind {
            live.extend(handled());
        }
        data.terminator.for_each_operand(|value| live.extend(self.reference(value)));
        for (index, &inst) in data.insts.iter().enumerate().rev() {
            let op = self.function.op(inst);
            live.remove(&Holder::Value(inst));
            visit(index, &live);
            match (op, self.variable(op)) {
                (Op::Load(..), Some(local)) => _ = live.insert(Holder::Variable(local)),
                (_, Some(local)) => _ = live.remove(&Holder::Variable(local)),
                _ if self.summaries.of_op(op).throws => live.extend(handled()),
                _ => {}
            }
            if self.spill(op).is_none() {
                op.for_each_operand(|value| live.extend(self.reference(value)));
            }
        }
        data.params.iter().for_each(|&param| _ = live.remove(&Holder::Value(param)));
        live
    }

    fn reference(&self, value: Value) -> Option<Holder> {
        (self.function.ty(value) == Ty::Ref).then_some(Holder::Value(value))
    }

    fn variable(&self, op: &Op) -> Option<Local> {
        op.locals().find(|&local| self.homes.is_reference(self.function, local))
    }

    fn spill(&self, op: &Op) -> Option<(u32, Value)> {
        match *op {
            Op::Store(Place::Local(local, slot), _, value) if Some(local) == self.slots => Some((slot, value)),
            _ => None,
        }
    }

    /// The variable whose store this spill repeats.
    fn saved_variable(&self, insts: &[Value], index: usize) -> Option<Local> {
        let (_, value) = self.spill(self.function.op(insts[index]))?;
        let before = self.function.op(insts[index.checked_sub(1)?]);
        self.variable(before).filter(|_| matches!(before, Op::Store(_, _, stored) if *stored == value))
    }

    fn check_variables_own_their_slots(&self) -> Result<(), String> {
        let mut users = BTreeMap::new();
        for insts in self.cfg.order.iter().map(|&block| &self.function.blocks[block].insts) {
            for (index, &inst) in insts.iter().enumerate() {
                let Some((slot, _)) = self.spill(self.function.op(inst)) else { continue };
                let user = self.saved_variable(insts, index);
                if *users.entry(slot).or_insert(user) != user {
                    return Err(format!("the slot at offset {slot} belongs to a variable, but is shared"));
                }
            }
        }
        Ok(())
    }

    /// `visit` sees each instruction's index, and the contents while it runs.
    fn walk(&self, block: Block, mut contents: Contents, mut visit: impl FnMut(usize, &Contents)) -> Contents {
        let data = &self.function.blocks[block];
        data.params.iter().for_each(|&param| contents.redefine(param));
        for (index, &inst) in data.insts.iter().enumerate() {
            let op = self.function.op(inst);
            visit(index, &contents);
            contents.redefine(inst);
            if let Some(local) = self.saved_variable(&data.insts, index) {
                contents.unsaved.remove(&local);
            } else if let Some((slot, value)) = self.spill(op) {
                contents.clear(slot);
                contents.slots.insert(slot, value);
                contents.values.insert((value, slot));
            } else if matches!(op, Op::Store(..)) {
                contents.unsaved.extend(self.variable(op));
            }
        }
        contents
    }

    /// Forgetting is always safe, and keeps the contents small when slots are not shared.
    fn without_dead(&self, block: Block, mut contents: Contents) -> Contents {
        let matters = |value| self.sources.contains(value) || self.live_in[block].contains(&Holder::Value(value));
        contents.slots.retain(|_, value| matters(*value));
        contents.values.retain(|pair| matters(pair.0));
        contents
    }

    fn find_contents(&self) -> SecondaryMap<Block, Option<Contents>> {
        let mut known = SecondaryMap::new();
        known[self.function.entry()] = Some(Contents::default());
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in &self.cfg.order {
                let (data, Some(start)) = (&self.function.blocks[block], known[block].clone()) else { continue };
                let start = self.without_dead(block, start);
                let end = self.walk(block, start, |index, contents| {
                    let throws = self.summaries.of_op(self.function.op(data.insts[index])).throws;
                    if let Some(handler) = data.handler.filter(|_| throws) {
                        changed |= contents.flow_into(&mut known[handler]);
                    }
                });
                let unwinds_to = data.handler.filter(|_| data.terminator == Terminator::Unwind);
                for next in data.terminator.edges().iter().map(|edge| edge.target).chain(unwinds_to) {
                    changed |= end.flow_into(&mut known[next]);
                }
            }
        }
        known
    }

    fn check_block(&self, block: Block, start: Option<Contents>) -> Result<(), String> {
        let (data, Some(start)) = (&self.function.blocks[block], start) else { return Ok(()) };
        let mut needs = vec![Vec::new(); data.insts.len()];
        self.walk_back(block, |index, live| {
            let op = self.function.op(data.insts[index]);
            let effects = self.summaries.of_op(op);
            if effects.collects {
                needs[index].extend(live);
            }
            if effects.collects && effects.foreign {
                op.for_each_operand(|value| needs[index].extend(self.reference(value)));
            }
            if let Some(handler) = data.handler.filter(|_| effects.ever_collects && effects.throws) {
                needs[index].extend(&self.live_in[handler]);
            }
        });
        let mut lost = None;
        self.walk(block, start, |index, contents| {
            let is_lost = |holder: &&Holder| match **holder {
                Holder::Value(value) => !self.is_rooted(value, contents),
                Holder::Variable(local) => contents.unsaved.contains(&local),
            };
            lost = lost.or_else(|| needs[index].iter().find(is_lost).copied());
        });
        let name = match lost {
            None => return Ok(()),
            Some(Holder::Value(value)) => self.function.printed_names(&[value]).concat(),
            Some(Holder::Variable(local)) => format!("the variable {local}"),
        };
        Err(format!("{name} is used after a safepoint, but is in no slot during it"))
    }

    /// Whether each source of a value, through offsets and parameters, is off the heap or in a slot.
    fn is_rooted(&self, value: Value, contents: &Contents) -> bool {
        let is_held = |value| contents.slots_of(value).next().is_some();
        if is_held(value) {
            return true;
        }
        let function = self.function;
        // With each source goes the parameter that it flows to, if any. Unless the source dominates that, a slot may
        // hold a later instance than the one that flowed.
        let (mut work, mut seen) = (vec![(value, None)], BTreeSet::new());
        while let Some((value, merge)) = work.pop() {
            if !seen.insert((value, merge)) {
                continue;
            }
            let home = self.blocks[value].unwrap_or(function.entry());
            let is_current = merge.is_none_or(|merge| home != merge && self.dominators.dominates(home, merge));
            if is_current && is_held(value) {
                continue;
            }
            match function.op(value) {
                Op::Const(0) | Op::Symbol(..) | Op::LocalAddress(..) | Op::StackAlloc(_) => {}
                Op::GlobalGet(Global::StackPointer) => {}
                Op::Retype(base) => work.push((*base, merge)),
                Op::Prim(Prim::I32Add | Prim::I32Sub, operands) => {
                    let base = *operands.iter().find(|&&base| function.ty(base) == Ty::Ref).unwrap_or(&operands[0]);
                    if function.constant(base).is_some() {
                        return false;
                    }
                    work.push((base, merge));
                }
                Op::Param if home != function.entry() => {
                    let merge = merge.filter(|_| !is_current).unwrap_or(home);
                    // A source must dominate both parameters, unless the earlier dominates the later.
                    work.extend(self.arguments[value].iter().flat_map(|&arg| [(arg, Some(merge)), (arg, Some(home))]));
                }
                _ => return false,
            }
        }
        true
    }
}
