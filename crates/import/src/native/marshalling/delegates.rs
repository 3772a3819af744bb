//! Delegates as C's function pointers, and the reverse. A module cannot make code, so each delegate type that is given
//! to C has a fixed number of thunks, which the overlay hands out.

use cilica_cil::Primitive;
use cilica_ir::{Callee, Edge, Terminator};
use cilica_types::{Method, Result, Type};

use super::plan::Plan;
use super::{abi, call_overlay, call_pointer, from_c};
use crate::emit::{Emitter, Operand, Target};
use crate::program::invoke_method;
use crate::{Code, Item, Role};

const THUNKS: u8 = 64;
const HELPERS: &str = "NativeDelegates";

/// A stub of a delegate type's `Invoke`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bridge {
    /// What C calls.
    Thunk(u8),
    /// What all thunks share. It takes the thunk's number first.
    Receive,
    /// Gives the thunk with a number.
    ThunkAt,
    /// The method of a delegate whose target holds C's pointer.
    Call,
}

impl Bridge {
    pub(crate) fn signature(self, invoke: Method) -> Result<(Vec<Type>, Type)> {
        let primitive = |primitive| invoke.owner.universe.primitive(primitive);
        let (first, (params, result)) = match self {
            Self::ThunkAt => (Some(Primitive::I4), (Vec::new(), primitive(Primitive::I))),
            Self::Call => (Some(Primitive::Object), (invoke.signature()?.params.clone(), invoke.signature()?.result)),
            Self::Thunk(_) | Self::Receive => {
                let (params, result) = Plan::of_delegate(invoke)?.native_types();
                ((self == Self::Receive).then_some(Primitive::I4), abi::signature(&params, result)?)
            }
        };
        Ok((first.map(primitive).into_iter().chain(params).collect(), result))
    }

    fn code(self, invoke: Method) -> Code {
        Code::Method(invoke, Role::Bridge(self))
    }

    pub(crate) fn body(self, emitter: &mut Emitter, invoke: Method, mut args: Vec<Operand>) -> Result<()> {
        let result = match self {
            Self::Thunk(number) => {
                args.insert(0, emitter.i32(number.into()).into());
                let (params, result) = Self::Receive.signature(invoke)?;
                let callee = Callee::Direct(emitter.front.symbol(Item::Code(Self::Receive.code(invoke))));
                emitter.invoke(callee, &params, result, args)?
            }
            Self::Receive => receive(emitter, invoke, args)?,
            Self::ThunkAt => {
                let cases: Vec<_> = (0..THUNKS).map(|_| emitter.add_block()).collect();
                emitter
                    .end(Terminator::Switch(args[0].scalar()?, cases.iter().map(|&case| Edge::from(case)).collect()));
                return (0..).zip(cases).try_for_each(|(number, case)| {
                    emitter.block = case;
                    let thunk = emitter.item(Item::Pointer(Self::Thunk(number).code(invoke)));
                    emitter.ret(thunk.into())
                });
            }
            Self::Call => {
                let (plan, pointer) =
                    (Plan::of_delegate(invoke)?, call_overlay(emitter, HELPERS, "PointerIn", &args[..1])?);
                let (params, result) = plan.native_types();
                plan.call(emitter, &args[1..], &mut |emitter, args| {
                    call_pointer(emitter, pointer.scalar()?, (&params, result), args)
                })?
            }
        };
        emitter.ret(result)
    }
}

fn receive(emitter: &mut Emitter, invoke: Method, mut args: Vec<Operand>) -> Result<Operand> {
    let (plan, number) = (Plan::of_delegate(invoke)?, args.remove(0));
    let (params, result) = plan.native_types();
    from_c(emitter, (&params, result), args, |emitter, args| {
        let key = [emitter.item(Item::Type(invoke.owner)).into(), number];
        let delegate = call_overlay(emitter, HELPERS, "TargetOf", &key)?;
        plan.receive(emitter, args, &mut |emitter, args| {
            emitter.invoke_delegate(invoke, [vec![delegate.clone()], args].concat())
        })
    })
}

pub(super) fn to_pointer(emitter: &mut Emitter, ty: Type, delegate: Operand) -> Result<Operand> {
    let invoke = invoke_method(ty)?;
    Bridge::Receive.code(invoke).lowered_signature()?;
    let (thunks, count) = (emitter.item(Item::Pointer(Bridge::ThunkAt.code(invoke))), emitter.i32(THUNKS.into()));
    call_overlay(emitter, HELPERS, "PointerTo", &[delegate, thunks.into(), count.into()])
}

/// A thunk gives back its own delegate.
pub(super) fn from_pointer(emitter: &mut Emitter, ty: Type, pointer: Operand) -> Result<Operand> {
    let entry = emitter.item(Item::Pointer(Bridge::Call.code(invoke_method(ty)?)));
    let target = call_overlay(emitter, HELPERS, "Hold", std::slice::from_ref(&pointer))?.scalar()?;
    let wrapper = emitter.new_delegate(ty, target, entry, Target::Row)?;
    call_overlay(emitter, HELPERS, "Choose", &[pointer, wrapper.into()])
}
