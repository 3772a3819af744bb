//! How clang passes values on wasm32: a scalar as it is, a struct of one scalar as that, any other by address.

use cilica_cil::Primitive;
use cilica_ir::{Memory, Place};
use cilica_types::{Result, Type};

use crate::emit::{Emitter, Operand, unsupported};

#[derive(Clone, Copy)]
enum Passing {
    /// A scalar, or `void`.
    Direct,
    Unwrapped(Type),
    ByAddress,
}

fn passing(ty: Type) -> Result<Passing> {
    if ty.is_reference() || ty.is_value_type() && ty.shape()?.layout.has_references() {
        return Err(unsupported(format!("passing a {ty} to or from native code; pass a pointer or a handle")));
    }
    let is_scalar = |ty: Type| Result::Ok(ty.shape()?.scalar.is_some());
    if ty.primitive() == Some(Primitive::Void) || is_scalar(ty)? {
        return Ok(Passing::Direct);
    }
    let mut inner = ty;
    while !is_scalar(inner)? {
        let mut fields = inner.instance_fields()?;
        let (Some(only), None) = (fields.next(), fields.next()) else { return Ok(Passing::ByAddress) };
        inner = only.ty()?;
    }
    Ok(if inner.size()? == ty.size()? { Passing::Unwrapped(inner) } else { Passing::ByAddress })
}

/// The scalars that stand for a managed signature in C. A struct's result is written through a first parameter.
pub(crate) fn signature(params: &[Type], result: Type) -> Result<(Vec<Type>, Type)> {
    let primitive = |primitive| result.universe.primitive(primitive);
    let scalar = |ty: Type| {
        Ok(match passing(ty)? {
            Passing::Direct => ty,
            Passing::Unwrapped(inner) => inner,
            Passing::ByAddress => primitive(Primitive::I),
        })
    };
    let params = params.iter().copied().map(scalar);
    Ok(match passing(result)? {
        Passing::ByAddress => {
            (std::iter::once(scalar(result)).chain(params).collect::<Result<_>>()?, primitive(Primitive::Void))
        }
        _ => (params.collect::<Result<_>>()?, scalar(result)?),
    })
}

/// Gives `make` the arguments of [`signature`], and turns its result back into a `result`.
pub(crate) fn call(
    emitter: &mut Emitter,
    (params, result): (&[Type], Type),
    args: Vec<Operand>,
    make: impl FnOnce(&mut Emitter, Vec<Operand>) -> Result<Operand>,
) -> Result<Operand> {
    let buffer = matches!(passing(result)?, Passing::ByAddress).then(|| emitter.temporary(result)).transpose()?;
    let mut scalars: Vec<Operand> = buffer.map(|place| emitter.address(place).into()).into_iter().collect();
    for (arg, &ty) in args.into_iter().zip(params) {
        scalars.push(to_scalar(emitter, arg, ty)?);
    }
    let value = make(emitter, scalars)?;
    match buffer {
        Some(place) => emitter.take_value(place, result),
        None => from_scalar(emitter, value, result),
    }
}

/// The inverse of [`call`]: gives `make` the managed arguments, and turns its result into that of [`signature`].
pub(crate) fn receive(
    emitter: &mut Emitter,
    (params, result): (&[Type], Type),
    mut args: Vec<Operand>,
    make: impl FnOnce(&mut Emitter, Vec<Operand>) -> Result<Operand>,
) -> Result<Operand> {
    let buffer = matches!(passing(result)?, Passing::ByAddress).then(|| args.remove(0));
    let args = args.into_iter().zip(params).map(|(arg, &ty)| from_scalar(emitter, arg, ty)).collect::<Result<_>>()?;
    let value = make(emitter, args)?;
    let Some(buffer) = buffer else { return to_scalar(emitter, value, result) };
    emitter.store_value(Place::Memory(buffer.scalar()?, 0, Memory::Any), result, value).map(|()| Operand::void())
}

fn to_scalar(emitter: &mut Emitter, value: Operand, ty: Type) -> Result<Operand> {
    match passing(ty)? {
        Passing::Direct => Ok(value),
        Passing::Unwrapped(inner) => emitter.spill(value, ty).and_then(|place| emitter.load_value(place, inner)),
        Passing::ByAddress => emitter.spill(value, ty).map(|place| emitter.address(place).into()),
    }
}

fn from_scalar(emitter: &mut Emitter, value: Operand, ty: Type) -> Result<Operand> {
    match passing(ty)? {
        Passing::Direct => Ok(value),
        Passing::Unwrapped(inner) => {
            let place = emitter.temporary(ty)?;
            emitter.store_value(place, inner, value)?;
            emitter.take_value(place, ty)
        }
        Passing::ByAddress => emitter.load_value(Place::Memory(value.scalar()?, 0, Memory::Any), ty),
    }
}
