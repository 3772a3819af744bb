//! Describes the types of variables, and those that a debugger can get to from them.

use cilica_cil::Primitive;
use cilica_ir::debug::{Encoding, Member, SourceType, TypeId};
use cilica_ir::{Definition, EntityRef, Program, Symbol};
use cilica_types::{ARRAY_ELEMENTS, ARRAY_LENGTH, Result, Type, TypeKind};
use rustc_hash::FxHashMap;

use crate::{Frontend, Item};

/// Generic classes can name ever larger ones, so fields are told only this many pointers away from a variable.
const MOST_POINTERS: u32 = 6;

/// What of a type is described.
#[derive(Clone, Copy)]
enum Aspect {
    Variable,
    /// What a reference points at.
    Object,
    Elements,
}

const ASPECTS: [Aspect; 3] = [Aspect::Variable, Aspect::Object, Aspect::Elements];

impl Frontend {
    pub(crate) fn variable_type(&self, ty: Type) -> TypeId {
        self.type_id(ty, Aspect::Variable)
    }

    fn type_id(&self, ty: Type, aspect: Aspect) -> TypeId {
        TypeId((self.symbol(Item::Type(ty)).index() * ASPECTS.len() + aspect as usize) as u32)
    }
}

pub(super) fn describe(front: &Frontend, program: &Program) -> FxHashMap<TypeId, SourceType> {
    let descriptions = program.definitions.values().filter_map(|definition| match definition {
        Definition::Function(function) => function.description.as_ref(),
        _ => None,
    });
    let mut near: Vec<TypeId> = descriptions.flat_map(|own| &own.variables).map(|variable| variable.ty).collect();
    let (mut types, mut pointers) = (FxHashMap::default(), 0);
    while !near.is_empty() {
        let mut farther = Vec::new();
        while let Some(id) = near.pop() {
            if types.contains_key(&id) {
                continue;
            }
            let ty = front.ty(Symbol::new(id.0 as usize / ASPECTS.len())).expect("it was made from a type");
            let described = describe_one(front, ty, ASPECTS[id.0 as usize % ASPECTS.len()]).ok();
            let described =
                described.filter(|own| pointers <= MOST_POINTERS || !matches!(own, SourceType::Record { .. }));
            match &described {
                Some(SourceType::Pointer(target)) => farther.extend(target),
                Some(SourceType::Elements(inner) | SourceType::Enumeration { underlying: inner, .. }) => {
                    near.push(*inner)
                }
                Some(SourceType::Record { base, members, .. }) => {
                    near.extend(members.iter().map(|own| own.ty).chain(*base))
                }
                _ => {}
            }
            types.insert(id, described.unwrap_or_else(|| SourceType::Opaque { name: ty.to_string() }));
        }
        (near, pointers) = (farther, pointers + 1);
    }
    types
}

fn describe_one(front: &Frontend, ty: Type, aspect: Aspect) -> Result<SourceType> {
    let pointer = |target, aspect| SourceType::Pointer(Some(front.type_id(target, aspect)));
    Ok(match (aspect, ty.kind) {
        (Aspect::Elements, _) => SourceType::Elements(front.variable_type(ty)),
        (Aspect::Object, _) => record(front, ty)?,
        (_, TypeKind::Pointer(target)) if target.primitive() == Some(Primitive::Void) => SourceType::Pointer(None),
        (_, TypeKind::Pointer(target) | TypeKind::ByRef(target)) => pointer(target, Aspect::Variable),
        // Shared code does not know the class, and an interface has no fields.
        _ if ty.is_leaf() || ty.is_interface() => pointer(front.primitive(Primitive::Object), Aspect::Object),
        _ if ty.is_reference() => pointer(ty, Aspect::Object),
        _ if ty.is_enum() => enumeration(front, ty)?,
        _ => match ty.primitive().and_then(number) {
            Some((name, encoding)) => SourceType::Number { name: name.into(), size: ty.size()?, encoding },
            None => record(front, ty)?,
        },
    })
}

fn number(primitive: Primitive) -> Option<(&'static str, Encoding)> {
    use Primitive::*;
    Some(match primitive {
        Boolean => ("bool", Encoding::Boolean),
        Char => ("char16_t", Encoding::Character),
        I1 => ("sbyte", Encoding::Signed),
        U1 => ("byte", Encoding::Unsigned),
        I2 => ("short", Encoding::Signed),
        U2 => ("ushort", Encoding::Unsigned),
        I4 => ("int", Encoding::Signed),
        U4 => ("uint", Encoding::Unsigned),
        I8 => ("long", Encoding::Signed),
        U8 => ("ulong", Encoding::Unsigned),
        I => ("nint", Encoding::Signed),
        U => ("nuint", Encoding::Unsigned),
        R4 => ("float", Encoding::Float),
        R8 => ("double", Encoding::Float),
        Void | String | Object | TypedByRef => return None,
    })
}

fn enumeration(front: &Frontend, ty: Type) -> Result<SourceType> {
    let (underlying, size, mut values) = (ty.underlying(), ty.size()?, Vec::new());
    let is_signed = underlying.primitive().and_then(number).is_some_and(|(_, encoding)| encoding == Encoding::Signed);
    let unused = 128 - 8 * size.min(8);
    for field in ty.def().map_or(Ok(&[][..]), |def| def.fields())?.iter().filter(|field| field.is_literal()) {
        let bytes = field.owner.assembly.image.constant(field.token())?.map_or(&[][..], |constant| constant.value);
        let value = bytes.iter().take(8).rfold(0, |value, &byte| value << 8 | i128::from(byte));
        values.push((field.name, if is_signed { value << unused >> unused } else { value }));
    }
    Ok(SourceType::Enumeration { name: ty.to_string(), size, underlying: front.variable_type(underlying), values })
}

fn record(front: &Frontend, ty: Type) -> Result<SourceType> {
    let name = ty.to_string();
    let element = match ty.kind {
        TypeKind::Vector(element) => Some(element),
        _ => (ty.primitive() == Some(Primitive::String)).then(|| front.primitive(Primitive::Char)),
    };
    if element.or(ty.element()).is_some() {
        let length =
            Member { name: "Length", offset: ARRAY_LENGTH, ty: front.variable_type(front.primitive(Primitive::I4)) };
        let elements =
            |element| Member { name: "Elements", offset: ARRAY_ELEMENTS, ty: front.type_id(element, Aspect::Elements) };
        let members = [length].into_iter().chain(element.map(elements)).collect();
        return Ok(SourceType::Record { name, size: ARRAY_ELEMENTS, base: None, members });
    }
    let size = ty.layout()?.contents.size;
    let base = ty.base().filter(|base| ty.is_reference() && !base.is_object() && ty != front.runtime_type());
    // A field has no offset if only CoreCLR needs it.
    let member = |field: cilica_types::Field| {
        Some(Member {
            name: source_name(field.def.name),
            offset: field.offset().ok()?,
            ty: front.variable_type(field.ty().ok()?),
        })
    };
    let members = ty.instance_fields()?.filter_map(member).collect();
    Ok(SourceType::Record { name, size, base: base.map(|base| front.type_id(base, Aspect::Object)), members })
}

/// C# keeps a property, a captured parameter or an async method's local in a field such as `<total>5__2`.
fn source_name(field: &'static str) -> &'static str {
    let inner = field.strip_prefix('<').and_then(|rest| rest.rsplit_once('>'));
    inner.map(|(name, _)| name).filter(|name| !name.is_empty()).unwrap_or(field)
}
