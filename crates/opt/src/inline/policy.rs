//! Which calls are worth inlining. Sizes are in the units of [`crate::cost`].

use std::rc::Rc;

use cilica_ir::analysis::Loops;
use cilica_ir::{Block, Callee, EntityRef, Function, Op, Symbol, Terminator, Value};

use crate::edit::insts;
use crate::unit::{Phase, Unit};
use crate::{Inlining, cost};

/// Growth that is allowed for a hot call outside loops, in one, and in several.
const BY_LOOP_DEPTH: [u32; 3] = [20, 90, 130];
const FOR_AGGRESSIVE: u32 = 500;
const FOR_ONLY_CALL: u32 = 400;
/// A caller smaller than this may be a fast path, which its one slow callee would keep from being inlined in turn.
const SMALL_CALLER: u32 = 80;
const FOR_CONSTANT: u32 = 8;
/// For an argument that may leave memory once the callee is seen: a local's address or a new object.
const FOR_UNESCAPED: u32 = 40;
/// A caller stops growing at this size, or for `AggressiveInlining` at twice it.
const LARGEST_CALLER: u32 = 2000;
/// An interpreter's loop is large already, and lives on callees that add this little. For them it may grow threefold.
const ACCESSOR: u32 = 32;

#[derive(Default)]
pub struct Summary {
    pub can_inline: bool,
    size: u32,
    cold_size: u32,
    returns: bool,
    /// It loops or makes several calls, beside which one more call costs little.
    is_slow: bool,
    has_handler: bool,
    /// One bit for each parameter that is passed on or stored, so that inlining would not keep it from escaping.
    escaping: u64,
}

impl Summary {
    pub fn new(method: Symbol, body: &Function) -> Self {
        let blocks = || body.blocks.values();
        let size = cost::of_function(body);
        let forbids = |op: &Op| match op {
            Op::Call(call) => call.tail || call.callee == Callee::Direct(method),
            _ => matches!(op, Op::StackAlloc(_)),
        };
        let mut escaping = 0;
        for (_, op) in insts(body) {
            let passed = match op {
                Op::Call(call) if matches!(call.callee, Callee::Direct(_)) => &call.args[..],
                _ => &[],
            };
            // The body is compact, so its parameters are its first values.
            passed
                .iter()
                .filter(|arg| arg.index() < body.params().len().min(64))
                .for_each(|arg| escaping |= 1 << arg.index());
        }
        let has_loop =
            body.blocks.iter().any(|(block, data)| data.terminator.edges().iter().any(|edge| edge.target <= block));
        let hot_insts = blocks().filter(|block| !block.cold).flat_map(|block| &block.insts);
        let hot_calls = hot_insts.filter(|&&inst| matches!(body.op(inst), Op::Call(_) | Op::NewArray(..)));
        Self {
            can_inline: size <= 2 * FOR_AGGRESSIVE && !insts(body).any(|(_, op)| forbids(op)),
            size,
            cold_size: blocks().filter(|block| block.cold).map(|block| cost::of_block(body, block)).sum(),
            returns: blocks().any(|block| matches!(block.terminator, Terminator::Return(_))),
            is_slow: has_loop || hot_calls.count() > 4,
            has_handler: blocks().any(|block| block.handler.is_some()),
            escaping,
        }
    }
}

pub struct Site {
    call_cost: u32,
    depth: usize,
    is_hot: bool,
    is_aggressive: bool,
    is_only_call: bool,
    constants: u32,
    /// One bit for each parameter that gets a local's address or a new object.
    unescaped: u64,
}

impl Site {
    /// The largest callee to inline here, if it is otherwise like this one.
    fn limit(&self, callee: &Summary) -> u32 {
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
        self.call_cost + growth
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
        let (function, facts) = (&unit.function, unit.world.method(callee));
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
            constants: 0,
            unescaped: u64::from(matches!(call.buffer, Some(cilica_ir::Place::Local(..)))),
        };
        for (index, &arg) in (u32::from(call.buffer.is_some())..64).zip(&call.args) {
            match function.op(arg) {
                Op::Const(_) | Op::Vector(_) | Op::Symbol(..) => site.constants += 1,
                Op::LocalAddress(..) | Op::New(..) => site.unescaped |= 1 << index,
                _ => {}
            }
        }
        (site.is_aggressive || facts.il_size <= 48 + 4 * site.limit(&Summary::default())).then_some(site)
    }

    pub fn accepts(&mut self, unit: &mut Unit, site: &Site, callee: &Summary) -> bool {
        let growth = callee.size.saturating_sub(site.call_cost);
        let weighed = if site.is_hot { callee.size - callee.cold_size / 2 } else { callee.size };
        let weighed = weighed + if callee.has_handler { 20 } else { 0 };
        let pays = growth == 0 || callee.returns && weighed <= site.limit(callee);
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
