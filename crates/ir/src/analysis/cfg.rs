//! Which blocks are reachable, in what order, and from where.

use super::Groups;
use crate::{Block, EntityRef, Function};

const UNREACHED: u32 = u32::MAX;

pub struct Cfg {
    /// The reachable blocks in reverse postorder, handlers included. A block's first edge tends to come first.
    pub order: Vec<Block>,
    positions: Vec<u32>,
    predecessors: Groups<Block>,
}

impl Cfg {
    pub fn new(function: &Function) -> Self {
        let mut positions = vec![UNREACHED; function.blocks.len()];
        let mut order = Vec::with_capacity(positions.len());
        let visit = |block: Block| (block, function.blocks[block].terminator.edges().len() + 1);
        let mut stack = vec![visit(function.entry())];
        positions[function.entry().index()] = 0;
        while let Some((block, left)) = stack.last_mut() {
            if *left == 0 {
                order.push(*block);
                stack.pop();
                continue;
            }
            *left -= 1;
            let data = &function.blocks[*block];
            let next = data.terminator.edges().get(*left).map(|edge| edge.target).or(data.handler);
            if let Some(next) = next.filter(|next| positions[next.index()] == UNREACHED) {
                positions[next.index()] = 0;
                stack.push(visit(next));
            }
        }
        order.reverse();

        let mut edges = Vec::with_capacity(order.len() * 2);
        for (position, &block) in (0..).zip(&order) {
            positions[block.index()] = position;
            let data = &function.blocks[block];
            let targets = data.terminator.edges().iter().map(|edge| edge.target).chain(data.handler);
            edges.extend(targets.map(|target| (target.as_u32(), block)));
        }
        Self { predecessors: Groups::new(positions.len(), &edges), order, positions }
    }

    /// A reachable block's index in `order`.
    pub fn position(&self, block: Block) -> usize {
        self.positions[block.index()] as usize
    }

    pub fn is_reachable(&self, block: Block) -> bool {
        self.positions.get(block.index()).is_some_and(|&position| position != UNREACHED)
    }

    /// One reachable block for each edge that leads here, exceptional ones included, in reverse postorder.
    pub fn predecessors(&self, block: Block) -> &[Block] {
        self.predecessors.get(block.index())
    }
}
