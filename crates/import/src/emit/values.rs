//! Values of any .NET type: loading, storing, passing and coercing them.

use cilica_ir::{Access, Memory, Op, Place, Prim, Ty, Value, Values};
use cilica_types::{Result, Type};

use super::{Emitter, invalid};
use crate::Item;

/// An entry of the evaluation stack.
#[derive(Clone, Debug)]
pub(crate) enum Operand {
    Scalar(Value),
    /// A small struct, as its parts. `void` has none.
    Parts(Values),
    /// A large struct, in a place that nothing else names.
    Large(Type, Place),
}

impl Operand {
    pub fn void() -> Self {
        Self::Parts(Values::new())
    }

    pub fn scalar(&self) -> Result<Value> {
        match self {
            Self::Scalar(value) => Ok(*value),
            // IL may treat a handle as the one word that it wraps.
            Self::Parts(parts) if parts.len() == 1 => Ok(parts[0]),
            _ => Err(invalid("a struct stands where a number or reference is needed")),
        }
    }
}

impl From<Value> for Operand {
    fn from(value: Value) -> Self {
        Self::Scalar(value)
    }
}

pub(super) fn stack_place(address: Value) -> Place {
    Place::Memory(address, 0, Memory::Stack)
}

/// Whether every value of the integer type `inner` is one of `outer`.
fn fits(inner: Access, outer: Access) -> bool {
    inner == outer || inner.size() < outer.size() && (inner == Access::U8 || outer == Access::I16)
}

