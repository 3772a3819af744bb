//! Where fields lie, and how a value is held and passed. Pointers are 32 bits.

use std::sync::Arc;

use cilica_cil::{AttributeReader, Primitive};
use cilica_ir::{Access, Layout, Ty};

use crate::handle::cached;
use crate::{Error, ErrorKind, Field, FieldDef, Result, Type, TypeDef, TypeKind, limits};

/// The type pointer, which fields and a boxed value follow.
pub const OBJECT_HEADER: u32 = 4;
pub const ARRAY_LENGTH: u32 = 4;
pub const ARRAY_ELEMENTS: u32 = 8;

/// A struct with more parts than this travels through memory.
const REGISTER_PARTS: usize = 4;
/// Past this, a layout lists only its references.
const LISTED_PARTS: usize = 32;

/// The instance fields of a class or struct.
pub struct TypeLayout {
    pub align: u32,
    /// A class's starts with its type pointer, and its size is not rounded.
    pub contents: Arc<Layout>,
    /// By position among the definition's fields.
    offsets: Vec<Option<u32>>,
}

/// How a variable of some type is held.
pub struct Shape {
    pub align: u32,
    pub layout: Arc<Layout>,
    /// It is a number, a reference, a pointer or a vector.
    pub scalar: Option<Access>,
    /// It is held as the values of its layout's parts.
    pub in_registers: bool,
}

fn primitive_access(primitive: Primitive) -> Option<Access> {
    use Primitive::*;
    Some(match primitive {
        Boolean | U1 => Access::U8,
        I1 => Access::I8,
        Char | U2 => Access::U16,
        I2 => Access::I16,
        I4 | U4 | I | U => Access::I32,
        I8 | U8 => Access::I64,
        R4 => Access::F32,
        R8 => Access::F64,
        String | Object => Access::Object,
        Void | TypedByRef => return None,
    })
}

struct Member {
    index: usize,
    def: FieldDef,
    shape: &'static Shape,
}

