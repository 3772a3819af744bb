//! Where a local is live, found one local at a time so that the cost is the size of its live range.

use cilica_ir::analysis::Cfg;
use cilica_ir::{Block, EntityRef, Function, Local};
use smallvec::SmallVec;

/// The blocks that mention one local. They must be visited one at a time, each from its start.
#[derive(Clone, Default)]
pub struct Mentions {
    /// Blocks that read it before they overwrite it.
    pub readers: SmallVec<[Block; 4]>,
    /// Blocks that overwrite all of it.
    pub writers: SmallVec<[Block; 4]>,
}

impl Mentions {
    pub fn read(&mut self, block: Block) {
        if self.writers.last() != Some(&block) && self.readers.last() != Some(&block) {
            self.readers.push(block);
        }
    }

    pub fn overwrite(&mut self, block: Block) {
        if self.writers.last() != Some(&block) {
            self.writers.push(block);
        }
    }
}

/// Marks are stamped with their local, so they need no clearing.
pub struct LiveRange {
    live_in: Vec<Option<Local>>,
    overwritten: Vec<Option<Local>>,
    /// The blocks at whose start the latest local is live.
    pub blocks: Vec<Block>,
}

impl LiveRange {
    pub fn new(function: &Function) -> Self {
        let marks = vec![None; function.blocks.len()];
        Self { live_in: marks.clone(), overwritten: marks, blocks: Vec::new() }
    }

    /// What a handler reads is live throughout each block that it handles.
    pub fn compute(&mut self, function: &Function, cfg: &Cfg, local: Local, mentions: &Mentions) {
        self.blocks.clear();
        mentions.writers.iter().for_each(|block| self.overwritten[block.index()] = Some(local));
        mentions.readers.iter().for_each(|&block| self.add(local, block));
        let mut next = 0;
        while let Some(&block) = self.blocks.get(next) {
            next += 1;
            for &from in cfg.predecessors(block) {
                if self.overwritten[from.index()] != Some(local) || function.blocks[from].handler == Some(block) {
                    self.add(local, from);
                }
            }
        }
    }

    fn add(&mut self, local: Local, block: Block) {
        if self.live_in[block.index()].replace(local) != Some(local) {
            self.blocks.push(block);
        }
    }

    pub fn is_live_in(&self, local: Local, block: Block) -> bool {
        self.live_in[block.index()] == Some(local)
    }
}
