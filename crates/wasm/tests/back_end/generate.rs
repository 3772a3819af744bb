//! Seeded functions with irreducible loops, switches, handlers, swaps of parameters and ordered effects.

use std::sync::Arc;

use cilica_ir::analysis::{Cfg, Dominators};
use cilica_ir::{
    Access, Block, Builder, Call, Callee, EntityRef, Function, Global, Layout, Local, Memory, Op, Place, Prim,
    SecondaryMap, Signature, Symbol, Terminator, Ty, Value,
};

/// The symbols that generated code names: four words of data, and then `HELPERS`.
pub const WORDS: u32 = 0;
pub const HELPERS: [&str; 3] = [
    "fn(v0: i32, v1: i32) {
       v2 = load i32 [@0]\n v3 = i32.mul v2, 31\n v4 = i32.add v3, v0\n v5 = i32.xor v4, v1\n v6 = i32.add v5, 1
       store i32 [@0], v6\n v7 = i32.rem_u v6, 7\n branch v7, b1, b2
     b1:\n return\n b2:\n unwind\n }",
    "fn(v0: i32, v1: i32) -> i32 {\n call @1(v0, v1)\n v2 = load i32 [@0]\n return v2\n }",
    "fn(v0: i32, v1: i32) -> i32, i32, i32 {\n v2 = call @2(v0, v1) -> i32\n v3 = i32.sub v2, v1\n return v2, v3, v0\n }",
];
const LOCALS: usize = 3;

struct Generator {
    state: u64,
    available: Vec<Value>,
}

fn signature(results: usize) -> Signature {
    Signature { params: [Ty::I32; 2].into_iter().collect(), results: vec![Ty::I32; results].into() }
}

pub fn generate(seed: u64) -> Function {
    let mut generator = Generator { state: seed.wrapping_mul(0x9e37_79b9_7f4a_7c15), available: Vec::new() };
    let mut function = generator.skeleton();
    let cfg = Cfg::new(&function);
    let dominators = Dominators::new(&function, &cfg);
    let mut available_after: SecondaryMap<Block, Vec<Value>> = SecondaryMap::new();
    for &block in &cfg.order {
        generator.available = dominators.idom(block).map(|idom| available_after[idom].clone()).unwrap_or_default();
        generator.available.extend(&function.blocks[block].params);
        generator.fill(&mut Builder::new(&mut function, block));
        available_after[block] = std::mem::take(&mut generator.available);
    }
    function
}

