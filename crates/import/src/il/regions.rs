//! Protected regions: both passes of exception handling, as ordinary control flow.
//!
//! Entering a region with `catch` clauses links a record for each, which is all that the first pass reads; leaving it
//! unlinks them. In the second pass each region's landing pad either enters the clause that the first pass chose or
//! unwinds further. A `finally` is a subroutine that ends by switching on where it was entered from.

use std::ops::Range;
use std::sync::Arc;

use cilica_cil::il::Instr;
use cilica_cil::{Clause, ClauseKind, Primitive};
use cilica_ir::{Access, Block, Layout, Place, Prim, Terminator, Ty};
use cilica_types::Result;
use rustc_hash::FxHashMap;

use super::blocks::Blocks;
use super::{Importer, Position};
use crate::emit::invalid;
use crate::{Code, Helper, Item, Role};

/// A `try` with its `finally` or `fault`, or with all its `catch` clauses.
struct Region {
    protected: Range<usize>,
    parent: Option<usize>,
    handlers: Vec<Handler>,
}

#[derive(Clone, Copy)]
struct Handler {
    kind: ClauseKind,
    clause: u32,
    start: usize,
    /// For a `catch`, once it is needed: its record, and the exception that it caught.
    locals: Option<[Place; 2]>,
}

/// A region in one instance of the code around it.
type Instance = (usize, bool);

struct Subroutine {
    selector: Place,
    continuations: Vec<Block>,
    /// The blocks that end with `endfinally`.
    ends: Vec<Block>,
}

#[derive(Default)]
pub(super) struct Regions {
    all: Vec<Region>,
    /// By block: the innermost region that protects it, and the innermost handler that holds it.
    protecting: Vec<Option<usize>>,
    handling: Vec<Option<(usize, usize)>>,
    /// By block: the innermost `catch` that holds it, and whether any `finally` or `fault` does.
    catching: Vec<Option<(usize, usize)>>,
    in_finally: Vec<bool>,
    pads: FxHashMap<Instance, Block>,
    unfilled: Vec<Instance>,
    subroutines: Vec<Subroutine>,
    subroutine_of: FxHashMap<Instance, usize>,
    /// Where a `leave` to a block goes on after a `finally`, as an index of its continuations.
    exits: FxHashMap<(Instance, usize), u32>,
}

fn catches(kind: ClauseKind) -> bool {
    matches!(kind, ClauseKind::Catch(_) | ClauseKind::Filter(_))
}

/// A handler or a filter may not hold `localloc` (ECMA-335 III.3.47).
pub(super) fn check_stack_allocations(instrs: &[(u32, Instr)], clauses: &[Clause]) -> Result<()> {
    if clauses.is_empty() {
        return Ok(());
    }
    let offsets: Vec<u32> = instrs.iter().filter(|own| matches!(own.1, Instr::LocAlloc)).map(|own| own.0).collect();
    let holds_one = |Clause { kind, handler, .. }: &Clause| {
        let start = if let ClauseKind::Filter(start) = *kind { start } else { handler.start };
        offsets.get(offsets.partition_point(|&offset| offset < start)).is_some_and(|&offset| offset < handler.end)
    };
    if clauses.iter().any(holds_one) { Err(invalid("localloc stands inside a handler")) } else { Ok(()) }
}

/// A filter is imported apart, and what it throws is lost, so its method must find out that control leaves it.
pub(super) fn check_filters(instrs: &[(u32, Instr)], clauses: &[Clause]) -> Result<()> {
    for Clause { kind, handler, .. } in clauses {
        let ClauseKind::Filter(start) = *kind else { continue };
        let filter = start..handler.start;
        let own = instrs[instrs.partition_point(|own| own.0 < start)..].iter().take_while(|own| own.0 < filter.end);
        if own.flat_map(|own| own.1.targets()).any(|target| !filter.contains(target)) {
            return Err(invalid("control leaves a filter"));
        }
    }
    Ok(())
}

