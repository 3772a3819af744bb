//! Prints a function. It tolerates values that are out of place, since the verifier quotes them.

use std::fmt;

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};

use super::{ACCESSES, FAULTS, GLOBALS, TYPES, implied_type, name_of, tokens::is_word_char};
use crate::{Block, Call, Callee, Edge, Function, Layout, Local, Memory, Op, Place, Symbol, Terminator, Ty, Value};

impl fmt::Display for Function {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.display(&|symbol| symbol.index().to_string()))
    }
}

impl Function {
    /// The function's text, with these names for symbols.
    pub fn display(&self, names: &dyn Fn(Symbol) -> String) -> String {
        Printer::new(self, names).text()
    }

    /// What the function's text calls each of these values.
    pub fn printed_names(&self, values: &[Value]) -> Vec<String> {
        let printer = Printer::new(self, &|symbol| symbol.index().to_string());
        values.iter().map(|&value| printer.operand(value)).collect()
    }
}

pub(crate) struct Printer<'a> {
    function: &'a Function,
    names: &'a dyn Fn(Symbol) -> String,
    order: Vec<Block>,
    used_locals: Vec<Local>,
    blocks: SecondaryMap<Block, usize>,
    values: SecondaryMap<Value, Option<usize>>,
    locals: SecondaryMap<Local, Option<usize>>,
}

fn list<T>(items: impl IntoIterator<Item = T>, text: impl FnMut(T) -> String) -> String {
    items.into_iter().map(text).collect::<Vec<_>>().join(", ")
}

fn types(types: &[Ty]) -> String {
    list(types, |&ty| name_of(TYPES, ty).to_string())
}

fn arrow(results: &[Ty]) -> String {
    if results.is_empty() { String::new() } else { format!(" -> {}", types(results)) }
}

fn plus(offset: u32) -> String {
    if offset == 0 { String::new() } else { format!("+{offset}") }
}

fn layout(layout: &Layout) -> String {
    match layout.parts[..] {
        [(0, access)] if *layout == Layout::scalar(access) => name_of(ACCESSES, access).to_string(),
        _ => {
            let parts = list(&layout.parts, |&(offset, access)| format!("{offset}: {}", name_of(ACCESSES, access)));
            format!("{} {{{parts}}}{}", layout.size, if layout.complete { "" } else { " incomplete" })
        }
    }
}

fn constant(bits: u64, ty: Ty) -> String {
    match ty {
        Ty::Ref if bits == 0 => "null".to_string(),
        Ty::I64 => format!("{}L", bits as i64),
        Ty::F32 if f32::from_bits(bits as u32).is_finite() => format!("{:?}f", f32::from_bits(bits as u32)),
        Ty::F32 => format!("f32:{bits:#x}"),
        Ty::F64 if f64::from_bits(bits).is_finite() => format!("{:?}d", f64::from_bits(bits)),
        Ty::F64 => format!("f64:{bits:#x}"),
        _ => (bits as i32).to_string(),
    }
}

