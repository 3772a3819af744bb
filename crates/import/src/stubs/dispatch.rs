//! Row entries that supply a dictionary, drop a type argument, or choose among a class's instances of an interface.

use cilica_ir::{Access, Memory, Place, Prim, Ty, Value};
use cilica_types::{Method, Resolution, Result, Type, Types};

use crate::emit::{Emitter, Operand};
use crate::program::{Candidates, candidates, sole_target, trials};
use crate::{Item, Variable};

pub(super) fn body(
    emitter: &mut Emitter,
    ty: Type,
    declaration: Method,
    type_args: Types,
    mut args: Vec<Operand>,
) -> Result<()> {
    if declaration.def.is_static() {
        args.remove(0);
    }
    let candidates = candidates(ty, declaration, type_args)?;
    let call = |emitter: &mut Emitter, target| emitter.call_resolved(ty, declaration, target, args.clone());
    choose(emitter, &candidates, call, |emitter| {
        let passed = emitter.item(Item::Variable(Variable::Interface));
        emitter.load(Place::Memory(passed, 0, Memory::Volatile), Access::I32)
    })
}

/// A constrained call as a function, which can choose by its leaves among a struct's instances of an interface.
pub(super) fn constrained(emitter: &mut Emitter, ty: Type, method: Method, args: Vec<Operand>) -> Result<()> {
    if emitter.constrained_target(ty, method)?.is_some() {
        let result = emitter.call_constrained(ty, method, args)?;
        return emitter.ret(result);
    }
    let call = |emitter: &mut Emitter, target| emitter.call_on_variable(ty, method, target, args.clone());
    choose(emitter, &candidates(ty, method.open_form(), method.args)?, call, |emitter| {
        emitter.item(Item::Type(method.owner))
    })
}

/// Returns what `call` gives for the candidate that fits the interface which `wanted` loads.
fn choose(
    emitter: &mut Emitter,
    candidates: &Candidates,
    call: impl Fn(&mut Emitter, Resolution) -> Result<Operand>,
    wanted: impl FnOnce(&mut Emitter) -> Value,
) -> Result<()> {
    let finish = |emitter: &mut Emitter, target| call(emitter, target).and_then(|result| emitter.ret(result));
    let mut trials: Vec<_> = trials(candidates).collect();
    let last = trials.pop().expect("a row has only selectors that its type has").0;
    if !trials.is_empty() && sole_target(candidates).is_none() {
        let wanted = wanted(emitter);
        for (candidate, is_exact) in trials {
            let own = emitter.item(Item::Type(candidate.owner));
            let matches = if is_exact {
                emitter.binary(Prim::I32Eq, own, wanted)
            } else {
                emitter.call_runtime(Item::Runtime("cilica_is_assignable", false), &[own, wanted], Ty::I32)
            };
            emitter.when(matches, false, |emitter| finish(emitter, candidate.target))?;
        }
    }
    finish(emitter, last.target)
}
