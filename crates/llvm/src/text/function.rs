//! Writes one function. Its SSA values become LLVM's, and its block parameters become phis.

use cilica_ir::analysis::Cfg;
use cilica_ir::{
    Block, BlockData, Callee, Definition, Edge, Function, Op, Prim, SecondaryMap, Site, Symbol, Terminator, Ty, Value,
};

use super::code::Code;
use super::live::Live;
use super::locations::Node;
use super::pads::{PERSONALITY, Pads};
use super::types::{Operand, Type, list, result_type};
use super::{Context, Needs};
use crate::names::Form;
use crate::partition::Linkage;

/// For a branch whose first edge is cold, and for one whose second is.
pub const WEIGHTS: &str =
    "!0 = !{!\"branch_weights\", i32 1, i32 2000}\n!1 = !{!\"branch_weights\", i32 2000, i32 1}\n";

pub struct Writer<'a> {
    pub context: &'a Context<'a>,
    pub symbol: Symbol,
    pub function: &'a Function,
    pub code: Code<'a>,
    pub pads: Pads,
    cfg: Cfg,
    subprogram: Option<Node>,
    live: Live,
    values: SecondaryMap<Value, Option<Operand>>,
    /// The entries of each parameter's phi.
    arrivals: SecondaryMap<Value, Vec<String>>,
}

impl<'a> Writer<'a> {
    pub fn new(context: &'a Context, symbol: Symbol, function: &'a Function, needs: &'a mut Needs) -> Self {
        let cfg = Cfg::new(function);
        let subprogram = needs.locations.subprogram(symbol, function);
        Self {
            context,
            symbol,
            function,
            code: Code::new(needs),
            pads: Pads::default(),
            live: Live::new(function, &cfg),
            cfg,
            subprogram,
            values: SecondaryMap::with_capacity(function.values.len()),
            arrivals: SecondaryMap::new(),
        }
    }

    pub fn write(mut self, linkage: Linkage, text: &mut String) -> Result<(), String> {
        let (function, order) = (self.function, std::mem::take(&mut self.cfg.order));
        let mut bodies = Vec::with_capacity(order.len());
        for &block in &order {
            self.pads.enter(function, &self.cfg, block);
            self.block(block)?;
            self.pads.leave(block);
            bodies.push(std::mem::take(&mut self.code.text));
        }
        self.move_to_site(Site::NONE);
        self.pads.write(&mut self.code);

        text.push_str(&self.heading(linkage));
        for (&block, body) in order.iter().zip(bodies) {
            *text += &format!("{block}:\n");
            for &param in function.blocks[block].params.iter().filter(|&&param| !self.arrivals[param].is_empty()) {
                *text +=
                    &format!("  %{param} = phi {} {}\n", Type::of(function.ty(param)), self.arrivals[param].join(", "));
            }
            text.push_str(&body);
        }
        text.extend([&self.code.text, "}\n"]);
        Ok(())
    }

    fn heading(&self, linkage: Linkage) -> String {
        let (function, facts) = (self.function, &self.context.program.facts[self.symbol]);
        let linkage = match linkage {
            Linkage::External => "",
            Linkage::Internal => "internal ",
            Linkage::Borrowed => "available_externally ",
        };
        let params = function.params().iter().map(|&param| format!("{} %{param}", Type::machine(function.ty(param))));
        let attributes = [
            (" noinline", facts.never_inlined || facts.never_returns),
            (" optsize minsize", self.context.options.for_size),
            (" #0", true),
            (&format!(" personality ptr {PERSONALITY}"), !self.pads.is_empty()),
            (&self.subprogram.map(|node| format!(" !dbg !{node}")).unwrap_or_default(), true),
        ];
        format!(
            "\ndefine {linkage}{} {}({}){}{} {{\n",
            result_type(&function.signature.results),
            self.context.names.global(self.symbol, Form::Itself),
            list(params),
            self.promises(self.symbol),
            attributes.iter().filter(|entry| entry.1).map(|entry| entry.0).collect::<String>(),
        )
    }

    fn move_to_site(&mut self, site: Site) {
        if let (Some(subprogram), Some(info)) = (self.subprogram, &self.context.program.debug) {
            self.code.location = Some(self.code.needs.locations.location(subprogram, info.position(site)));
        }
    }

