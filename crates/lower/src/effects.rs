//! What each function can do, found by propagating over the whole call graph.

use cilica_ir::analysis::{Cfg, Groups};
use cilica_ir::{
    Access, Block, Callee, Definition, EntityRef, EntitySet, Fault, Function, Global, Op, Program, Signature, Symbol,
    Terminator,
};
use rayon::prelude::*;

use crate::locals::Homes;
use crate::{Helpers, Options};

/// How many calls away a function may be and still count as asking for a collection. A rare one deep in a library
/// must not slow all its callers.
const FORCING_CALLS: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    pub throws: bool,
    /// It can collect and then return.
    pub collects: bool,
    /// It can collect, if only on its way to a throw.
    pub ever_collects: bool,
    /// It needs to know where the shadow stack ends.
    pub uses_stack: bool,
    /// It is not managed, so it takes no shadow pointer and does not root its arguments.
    pub foreign: bool,
    pub never_returns: bool,
}

impl Effects {
    const UNKNOWN: Self = Self {
        throws: true,
        collects: true,
        ever_collects: true,
        uses_stack: true,
        foreign: false,
        never_returns: false,
    };

    fn absorb(&mut self, callee: Self, site: Site) {
        self.throws |= callee.throws && !site.is_handled;
        self.collects |= callee.collects && site.can_return;
        self.collects |= callee.ever_collects && callee.throws && site.handler_can_return;
        self.ever_collects |= callee.ever_collects;
        self.uses_stack |= callee.uses_stack;
    }
}

/// What can follow a call.
#[derive(Clone, Copy)]
struct Site {
    is_handled: bool,
    can_return: bool,
    handler_can_return: bool,
}

/// What one definition contributes.
#[derive(Default)]
struct Survey {
    effects: Effects,
    calls: Vec<(Symbol, Site)>,
    addresses: Vec<Symbol>,
}

pub struct Summaries {
    effects: Vec<Effects>,
    address_taken: EntitySet<Symbol>,
    exports: EntitySet<Symbol>,
    /// The runtime's entry for `GC.Collect`, and its near callers.
    forcing: EntitySet<Symbol>,
    /// As in [`cilica_ir::Facts`].
    pub take_only_objects: EntitySet<Symbol>,
    pub give_only_objects: EntitySet<Symbol>,
    helpers: Helpers,
}

impl Summaries {
    /// `returns` and `homes` are indexed by symbol.
    pub fn new(
        program: &Program,
        helpers: &Helpers,
        options: &Options,
        returns: &[bool],
        homes: &[Homes],
    ) -> Result<Self, String> {
        let survey = |index| survey(program, Symbol::new(index), &homes[index], helpers, options);
        let surveys: Vec<_> = (0..homes.len()).into_par_iter().map(survey).collect();
        let mut exports = EntitySet::new();
        exports.extend(program.exports.iter().map(|export| export.1).chain(program.callbacks.iter().copied()));
        let having = |fact: fn(&cilica_ir::Facts) -> bool| {
            let mut set = EntitySet::new();
            set.extend(program.facts.iter().filter(|(_, facts)| fact(facts)).map(|(symbol, _)| symbol));
            set
        };
        let mut this = Self {
            effects: Vec::new(),
            address_taken: EntitySet::new(),
            exports,
            forcing: EntitySet::new(),
            take_only_objects: having(|facts| facts.takes_only_objects),
            give_only_objects: having(|facts| facts.gives_only_objects),
            helpers: *helpers,
        };
        let mut calls = Vec::new();
        for (caller, survey) in surveys.into_iter().enumerate() {
            let survey = survey
                .map_err(|error| format!("cannot lower {} (summaries): {error}", program.names[Symbol::new(caller)]))?;
            let never_returns = !returns[caller] || helpers.faults.contains(&Symbol::new(caller));
            this.effects.push(Effects { never_returns, ..survey.effects });
            this.address_taken.extend(survey.addresses);
            calls.extend(survey.calls.iter().map(|&(callee, site)| (callee.as_u32(), (caller as u32, site))));
        }
        let callers = Groups::new(homes.len(), &calls);
        for (symbol, definition) in program.definitions.iter() {
            let (name, taken) = (&program.names[symbol], this.address_taken.contains(symbol));
            let is_misused = || taken && !program.callbacks.contains(&symbol);
            if this.is_export(symbol) && (is_misused() || !callers.get(symbol.index()).is_empty()) {
                return Err(format!(
                    "cannot lower {name}: an export is also used inside the program; export a wrapper"
                ));
            }
            if taken && matches!(definition, Definition::Import { .. }) {
                return Err(format!("cannot lower {name}: the address of an import is taken; take a wrapper's"));
            }
        }
        this.propagate(&callers);
        let mut level: Vec<Symbol> =
            program.definitions.keys().filter(|&own| program.names[own] == cilica_ir::COLLECT).collect();
        for _ in 0..=FORCING_CALLS {
            level.retain(|&symbol| this.forcing.insert(symbol));
            level =
                level.iter().flat_map(|own| callers.get(own.index())).map(|call| Symbol::from_u32(call.0)).collect();
        }
        Ok(this)
    }

