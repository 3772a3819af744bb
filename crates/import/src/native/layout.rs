//! Where .NET's marshaller puts the fields of a struct or a class, as `Marshal.SizeOf` and `OffsetOf` report.

use cilica_cil::Primitive;
use cilica_types::{Field, FieldDef, Type, limits};

use super::marshal::{BY_VALUE_ARRAY, BY_VALUE_STRING, I1, I2, U1, U2, UNICODE_CLASS, is_blittable};

const POINTER: (u32, u32) = (4, 4);

pub struct NativeLayout {
    pub size: u32,
    align: u32,
    pub offsets: Vec<(FieldDef, u32)>,
    /// It is a struct whose bytes are the same on both sides.
    pub is_blittable: bool,
}

impl NativeLayout {
    /// `None` if the type cannot be marshalled.
    pub fn of(ty: Type) -> Option<Self> {
        Self::nested(ty, 0)
    }

    fn nested(ty: Type, depth: u32) -> Option<Self> {
        let def = ty.def().filter(|def| !def.has_auto_layout() && !ty.is_generic_definition())?;
        if ty.is_value_type() && is_blittable(ty, None, false).ok()? {
            let offset = |field: Field| Some((field.def, field.offset().ok()?));
            let offsets = ty.instance_fields().ok()?.map(offset).collect::<Option<_>>()?;
            return Some(Self { size: ty.size().ok()?, align: ty.shape().ok()?.align, offsets, is_blittable: true });
        }
        let mut layout = match ty.base().filter(|base| !ty.is_value_type() && !base.is_object()) {
            _ if depth > limits::VALUE_DEPTH => return None,
            Some(base) => Self::nested(base, depth + 1)?,
            None => Self { size: 0, align: 1, offsets: Vec::new(), is_blittable: false },
        };
        let image = def.assembly.image;
        let declared = image.class_layout(def.row).ok()?;
        let packing = declared.map(|row| u32::from(row.packing)).filter(|&packing| packing != 0).unwrap_or(u32::MAX);
        let start = if layout.offsets.is_empty() { 0 } else { layout.size };
        let mut end = start;
        for field in ty.instance_fields().ok()? {
            let (size, align) = field_extent(field, depth)?;
            let offset = match def.has_explicit_layout() {
                true => start.checked_add(image.field_offset(field.def.row).ok()??)?,
                false => end.checked_next_multiple_of(align.min(packing))?,
            };
            end = end.max(offset.checked_add(size)?);
            layout.align = layout.align.max(align.min(packing));
            layout.offsets.push((field.def, offset));
        }
        layout.size = match declared.map_or(0, |row| row.size) {
            0 => end.checked_next_multiple_of(layout.align)?.max(1),
            least => end.max(start.checked_add(least)?),
        };
        Some(layout)
    }
}

/// A field's size and alignment.
fn field_extent(field: Field, depth: u32) -> Option<(u32, u32)> {
    let (image, ty) = (field.def.owner.assembly.image, field.ty().ok()?);
    let is_unicode = field.def.owner.flags & UNICODE_CLASS != 0;
    let request = image.native_type(field.def.token()).ok()?;
    let (element, inner) = match request {
        Some(BY_VALUE_STRING) => (ty.universe.primitive(Primitive::Char), None),
        Some(BY_VALUE_ARRAY) => (ty.element()?, image.native_number(field.def.token(), 2).map(|code| code as u8)),
        _ => return extent(ty, request, is_unicode, depth),
    };
    let (size, align) = extent(element, inner, is_unicode, depth)?;
    Some((size.checked_mul(image.native_number(field.def.token(), 1)?)?, align))
}

fn extent(ty: Type, request: Option<u8>, is_unicode: bool, depth: u32) -> Option<(u32, u32)> {
    let is_handle =
        |own: Type| ["SafeHandle", "CriticalHandle"].iter().any(|name| own.is("System.Runtime.InteropServices", name));
    let size = match (ty.primitive(), request) {
        (Some(Primitive::Boolean | Primitive::Char), Some(I1 | U1)) => 1,
        (Some(Primitive::Char), Some(I2 | U2)) => 2,
        (Some(Primitive::Char), _) => 1 + u32::from(is_unicode),
        (Some(Primitive::Boolean), _) => 4,
        (Some(Primitive::String), _) => return Some(POINTER),
        _ if ty.is_delegate() || ty.ancestry().any(is_handle) => return Some(POINTER),
        _ if ty.is("System", "DateTime") || !ty.is_reference() && ty.shape().ok()?.scalar.is_some() => {
            ty.size().ok()?
        }
        _ => return NativeLayout::nested(ty, depth + 1).map(|inner| (inner.size, inner.align)),
    };
    Some((size, size))
}
