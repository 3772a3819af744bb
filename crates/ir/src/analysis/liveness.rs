//! Which values are live between blocks. The time is proportional to the size of the answer.

use super::{Cfg, Groups};
use crate::{Block, EntityRef, Function, Value};

/// An edge's arguments are uses in the block that it leaves, and a block's parameters are defined in that block.
/// What is live into a handler is live into and out of each block that it handles.
pub struct Liveness {
    live_in: Groups<Value>,
    live_out: Groups<Value>,
}

impl Liveness {
    pub fn new(function: &Function, cfg: &Cfg, tracked: impl Fn(Value) -> bool) -> Self {
        let mut homes = vec![function.entry(); function.values.len()];
        let mut uses = Vec::new();
        for &block in &cfg.order {
            let data = &function.blocks[block];
            for value in data.params.iter().chain(&data.insts) {
                homes[value.index()] = block;
            }
            // Definitions come before their uses in this order.
            let mut note = |value: Value| {
                if homes[value.index()] != block && tracked(value) {
                    uses.push((value.as_u32(), block));
                }
            };
            for &inst in &data.insts {
                function.op(inst).for_each_operand(&mut note);
            }
            data.terminator.for_each_operand(note);
        }
        let uses = Groups::new(homes.len(), &uses);

        let blocks = function.blocks.len();
        let (mut live_in, mut live_out) = (Vec::new(), Vec::new());
        let (mut last_in, mut last_out) = (vec![None; blocks], vec![None; blocks]);
        let mut work: Vec<Block> = Vec::new();
        for value in function.values.keys() {
            work.extend(uses.get(value.index()));
            while let Some(block) = work.pop() {
                if last_in[block.index()].replace(value) == Some(value) {
                    continue;
                }
                live_in.push((block.as_u32(), value));
                for &from in cfg.predecessors(block) {
                    if last_out[from.index()].replace(value) != Some(value) {
                        live_out.push((from.as_u32(), value));
                        work.extend((from != homes[value.index()]).then_some(from));
                    }
                }
            }
        }
        Self { live_in: Groups::new(blocks, &live_in), live_out: Groups::new(blocks, &live_out) }
    }

    /// Sorted.
    pub fn live_in(&self, block: Block) -> &[Value] {
        self.live_in.get(block.index())
    }

    /// Sorted.
    pub fn live_out(&self, block: Block) -> &[Value] {
        self.live_out.get(block.index())
    }
}