impl Generator {
    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.state >> 33) as usize % bound
    }

    /// Blocks, parameters and edges, without operands.
    fn skeleton(&mut self) -> Function {
        let mut function = Function::new(signature(self.below(3)));
        let longest = [3, 10, 30][self.below(3)];
        let (plain, handlers) = (2 + self.below(longest), self.below(4));
        let mut handler = None;
        for index in 1..plain + handlers {
            if self.below(3) == 0 {
                handler = Some(self.below(handlers + 1)).filter(|&n| n < handlers).map(|n| Block::new(plain + n));
            }
            let block = function.add_block(handler.filter(|handler| handler.index() != index));
            function.blocks[block].cold = self.below(5) == 0;
            for _ in 0..if index < plain { self.below(6).saturating_sub(2) } else { 0 } {
                function.add_param(block, Ty::I32);
            }
        }
        let (placeholder, wildness) = (function.params()[0], 2 + self.below(8));
        for block in function.blocks.keys() {
            let kind = if block.index() == plain - 1 { 0 } else { self.below(16) };
            let cases = 1 + self.below(5);
            let mut edge = || {
                let near = block.index() + 1 + self.below(3);
                Block::new(if near < plain && self.below(wildness) > 0 { near } else { 1 + self.below(plain - 1) })
                    .into()
            };
            function.blocks[block].terminator = match kind {
                0 | 1 => Terminator::Return(vec![placeholder; function.signature.results.len()].into()),
                2 => Terminator::Unwind,
                3 | 4 => Terminator::Switch(placeholder, (0..cases).map(|_| edge()).collect()),
                5..=8 => Terminator::Jump(edge()),
                _ => Terminator::Branch(placeholder, [edge(), edge()]),
            };
        }
        function
    }

    fn value(&mut self, builder: &mut Builder) -> Value {
        let reach = match self.below(8) {
            0 => return builder.i32(self.below(3) as u32),
            1 | 2 => self.available.len(),
            _ => self.available.len().min(4),
        };
        let back = self.below(reach);
        self.available[self.available.len() - 1 - back]
    }

    fn prim(&mut self, builder: &mut Builder, choices: &[Prim]) -> Value {
        let prim = choices[self.below(choices.len())];
        let args = prim.params().iter().map(|_| self.value(builder)).collect();
        builder.push(Op::Prim(prim, args), Ty::I32)
    }

    fn condition(&mut self, builder: &mut Builder) -> Value {
        use Prim::*;
        match self.below(3) {
            0 => self.prim(builder, &[I32Eqz, I32Eq, I32Ne, I32And]),
            _ => self.prim(builder, &[I32LtS, I32LtU, I32GtS, I32GtU, I32LeS, I32LeU, I32GeS, I32GeU]),
        }
    }

    fn place(&mut self, builder: &mut Builder) -> Place {
        if self.below(2) == 0 {
            return Place::Local(Local::new(self.below(LOCALS)), 0);
        }
        Place::Memory(builder.symbol(Symbol::from_u32(WORDS)), 4 * self.below(4) as u32, Memory::Any)
    }

    fn instruction(&mut self, builder: &mut Builder) {
        let (a, b) = (self.value(builder), self.value(builder));
        let result = match self.below(16) {
            0..=3 => self.prim(builder, &[Prim::I32Add, Prim::I32Sub, Prim::I32Mul, Prim::I32Xor, Prim::I32Rotl]),
            4 => self.condition(builder),
            5 => {
                let test = self.condition(builder);
                builder.push(Op::Select([test, a, b]), Ty::I32)
            }
            6..=8 => {
                let place = self.place(builder);
                builder.load(place, Access::I32)
            }
            9..=11 => {
                let place = self.place(builder);
                return builder.store(place, Access::I32, a);
            }
            12 => match self.below(3) {
                0 => return builder.effect(Op::GlobalSet(Global::Unwinding, a)),
                1 => builder.push(Op::GlobalGet(Global::Unwinding), Ty::I32),
                _ => builder.push(Op::Retype(a), Ty::I32),
            },
            _ => {
                let helper = self.below(HELPERS.len());
                let symbol = Symbol::new(1 + helper);
                let callee =
                    if self.below(4) == 0 { Callee::Indirect(builder.symbol(symbol)) } else { Callee::Direct(symbol) };
                let (signature, args) = (signature([0, 1, 3][helper]), [a, b].into_iter().collect());
                return self.available.extend(builder.call(Call {
                    callee,
                    signature,
                    args,
                    buffer: None,
                    tail: false,
                }));
            }
        };
        self.available.push(result);
    }

    fn fill(&mut self, builder: &mut Builder) {
        if builder.block == builder.function.entry() {
            for _ in 0..LOCALS {
                let local = builder.function.add_local(Arc::new(Layout::scalar(Access::I32)));
                let value = self.value(builder);
                builder.store(Place::Local(local, 0), Access::I32, value);
            }
        }
        let longest = [1, 4, 14][self.below(3)];
        for _ in 0..self.below(longest) {
            self.instruction(builder);
        }
        let mut terminator = std::mem::take(&mut builder.function.blocks[builder.block].terminator);
        match &mut terminator {
            Terminator::Branch(test, _) => *test = self.condition(builder),
            Terminator::Switch(index, _) => {
                let value = self.value(builder);
                *index = builder.with_constant(Prim::I32RemU, value, 5);
            }
            Terminator::Return(values) => values.iter_mut().for_each(|value| *value = self.value(builder)),
            _ => {}
        }
        for edge in terminator.edges_mut() {
            edge.args = (0..builder.function.blocks[edge.target].params.len()).map(|_| self.value(builder)).collect();
        }
        builder.end(terminator);
    }
}
