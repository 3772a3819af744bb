//! Which calls are worth inlining. Sizes are in the units of [`crate::cost`].

use std::rc::Rc;

use cilica_ir::analysis::Loops;
use cilica_ir::{Block, Op, Symbol, Value};

use super::Classes;
use super::summary::Summary;
use crate::unit::{Phase, Unit};
use crate::{Inlining, Kind, cost, objects};

/// Growth that is allowed for a hot call outside loops, in one, and in several.
const BY_LOOP_DEPTH: [u32; 3] = [20, 90, 130];
const FOR_AGGRESSIVE: u32 = 500;
const FOR_ONLY_CALL: u32 = 400;
/// A caller smaller than this may be a fast path, which its one slow callee would keep from being inlined in turn.
const SMALL_CALLER: u32 = 80;
const FOR_CONSTANT: u32 = 8;
/// For an argument that may leave memory once the callee is seen: a local's address or a new object.
const FOR_UNESCAPED: u32 = 40;
/// In a method that fuses: for a loop whose indirect calls would become direct, or a loop's step on a new object.
const FOR_FUSED_LOOP: u32 = 350;
/// There too: for a callee that hides a new object's class behind an interface, or a cold one that is given the object.
const FOR_FUSED_OBJECT: u32 = 60;
/// A caller stops growing at this size, or for `AggressiveInlining` at twice it.
const LARGEST_CALLER: u32 = 2000;
/// An interpreter's loop is large already, and lives on callees that add this little. For them it may grow threefold.
const ACCESSOR: u32 = 32;

/// Sets of parameters have one bit for each.
#[derive(Default)]
pub struct Site {
    call_cost: u32,
    depth: usize,
    is_hot: bool,
    is_aggressive: bool,
    is_only_call: bool,
    constants: u32,
    /// The parameters that get a local's address or a new object.
    unescaped: u64,

    // The rest are set only in a method that fuses.
    /// The parameters that get a new object.
    fresh: u64,
    /// Those that get a new or a frozen object.
    known: u64,
    /// The arguments that can have only one class, or are arrays.
    classes: Classes,
    /// The result is an object that could have several classes.
    has_open_result: bool,
}

impl Site {
    /// The classes for which it is worth preparing the callee anew.
    pub fn classes_for(&self, callee: &Summary) -> Classes {
        self.classes
            .iter()
            .copied()
            .filter(|(index, _)| (callee.tested | callee.dispatched) >> index & 1 != 0)
            .collect()
    }

    /// The largest callee to inline here, if it is otherwise like this one.
    fn limit(&self, callee: &Summary, fusion: u32) -> u32 {
        let &Summary { escaping, is_slow, .. } = callee;
        let freed = (self.unescaped & !escaping).count_ones().min(3);
        let growth = match self {
            Self { is_hot: true, is_aggressive: true, .. } => FOR_AGGRESSIVE,
            // An engine swaps in optimised code only when a function is entered, so a hot loop keeps its own.
            Self { is_only_call: true, is_hot, .. } if !(*is_hot && is_slow) => FOR_ONLY_CALL,
            Self { is_hot: true, .. } => {
                let base = BY_LOOP_DEPTH[self.depth.min(2)] + FOR_CONSTANT * self.constants.min(3);
                base / if is_slow { 2 } else { 1 } + FOR_UNESCAPED * freed
            }
            _ => 1 + self.constants + 4 * freed,
        };
        self.call_cost + growth + fusion
    }

    /// The growth that is allowed for bringing an iterator, its delegates and the loop over it into one method.
    fn fusion(&self, general: &Summary, special: &Summary) -> u32 {
        let keeps_object = self.fresh & !special.escaping != 0;
        if !self.is_hot {
            return if keeps_object { FOR_FUSED_OBJECT } else { 0 };
        }
        let resolved = general.dispatched & !special.dispatched | special.invoked & self.known;
        if special.has_loop && resolved != 0 || self.depth > 0 && self.fresh & 1 & !special.escaping != 0 {
            FOR_FUSED_LOOP
        } else if self.has_open_result && special.is_factory {
            FOR_FUSED_OBJECT
        } else {
            0
        }
    }

