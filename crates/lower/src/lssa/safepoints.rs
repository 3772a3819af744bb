//! Where a function's calls can collect.

use cilica_ir::analysis::Groups;
use cilica_ir::{Block, EntityRef, Function, SecondaryMap, Value};

use crate::effects::Summaries;

/// A place in a block: 0 is its start, and the instruction with index *i* is at *i* + 1.
pub type Position = u32;
pub const START: Position = 0;
pub const END: Position = Position::MAX;

pub struct Safepoints {
    /// The calls that can collect and return, by block.
    returning: Groups<(Position, Value)>,
    /// A call that can collect before the block's handler runs.
    before_handler: SecondaryMap<Block, Option<Value>>,
}

impl Safepoints {
    /// None if the function has no safepoint.
    pub fn new(function: &Function, summaries: &Summaries) -> Option<Self> {
        let (mut returning, mut before_handler) = (Vec::new(), SecondaryMap::<_, Option<Value>>::new());
        for (block, data) in function.blocks.iter() {
            for (position, &inst) in (1..).zip(&data.insts) {
                let effects = summaries.of_op(function.op(inst));
                if effects.collects {
                    returning.push((block.as_u32(), (position, inst)));
                }
                if effects.ever_collects && data.handler.is_some() {
                    before_handler[block].get_or_insert(inst);
                }
            }
        }
        let any = !returning.is_empty() || before_handler.values().any(Option::is_some);
        any.then(|| Self { returning: Groups::new(function.blocks.len(), &returning), before_handler })
    }

    /// The first call strictly between two positions that can collect and return.
    pub fn between(&self, block: Block, start: Position, end: Position) -> Option<Value> {
        let calls = self.returning.get(block.index());
        calls.get(calls.partition_point(|call| call.0 <= start)).filter(|call| call.0 < end).map(|call| call.1)
    }

    pub fn before_handler(&self, block: Block) -> Option<Value> {
        self.before_handler[block]
    }
}