impl Regions {
    pub fn new(blocks: &Blocks, clauses: &[Clause]) -> Result<Self> {
        if clauses.is_empty() {
            return Ok(Self::default());
        }
        let count = blocks.len();
        let mut regions = Self {
            protecting: vec![None; count],
            handling: vec![None; count],
            catching: vec![None; count],
            in_finally: vec![false; count],
            ..Self::default()
        };
        let mut order: Vec<(u32, &Clause)> = (0..).zip(clauses).collect();
        order.sort_by_key(|(_, clause)| (clause.protected.len(), clause.protected.start));
        let mut bodies = Vec::new();
        for (index, clause) in order {
            let (protected, body) = (blocks.span(&clause.protected), blocks.span(&clause.handler));
            if protected.is_empty() || body.is_empty() || protected.contains(&body.start) {
                return Err(invalid("a region is empty, or holds its own handler"));
            }
            let joins =
                |last: &Region| last.protected == protected && catches(clause.kind) && catches(last.handlers[0].kind);
            if !regions.all.last().is_some_and(joins) {
                regions.all.push(Region { protected, parent: None, handlers: Vec::new() });
            }
            let region = regions.all.len() - 1;
            let handlers = &mut regions.all[region].handlers;
            bodies.push((body.clone(), (region, handlers.len()), catches(clause.kind)));
            handlers.push(Handler { kind: clause.kind, clause: index, start: body.start, locals: None });
        }
        // Outer ranges are painted first, so that inner ones cover them.
        for (index, region) in regions.all.iter_mut().enumerate().rev() {
            let painted = &mut regions.protecting[region.protected.clone()];
            region.parent = painted[0];
            if painted.iter().any(|&other| other != region.parent) {
                return Err(invalid("two regions overlap"));
            }
            painted.fill(Some(index));
        }
        bodies.sort_by_key(|(body, ..)| std::cmp::Reverse(body.len()));
        for (body, handler, is_catch) in bodies {
            regions.handling[body.clone()].fill(Some(handler));
            if is_catch { regions.catching[body].fill(Some(handler)) } else { regions.in_finally[body].fill(true) }
        }
        Ok(regions)
    }

    pub fn protecting(&self, block: usize) -> Option<usize> {
        self.protecting.get(block).copied().flatten()
    }

    /// The regions around `innermost`, itself included, that do not hold `block`.
    fn without(&self, innermost: Option<usize>, block: usize) -> Vec<usize> {
        let outward = std::iter::successors(innermost, |&region| self.all[region].parent);
        outward.take_while(|&region| !self.all[region].protected.contains(&block)).collect()
    }

    /// A region outside every `finally` has only one instance.
    fn instance(&self, region: usize, is_unwinding: bool) -> Instance {
        (region, is_unwinding && self.in_finally[self.all[region].protected.start])
    }
}

impl Importer<'_, '_> {
    pub(super) fn pad_at(&mut self, position: Position) -> Option<Block> {
        self.pad(self.regions.protecting(position.block), position.is_unwinding)
    }

    fn pad(&mut self, region: Option<usize>, is_unwinding: bool) -> Option<Block> {
        let Some(region) = region else { return self.trace.map(|trace| trace.pad) };
        let instance = self.regions.instance(region, is_unwinding);
        let Regions { pads, unfilled, .. } = &mut self.regions;
        Some(*pads.entry(instance).or_insert_with(|| {
            unfilled.push(instance);
            self.emit.function.add_block(None)
        }))
    }

    /// Goes on in a new block that `region` protects.
    fn move_to(&mut self, region: Option<usize>, is_unwinding: bool) {
        let handler = self.pad(region, is_unwinding);
        let block = self.emit.add_block();
        self.emit.function.blocks[block].handler = handler;
        self.emit.jump(block, &[]);
        self.emit.block = block;
    }

    fn catch_locals(&mut self, region: usize, index: usize) -> Result<[Place; 2]> {
        if let Some(known) = self.regions.all[region].handlers[index].locals {
            return Ok(known);
        }
        let front = self.emit.front;
        let locals =
            [self.emit.temporary(front.helpers.handler)?, self.emit.temporary(front.primitive(Primitive::Object))?];
        self.regions.all[region].handlers[index].locals = Some(locals);
        Ok(locals)
    }

    /// Whether going from inside `from` to `target` enters a region that has records.
    pub(super) fn enters_catch(&self, from: Option<usize>, target: usize) -> bool {
        self.entered(from, target).iter().any(|&region| catches(self.regions.all[region].handlers[0].kind))
    }

    fn entered(&self, from: Option<usize>, target: usize) -> Vec<usize> {
        let outward = std::iter::successors(self.regions.protecting(target), |&region| self.regions.all[region].parent);
        outward.take_while(|&region| Some(region) != from).collect()
    }

    /// Jumps from code that `from` protects, entering whatever regions start at the target.
    pub(super) fn jump_from(&mut self, from: Option<usize>, target: Position) -> Result<()> {
        self.check_exit(from, target.block)?;
        for region in self.entered(from, target.block).into_iter().rev() {
            // The first clause is linked last, so that it is tried first.
            for index in (0..self.regions.all[region].handlers.len()).rev() {
                self.link(region, index)?;
            }
        }
        let edge = self.edge_to(target)?;
        self.emit.stop(Terminator::Jump(edge));
        Ok(())
    }

