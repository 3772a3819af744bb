//! Reads a method's IL. Only blocks that can be reached once constants are folded are read.

mod blocks;
mod control;
mod decoded;
mod instructions;
mod lambdas;
mod regions;
mod statements;
mod traces;
mod variables;

use std::sync::Arc;

use cilica_cil::il::Instr;
use cilica_ir::{Block, Edge, Place, Ty, Values};
use cilica_types::{ErrorKind, Method, MethodDef, Result, Scope, Type};
use rustc_hash::FxHashMap;

use crate::Debugging;
use crate::debug::MethodSource;
use crate::emit::{Emitter, Operand, invalid};
use blocks::Blocks;
pub(crate) use decoded::Decoded;
use regions::Regions;
use variables::Variables;

/// What an attempt learns that the next must know: stack entries that a later edge made wider.
#[derive(Default)]
pub(crate) struct Hints {
    widened: FxHashMap<(usize, usize), Ty>,
    has_changed: bool,
}

impl Hints {
    /// Whether the last attempt must be made again.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }
}

/// One instance of a block of IL. A `finally` is read twice: for leaving its region, and for unwinding through it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    block: usize,
    is_unwinding: bool,
}

struct Importer<'a, 'f> {
    emit: &'a mut Emitter<'f>,
    method: Method,
    body: MethodDef,
    scope: Scope,
    instrs: &'a [(u32, Instr)],
    init_locals: bool,
    blocks: &'a Blocks,
    regions: Regions,
    variables: Variables,
    hints: &'a mut Hints,
    /// The IR block of each position that has been reached, and its stack on entry.
    entries: FxHashMap<Position, (Block, Vec<Operand>)>,
    pending: Vec<Position>,
    position: Position,
    /// The next instruction, and the end of the current block.
    cursor: std::ops::Range<usize>,
    stack: Vec<Operand>,
    /// How many entries of the stack all edges have carried.
    carried: usize,
    source: Option<Arc<MethodSource>>,
    trace: Option<traces::Trace>,
    prefixes: Prefixes,
}

#[derive(Clone, Copy, Default)]
struct Prefixes {
    constraint: Option<Type>,
    is_volatile: bool,
    is_read_only: bool,
    is_tail: bool,
}

/// Imports `body` as the IL of `method` or, given a clause, that clause's filter alone.
pub(crate) fn import(
    emit: &mut Emitter,
    method: Method,
    body: MethodDef,
    filter: Option<usize>,
    args: Vec<Operand>,
    hints: &mut Hints,
) -> Result<()> {
    emit.body = Some(body);
    let decoded = Decoded::of(emit.front, body, filter.is_some())?;
    let Decoded { header, instrs, blocks, .. } = &*decoded;
    let scope = method.scope(body);
    let (start, stack) = match filter {
        Some(clause) => (blocks.filter(&header.clauses[clause])?.start, vec![emit.caught(args[1].scalar()?)?]),
        None => (0, Vec::new()),
    };
    let source = emit.front.source_of(body);
    let described = source.as_deref().filter(|_| emit.front.options.debugging == Debugging::Variables);
    let names = described.map(|source| variables::names(body, source)).transpose()?;
    let variables = Variables::new(emit, method, &scope, &decoded, filter.is_some(), args, names)?;
    if filter.is_none() {
        if emit.front.asks_for_caller(body) {
            emit.caller = Some(emit.helper(crate::Helper::Take, &[])?.scalar()?);
        }
        emit.initialize_on_entry(method)?;
    }
    let mut importer = Importer {
        emit,
        method,
        body,
        scope,
        instrs,
        init_locals: header.init_locals,
        regions: Regions::new(blocks, if filter.is_some() { &[] } else { &header.clauses })?,
        blocks,
        variables,
        hints,
        entries: FxHashMap::default(),
        pending: Vec::new(),
        position: Position { block: start, is_unwinding: false },
        cursor: 0..0,
        stack,
        carried: 0,
        source,
        trace: None,
        prefixes: Prefixes::default(),
    };
    if filter.is_none() {
        importer.start_trace()?;
    }
    importer.jump_from(None, importer.position)?;
    importer.run()
}

impl Importer<'_, '_> {
    fn run(&mut self) -> Result<()> {
        loop {
            self.forget_site();
            if let Some(position) = self.pending.pop() {
                self.read_block(position)?;
            } else if !self.fill_next_pad()? {
                self.finish_finallys();
                return Ok(());
            }
        }
    }

    fn read_block(&mut self, position: Position) -> Result<()> {
        (self.emit.block, self.stack) = self.entries[&position].clone();
        self.emit.stopped = false;
        self.position = position;
        self.cursor = self.blocks.instrs(position.block);
        while let Some(index) = self.cursor.next() {
            let (offset, instr) = &self.instrs[index];
            self.locate(*offset, instr);
            match self.read_instruction(instr) {
                // Only this path is lost, so the rest of the method still works.
                Err(error) if error.kind == ErrorKind::Unsupported => self.emit.fail(error)?,
                Err(error) if error.kind == ErrorKind::InvalidProgram => {
                    return Err(invalid(format!("{} is invalid at IL_{offset:04x}: {error}", self.method)));
                }
                result => result?,
            }
            if self.emit.stopped {
                self.prefixes = Prefixes::default();
                return Ok(());
            }
        }
        let edge = self.fall_through()?;
        self.emit.end(cilica_ir::Terminator::Jump(edge));
        Ok(())
    }

