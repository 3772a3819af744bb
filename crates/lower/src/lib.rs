//! Lowers a bound program to what the back ends take: no checks, allocations, struct operations or call buffers, an
//! explicit shadow stack, and locals that are all WebAssembly's. `docs/lowering.md` gives the rules.

mod addresses;
mod control;
mod edit;
mod effects;
mod expand;
mod frame;
mod locals;
mod lssa;
mod portable;
#[cfg(test)]
mod tests;
mod unit;

use cilica_ir::{Definition, Function, Program, Quarantine, Symbol, Value};
use rayon::prelude::*;

use effects::Summaries;
use locals::Homes;
use unit::Unit;

pub struct Options<'a> {
    /// False at `-O0`.
    pub optimize: bool,
    pub for_size: bool,
    /// Without it, each reference that needs a root has a slot of its own and is stored where it is defined.
    pub precise_lssa: bool,
    pub portable_exceptions: bool,
    pub write_barriers: bool,
    /// A seed for extra spills and random placement.
    pub stress: Option<u64>,
    /// Runs the IR verifier after each step, and the LSSA checker.
    pub verify: bool,
    /// Prints the IR to stderr after each step, for functions whose names contain this.
    pub dump: Option<&'a str>,
    /// Takes the failures of single functions, which then only trap.
    pub quarantine: Option<&'a Quarantine>,
    /// Whether a function of the runtime needs `__stack_pointer` to be set.
    pub uses_stack: &'a (dyn Fn(&str) -> bool + Sync),
}

/// What lowered code refers to.
#[derive(Clone, Copy, Debug)]
pub struct Helpers {
    /// In the order of `Fault::ALL`. Managed; they take no arguments and never return.
    pub faults: [Symbol; 4],
    /// Managed: `(type, rounded size) -> Ref`. Throws if memory is exhausted.
    pub allocate: Symbol,
    /// Managed: `(type, length) -> Ref`. The whole slow path, checks included.
    pub allocate_array: Symbol,
    pub cursor: Symbol,
    pub limit: Symbol,
    pub cards: Symbol,
    /// The runtime's: `(address, length)`.
    pub mark_cards: Symbol,
}

/// What a step knows of the rest of the program.
struct Context<'a> {
    helpers: &'a Helpers,
    options: &'a Options<'a>,
    summaries: &'a Summaries,
}

/// Lowers every function, in parallel. An error names the first function that failed, and the step.
pub fn lower(program: &mut Program, helpers: &Helpers, options: &Options) -> Result<(), String> {
    let returns: Vec<bool> = program.definitions.values().map(control::may_return).collect();
    let homes = for_each_function(program, options, |unit| {
        unit.step("input", |_| Ok(()))?;
        unit.step("control flow", |function| control::simplify(function, &returns))?;
        unit.step("locals", |function| Ok(locals::assign_homes(function, options.optimize)))
    })?;
    let summaries = Summaries::new(program, helpers, options, &returns, &homes)?;
    let context = Context { helpers, options, summaries: &summaries };
    let allocations =
        for_each_function(program, options, |unit| lower_function(unit, homes[unit.index()].clone(), &context))?;
    for (symbol, allocations) in program.definitions.keys().zip(allocations) {
        let (facts, effects) = (&mut program.facts[symbol], summaries.of(symbol));
        facts.never_throws = !effects.throws || options.portable_exceptions;
        facts.never_returns = effects.never_returns && !options.portable_exceptions;
        facts.allocations = allocations;
    }
    Ok(())
}

/// Returns the calls that allocate, and their least sizes.
fn lower_function(unit: &mut Unit, mut homes: Homes, context: &Context) -> Result<Vec<(Value, u32)>, String> {
    let (symbol, name) = (unit.symbol, unit.name);
    unit.pass("calls", |function| expand::calls(function, symbol, context))?;
    if context.options.write_barriers {
        unit.pass("write barriers", |function| expand::barriers(function, context))?;
    }
    unit.pass("copies", |function| expand::copies(function, &homes, context.options))?;
    let allocations = unit.step("allocation", |function| Ok(expand::allocations(function, context)))?;
    unit.pass("checks", |function| expand::checks(function, context.helpers))?;
    unit.pass("handlers", |function| control::drop_idle_handlers(function, context.summaries))?;
    let spills = unit.step("lssa", |function| Ok(lssa::spill(function, name, &mut homes, context)))?;
    unit.note(|function, names| spills.explain(function, names));
    if context.options.verify {
        let checked = lssa::check(unit.function, spills.slots, &homes, context.summaries);
        checked.map_err(|error| unit.failure("lssa checker", &error))?;
    }
    unit.pass("tags", |function| spills.tag_objects(function, symbol, &allocations.objects, context.summaries))?;
    let restore = unit.step("frame", |function| frame::build(function, symbol, &homes, context.summaries))?;
    if context.options.portable_exceptions {
        unit.pass("portable exceptions", |function| portable::lower(function, context.summaries))?;
    }
    if let Some(pointer) = restore {
        unit.pass("exits", |function| frame::restore_at_exits(function, pointer))?;
    }
    Ok(allocations.calls)
}

/// The results are indexed by symbol.
fn for_each_function<T: Default + Send>(
    program: &mut Program,
    options: &Options,
    work: impl Fn(&mut Unit) -> Result<T, String> + Sync,
) -> Result<Vec<T>, String> {
    let definitions: Vec<_> = program.definitions.iter_mut().collect();
    let run = |(symbol, definition): (Symbol, &mut Definition)| match definition {
        Definition::Function(function) => {
            let mut step = || work(&mut Unit::new(symbol, function, &program.names, options));
            let Some(quarantine) = options.quarantine else { return step() };
            Ok(quarantine.attempt(&program.names[symbol], step)?.unwrap_or_else(|| {
                *function = Function::new(function.signature.clone());
                T::default()
            }))
        }
        _ => Ok(T::default()),
    };
    let results: Vec<_> = definitions.into_par_iter().map(run).collect();
    results.into_iter().collect()
}
