//! Marshals the arguments and the result of one call, in either direction.

use std::sync::Arc;

use cilica_cil::Primitive;
use cilica_ir::{Access, Layout, Op, Place, Ty, Value};
use cilica_types::{Result, Type};

use super::convert::{allocate, at, element_of, text_helper};
use super::plan::{Marshaller, Plan, Slot};
use super::{helper, truth};
use crate::emit::{Emitter, Operand, unsupported};

/// Makes the call, given the arguments that it has so far.
type Rest<'a> = &'a mut dyn FnMut(&mut Emitter, Vec<Operand>) -> Result<Operand>;

impl Plan {
    /// A struct that needs conversion has no managed type in C's layout, so its address stands for it.
    pub fn native_types(&self) -> (Vec<Type>, Type) {
        let primitive = |primitive| self.result.ty.universe.primitive(primitive);
        let params = self.params.iter().map(|slot| slot.native_type().unwrap_or(primitive(Primitive::I)));
        match self.result.native_type() {
            Some(result) => (params.collect(), result),
            None => ([primitive(Primitive::I)].into_iter().chain(params).collect(), primitive(Primitive::Void)),
        }
    }

    /// Calls C. `make` takes and gives values of [`Self::native_types`].
    pub fn call(&self, emitter: &mut Emitter, args: &[Operand], make: Rest) -> Result<Operand> {
        pass(emitter, &self.params, args, Vec::new(), &mut |emitter, mut values| {
            let Slot { ty, marshaller, .. } = &self.result;
            let is_plain = matches!(marshaller, Marshaller::Blittable | Marshaller::Boolean(_));
            let copy = (!is_plain).then(|| self.result.buffer(emitter)).transpose()?;
            if let Some(copy) = copy.filter(|_| self.result.native_type().is_none()) {
                values.insert(0, emitter.address(copy).into());
            }
            if self.saves_error {
                helper(emitter, "ClearError", &[])?;
            }
            let result = make(emitter, values)?;
            if self.saves_error {
                helper(emitter, "SaveError", &[])?;
            }
            let Some(copy) = copy else {
                return if *marshaller == Marshaller::Blittable {
                    Ok(result)
                } else {
                    truth(emitter, &result, Access::I32)
                };
            };
            if let Some(native) = self.result.native_type() {
                emitter.store_value(copy, native, result)?;
            }
            let value = self.result.take(emitter, copy)?;
            // As in .NET, what C returns belongs to the caller.
            marshaller.free(emitter, *ty, copy).map(|()| value)
        })
    }

    /// Takes a call from C, whose arguments stay C's. `make` takes and gives managed values.
    pub fn receive(&self, emitter: &mut Emitter, mut args: Vec<Operand>, make: Rest) -> Result<Operand> {
        let buffer = self.result.native_type().is_none().then(|| args.remove(0).scalar()).transpose()?;
        let (mut values, mut outputs) = (Vec::new(), Vec::new());
        for (slot, arg) in self.params.iter().zip(args) {
            values.push(match (&slot.marshaller, slot.native_type()) {
                (Marshaller::Blittable, _) => arg,
                (Marshaller::Reference(inner), _) => {
                    let (target, native) = (element_of(slot.ty), at(arg.scalar()?));
                    let managed = emitter.temporary(target)?;
                    emitter.zero_value(managed, target)?;
                    if slot.is_in {
                        inner.read(emitter, target, native, managed)?;
                    }
                    outputs.extend(slot.is_out.then_some((slot, inner, managed, native)));
                    emitter.address(managed).into()
                }
                _ if slot.is_out || slot.marshaller == Marshaller::SafeHandle => {
                    return Err(unsupported(format!("this {} as a parameter of a callback; take a pointer", slot.ty)));
                }
                (_, Some(native)) => emitter.spill(arg, native).and_then(|copy| slot.take(emitter, copy))?,
                (_, None) => slot.take(emitter, at(arg.scalar()?))?,
            });
        }
        let result = make(emitter, values)?;
        for (slot, inner, managed, native) in outputs {
            let target = element_of(slot.ty);
            if slot.is_in {
                inner.free(emitter, target, native)?;
            }
            emitter.effect(Op::Zero(native, bytes(inner.size(target)?)));
            inner.write(emitter, target, managed, native)?;
        }
        let Slot { ty, marshaller, .. } = &self.result;
        if *marshaller == Marshaller::Blittable {
            return Ok(result);
        }
        let (managed, copy) = (emitter.spill(result, *ty)?, self.result.buffer(emitter)?);
        marshaller.write(emitter, *ty, managed, copy)?;
        let Some(buffer) = buffer else { return self.result.by_value(emitter, copy) };
        emitter.effect(Op::Copy([at(buffer), copy], bytes(marshaller.size(*ty)?)));
        Ok(Operand::void())
    }
}

