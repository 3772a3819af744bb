//! Random programs in the importer's style. Each method takes an object, a pointer, an array and two numbers.

use std::sync::Arc;

use cilica_ir::Prim::{self, *};
use cilica_ir::{
    Access, Block, Builder, Call, Callee, EntityRef, Fault, Function, Layout, Local, Memory, Op, Place, Signature,
    Symbol, Terminator, Ty, Value,
};

use super::interpreter::{EDGES, STATICS};
use super::mock::{FIRST_METHOD, OBJECT_SIZE};
use crate::unit::mix;
use cilica_ir::integer::Width;

const COMPARISONS: [Prim; 10] = [I32Eq, I32Ne, I32LtS, I32LtU, I32GtS, I32GtU, I32LeS, I32LeU, I32GeS, I32GeU];
const ARITHMETIC: [Prim; 12] =
    [I32Add, I32Add, I32Sub, I32Sub, I32Mul, I32And, I32And, I32Or, I32Xor, I32Shl, I32ShrS, I32ShrU];
const NUMBERS: [Access; 7] = [Access::I32, Access::I32, Access::I32, Access::U8, Access::I8, Access::U16, Access::I16];

fn signature() -> Signature {
    Signature { params: [Ty::Ref, Ty::Ref, Ty::Ref, Ty::I32, Ty::I32][..].into(), results: [Ty::I32; 2][..].into() }
}

pub fn program(seed: u64) -> Vec<Function> {
    (0..4).map(|index| method(seed * 4 + index as u64, index)).collect()
}

fn method(seed: u64, index: usize) -> Function {
    let mut function = Function::new(signature());
    let params = function.params().to_vec();
    let mut scalar = |access| function.add_local(Arc::new(Layout::scalar(access)));
    let [objects, pointers, arrays] =
        [Access::Object, Access::Byref, Access::Object].map(|access| [scalar(access), scalar(access)]);
    let numbers = [Access::I32; 4].map(&mut scalar);
    let layout = Arc::new(Layout { size: 24, parts: (0..6).map(|at| (at * 4, Access::I32)).collect(), complete: true });
    let structs = [(); 2].map(|()| function.add_local(layout.clone()));
    let entry = function.entry();
    let mut builder = Builder::new(&mut function, entry);
    for (at, (&[first, second], access)) in
        [&objects, &pointers, &arrays].into_iter().zip([Access::Object, Access::Byref, Access::Object]).enumerate()
    {
        [first, second].into_iter().for_each(|local| builder.store(Place::Local(local, 0), access, params[at]));
    }
    (0..4).for_each(|at| builder.store(Place::Local(numbers[at], 0), Access::I32, params[3 + at % 2]));
    structs.into_iter().for_each(|local| builder.effect(Op::Zero(Place::Local(local, 0), layout.clone())));
    let mut generator = Generator {
        builder,
        state: mix(seed),
        index,
        objects,
        pointers,
        arrays,
        numbers,
        structs,
        layout,
        exits: Vec::new(),
    };
    generator.statements(if index < 2 { 1 } else { 3 });
    generator.statements(index as u32);
    generator.finish();
    function
}

struct Generator<'a> {
    builder: Builder<'a>,
    state: u64,
    /// Only methods before this one may be called.
    index: usize,
    objects: [Local; 2],
    pointers: [Local; 2],
    arrays: [Local; 2],
    numbers: [Local; 4],
    structs: [Local; 2],
    layout: Arc<Layout>,
    /// Where a `break`, `continue` or `goto` may lead.
    exits: Vec<Block>,
}

