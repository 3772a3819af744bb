//! What `[DllImport]` does to each argument, which `[MarshalAs]` and `CharSet` choose.

use cilica_cil::{ImplMapRow, Primitive, Table, Token};
use cilica_types::{Field, Method, Result, Type, TypeKind};

use crate::emit::unsupported;
use crate::native::layout::NativeLayout;
use crate::native::marshal::*;

const INTEROP: &str = "System.Runtime.InteropServices";
const IN: u16 = 0x1;
const OUT: u16 = 0x2;
const CHAR_SET_MASK: u16 = 0x6;
const CHAR_SET_UNICODE: u16 = 0x4;
const SETS_LAST_ERROR: u16 = 0x40;

/// How a managed value appears in C.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Marshaller {
    /// The bits are the same on both sides.
    Blittable,
    /// Any value but 0 of this integer type is true.
    Boolean(Primitive),
    NarrowChar,
    /// A pointer to a string's text, in UTF-16 if the flag is set and else in UTF-8.
    Text(bool),
    /// This many units of text, in place.
    InlineText(bool, u32),
    /// This many elements, in place.
    InlineArray(Box<Marshaller>, u32),
    /// The fields of a struct or a class, in place.
    Fields(Record),
    /// A pointer to the fields of a class.
    Object(Record),
    Delegate,
    SafeHandle,

    // Only a parameter has these.
    HandleRef,
    Builder(bool),
    /// A pointer to an array's own elements.
    Elements,
    /// A pointer to a copy of an array's elements, or of the target of a `ref`.
    Array(Box<Marshaller>),
    Reference(Box<Marshaller>),
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Record {
    pub size: u32,
    /// With their offsets in C.
    pub fields: Vec<(Field, u32, Marshaller)>,
}

/// A parameter or a result.
pub(super) struct Slot {
    pub ty: Type,
    pub marshaller: Marshaller,
    /// Whether what it points at is copied to C, and back.
    pub is_in: bool,
    pub is_out: bool,
}

pub(super) struct Plan {
    pub params: Vec<Slot>,
    pub result: Slot,
    pub saves_error: bool,
}

impl Plan {
    pub fn of_import(method: Method, import: &ImplMapRow) -> Result<Self> {
        Self::new(method, import.flags & CHAR_SET_MASK == CHAR_SET_UNICODE, import.flags & SETS_LAST_ERROR != 0)
    }

    pub fn of_delegate(invoke: Method) -> Result<Self> {
        let attribute = invoke.def.owner.attribute("UnmanagedFunctionPointerAttribute")?;
        // A named argument is its name, after that name's length, and then its value.
        let says =
            |wanted: &[u8]| attribute.is_some_and(|own| own.value.windows(wanted.len()).any(|part| part == wanted));
        Self::new(invoke, says(b"\x07CharSet\x03"), says(b"\x0cSetLastError\x01"))
    }

    fn new(method: Method, is_unicode: bool, saves_error: bool) -> Result<Self> {
        let (image, signature) = (method.def.assembly().image, method.signature()?);
        let is_disabled =
            image.find_attribute(Token::new(Table::Assembly, 1), "DisableRuntimeMarshallingAttribute")?.is_some();
        let mut rows = vec![None; signature.params.len() + 1];
        for row in image.method_def(method.def.row)?.params {
            rows.get_mut(usize::from(image.param(row)?.sequence)).into_iter().for_each(|known| *known = Some(row));
        }
        let slot = |ty: Type, row: Option<u32>, is_result: bool| {
            let (token, flags) =
                (Token::new(Table::Param, row.unwrap_or(0)), row.map(|row| image.param(row)).transpose()?);
            let directions = flags.map_or(0, |param| param.flags) & (IN | OUT);
            let request = Request { native: image.native_type(token)?, is_unicode };
            let marshaller = match (is_disabled, is_result) {
                (true, _) => Some(Marshaller::Blittable),
                (_, true) => request.value(ty)?,
                _ => request.parameter(ty, image.native_number(token, 1), directions)?,
            };
            let refuse =
                || unsupported(format!("marshalling the {ty} of {method}; use [LibraryImport] or pass a pointer"));
            let marshaller = marshaller.ok_or_else(refuse)?;
            let directions = match &marshaller {
                // .NET lends such an object's own memory.
                Marshaller::Object(record) if record.fields.iter().all(|field| field.2 == Marshaller::Blittable) => {
                    IN | OUT
                }
                _ if directions != 0 => directions,
                Marshaller::Reference(_) | Marshaller::Builder(_) => IN | OUT,
                _ => IN,
            };
            Result::Ok(Slot { ty, marshaller, is_in: directions & IN != 0, is_out: directions & OUT != 0 })
        };
        let params =
            signature.params.iter().zip(&rows[1..]).map(|(&ty, &row)| slot(ty, row, false)).collect::<Result<_>>()?;
        Ok(Self { params, result: slot(signature.result, rows[0], true)?, saves_error })
    }
}

/// What `[MarshalAs]` and `CharSet` ask for. Each choice is `None` if that is not supported.
#[derive(Clone, Copy, Default)]
pub(super) struct Request {
    native: Option<u8>,
    is_unicode: bool,
}

