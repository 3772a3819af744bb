//! Functions, blocks and the edges between them.

use std::sync::Arc;

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};
use smallvec::SmallVec;

use crate::debug::Description;
use crate::{Layout, Op, Signature, Site, Symbol, Ty, Values};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(u32);
entity_impl!(Value, "v");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Block(u32);
entity_impl!(Block, "b");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Local(u32);
entity_impl!(Local, "l");

#[derive(Clone, Debug)]
pub struct ValueData {
    pub op: Op,
    pub ty: Ty,
    /// For an object reference, a type of which it is an instance unless it is null.
    pub class: Option<Symbol>,
    /// The statement that it comes from. This fits in what would be padding.
    pub site: Site,
}

/// A variable. Its bytes are undefined until they are stored.
#[derive(Clone, Debug)]
pub struct LocalData {
    pub layout: Arc<Layout>,
    /// It holds an object in place for raw pointers, so it lives in the frame and no store to it is dead.
    pub pinned: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    pub target: Block,
    pub args: Values,
}

impl From<Block> for Edge {
    fn from(target: Block) -> Self {
        Self { target, args: Values::new() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Terminator {
    Jump(Edge),
    /// Takes the first edge if the value is not zero.
    Branch(Value, [Edge; 2]),
    /// Takes the edge with this index, or the last edge if there is none.
    Switch(Value, Vec<Edge>),
    Return(Values),
    /// Passes control to this block's handler, or else to the caller's. The exception itself is in memory.
    Unwind,
    /// Follows a call that does not return.
    #[default]
    Unreachable,
}

impl Terminator {
    pub fn edges(&self) -> &[Edge] {
        match self {
            Self::Jump(edge) => std::slice::from_ref(edge),
            Self::Branch(_, edges) => edges,
            Self::Switch(_, edges) => edges,
            Self::Return(_) | Self::Unwind | Self::Unreachable => &[],
        }
    }

    pub fn edges_mut(&mut self) -> &mut [Edge] {
        match self {
            Self::Jump(edge) => std::slice::from_mut(edge),
            Self::Branch(_, edges) => edges,
            Self::Switch(_, edges) => edges,
            Self::Return(_) | Self::Unwind | Self::Unreachable => &mut [],
        }
    }

    pub fn for_each_operand(&self, mut visit: impl FnMut(Value)) {
        match self {
            Self::Branch(value, _) | Self::Switch(value, _) => visit(*value),
            Self::Return(values) => values.iter().copied().for_each(&mut visit),
            Self::Jump(_) | Self::Unwind | Self::Unreachable => {}
        }
        self.edges().iter().flat_map(|edge| &edge.args).copied().for_each(visit);
    }

    pub fn for_each_operand_mut(&mut self, mut visit: impl FnMut(&mut Value)) {
        match self {
            Self::Branch(value, _) | Self::Switch(value, _) => visit(value),
            Self::Return(values) => values.iter_mut().for_each(&mut visit),
            Self::Jump(_) | Self::Unwind | Self::Unreachable => {}
        }
        self.edges_mut().iter_mut().flat_map(|edge| &mut edge.args).for_each(visit);
    }
}

#[derive(Clone, Debug, Default)]
pub struct BlockData {
    pub params: Values,
    pub insts: Vec<Value>,
    pub terminator: Terminator,
    /// Where control goes if an instruction here throws. For dominance the edge leaves from just *before* this block,
    /// so the handler sees none of its values or facts; for liveness and for locals it leaves from each instruction
    /// that can throw. A handler has no parameters, and no other kind of edge leads to it.
    pub handler: Option<Block>,
    /// Rarely run.
    pub cold: bool,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub signature: Signature,
    /// Blocks that cannot be reached may remain, and are ignored.
    pub blocks: PrimaryMap<Block, BlockData>,
    /// Values that no block lists may remain, and are ignored.
    pub values: PrimaryMap<Value, ValueData>,
    pub locals: PrimaryMap<Local, LocalData>,
    /// The site that new values get. It is `NONE` between passes.
    pub site: Site,
    pub description: Option<Box<Description>>,
}

impl Function {
    /// A function with only its entry block, whose parameters are the function's.
    pub fn new(signature: Signature) -> Self {
        let params = signature.params.clone();
        let mut function = Self {
            signature,
            blocks: PrimaryMap::new(),
            values: PrimaryMap::new(),
            locals: PrimaryMap::new(),
            site: Site::NONE,
            description: None,
        };
        let entry = function.add_block(None);
        for ty in params {
            function.add_param(entry, ty);
        }
        function
    }

    /// No edge leads to the entry, and it has no handler.
    pub fn entry(&self) -> Block {
        Block::new(0)
    }

    pub fn params(&self) -> &[Value] {
        &self.blocks[self.entry()].params
    }

    pub fn add_block(&mut self, handler: Option<Block>) -> Block {
        self.blocks.push(BlockData { handler, ..BlockData::default() })
    }

    pub fn add_param(&mut self, block: Block, ty: Ty) -> Value {
        let value = self.add_value(Op::Param, ty);
        self.blocks[block].params.push(value);
        value
    }

    /// Makes a value that is in no block yet.
    pub fn add_value(&mut self, op: Op, ty: Ty) -> Value {
        self.values.push(ValueData { op, ty, class: None, site: self.site })
    }

    pub fn add_local(&mut self, layout: Arc<Layout>) -> Local {
        self.locals.push(LocalData { layout, pinned: false })
    }

    pub fn op(&self, value: Value) -> &Op {
        &self.values[value].op
    }

    pub fn ty(&self, value: Value) -> Ty {
        self.values[value].ty
    }

    pub fn constant(&self, value: Value) -> Option<u64> {
        match self.op(value) {
            Op::Const(bits) => Some(*bits),
            _ => None,
        }
    }

    /// The targets of a block's edges, then its handler. There may be repeats.
    pub fn successors(&self, block: Block) -> SmallVec<[Block; 4]> {
        let data = &self.blocks[block];
        data.terminator.edges().iter().map(|edge| edge.target).chain(data.handler).collect()
    }

    /// Follows aliases.
    pub fn resolve(&self, mut value: Value) -> Value {
        while let Op::Alias(target) = self.values[value].op {
            value = target;
        }
        value
    }

    /// Takes aliases out of the blocks, and points every operand at what it stands for.
    pub fn resolve_aliases(&mut self) {
        let mut targets: Vec<Value> = self.values.keys().collect();
        for value in self.values.keys() {
            let mut end = value;
            while let Op::Alias(next) = self.values[end].op {
                end = next;
            }
            // Shortening the chain keeps the whole walk linear.
            let mut link = value;
            while let Op::Alias(next) = &mut self.values[link].op {
                link = std::mem::replace(next, end);
            }
            targets[value.index()] = end;
        }
        for block in self.blocks.values_mut() {
            block.insts.retain(|inst| targets[inst.index()] == *inst);
            for &inst in &block.insts {
                self.values[inst].op.for_each_operand_mut(|operand| *operand = targets[operand.index()]);
            }
            block.terminator.for_each_operand_mut(|operand| *operand = targets[operand.index()]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_site_takes_no_room() {
        assert_eq!(size_of::<ValueData>(), size_of::<(Op, Ty, Option<Symbol>)>());
    }
}
