//! How each parameter and result of a method crosses to the host.

use cilica_cil::{AttributeReader, Primitive, Table, Token};
use cilica_types::{Assembly, Method, Result, Type, TypeKind};

use crate::emit::unsupported;

/// Each but `Void` names a marshaller of the overlay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Void,
    Boolean,
    Byte,
    Char,
    Int16,
    Int32,
    IntPtr,
    Single,
    Double,
    BigInt,
    /// A `long` as a number.
    Int52,
    String,
    DateTime,
    DateTimeOffset,
    Exception,
    JSObject,
    Any,
    Nullable,
    TypedArray,
    Array,
    Span,
    Segment,
    Task,
    Action,
    Func,
}

#[derive(Clone, Debug)]
pub struct Marshalled {
    pub ty: Type,
    pub kind: Kind,
    /// One for each element or type argument.
    pub parts: Vec<Marshalled>,
    /// Its type and its nullable annotation allow null.
    pub may_be_null: bool,
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub params: Vec<Marshalled>,
    pub names: Vec<&'static str>,
    pub result: Marshalled,
    /// Nothing is marshalled, and no exception crosses.
    pub is_native: bool,
}

impl Marshalled {
    /// Whether it crosses as a wasm value rather than on the loader's stack.
    pub fn is_direct(&self) -> bool {
        use Kind::*;
        matches!(self.kind, Void | Boolean | Byte | Char | Int16 | Int32 | IntPtr | Single | Double | BigInt)
    }
}

impl Signature {
    pub fn of(method: Method) -> Result<Self> {
        let (signature, assembly) = (method.def.signature()?, method.def.assembly());
        if signature.has_this || signature.generic_count != 0 || method.def.owner.arity() != 0 {
            return Err(unsupported("a call across the boundary of a method that is generic or not static"));
        }
        let mut rows = vec![None; signature.params.len() + 1];
        for row in assembly.image.method_def(method.def.row)?.params {
            let param = assembly.image.param(row)?;
            if let Some(slot) = rows.get_mut(usize::from(param.sequence)) {
                *slot = Some((Token::new(Table::Param, row), param.name));
            }
        }
        let is_native = method.def.attribute("UnmanagedCallersOnlyAttribute")?.is_some();
        let context = nullable_context(method)?;
        let describe = |ty: Type, row: &Option<(Token, &str)>| {
            if is_native {
                return native(ty);
            }
            let (hint, flags) = row.map_or(Ok((None, None)), |(token, _)| attributes(assembly, token))?;
            describe(ty, hint, &mut flags.unwrap_or(Annotations::All(context)))
        };
        let params = signature.params.iter().zip(&rows[1..]).map(|(&ty, row)| describe(ty, row));
        Ok(Self {
            params: params.collect::<Result<_>>()?,
            names: rows[1..].iter().map(|row| row.map_or("", |(_, name)| name)).collect(),
            result: describe(signature.result, &rows[0])?,
            is_native,
        })
    }

    /// The parameters and the result that cross as wasm values.
    pub fn direct(&self) -> (Vec<Type>, Type) {
        let params = self.params.iter().filter(|param| param.is_direct()).map(|param| param.ty).collect();
        let result = self.result.ty;
        (params, if self.result.is_direct() { result } else { result.universe.primitive(Primitive::Void) })
    }
}

