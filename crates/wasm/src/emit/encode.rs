//! Numbers the locals and writes the bytes.

use std::cmp::Reverse;

use cilica_ir::{Access, Call, Callee, Function, Op, Place, Prim, Ty, Value};
use wasm_encoder::{BlockType, Encode, InstructionSink};

use super::Context;
use super::graph::{Graph, Inst, NONE, Var};
use super::guard::Guard;
use super::rows::Rows;
use super::select::address;
use super::structure::{Hint, Label, Token};
use crate::link::{Body, Fixup, Need, function_type, value_type};

const MOST_LOCALS: usize = 50_000;
const MOST_PARAMS: usize = 1_000;
const LONGEST_BODY: usize = 7_654_321;
/// The locals below this index take one byte to name.
const SHORT_INDICES: usize = 128;

// The opcodes whose immediates the linker supplies or that are chosen by table.
const CATCH: u8 = 0x00;
const THROW: u8 = 0x08;
const CALL: u8 = 0x10;
const CALL_INDIRECT: u8 = 0x11;
const RETURN_CALL: u8 = 0x12;
const RETURN_CALL_INDIRECT: u8 = 0x13;
const TRY_TABLE: u8 = 0x1f;
const LOCAL_TEE: u8 = 0x22;
const GLOBAL_GET: u8 = 0x23;
const GLOBAL_SET: u8 = 0x24;
const I32_CONST: u8 = 0x41;

struct Encoder<'a> {
    context: &'a Context<'a>,
    function: &'a Function,
    carried: &'a [Option<Var>],
    body: Body,
    rows: Option<Rows<'a>>,
    indices: Vec<u32>,
    /// The latest `local.set`: its local, and where its bytes start and end.
    last_set: (Var, usize, usize),
    depth: u32,
    /// For each open label, the depth inside it.
    depths: Vec<u32>,
}

pub fn encode<'a>(
    context: &'a Context,
    function: &'a Function,
    graph: &Graph,
    tokens: &[Token],
    guards: &[Guard],
    carried: &'a [Option<Var>],
) -> Result<Body, String> {
    let bytes = Vec::with_capacity(graph.code.len() * 2 + tokens.len() * 2 + 16);
    let mut body = Body::new(function_type(&function.signature), bytes);
    let rows = context.program.debug.as_ref().and_then(|info| Rows::start(info, function, &mut body));
    let depths = vec![0; tokens.len()];
    let mut encoder = Encoder {
        context,
        function,
        carried,
        body,
        rows,
        indices: Vec::new(),
        last_set: (NONE, 0, 0),
        depth: 0,
        depths,
    };
    encoder.declare_locals(graph, tokens)?;
    if let (Some(source), Some(description)) = (&mut encoder.body.source, &function.description) {
        source.variables = description.variables.clone();
        source.frame = graph.frame.map(|local| encoder.indices[local as usize]);
    }

    let mut guards = guards.iter().peekable();
    // Whether validation takes the end of the bytes to be reachable, with nothing on the stack.
    let mut follows_end = false;
    for (index, token) in tokens.iter().enumerate() {
        if let Some(guard) = guards.peek().filter(|guard| guard.first == index) {
            let leaves_condition = matches!(tokens.get(guard.last + 1), Some(Token::If(_)));
            let ty = if leaves_condition { BlockType::Result(value_type(Ty::I32)) } else { BlockType::Empty };
            let label = encoder.distance(guard.handler);
            // One clause, for our tag alone: a host may exit by throwing, and no `finally` may run then.
            encoder.body.bytes.push(TRY_TABLE);
            ty.encode(&mut encoder.body.bytes);
            encoder.body.bytes.push(1);
            encoder.with_need(CATCH, Need::Tag);
            label.encode(&mut encoder.body.bytes);
            encoder.depth += 1;
        }
        if !(*token == Token::Return && index + 1 == tokens.len() && encoder.depth == 0) {
            encoder.token(graph, index, token);
            if let Some(rows) = &mut encoder.rows {
                rows.follow(tokens, index, &mut encoder.body);
            }
        }
        follows_end = matches!(token, Token::End(_));
        if guards.next_if(|guard| guard.last == index).is_some() {
            encoder.sink().end();
            encoder.depth -= 1;
            follows_end = true;
        }
    }
    if follows_end && !function.signature.results.is_empty() {
        encoder.sink().unreachable();
    }
    encoder.sink().end();
    let rows = encoder.body.source.as_ref().map_or(0, |source| source.rows.len());
    if encoder.body.bytes.len() + 5 * (encoder.body.fixups.len() - rows) > LONGEST_BODY {
        return Err(format!("engines accept no function of over {LONGEST_BODY} bytes; split it"));
    }
    Ok(encoder.body)
}

