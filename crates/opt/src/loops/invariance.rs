//! Which instructions do the same in every iteration of a loop.

use cilica_ir::{Block, Function, Memory, Op, Place, SecondaryMap, Value};

use crate::alias::{Effects, Exposure};
use crate::edit::{can_speculate, has_effect, table};

/// A loop with more writes than this is taken to write everything.
const MOST_WRITES: usize = 64;

/// Which values change within one loop at a time.
pub struct Invariance {
    exposure: Exposure,
    /// The header of the current loop, for each value that changes in it.
    varies_in: SecondaryMap<Value, Option<Block>>,
    header: Block,
    /// `None` if there are too many.
    writes: Option<Vec<Effects>>,
}

impl Invariance {
    pub fn new(function: &Function) -> Self {
        let varies_in = table(function.values.len());
        Self { exposure: Exposure::new(function), varies_in, header: function.entry(), writes: None }
    }

    /// Starts by taking every value of the loop to change.
    pub fn enter(&mut self, function: &Function, blocks: &[Block]) {
        self.header = blocks[0];
        let mut writes = Vec::new();
        for data in blocks.iter().map(|&block| &function.blocks[block]) {
            data.params.iter().chain(&data.insts).for_each(|&value| self.varies_in[value] = Some(self.header));
            let effects = data.insts.iter().map(|&inst| Effects::of(function.op(inst)));
            writes.extend(effects.filter(|effects| effects.opaque || effects.writes.is_some()));
        }
        self.writes = Some(writes).filter(|writes| writes.len() <= MOST_WRITES);
    }

    pub fn settle(&mut self, value: Value) {
        self.varies_in[value] = None;
    }

    /// Whether an operation does the same in every iteration, so that doing it once is enough.
    pub fn is_invariant(&self, function: &Function, op: &Op) -> bool {
        let mut has_settled_operands = true;
        op.for_each_operand(|operand| has_settled_operands &= self.varies_in[operand] != Some(self.header));
        has_settled_operands
            && match op {
                Op::Load(Place::Memory(_, _, Memory::Immutable), _) => true,
                Op::Load(..) if has_effect(op) => false,
                Op::Load(..) => Effects::of(op).reads.zip(self.writes.as_ref()).is_some_and(|(read, writes)| {
                    !writes.iter().any(|effects| self.exposure.may_write(function, effects, &read))
                }),
                Op::NullCheck(_) | Op::BoundsCheck(_) | Op::Check(..) | Op::InitClass(_) => true,
                Op::Prim(..) | Op::IsInstance(_) => true,
                _ => can_speculate(op),
            }
    }
}