pub(super) fn bytes(size: u32) -> Arc<Layout> {
    Arc::new(Layout { size, parts: Vec::new(), complete: false })
}

fn zeroes(emitter: &mut Emitter, size: u32) -> Place {
    let local = Place::Local(emitter.function.add_local(bytes(size)), 0);
    emitter.effect(Op::Zero(local, bytes(size)));
    at(emitter.address(local))
}

/// Converts the first argument, passes the others and makes the call, and then undoes what it did, even on a throw.
fn pass(
    emitter: &mut Emitter,
    slots: &[Slot],
    args: &[Operand],
    mut values: Vec<Operand>,
    make: Rest,
) -> Result<Operand> {
    let (Some((slot, slots)), Some((arg, args))) = (slots.split_first(), args.split_first()) else {
        return make(emitter, values);
    };
    let own = std::slice::from_ref(arg);
    let lent = match slot.marshaller {
        Marshaller::Blittable => Some(arg.clone()),
        Marshaller::Boolean(_) => Some(truth(emitter, arg, Access::U8)?),
        Marshaller::Text(is_wide) => Some(text_helper(emitter, "", is_wide, own)?),
        Marshaller::Elements => Some(helper(emitter, "Elements", own)?),
        _ => None,
    };
    if let Some(value) = lent {
        values.push(value);
        return pass(emitter, slots, args, values, make);
    }
    let copy = Copied { slot, managed: emitter.spill(arg.clone(), slot.ty)?, native: slot.buffer(emitter)? };
    let call = |emitter: &mut Emitter| {
        values.push(copy.fill(emitter)?);
        let result = pass(emitter, slots, args, values, make)?;
        if slot.is_out {
            copy.take_back(emitter)?;
        }
        Ok(result)
    };
    let result = emitter.with_fault(call, |emitter| copy.release(emitter))?;
    // A delegate or the owner of a handle must outlive the call.
    for &(offset, access) in slot.ty.shape()?.layout.parts.iter().filter(|part| part.1.ty() == Ty::Ref) {
        let reference = emitter.load(copy.managed.offset_by(offset), access);
        emitter.effect(Op::KeepAlive(reference));
    }
    copy.release(emitter).map(|()| result)
}

impl Slot {
    fn native_type(&self) -> Option<Type> {
        self.marshaller.native_type(self.ty)
    }

    /// Room for C's copy of it, or of the target of a `ref`. A handle's says whether it has been acquired.
    fn buffer(&self, emitter: &mut Emitter) -> Result<Place> {
        Ok(zeroes(
            emitter,
            match &self.marshaller {
                Marshaller::Reference(inner) => inner.size(element_of(self.ty))?,
                own => own.size(self.ty)?,
            },
        ))
    }

    fn by_value(&self, emitter: &mut Emitter, copy: Place) -> Result<Operand> {
        match self.native_type() {
            Some(native) => emitter.load_value(copy, native),
            None => Ok(emitter.address(copy).into()),
        }
    }

    fn take(&self, emitter: &mut Emitter, native: Place) -> Result<Operand> {
        let managed = emitter.temporary(self.ty)?;
        emitter.zero_value(managed, self.ty)?;
        self.marshaller.read(emitter, self.ty, native, managed)?;
        emitter.take_value(managed, self.ty)
    }
}

/// An argument that C gets a copy of.
struct Copied<'a> {
    slot: &'a Slot,
    managed: Place,
    native: Place,
}