impl Encoder<'_> {
    fn sink(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.body.bytes)
    }

    fn need(&mut self, need: Need) {
        self.body.fixups.push(Fixup { offset: self.body.bytes.len() as u32, need });
    }

    fn with_need(&mut self, opcode: u8, need: Need) {
        self.body.bytes.push(opcode);
        self.need(need);
    }

    /// Declares the locals that the code names. The busiest get the short indices, and equal types lie together.
    fn declare_locals(&mut self, graph: &Graph, tokens: &[Token]) -> Result<(), String> {
        let mut counts = vec![0u32; graph.variables.len()];
        for (token, carried) in tokens.iter().zip(self.carried) {
            if let (Token::End(_), Some(local)) = (token, carried) {
                counts[*local as usize] += 1;
            }
            let Token::Code { node, .. } = *token else { continue };
            for inst in graph.code_of(node) {
                if let Inst::Get(local) | Inst::Set(local) | Inst::Tee(local) = *inst {
                    counts[local as usize] += 1;
                }
            }
        }
        let mut locals: Vec<usize> = (graph.params..counts.len()).filter(|&local| counts[local] > 0).collect();
        if graph.params + locals.len() > MOST_LOCALS {
            let count = graph.params + locals.len();
            return Err(format!("it needs {count} locals, and engines accept {MOST_LOCALS}; split it"));
        }
        if graph.params > MOST_PARAMS {
            return Err(format!("it has {} parameters, and engines accept {MOST_PARAMS}", graph.params));
        }
        let short = SHORT_INDICES.saturating_sub(graph.params).min(locals.len());
        if short < locals.len() {
            locals.sort_by_key(|&local| Reverse(counts[local]));
        }
        let ty = |local: &usize| graph.variables[*local].ty;
        locals[..short].sort_by_key(|local| ty(local) as u8);
        locals[short..].sort_by_key(|local| ty(local) as u8);

        let runs = || locals.chunk_by(|a, b| ty(a) == ty(b));
        runs().count().encode(&mut self.body.bytes);
        for run in runs() {
            run.len().encode(&mut self.body.bytes);
            value_type(ty(&run[0])).encode(&mut self.body.bytes);
        }
        self.indices = (0..counts.len() as u32).collect();
        for (index, &local) in (graph.params as u32..).zip(&locals) {
            self.indices[local] = index;
        }
        Ok(())
    }

    fn distance(&self, label: Label) -> u32 {
        self.depth - self.depths[label as usize]
    }

    fn hint(&mut self, hint: Hint) {
        if let Some(likely) = hint.filter(|_| !self.context.options.for_size) {
            self.need(Need::Hint(likely));
        }
    }

    fn token(&mut self, graph: &Graph, index: usize, token: &Token) {
        if let Token::If(hint) | Token::BrIf(_, hint) = token {
            self.hint(*hint);
        }
        if let Token::Block | Token::Loop | Token::If(_) = token {
            self.depth += 1;
            self.depths[index] = self.depth;
        }
        let distance = |label: &Label| self.depth - self.depths[*label as usize];
        let carried = self.carried[index];
        let ty =
            carried.map_or(BlockType::Empty, |local| BlockType::Result(value_type(graph.variables[local as usize].ty)));
        let mut sink = InstructionSink::new(&mut self.body.bytes);
        match token {
            Token::Function | Token::Nothing => {}
            Token::Block => _ = sink.block(ty),
            Token::Loop => _ = sink.loop_(BlockType::Empty),
            Token::If(_) => _ = sink.if_(ty),
            Token::Else => _ = sink.else_(),
            Token::End(_) => {
                self.depth -= 1;
                sink.end();
                self.inst(carried.map_or(Inst::Nop, Inst::Set));
            }
            Token::Br(label) => _ = sink.br(distance(label)),
            Token::BrIf(label, _) => _ = sink.br_if(distance(label)),
            Token::BrTable(labels) => {
                let cases = labels.len() - 1;
                sink.br_table(labels[..cases].iter().map(distance), distance(&labels[cases]));
            }
            Token::Return => _ = sink.return_(),
            Token::Trap => _ = sink.unreachable(),
            Token::Throw => self.with_need(THROW, Need::Tag),
            Token::Code { node, negated, .. } => {
                let code = graph.code_of(*node);
                for (index, &inst) in code.iter().enumerate() {
                    if let Some(rows) = &mut self.rows {
                        rows.note(&code[index..], &mut self.body);
                    }
                    self.inst(inst);
                }
                if *negated {
                    self.prim(Prim::I32Eqz);
                }
            }
        }
    }

    fn inst(&mut self, inst: Inst) {
        let start = self.body.bytes.len();
        let index = |local: Var| self.indices[local as usize];
        let mut sink = InstructionSink::new(&mut self.body.bytes);
        match inst {
            Inst::Get(local) if (local, start) == (self.last_set.0, self.last_set.2) => {
                self.body.bytes[self.last_set.1] = LOCAL_TEE;
                self.last_set.0 = NONE;
            }
            Inst::Get(local) => _ = sink.local_get(index(local)),
            Inst::Tee(local) => _ = sink.local_tee(index(local)),
            Inst::Set(local) => {
                sink.local_set(index(local));
                self.last_set = (local, start, self.body.bytes.len());
            }
            Inst::Bound(_) | Inst::Nop => {}
            Inst::Drop => _ = sink.drop(),
            Inst::I32(number) => _ = sink.i32_const(number as i32),
            Inst::Prim(prim, _) => self.prim(prim),
            Inst::Op(value) | Inst::Call(value) => self.op(value),
        }
    }

    fn prim(&mut self, prim: Prim) {
        match prim.opcode() {
            (0, opcode) => self.body.bytes.push(opcode),
            (prefix, opcode) => {
                self.body.bytes.push(prefix);
                u32::from(opcode).encode(&mut self.body.bytes);
            }
        }
    }

    fn op(&mut self, value: Value) {
        match *self.function.op(value) {
            Op::Const(bits) => match self.function.ty(value) {
                Ty::I64 => _ = self.sink().i64_const(bits as i64),
                Ty::F32 => _ = self.sink().f32_const(wasm_encoder::Ieee32::new(bits as u32)),
                Ty::F64 => _ = self.sink().f64_const(wasm_encoder::Ieee64::new(bits)),
                _ => _ = self.sink().i32_const(bits as i32),
            },
            Op::Vector(bytes) => _ = self.sink().v128_const(i128::from_le_bytes(bytes)),
            Op::Symbol(symbol, offset) => self.with_need(I32_CONST, Need::Signed(self.context.item(symbol), offset)),
            Op::Lanes(prim, _, ref immediate) => {
                self.prim(prim);
                self.body.bytes.extend(&immediate[..prim.immediate_length()]);
            }
            Op::Statement => _ = self.sink().nop(),
            Op::Select(_) => _ = self.sink().select(),
            Op::Load(Place::Memory(base, offset, _), access) => self.access(opcodes(access).0, access, base, offset),
            Op::Store(Place::Memory(base, offset, _), access, _) => {
                self.access(opcodes(access).1, access, base, offset)
            }
            Op::Call(ref call) => self.call(call),
            Op::MemoryCopy(_) => _ = self.sink().memory_copy(0, 0),
            Op::MemoryFill(_) => _ = self.sink().memory_fill(0),
            Op::GlobalGet(global) => self.with_need(GLOBAL_GET, Need::Global(global)),
            Op::GlobalSet(global, _) => self.with_need(GLOBAL_SET, Need::Global(global)),
            ref op => unreachable!("selection refuses {op:?}"),
        }
    }

    fn access(&mut self, opcode: &[u8], access: Access, base: Value, offset: u32) {
        self.body.bytes.extend(opcode);
        self.body.bytes.push(access.size().trailing_zeros() as u8);
        let address = address(self.function, base, offset);
        match address.symbol.map(|symbol| self.context.item(symbol)) {
            Some(item) => self.need(Need::Unsigned(item, address.offset)),
            None => address.offset.encode(&mut self.body.bytes),
        }
    }

    fn call(&mut self, call: &Call) {
        if let Callee::Direct(callee) = call.callee {
            return self.with_need(if call.tail { RETURN_CALL } else { CALL }, Need::Call(self.context.item(callee)));
        }
        let ty = self.body.add_type(function_type(&call.signature));
        self.with_need(if call.tail { RETURN_CALL_INDIRECT } else { CALL_INDIRECT }, Need::Type(ty));
        self.body.bytes.push(0);
    }
}

/// The load and the store.
fn opcodes(access: Access) -> (&'static [u8], &'static [u8]) {
    match access {
        Access::I8 => (&[0x2c], &[0x3a]),
        Access::U8 => (&[0x2d], &[0x3a]),
        Access::I16 => (&[0x2e], &[0x3b]),
        Access::U16 => (&[0x2f], &[0x3b]),
        Access::I32 | Access::Object | Access::Byref => (&[0x28], &[0x36]),
        Access::I64 => (&[0x29], &[0x37]),
        Access::F32 => (&[0x2a], &[0x38]),
        Access::F64 => (&[0x2b], &[0x39]),
        Access::V128 => (&[0xfd, 0x00], &[0xfd, 0x0b]),
    }
}