impl Request {
    fn parameter(self, ty: Type, element: Option<u32>, directions: u16) -> Result<Option<Marshaller>> {
        Ok(match (ty.kind, self.native) {
            (TypeKind::Vector(inner), None | Some(LP_ARRAY)) => {
                let native = element.and_then(|code| u8::try_from(code).ok()).filter(|&code| code != UNSPECIFIED);
                Self { native, ..self }.element(inner)?.map(|inner| match inner {
                    Marshaller::Blittable => Marshaller::Elements,
                    _ => Marshaller::Array(Box::new(inner)),
                })
            }
            (TypeKind::ByRef(target), _) => match self.value(target)? {
                _ if is_blittable(target, self.native, self.is_unicode)? => Some(Marshaller::Blittable),
                Some(Marshaller::SafeHandle) if directions != OUT => None,
                inner => inner.map(|inner| Marshaller::Reference(Box::new(inner))),
            },
            _ if ty.is("System.Text", "StringBuilder") => self.encoding().map(Marshaller::Builder),
            _ if ty.is(INTEROP, "HandleRef") => Some(Marshaller::HandleRef),
            _ => self.value(ty)?,
        })
    }

    fn encoding(self) -> Option<bool> {
        match self.native {
            None => Some(self.is_unicode),
            Some(LP_STR | LP_UTF8_STR) => Some(false),
            Some(LP_WSTR | LP_TSTR) => Some(true),
            Some(_) => None,
        }
    }

    pub fn value(self, ty: Type) -> Result<Option<Marshaller>> {
        Ok(match (ty.primitive(), self.native) {
            (Some(Primitive::Boolean), None | Some(BOOL)) => Some(Marshaller::Boolean(Primitive::I4)),
            (Some(Primitive::Boolean), Some(I1 | U1)) => Some(Marshaller::Boolean(Primitive::U1)),
            (Some(Primitive::String), _) => self.encoding().map(Marshaller::Text),
            _ if is_blittable(ty, self.native, self.is_unicode)? => Some(Marshaller::Blittable),
            (Some(Primitive::Char), None | Some(I1 | U1)) => Some(Marshaller::NarrowChar),
            // .NET marshals no generic type that needs conversion.
            _ if ty.primitive().is_some() || !ty.args().is_empty() => None,
            (_, None | Some(FUNCTION_POINTER)) if is_callable(ty) => Some(Marshaller::Delegate),
            (_, None) if ty.ancestry().any(|own| own.is(INTEROP, "SafeHandle")) => Some(Marshaller::SafeHandle),
            (_, None | Some(STRUCT)) if ty.is_value_type() => Record::of(ty)?.map(Marshaller::Fields),
            (_, None | Some(LP_STRUCT | STRUCT)) if ty.is_reference() => Record::of(ty)?.map(Marshaller::Object),
            _ => None,
        })
    }

    fn element(self, ty: Type) -> Result<Option<Marshaller>> {
        let is_allowed = |own: &Marshaller| !ty.is_reference() || matches!(own, Marshaller::Text(_));
        Ok(self.value(ty)?.filter(is_allowed))
    }
}

/// Whether it is one delegate type, and not generic.
pub(super) fn is_callable(ty: Type) -> bool {
    ty.is_delegate() && ty.args().is_empty() && ty.def().is_some_and(|def| !def.is_abstract())
}

impl Record {
    pub fn of(ty: Type) -> Result<Option<Self>> {
        // Having a layout, it does not hold itself.
        let Some(NativeLayout { size, offsets, .. }) = NativeLayout::of(ty) else { return Ok(None) };
        let mut fields = Vec::new();
        for (def, offset) in offsets {
            let field = Field { def, owner: ty.ancestor(def.owner).unwrap_or(ty) };
            let Some(marshaller) = field_marshaller(field)? else { return Ok(None) };
            fields.push((field, offset, marshaller));
        }
        Ok(Some(Self { size, fields }))
    }
}

fn field_marshaller(field: Field) -> Result<Option<Marshaller>> {
    let (image, token, ty) = (field.def.owner.assembly.image, field.def.token(), field.ty()?);
    let request = Request { native: image.native_type(token)?, is_unicode: field.def.owner.flags & UNICODE_CLASS != 0 };
    Ok(match (request.native, ty.kind, image.native_number(token, 1)) {
        (Some(BY_VALUE_STRING), _, Some(length @ 1..)) if ty.primitive() == Some(Primitive::String) => {
            Some(Marshaller::InlineText(request.is_unicode, length))
        }
        (Some(BY_VALUE_ARRAY), TypeKind::Vector(element), Some(length)) => {
            let inner = Request { native: image.native_number(token, 2).map(|code| code as u8), ..request };
            inner.element(element)?.map(|inner| Marshaller::InlineArray(Box::new(inner), length))
        }
        _ => match request.value(ty)? {
            Some(Marshaller::Object(record)) => Some(Marshaller::Fields(record)),
            Some(Marshaller::SafeHandle) => None,
            other => other,
        },
    })
}