    fn greatest_fusion(&self) -> u32 {
        match self {
            Self { is_hot: true, known: 1.., .. } => FOR_FUSED_LOOP,
            Self { is_hot: true, classes, .. } if !classes.is_empty() => FOR_FUSED_LOOP,
            Self { fresh: 1.., .. } | Self { has_open_result: true, .. } => FOR_FUSED_OBJECT,
            _ => 0,
        }
    }
}

pub struct Policy {
    loops: Option<Rc<Loops>>,
    size: u32,
}

impl Policy {
    pub fn new(unit: &mut Unit) -> Self {
        Self { loops: unit.loops(), size: cost::of_function(&unit.function) }
    }

    pub fn depth(&self, block: Block) -> usize {
        self.loops.as_ref().map_or(0, |loops| loops.depth(block) as usize)
    }

    /// Describes a call, unless its callee is not even worth preparing.
    pub fn consider(&self, unit: &Unit, block: Block, inst: Value, callee: Symbol) -> Option<Site> {
        let (function, world, facts) = (&unit.function, unit.world, unit.world.method(callee));
        let Op::Call(call) = function.op(inst) else { return None };
        let may_cycle = callee == unit.method || unit.phase == Phase::Inlinee && facts.rank >= unit.facts.rank;
        if facts.inlining == Inlining::Never || may_cycle {
            return None;
        }
        let is_hot = !unit.for_size && !function.blocks[block].cold;
        // A call that came with an inlinee is no longer the only one.
        let is_only_call = facts.call_sites == 1 && unit.inline_rounds == 0;
        let mut site = Site {
            call_cost: cost::of_call(call),
            depth: self.depth(block),
            is_hot,
            is_aggressive: facts.inlining == Inlining::Aggressive,
            is_only_call: is_only_call
                && (unit.for_size || is_hot && self.depth(block) > 0 && self.size > SMALL_CALLER),
            unescaped: u64::from(matches!(call.buffer, Some(cilica_ir::Place::Local(..)))),
            ..Site::default()
        };
        let fuses = unit.fuses() && unit.phase != Phase::Inlinee;
        site.has_open_result = fuses && objects::is_open(function, world, inst);
        for (index, &arg) in (u32::from(call.buffer.is_some())..64).zip(&call.args) {
            match function.op(arg) {
                Op::Const(_) | Op::Vector(_) | Op::Symbol(..) => site.constants += 1,
                Op::LocalAddress(..) | Op::New(..) => site.unescaped |= 1 << index,
                _ => {}
            }
            if fuses && let Some(class) = objects::class(function, world, arg) {
                site.fresh |= u64::from(matches!(function.op(arg), Op::New(..))) << index;
                site.known |= u64::from(class.exact) << index;
                let is_sharp = world.only_class(class.symbol).is_some() || world.kind(class.symbol) == Kind::Array;
                site.classes.extend((is_hot && is_sharp).then_some((index, class.symbol)));
            }
        }
        let largest_il = 48 + 4 * site.limit(&Summary::default(), site.greatest_fusion());
        (site.is_aggressive || facts.il_size <= largest_il).then_some(site)
    }

    /// `callee` is what would be inlined, and `general` what it is without the site's classes.
    pub fn accepts(&mut self, unit: &mut Unit, site: &Site, general: &Summary, callee: &Summary) -> bool {
        let growth = callee.size.saturating_sub(site.call_cost);
        let weighed = if site.is_hot { callee.size - callee.cold_size / 2 } else { callee.size };
        let weighed = weighed + if callee.has_handler { 20 } else { 0 };
        let pays = growth == 0 || callee.returns && weighed <= site.limit(callee, site.fusion(general, callee));
        let is_accessor_in_loop = site.is_hot && site.depth > 0 && growth <= ACCESSOR;
        let largest = LARGEST_CALLER * if is_accessor_in_loop { 3 } else { 1 + u32::from(site.is_aggressive) };
        let has_room = growth <= 2 || self.size + growth <= largest;
        let accepted = callee.can_inline && has_room && pays != unit.by_chance(4);
        if accepted {
            self.size += growth;
        }
        accepted
    }
}