    /// Only `leave` may exit a region.
    fn check_exit(&self, from: Option<usize>, target: usize) -> Result<()> {
        let is_inside = from.is_none_or(|region| self.regions.all[region].protected.contains(&target));
        if target < self.blocks.len() && is_inside {
            return Ok(());
        }
        Err(invalid("control runs off the end, or out of a region"))
    }

    /// A branch enters a region only at its start. A `leave` may go from a `catch` back into its `try`.
    pub(super) fn check_entry(&self, from: Option<usize>, target: usize) -> Result<()> {
        self.check_exit(from, target)?;
        let starts_here = |&region: &usize| self.regions.all[region].protected.start == target;
        let handler = |block: usize| self.regions.handling.get(block);
        if self.entered(from, target).iter().all(starts_here) && handler(target) == handler(self.position.block) {
            return Ok(());
        }
        Err(invalid("a branch enters the middle of a region, or crosses the edge of a handler"))
    }

    fn link(&mut self, region: usize, index: usize) -> Result<()> {
        let Handler { kind, clause, .. } = self.regions.all[region].handlers[index];
        if !catches(kind) {
            return Ok(());
        }
        let [record, _] = self.catch_locals(region, index)?;
        let record = self.emit.address(record);
        if let ClauseKind::Catch(token) = kind {
            let ty = self.emit.item(Item::Type(self.scope.ty(token)?));
            let enter = if self.emit.catches_unwrapped()? { Helper::EnterUnwrappedCatch } else { Helper::EnterCatch };
            return self.emit.helper(enter, &[record, ty]).map(drop);
        }
        let filter = self.emit.item(Item::Pointer(Code::Method(self.method, Role::Filter(self.body, clause))));
        let captures = match self.variables.captures {
            Some(place) => self.emit.address(place),
            None => self.emit.zero(Ty::I32),
        };
        self.emit.helper(Helper::EnterFilter, &[record, filter, captures]).map(drop)
    }

    fn unlink(&mut self, region: usize) -> Result<()> {
        let [lowest, _] = self.catch_locals(region, self.regions.all[region].handlers.len() - 1)?;
        let record = self.emit.address(lowest);
        self.emit.helper(Helper::Leave, &[record]).map(drop)
    }

    pub(super) fn leave(&mut self, target: usize) -> Result<()> {
        self.stack.clear();
        let is_unwinding = self.position.is_unwinding;
        let mut current = self.regions.protecting(self.position.block);
        for region in self.regions.without(current, target) {
            current = self.regions.all[region].parent;
            self.move_to(current, is_unwinding);
            match self.regions.all[region].handlers[0].kind {
                ClauseKind::Fault => {}
                ClauseKind::Finally => {
                    let instance = self.regions.instance(region, is_unwinding);
                    if let Some(&known) = self.regions.exits.get(&(instance, target)) {
                        return self.call_subroutine(instance, known);
                    }
                    let (index, continuation) = self.add_continuation(instance);
                    self.regions.exits.insert((instance, target), index);
                    self.call_subroutine(instance, index)?;
                    self.emit.block = continuation;
                }
                ClauseKind::Catch(_) | ClauseKind::Filter(_) => self.unlink(region)?,
            }
        }
        self.jump_from(current, Position { block: target, is_unwinding })
    }

    fn subroutine(&mut self, instance: Instance) -> &mut Subroutine {
        let Regions { subroutine_of, subroutines, .. } = &mut self.regions;
        let index = *subroutine_of.entry(instance).or_insert_with(|| {
            let selector = Place::Local(self.emit.function.add_local(Arc::new(Layout::scalar(Access::I32))), 0);
            subroutines.push(Subroutine { selector, continuations: Vec::new(), ends: Vec::new() });
            subroutines.len() - 1
        });
        &mut subroutines[index]
    }

    fn add_continuation(&mut self, instance: Instance) -> (u32, Block) {
        let block = self.emit.add_block();
        let continuations = &mut self.subroutine(instance).continuations;
        continuations.push(block);
        (continuations.len() as u32 - 1, block)
    }

    fn call_subroutine(&mut self, instance: Instance, continuation: u32) -> Result<()> {
        let selector = self.subroutine(instance).selector;
        let index = self.emit.i32(continuation);
        self.emit.store(selector, Access::I32, index);
        self.enter_handler(instance, 0)
    }

    fn enter_handler(&mut self, (region, is_unwinding): Instance, index: usize) -> Result<()> {
        let Region { parent, handlers, .. } = &self.regions.all[region];
        let block = handlers[index].start;
        // A handler lies outside a region that shares its own protected range.
        let from = self.regions.without(*parent, block).last().map_or(*parent, |&outer| self.regions.all[outer].parent);
        self.jump_from(from, Position { block, is_unwinding })
    }

