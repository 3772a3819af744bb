//! Lays out the shadow frame, and threads its pointer through calls.

use std::sync::Arc;

use cilica_ir::{
    Access, Block, Builder, Call, Callee, EntitySet, Function, Global, Layout, Local, Memory, Op, Place, Prim,
    SecondaryMap, Symbol, Terminator, Ty, Value,
};

use crate::edit;
use crate::effects::Summaries;
use crate::locals::{Home, Homes};

const FRAME_ALIGNMENT: u32 = 8;
/// What Rust and C expect, and what `stackalloc` yields.
const NATIVE_ALIGNMENT: u32 = 16;
/// A smaller frame that overflows wraps into the end of the address space, where any access traps.
const SMALLEST_CHECKED: u32 = 256;
/// Frames that are never accessed add up. The engine's own stack runs out before ones this small cross that guard.
const LARGEST_HARMLESS: u32 = 16;
/// Stands for any size that no stack can hold.
const TOO_LARGE: u32 = i32::MAX as u32;

struct Frame<'a> {
    summaries: &'a Summaries,
    /// Where each local of the frame starts.
    offsets: SecondaryMap<Local, Option<u32>>,
    /// Each register's number once the other locals are gone.
    registers: SecondaryMap<Local, Option<Local>>,
    /// The shadow pointer on entry, and the frame's lowest address.
    incoming: Value,
    base: Value,
    /// The register that holds the end of the stack, if `stackalloc` moves it.
    top: Option<Place>,
    overflow: Option<Block>,
}

/// For an export, returns the value of `__stack_pointer` that it must restore.
pub fn build(
    function: &mut Function,
    symbol: Symbol,
    homes: &Homes,
    summaries: &Summaries,
) -> Result<Option<Value>, String> {
    let entry = function.entry();
    let (offsets, size) = lay_out(function, homes)?;
    let checked =
        size >= SMALLEST_CHECKED || size > LARGEST_HARMLESS && calls_before_access(function, homes, summaries);
    let mut registers = SecondaryMap::new();
    for (local, data) in std::mem::take(&mut function.locals) {
        if homes.0[local] == Home::Register {
            registers[local] = Some(function.locals.push(data));
        }
    }
    let grows = edit::ops(function).any(|op| matches!(op, Op::StackAlloc(_)));
    let top = grows.then(|| Place::Local(function.add_local(Arc::new(Layout::scalar(Access::I32))), 0));

    let described = describe(function, &offsets);

    // A function that never uses the stack lists neither of these values.
    let incoming = function.add_value(Op::Param, Ty::I32);
    let base = if size == 0 { incoming } else { function.add_value(Op::Param, Ty::I32) };
    if summaries.takes_pointer(symbol) {
        function.signature.params.insert(0, Ty::I32);
        function.blocks[entry].params.insert(0, incoming);
    }
    let reads_global = summaries.is_export(symbol) && summaries.of(symbol).uses_stack;
    let mut frame = Frame { summaries, offsets, registers, incoming, base, top, overflow: None };
    edit::expand_where(function, concerns_frame, |builder, inst| frame.rewrite(builder, inst));

    let body = std::mem::take(&mut function.blocks[entry].insts);
    let terminator = std::mem::take(&mut function.blocks[entry].terminator);
    let mut builder = Builder::new(function, entry);
    if reads_global {
        builder.function.values[incoming].op = Op::GlobalGet(Global::StackPointer);
        builder.keep(incoming);
    }
    if checked {
        frame.require_room(&mut builder, incoming, size);
    }
    frame.prologue(&mut builder, size);
    // Padding, and locals that are yet to be written, would keep alive what earlier calls left there.
    if size > 0 && summaries.is_forcing(symbol) {
        let fill = [base, builder.i32(0), builder.i32(size)];
        builder.effect(Op::MemoryFill(fill));
    }
    if let Some(local) = described {
        builder.store(Place::Local(local, 0), Access::I32, base);
    }
    builder.function.blocks[builder.block].insts.extend(body);
    builder.end(terminator);
    Ok(reads_global.then_some(incoming))
}