    fn block(&mut self, block: Block) -> Result<(), String> {
        let (function, data) = (self.function, &self.function.blocks[block]);
        self.code.label = block.to_string();
        self.move_to_site(Site::NONE);
        let is_entry = block == function.entry();
        if is_entry {
            self.live.locals.clone().iter().for_each(|local| self.declare_local(local));
        }
        for &param in &data.params {
            let ty = if is_entry { Type::machine(function.ty(param)) } else { Type::of(function.ty(param)) };
            self.define(param, Operand::new(ty, format_args!("%{param}")));
        }
        for &inst in &data.insts {
            if !self.live.values.contains(inst) {
                continue;
            }
            // Where nothing is inlined, what lowering adds belongs to the statement around it.
            if function.values[inst].site != Site::NONE || function.description.is_none() {
                self.move_to_site(function.values[inst].site);
            }
            let value = self.instruction(inst, data)?;
            if matches!(function.op(inst), Op::Call(call) if call.tail) {
                return Ok(());
            }
            if let Some(value) = value {
                self.define(inst, value);
            }
        }
        self.terminator(data);
        Ok(())
    }

    /// A reference becomes a pointer once, so that LLVM sees one base for all its offsets.
    fn define(&mut self, value: Value, operand: Operand) {
        let is_reference = self.function.ty(value) == Ty::Ref && self.live.values.contains(value);
        self.values[value] = Some(if is_reference { self.code.convert(&operand, Type::POINTER) } else { operand });
    }

    fn value(&self, value: Value) -> Operand {
        self.values[value].clone().expect("a definition precedes its uses in reverse postorder")
    }

    pub fn operand(&mut self, value: Value, ty: Type) -> Operand {
        self.code.convert(&self.value(value), ty)
    }

    fn instruction(&mut self, inst: Value, block: &BlockData) -> Result<Option<Operand>, String> {
        let (op, ty) = (self.function.op(inst), Type::of(self.function.ty(inst)));
        Ok(Some(match op {
            Op::Const(bits) => Operand::number(ty, *bits),
            Op::Vector(bytes) => Operand::vector(Type::int(8), bytes.iter().map(|&byte| i32::from(byte as i8))),
            Op::Symbol(symbol, offset) => self.address(*symbol, *offset),
            Op::Prim(prim @ (Prim::I32Add | Prim::I32Sub), args) if ty == Type::POINTER => self.offset(*prim, args),
            Op::Prim(prim, args) | Op::Lanes(prim, args, _) => {
                let immediate = if let Op::Lanes(_, _, immediate) = op { **immediate } else { [0; 16] };
                let args: Vec<Operand> = args.iter().map(|&arg| self.value(arg)).collect();
                self.code.prim(*prim, &args, &immediate).ok_or_else(|| format!("{} is not supported", prim.name()))?
            }
            Op::Select([test, yes, no]) => {
                let [test, yes, no] = [(test, Type::BOOL), (yes, ty), (no, ty)].map(|(v, ty)| self.operand(*v, ty));
                self.code.value(ty, format_args!("select {test}, {yes}, {no}"))
            }
            Op::Retype(value) => self.value(*value),
            Op::Load(place, access) => self.load(*place, *access),
            Op::Call(call) => return self.call(inst, call, block),
            Op::Result(call, index) if let Op::Call(data) = self.function.op(*call) => {
                let (types, all) = (&data.signature.results, self.value(*call).text);
                let (own, types) = (Type::machine(types[*index as usize]), result_type(types));
                self.code.value(own, format_args!("extractvalue {types} {all}, {index}"))
            }
            Op::GlobalGet(global) => {
                let global = self.global(*global);
                self.code.value(Type::I32, format_args!("load volatile i32, {global}"))
            }
            _ => return self.effect(op).map(|()| None),
        }))
    }