    pub(super) fn end_finally(&mut self) -> Result<()> {
        let handler = self.regions.handling.get(self.position.block).copied().flatten();
        let region =
            handler.map(|(region, _)| region).filter(|&region| !catches(self.regions.all[region].handlers[0].kind));
        let (region, block) = (region.ok_or_else(|| invalid("endfinally stands outside a finally"))?, self.emit.block);
        self.subroutine((region, self.position.is_unwinding)).ends.push(block);
        self.emit.stopped = true;
        Ok(())
    }

    pub(super) fn finish_finallys(&mut self) {
        for Subroutine { selector, continuations, ends } in std::mem::take(&mut self.regions.subroutines) {
            for end in ends {
                self.emit.block = end;
                let terminator = match continuations[..] {
                    [] => Terminator::Unreachable,
                    [only] => Terminator::Jump(only.into()),
                    _ => Terminator::Switch(
                        self.emit.load(selector, Access::I32),
                        continuations.iter().map(|&b| b.into()).collect(),
                    ),
                };
                self.emit.end(terminator);
            }
        }
    }

    pub(super) fn rethrow(&mut self) -> Result<()> {
        let handler = self.regions.catching.get(self.position.block).copied().flatten();
        let (region, index) = handler.ok_or_else(|| invalid("rethrow stands outside a catch"))?;
        let [_, caught] = self.catch_locals(region, index)?;
        let exception = self.emit.load(caught, Access::Object);
        self.keep_frame(exception)?;
        self.emit.helper(Helper::Rethrow, &[exception]).map(drop)
    }

    /// Writes one landing pad that has been asked for, if any is left.
    pub(super) fn fill_next_pad(&mut self) -> Result<bool> {
        let Some(instance @ (region, is_unwinding)) = self.regions.unfilled.pop() else { return Ok(false) };
        let (block, outer) = (self.regions.pads[&instance], self.pad(self.regions.all[region].parent, is_unwinding));
        let data = &mut self.emit.function.blocks[block];
        (data.handler, data.cold) = (outer, true);
        self.emit.block = block;
        self.stack.clear();
        if catches(self.regions.all[region].handlers[0].kind) {
            self.choose_catch(instance)
        } else {
            self.run_cleanup(instance)
        }?;
        self.emit.stop(Terminator::Unwind);
        Ok(true)
    }

    fn choose_catch(&mut self, instance @ (region, _): Instance) -> Result<()> {
        self.unlink(region)?;
        let helpers = &self.emit.front.helpers;
        let chosen = self.emit.static_place(helpers.chosen_handler)?;
        let chosen = self.emit.load(chosen, Access::I32);
        for index in 0..self.regions.all[region].handlers.len() {
            let [record, caught] = self.catch_locals(region, index)?;
            let record = self.emit.address(record);
            let is_chosen = self.emit.binary(Prim::I32Eq, chosen, record);
            let (taken, next) = (self.emit.add_block(), self.emit.add_block());
            self.emit.branch(is_chosen, taken, next);
            self.emit.block = taken;
            let current = self.emit.static_place(helpers.current_exception)?;
            let exception = self.emit.load(current, Access::Object);
            self.emit.store(caught, Access::Object, exception);
            self.add_frame()?;
            self.stack = vec![self.emit.caught(exception)?];
            self.enter_handler(instance, index)?;
            self.emit.block = next;
        }
        Ok(())
    }

    /// Runs a `finally` or `fault`, during which other exceptions may come and go.
    fn run_cleanup(&mut self, (region, is_unwinding): Instance) -> Result<()> {
        let helpers = &self.emit.front.helpers;
        let (position, mut saved) = (self.before_cleanup(), Vec::new());
        for field in [helpers.current_exception, helpers.chosen_handler] {
            let (place, copy) = (self.emit.static_place(field)?, self.emit.temporary(field.ty()?)?);
            let value = self.emit.load_value(place, field.ty()?)?;
            self.emit.store_value(copy, field.ty()?, value)?;
            saved.push((field, copy));
        }
        // Only an outermost `finally` gets a second instance, so that nesting cannot multiply code.
        let is_nested = self.regions.in_finally[self.regions.all[region].protected.start];
        let instance = (region, is_unwinding || !is_nested);
        let (index, continuation) = self.add_continuation(instance);
        self.call_subroutine(instance, index)?;
        self.emit.block = continuation;
        self.after_cleanup(position);
        for (field, copy) in saved {
            let (place, value) = (self.emit.static_place(field)?, self.emit.load_value(copy, field.ty()?)?);
            self.emit.store_value(place, field.ty()?, value)?;
        }
        Ok(())
    }
}
