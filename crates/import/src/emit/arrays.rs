//! Vectors and arrays of several dimensions.

use std::sync::Arc;

use cilica_cil::il::Comparison;
use cilica_ir::{Access, Fault, Layout, Memory, Op, Place, Prim, Ty, Value};
use cilica_types::{ARRAY_ELEMENTS, ARRAY_LENGTH, Result, Type, TypeKind};

use super::{Emitter, Operand, invalid};
use crate::{Helper, Item, type_data};

/// Where an array's elements start.
pub(crate) fn elements_offset(array: Type) -> u32 {
    match array.kind {
        TypeKind::Array(_, rank) => ARRAY_ELEMENTS + 8 * rank,
        _ => ARRAY_ELEMENTS,
    }
}

impl Emitter<'_> {
    /// An index or a length. A `long` that does not fit throws `fault`.
    fn index(&mut self, operand: &Operand, fault: Fault) -> Result<Value> {
        let value = operand.scalar()?;
        if self.function.ty(value) == Ty::I64 {
            let is_outside = self.test_with(Comparison::GtUn, value, i32::MAX as u64);
            self.check(is_outside, fault);
        }
        self.coerce(value, Ty::I32)
    }

    pub fn new_vector(&mut self, element: Type, length: &Operand) -> Result<Value> {
        if element.primitive() == Some(cilica_cil::Primitive::Void) {
            return Err(invalid("an array's elements are void"));
        }
        let size = element.size()?;
        if size > u16::MAX.into() {
            let why = format!("Array of type '{element}' cannot be created because base value type is too large.");
            return Err(cilica_types::ErrorKind::TypeLoad.because(why));
        }
        let operands = [self.item(Item::Type(element.vector())), self.index(length, Fault::Overflow)?];
        Ok(self.push(Op::NewArray(operands, size, ARRAY_ELEMENTS), Ty::Ref))
    }

    /// The length of an array or a string.
    pub fn length(&mut self, array: Value) -> Value {
        self.null_check(array);
        self.load_immutable(array, ARRAY_LENGTH, Access::I32)
    }

    /// `base + index * size`, with the type of `base`.
    pub fn scale(&mut self, base: Value, index: Value, size: u32) -> Value {
        let bytes = match size {
            1 => index,
            _ if size.is_power_of_two() => self.compute_with(Prim::I32Shl, index, size.trailing_zeros().into()),
            _ => self.compute_with(Prim::I32Mul, index, size.into()),
        };
        self.offset(base, bytes)
    }

    /// An element of a vector or a string, after its checks.
    pub fn element_place(&mut self, array: &Operand, index: &Operand, size: u32) -> Result<Place> {
        let array = self.word(array)?;
        let length = self.length(array);
        let index = self.index(index, Fault::IndexOutOfRange)?;
        self.effect(Op::BoundsCheck([index, length]));
        Ok(self.element_at(array, index, size, ARRAY_ELEMENTS))
    }

    fn element_at(&mut self, array: Value, index: Value, size: u32, start: u32) -> Place {
        let known = self.function.constant(index).and_then(|index| i32::try_from(index * u64::from(size)).ok());
        match known {
            Some(bytes) => Place::Memory(array, start + bytes as u32, Memory::Element),
            None => Place::Memory(self.scale(array, index, size), start, Memory::Element),
        }
    }

    /// The type that an object is declared to have, and whether that is its own.
    pub fn class_of(&self, object: Value) -> Option<(Type, bool)> {
        match *self.function.op(object) {
            Op::New(ty, _) | Op::NewArray([ty, _], ..) => Some((self.known_type(ty)?, true)),
            _ if matches!(self.known_item(object), Some(Item::String(_))) => {
                Some((self.front.primitive(cilica_cil::Primitive::String), true))
            }
            _ => self.front.ty(self.function.values[object].class?).map(|ty| (ty, ty.is_exact())),
        }
    }

    pub fn store_element(&mut self, array: Value, place: Place, element: Type, value: Operand) -> Result<()> {
        if element.is_reference() {
            let object = value.scalar()?;
            let exact = self.class_of(array).filter(|class| class.1).and_then(|class| class.0.element());
            let fits = |element: Type| {
                let own = self.class_of(object).and_then(|class| class.0.is_assignable_to(element));
                element.is_object() || own == Some(true)
            };
            if self.function.constant(object).is_none() && !exact.is_some_and(fits) {
                self.helper(Helper::CheckStore, &[array, object])?;
            }
        }
        self.store_value(place, element, value)
    }

    /// The address of an element. Unless it is only read, the array must have exactly that element type.
    pub fn element_address(&mut self, array: Value, place: Place, element: Type, is_read_only: bool) -> Result<Value> {
        if element.is_reference() && !is_read_only && !element.is_exact() {
            let array_type = self.type_of(array);
            let own = self.load_immutable(array_type, type_data::RELATED, Access::I32);
            let wanted = self.item(Item::Type(element));
            let differs = self.binary(Prim::I32Ne, own, wanted);
            self.throw_if(differs, |emitter| emitter.helper(Helper::ThrowArrayTypeMismatch, &[]).map(drop))?;
        }
        Ok(self.interior(place, element.size()?))
    }

    /// An array's constructor, whose arguments are lengths, or pairs of a lower bound and a length.
    pub fn new_array(&mut self, ty: Type, args: &[Operand]) -> Result<Value> {
        let rank = match (ty.kind, args) {
            (TypeKind::Vector(element) | TypeKind::Array(element, 1), [length]) => {
                return self.new_vector(element, length);
            }
            (TypeKind::Vector(element), [length, inner @ ..]) if matches!(element.kind, TypeKind::Vector(_)) => {
                return self.new_jagged(element, length, inner);
            }
            (TypeKind::Array(element, 1), [lower, length]) => return self.new_line(ty, element, lower, length),
            (TypeKind::Array(_, rank), _) if [rank, 2 * rank].contains(&(args.len() as u32)) => rank,
            _ => return Err(super::unsupported(format!("the constructor of {ty} with {} arguments", args.len()))),
        };
        self.new_grid(ty, rank, args)
    }

    /// A vector of vectors, each made from the lengths in `inner`.
    fn new_jagged(&mut self, element: Type, length: &Operand, inner: &[Operand]) -> Result<Value> {
        let array = self.new_vector(element, length)?;
        let (test, body, done) = (self.add_block(), self.add_block(), self.add_block());
        let (first, length) = (self.i32(0), self.length(array));
        self.jump(test, &[first]);
        self.block = test;
        let index = self.function.add_param(test, Ty::I32);
        let has_more = self.binary(Prim::I32LtS, index, length);
        self.branch(has_more, body, done);
        self.block = body;
        let row = self.new_array(element, inner)?;
        let place = self.element_at(array, index, element.size()?, ARRAY_ELEMENTS);
        self.store(place, Access::Object, row);
        let next = self.with_constant(Prim::I32Add, index, 1);
        self.jump(test, &[next]);
        self.block = done;
        Ok(array)
    }

    /// An array of rank 1, which is a vector if it starts at 0.
    fn new_line(&mut self, ty: Type, element: Type, lower: &Operand, length: &Operand) -> Result<Value> {
        let (grid, vector, done) = (self.add_block(), self.add_block(), self.add_block());
        let start = self.word(lower)?;
        self.branch(start, grid, vector);
        self.block = grid;
        let array = self.new_grid(ty, 1, &[lower.clone(), length.clone()])?;
        self.jump(done, &[array]);
        self.block = vector;
        let array = self.new_vector(element, length)?;
        self.jump(done, &[array]);
        self.block = done;
        Ok(self.function.add_param(done, Ty::Ref))
    }

    fn new_grid(&mut self, ty: Type, rank: u32, args: &[Operand]) -> Result<Value> {
        ty.element().map(Type::size).transpose()?;
        let buffer = self.function.add_local(Arc::new(Layout { size: 8 * rank, parts: Vec::new(), complete: false }));
        for (offset, arg) in (0..).step_by(4).zip(args) {
            let value = self.word(arg)?;
            self.store(Place::Local(buffer, offset), Access::I32, value);
        }
        let operands = [self.item(Item::Type(ty)), self.address(Place::Local(buffer, 0)), self.i32(args.len() as u32)];
        self.helper(Helper::AllocateGrid, &operands)?.scalar()
    }

    /// An array's `Get`, `Set` or `Address`.
    pub fn array_method(
        &mut self,
        ty: Type,
        name: &str,
        mut args: Vec<Operand>,
        is_read_only: bool,
    ) -> Result<Operand> {
        let element = ty.element().expect("only arrays have these methods");
        let stored = if name == "Set" { args.pop() } else { None };
        let (array, place) = match (ty.kind, &args[..]) {
            (TypeKind::Vector(_), [array, index]) => (array, self.element_place(array, index, element.size()?)?),
            (TypeKind::Array(_, 1), [array, index]) => (array, self.line_place(ty, array, index, element.size()?)?),
            (TypeKind::Array(_, rank), [array, indices @ ..]) if indices.len() == rank as usize => {
                (array, self.grid_place(ty, array, indices, element.size()?)?)
            }
            _ => return Err(invalid(format!("{ty} has no such {name}"))),
        };
        let array = self.word(array)?;
        match stored {
            Some(value) => self.store_element(array, place, element, value).map(|()| Operand::void()),
            None if name == "Get" => self.load_value(place, element),
            None => self.element_address(array, place, element, is_read_only).map(Operand::from),
        }
    }

    /// An element of an array of rank 1, which may be a vector.
    fn line_place(&mut self, ty: Type, array: &Operand, index: &Operand, size: u32) -> Result<Place> {
        let (grid, vector, done) = (self.add_block(), self.add_block(), self.add_block());
        let object = self.word(array)?;
        self.null_check(object);
        let is_vector = self.helper(Helper::IsVector, &[object])?.scalar()?;
        self.branch(is_vector, vector, grid);
        for block in [grid, vector] {
            self.block = block;
            let place = if block == grid {
                self.grid_place(ty, array, std::slice::from_ref(index), size)
            } else {
                self.element_place(array, index, size)
            }?;
            let address = self.address(place);
            self.jump(done, &[address]);
        }
        self.block = done;
        Ok(Place::Memory(self.function.add_param(done, Ty::Ref), 0, Memory::Any))
    }

    fn grid_place(&mut self, ty: Type, array: &Operand, indices: &[Operand], size: u32) -> Result<Place> {
        let array = self.word(array)?;
        self.null_check(array);
        let rank = indices.len() as u32;
        let mut flat = None;
        for (dimension, index) in (0..).zip(indices) {
            let length = self.load_immutable(array, ARRAY_ELEMENTS + 4 * dimension, Access::I32);
            let lower = self.load_immutable(array, ARRAY_ELEMENTS + 4 * (rank + dimension), Access::I32);
            let index = self.word(index)?;
            let index = self.binary(Prim::I32Sub, index, lower);
            self.effect(Op::BoundsCheck([index, length]));
            let rows = flat.map(|flat| self.binary(Prim::I32Mul, flat, length));
            flat = Some(rows.map_or(index, |rows| self.binary(Prim::I32Add, rows, index)));
        }
        Ok(self.element_at(array, flat.expect("a rank is at least 1"), size, elements_offset(ty)))
    }
}