/// C#'s nullable annotations, one for each class and generic struct of a type, in pre-order.
enum Annotations {
    All(u8),
    Each(&'static [u8]),
}

impl Annotations {
    fn next_allows_null(&mut self) -> bool {
        const NOT_NULL: u8 = 1;
        match self {
            Self::All(flag) => *flag != NOT_NULL,
            Self::Each(flags) => flags.split_off_first() != Some(&NOT_NULL),
        }
    }
}

fn nullable_context(method: Method) -> Result<u8> {
    let owners = std::iter::successors(Some(method.def.owner), |def| def.enclosing).map(|def| def.token());
    for token in std::iter::once(method.def.token()).chain(owners) {
        if let Some(found) = method.def.assembly().image.find_attribute(token, "NullableContextAttribute")? {
            return Ok(AttributeReader::new(found.value)?.u8()?);
        }
    }
    Ok(0)
}

/// The argument of a parameter's `[JSMarshalAs<T>]`, and its own annotations.
fn attributes(assembly: Assembly, param: Token) -> Result<(Option<Type>, Option<Annotations>)> {
    /// The prolog, one byte, and the count of named arguments.
    const SINGLE: usize = 5;
    let constructor = assembly.image.find_attribute(param, "JSMarshalAsAttribute`1")?.map(|found| found.constructor);
    let hint = constructor.map(|token| super::scope(assembly).method(token)).transpose()?;
    let annotations = match assembly.image.find_attribute(param, "NullableAttribute")? {
        Some(found) if found.value.len() == SINGLE => Some(Annotations::All(AttributeReader::new(found.value)?.u8()?)),
        Some(found) => Some(Annotations::Each(AttributeReader::new(found.value)?.bytes()?)),
        None => None,
    };
    Ok((hint.and_then(|constructor| constructor.owner.args().first().copied()), annotations))
}

fn native(ty: Type) -> Result<Marshalled> {
    let kind = match ty.underlying().primitive() {
        Some(Primitive::Void) => Kind::Void,
        Some(Primitive::I8 | Primitive::U8) => Kind::BigInt,
        _ if ty.underlying().is_primitive() || matches!(ty.kind, TypeKind::Pointer(_)) => Kind::Double,
        _ => return Err(unsupported(format!("{ty} is not a number or a pointer"))),
    };
    Ok(Marshalled { ty, kind, parts: Vec::new(), may_be_null: false })
}

/// `hint` is a `JSType`, whose type arguments go with those of `ty`.
fn describe(ty: Type, hint: Option<Type>, annotations: &mut Annotations) -> Result<Marshalled> {
    let refuse = || unsupported(format!("marshalling a {ty} to or from JavaScript"));
    let kind = kind_of(ty, hint).ok_or_else(refuse)?;
    let is_annotated = ty.is_reference() || matches!(kind, Kind::Span | Kind::Segment);
    let may_be_null = is_annotated && annotations.next_allows_null() && ty.is_reference() || kind == Kind::Nullable;
    let mut parts = Vec::new();
    for (index, &part) in ty.children().iter().enumerate().filter(|_| kind != Kind::IntPtr) {
        let hint = if kind == Kind::Nullable { hint } else { hint.and_then(|hint| hint.args().get(index).copied()) };
        parts.push(describe(part, hint, annotations)?);
    }
    let is_typed = |part: &Marshalled| matches!(part.kind, Kind::Byte | Kind::Int32 | Kind::Double);
    let kind = match kind {
        Kind::Array if is_typed(&parts[0]) => Kind::TypedArray,
        Kind::Span | Kind::Segment if !is_typed(&parts[0]) => return Err(refuse()),
        _ if parts.iter().any(|part| part.kind == Kind::Span || matches!(part.ty.kind, TypeKind::Pointer(_))) => {
            return Err(refuse());
        }
        _ => kind,
    };
    Ok(Marshalled { ty, kind, parts, may_be_null })
}

fn kind_of(ty: Type, hint: Option<Type>) -> Option<Kind> {
    let def = match ty.kind {
        TypeKind::Vector(_) => return Some(Kind::Array),
        TypeKind::Pointer(_) => return Some(Kind::IntPtr),
        _ => ty.def().filter(|def| def.assembly.is_framework)?,
    };
    Some(match (def.namespace, def.name) {
        ("System", "Void") => Kind::Void,
        ("System", "Boolean") => Kind::Boolean,
        ("System", "Byte") => Kind::Byte,
        ("System", "Char") => Kind::Char,
        ("System", "Int16") => Kind::Int16,
        ("System", "Int32") => Kind::Int32,
        ("System", "IntPtr") => Kind::IntPtr,
        ("System", "Single") => Kind::Single,
        ("System", "Double") => Kind::Double,
        ("System", "Int64") if hint.and_then(Type::def).is_some_and(|hint| hint.name == "BigInt") => Kind::BigInt,
        ("System", "Int64") => Kind::Int52,
        ("System", "String") => Kind::String,
        ("System", "DateTime") => Kind::DateTime,
        ("System", "DateTimeOffset") => Kind::DateTimeOffset,
        ("System", "Exception") => Kind::Exception,
        ("System", "Object") => Kind::Any,
        ("System", "Nullable`1") => Kind::Nullable,
        ("System", "Span`1") => Kind::Span,
        ("System", "ArraySegment`1") => Kind::Segment,
        ("System", "Action" | "Action`1" | "Action`2" | "Action`3") => Kind::Action,
        ("System", "Func`1" | "Func`2" | "Func`3" | "Func`4") => Kind::Func,
        ("System.Threading.Tasks", "Task" | "Task`1") => Kind::Task,
        (super::JAVASCRIPT, "JSObject") => Kind::JSObject,
        _ => return None,
    })
}
