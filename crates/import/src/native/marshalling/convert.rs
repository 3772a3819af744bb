//! Copies values between managed memory and C's. As in .NET, what a copy points at comes from `malloc`.

use cilica_cil::Primitive;
use cilica_ir::{Access, Edge, Memory, Place, Prim, Ty, Value};
use cilica_types::{ARRAY_ELEMENTS, Field, Result, Type};

use super::plan::{Marshaller, Record};
use super::{delegates, helper, truth};
use crate::Helper;
use crate::emit::{Emitter, Operand, unsupported};

pub(super) fn at(address: Value) -> Place {
    Place::Memory(address, 0, Memory::Any)
}

/// The overlay's helper for this encoding.
pub(super) fn text_helper(emitter: &mut Emitter, stem: &str, is_wide: bool, args: &[Operand]) -> Result<Operand> {
    helper(emitter, &format!("{stem}{}", if is_wide { "Utf16" } else { "Utf8" }), args)
}

impl Marshaller {
    /// The type that stands for it in a signature, unless it is a struct that is passed by address.
    pub fn native_type(&self, ty: Type) -> Option<Type> {
        match self {
            Self::Blittable => Some(ty),
            Self::Boolean(width) => Some(ty.universe.primitive(*width)),
            Self::NarrowChar => Some(ty.universe.primitive(Primitive::U1)),
            Self::InlineArray(inner, 1) => inner.native_type(ty.element()?),
            Self::InlineText(..) | Self::InlineArray(..) => None,
            Self::Fields(Record { size, fields }) => match &fields[..] {
                [(field, _, only)] => {
                    only.native_type(field.ty().ok()?).filter(|own| own.size().is_ok_and(|own| own == *size))
                }
                _ => None,
            },
            _ => Some(ty.universe.primitive(Primitive::I)),
        }
    }

    pub fn size(&self, ty: Type) -> Result<u32> {
        match self {
            Self::Fields(record) => Ok(record.size),
            Self::InlineText(is_wide, length) => Ok(length << u32::from(*is_wide)),
            Self::InlineArray(inner, length) => Ok(length * inner.size(element_of(ty))?),
            _ => self.native_type(ty).unwrap_or(ty).size(),
        }
    }

    /// `native` starts as zeroes, so that it can be freed however far this gets.
    pub fn write(&self, emitter: &mut Emitter, ty: Type, managed: Place, native: Place) -> Result<()> {
        if let (Self::Fields(record), true) = (self, ty.is_value_type()) {
            return record.write(emitter, managed, native);
        }
        let value = emitter.load_value(managed, ty)?;
        let converted = match self {
            Self::Blittable => value,
            Self::Boolean(_) => truth(emitter, &value, Access::U8)?,
            Self::NarrowChar => helper(emitter, "Narrow", &[value])?,
            Self::Text(is_wide) => text_helper(emitter, "Copy", *is_wide, &[value])?,
            Self::Delegate => delegates::to_pointer(emitter, ty, value)?,
            Self::InlineText(is_wide, length) => {
                let args = [value, emitter.address(native).into(), emitter.i32(*length).into()];
                return text_helper(emitter, "Fill", *is_wide, &args).map(drop);
            }
            Self::InlineArray(inner, length) => {
                let (array, length) = (value.scalar()?, emitter.i32(*length));
                return emitter.when(array, false, |emitter| {
                    helper(emitter, "RequireLength", &[array.into(), length.into()])?;
                    inner.write_elements(emitter, element_of(ty), array, native, length)
                });
            }
            Self::Fields(record) => {
                let object = value.scalar()?;
                return emitter.when(object, false, |emitter| record.write(emitter, at(object), native));
            }
            Self::Object(record) => {
                let object = value.scalar()?;
                return emitter.when(object, false, |emitter| {
                    let one = emitter.i32(1);
                    let block = allocate(emitter, one, record.size, native)?;
                    record.write(emitter, at(object), at(block))
                });
            }
            _ => return Err(unsupported(format!("giving C a {ty} in this way"))),
        };
        emitter.store_value(native, self.native_type(ty).unwrap_or(ty), converted)
    }