impl Type {
    pub fn shape(self) -> Result<&'static Shape> {
        cached(&self.0.shape, || {
            if let Some(access) = self.scalar_access() {
                let layout = Arc::new(Layout::scalar(access));
                let align = if self.is_four_floats() { 4 } else { access.size() };
                return Ok(Shape { align, layout, scalar: Some(access), in_registers: true });
            }
            if self.def().is_none() || self.is_generic_definition() {
                return Err(self.unloadable("it is not instantiated"));
            }
            let TypeLayout { align, contents, .. } = self.layout()?;
            let in_registers = contents.complete && contents.parts.len() <= REGISTER_PARTS;
            Ok(Shape { align: *align, layout: contents.clone(), scalar: None, in_registers })
        })
    }

    /// The bytes of a variable.
    pub fn size(self) -> Result<u32> {
        Ok(self.shape()?.layout.size)
    }

    /// CoreLib computes on these as vectors.
    fn is_four_floats(self) -> bool {
        ["Vector4", "Quaternion", "Plane"].iter().any(|name| self.is("System.Numerics", name))
    }

    fn scalar_access(self) -> Option<Access> {
        match self.kind {
            TypeKind::Pointer(_) => Some(Access::I32),
            TypeKind::ByRef(_) => Some(Access::Byref),
            _ if self.is_reference() => Some(Access::Object),
            _ if self.is("System.Runtime.Intrinsics", "Vector128`1") => Some(Access::V128),
            _ if self.is("System.Numerics", "Vector`1") || self.is_four_floats() => Some(Access::V128),
            _ => primitive_access(self.underlying().primitive()?),
        }
    }

    pub fn layout(self) -> Result<&'static TypeLayout> {
        cached(&self.0.layout, || self.lay_out())
    }

    /// A program's type does not load unless its fields do, and those of the structs among its arguments.
    pub(crate) fn load_fields(self) -> Result<Self> {
        let structs = self.children().iter().copied().filter(|child| child.is_value_type());
        for ty in structs.chain([self]) {
            if ty.def().is_some_and(|def| !def.assembly.is_framework) && !ty.is_generic_definition() {
                ty.layout()?;
            }
        }
        Ok(self)
    }

    pub(crate) fn unloadable(self, why: &str) -> Error {
        ErrorKind::TypeLoad.because(format!("Could not load type '{self}': {why}."))
    }

    fn lay_out(self) -> Result<TypeLayout> {
        let def = self.load()?.def().ok_or_else(|| self.unloadable("it has no fields"))?;
        let mut contents = match self.base() {
            _ if self.is_value_type() => Layout { size: 0, parts: Vec::new(), complete: true },
            Some(base) if !def.is("System", "RuntimeType") => Layout::clone(&base.layout()?.contents),
            _ => Layout::scalar(Access::I32),
        };
        let start = u64::from(contents.size);
        let declared = def.assembly.image.class_layout(def.row)?;
        let (packing, least_size) = declared.map_or((0, 0), |row| (u32::from(row.packing), u64::from(row.size)));
        if packing > 128 || packing.count_ones() > 1 {
            return Err(self.unloadable("its packing is not a power of two up to 128"));
        }
        let align_of =
            |member: &Member| if packing == 0 { member.shape.align } else { member.shape.align.min(packing) };
        let is_explicit = def.has_explicit_layout();
        if is_explicit && def.arity() > 0 {
            return Err(self.unloadable("it is generic, and has explicit layout"));
        }
        let is_auto = def.has_auto_layout();
        let repeats = inline_array_length(def)?;

        let mut members = self.members(def)?;
        if is_auto {
            members.sort_by_key(|member| std::cmp::Reverse(member.shape.align));
        }
        let mut offsets = vec![None; def.fields()?.len()];
        let (mut end, mut align) = (start, 1);
        let mut members = std::collections::VecDeque::from(members);
        while !members.is_empty() {
            // Automatic layout fills a gap with the widest field that needs no padding there.
            let fits = |member: &Member| end.is_multiple_of(member.shape.align.into());
            let first = if is_auto { members.iter().position(fits).unwrap_or(0) } else { 0 };
            let Some(member) = members.remove(first) else { break };
            let layout = &member.shape.layout;
            // The collector reads references as aligned words, whatever the packing.
            let member_align = align_of(&member).max(if layout.has_references() { 4 } else { 1 });
            let offset = if is_explicit {
                let given = def.assembly.image.field_offset(member.def.row)?;
                start + u64::from(given.ok_or_else(|| self.unloadable("a field has no offset"))?)
            } else {
                end.next_multiple_of(member_align.into())
            };
            end = end.max(offset + u64::from(layout.size) * repeats);
            if end > limits::TYPE_SIZE {
                return Err(self.unloadable("it is larger than 128 MB"));
            }
            align = align.max(member_align);
            offsets[member.index] = Some(offset as u32);
            contents.complete &= layout.complete;
            if repeats as usize > LISTED_PARTS && !layout.has_references() {
                contents.complete = false;
                continue;
            }
            if contents.parts.len() as u64 + repeats * layout.parts.len() as u64 > limits::REFERENCES {
                return Err(self.unloadable("it holds more than a million references"));
            }
            for repeat in 0..repeats as u32 {
                let at = offset as u32 + repeat * layout.size;
                contents.parts.extend(layout.parts.iter().map(|&(within, access)| (at + within, access)));
            }
        }

        if self.is_value_type() {
            align = align.max(forced_alignment(def));
            if least_size == 0 || contents.has_references() {
                end = end.max(1).next_multiple_of(align.into());
            }
        }
        // A size beyond the fields is a buffer, and a union's gaps may hold data too.
        let is_empty = offsets.iter().all(Option::is_none) && least_size <= 1;
        contents.complete &= start + least_size <= end || is_empty;
        end = end.max(start + least_size);
        if end > limits::TYPE_SIZE {
            return Err(self.unloadable("it is larger than 128 MB"));
        }
        contents.size =
            end.next_multiple_of(if self.is_value_type() && contents.has_references() { 4 } else { 1 }) as u32;
        self.tidy_parts(&mut contents, is_explicit)?;
        Ok(TypeLayout { align, contents: Arc::new(contents), offsets })
    }

    fn members(self, def: TypeDef) -> Result<Vec<Member>> {
        // A type object is the type's own data, and an array's elements follow its length directly.
        let is_dropped = |field: FieldDef| {
            def.is("System", "RuntimeType")
                || field.name == "Padding" && def.is("System.Runtime.CompilerServices", "RawArrayData")
        };
        let kept = self.instance_fields()?.filter(|field| !is_dropped(field.def));
        // A reference is a word, even if its class is missing.
        let object = self.universe.primitive(Primitive::Object);
        let ty =
            |field: Field| field.ty().or_else(|error| field.def.is_declared_reference().then_some(object).ok_or(error));
        kept.map(|field| Ok(Member { index: field.def.index(), def: field.def, shape: ty(field)?.shape()? })).collect()
    }

    /// Sorts the parts, and keeps only references where they overlap or are too many.
    fn tidy_parts(self, contents: &mut Layout, is_explicit: bool) -> Result<()> {
        contents.parts.sort_by_key(|&(offset, access)| (offset, access as u8));
        contents.parts.dedup();
        let is_reference = |access: Access| access.ty() == Ty::Ref;
        let (mut end, mut reference_end, mut covered) = (0, 0, 0);
        for &(offset, access) in &contents.parts {
            if offset < reference_end || is_reference(access) && (offset < end || offset % 4 != 0) {
                return Err(self.unloadable("a reference is misaligned, or overlaps another field"));
            }
            contents.complete &= offset >= end;
            end = end.max(offset + access.size());
            covered += access.size();
            if is_reference(access) {
                reference_end = end;
            }
        }
        contents.complete &= contents.parts.len() <= LISTED_PARTS && (!is_explicit || covered == contents.size);
        if !contents.complete {
            contents.parts.retain(|&(_, access)| is_reference(access));
        }
        Ok(())
    }
}

fn inline_array_length(def: TypeDef) -> Result<u64> {
    let Some(attribute) = def.attribute("InlineArrayAttribute")? else { return Ok(1) };
    Ok(AttributeReader::new(attribute.value)?.i32()?.max(1) as u64)
}

/// Alignments that CoreCLR gives beyond what the fields ask for, and that `sizeof` shows.
fn forced_alignment(def: TypeDef) -> u32 {
    match (def.namespace, def.name) {
        _ if !def.assembly.is_corelib() => 1,
        ("System", "Int128" | "UInt128") => 16,
        ("System.Runtime.Intrinsics", "Vector256`1") => 32,
        ("System.Runtime.Intrinsics", "Vector512`1") => 64,
        _ => 1,
    }
}

impl Field {
    /// From the start of the object, or of the struct.
    pub fn offset(self) -> Result<u32> {
        let offset = self.owner.layout()?.offsets.get(self.def.index()).copied().flatten();
        offset.ok_or_else(|| ErrorKind::Unsupported.because(format!("the field {self} belongs to CoreCLR")))
    }
}
