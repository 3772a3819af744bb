//! Chooses the blocks in which a root is stored: its own, or colder ones that cover its safepoints.

use cilica_ir::analysis::{Cfg, Dominators, Loops};
use cilica_ir::{Block, Function};
use smallvec::{SmallVec, smallvec};

use super::{Root, Stress};
use crate::Options;

/// How many stores in cold blocks are worth one on the hot path, outside a loop and inside one.
const MOST_STORES: usize = 3;
const MOST_STORES_IN_LOOP: usize = 8;

type Blocks = SmallVec<[Block; MOST_STORES_IN_LOOP]>;

pub struct Placement<'a> {
    function: &'a Function,
    cfg: &'a Cfg,
    options: &'a Options<'a>,
    stress: Option<Stress>,
    /// Many functions never need these.
    shape: Option<(Dominators, Loops)>,
}

impl<'a> Placement<'a> {
    pub fn new(function: &'a Function, cfg: &'a Cfg, options: &'a Options, stress: Option<Stress>) -> Self {
        Self { function, cfg, options, stress, shape: None }
    }

    pub fn choose(&mut self, root: &Root) -> Blocks {
        let whim = self.stress.map(|stress| stress.pick(root.value, 1, 4));
        // A store that takes its value straight from the definition is the shortest.
        let is_shortest = self.options.for_size && whim != Some(1);
        if !self.options.precise_lssa || is_shortest || root.sites[0] == root.home || whim == Some(0) {
            return smallvec![root.home];
        }
        let (dominators, loops) = &*self.shape.get_or_insert_with(|| {
            let dominators = Dominators::new(self.function, self.cfg);
            let loops = Loops::new(self.function, self.cfg, &dominators);
            (dominators, loops)
        });
        // A loop runs 8 times, and a cold block once in 256.
        let frequency = |block: Block| {
            1u64 << (3 * loops.depth(block).min(12) + if self.function.blocks[block].cold { 0 } else { 8 })
        };

        let mut common = root.sites[0];
        for &site in &root.sites {
            while common != root.home && !dominators.dominates(common, site) {
                common = dominators.idom(common).unwrap_or(root.home);
            }
        }
        // Of equals the first wins, which is the one that the fewest paths reach.
        let upward = |&block: &Block| dominators.idom(block).filter(|_| block != root.home);
        let single = std::iter::successors(Some(common), upward).min_by_key(|&block| frequency(block));
        let single = single.unwrap_or(root.home);

        let most = if loops.depth(single) == 0 { MOST_STORES } else { MOST_STORES_IN_LOOP };
        let mut several = Blocks::new();
        for &site in &root.sites {
            if !several.iter().any(|&earlier| dominators.dominates(earlier, site)) {
                several.push(site);
            }
            if several.len() > most {
                return smallvec![single];
            }
        }
        let is_faster = several.iter().map(|&block| frequency(block)).sum::<u64>() < frequency(single);
        if is_faster || whim == Some(1) { several } else { smallvec![single] }
    }
}