impl Generator<'_> {
    fn below(&mut self, bound: u32) -> u32 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        (mix(self.state) % u64::from(bound)) as u32
    }

    fn pick<T: Copy, const N: usize>(&mut self, items: [T; N]) -> T {
        items[self.below(N as u32) as usize]
    }

    fn place<const N: usize>(&mut self, locals: [Local; N]) -> Place {
        Place::Local(self.pick(locals), 0)
    }

    fn get<const N: usize>(&mut self, locals: [Local; N], access: Access) -> Value {
        let place = self.place(locals);
        self.builder.load(place, access)
    }

    fn checked(&mut self, locals: [Local; 2]) -> Value {
        let value = self.get(locals, Access::Object);
        self.builder.effect(Op::NullCheck(value));
        value
    }

    fn constant(&mut self) -> Value {
        let number = if self.below(5) == 0 { self.pick(EDGES) } else { self.below(5) };
        self.builder.i32(number)
    }

    fn class(&mut self) -> Value {
        let class = self.pick([2, 3]);
        self.builder.symbol(Symbol::new(class))
    }

    fn length(&mut self) -> (Value, Value) {
        let array = self.checked(self.arrays);
        (array, self.builder.load_immutable(array, 4, Access::I32))
    }

    fn element(&mut self, index: Value) -> Place {
        let (array, length) = self.length();
        self.builder.effect(Op::BoundsCheck([index, length]));
        let offset = self.builder.with_constant(I32Mul, index, 4);
        Place::Memory(self.builder.offset(array, offset), 8, Memory::Element)
    }

    /// Somewhere that has room for a word.
    fn word(&mut self) -> Place {
        match self.below(12) {
            0..4 => self.place(self.numbers),
            4..6 => self.place(self.structs).offset_by(self.below(6) * 4),
            6..8 => {
                let field = self.pick([4, 8]);
                Place::Memory(self.checked(self.objects), field, Memory::Field(field))
            }
            8 => Place::Memory(self.builder.symbol(Symbol::new(STATICS)), 0, Memory::Field(0)),
            9 => {
                let index = self.number(1);
                let index = self.builder.with_constant(I32And, index, 3);
                self.element(index)
            }
            _ => Place::Memory(self.get(self.pointers, Access::Byref), 0, Memory::Any),
        }
    }

    fn location(&mut self) -> (Place, Access) {
        if self.below(12) == 0 {
            return (self.place(self.structs).offset_by(self.below(3) * 8), Access::I64);
        }
        let access = self.pick(NUMBERS);
        (self.word().offset_by(self.below(5 - access.size())), access)
    }

    fn number(&mut self, depth: u32) -> Value {
        match self.below(if depth == 0 { 3 } else { 13 }) {
            0 => self.constant(),
            1 | 2 => self.get(self.numbers, Access::I32),
            3 | 4 => {
                let (place, access) = self.location();
                let value = self.builder.load(place, access);
                if access == Access::I64 { self.half(value) } else { value }
            }
            5 => self.length().1,
            6 => self.condition(depth - 1),
            7 => {
                let (left, right) = (self.number(depth - 1), self.number(depth - 1));
                let divisor = self.builder.with_constant(I32And, right, 7);
                let is_zero = self.builder.unary(I32Eqz, divisor);
                self.builder.effect(Op::Check(is_zero, Fault::DivideByZero));
                let prim = self.pick([I32DivS, I32DivU, I32RemS, I32RemU]);
                self.builder.binary(prim, left, divisor)
            }
            8 => {
                let (left, right, prim) = (self.wide(depth - 1), self.wide(depth - 1), self.pick(ARITHMETIC));
                let wide = self.builder.binary(Width::Wide.prim(prim), left, right);
                self.half(wide)
            }
            9 => {
                let (shortcut, condition) = (self.number(0), self.condition(depth - 1));
                let other = self.number(0);
                self.builder.unless(condition, shortcut, false, |_| other)
            }
            _ => {
                let (left, right, prim) = (self.number(depth - 1), self.number(depth - 1), self.pick(ARITHMETIC));
                self.builder.binary(prim, left, right)
            }
        }
    }

    fn wide(&mut self, depth: u32) -> Value {
        let (value, extend) = (self.number(depth), self.pick([I64ExtendI32S, I64ExtendI32U]));
        self.builder.unary(extend, value)
    }

    fn half(&mut self, wide: Value) -> Value {
        let count = self.pick([0, 32]);
        let count = self.builder.i64(count);
        let shifted = self.builder.binary(I64ShrU, wide, count);
        self.builder.unary(I32WrapI64, shifted)
    }

    fn condition(&mut self, depth: u32) -> Value {
        let prim = self.pick(COMPARISONS);
        let (prim, left, right) = match self.below(10) {
            0 => (I32Eq, self.get(self.objects, Access::Object), self.builder.zero(Ty::Ref)),
            1 => (I32Eq, self.get(self.pointers, Access::Byref), self.get(self.pointers, Access::Byref)),
            2 => (Width::Wide.prim(prim), self.wide(depth), self.wide(depth)),
            3 => {
                let operands = [self.checked(self.objects), self.class()];
                return self.builder.push(Op::IsInstance(operands), Ty::I32);
            }
            _ => (prim, self.number(depth), self.number(depth)),
        };
        self.builder.binary(prim, left, right)
    }

    fn statements(&mut self, depth: u32) {
        (0..=self.below(4)).for_each(|_| self.statement(depth));
    }

    fn statement(&mut self, depth: u32) {
        match self.below(if depth == 0 { 14 } else { 24 }) {
            0..5 => {
                let (place, access) = self.location();
                let value = if access == Access::I64 { self.wide(2) } else { self.number(2) };
                self.builder.store(place, access, value);
            }
            5 | 6 => {
                let (value, method) = (self.number(2), self.pick([30, 30, 31]));
                let signature = Signature { params: [Ty::I32][..].into(), ..Signature::default() };
                self.builder.call_direct(Symbol::new(method), signature, &[value]);
            }
            7 => {
                let (word, pointer) = (self.word(), self.place(self.pointers));
                let address = self.builder.address(word);
                self.builder.store(pointer, Access::Byref, address);
            }
            8 | 9 => self.assign_reference(),
            10 => self.move_struct(),
            11 | 12 if self.index > 1 => self.call(),
            11..14 => {
                let index = self.number(1);
                let (place, value) = (self.element(index), self.number(1));
                self.builder.store(place, Access::I32, value);
            }
            14..17 => self.choose(depth - 1),
            17..21 => self.repeat(depth - 1),
            21 | 22 => self.protect(depth - 1),
            _ if self.exits.is_empty() => {}
            _ => {
                let (condition, next, exit) =
                    (self.condition(1), self.builder.add_block(), self.below(self.exits.len() as u32));
                self.builder.branch(condition, self.exits[exit as usize], next);
                self.builder.block = next;
            }
        }
    }

    fn assign_reference(&mut self) {
        let (locals, value) = match self.below(10) {
            0 => (self.pick([self.objects, self.arrays]), self.builder.zero(Ty::Ref)),
            1 => (self.objects, self.get(self.objects, Access::Object)),
            2 | 3 => {
                let field = Place::Memory(self.checked(self.objects), 12, Memory::Field(12));
                let (old, new) = (self.builder.load(field, Access::Object), self.get(self.objects, Access::Object));
                self.builder.store(field, Access::Object, new);
                let is_null = self.builder.unary(I32Eqz, old);
                (self.objects, self.builder.unless(is_null, new, false, |_| old))
            }
            4 | 5 => {
                let (class, length) = (self.builder.symbol(Symbol::new(4)), self.number(1));
                let length = self.builder.with_constant(I32And, length, 15);
                (self.arrays, self.builder.push(Op::NewArray([class, length], 4, 8), Ty::Ref))
            }
            _ => {
                let class = self.class();
                (self.objects, self.builder.push(Op::New(class, OBJECT_SIZE), Ty::Ref))
            }
        };
        let place = self.place(locals);
        self.builder.store(place, Access::Object, value);
    }

    fn move_struct(&mut self) {
        let (to, mut from, layout) = (self.place(self.structs), self.place(self.structs), self.layout.clone());
        if self.below(2) == 0 {
            from = Place::Local(self.builder.function.add_local(layout.clone()), 0);
            let signature = Signature { params: [Ty::I32; 2][..].into(), ..Signature::default() };
            let args = [self.number(1)][..].into();
            self.builder.call(Call {
                callee: Callee::Direct(Symbol::new(31)),
                signature,
                args,
                buffer: Some(from),
                tail: false,
            });
        }
        let op = if self.below(5) == 0 { Op::Zero(to, layout) } else { Op::Copy([to, from], layout) };
        self.builder.effect(op);
    }

    fn call(&mut self) {
        let method = Symbol::new(FIRST_METHOD + self.below(self.index as u32) as usize);
        let (callee, word) =
            (if self.below(3) == 0 { Callee::Virtual(Symbol::new(10)) } else { Callee::Direct(method) }, self.word());
        let args = [
            self.checked(self.objects),
            self.builder.address(word),
            self.get(self.arrays, Access::Object),
            self.number(1),
            self.number(0),
        ];
        for result in
            self.builder.call(Call { callee, signature: signature(), args: args[..].into(), buffer: None, tail: false })
        {
            let place = self.place(self.numbers);
            self.builder.store(place, Access::I32, result);
        }
    }

    fn choose(&mut self, depth: u32) {
        let is_switch = self.below(5) == 0;
        let selector = if is_switch { self.number(1) } else { self.condition(1) };
        let [first, second, join] = [(); 3].map(|()| self.builder.add_block());
        self.builder.end(match is_switch {
            true => Terminator::Switch(selector, vec![first.into(), join.into(), second.into()]),
            false => Terminator::Branch(selector, [first.into(), second.into()]),
        });
        // One arm may jump into the other, backwards too, which makes loops with two entries.
        let crosses = self.below(6) == 0;
        for (arm, other) in [(first, second), (second, first)] {
            self.builder.block = arm;
            self.exits.push(if crosses { other } else { join });
            self.statements(depth);
            self.exits.pop();
            self.builder.jump(join, &[]);
        }
        self.builder.block = join;
    }

    fn repeat(&mut self, depth: u32) {
        let counter = Place::Local(self.builder.function.add_local(Arc::new(Layout::scalar(Access::I32))), 0);
        let [test, body, step, exit] = [(); 4].map(|()| self.builder.add_block());
        let rises = self.below(3) > 0;
        let bound = |this: &mut Self, is_high: bool| {
            let base = if is_high && this.below(4) > 0 { this.length().1 } else { this.constant() };
            let adjustment = this.pick([0, 0, 0, u32::MAX, 1]);
            this.builder.with_constant(I32Add, base, adjustment)
        };
        let start = bound(self, !rises);
        self.builder.store(counter, Access::I32, start);
        let first = self.pick([test, test, body]);
        self.builder.jump(first, &[]);
        self.builder.block = test;
        let (current, limit) = (self.builder.load(counter, Access::I32), bound(self, rises));
        let prim = self.pick(if rises { [I32LtS, I32LtS, I32LeS, I32LtU] } else { [I32GeS, I32GeS, I32GtS, I32GtU] });
        let goes_on = self.builder.binary(prim, current, limit);
        self.builder.branch(goes_on, body, exit);
        self.builder.block = body;
        let (current, distance, copy) =
            (self.builder.load(counter, Access::I32), self.pick([0, 0, 0, 1, u32::MAX]), self.place(self.numbers));
        self.builder.store(copy, Access::I32, current);
        let index = self.builder.with_constant(I32Add, current, distance);
        let (element, value) = (self.element(index), self.number(1));
        self.builder.store(element, Access::I32, value);
        self.exits.extend([step, exit]);
        self.statements(depth);
        self.exits.truncate(self.exits.len() - 2);
        self.builder.jump(step, &[]);
        self.builder.block = step;
        let (current, stride) = (self.builder.load(counter, Access::I32), self.pick([1, 1, 2]));
        let next = self.builder.with_constant(if rises { I32Add } else { I32Sub }, current, stride);
        self.builder.store(counter, Access::I32, next);
        self.builder.jump(test, &[]);
        self.builder.block = exit;
    }

    fn protect(&mut self, depth: u32) {
        let (handler, join) = (self.builder.add_cold_block(), self.builder.add_block());
        let body = self.builder.function.add_block(Some(handler));
        self.builder.jump(body, &[]);
        self.builder.block = body;
        self.statements(depth);
        self.builder.jump(join, &[]);
        self.builder.block = handler;
        if self.below(4) > 0 {
            self.statements(0);
        }
        let ending = if self.below(4) == 0 { Terminator::Unwind } else { Terminator::Jump(join.into()) };
        self.builder.end(ending);
        self.builder.block = join;
    }

    fn finish(&mut self) {
        let results = [self.number(2), self.number(1)];
        self.builder.end(Terminator::Return(results[..].into()));
    }
}
