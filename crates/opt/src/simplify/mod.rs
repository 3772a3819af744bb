//! One walk down the dominator tree that folds each instruction with all that is known where it stands.
//!
//! Constant and copy propagation, algebra, value numbering, load elimination, removal of checks, type tests and
//! devirtualisation feed one another, so they share the walk. Blocks are visited after all their forward predecessors,
//! and those whose edges have been folded away are skipped. Constants are pooled in the entry block. Each question
//! has a fixed budget, so the time is linear.

mod algebra;
mod checks;
mod comparisons;
mod facts;
mod induction;
mod memory;
mod objects;
mod ranges;
mod vectors;

use cilica_ir::analysis::{Cfg, Dominators};
use cilica_ir::{Access, Block, EntityRef, EntitySet, Function, Op, Place, Prim, Terminator, Ty, Value};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use self::facts::Facts;
use self::memory::Known;
use crate::World;
use crate::alias::Exposure;
use crate::edit::{can_stand_for, is_leaf, resolve_operands};
use crate::flow::{Visit, walk_dominators};
use crate::pipeline::{Pass, PassSet};
use crate::unit::Unit;
pub use cilica_ir::evaluate;
use cilica_ir::integer::{Width, swapped};

pub fn run(unit: &mut Unit) -> bool {
    let (cfg, dominators) = (unit.cfg(), unit.dominators());
    let function = &mut unit.function;
    let mut simplifier = Simplifier {
        world: unit.world,
        enabled: unit.enabled,
        this: unit.facts.this.and_then(|index| function.params().get(index as usize).copied()),
        cfg: &cfg,
        dominators: &dominators,
        exposure: Exposure::new(function),
        arrays: ranges::find_arrays(function),
        block: function.entry(),
        output: Vec::new(),
        constants: FxHashMap::default(),
        pool: Vec::new(),
        numbers: FxHashMap::with_capacity_and_hasher(function.values.len().min(64) / 2, Default::default()),
        facts: Facts::new(function),
        known: Vec::new(),
        delegate_fields: FxHashMap::default(),
        states: vec![BlockState::default(); function.blocks.len()],
        removed_edge: false,
        function,
    };
    let mut marks = Vec::new();
    walk_dominators(&cfg, &dominators, |visit| match visit {
        Visit::Enter(block) => {
            marks.push(simplifier.facts.mark());
            simplifier.visit(block)
        }
        Visit::Leave => {
            simplifier.facts.forget_since(marks.pop().unwrap_or(0));
            true
        }
    });
    let Simplifier { pool, removed_edge, .. } = simplifier;
    let entry = unit.function.entry();
    unit.function.blocks[entry].insts.splice(0..0, pool);
    if removed_edge {
        unit.flow_changed();
    }
    // What was folded on the way has been used on the way, but a loop's header was passed before its body.
    removed_edge && cfg.order.iter().any(|&block| crate::flow::is_reentered(&cfg, block))
}

enum Outcome {
    Keep,
    /// The instruction does nothing.
    Remove,
    /// It always throws.
    Throws,
    Value(Value),
    Constant(u64),
    /// A simpler operation, to be looked at in its turn.
    Op(Op),
}

impl Outcome {
    fn prim(prim: Prim, operands: &[Value]) -> Self {
        Self::Op(Op::Prim(prim, operands.into()))
    }
}

#[derive(Clone, Default)]
struct BlockState {
    /// The edges from visited blocks, each as its block and index.
    incoming: SmallVec<[(Block, u32); 2]>,
    handles_live_block: bool,
    /// What memory holds at the block's end.
    known: Vec<Known>,
    /// The last loop header from which a search reached this block.
    searched_from: Option<Block>,
}

struct Simplifier<'a> {
    function: &'a mut Function,
    world: &'a dyn World,
    enabled: PassSet,
    this: Option<Value>,
    cfg: &'a Cfg,
    dominators: &'a Dominators,
    exposure: Exposure,
    arrays: EntitySet<Value>,
    block: Block,
    output: Vec<Value>,
    constants: FxHashMap<(u64, Ty), Value>,
    pool: Vec<Value>,
    numbers: FxHashMap<(Op, Ty), (Value, Block)>,
    facts: Facts,
    known: Vec<Known>,
    delegate_fields: FxHashMap<(Place, Access), (Value, Block)>,
    states: Vec<BlockState>,
    removed_edge: bool,
}

