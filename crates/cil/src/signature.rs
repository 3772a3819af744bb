//! Signature blobs (II.23.2).

use crate::error::{Error, Result};
use crate::metadata::schema::TYPE_DEF_OR_REF;
use crate::reader::Reader;
use crate::token::Token;

/// Types nested deeper than this are refused, so that code may recurse over a [`TypeSig`].
pub const MAX_NESTING: u32 = 128;
/// .NET loads no rank over 32, but that is for a type system to say.
const MAX_RANK: u32 = 255;

const FIELD: u8 = 0x06;
const LOCALS: u8 = 0x07;
const INSTANTIATION: u8 = 0x0a;
const CONVENTION_MASK: u8 = 0x0f;
const GENERIC: u8 = 0x10;
const HAS_THIS: u8 = 0x20;
const EXPLICIT_THIS: u8 = 0x40;

/// Element types other than the primitives (II.23.1.16).
mod element {
    pub const POINTER: u8 = 0x0f;
    pub const BY_REF: u8 = 0x10;
    pub const VALUE_TYPE: u8 = 0x11;
    pub const CLASS: u8 = 0x12;
    pub const TYPE_VAR: u8 = 0x13;
    pub const ARRAY: u8 = 0x14;
    pub const GENERIC: u8 = 0x15;
    pub const FN_PTR: u8 = 0x1b;
    pub const VECTOR: u8 = 0x1d;
    pub const METHOD_VAR: u8 = 0x1e;
    pub const REQUIRED_MODIFIER: u8 = 0x1f;
    pub const OPTIONAL_MODIFIER: u8 = 0x20;
    pub const SENTINEL: u8 = 0x41;
    pub const PINNED: u8 = 0x45;
}