    /// The next instruction, if it is in this block.
    fn peek(&self, ahead: usize) -> Option<&Instr> {
        self.instrs[self.cursor.clone()].get(ahead).map(|(_, instr)| instr)
    }

    fn push(&mut self, operand: impl Into<Operand>) {
        self.stack.push(operand.into());
    }

    fn pop(&mut self) -> Result<Operand> {
        self.stack.pop().ok_or_else(|| invalid("the stack is empty"))
    }

    fn pop_scalar(&mut self) -> Result<cilica_ir::Value> {
        self.pop()?.scalar()
    }

    /// An address or an object.
    fn pop_word(&mut self) -> Result<cilica_ir::Value> {
        let operand = self.pop()?;
        self.emit.word(&operand)
    }

    fn pop_many(&mut self, count: usize) -> Result<Vec<Operand>> {
        let start = self.stack.len().checked_sub(count).ok_or_else(|| invalid("the stack is empty"))?;
        Ok(self.stack.split_off(start))
    }

    /// The edge that carries the current stack to a position.
    fn edge_to(&mut self, target: Position) -> Result<Edge> {
        self.carried += self.stack.len();
        if self.carried > cilica_types::limits::CARRIED_ENTRIES {
            return Err(invalid("its branches carry more than four million entries of the stack"));
        }
        let is_merge = self.blocks.is_merge(target.block);
        if !self.entries.contains_key(&target) {
            let handler = self.pad_at(target);
            let block = self.emit.function.add_block(handler);
            let stack = if is_merge { self.merge_stack(target, block)? } else { self.stack.clone() };
            self.entries.insert(target, (block, stack));
            self.pending.push(target);
        }
        let (block, expected) = self.entries[&target].clone();
        if expected.len() != self.stack.len() {
            return Err(invalid("two paths reach one instruction with stacks of different depths"));
        }
        let args = if is_merge { self.pass_stack(target, &expected)? } else { Values::new() };
        Ok(Edge { target: block, args })
    }

    /// Gives a block that several edges reach a parameter, or a temporary, for each entry of the stack.
    fn merge_stack(&mut self, target: Position, block: Block) -> Result<Vec<Operand>> {
        let mut merged = Vec::with_capacity(self.stack.len());
        for (depth, operand) in self.stack.iter().enumerate() {
            let function = &mut *self.emit.function;
            merged.push(match operand {
                Operand::Scalar(value) => {
                    let ty = self.hints.widened.get(&(target.block, depth)).copied();
                    Operand::Scalar(function.add_param(block, ty.unwrap_or(traced_type(function, *value))))
                }
                Operand::Parts(parts) => Operand::Parts(
                    parts.iter().map(|&part| function.add_param(block, traced_type(function, part))).collect(),
                ),
                Operand::Large(ty, _) => Operand::Large(*ty, self.emit.temporary(*ty)?),
            });
        }
        Ok(merged)
    }

    fn pass_stack(&mut self, target: Position, expected: &[Operand]) -> Result<Values> {
        let mut args = Values::new();
        let mut copies: Vec<(Place, Type, Operand)> = Vec::new();
        for (depth, (own, wanted)) in self.stack.iter().zip(expected).enumerate() {
            match (own, wanted) {
                (&Operand::Scalar(value), &Operand::Scalar(param)) => {
                    let (own, wanted) = (self.emit.function.ty(value), self.emit.function.ty(param));
                    if matches!((wanted, own), (Ty::I32, Ty::Ref | Ty::I64) | (Ty::F32, Ty::F64)) {
                        self.hints.widened.insert((target.block, depth), own);
                        self.hints.has_changed = true;
                    }
                    args.push(self.emit.coerce(value, wanted)?);
                }
                (Operand::Parts(parts), Operand::Parts(params)) if parts.len() == params.len() => {
                    for (&part, &param) in parts.iter().zip(params) {
                        let wanted = self.emit.function.ty(param);
                        args.push(self.emit.coerce(part, wanted)?);
                    }
                }
                // Through a second temporary, since a loop may permute these entries.
                (Operand::Large(..), &Operand::Large(ty, place)) => copies.push((place, ty, self.emit.duplicate(own)?)),
                _ => return Err(invalid("two paths reach one instruction with different types on the stack")),
            }
        }
        copies.into_iter().try_for_each(|(place, ty, value)| self.emit.store_value(place, ty, value))?;
        Ok(args)
    }
}

/// Addresses of locals and symbols stand for references without being traced, but what they merge with may be one.
fn traced_type(function: &cilica_ir::Function, value: cilica_ir::Value) -> Ty {
    match function.op(value) {
        cilica_ir::Op::LocalAddress(..) | cilica_ir::Op::Symbol(..) => Ty::Ref,
        _ => function.ty(value),
    }
}