    pub fn read(&self, emitter: &mut Emitter, ty: Type, native: Place, managed: Place) -> Result<()> {
        let load = |emitter: &mut Emitter| emitter.load_value(native, self.native_type(ty).unwrap_or(ty));
        let value = match self {
            Self::Fields(record) if ty.is_value_type() => return record.read(emitter, native, managed),
            Self::Fields(record) => record.read_object(emitter, ty, native)?,
            Self::Object(record) => {
                let block = load(emitter)?.scalar()?;
                emitter.zero_value(managed, ty)?;
                return emitter.when(block, false, |emitter| {
                    record
                        .read_object(emitter, ty, at(block))
                        .and_then(|object| emitter.store_value(managed, ty, object))
                });
            }
            Self::InlineText(is_wide, length) => {
                let args = [emitter.address(native).into(), emitter.i32(*length).into()];
                text_helper(emitter, "ReadFilled", *is_wide, &args)?
            }
            Self::InlineArray(inner, length) => {
                let length = emitter.i32(*length);
                let array = emitter.new_vector(element_of(ty), &length.into())?;
                inner.read_elements(emitter, element_of(ty), native, array, length)?;
                array.into()
            }
            Self::Blittable => load(emitter)?,
            Self::Boolean(_) => load(emitter).and_then(|value| truth(emitter, &value, Access::I32))?,
            Self::NarrowChar => load(emitter).and_then(|value| helper(emitter, "Widen", &[value]))?,
            Self::Text(is_wide) => load(emitter).and_then(|value| text_helper(emitter, "Read", *is_wide, &[value]))?,
            Self::Delegate => load(emitter).and_then(|value| delegates::from_pointer(emitter, ty, value))?,
            Self::SafeHandle => load(emitter).and_then(|value| own_handle(emitter, ty, value))?,
            _ => return Err(unsupported(format!("taking a {ty} from C in this way"))),
        };
        emitter.store_value(managed, ty, value)
    }

    /// Whether a copy points at memory of its own.
    fn owns_memory(&self) -> bool {
        match self {
            Self::Text(_) | Self::Object(_) => true,
            Self::InlineArray(inner, _) => inner.owns_memory(),
            Self::Fields(record) => record.fields.iter().any(|field| field.2.owns_memory()),
            _ => false,
        }
    }

    pub fn free(&self, emitter: &mut Emitter, ty: Type, native: Place) -> Result<()> {
        match self {
            Self::Fields(record) => record.free(emitter, native),
            Self::InlineArray(inner, length) => {
                let length = emitter.i32(*length);
                inner.free_elements(emitter, element_of(ty), native, length)
            }
            Self::Text(_) | Self::Object(_) => {
                let block = emitter.load(native, Access::I32);
                if let Self::Object(record) = self {
                    emitter.when(block, false, |emitter| record.free(emitter, at(block)))?;
                }
                helper(emitter, "Free", &[block.into()]).map(drop)
            }
            _ => Ok(()),
        }
    }

    pub fn write_elements(
        &self,
        emitter: &mut Emitter,
        ty: Type,
        array: Value,
        native: Place,
        count: Value,
    ) -> Result<()> {
        repeat(emitter, count, |emitter, index| {
            let (managed, native) = (element(emitter, ty, array, index)?, self.nth(emitter, ty, native, index)?);
            self.write(emitter, ty, managed, native)
        })
    }

    pub fn read_elements(
        &self,
        emitter: &mut Emitter,
        ty: Type,
        native: Place,
        array: Value,
        count: Value,
    ) -> Result<()> {
        repeat(emitter, count, |emitter, index| {
            let (managed, native) = (element(emitter, ty, array, index)?, self.nth(emitter, ty, native, index)?);
            self.read(emitter, ty, native, managed)
        })
    }

    pub fn free_elements(&self, emitter: &mut Emitter, ty: Type, native: Place, count: Value) -> Result<()> {
        if !self.owns_memory() {
            return Ok(());
        }
        repeat(emitter, count, |emitter, index| {
            self.nth(emitter, ty, native, index).and_then(|own| self.free(emitter, ty, own))
        })
    }