macro_rules! primitives {
    ($($variant:ident = $code:literal $name:literal,)*) => {
        /// A type with an element code of its own, which is the discriminant.
        #[repr(u8)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Primitive { $($variant = $code),* }

        impl Primitive {
            pub const ALL: [Primitive; 18] = [$(Primitive::$variant),*];

            /// The type's name in the `System` namespace.
            pub const fn type_name(self) -> &'static str {
                match self { $(Primitive::$variant => $name),* }
            }

            pub const fn from_element_type(code: u8) -> Option<Primitive> {
                match code {
                    $($code => Some(Primitive::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

primitives! {
    Void = 0x01 "Void",
    Boolean = 0x02 "Boolean",
    Char = 0x03 "Char",
    I1 = 0x04 "SByte",
    U1 = 0x05 "Byte",
    I2 = 0x06 "Int16",
    U2 = 0x07 "UInt16",
    I4 = 0x08 "Int32",
    U4 = 0x09 "UInt32",
    I8 = 0x0a "Int64",
    U8 = 0x0b "UInt64",
    R4 = 0x0c "Single",
    R8 = 0x0d "Double",
    String = 0x0e "String",
    TypedByRef = 0x16 "TypedReference",
    I = 0x18 "IntPtr",
    U = 0x19 "UIntPtr",
    Object = 0x1c "Object",
}

/// A type as a signature spells it, without its custom modifiers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeSig {
    Primitive(Primitive),
    Named {
        token: Token,
        is_value_type: bool,
    },
    Generic(Token, Vec<TypeSig>),
    TypeVar(u32),
    MethodVar(u32),
    /// A one-dimensional array that starts at 0.
    Vector(Box<TypeSig>),
    /// Any other array, with its rank.
    Array(Box<TypeSig>, u32),
    Pointer(Box<TypeSig>),
    ByRef(Box<TypeSig>),
    FnPtr(Box<MethodSig>),
    Pinned(Box<TypeSig>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MethodSig {
    pub has_this: bool,
    pub explicit_this: bool,
    /// The low four bits of the first byte: 0 is managed, 5 vararg, 8 a property, the rest unmanaged.
    pub convention: u8,
    pub generic_count: u32,
    pub result: TypeSig,
    pub params: Vec<TypeSig>,
    /// A hash of how many custom modifiers the result and each parameter carry; 0 when there are none.
    /// It holds no tokens, so it can be compared between assemblies.
    pub modifiers: u32,
}

/// The signature of a method, a call site or a property.
pub fn method(blob: &[u8]) -> Result<MethodSig> {
    Parser::new(blob).method(0)
}

pub fn field(blob: &[u8]) -> Result<TypeSig> {
    Parser::after(FIELD, blob)?.ty(0)
}

pub fn locals(blob: &[u8]) -> Result<Vec<TypeSig>> {
    Parser::after(LOCALS, blob)?.list(0)
}

pub fn type_spec(blob: &[u8]) -> Result<TypeSig> {
    Parser::new(blob).ty(0)
}

/// The type arguments of a MethodSpec.
pub fn instantiation(blob: &[u8]) -> Result<Vec<TypeSig>> {
    Parser::after(INSTANTIATION, blob)?.list(0)
}

/// A custom modifier that stands before a whole field, result or parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Modifier {
    /// 0 for a field or a result, and from 1 for parameters.
    pub position: u32,
    pub is_required: bool,
    pub class: Token,
}

/// The modifiers in the signature of a field or a method.
pub fn modifiers(blob: &[u8]) -> Result<Vec<Modifier>> {
    let mut parser = Parser::new(blob);
    if parser.reader.eat(FIELD) {
        parser.ty(0)?;
    } else {
        parser.method(0)?;
    }
    Ok(parser.outer_modifiers)
}

/// Whether a MemberRef's signature is that of a field.
pub fn is_field(blob: &[u8]) -> bool {
    blob.first() == Some(&FIELD)
}

/// Whether a field's signature declares a class or an array.
pub fn is_reference_field(blob: &[u8]) -> bool {
    let Ok(mut parser) = Parser::after(FIELD, blob) else { return false };
    while parser.reader.eat(element::REQUIRED_MODIFIER) || parser.reader.eat(element::OPTIONAL_MODIFIER) {
        _ = parser.token();
    }
    parser.reader.eat(element::GENERIC);
    matches!(parser.reader.u8(), Ok(element::CLASS | element::VECTOR | element::ARRAY))
}

struct Parser<'a> {
    reader: Reader<'a>,
    modifiers_seen: u32,
    outer_modifiers: Vec<Modifier>,
}

impl<'a> Parser<'a> {
    fn new(blob: &'a [u8]) -> Self {
        Parser { reader: Reader::new(blob, "a signature"), modifiers_seen: 0, outer_modifiers: Vec::new() }
    }

    fn after(kind: u8, blob: &'a [u8]) -> Result<Self> {
        let mut parser = Parser::new(blob);
        if parser.reader.eat(kind) { Ok(parser) } else { Err(parser.reader.error("is of the wrong kind")) }
    }

    fn method(&mut self, depth: u32) -> Result<MethodSig> {
        let flags = self.reader.u8()?;
        let convention = flags & CONVENTION_MASK;
        if matches!(convention, FIELD | LOCALS | INSTANTIATION..) {
            return Err(self.reader.error("is not that of a method"));
        }
        let generic_count = if flags & GENERIC != 0 { self.reader.compressed()? } else { 0 };
        let count = self.reader.compressed()?;
        let mut modifiers = 0;
        let result = self.slot(0, &mut modifiers, depth)?;
        let mut params = reserve(count);
        for position in 1..=count {
            self.reader.eat(element::SENTINEL);
            params.push(self.slot(position, &mut modifiers, depth)?);
        }
        let (has_this, explicit_this) = (flags & HAS_THIS != 0, flags & EXPLICIT_THIS != 0);
        Ok(MethodSig { has_this, explicit_this, convention, generic_count, result, params, modifiers })
    }

    /// Reads a result or a parameter, and mixes its modifiers into `hash`.
    fn slot(&mut self, position: u32, hash: &mut u32, depth: u32) -> Result<TypeSig> {
        let (before, listed) = (self.modifiers_seen, self.outer_modifiers.len());
        let ty = self.ty(depth)?;
        self.outer_modifiers[listed..].iter_mut().for_each(|modifier| modifier.position = position);
        for _ in before..self.modifiers_seen {
            *hash = hash.wrapping_mul(0x0100_0193).wrapping_add(position + 1).max(1);
        }
        Ok(ty)
    }

    fn list(&mut self, depth: u32) -> Result<Vec<TypeSig>> {
        let count = self.reader.compressed()?;
        let mut types = reserve(count);
        for _ in 0..count {
            types.push(self.ty(depth)?);
        }
        Ok(types)
    }

    fn token(&mut self) -> Result<Token> {
        TYPE_DEF_OR_REF.decode(self.reader.compressed()?)
    }

    fn ty(&mut self, depth: u32) -> Result<TypeSig> {
        if depth > MAX_NESTING {
            return Err(Error(format!("a type is nested more than {MAX_NESTING} deep, which is not supported")));
        }
        let depth = depth + 1;
        let mut code = self.reader.u8()?;
        while matches!(code, element::REQUIRED_MODIFIER | element::OPTIONAL_MODIFIER) {
            let modifier =
                Modifier { position: 0, is_required: code == element::REQUIRED_MODIFIER, class: self.token()? };
            self.outer_modifiers.extend((depth == 1).then_some(modifier));
            self.modifiers_seen += 1;
            code = self.reader.u8()?;
        }
        Ok(match code {
            element::CLASS => TypeSig::Named { token: self.token()?, is_value_type: false },
            element::VALUE_TYPE => TypeSig::Named { token: self.token()?, is_value_type: true },
            element::GENERIC if self.reader.eat(element::CLASS) || self.reader.eat(element::VALUE_TYPE) => {
                TypeSig::Generic(self.token()?, self.list(depth)?)
            }
            element::TYPE_VAR => TypeSig::TypeVar(self.reader.compressed()?),
            element::METHOD_VAR => TypeSig::MethodVar(self.reader.compressed()?),
            element::VECTOR => TypeSig::Vector(Box::new(self.ty(depth)?)),
            element::ARRAY => TypeSig::Array(Box::new(self.ty(depth)?), self.array_rank()?),
            element::POINTER => TypeSig::Pointer(Box::new(self.ty(depth)?)),
            element::BY_REF => TypeSig::ByRef(Box::new(self.ty(depth)?)),
            element::FN_PTR => TypeSig::FnPtr(Box::new(self.method(depth)?)),
            element::PINNED => TypeSig::Pinned(Box::new(self.ty(depth)?)),
            _ => match Primitive::from_element_type(code) {
                Some(primitive) => TypeSig::Primitive(primitive),
                None => return Err(self.reader.error(format_args!("has the invalid element type {code:#04x}"))),
            },
        })
    }

    /// Reads an array shape. Its sizes and lower bounds are no part of the type's identity.
    fn array_rank(&mut self) -> Result<u32> {
        let rank = self.reader.compressed()?;
        if !(1..=MAX_RANK).contains(&rank) {
            return Err(self.reader.error(format_args!("has an array of rank {rank}")));
        }
        for _sizes_then_bounds in 0..2 {
            for _ in 0..self.reader.compressed()? {
                self.reader.compressed()?;
            }
        }
        Ok(rank)
    }
}

/// A count in the input is trusted for allocation only while it is small.
fn reserve(count: u32) -> Vec<TypeSig> {
    Vec::with_capacity(count.min(64) as usize)
}
