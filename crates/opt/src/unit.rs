//! One function on its way through the pipeline, with the analyses that passes share.

use std::rc::Rc;

use cilica_ir::analysis::{Cfg, Dominators, Loops};
use cilica_ir::{BlockData, Function, Symbol};

use crate::pipeline::{Pass, PassSet};
use crate::{MethodFacts, Optimizer, World};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// The result will be copied into callers, so it must keep the shapes that their passes recognise.
    Inlinee,
    /// The result will be emitted, and calls may still be inlined.
    Growing,
    /// The result will be emitted, and inlining is over.
    Finishing,
}

pub struct Unit<'a> {
    pub function: Function,
    pub method: Symbol,
    pub facts: MethodFacts,
    pub optimizer: &'a Optimizer<'a>,
    pub world: &'a dyn World,
    pub for_size: bool,
    pub phase: Phase,
    pub enabled: PassSet,
    /// How many times `inline` has changed the function.
    pub inline_rounds: u32,
    /// How many regions `split-merges` has copied.
    pub splits: u32,
    /// `ssa` has had to leave some locals.
    pub is_crowded: bool,
    /// An error met while preparing an inlinee.
    pub failure: Option<String>,
    /// The state of the random sequence, under stress.
    pub stress: Option<u64>,
    cfg: Option<Rc<Cfg>>,
    dominators: Option<Rc<Dominators>>,
    loops: Option<Rc<Loops>>,
}

impl<'a> Unit<'a> {
    pub fn new(optimizer: &'a Optimizer<'a>, method: Symbol, function: Function, phase: Phase) -> Self {
        Self {
            function,
            method,
            facts: optimizer.world.method(method),
            optimizer,
            world: optimizer.world,
            for_size: optimizer.options.for_size,
            phase,
            enabled: optimizer.enabled,
            inline_rounds: 0,
            splits: 0,
            is_crowded: false,
            failure: None,
            stress: None,
            cfg: None,
            dominators: None,
            loops: None,
        }
    }

    pub fn is_enabled(&self, pass: Pass) -> bool {
        self.enabled.contains(pass)
    }

    /// Whether to spend size on bringing iterators and delegates into their loops. Without a profile, the best guess at
    /// what is hot is the program's own code.
    pub fn fuses(&self) -> bool {
        self.facts.is_own && !self.for_size && self.is_enabled(Pass::Fuse)
    }

    /// Under stress, true once in `times`; otherwise false.
    pub fn by_chance(&mut self, times: u64) -> bool {
        let Some(state) = &mut self.stress else { return false };
        *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(*state).is_multiple_of(times)
    }

    /// Also empties the blocks that cannot be reached, so that a pass may then walk all blocks in any order.
    pub fn cfg(&mut self) -> Rc<Cfg> {
        let function = &mut self.function;
        let cfg = self.cfg.get_or_insert_with(|| {
            let cfg = Cfg::new(function);
            for (block, data) in function.blocks.iter_mut() {
                if !cfg.is_reachable(block) {
                    *data = BlockData::default();
                }
            }
            Rc::new(cfg)
        });
        cfg.clone()
    }

    pub fn dominators(&mut self) -> Rc<Dominators> {
        let cfg = self.cfg();
        self.dominators.get_or_insert_with(|| Rc::new(Dominators::new(&self.function, &cfg))).clone()
    }

    /// `None` if the function has no cycle.
    pub fn loops(&mut self) -> Option<Rc<Loops>> {
        let cfg = self.cfg();
        if self.loops.is_none() && cfg.order.iter().any(|&block| crate::flow::is_reentered(&cfg, block)) {
            let dominators = self.dominators();
            self.loops = Some(Rc::new(Loops::new(&self.function, &cfg, &dominators)));
        }
        self.loops.clone()
    }

    /// Must follow any change to blocks, edges or handlers.
    pub fn flow_changed(&mut self) {
        (self.cfg, self.dominators, self.loops) = (None, None, None);
    }
}

/// SplitMix64's finaliser.
pub fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
