//! The native types that `[MarshalAs]` names, and which types need no conversion.

use cilica_cil::Primitive;
use cilica_types::{Result, Type};

// ECMA-335 II.23.4.
pub(super) const BOOL: u8 = 0x02;
pub(super) const I1: u8 = 0x03;
pub(super) const U1: u8 = 0x04;
pub(super) const I2: u8 = 0x05;
pub(super) const U2: u8 = 0x06;
pub(super) const R8: u8 = 0x0c;
pub(super) const LP_STR: u8 = 0x14;
pub(super) const LP_WSTR: u8 = 0x15;
pub(super) const LP_TSTR: u8 = 0x16;
pub(super) const BY_VALUE_STRING: u8 = 0x17;
pub(super) const STRUCT: u8 = 0x1b;
pub(super) const BY_VALUE_ARRAY: u8 = 0x1e;
pub(super) const SYS_INT: u8 = 0x1f;
pub(super) const SYS_UINT: u8 = 0x20;
pub(super) const FUNCTION_POINTER: u8 = 0x26;
pub(super) const LP_ARRAY: u8 = 0x2a;
pub(super) const LP_STRUCT: u8 = 0x2b;
pub(super) const LP_UTF8_STR: u8 = 0x30;
pub(super) const UNSPECIFIED: u8 = 0x50;

pub(super) const UNICODE_CLASS: u32 = 0x1_0000;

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
                request.is_none() && !def.has_auto_layout()
            }
            _ => matches!(request, None | Some(I1..=R8 | SYS_INT | SYS_UINT | FUNCTION_POINTER)),
        };
        if !agrees {
            return Ok(false);
        }
    }
    Ok(true)
}
