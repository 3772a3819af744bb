//! Parses a function. It checks syntax and names only; the rest is the verifier's job.

use std::sync::Arc;

use cranelift_entity::{EntityRef, EntitySet};
use rustc_hash::FxHashMap;

use super::{ACCESSES, FAULTS, GLOBALS, TYPES, implied_type, tokens::Tokens};
use crate::{
    Block, Call, Callee, Edge, Function, Layout, Local, LocalData, Memory, Op, Place, Prim, Signature, Symbol,
    Terminator, Ty, Value, ValueData, Values,
};

type Parsed<T> = Result<T, String>;

/// Parses a function whose symbols are numbers: `@3`.
pub fn parse(text: &str) -> Parsed<Function> {
    parse_with(text, &mut |name| name.parse::<u16>().ok().map(|number| Symbol::new(number.into())))
}

/// Parses a function, asking `symbols` what each `@name` means.
pub fn parse_with(text: &str, symbols: &mut dyn FnMut(&str) -> Option<Symbol>) -> Parsed<Function> {
    let function = Function::new(Signature::default());
    let block = function.entry();
    let (values, blocks, locals, defined, begun, inferred) = Default::default();
    let tokens = Tokens("");
    let mut parser =
        Parser { function, symbols, tokens, block: Some(block), values, blocks, locals, defined, begun, inferred };
    parser.blocks.insert("b0", block);
    let lines = text.lines().enumerate().filter(|(_, line)| !Tokens(line).peek().is_empty());
    for (index, (number, line)) in lines.enumerate() {
        parser.tokens = Tokens(line);
        let parsed = if index == 0 { parser.header() } else { parser.line() };
        parsed.and_then(|()| parser.tokens.expect("")).map_err(|error| format!("line {}: {error}", number + 1))?;
    }
    parser.finish()
}

struct Parser<'a> {
    function: Function,
    symbols: &'a mut dyn FnMut(&str) -> Option<Symbol>,
    tokens: Tokens<'a>,
    /// The block that has no terminator yet.
    block: Option<Block>,
    values: FxHashMap<&'a str, Value>,
    blocks: FxHashMap<&'a str, Block>,
    locals: FxHashMap<&'a str, Local>,
    defined: EntitySet<Value>,
    begun: EntitySet<Block>,
    /// Calls whose parameter types are their arguments', which may be defined further down.
    inferred: Vec<Value>,
}

/// The left side of `=`, or a parameter.
struct Definition {
    value: Value,
    ty: Option<Ty>,
    class: Option<Symbol>,
}

fn is_name(token: &str, prefix: char) -> bool {
    token.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_digit()))
}