/// Reverse postorder, in which a block's first edge comes first and its handler last.
fn print_order(function: &Function) -> Vec<Block> {
    let (mut order, mut seen) = (Vec::new(), EntitySet::new());
    let mut stack = vec![(function.entry(), function.successors(function.entry()))];
    seen.insert(function.entry());
    while let Some((block, successors)) = stack.last_mut() {
        match successors.pop() {
            Some(next) if seen.insert(next) => stack.push((next, function.successors(next))),
            Some(_) => {}
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}

impl<'a> Printer<'a> {
    pub fn new(function: &'a Function, names: &'a dyn Fn(Symbol) -> String) -> Self {
        let (blocks, values, locals) = Default::default();
        let mut this =
            Self { function, names, order: print_order(function), used_locals: vec![], blocks, values, locals };
        let mut count = 0;
        for (number, &block) in this.order.iter().enumerate() {
            this.blocks[block] = number;
            for &value in function.blocks[block].params.iter().chain(&function.blocks[block].insts) {
                if function.ty(value) != Ty::Void && !this.is_literal(value) {
                    this.values[value] = Some(count);
                    count += 1;
                }
                for local in function.op(value).locals() {
                    if this.locals[local].is_none() {
                        this.locals[local] = Some(this.used_locals.len());
                        this.used_locals.push(local);
                    }
                }
            }
        }
        this
    }

    fn text(&self) -> String {
        let function = self.function;
        let params = list(function.params(), |&param| self.definition(param, None));
        let mut text = format!("fn({params}){} {{\n", arrow(&function.signature.results));
        for &local in &self.used_locals {
            let data = &function.locals[local];
            let pinned = if data.pinned { " pinned" } else { "" };
            text += &format!("  {}: {}{pinned}\n", self.local(local), layout(&data.layout));
        }
        for &block in &self.order {
            let data = &function.blocks[block];
            let handler = data.handler.map_or(String::new(), |handler| format!(" catch {}", self.block(handler)));
            let notes = handler + if data.cold { " cold" } else { "" };
            if block != function.entry() && !data.params.is_empty() {
                let params = list(&data.params, |&param| self.definition(param, None));
                text += &format!("{}({params}){notes}:\n", self.block(block));
            } else if block != function.entry() || !notes.is_empty() {
                text += &format!("{}{notes}:\n", self.block(block));
            }
            let belongs = |&call: &Value, &next: &Value| match (function.op(call), function.op(next)) {
                (Op::Call(_), Op::Result(of, _)) => *of == call,
                (Op::Result(first, _), Op::Result(second, _)) => first == second,
                _ => false,
            };
            for group in data.insts.chunk_by(belongs).filter(|group| !self.is_literal(group[0])) {
                text += &format!("  {}\n", self.inst(group[0], &group[1..]));
            }
            text += &format!("  {}\n", self.terminator(&data.terminator));
        }
        text + "}\n"
    }

    fn is_literal(&self, value: Value) -> bool {
        let data = &self.function.values[value];
        data.class.is_none()
            && match data.op {
                Op::Const(bits) => data.ty != Ty::Ref || bits == 0,
                Op::Symbol(..) => data.ty == Ty::I32,
                _ => false,
            }
    }

    pub fn block(&self, block: Block) -> String {
        format!("b{}", self.blocks[block])
    }

    fn local(&self, local: Local) -> String {
        format!("l{}", self.locals[local].unwrap_or(local.index()))
    }

    fn symbol(&self, symbol: Symbol) -> String {
        let name = (self.names)(symbol);
        if !name.is_empty() && name.chars().all(is_word_char) {
            format!("@{name}")
        } else {
            format!("@\"{}\"", name.replace('"', "'"))
        }
    }

    pub fn operand(&self, value: Value) -> String {
        match (self.values[value], self.function.op(value)) {
            (Some(number), _) => format!("v{number}"),
            (None, Op::Const(bits)) => constant(*bits, self.function.ty(value)),
            (None, Op::Symbol(symbol, offset)) => self.symbol(*symbol) + &plus(*offset),
            (None, _) => format!("?{}", value.index()),
        }
    }

    fn operands(&self, values: &[Value]) -> String {
        list(values, |&value| self.operand(value))
    }

    fn definition(&self, value: Value, implied: Option<Ty>) -> String {
        let data = &self.function.values[value];
        let mut text = self.operand(value);
        if implied != Some(data.ty) {
            text += &format!(": {}", name_of(TYPES, data.ty));
        }
        if let Some(class) = data.class {
            text += &format!(" is {}", self.symbol(class));
        }
        text
    }

    fn place(&self, place: Place) -> String {
        match place {
            Place::Local(local, offset) => format!("[{}{}]", self.local(local), plus(offset)),
            Place::Memory(address, offset, memory) => {
                let memory = match memory {
                    Memory::Any => String::new(),
                    Memory::Field(number) => format!(" field {number}"),
                    _ => format!(" {memory:?}").to_lowercase(),
                };
                // A symbol's own offset comes first, so the place's is then written even if it is zero.
                let offset = match self.function.op(address) {
                    Op::Symbol(_, 1..) => format!("+{offset}"),
                    _ => plus(offset),
                };
                format!("[{}{offset}{memory}]", self.operand(address))
            }
        }
    }

    /// An instruction and, if it is a call with several results, those that are present.
    pub fn inst(&self, value: Value, results: &[Value]) -> String {
        let op = self.function.op(value);
        let defined = match op {
            Op::Call(call) if !results.is_empty() => list((0..).zip(&call.signature.results), |(index, &ty)| {
                let result = results.iter().find(|&&result| *self.function.op(result) == Op::Result(value, index));
                result.map_or("_".to_string(), |&result| self.definition(result, Some(ty)))
            }),
            _ if self.function.ty(value) == Ty::Void => return self.op(value),
            _ => self.definition(value, implied_type(op)),
        };
        format!("{defined} = {}", self.op(value))
    }

    fn op(&self, value: Value) -> String {
        let with = |name: &str, values: &[Value]| format!("{name} {}", self.operands(values));
        match self.function.op(value) {
            Op::Param => "param".to_string(),
            Op::Alias(target) => with("alias", &[*target]),
            Op::Const(bits) => format!("const {}", constant(*bits, self.function.ty(value))),
            Op::Vector(bytes) => format!("vector {:#x}", u128::from_le_bytes(*bytes)),
            Op::Symbol(symbol, offset) => format!("const {}{}", self.symbol(*symbol), plus(*offset)),
            Op::Prim(prim, values) => with(prim.name(), values),
            Op::Lanes(prim, values, lanes) => {
                let lanes = list(&lanes[..prim.immediate_length()], |lane| lane.to_string());
                format!("{} [{lanes}]", with(prim.name(), values))
            }
            Op::Select(values) => with("select", values),
            Op::Retype(value) => with("retype", &[*value]),
            Op::Load(place, access) => format!("load {} {}", name_of(ACCESSES, *access), self.place(*place)),
            Op::Store(place, access, value) => {
                format!("store {} {}, {}", name_of(ACCESSES, *access), self.place(*place), self.operand(*value))
            }
            Op::Call(call) => self.call(call),
            Op::Result(call, index) => format!("result {}, {index}", self.operand(*call)),
            Op::MemoryCopy(values) => with("memory_copy", values),
            Op::MemoryFill(values) => with("memory_fill", values),
            Op::GlobalGet(global) => format!("get {}", name_of(GLOBALS, *global)),
            Op::GlobalSet(global, value) => format!("set {}, {}", name_of(GLOBALS, *global), self.operand(*value)),
            Op::LocalAddress(local, offset) => format!("address {}{}", self.local(*local), plus(*offset)),
            Op::Copy([to, from], shape) => {
                format!("copy {}, {}, {}", self.place(*to), self.place(*from), layout(shape))
            }
            Op::Zero(place, shape) => format!("zero {}, {}", self.place(*place), layout(shape)),
            Op::StackAlloc(size) => with("stack_alloc", &[*size]),
            Op::Statement => with("statement", &[]),
            Op::KeepAlive(value) => with("keep_alive", &[*value]),
            Op::NullCheck(value) => with("null_check", &[*value]),
            Op::BoundsCheck(values) => with("bounds_check", values),
            Op::Check(value, fault) => format!("check {}, {}", self.operand(*value), name_of(FAULTS, *fault)),
            Op::New(class, size) => format!("new {}, {size}", self.operand(*class)),
            Op::NewArray(values, element, base) => format!("{}, {element}, {base}", with("new_array", values)),
            Op::IsInstance(values) => with("is_instance", values),
            Op::InitClass(class) => format!("init_class {}", self.symbol(*class)),
        }
    }

    fn call(&self, call: &Call) -> String {
        let callee = match call.callee {
            Callee::Direct(symbol) => self.symbol(symbol),
            Callee::Virtual(symbol) => format!("virtual {}", self.symbol(symbol)),
            Callee::Pointer(target) => format!("pointer {}", self.operand(target)),
            Callee::Indirect(target) => format!("indirect {}", self.operand(target)),
        };
        let mut text = format!("{}call {callee}({})", if call.tail { "tail_" } else { "" }, self.operands(&call.args));
        if let Some(buffer) = call.buffer {
            text += &format!(" into {}", self.place(buffer));
        }
        let actual = call.buffer.map(|_| Ty::I32).into_iter().chain(call.args.iter().map(|&arg| self.function.ty(arg)));
        if !actual.eq(call.signature.params.iter().copied()) {
            text += &format!(" as ({})", types(&call.signature.params));
        }
        text + &arrow(&call.signature.results)
    }

    fn edge(&self, edge: &Edge) -> String {
        let target = self.block(edge.target);
        if edge.args.is_empty() { target } else { format!("{target}({})", self.operands(&edge.args)) }
    }

    pub fn terminator(&self, terminator: &Terminator) -> String {
        let edges = list(terminator.edges(), |edge| self.edge(edge));
        match terminator {
            Terminator::Jump(_) => format!("jump {edges}"),
            Terminator::Branch(value, _) => format!("branch {}, {edges}", self.operand(*value)),
            Terminator::Switch(value, _) => format!("switch {}, {edges}", self.operand(*value)),
            Terminator::Return(values) if values.is_empty() => "return".to_string(),
            Terminator::Return(values) => format!("return {}", self.operands(values)),
            Terminator::Unwind => "unwind".to_string(),
            Terminator::Unreachable => "unreachable".to_string(),
        }
    }
}