impl Copied<'_> {
    fn reference(&self, emitter: &mut Emitter) -> Result<Value> {
        emitter.load_value(self.managed, self.slot.ty)?.scalar()
    }

    /// Runs `emit` with the argument and the block that C got for it, unless that is null.
    fn with_block(
        &self,
        emitter: &mut Emitter,
        emit: impl FnOnce(&mut Emitter, Value, Value) -> Result<()>,
    ) -> Result<()> {
        let (reference, block) = (self.reference(emitter)?, emitter.load(self.native, Access::I32));
        emitter.when(block, false, |emitter| emit(emitter, reference, block))
    }

    fn fill(&self, emitter: &mut Emitter) -> Result<Operand> {
        let Slot { ty, ref marshaller, is_in, .. } = *self.slot;
        match marshaller {
            Marshaller::SafeHandle => {
                let args = [self.reference(emitter)?.into(), emitter.address(self.native).into()];
                return helper(emitter, "Acquire", &args);
            }
            Marshaller::HandleRef => {
                return emitter.load_value(self.managed, ty).and_then(|value| helper(emitter, "HandleOf", &[value]));
            }
            Marshaller::Reference(inner) => {
                let target = self.reference(emitter)?;
                emitter.null_check(target);
                if is_in {
                    inner.write(emitter, element_of(ty), at(target), self.native)?;
                }
                return Ok(emitter.address(self.native).into());
            }
            Marshaller::Builder(is_wide) => {
                let args = [self.reference(emitter)?.into(), emitter.i32(is_in.into()).into()];
                let block = text_helper(emitter, "Buffer", *is_wide, &args)?.scalar()?;
                emitter.store(self.native, Access::I32, block);
            }
            Marshaller::Array(inner) => {
                let array = self.reference(emitter)?;
                emitter.when(array, false, |emitter| {
                    let length = emitter.length(array);
                    let block = allocate(emitter, length, inner.size(element_of(ty))?, self.native)?;
                    if is_in { inner.write_elements(emitter, element_of(ty), array, at(block), length) } else { Ok(()) }
                })?;
            }
            Marshaller::Object(record) if !is_in => {
                let (object, one) = (self.reference(emitter)?, emitter.i32(1));
                emitter.when(object, false, |emitter| allocate(emitter, one, record.size, self.native).map(drop))?;
            }
            _ => marshaller.write(emitter, ty, self.managed, self.native)?,
        }
        self.slot.by_value(emitter, self.native)
    }

    fn take_back(&self, emitter: &mut Emitter) -> Result<()> {
        let ty = self.slot.ty;
        match &self.slot.marshaller {
            Marshaller::Reference(inner) => {
                self.reference(emitter).and_then(|target| inner.read(emitter, element_of(ty), self.native, at(target)))
            }
            Marshaller::Builder(is_wide) => self.with_block(emitter, |emitter, builder, block| {
                text_helper(emitter, "Refill", *is_wide, &[builder.into(), block.into()]).map(drop)
            }),
            Marshaller::Array(inner) => self.with_block(emitter, |emitter, array, block| {
                let length = emitter.length(array);
                inner.read_elements(emitter, element_of(ty), at(block), array, length)
            }),
            Marshaller::Object(record) => {
                self.with_block(emitter, |emitter, object, block| record.read(emitter, at(block), at(object)))
            }
            _ => Ok(()),
        }
    }

    fn release(&self, emitter: &mut Emitter) -> Result<()> {
        let ty = self.slot.ty;
        match &self.slot.marshaller {
            Marshaller::SafeHandle => {
                self.with_block(emitter, |emitter, handle, _| helper(emitter, "Release", &[handle.into()]).map(drop))
            }
            Marshaller::Reference(inner) => inner.free(emitter, element_of(ty), self.native),
            own @ (Marshaller::Builder(_) | Marshaller::Array(_)) => {
                self.with_block(emitter, |emitter, array, block| {
                    if let Marshaller::Array(inner) = own {
                        let length = emitter.length(array);
                        inner.free_elements(emitter, element_of(ty), at(block), length)?;
                    }
                    helper(emitter, "Free", &[block.into()]).map(drop)
                })
            }
            own => own.free(emitter, ty, self.native),
        }
    }
}