impl Parser<'_> {
    fn finish(mut self) -> Parsed<Function> {
        if self.block.is_some() {
            return Err("the last block has no terminator".to_string());
        }
        let values = self.values.iter().filter(|entry| !self.defined.contains(*entry.1)).map(|entry| entry.0);
        let blocks = self.blocks.iter().filter(|entry| !self.begun.contains(*entry.1)).map(|entry| entry.0);
        if let Some(name) = values.chain(blocks).min() {
            return Err(format!("{name} is not defined"));
        }
        for inst in self.inferred {
            if let Op::Call(mut call) = self.function.op(inst).clone() {
                let args = call.args.iter().map(|&arg| self.function.ty(arg));
                call.signature.params = call.buffer.map(|_| Ty::I32).into_iter().chain(args).collect();
                self.function.values[inst].op = Op::Call(call);
            }
        }
        Ok(self.function)
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        if !matches!(self.tokens.peek(), "" | ")" | "]" | "}") {
            items.push(item(self)?);
            while self.tokens.eat(",") {
                items.push(item(self)?);
            }
        }
        Ok(items)
    }

    fn enclosed<T>(&mut self, marks: [&str; 2], item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.tokens.expect(marks[0])?;
        let items = self.list(item)?;
        self.tokens.expect(marks[1])?;
        Ok(items)
    }

    fn then<T>(&mut self, item: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.tokens.expect(",")?;
        item(self)
    }

    fn ty(&mut self) -> Parsed<Ty> {
        self.tokens.one_of(TYPES)
    }

    fn size(&mut self) -> Parsed<u32> {
        self.tokens.number()
    }

    fn results(&mut self) -> Parsed<Vec<Ty>> {
        if self.tokens.eat("->") { self.list(Self::ty) } else { Ok(Vec::new()) }
    }

    fn header(&mut self) -> Parsed<()> {
        let entry = self.function.entry();
        self.begun.insert(entry);
        self.tokens.expect("fn")?;
        self.params(entry)?;
        let params = self.function.params().iter().map(|&param| self.function.ty(param)).collect();
        self.function.signature = Signature { params, results: self.results()?.into() };
        self.tokens.expect("{")
    }

    fn params(&mut self, block: Block) -> Parsed<()> {
        for definition in self.enclosed(["(", ")"], Self::definition)? {
            let param = self.define(definition, Op::Param, None)?;
            self.function.blocks[block].params.push(param);
        }
        Ok(())
    }

    fn line(&mut self) -> Parsed<()> {
        match self.tokens.peek() {
            "}" => self.tokens.expect("}"),
            name if is_name(name, 'b') => self.label(),
            name if is_name(name, 'l') => {
                self.tokens.take();
                self.tokens.expect(":")?;
                let data = LocalData { layout: self.layout()?, pinned: self.tokens.eat("pinned") };
                let earlier = self.locals.insert(name, self.function.locals.push(data));
                earlier.map_or(Ok(()), |_| Err(format!("{name} is defined twice")))
            }
            "jump" | "branch" | "switch" | "return" | "unwind" | "unreachable" => {
                let block = self.current()?;
                self.function.blocks[block].terminator = self.terminator()?;
                self.block = None;
                Ok(())
            }
            _ => self.inst(),
        }
    }

    fn current(&self) -> Parsed<Block> {
        self.block.ok_or_else(|| "expected a label after a terminator".to_string())
    }

    fn label(&mut self) -> Parsed<()> {
        let name = self.tokens.peek();
        let block = self.block_name()?;
        match self.block.replace(block) {
            Some(open) if open != block => return Err("the block before has no terminator".to_string()),
            None if !self.begun.insert(block) => return Err(format!("{name} is defined twice")),
            _ => {}
        }
        if self.tokens.peek() == "(" {
            self.params(block)?;
        }
        if self.tokens.eat("catch") {
            self.function.blocks[block].handler = Some(self.block_name()?);
        }
        self.function.blocks[block].cold = self.tokens.eat("cold");
        self.tokens.expect(":")
    }

    fn block_name(&mut self) -> Parsed<Block> {
        match self.tokens.take() {
            name if is_name(name, 'b') => Ok(*self.blocks.entry(name).or_insert_with(|| self.function.add_block(None))),
            other => Err(format!("expected a block, found `{other}`")),
        }
    }

    fn value_name(&mut self) -> Parsed<Value> {
        match self.tokens.take() {
            name if is_name(name, 'v') => {
                Ok(*self.values.entry(name).or_insert_with(|| self.function.add_value(Op::Param, Ty::Void)))
            }
            other => Err(format!("expected a value, found `{other}`")),
        }
    }

    fn local(&mut self) -> Parsed<Local> {
        let name = self.tokens.take();
        self.locals.get(name).copied().ok_or_else(|| format!("`{name}` is not a declared local"))
    }

    fn symbol(&mut self) -> Parsed<Symbol> {
        self.tokens.expect("@")?;
        let name = self.tokens.take().trim_matches('"');
        (self.symbols)(name).ok_or_else(|| format!("unknown symbol @{name}"))
    }

    fn definition(&mut self) -> Parsed<Definition> {
        let name = self.tokens.peek();
        let value = self.value_name()?;
        if !self.defined.insert(value) {
            return Err(format!("{name} is defined twice"));
        }
        let ty = self.tokens.eat(":").then(|| self.ty()).transpose()?;
        Ok(Definition { value, ty, class: self.tokens.eat("is").then(|| self.symbol()).transpose()? })
    }

    fn define(&mut self, definition: Definition, op: Op, implied: Option<Ty>) -> Parsed<Value> {
        let ty = definition.ty.or(implied).ok_or("this value needs a type, as in `v1: i32`")?;
        self.function.values[definition.value] = ValueData { op, ty, class: definition.class, site: crate::Site::NONE };
        Ok(definition.value)
    }

    fn append(&mut self, value: Value) -> Parsed<Value> {
        let block = self.current()?;
        self.function.blocks[block].insts.push(value);
        Ok(value)
    }

    fn append_new(&mut self, op: Op, ty: Ty) -> Parsed<Value> {
        let value = self.function.add_value(op, ty);
        self.append(value)
    }

    fn literal(&mut self) -> Parsed<(Op, Ty)> {
        if self.tokens.peek() == "@" {
            return Ok((Op::Symbol(self.symbol()?, self.tokens.offset()?), Ty::I32));
        }
        if matches!(self.tokens.peek(), "f32" | "f64") {
            let ty = self.ty()?;
            self.tokens.expect(":")?;
            return Ok((Op::Const(self.tokens.number()?), ty));
        }
        let token = self.tokens.take();
        let integer = |text: &str| match text.strip_prefix("0x") {
            Some(hex) => u64::from_str_radix(hex, 16).ok(),
            None => text.parse::<i64>().ok().map(|number| number as u64),
        };
        let (bits, ty) = if token == "null" {
            (Some(0), Ty::Ref)
        } else if let Some(bits) = integer(token) {
            (Some(u64::from(bits as u32)), Ty::I32)
        } else if let Some(text) = token.strip_suffix('f') {
            (text.parse::<f32>().ok().map(|number| number.to_bits().into()), Ty::F32)
        } else if let Some(text) = token.strip_suffix('d') {
            (text.parse().ok().map(f64::to_bits), Ty::F64)
        } else {
            (token.strip_suffix('L').and_then(integer), Ty::I64)
        };
        Ok((Op::Const(bits.ok_or_else(|| format!("expected an operand, found `{token}`"))?), ty))
    }

    fn operand(&mut self) -> Parsed<Value> {
        if is_name(self.tokens.peek(), 'v') {
            return self.value_name();
        }
        let (op, ty) = self.literal()?;
        self.append_new(op, ty)
    }

    fn operands<const COUNT: usize>(&mut self) -> Parsed<[Value; COUNT]> {
        let mut values = [self.operand()?; COUNT];
        for value in &mut values[1..] {
            *value = self.then(Self::operand)?;
        }
        Ok(values)
    }

    fn arguments(&mut self) -> Parsed<Values> {
        Ok(self.enclosed(["(", ")"], Self::operand)?.into())
    }

    fn layout(&mut self) -> Parsed<Arc<Layout>> {
        if !self.tokens.peek().starts_with(|first: char| first.is_ascii_digit()) {
            return Ok(Arc::new(Layout::scalar(self.tokens.one_of(ACCESSES)?)));
        }
        let size = self.size()?;
        let parts = self.enclosed(["{", "}"], |this| {
            let offset = this.size()?;
            this.tokens.expect(":")?;
            Ok((offset, this.tokens.one_of(ACCESSES)?))
        })?;
        Ok(Arc::new(Layout { size, parts, complete: !self.tokens.eat("incomplete") }))
    }

    fn place(&mut self) -> Parsed<Place> {
        self.tokens.expect("[")?;
        let place = if is_name(self.tokens.peek(), 'l') {
            Place::Local(self.local()?, self.tokens.offset()?)
        } else {
            let is_symbol = self.tokens.peek() == "@";
            let address = self.operand()?;
            let offset = match &mut self.function.values[address].op {
                Op::Symbol(_, own) if is_symbol && self.tokens.peek() != "+" => std::mem::take(own),
                _ => self.tokens.offset()?,
            };
            Place::Memory(address, offset, self.memory()?)
        };
        self.tokens.expect("]")?;
        Ok(place)
    }

    fn memory(&mut self) -> Parsed<Memory> {
        if self.tokens.peek() == "]" {
            return Ok(Memory::Any);
        }
        if self.tokens.eat("field") {
            return Ok(Memory::Field(self.size()?));
        }
        self.tokens.one_of(&[
            (Memory::Volatile, "volatile"),
            (Memory::Stack, "stack"),
            (Memory::Element, "element"),
            (Memory::Immutable, "immutable"),
        ])
    }

    fn inst(&mut self) -> Parsed<()> {
        let mut definitions = Vec::new();
        if self.tokens.contains("=") {
            definitions = self.list(|this| (!this.tokens.eat("_")).then(|| this.definition()).transpose())?;
            self.tokens.expect("=")?;
        }
        let infers = !self.tokens.contains("as");
        let (op, implied) = if self.tokens.eat("const") {
            self.literal().map(|(op, ty)| (op, Some(ty)))?
        } else {
            let op = self.op()?;
            let implied = implied_type(&op);
            (op, implied)
        };
        let results = if let Op::Call(call) = &op { call.signature.results.to_vec() } else { Vec::new() };
        let inst = if results.len() > 1 && definitions.len() == results.len() {
            let call = self.append_new(op, Ty::Void)?;
            for ((index, ty), definition) in (0..).zip(results).zip(definitions) {
                if let Some(definition) = definition {
                    let result = self.define(definition, Op::Result(call, index), Some(ty))?;
                    self.append(result)?;
                }
            }
            call
        } else if definitions.len() > 1 {
            return Err("the number of names is not the number of results".to_string());
        } else if let Some(definition) = definitions.pop().flatten() {
            let value = self.define(definition, op, implied)?;
            self.append(value)?
        } else {
            self.append_new(op, implied.ok_or("this value needs a name and a type")?)?
        };
        if infers {
            self.inferred.push(inst);
        }
        Ok(())
    }

    fn op(&mut self) -> Parsed<Op> {
        Ok(match self.tokens.take() {
            "vector" => Op::Vector(self.tokens.number::<u128>()?.to_le_bytes()),
            "select" => Op::Select(self.operands()?),
            "retype" => Op::Retype(self.operand()?),
            "load" => {
                let access = self.tokens.one_of(ACCESSES)?;
                Op::Load(self.place()?, access)
            }
            "store" => {
                let access = self.tokens.one_of(ACCESSES)?;
                Op::Store(self.place()?, access, self.then(Self::operand)?)
            }
            "call" => self.call(false)?,
            "tail_call" => self.call(true)?,
            "memory_copy" => Op::MemoryCopy(self.operands()?),
            "memory_fill" => Op::MemoryFill(self.operands()?),
            "get" => Op::GlobalGet(self.tokens.one_of(GLOBALS)?),
            "set" => Op::GlobalSet(self.tokens.one_of(GLOBALS)?, self.then(Self::operand)?),
            "address" => Op::LocalAddress(self.local()?, self.tokens.offset()?),
            "copy" => Op::Copy([self.place()?, self.then(Self::place)?], self.then(Self::layout)?),
            "zero" => Op::Zero(self.place()?, self.then(Self::layout)?),
            "stack_alloc" => Op::StackAlloc(self.operand()?),
            "statement" => Op::Statement,
            "keep_alive" => Op::KeepAlive(self.operand()?),
            "null_check" => Op::NullCheck(self.operand()?),
            "bounds_check" => Op::BoundsCheck(self.operands()?),
            "check" => Op::Check(self.operand()?, self.then(|this| this.tokens.one_of(FAULTS))?),
            "new" => Op::New(self.operand()?, self.then(Self::size)?),
            "new_array" => Op::NewArray(self.operands()?, self.then(Self::size)?, self.then(Self::size)?),
            "is_instance" => Op::IsInstance(self.operands()?),
            "init_class" => Op::InitClass(self.symbol()?),
            name => {
                let prim = Prim::from_name(name).ok_or_else(|| format!("unknown operation `{name}`"))?;
                let operands = self.list(Self::operand)?.into();
                if prim.immediate_length() == 0 {
                    return Ok(Op::Prim(prim, operands));
                }
                let lanes: Vec<u8> = self.enclosed(["[", "]"], |this| this.tokens.number())?;
                if lanes.len() != prim.immediate_length() {
                    return Err(format!("{name} takes {} lanes", prim.immediate_length()));
                }
                Op::Lanes(prim, operands, Box::new(std::array::from_fn(|lane| *lanes.get(lane).unwrap_or(&0))))
            }
        })
    }

    fn call(&mut self, tail: bool) -> Parsed<Op> {
        let callee = if self.tokens.eat("virtual") {
            Callee::Virtual(self.symbol()?)
        } else if self.tokens.eat("pointer") {
            Callee::Pointer(self.operand()?)
        } else if self.tokens.eat("indirect") {
            Callee::Indirect(self.operand()?)
        } else {
            Callee::Direct(self.symbol()?)
        };
        let args = self.arguments()?;
        let buffer = self.tokens.eat("into").then(|| self.place()).transpose()?;
        let params = if self.tokens.eat("as") { self.enclosed(["(", ")"], Self::ty)? } else { Vec::new() };
        let signature = Signature { params: params.into(), results: self.results()?.into() };
        Ok(Op::Call(Box::new(Call { callee, signature, args, buffer, tail })))
    }

    fn edge(&mut self) -> Parsed<Edge> {
        let target = self.block_name()?;
        Ok(Edge { target, args: if self.tokens.peek() == "(" { self.arguments()? } else { Values::new() } })
    }

    fn terminator(&mut self) -> Parsed<Terminator> {
        Ok(match self.tokens.take() {
            "jump" => Terminator::Jump(self.edge()?),
            "branch" => Terminator::Branch(self.operand()?, [self.then(Self::edge)?, self.then(Self::edge)?]),
            "switch" => Terminator::Switch(self.operand()?, self.then(|this| this.list(Self::edge))?),
            "return" => Terminator::Return(self.list(Self::operand)?.into()),
            "unwind" => Terminator::Unwind,
            _ => Terminator::Unreachable,
        })
    }
}