    fn nth(&self, emitter: &mut Emitter, ty: Type, native: Place, index: Value) -> Result<Place> {
        let first = emitter.address(native);
        Ok(at(emitter.scale(first, index, self.size(ty)?)))
    }
}

impl Record {
    /// `managed` is a struct, or the start of an object.
    pub fn write(&self, emitter: &mut Emitter, managed: Place, native: Place) -> Result<()> {
        self.each(|field, offset, own| {
            own.write(emitter, field.ty()?, managed.offset_by(field.offset()?), native.offset_by(offset))
        })
    }

    pub fn read(&self, emitter: &mut Emitter, native: Place, managed: Place) -> Result<()> {
        self.each(|field, offset, own| {
            own.read(emitter, field.ty()?, native.offset_by(offset), managed.offset_by(field.offset()?))
        })
    }

    pub fn free(&self, emitter: &mut Emitter, native: Place) -> Result<()> {
        self.each(|field, offset, own| own.free(emitter, field.ty()?, native.offset_by(offset)))
    }

    /// No constructor runs.
    fn read_object(&self, emitter: &mut Emitter, ty: Type, native: Place) -> Result<Operand> {
        if ty.def().is_some_and(|def| def.is_abstract()) {
            return Err(unsupported(format!("taking the abstract class {ty} from C")));
        }
        let object = emitter.allocate(ty, ty.layout()?.contents.size);
        if emitter.front.has_finalizer(ty) {
            emitter.helper(Helper::RegisterFinalizer, &[object])?;
        }
        self.read(emitter, native, at(object)).map(|()| object.into())
    }

    fn each(&self, mut visit: impl FnMut(Field, u32, &Marshaller) -> Result<()>) -> Result<()> {
        self.fields.iter().try_for_each(|(field, offset, marshaller)| visit(*field, *offset, marshaller))
    }
}

/// Makes a zeroed block, and stores its address in `pointer`.
pub(super) fn allocate(emitter: &mut Emitter, count: Value, size: u32, pointer: Place) -> Result<Value> {
    let size = emitter.i32(size);
    let block = helper(emitter, "Allocate", &[count.into(), size.into()])?.scalar()?;
    emitter.store(pointer, Access::I32, block);
    Ok(block)
}

fn own_handle(emitter: &mut Emitter, ty: Type, value: Operand) -> Result<Operand> {
    let def = ty.def().filter(|def| !def.is_abstract());
    let constructor = def.map(|def| def.find_method(".ctor", |_, own| own.params.is_empty())).transpose()?.flatten();
    let missing =
        || unsupported(format!("taking a {ty} from C: it is abstract, or has no constructor without parameters"));
    let handle = emitter.construct(ty.member(constructor.ok_or_else(missing)?), Vec::new())?;
    helper(emitter, "Adopt", &[handle.clone(), value]).map(|_| handle)
}

/// An array's element, or the target of a `ref`.
pub(super) fn element_of(ty: Type) -> Type {
    ty.children()[0]
}

fn element(emitter: &mut Emitter, ty: Type, array: Value, index: Value) -> Result<Place> {
    Ok(at(emitter.scale(array, index, ty.size()?)).offset_by(ARRAY_ELEMENTS))
}

fn repeat(emitter: &mut Emitter, count: Value, each: impl FnOnce(&mut Emitter, Value) -> Result<()>) -> Result<()> {
    let (header, body, done, zero) = (emitter.add_block(), emitter.add_block(), emitter.add_block(), emitter.i32(0));
    emitter.jump(header, &[zero]);
    emitter.block = header;
    let index = emitter.function.add_param(header, Ty::I32);
    let has_more = emitter.binary(Prim::I32LtS, index, count);
    emitter.branch(has_more, Edge::from(body), done);
    emitter.block = body;
    each(emitter, index)?;
    let next = emitter.with_constant(Prim::I32Add, index, 1);
    emitter.jump(header, &[next]);
    emitter.block = done;
    Ok(())
}
