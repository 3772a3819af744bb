//! Decodes custom attributes (ECMA-335 II.23.3) and constants, so that the module holds values and not names.

use cilica_cil::{Attribute, AttributeReader, Primitive, Token};
use cilica_types::{Assembly, ErrorKind, Field, Method, Result, Scope, Type, TypeKind, type_names};

use super::{Feature, Reflection};

/// Arrays of objects may hold arrays.
const DEPTH_LIMIT: u32 = 8;

pub(crate) struct Value {
    pub ty: Type,
    /// It is given for an `object`.
    pub is_boxed: bool,
    pub payload: Payload,
}

pub(crate) enum Payload {
    Null,
    Bytes(Vec<u8>),
    Text(Vec<u16>),
    Type(Type),
    Array(Vec<Value>),
}

#[derive(Clone, Copy)]
pub(crate) enum Target {
    Field(Field),
    Setter(Method),
}

pub(crate) struct Decoded {
    pub constructor: Method,
    pub arguments: Vec<Value>,
    pub named: Vec<(&'static str, Target, Value)>,
}

impl Decoded {
    /// The constructor, and then the setters.
    pub fn methods(&self) -> impl Iterator<Item = Method> {
        let setter = |(_, target, _): &(_, Target, _)| if let Target::Setter(own) = target { Some(*own) } else { None };
        [self.constructor].into_iter().chain(self.named.iter().filter_map(setter))
    }
}

/// Whether an attribute's first argument, a `DynamicallyAccessedMemberTypes`, includes methods.
pub(super) fn asks_for_methods(attribute: &Decoded) -> bool {
    const METHODS: u8 = 0x18;
    matches!(attribute.arguments.first(), Some(Value { payload: Payload::Bytes(flags), .. }) if flags[0] & METHODS != 0)
}

fn malformed() -> cilica_types::Error {
    ErrorKind::TypeLoad.because("an attribute's value cannot be read")
}

struct Decoder {
    assembly: Assembly,
    reader: AttributeReader<'static>,
}

fn constructor_of(assembly: Assembly, attribute: Attribute) -> Result<Method> {
    Scope { assembly, type_args: &[], method_args: &[] }.method(attribute.constructor)
}

pub(super) fn decode(assembly: Assembly, attribute: Attribute<'static>) -> Result<Decoded> {
    let constructor = constructor_of(assembly, attribute)?;
    let mut decoder = Decoder { assembly, reader: AttributeReader::new(attribute.value)? };
    let arguments = constructor.signature()?.params.iter().map(|&ty| decoder.value(ty, 0)).collect::<Result<_>>()?;
    let named = (0..decoder.reader.u16()?).map(|_| decoder.named(constructor.owner)).collect::<Result<_>>()?;
    Ok(Decoded { constructor, arguments, named })
}

impl Decoder {
    fn named(&mut self, class: Type) -> Result<(&'static str, Target, Value)> {
        const FIELD: u8 = 0x53;
        let (kind, ty) = (self.reader.u8()?, self.tagged_type(0)?);
        let name = self.reader.string()?.ok_or_else(malformed)?;
        let target = class.ancestry().find_map(|owner| {
            let def = owner.def()?;
            if kind == FIELD {
                return Some(Target::Field(Field { def: def.field(name).ok()?, owner }));
            }
            let properties = def.assembly.image.properties(def.row).ok()?;
            let setter = properties.iter().find(|property| property.name == name)?.setter?;
            Some(Target::Setter(owner.member(def.assembly.method_def(setter).ok()?)))
        });
        Ok((name, target.ok_or_else(malformed)?, self.value(ty, 0)?))
    }

    fn type_named(&self, name: &str) -> Result<Type> {
        type_names::resolve(name, &[self.assembly]).ok_or_else(malformed)?.load()
    }

    fn tagged_type(&mut self, depth: u32) -> Result<Type> {
        let universe = self.assembly.universe;
        match self.reader.u8()? {
            0x1d if depth == 0 => Ok(self.tagged_type(1)?.vector()),
            0x50 => universe.system("System.Type"),
            0x51 => Ok(universe.primitive(Primitive::Object)),
            0x55 => self.reader.string()?.map_or(Err(malformed()), |name| self.type_named(name)),
            code => Ok(universe.primitive(Primitive::from_element_type(code).ok_or_else(malformed)?)),
        }
    }

