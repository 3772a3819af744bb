//! What `[DllImport]` does to each argument, which `[MarshalAs]` and `CharSet` choose.

use cilica_cil::{ImplMapRow, Primitive, Table, Token};
use cilica_types::{Method, Result, Type, TypeKind};

use crate::emit::unsupported;

// ECMA-335's native types.
const BOOL: u8 = 0x02;
pub(super) const I1: u8 = 0x03;
pub(super) const U1: u8 = 0x04;
pub(super) const I2: u8 = 0x05;
pub(super) const U2: u8 = 0x06;
const R8: u8 = 0x0c;
const LP_STR: u8 = 0x14;
const LP_WSTR: u8 = 0x15;
const LP_TSTR: u8 = 0x16;
const SYS_INT: u8 = 0x1f;
const SYS_UINT: u8 = 0x20;
const FUNCTION_POINTER: u8 = 0x26;
const LP_ARRAY: u8 = 0x2a;
const LP_UTF8_STR: u8 = 0x30;

const CHAR_SET_MASK: u16 = 0x6;
const CHAR_SET_UNICODE: u16 = 0x4;
pub(super) const LAYOUT_MASK: u32 = 0x18;
pub(super) const UNICODE_CLASS: u32 = 0x1_0000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Marshaller {
    /// The bits are the same on both sides.
    Blittable,
    /// Any value but 0 of this integer type is true.
    Boolean(Primitive),
    Utf8,
    Utf16,
    Elements,
}

/// The result's marshaller, then each parameter's.
pub(super) fn choose(method: Method, import: &ImplMapRow) -> Result<Vec<Marshaller>> {
    let (image, signature) = (method.def.assembly().image, method.signature()?);
    let types: Vec<Type> = std::iter::once(signature.result).chain(signature.params.iter().copied()).collect();
    if image.find_attribute(Token::new(Table::Assembly, 1), "DisableRuntimeMarshallingAttribute")?.is_some() {
        return Ok(vec![Marshaller::Blittable; types.len()]);
    }
    let mut requests = vec![None; types.len()];
    for row in image.method_def(method.def.row)?.params {
        if let Some(request) = requests.get_mut(usize::from(image.param(row)?.sequence)) {
            *request = image.native_type(Token::new(Table::Param, row))?;
        }
    }
    let is_unicode = import.flags & CHAR_SET_MASK == CHAR_SET_UNICODE;
    let each = |(position, (ty, request)): (usize, (Type, Option<u8>))| {
        let refuse = || unsupported(format!("marshalling the {ty} of {method}; use [LibraryImport] or pass a pointer"));
        marshaller(ty, request, is_unicode, position == 0)?.ok_or_else(refuse)
    };
    types.into_iter().zip(requests).enumerate().map(each).collect()
}

fn marshaller(ty: Type, request: Option<u8>, is_unicode: bool, is_result: bool) -> Result<Option<Marshaller>> {
    Ok(match (ty.kind, ty.primitive(), request) {
        (_, Some(Primitive::Boolean), None | Some(BOOL)) => Some(Marshaller::Boolean(Primitive::I4)),
        (_, Some(Primitive::Boolean), Some(I1 | U1)) => Some(Marshaller::Boolean(Primitive::U1)),
        (_, Some(Primitive::String), None) => Some(if is_unicode { Marshaller::Utf16 } else { Marshaller::Utf8 }),
        (_, Some(Primitive::String), Some(LP_STR | LP_UTF8_STR)) => Some(Marshaller::Utf8),
        (_, Some(Primitive::String), Some(LP_WSTR | LP_TSTR)) => Some(Marshaller::Utf16),
        (TypeKind::Vector(element), _, None | Some(LP_ARRAY)) if !is_result => {
            is_blittable(element, None, is_unicode)?.then_some(Marshaller::Elements)
        }
        (TypeKind::ByRef(target), ..) => is_blittable(target, request, is_unicode)?.then_some(Marshaller::Blittable),
        _ => is_blittable(ty, request, is_unicode)?.then_some(Marshaller::Blittable),
    })
}

pub(crate) fn is_blittable(ty: Type, request: Option<u8>, is_unicode: bool) -> Result<bool> {
    let mut work = vec![(ty, request, is_unicode)];
    let mut seen = Vec::new();
    while let Some((ty, request, is_unicode)) = work.pop() {
        let agrees = match (ty.primitive(), ty.def()) {
            _ if ty.is_reference() => false,
            (Some(Primitive::Void), _) => true,
            (Some(Primitive::Boolean), _) => matches!(request, Some(I1 | U1)),
            (Some(Primitive::Char), _) => request.map_or(is_unicode, |request| matches!(request, I2 | U2)),
            (_, Some(def)) if ty.shape()?.scalar.is_none() => {
                let is_new = !seen.contains(&ty);
                seen.extend(is_new.then_some(ty));
                for field in ty.instance_fields()?.filter(|_| is_new) {
                    let request = def.assembly.image.native_type(field.def.token())?;
                    work.push((field.ty()?, request, def.flags & UNICODE_CLASS != 0));
                }
                request.is_none() && def.flags & LAYOUT_MASK != 0
            }
            _ => matches!(request, None | Some(I1..=R8 | SYS_INT | SYS_UINT | FUNCTION_POINTER)),
        };
        if !agrees {
            return Ok(false);
        }
    }
    Ok(true)
}