impl Emitter<'_> {
    pub fn temporary(&mut self, ty: Type) -> Result<Place> {
        Ok(Place::Local(self.function.add_local(ty.shape()?.layout.clone()), 0))
    }

    /// Records what a value's declared type says about it.
    pub fn describe(&mut self, value: Value, ty: Type, access: Access) {
        if access.size() < 4 {
            self.narrow[value] = Some(access);
        }
        // A stub's signature may name another instantiation, and a vector's methods take the array as `this`.
        let is_declared = matches!(self.code, crate::Code::Method(..));
        let is_useful = access == Access::Object && !ty.is_object() && !ty.is_leaf();
        if is_declared
            && is_useful
            && ty.def().is_none_or(|def| def.assembly != self.front.helpers.overlay || def.arity() == 0)
        {
            self.function.values[value].class = Some(self.front.symbol(Item::Type(ty)));
        }
    }

    /// Takes a value of type `ty` from a list of parameters or results.
    pub(super) fn receive(&mut self, ty: Type, values: &mut impl Iterator<Item = Value>) -> Result<Operand> {
        let shape = ty.shape()?;
        let mut next = || values.next().expect("the signature was made from this type");
        Ok(match shape.scalar {
            Some(access) => {
                let value = next();
                self.describe(value, ty, access);
                Operand::Scalar(value)
            }
            None if shape.in_registers => Operand::Parts(shape.layout.parts.iter().map(|_| next()).collect()),
            None => Operand::Large(ty, stack_place(next())),
        })
    }

    /// Appends a value of type `ty` to a list of arguments or results.
    pub(super) fn flatten(&mut self, operand: Operand, ty: Type, values: &mut Values) -> Result<()> {
        let shape = ty.shape()?;
        match (shape.scalar, self.conform(operand, ty)?) {
            (Some(access), Operand::Scalar(value)) => values.push(self.normalize(value, access)),
            (_, Operand::Scalar(value)) => values.push(value),
            (_, Operand::Parts(parts)) => values.extend(parts),
            (_, Operand::Large(_, place)) => values.push(self.address(place)),
        }
        Ok(())
    }

    /// Makes the implicit conversions of ECMA-335 III.1.6, except truncation, and rejects any other mismatch.
    pub fn conform(&mut self, operand: Operand, ty: Type) -> Result<Operand> {
        let shape = ty.shape()?;
        let parts = &shape.layout.parts;
        let agrees = |values: &Values| {
            values
                .iter()
                .map(|&value| self.function.ty(value).machine())
                .eq(parts.iter().map(|part| part.1.ty().machine()))
        };
        match (&operand, shape.scalar) {
            (_, Some(access)) => Ok(self.coerce(operand.scalar()?, access.ty())?.into()),
            (Operand::Parts(values), _) if shape.in_registers && agrees(values) => Ok(operand),
            (&Operand::Scalar(value), _) if shape.in_registers && parts.len() == 1 => {
                Ok(Operand::Parts([self.coerce(value, parts[0].1.ty())?].into_iter().collect()))
            }
            (Operand::Large(own, _), _) if !shape.in_registers && own.size()? == shape.layout.size => Ok(operand),
            _ => Err(invalid(format!("the value on the stack is not a {ty}"))),
        }
    }

    pub fn coerce(&mut self, value: Value, to: Ty) -> Result<Value> {
        let prim = match (self.function.ty(value), to) {
            (from, _) if from == to => return Ok(value),
            (Ty::I32, Ty::Ref) | (Ty::Ref, Ty::I32) => return Ok(self.retype(value, to)),
            (Ty::I32, Ty::I64) => Prim::I64ExtendI32S,
            (Ty::Ref, Ty::I64) => Prim::I64ExtendI32U,
            (Ty::I64, Ty::I32 | Ty::Ref) => Prim::I32WrapI64,
            (Ty::F32, Ty::F64) => Prim::F64PromoteF32,
            (Ty::F64, Ty::F32) => Prim::F32DemoteF64,
            (from, _) => return Err(invalid(format!("{from:?} stands where {to:?} is needed"))),
        };
        let converted = self.compute(prim, &[value]);
        self.coerce(converted, to)
    }

    fn retype(&mut self, value: Value, to: Ty) -> Value {
        match self.function.op(value) {
            Op::Const(0) => self.zero(to),
            // Off the heap, so there is nothing to keep alive.
            Op::LocalAddress(..) | Op::Symbol(..) => value,
            _ => self.push(Op::Retype(value), to),
        }
    }

    /// Truncates and extends to a small integer type.
    pub fn normalize(&mut self, value: Value, access: Access) -> Value {
        let own = match self.function.op(value) {
            Op::Load(_, own) if own.size() < 4 => Some(*own),
            _ => self.narrow[value],
        };
        let result = match access {
            _ if own.is_some_and(|own| fits(own, access)) => return value,
            Access::I8 => self.compute(Prim::I32Extend8S, &[value]),
            Access::I16 => self.compute(Prim::I32Extend16S, &[value]),
            Access::U8 => self.compute_with(Prim::I32And, value, 0xff),
            Access::U16 => self.compute_with(Prim::I32And, value, 0xffff),
            _ => return value,
        };
        self.narrow[result] = Some(access);
        result
    }

    /// Notes that a value is 0 or 1.
    pub fn boolean(&mut self, value: Value) -> Value {
        self.narrow[value] = Some(Access::U8);
        value
    }

    pub fn load_value(&mut self, place: Place, ty: Type) -> Result<Operand> {
        let shape = ty.shape()?;
        if let Some(access) = shape.scalar {
            let value = self.load(place, access);
            self.describe(value, ty, access);
            return Ok(value.into());
        }
        if shape.in_registers {
            let parts = shape.layout.parts.iter();
            return Ok(Operand::Parts(
                parts.map(|&(offset, access)| self.load(place.offset_by(offset), access)).collect(),
            ));
        }
        let copy = self.temporary(ty)?;
        self.effect(Op::Copy([copy, place], shape.layout.clone()));
        Ok(Operand::Large(ty, copy))
    }

    pub fn store_value(&mut self, place: Place, ty: Type, operand: Operand) -> Result<()> {
        let layout = &ty.shape()?.layout;
        match self.conform(operand, ty)? {
            Operand::Scalar(value) => self.store(place, layout.parts[0].1, value),
            Operand::Parts(values) => {
                for (&(offset, access), value) in layout.parts.iter().zip(values) {
                    self.store(place.offset_by(offset), access, value);
                }
            }
            Operand::Large(_, from) => self.effect(Op::Copy([place, from], layout.clone())),
        }
        Ok(())
    }

    pub fn zero_value(&mut self, place: Place, ty: Type) -> Result<()> {
        let shape = ty.shape()?;
        let covered: u32 = shape.layout.parts.iter().map(|part| part.1.size()).sum();
        // Padding in memory is cleared too, since code may go on to read it as bytes.
        if !shape.in_registers || covered < shape.layout.size && matches!(place, Place::Memory(..)) {
            self.effect(Op::Zero(place, shape.layout.clone()));
            return Ok(());
        }
        for &(offset, access) in &shape.layout.parts {
            let zero = self.zero(access.ty());
            self.store(place.offset_by(offset), access, zero);
        }
        Ok(())
    }

    pub fn default_value(&mut self, ty: Type) -> Result<Operand> {
        if let Some(access) = ty.shape()?.scalar {
            return Ok(self.zero(access.ty()).into());
        }
        let place = self.temporary(ty)?;
        self.zero_value(place, ty)?;
        self.take_value(place, ty)
    }

    /// The value in a temporary that is not used again.
    pub fn take_value(&mut self, place: Place, ty: Type) -> Result<Operand> {
        if ty.shape()?.in_registers { self.load_value(place, ty) } else { Ok(Operand::Large(ty, place)) }
    }

    /// A place that holds the operand.
    pub fn spill(&mut self, operand: Operand, ty: Type) -> Result<Place> {
        if let Operand::Large(_, place) = self.conform(operand.clone(), ty)? {
            return Ok(place);
        }
        let place = self.temporary(ty)?;
        self.store_value(place, ty, operand)?;
        Ok(place)
    }

    pub fn duplicate(&mut self, operand: &Operand) -> Result<Operand> {
        match *operand {
            Operand::Large(ty, place) => self.load_value(place, ty),
            _ => Ok(operand.clone()),
        }
    }

    /// An operand that is an address, an index or a count.
    pub fn word(&mut self, operand: &Operand) -> Result<Value> {
        let value = operand.scalar()?;
        if self.function.ty(value) == Ty::Ref { Ok(value) } else { self.coerce(value, Ty::I32) }
    }

    /// The address of a field or an element of this size.
    pub fn interior(&mut self, place: Place, size: u32) -> Value {
        let address = self.address(place);
        if matches!(place, Place::Memory(_, _, Memory::Field(_) | Memory::Element)) {
            self.interiors.insert(address, (place, size));
        }
        address
    }

    /// The `size` bytes at `offset` from a pointer.
    pub fn dereference(&mut self, pointer: Value, offset: u32, size: u32) -> Place {
        if let Some((place, _)) = self.interiors.get(&pointer).filter(|(_, extent)| offset + size <= *extent) {
            return place.offset_by(offset);
        }
        if !self.is_trusted() {
            self.null_check(pointer);
        }
        Place::Memory(pointer, offset, Memory::Any)
    }

    pub fn null_check(&mut self, value: Value) {
        if !matches!(self.function.op(value), Op::LocalAddress(..) | Op::Symbol(..) | Op::New(..) | Op::NewArray(..)) {
            self.effect(Op::NullCheck(value));
        }
    }
}
