//! Type tests, boxing and unboxing.

use cilica_ir::{Access, Memory, Op, Place, Prim, Ty, Value};
use cilica_types::{Field, OBJECT_HEADER, Result, Type};

use super::{Emitter, Operand, invalid};
use crate::{Helper, Item};

/// The flag and the value of a `Nullable<T>`.
pub(crate) fn nullable_fields(ty: Type) -> Result<[Field; 2]> {
    ty.instance_fields()?.collect::<Vec<_>>().try_into().map_err(|_| invalid("Nullable has an unknown layout"))
}

impl Emitter<'_> {
    /// Whether an object, which is not null, is an instance of a type.
    pub fn is_instance(&mut self, object: Value, ty: Type) -> Value {
        let type_data = self.item(Item::Type(ty.nullable_argument().unwrap_or(ty)));
        self.push(Op::IsInstance([object, type_data]), Ty::I32)
    }

    /// `isinst`.
    pub fn cast_or_null(&mut self, object: Value, ty: Type) -> Value {
        if ty.is_object() || self.function.constant(object).is_some() {
            return object;
        }
        let (test, passed, join) = (self.add_block(), self.add_block(), self.add_block());
        let null = self.zero(Ty::Ref);
        let failed = || cilica_ir::Edge { target: join, args: [null].into_iter().collect() };
        self.branch(object, test, failed());
        self.block = test;
        let is_instance = self.is_instance(object, ty);
        self.branch(is_instance, passed, failed());
        self.block = passed;
        self.jump(join, &[object]);
        self.block = join;
        let result = self.function.add_param(join, Ty::Ref);
        if ty.is_reference() {
            self.describe(result, ty, Access::Object);
        }
        result
    }

    /// `castclass`.
    pub fn cast(&mut self, object: Value, ty: Type) -> Result<()> {
        if ty.is_object() {
            return Ok(());
        }
        self.when(object, false, |emitter| {
            let is_instance = emitter.is_instance(object, ty);
            let failed = emitter.unary(Prim::I32Eqz, is_instance);
            emitter.throw_if(failed, |emitter| {
                let type_data = emitter.item(Item::Type(ty));
                emitter.helper(Helper::ThrowInvalidCast, &[object, type_data]).map(drop)
            })
        })
    }

    pub fn box_value(&mut self, value: Operand, ty: Type) -> Result<Value> {
        if ty.is_reference() {
            return value.scalar();
        }
        if !ty.is_value_type() || ty.is_by_ref_like()? {
            // Generic code that allows ref structs guards such a box, so only running it is an error.
            let message = self.string(&format!("{ty} cannot be boxed"));
            self.helper(Helper::ThrowInvalidProgram, &[message])?;
            return Ok(self.zero(Ty::Ref));
        }
        let Some(inner) = ty.nullable_argument() else {
            let object = self.allocate(ty, OBJECT_HEADER + ty.size()?);
            self.store_value(Place::Memory(object, OBJECT_HEADER, Memory::Any), ty, value)?;
            return Ok(object);
        };
        let [has_value, contents] = nullable_fields(ty)?;
        let (source, result) = (self.spill(value, ty)?, self.temporary(inner.vector())?);
        self.zero_value(result, inner.vector())?;
        let is_present = self.load(source.offset_by(has_value.offset()?), Access::U8);
        self.when(is_present, false, |emitter| {
            let value = emitter.load_value(source.offset_by(contents.offset()?), inner)?;
            let object = emitter.box_value(value, inner)?;
            emitter.store(result, Access::Object, object);
            Ok(())
        })?;
        Ok(self.load(result, Access::Object))
    }

    /// Whether boxing this value gives an object rather than null.
    pub fn boxes_to_object(&mut self, value: Operand, ty: Type) -> Result<Value> {
        if ty.nullable_argument().is_none() {
            return Ok(self.i32(1));
        }
        let place = self.spill(value, ty)?.offset_by(nullable_fields(ty)?[0].offset()?);
        Ok(self.load(place, Access::U8))
    }

    /// `unbox`: the place of the value, which for a nullable is a copy.
    pub fn unbox(&mut self, object: Value, ty: Type) -> Result<Place> {
        if !ty.is_value_type() {
            return Err(invalid(format!("{ty} cannot be unboxed")));
        }
        let Some(inner) = ty.nullable_argument() else {
            self.null_check(object);
            let (own, wanted) = (self.type_of(object), self.item(Item::Type(ty)));
            let differs = self.binary(Prim::I32Ne, own, wanted);
            self.when(differs, true, |emitter| emitter.helper(Helper::CheckUnbox, &[object, wanted]).map(drop))?;
            return Ok(Place::Memory(object, OBJECT_HEADER, Memory::Any));
        };
        let [has_value, contents] = nullable_fields(ty)?;
        let result = self.temporary(ty)?;
        self.zero_value(result, ty)?;
        self.cast(object, ty)?;
        self.when(object, false, |emitter| {
            let value = emitter.load_value(Place::Memory(object, OBJECT_HEADER, Memory::Any), inner)?;
            let present = emitter.i32(1);
            emitter.store(result.offset_by(has_value.offset()?), Access::U8, present);
            emitter.store_value(result.offset_by(contents.offset()?), inner, value)
        })?;
        Ok(result)
    }

    /// `unbox.any`.
    pub fn unbox_any(&mut self, object: Value, ty: Type) -> Result<Operand> {
        if ty.is_reference() {
            self.cast(object, ty)?;
            return Ok(object.into());
        }
        let place = self.unbox(object, ty)?;
        self.load_value(place, ty)
    }
}
