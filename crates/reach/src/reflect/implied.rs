//! The attributes that metadata holds as flags or in tables of their own.

use cilica_cil::{Primitive, Table, Token};
use cilica_types::{Assembly, Field, Result, Type};

use super::attributes::{Decoded, Payload, Target, Value};

const PRESERVES_SIGNATURE: u16 = 0x80;

/// An attribute of CoreLib's `System.Runtime.InteropServices`, with an argument and fields that are numbers.
fn interop(assembly: Assembly, name: &str, argument: Option<Payload>, fields: &[(&str, u32)]) -> Result<Decoded> {
    let class = assembly.universe.corelib().find_type("System.Runtime.InteropServices", name)?;
    let constructor = class.ty().member(class.method(".ctor")?);
    let value = |ty: Type, payload| Value { ty, is_boxed: false, payload };
    let arguments = constructor.signature()?.params.iter().zip(argument).map(|(&ty, own)| value(ty, own)).collect();
    let named = fields.iter().map(|&(name, bits)| {
        let def = class.field(name)?;
        Ok((def.name, Target::Field(Field { def, owner: class.ty() }), value(def.ty()?, number(bits))))
    });
    Ok(Decoded { constructor, arguments, named: named.collect::<Result<_>>()? })
}

fn number(bits: u32) -> Payload {
    Payload::Bytes(bits.to_le_bytes().into())
}

pub(super) fn attributes(assembly: Assembly, token: Token) -> Result<Vec<Decoded>> {
    let (image, row) = (assembly.image, token.row());
    let plain = |name| {
        let class = assembly.universe.corelib().find_type("System", name)?;
        Ok(Decoded { constructor: class.ty().member(class.method(".ctor")?), arguments: Vec::new(), named: Vec::new() })
    };
    let mut all = Vec::new();
    match token.table() {
        Some(Table::TypeDef) => {
            let flags = image.type_def(row)?.flags;
            all.extend((flags & 0x2000 != 0).then(|| plain("SerializableAttribute")));
            all.extend((flags & 0x1000 != 0).then(|| interop(assembly, "ComImportAttribute", None, &[])));
        }
        Some(Table::Field) => {
            all.extend(marshal_as(assembly, token)?);
            let offset = image.field_offset(row)?;
            all.extend(offset.map(|offset| interop(assembly, "FieldOffsetAttribute", Some(number(offset)), &[])));
            all.extend((image.field(row)?.flags & 0x80 != 0).then(|| plain("NonSerializedAttribute")));
        }
        Some(Table::Param) => {
            let (flags, classes) = (image.param(row)?.flags, [(1, "In"), (2, "Out"), (0x10, "Optional")]);
            let set = classes.into_iter().filter(|(flag, _)| flags & flag != 0);
            all.extend(set.map(|(_, name)| interop(assembly, &format!("{name}Attribute"), None, &[])));
            all.extend(marshal_as(assembly, token)?);
        }
        Some(Table::MethodDef) if !assembly.is_framework => {
            let preserves = image.method_def(row)?.impl_flags & PRESERVES_SIGNATURE != 0;
            all.extend(image.impl_map(row)?.map(|import| dll_import(assembly, import, preserves)));
            all.extend(preserves.then(|| interop(assembly, "PreserveSigAttribute", None, &[])));
        }
        _ => {}
    }
    all.into_iter().collect()
}

/// ECMA-335 II.23.4.
fn marshal_as(assembly: Assembly, token: Token) -> Result<Option<Result<Decoded>>> {
    const NO_ELEMENT_TYPE: u32 = 0x50;
    let image = assembly.image;
    let Some(kind) = image.native_type(token)?.filter(|_| !assembly.is_framework) else { return Ok(None) };
    let names: &[&str] = match kind {
        0x17 => &["SizeConst"],
        0x1e => &["SizeConst", "ArraySubType"],
        0x2a => &["ArraySubType", "SizeParamIndex", "SizeConst"],
        _ => &[],
    };
    let field = |(index, &name)| {
        let absent = if kind == 0x2a && name == "ArraySubType" { NO_ELEMENT_TYPE } else { 0 };
        (name, image.native_number(token, index).unwrap_or(absent))
    };
    let fields: Vec<_> = (1..).zip(names).map(field).collect();
    Ok(Some(interop(assembly, "MarshalAsAttribute", Some(number(kind.into())), &fields)))
}

/// ECMA-335 II.23.1.8.
fn dll_import(assembly: Assembly, import: cilica_cil::ImplMapRow, preserves: bool) -> Result<Decoded> {
    let (flags, text) = (u32::from(import.flags), |text: &str| Payload::Text(text.encode_utf16().collect()));
    let fields = [
        ("CharSet", (flags >> 1 & 3) + 1),
        ("ExactSpelling", flags & 1),
        ("SetLastError", flags >> 6 & 1),
        ("PreserveSig", preserves.into()),
        ("CallingConvention", flags >> 8 & 7),
        ("BestFitMapping", flags >> 4 & 1),
        ("ThrowOnUnmappableChar", flags >> 12 & 1),
    ];
    let mut attribute = interop(assembly, "DllImportAttribute", Some(text(import.module)), &fields)?;
    let (owner, ty) = (attribute.constructor.owner, assembly.universe.primitive(Primitive::String));
    let def = attribute.constructor.def.owner.field("EntryPoint")?;
    let name = Value { ty, is_boxed: false, payload: text(import.name) };
    attribute.named.insert(0, (def.name, Target::Field(Field { def, owner }), name));
    Ok(attribute)
}
