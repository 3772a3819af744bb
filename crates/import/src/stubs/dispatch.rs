//! Row entries that supply a dictionary, drop a type argument, or choose among a class's instances of an interface.

use cilica_ir::{Access, Memory, Place, Prim, Ty};
use cilica_types::{Method, Result, Type, Types};

use crate::emit::{Emitter, Operand};
use crate::program::{candidates, sole_target};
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
    let call = |emitter: &mut Emitter, target| {
        let result = emitter.call_resolved(ty, declaration, target, args.clone())?;
        emitter.ret(result)
    };
    if candidates.len() > 1 && sole_target(&candidates).is_none() {
        let passed = emitter.item(Item::Variable(Variable::Interface));
        let wanted = emitter.load(Place::Memory(passed, 0, Memory::Volatile), Access::I32);
        // An exact match wins, and then the first that variance allows.
        for is_exact in [true, false] {
            for &(interface, target) in &candidates[..candidates.len() - usize::from(!is_exact)] {
                let own = emitter.item(Item::Type(interface));
                let matches = if is_exact {
                    emitter.binary(Prim::I32Eq, own, wanted)
                } else {
                    emitter.call_runtime(Item::Runtime("cilica_is_assignable", false), &[own, wanted], Ty::I32)
                };
                emitter.when(matches, false, |emitter| call(emitter, target))?;
            }
        }
    }
    call(emitter, candidates.last().expect("a row has only selectors that its type has").1)
}