    fn effect(&mut self, op: &Op) -> Result<(), String> {
        let not_volatile = Operand::new(Type::BOOL, false);
        match *op {
            Op::Store(place, access, value) => self.store(place, access, value),
            Op::Statement => self.code.line(format_args!(r#"call void asm sideeffect "nop", ""() nounwind"#)),
            Op::GlobalSet(global, value) => {
                let (value, global) = (self.operand(value, Type::I32), self.global(global));
                self.code.line(format_args!("store volatile {value}, {global}"));
            }
            Op::MemoryCopy([to, from, length]) => {
                let [to, from] = [to, from].map(|address| self.operand(address, Type::POINTER));
                let length = self.operand(length, Type::I32);
                self.code.effect("memmove.p0.p0.i32", &[to, from, length, not_volatile]);
            }
            Op::MemoryFill([to, byte, length]) => {
                let [byte, length] = [byte, length].map(|number| self.operand(number, Type::I32));
                let (to, byte) = (self.operand(to, Type::POINTER), self.code.cast("trunc", &byte, Type::int(8)));
                self.code.effect("memset.p0.i32", &[to, byte, length, not_volatile]);
            }
            _ => return Err(format!("{op:?} has not been lowered")),
        }
        Ok(())
    }

    /// With no size, LLVM assumes nothing of its extent, nor that it differs from another: the linker merges constants.
    fn address(&mut self, symbol: Symbol, offset: u32) -> Operand {
        let is_data = matches!(self.context.program.definitions[symbol], Definition::Data(_));
        let name = self.context.names.global(symbol, if is_data { Form::Itself } else { Form::Address }).to_string();
        self.code.needs.declare(&name, || format!("{name} = external global [0 x i8], align 1"));
        match offset as i32 {
            0 => Operand::new(Type::POINTER, name),
            offset => Operand::new(Type::POINTER, format_args!("getelementptr (i8, ptr {name}, i32 {offset})")),
        }
    }

    /// A sum that points into the same object as its one reference.
    fn offset(&mut self, prim: Prim, args: &[Value]) -> Operand {
        let is_base = |index: usize| {
            self.function.ty(args[index]) == Ty::Ref
                && self.function.ty(args[1 - index]) != Ty::Ref
                && self.function.constant(args[index]).is_none()
        };
        let Some(base) = (0..if prim == Prim::I32Add { 2 } else { 1 }).find(|&index| is_base(index)) else {
            let [left, right] = [0, 1].map(|index| self.operand(args[index], Type::I32));
            return self.code.binary(if prim == Prim::I32Add { "add" } else { "sub" }, &left, right.text);
        };
        let (pointer, mut bytes) = (self.operand(args[base], Type::POINTER), self.operand(args[1 - base], Type::I32));
        if prim == Prim::I32Sub {
            bytes = self.code.binary("sub", &Operand::zero(Type::I32), bytes.text);
        }
        self.code.value(Type::POINTER, format_args!("getelementptr i8, {pointer}, {bytes}"))
    }

    fn terminator(&mut self, data: &BlockData) {
        match &data.terminator {
            Terminator::Jump(edge) => self.jump(edge),
            Terminator::Branch(test, edges) => {
                let test = self.operand(*test, Type::BOOL);
                let weights = match edges.each_ref().map(|edge| self.function.blocks[edge.target].cold) {
                    [true, false] => ", !prof !0",
                    [false, true] => ", !prof !1",
                    _ => "",
                };
                self.fork(edges, |to| format!("br {test}, label %{}, label %{}{weights}", to[0], to[1]));
            }
            Terminator::Switch(index, edges) => {
                let index = self.operand(*index, Type::I32);
                self.fork(edges, |to| {
                    let (default, cases) = to.split_last().expect("a switch has an edge");
                    let cases = cases.iter().enumerate().map(|(case, to)| format!("    i32 {case}, label %{to}\n"));
                    format!("switch {index}, label %{default} [\n{}  ]", cases.collect::<String>())
                });
            }
            Terminator::Return(values) => self.give_back(values),
            Terminator::Unwind => match data.handler {
                Some(handler) => self.jump(&handler.into()),
                None => self.throw(),
            },
            Terminator::Unreachable => {
                // Lowering also ends a block this way to trap, and LLVM would remove the path to it.
                let last = data.insts.last().map(|&inst| self.function.op(inst));
                let never_returns = |callee| self.context.program.facts[callee].never_returns;
                if !matches!(last, Some(Op::Call(call)) if matches!(call.callee, Callee::Direct(to) if never_returns(to)))
                {
                    self.code.effect("trap", &[]);
                }
                self.code.line(format_args!("unreachable"));
            }
        }
    }

    fn give_back(&mut self, values: &[Value]) {
        let types = &self.function.signature.results;
        let (result, mut whole) = (result_type(types), String::from(if types.is_empty() { "" } else { "poison" }));
        for (index, (&value, &ty)) in values.iter().zip(types).enumerate() {
            let part = self.operand(value, Type::machine(ty));
            whole = match types.len() {
                1 => part.text,
                _ => self.code.value(part.ty, format_args!("insertvalue {result} {whole}, {part}, {index}")).text,
            };
        }
        self.code.line(format_args!("ret {result} {whole}"));
    }

    fn jump(&mut self, edge: &Edge) {
        for (&param, &arg) in self.function.blocks[edge.target].params.iter().zip(&edge.args) {
            if self.live.values.contains(param) {
                let arg = self.operand(arg, Type::of(self.function.ty(param)));
                self.arrivals[param].push(format!("[ {}, %{} ]", arg.text, self.code.label));
            }
        }
        self.code.line(format_args!("br label %{}", edge.target));
    }

    /// A phi cannot tell two edges from one block apart, so each edge with arguments gets a block of its own.
    fn fork(&mut self, edges: &[Edge], instruction: impl FnOnce(&[String]) -> String) {
        let label = |edge: &Edge| if edge.args.is_empty() { edge.target.to_string() } else { self.code.fresh("edge") };
        let labels: Vec<String> = edges.iter().map(label).collect();
        self.code.line(format_args!("{}", instruction(&labels)));
        for (edge, label) in edges.iter().zip(labels).filter(|(edge, _)| !edge.args.is_empty()) {
            self.code.start_block(label);
            self.jump(edge);
        }
    }
}