impl Simplifier<'_> {
    /// Returns whether the block may be reached.
    fn visit(&mut self, block: Block) -> bool {
        self.block = block;
        if block != self.function.entry() && !self.enter() {
            return false;
        }
        let mut insts = std::mem::take(&mut self.function.blocks[block].insts);
        self.output.reserve(insts.len());
        if !insts.drain(..).all(|inst| self.process(inst)) {
            let old = std::mem::take(&mut self.function.blocks[block].terminator);
            self.removed_edge |= !old.edges().is_empty();
        }
        self.function.blocks[block].insts = std::mem::replace(&mut self.output, insts);
        self.leave();
        true
    }

    /// Gathers what the block's predecessors say about it.
    fn enter(&mut self) -> bool {
        let (block, cfg) = (self.block, self.cfg);
        let state = &mut self.states[block.index()];
        let (incoming, is_handler) = (std::mem::take(&mut state.incoming), state.handles_live_block);
        let mut later = cfg.predecessors(block).iter().filter(|&&from| cfg.position(from) >= cfg.position(block));
        let is_header = later.clone().next().is_some();
        if is_handler || later.any(|&from| !self.dominators.dominates(block, from)) {
            self.known.clear();
            return true;
        }
        if incoming.is_empty() {
            return false;
        }
        if let [(from, index)] = incoming[..]
            && let Terminator::Branch(condition, _) = self.function.blocks[from].terminator
        {
            self.assume(condition, index == 0);
        }
        self.merge_memory(&incoming, is_header);
        for index in 0..self.function.blocks[block].params.len() {
            let param = self.function.blocks[block].params[index];
            let arg =
                |&(from, edge): &(Block, u32)| self.function.blocks[from].terminator.edges()[edge as usize].args[index];
            let args: SmallVec<[Value; 4]> = incoming.iter().map(arg).collect();
            let only = Some(args[0]).filter(|first| args.iter().all(|arg| arg == first));
            match only {
                Some(start) if is_header => self.assume_induction(param, index, start),
                // The parameter stays, unused, for `dead-code` to take away with its arguments.
                Some(value) => {
                    let ty = self.function.ty(param);
                    self.function.blocks[block].params[index] = self.function.add_value(Op::Param, ty);
                    self.function.values[param].op = Op::Retype(value);
                    self.process(param);
                }
                None if !is_header => self.assume_merge(param, &args),
                None => {}
            }
        }
        true
    }

    fn leave(&mut self) {
        self.function.site = cilica_ir::Site::NONE;
        let block = self.block;
        let mut terminator = std::mem::take(&mut self.function.blocks[block].terminator);
        terminator.for_each_operand_mut(|operand| *operand = self.function.resolve(*operand));
        if let Some(index) = self.taken_edge(&mut terminator) {
            terminator = Terminator::Jump(terminator.edges()[index].clone());
            self.removed_edge = true;
        }
        for (index, edge) in (0..).zip(terminator.edges()) {
            self.states[edge.target.index()].incoming.push((block, index));
        }
        if let Some(handler) = self.function.blocks[block].handler {
            self.states[handler.index()].handles_live_block = true;
        }
        if !terminator.edges().is_empty() {
            self.states[block.index()].known = std::mem::take(&mut self.known);
        }
        self.function.blocks[block].terminator = terminator;
    }

    fn taken_edge(&mut self, terminator: &mut Terminator) -> Option<usize> {
        match terminator {
            Terminator::Branch(condition, edges) => {
                let (plain, is_negated) = self.plain_condition(*condition);
                *condition = plain;
                if is_negated {
                    edges.swap(0, 1);
                }
                self.truth(plain).map(|holds| usize::from(!holds))
            }
            Terminator::Switch(index, edges) => Some((self.function.constant(*index)? as usize).min(edges.len() - 1)),
            _ => None,
        }
    }

    /// Appends an instruction, or what it comes to. Returns whether control may go on past it.
    fn process(&mut self, inst: Value) -> bool {
        resolve_operands(self.function, inst);
        self.function.site = self.function.values[inst].site;
        let ty = self.function.ty(inst);
        loop {
            let value = match self.reduce(inst) {
                Outcome::Keep => match self.number(inst) {
                    Some(earlier) => earlier,
                    None => {
                        self.record_memory(inst);
                        self.output.push(inst);
                        return true;
                    }
                },
                Outcome::Remove => return true,
                Outcome::Throws => {
                    self.output.push(inst);
                    return false;
                }
                Outcome::Constant(bits) => self.constant(bits, ty),
                Outcome::Value(value) if can_stand_for(self.function, value, ty) => value,
                Outcome::Value(value) => {
                    self.function.values[inst].op = Op::Retype(value);
                    continue;
                }
                Outcome::Op(op) => {
                    self.function.values[inst].op = op;
                    continue;
                }
            };
            self.function.values[inst].op = Op::Alias(value);
            return true;
        }
    }

    fn reduce(&mut self, inst: Value) -> Outcome {
        self.fold_offsets(inst);
        let ty = self.function.ty(inst);
        match *self.function.op(inst) {
            Op::Const(bits) => Outcome::Constant(bits),
            Op::Retype(value) => self.reduce_retype(value, ty),
            Op::Prim(prim, ref operands) => match operands[..] {
                [operand] => self.reduce_prim(prim, &[operand], ty),
                [left, right] => self.reduce_prim(prim, &[left, right], ty),
                _ => self.reduce_prim(prim, &operands.clone(), ty),
            },
            Op::Lanes(prim, ref operands, ref immediate) => {
                vectors::reduce_lanes(self.function, prim, operands, immediate)
            }
            Op::Select(operands) => self.reduce_select(operands, ty),
            Op::Load(place, access) => self.reduce_load(place, access),
            Op::Store(place, access, value) => self.reduce_store(place, access, value),
            Op::Zero(place, ref layout) => self.reduce_zero(place, layout.size),
            Op::Copy([to, from], ref layout) => self.reduce_copy(to, from, layout.clone()),
            Op::MemoryCopy(operands) => self.reduce_memory_copy(operands),
            Op::MemoryFill(operands) => self.reduce_memory_fill(operands),
            Op::NullCheck(value) => self.reduce_null_check(value),
            Op::BoundsCheck([index, length]) => self.reduce_bounds_check(index, length),
            Op::Check(condition, _) => self.reduce_check(condition),
            Op::KeepAlive(value) if is_leaf(self.function.op(value)) => Outcome::Remove,
            Op::IsInstance([object, class]) => self.reduce_is_instance(object, class),
            Op::NewArray([_, length], ..) => {
                self.assume_length(length);
                Outcome::Keep
            }
            Op::Call(_) => {
                self.devirtualize(inst);
                Outcome::Keep
            }
            _ => Outcome::Keep,
        }
    }

    /// An earlier instruction that does the same.
    fn number(&mut self, inst: Value) -> Option<Value> {
        let op = self.function.op(inst);
        let key = match op {
            Op::Prim(prim, operands) if operands.len() == 2 && operands[0] > operands[1] => {
                match Width::split(*prim).and_then(|(narrow, width)| Some(width.prim(swapped(narrow)?))) {
                    Some(prim) => Op::Prim(prim, smallvec![operands[1], operands[0]]),
                    None => op.clone(),
                }
            }
            Op::Prim(..) | Op::Lanes(..) | Op::Select(_) | Op::Retype(_) | Op::IsInstance(_) | Op::InitClass(_) => {
                op.clone()
            }
            Op::Load(cilica_ir::Place::Memory(_, _, cilica_ir::Memory::Immutable), _) => op.clone(),
            _ if is_leaf(op) => op.clone(),
            _ => return None,
        };
        if !self.enabled.contains(Pass::NumberValues) {
            return None;
        }
        let entry = self.numbers.entry((key, self.function.ty(inst))).or_insert((inst, self.block));
        // The walk never returns to a subtree that it has left, so an entry from one is of no more use.
        if !self.dominators.dominates(entry.1, self.block) {
            *entry = (inst, self.block);
        }
        Some(entry.0).filter(|&earlier| earlier != inst)
    }

    fn constant(&mut self, bits: u64, ty: Ty) -> Value {
        let ty = if bits == 0 { ty } else { ty.machine() };
        *self.constants.entry((bits, ty)).or_insert_with(|| {
            let value = self.function.add_value(Op::Const(bits), ty);
            self.pool.push(value);
            value
        })
    }

    /// Appends a new instruction that cannot throw, and returns what it comes to.
    fn emit(&mut self, op: Op, ty: Ty) -> Value {
        let inst = self.function.add_value(op, ty);
        self.process(inst);
        self.function.resolve(inst)
    }

    fn emit_prim(&mut self, prim: Prim, operands: &[Value]) -> Value {
        self.emit(Op::Prim(prim, operands.into()), prim.result())
    }

    fn unary(&self, value: Value) -> Option<(Prim, Value)> {
        match self.function.op(value) {
            Op::Prim(prim, operands) if operands.len() == 1 => Some((*prim, operands[0])),
            _ => None,
        }
    }

    fn binary(&self, value: Value) -> Option<(Prim, Value, Value)> {
        match self.function.op(value) {
            Op::Prim(prim, operands) if operands.len() == 2 => Some((*prim, operands[0], operands[1])),
            _ => None,
        }
    }

    /// The operands of `prim`, if the value is one whose right operand is a constant.
    fn with_constant(&self, value: Value, prim: Prim) -> Option<(Value, u64)> {
        let (_, left, right) = self.binary(value).filter(|&(found, ..)| found == prim)?;
        Some((left, self.function.constant(right)?))
    }
}
