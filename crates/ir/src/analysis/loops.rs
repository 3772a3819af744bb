//! Natural loops. A cycle with several entries is not one.

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};

use super::{Cfg, Dominators};
use crate::{Block, Function};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Loop(u32);
entity_impl!(Loop, "loop");

struct LoopData {
    header: Block,
    parent: Option<Loop>,
    depth: u32,
    /// The pre-order number in the tree of loops, and the size of the subtree.
    number: u32,
    size: u32,
}

/// A loop is entered only at its header, which [`Dominators::starts_before`] its every block. Cycles through handlers
/// count, so a handler may be in a loop whose header does not dominate it, and may itself be a header.
pub struct Loops {
    loops: PrimaryMap<Loop, LoopData>,
    innermost: SecondaryMap<Block, Option<Loop>>,
}

impl Loops {
    pub fn new(_function: &Function, cfg: &Cfg, dominators: &Dominators) -> Self {
        let mut this = Self { loops: PrimaryMap::new(), innermost: SecondaryMap::new() };
        // A union-find forest, from each loop towards the outermost one found so far that holds it.
        let mut outer: PrimaryMap<Loop, Loop> = PrimaryMap::new();
        let mut work: Vec<Block> = Vec::new();
        for &header in cfg.order.iter().rev() {
            work.extend(cfg.predecessors(header).iter().filter(|&&from| dominators.starts_before(header, from)));
            if work.is_empty() {
                continue;
            }
            let id = this.loops.push(LoopData { header, parent: None, depth: 1, number: 0, size: 1 });
            outer.push(id);
            this.innermost[header] = Some(id);
            while let Some(block) = work.pop() {
                let Some(mut inner) = this.innermost[block] else {
                    this.innermost[block] = Some(id);
                    work.extend(cfg.predecessors(block));
                    continue;
                };
                while outer[inner] != inner {
                    outer[inner] = outer[outer[inner]];
                    inner = outer[inner];
                }
                if inner != id {
                    outer[inner] = id;
                    this.loops[inner].parent = Some(id);
                    this.loops[id].size += this.loops[inner].size;
                    work.extend(cfg.predecessors(this.loops[inner].header));
                }
            }
        }
        this.number();
        this
    }

    fn number(&mut self) {
        let mut next_root = 0;
        let mut next_child: SecondaryMap<Loop, u32> = SecondaryMap::new();
        for id in self.loops.keys().rev() {
            let parent = self.loops[id].parent;
            self.loops[id].depth += parent.map_or(0, |parent| self.loops[parent].depth);
            let next = parent.map_or(&mut next_root, |parent| &mut next_child[parent]);
            self.loops[id].number = *next;
            *next += self.loops[id].size;
            next_child[id] = self.loops[id].number + 1;
        }
    }

    pub fn innermost(&self, block: Block) -> Option<Loop> {
        self.innermost[block]
    }

    pub fn header(&self, id: Loop) -> Block {
        self.loops[id].header
    }

    pub fn parent(&self, id: Loop) -> Option<Loop> {
        self.loops[id].parent
    }

    /// Whether a block is in this loop or in one nested in it.
    pub fn contains(&self, id: Loop, block: Block) -> bool {
        let data = &self.loops[id];
        self.innermost[block].is_some_and(|inner| self.loops[inner].number.wrapping_sub(data.number) < data.size)
    }

    /// How many loops hold a block.
    pub fn depth(&self, block: Block) -> u32 {
        self.innermost[block].map_or(0, |id| self.loops[id].depth)
    }

    /// Every loop, each before the one that holds it.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Loop> + ExactSizeIterator + use<> {
        self.loops.keys()
    }
}