/// Moves the source's variables to their places in the frame. Gives the local in which a debugger finds the frame.
fn describe(function: &mut Function, offsets: &SecondaryMap<Local, Option<u32>>) -> Option<Local> {
    function.description.as_ref().filter(|description| !description.variables.is_empty())?;
    let local = function.add_local(Arc::new(Layout::scalar(Access::I32)));
    let description = function.description.as_mut()?;
    description.variables.iter_mut().for_each(|variable| variable.offset += offsets[variable.local].unwrap_or(0));
    Some(*description.frame.insert(local))
}

pub fn restore_at_exits(function: &mut Function, pointer: Value) {
    for block in function.blocks.keys() {
        let data = &function.blocks[block];
        if matches!((&data.terminator, data.handler), (Terminator::Return(_), _) | (Terminator::Unwind, None)) {
            Builder::new(function, block).effect(Op::GlobalSet(Global::StackPointer, pointer));
        }
    }
}

/// Small locals come first, where offsets are short.
fn lay_out(function: &Function, homes: &Homes) -> Result<(SecondaryMap<Local, Option<u32>>, u32), String> {
    let in_frame = function.locals.iter().filter(|(local, _)| homes.0[*local] >= Home::Frame);
    let mut locals: Vec<_> = in_frame.map(|(local, data)| (data.layout.size.max(1), local)).collect();
    locals.sort_unstable();
    let (mut offsets, mut end) = (SecondaryMap::new(), 0u32);
    for (size, local) in locals {
        // Roots are words, and a struct's alignment divides its size; but a buffer may be used for anything.
        let start = end.next_multiple_of(if size < FRAME_ALIGNMENT { 4 } else { FRAME_ALIGNMENT });
        offsets[local] = Some(start);
        end = start.saturating_add(size);
        if end > TOO_LARGE - FRAME_ALIGNMENT {
            return Err("its locals need 2 GB of stack or more; allocate them on the heap".to_string());
        }
    }
    Ok((offsets, end.next_multiple_of(FRAME_ALIGNMENT)))
}

/// Whether some path makes a call that may recurse, other than to throw, without having stored to the frame.
fn calls_before_access(function: &Function, homes: &Homes, summaries: &Summaries) -> bool {
    let (mut work, mut seen) = (vec![function.entry()], EntitySet::new());
    'blocks: while let Some(block) = work.pop() {
        let data = &function.blocks[block];
        work.extend(data.handler.filter(|&handler| seen.insert(handler)));
        for op in data.insts.iter().map(|&inst| function.op(inst)) {
            let effects = summaries.of_op(op);
            if effects.uses_stack && !effects.foreign && !effects.never_returns {
                return true;
            }
            if matches!(op, Op::Store(Place::Local(local, _), ..) if homes.0[*local] >= Home::Frame) {
                continue 'blocks;
            }
        }
        work.extend(data.terminator.edges().iter().map(|edge| edge.target).filter(|&next| seen.insert(next)));
    }
    false
}

fn concerns_frame(op: &Op) -> bool {
    matches!(op, Op::Call(_) | Op::StackAlloc(_) | Op::KeepAlive(_) | Op::GlobalGet(Global::StackPointer))
        || op.locals().next().is_some()
}

