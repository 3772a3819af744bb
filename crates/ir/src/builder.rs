//! Appends instructions and blocks to a function.

use smallvec::smallvec;

use crate::{
    Access, Block, Call, Callee, Edge, Function, Memory, Op, Place, Prim, Signature, Site, Symbol, Terminator, Ty,
    Value, Values,
};

/// A cursor at the end of a block.
pub struct Builder<'a> {
    pub function: &'a mut Function,
    pub block: Block,
}

impl<'a> Builder<'a> {
    pub fn new(function: &'a mut Function, block: Block) -> Self {
        Self { function, block }
    }

    /// Rebuilds each block in order. `expand` appends what replaces an instruction, perhaps the instruction itself,
    /// and may add blocks; the old terminator ends up wherever it leaves the cursor.
    pub fn rewrite(function: &mut Function, blocks: &[Block], mut expand: impl FnMut(&mut Builder, Value)) {
        for &block in blocks {
            let insts = std::mem::take(&mut function.blocks[block].insts);
            let terminator = std::mem::take(&mut function.blocks[block].terminator);
            function.blocks[block].insts.reserve(insts.len());
            let mut builder = Builder::new(function, block);
            for inst in insts {
                builder.function.site = builder.function.values[inst].site;
                expand(&mut builder, inst);
            }
            builder.end(terminator);
        }
        function.site = Site::NONE;
        function.resolve_aliases();
    }

    /// Appends a value that already exists.
    pub fn keep(&mut self, inst: Value) {
        self.function.blocks[self.block].insts.push(inst);
    }

    /// Makes `old`, which has not been kept, stand for `new`.
    pub fn replace(&mut self, old: Value, new: Value) {
        self.function.values[old].op = Op::Alias(new);
    }

    pub fn push(&mut self, op: Op, ty: Ty) -> Value {
        let value = self.function.add_value(op, ty);
        self.keep(value);
        value
    }

    pub fn effect(&mut self, op: Op) {
        self.push(op, Ty::Void);
    }

    pub fn i32(&mut self, number: u32) -> Value {
        self.push(Op::Const(number.into()), Ty::I32)
    }

    pub fn i64(&mut self, number: u64) -> Value {
        self.push(Op::Const(number), Ty::I64)
    }

    pub fn zero(&mut self, ty: Ty) -> Value {
        self.push(if ty == Ty::V128 { Op::Vector([0; 16]) } else { Op::Const(0) }, ty)
    }

    pub fn symbol(&mut self, symbol: Symbol) -> Value {
        self.push(Op::Symbol(symbol, 0), Ty::I32)
    }

    pub fn unary(&mut self, prim: Prim, operand: Value) -> Value {
        self.push(Op::Prim(prim, smallvec![operand]), prim.result())
    }

    pub fn binary(&mut self, prim: Prim, left: Value, right: Value) -> Value {
        self.push(Op::Prim(prim, smallvec![left, right]), prim.result())
    }

    /// An `i32` operation whose right operand is a constant.
    pub fn with_constant(&mut self, prim: Prim, left: Value, right: u32) -> Value {
        let right = self.i32(right);
        self.binary(prim, left, right)
    }

    /// Adds to an address, keeping its type.
    pub fn offset(&mut self, address: Value, bytes: Value) -> Value {
        self.push(Op::Prim(Prim::I32Add, smallvec![address, bytes]), self.function.ty(address))
    }

    /// The address of a place.
    pub fn address(&mut self, place: Place) -> Value {
        match place {
            Place::Local(local, offset) => self.push(Op::LocalAddress(local, offset), Ty::I32),
            Place::Memory(address, 0, _) => address,
            Place::Memory(address, offset, _) => {
                let offset = self.i32(offset);
                self.offset(address, offset)
            }
        }
    }

    pub fn load(&mut self, place: Place, access: Access) -> Value {
        self.push(Op::Load(place, access), access.ty())
    }

    pub fn load_immutable(&mut self, address: Value, offset: u32, access: Access) -> Value {
        self.load(Place::Memory(address, offset, Memory::Immutable), access)
    }

    pub fn store(&mut self, place: Place, access: Access, value: Value) {
        self.effect(Op::Store(place, access, value));
    }

    /// Appends a call and returns its results.
    pub fn call(&mut self, call: Call) -> Values {
        let results = call.signature.results.clone();
        if let [ty] = results[..] {
            return smallvec![self.push(Op::Call(Box::new(call)), ty)];
        }
        let call = self.push(Op::Call(Box::new(call)), Ty::Void);
        (0..).zip(results).map(|(index, ty)| self.push(Op::Result(call, index), ty)).collect()
    }

    pub fn call_direct(&mut self, callee: Symbol, signature: Signature, args: &[Value]) -> Values {
        self.call(Call { callee: Callee::Direct(callee), signature, args: args.into(), buffer: None, tail: false })
    }

    /// A block with the same handler and temperature as the current one.
    pub fn add_block(&mut self) -> Block {
        let block = self.function.add_block(self.function.blocks[self.block].handler);
        self.function.blocks[block].cold = self.function.blocks[self.block].cold;
        block
    }

    pub fn add_cold_block(&mut self) -> Block {
        let block = self.add_block();
        self.function.blocks[block].cold = true;
        block
    }

    pub fn end(&mut self, terminator: Terminator) {
        self.function.blocks[self.block].terminator = terminator;
    }

    pub fn jump(&mut self, target: Block, args: &[Value]) {
        self.end(Terminator::Jump(Edge { target, args: args.into() }));
    }

    pub fn branch(&mut self, condition: Value, taken: impl Into<Edge>, otherwise: impl Into<Edge>) {
        self.end(Terminator::Branch(condition, [taken.into(), otherwise.into()]));
    }

    /// Yields `shortcut` if `condition` holds, and else what `compute` builds.
    pub fn unless(
        &mut self,
        condition: Value,
        shortcut: Value,
        cold: bool,
        compute: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let join = self.add_block();
        let other = if cold { self.add_cold_block() } else { self.add_block() };
        self.branch(condition, Edge { target: join, args: smallvec![shortcut] }, other);
        self.block = other;
        let computed = compute(self);
        self.jump(join, &[computed]);
        self.block = join;
        let ty = if self.function.ty(shortcut) == Ty::Ref { Ty::Ref } else { self.function.ty(computed) };
        self.function.add_param(join, ty)
    }
}
