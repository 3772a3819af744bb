//! `Marshal`'s conversions, expanded where the call site knows the type. Any other call is left to the overlay.

use cilica_ir::{Op, Prim, Ty};
use cilica_types::{Method, Result, Type};

use super::arguments::bytes;
use super::convert::at;
use super::plan::{Marshaller, Request, is_callable};
use super::{delegates, helper};
use crate::emit::{Emitter, Operand};
use crate::intrinsics::{Expand, done};

pub(crate) fn find(name: &str) -> Option<Expand> {
    Some(match name {
        "GetFunctionPointerForDelegate" => |emitter, method, args| {
            let Some(ty) = class_of(emitter, method, &args[0]).filter(|&ty| is_callable(ty)) else { return Ok(None) };
            require(emitter, &args[0], "d")?;
            delegates::to_pointer(emitter, ty, args[0].clone()).map(Some)
        },
        "GetDelegateForFunctionPointer" => |emitter, method, args| {
            let Some(ty) = named_type(emitter, method, args).filter(|&ty| is_callable(ty)) else { return Ok(None) };
            require(emitter, &args[0], "ptr")?;
            delegates::from_pointer(emitter, ty, args[0].clone()).map(Some)
        },
        "PtrToStructure" => from_pointer,
        "StructureToPtr" => to_pointer,
        "DestroyStructure" => |emitter, method, args| {
            let Some((ty, marshaller)) = fields(named_type(emitter, method, args))? else { return Ok(None) };
            require(emitter, &args[0], "ptr")?;
            marshaller.free(emitter, ty, at(args[0].scalar()?))?;
            emitter.effect(Op::Zero(at(args[0].scalar()?), bytes(marshaller.size(ty)?)));
            done()
        },
        _ => return None,
    })
}

fn class_of(emitter: &Emitter, method: Method, value: &Operand) -> Option<Type> {
    method.args.first().copied().or_else(|| Some(emitter.class_of(value.scalar().ok()?)?.0))
}

/// The type argument, or a `typeof` that follows the pointer.
fn named_type(emitter: &Emitter, method: Method, args: &[Operand]) -> Option<Type> {
    match (method.args.first(), args) {
        (Some(&ty), [_]) => Some(ty),
        (None, [_, ty]) if method.signature().ok()?.params[1].is("System", "Type") => {
            emitter.known_type(ty.scalar().ok()?)
        }
        _ => None,
    }
}

/// A struct or a class that needs conversion.
fn fields(ty: Option<Type>) -> Result<Option<(Type, Marshaller)>> {
    let Some(ty) = ty else { return Ok(None) };
    Ok(match Request::default().value(ty)? {
        Some(Marshaller::Fields(record) | Marshaller::Object(record)) => Some((ty, Marshaller::Fields(record))),
        _ => None,
    })
}

fn require(emitter: &mut Emitter, value: &Operand, name: &str) -> Result<()> {
    let is_null = emitter.unary(Prim::I32Eqz, value.scalar()?);
    emitter.throw_if(is_null, |emitter| {
        let name = emitter.string(name);
        helper(emitter, "ThrowNull", &[name.into()]).map(drop)
    })
}

fn from_pointer(emitter: &mut Emitter, method: Method, args: &[Operand]) -> Result<Option<Operand>> {
    let Some((ty, marshaller)) = fields(named_type(emitter, method, args))? else { return Ok(None) };
    let (pointer, managed) = (args[0].scalar()?, emitter.temporary(ty)?);
    emitter.zero_value(managed, ty)?;
    if ty.is_value_type() && !method.args.is_empty() {
        emitter.null_check(pointer);
    }
    emitter.when(pointer, false, |emitter| marshaller.read(emitter, ty, at(pointer), managed))?;
    let value = emitter.take_value(managed, ty)?;
    if !method.args.is_empty() {
        return Ok(Some(value));
    }
    let choices = [pointer, emitter.box_value(value, ty)?, emitter.zero(Ty::Ref)];
    Ok(Some(emitter.push(Op::Select(choices), Ty::Ref).into()))
}

fn to_pointer(emitter: &mut Emitter, method: Method, args: &[Operand]) -> Result<Option<Operand>> {
    let Some((ty, marshaller)) = fields(method.args.first().copied())? else { return Ok(None) };
    require(emitter, &args[1], "ptr")?;
    if ty.is_reference() {
        require(emitter, &args[0], "structure")?;
    }
    let (managed, native) = (emitter.spill(args[0].clone(), ty)?, at(args[1].scalar()?));
    emitter.when(args[2].scalar()?, false, |emitter| marshaller.free(emitter, ty, native))?;
    emitter.effect(Op::Zero(native, bytes(marshaller.size(ty)?)));
    marshaller.write(emitter, ty, managed, native).and(done())
}