    pub fn is_forcing(&self, function: Symbol) -> bool {
        self.forcing.contains(function)
    }

    /// Whether it is a call on the way to a collection that the program asks for.
    pub fn forces_collection(&self, op: &Op) -> bool {
        matches!(op, Op::Call(call) if matches!(call.callee, Callee::Direct(callee) if self.forcing.contains(callee)))
    }

    /// Each function is revisited at most once for each of its flags.
    fn propagate(&mut self, callers: &Groups<(u32, Site)>) {
        let mut work: Vec<usize> = (0..self.effects.len()).collect();
        while let Some(callee) = work.pop() {
            for &(caller, site) in callers.get(callee) {
                let (caller, inner) = (caller as usize, self.effects[callee]);
                let before = self.effects[caller];
                self.effects[caller].absorb(inner, site);
                if self.effects[caller] != before {
                    work.push(caller);
                }
            }
        }
    }

    pub fn of(&self, symbol: Symbol) -> Effects {
        self.effects[symbol.index()]
    }

    pub fn of_op(&self, op: &Op) -> Effects {
        match callee(op, &self.helpers) {
            Some(Callee::Direct(symbol)) => self.of(symbol),
            Some(_) => Effects::UNKNOWN,
            None => Effects::default(),
        }
    }

    pub fn is_export(&self, symbol: Symbol) -> bool {
        self.exports.contains(symbol)
    }

    /// Whether a function's first parameter is the shadow pointer.
    pub fn takes_pointer(&self, symbol: Symbol) -> bool {
        let effects = self.of(symbol);
        !effects.foreign && !self.is_export(symbol) && (effects.uses_stack || self.address_taken.contains(symbol))
    }
}

/// What an operation calls, or will call once it is expanded.
fn callee(op: &Op, helpers: &Helpers) -> Option<Callee> {
    Some(Callee::Direct(match op {
        Op::Call(call) => return Some(call.callee.clone()),
        Op::NullCheck(_) => helpers.faults[Fault::NullReference as usize],
        Op::BoundsCheck(_) => helpers.faults[Fault::IndexOutOfRange as usize],
        Op::Check(_, fault) => helpers.faults[*fault as usize],
        Op::New(..) => helpers.allocate,
        Op::NewArray(..) => helpers.allocate_array,
        _ => return None,
    }))
}