    fn value(&mut self, ty: Type, depth: u32) -> Result<Value> {
        let payload = match ty.kind {
            _ if depth > DEPTH_LIMIT => return Err(malformed()),
            _ if ty.is_object() => {
                let own = self.tagged_type(0)?;
                return Ok(Value { is_boxed: true, ..self.value(own, depth + 1)? });
            }
            TypeKind::Vector(element) => match self.reader.i32()? {
                -1 => Payload::Null,
                count => Payload::Array((0..count).map(|_| self.value(element, depth + 1)).collect::<Result<_>>()?),
            },
            _ if ty.underlying().is_primitive() => {
                Payload::Bytes((0..ty.size()?).map(|_| self.reader.u8()).collect::<cilica_cil::Result<_>>()?)
            }
            _ if ty.is("System", "String") => self.reader.text()?.map_or(Payload::Null, Payload::Text),
            _ => match self.reader.string()? {
                None => Payload::Null,
                Some(name) if ty.is("System", "Type") => Payload::Type(self.type_named(name)?),
                Some(_) => return Err(malformed()),
            },
        };
        Ok(Value { ty, is_boxed: false, payload })
    }
}

impl Reflection {
    /// The attributes of a row that the module holds. The framework's own are mostly for compilers and trimmers, so
    /// they are held only if the program can be looking for them. One whose class is missing cannot be asked for.
    pub(crate) fn attributes(&self, assembly: Assembly, token: Token) -> Vec<Decoded> {
        if !self.uses(Feature::Attributes) {
            return Vec::new();
        }
        let is_wanted = |constructor: Method| {
            let class = constructor.def.owner;
            let is_annotation = class.name.starts_with("Nullable")
                || class.name.contains("Null") && class.namespace.ends_with("CodeAnalysis");
            !assembly.is_framework
                || self.listed_rows.contains(&(assembly, token))
                || is_annotation && self.uses(Feature::AttributeData)
                || constructor.owner.ancestry().filter_map(Type::def).any(|def| self.attribute_classes.contains(&def))
        };
        let written = assembly.image.custom_attributes(token).unwrap_or_default().into_iter();
        let wanted = written.filter(|&attribute| constructor_of(assembly, attribute).is_ok_and(is_wanted));
        let mut all: Vec<_> = wanted.filter_map(|attribute| decode(assembly, attribute).ok()).collect();
        all.extend(
            super::implied::attributes(assembly, token).into_iter().flatten().filter(|own| is_wanted(own.constructor)),
        );
        all
    }
}

/// The value of a literal field, or a parameter's default.
pub(crate) fn constant(assembly: Assembly, token: Token) -> Option<Value> {
    let universe = assembly.universe;
    let value = |ty, payload| Some(Value { ty, is_boxed: true, payload });
    let Some(row) = assembly.image.constant(token).ok()? else {
        if let Some(date) = assembly.image.find_attribute(token, "DateTimeConstantAttribute").ok()? {
            return value(universe.system("System.DateTime").ok()?, Payload::Bytes(date.value.get(2..10)?.to_vec()));
        }
        let attribute = assembly.image.find_attribute(token, "DecimalConstantAttribute").ok()??;
        let [_, _, scale, sign, ref words @ ..] = *attribute.value.get(..16)? else { return None };
        let (high, middle, low) = (&words[..4], &words[4..8], &words[8..]);
        let bytes = [&[0, 0, scale, if sign == 0 { 0 } else { 0x80 }], high, low, middle].concat();
        return value(universe.system("System.Decimal").ok()?, Payload::Bytes(bytes));
    };
    match Primitive::from_element_type(row.element_type).map(|primitive| universe.primitive(primitive)) {
        Some(ty) if ty.is_primitive() => value(ty, Payload::Bytes(row.value.to_vec())),
        Some(ty) if ty.is("System", "String") => value(
            ty,
            Payload::Text(row.value.chunks_exact(2).map(|unit| u16::from_le_bytes([unit[0], unit[1]])).collect()),
        ),
        _ => value(universe.primitive(Primitive::Object), Payload::Null),
    }
}
