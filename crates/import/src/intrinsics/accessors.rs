//! `[UnsafeAccessor]`: an extern method that stands for a member which its caller may not name.

use cilica_cil::{AttributeReader, Table, Token};
use cilica_types::{ErrorKind, Field, Method, MethodDef, Result, Signature, Type, TypeKind, type_names};

use super::gives;
use crate::emit::{CallKind, Emitter, Operand, invalid, unsupported};

const ATTRIBUTE: &str = "UnsafeAccessorAttribute";

// The values of `UnsafeAccessorKind`.
const CONSTRUCTOR: i32 = 0;
const METHOD: i32 = 1;
const STATIC_METHOD: i32 = 2;
const FIELD: i32 = 3;
const STATIC_FIELD: i32 = 4;

pub(super) fn is_accessor(method: MethodDef) -> bool {
    method.rva == 0 && method.is_static() && matches!(method.attribute(ATTRIBUTE), Ok(Some(_)))
}

fn kind_and_name(def: MethodDef) -> Result<(i32, &'static str)> {
    let mut reader = AttributeReader::new(def.attribute(ATTRIBUTE)?.map_or(&[], |attribute| attribute.value))?;
    let kind = reader.i32()?;
    if reader.u16()? == 0 {
        return Ok((kind, def.name));
    }
    // `Name` is the only named argument: two tags and its own name come before the value.
    reader.u16()?;
    reader.string()?;
    Ok((kind, reader.string()?.unwrap_or(def.name)))
}

/// The accessor's signature, with the types that `[UnsafeAccessorType]` names in place of `object`.
fn intended_signature(def: MethodDef) -> Result<Signature> {
    let (mut signature, image) = (def.signature()?.clone(), def.assembly().image);
    for row in image.method_def(def.row)?.params {
        let attribute = image.find_attribute(Token::new(Table::Param, row), "UnsafeAccessorTypeAttribute")?;
        let Some(attribute) = attribute else { continue };
        let name = AttributeReader::new(attribute.value)?.string()?.unwrap_or_default();
        let missing = || match name.contains('!') {
            true => unsupported(format!("a type parameter in the UnsafeAccessorType '{name}'")),
            false => ErrorKind::TypeLoad.because(format!("Could not resolve type '{name}'.")),
        };
        let ty = type_names::resolve(name, &[def.assembly()]).ok_or_else(missing)?;
        match usize::from(image.param(row)?.sequence).checked_sub(1) {
            None => signature.result = ty,
            Some(index) => signature.params.get_mut(index).into_iter().for_each(|param| *param = ty),
        }
    }
    Ok(signature)
}

pub(super) fn expand(emitter: &mut Emitter, accessor: Method, args: &[Operand]) -> Result<Option<Operand>> {
    let (kind, name) = kind_and_name(accessor.def)?;
    let formal = intended_signature(accessor.def)?;
    let exact = formal.substitute(accessor.owner.args(), &accessor.args);
    let misused = || invalid(format!("Invalid usage of UnsafeAccessorAttribute on {accessor}."));
    let first = if kind == CONSTRUCTOR { exact.result } else { *exact.params.first().ok_or_else(misused)? };
    let owner = if let TypeKind::ByRef(target) = first.kind { target } else { first }.load()?;
    let def = owner.def().ok_or_else(misused)?;
    let needs_address = owner.is_value_type() && matches!(kind, METHOD | FIELD);
    if needs_address != (first != owner) && !matches!(kind, STATIC_METHOD | STATIC_FIELD) {
        return Err(misused());
    }
    for ((arg, &intended), &declared) in args.iter().zip(&exact.params).zip(&accessor.signature()?.params) {
        if intended != declared && intended.is_reference() {
            emitter.cast(arg.scalar()?, intended)?;
        }
    }

    let find = |name: &str, params: &[Type], result: Option<Type>| -> Result<Method> {
        let found = def.find_method(name, |candidate, own| {
            candidate.is_static() == (kind == STATIC_METHOD)
                && (own.generic_count, &own.params[..]) == (formal.generic_count, params)
                && result.is_none_or(|result| own.result == result)
        })?;
        let missing = || ErrorKind::MissingMethod.because(format!("Method not found: '{def}.{name}'."));
        Ok(Method::new(found.ok_or_else(missing)?, owner, accessor.args))
    };
    match kind {
        CONSTRUCTOR => emitter.construct(find(".ctor", &formal.params, None)?, args.to_vec()).map(Some),
        METHOD | STATIC_METHOD => {
            let method = find(name, &formal.params[1..], Some(formal.result))?;
            let (call, skipped) = if kind == METHOD { (CallKind::Virtual, 0) } else { (CallKind::Direct, 1) };
            emitter.call_method(method, call, args[skipped..].to_vec()).map(Some)
        }
        FIELD | STATIC_FIELD if args.len() == 1 => {
            let TypeKind::ByRef(wanted) = formal.result.kind else { return Err(misused()) };
            let field = Field { def: def.field(name)?, owner };
            if field.def.is_static() != (kind == STATIC_FIELD) || field.def.ty()? != wanted {
                return Err(ErrorKind::MissingField.because(format!("Field not found: '{def}.{name}'.")));
            }
            let place = emitter.field_place(args[0].clone(), field)?;
            gives(emitter.interior(place, field.ty()?.size()?))
        }
        _ => Err(misused()),
    }
}