fn survey(
    program: &Program,
    symbol: Symbol,
    homes: &Homes,
    helpers: &Helpers,
    options: &Options,
) -> Result<Survey, String> {
    let mut survey = Survey::default();
    match &program.definitions[symbol] {
        Definition::Function(function) => {
            survey.effects.uses_stack = homes.needs_frame();
            survey.function(function, program, helpers, options)?;
        }
        Definition::Data(data) => survey.addresses.extend(data.relocations.iter().map(|relocation| relocation.target)),
        &Definition::Runtime { collects } => {
            let uses_stack = collects || (options.uses_stack)(&program.names[symbol]);
            survey.effects = Effects { collects, ever_collects: collects, uses_stack, foreign: true, ..survey.effects };
        }
        &Definition::Import { calls_back: collects, .. } => {
            let uses_stack = collects;
            survey.effects = Effects { collects, ever_collects: collects, uses_stack, foreign: true, ..survey.effects };
        }
    }
    let mut named = survey.calls.iter().map(|call| &call.0).chain(&survey.addresses);
    match named.find(|&&symbol| !program.definitions.is_valid(symbol)) {
        Some(symbol) => Err(format!("{symbol} is not defined")),
        None => Ok(survey),
    }
}

impl Survey {
    fn function(
        &mut self,
        function: &Function,
        program: &Program,
        helpers: &Helpers,
        options: &Options,
    ) -> Result<(), String> {
        let returning = blocks_that_can_return(function);
        for (block, data) in function.blocks.iter() {
            let site = Site {
                is_handled: data.handler.is_some(),
                can_return: returning.contains(block),
                handler_can_return: data.handler.is_some_and(|handler| returning.contains(handler)),
            };
            self.effects.throws |= data.terminator == Terminator::Unwind && !site.is_handled;
            for op in data.insts.iter().map(|&inst| function.op(inst)) {
                match callee(op, helpers) {
                    Some(Callee::Direct(callee)) => self.calls.push((callee, site)),
                    Some(_) => self.effects.absorb(Effects::UNKNOWN, site),
                    None => {}
                }
                match op {
                    Op::Symbol(symbol, _) => self.addresses.push(*symbol),
                    Op::StackAlloc(_) | Op::GlobalGet(Global::StackPointer) => self.effects.uses_stack = true,
                    Op::Copy(_, layout) if options.write_barriers && layout.size > crate::expand::CARD_BYTES => {
                        let has_objects = layout.parts.iter().any(|part| part.1 == Access::Object);
                        self.calls.extend(has_objects.then_some((helpers.mark_cards, site)));
                    }
                    Op::Call(call) => check_signature(&call.callee, &call.signature, program)?,
                    _ => {}
                }
            }
        }
        Ok(())
    }
}

fn check_signature(callee: &Callee, used: &Signature, program: &Program) -> Result<(), String> {
    let &Callee::Direct(symbol) = callee else { return Ok(()) };
    let defined = match program.definitions.get(symbol) {
        Some(Definition::Function(Function { signature, .. }) | Definition::Import { signature, .. }) => signature,
        Some(Definition::Data(_)) => return Err(format!("it calls {}, which is data", program.names[symbol])),
        Some(Definition::Runtime { .. }) | None => return Ok(()),
    };
    let pairs = [(&used.params[..], &defined.params[..]), (&used.results, &defined.results)];
    if pairs.iter().all(|(a, b)| a.iter().map(|ty| ty.machine()).eq(b.iter().map(|ty| ty.machine()))) {
        return Ok(());
    }
    let text = |signature: &Signature| format!("{:?} -> {:?}", signature.params, signature.results);
    Err(format!("it calls {} as {}, but that is {}", program.names[symbol], text(used), text(defined)))
}

/// Exceptional edges count.
fn blocks_that_can_return(function: &Function) -> EntitySet<Block> {
    let cfg = Cfg::new(function);
    let returns = |&block: &Block| matches!(function.blocks[block].terminator, Terminator::Return(_));
    let mut work: Vec<Block> = cfg.order.iter().copied().filter(returns).collect();
    let mut found = EntitySet::with_capacity(function.blocks.len());
    while let Some(block) = work.pop() {
        if found.insert(block) {
            work.extend(cfg.predecessors(block));
        }
    }
    found
}
