//! What a delegate calls when it cannot call its method directly.

use cilica_ir::{Access, Callee, Memory, Place, Prim, Ty};
use cilica_types::{ARRAY_ELEMENTS, Method, Result};

use crate::emit::{CallKind, Emitter, Operand};

/// Replaces the delegate by its bound argument, or drops it.
fn unwrap_first(emitter: &mut Emitter, is_bound: bool, args: &mut Vec<Operand>) -> Result<()> {
    let delegate = args.remove(0).scalar()?;
    if is_bound {
        args.insert(0, emitter.delegate_field(delegate, emitter.front.helpers.delegate.bound)?.into());
    }
    Ok(())
}

pub(super) fn call_static(
    emitter: &mut Emitter,
    method: Method,
    is_bound: bool,
    mut args: Vec<Operand>,
) -> Result<Operand> {
    unwrap_first(emitter, is_bound, &mut args)?;
    emitter.call_method(method, CallKind::Direct, args)
}

pub(super) fn forward(
    emitter: &mut Emitter,
    invoke: Method,
    is_bound: bool,
    mut args: Vec<Operand>,
) -> Result<Operand> {
    let pointer = emitter.delegate_field(args[0].scalar()?, emitter.front.helpers.delegate.auxiliary)?;
    unwrap_first(emitter, is_bound, &mut args)?;
    let params = &invoke.argument_types()?[usize::from(!is_bound)..];
    emitter.invoke(Callee::Pointer(pointer), params, invoke.signature()?.result, args)
}

/// Calls each member in order, and gives the last one's result.
pub(super) fn multicast(emitter: &mut Emitter, invoke: Method, args: &[Operand]) -> Result<Operand> {
    let (delegate, fields) = (args[0].scalar()?, &emitter.front.helpers.delegate);
    let (list, count) =
        (emitter.delegate_field(delegate, fields.list)?, emitter.delegate_field(delegate, fields.count)?);
    let (body, done) = (emitter.add_block(), emitter.add_block());
    let first = emitter.i32(0);
    emitter.jump(body, &[first]);
    emitter.block = body;
    let index = emitter.function.add_param(body, Ty::I32);
    let mut copies: Vec<Operand> = args.iter().map(|arg| emitter.duplicate(arg)).collect::<Result<_>>()?;
    let element = emitter.scale(list, index, 4);
    copies[0] = emitter.load(Place::Memory(element, ARRAY_ELEMENTS, Memory::Element), Access::Object).into();
    let result = emitter.invoke_delegate(invoke, copies)?;
    let next = emitter.with_constant(Prim::I32Add, index, 1);
    let has_more = emitter.binary(Prim::I32LtS, next, count);
    emitter.branch(has_more, cilica_ir::Edge { target: body, args: [next].into_iter().collect() }, done);
    emitter.block = done;
    Ok(result)
}