impl Frame<'_> {
    fn prologue(&self, builder: &mut Builder, size: u32) {
        if size > 0 {
            let operands = [self.incoming, builder.i32(size)];
            builder.function.values[self.base].op = Op::Prim(Prim::I32Sub, operands[..].into());
            builder.keep(self.base);
        }
        if let Some(top) = self.top {
            builder.store(top, Access::I32, self.base);
        }
    }

    /// The comparison is signed, so that a pointer that has already wrapped fails too.
    fn require_room(&mut self, builder: &mut Builder, pointer: Value, size: u32) {
        let overflows = builder.with_constant(Prim::I32LtS, pointer, size.min(TOO_LARGE));
        self.trap_if(builder, overflows);
    }

    fn trap_if(&mut self, builder: &mut Builder, condition: Value) {
        let overflow = *self.overflow.get_or_insert_with(|| {
            let block = builder.function.add_block(None);
            builder.function.blocks[block].cold = true;
            // It faults where a small frame would, which is how a host tells an overflow from other traps.
            let mut fault = Builder::new(builder.function, block);
            let below_stack = fault.i32(NATIVE_ALIGNMENT.wrapping_neg());
            fault.load(Place::Memory(below_stack, 0, Memory::Volatile), Access::I32);
            block
        });
        let next = builder.add_block();
        builder.branch(condition, overflow, next);
        builder.block = next;
    }

    /// The end of the stack, which is what callees are given.
    fn top(&self, builder: &mut Builder) -> Value {
        self.top.map_or(self.base, |top| builder.load(top, Access::I32))
    }

    fn rewrite(&mut self, builder: &mut Builder, inst: Value) {
        let effects = self.summaries.of_op(builder.function.op(inst));
        let mut op = std::mem::replace(&mut builder.function.values[inst].op, Op::Param);
        let replacement = match &mut op {
            Op::KeepAlive(_) => return,
            Op::GlobalGet(_) => Some(self.top(builder)),
            Op::StackAlloc(size) => Some(self.allocate(builder, *size)),
            &mut Op::LocalAddress(local, offset) => {
                let offset = self.offsets[local].unwrap_or_default().wrapping_add(offset);
                Some(builder.address(Place::Memory(self.base, offset, Memory::Stack)))
            }
            Op::Call(_) if effects.foreign => {
                if effects.uses_stack {
                    let top = self.top(builder);
                    let aligned = align_down(builder, top);
                    builder.effect(Op::GlobalSet(Global::StackPointer, aligned));
                }
                None
            }
            Op::Call(call) => {
                self.pass_pointer(builder, call, effects.uses_stack);
                None
            }
            other => {
                other.places_mut().iter_mut().for_each(|place| *place = self.place(*place));
                None
            }
        };
        builder.function.values[inst].op = op;
        match replacement {
            Some(value) => builder.replace(inst, value),
            None => builder.keep(inst),
        }
    }

    fn place(&self, place: Place) -> Place {
        let Place::Local(local, offset) = place else { return place };
        match self.offsets[local] {
            Some(start) => Place::Memory(self.base, start + offset, Memory::Stack),
            None => Place::Local(self.registers[local].unwrap_or(local), 0),
        }
    }

    fn pass_pointer(&self, builder: &mut Builder, call: &mut Call, is_used: bool) {
        if matches!(call.callee, Callee::Direct(callee) if !self.summaries.takes_pointer(callee)) {
            return;
        }
        let pointer = match (is_used, call.tail) {
            // The callee has the parameter only because it can be called indirectly.
            (false, _) => builder.i32(0),
            (true, true) => self.incoming,
            (true, false) => self.top(builder),
        };
        call.args.insert(0, pointer);
        call.signature.params.insert(0, Ty::I32);
    }

    fn allocate(&mut self, builder: &mut Builder, size: Value) -> Value {
        let top = self.top(builder);
        let start = builder.binary(Prim::I32Sub, top, size);
        if let Some(size) = builder.function.constant(size) {
            self.require_room(builder, top, size as u32);
        } else {
            let operands = builder.binary(Prim::I32Or, top, size);
            let all = builder.binary(Prim::I32Or, operands, start);
            let overflows = builder.with_constant(Prim::I32LtS, all, 0);
            self.trap_if(builder, overflows);
        }
        let aligned = align_down(builder, start);
        if let Some(top) = self.top {
            builder.store(top, Access::I32, aligned);
        }
        aligned
    }
}

fn align_down(builder: &mut Builder, pointer: Value) -> Value {
    builder.with_constant(Prim::I32And, pointer, !(NATIVE_ALIGNMENT - 1))
}
