//! What each instruction does to the stack (ECMA-335 partition III).

use cilica_cil::il::{BinaryOp, Comparison, Instr};
use cilica_cil::{Primitive, Table, Token};
use cilica_ir::{Memory, Op, Place, Prim, Ty, Value};
use cilica_types::{Result, Type};

use super::{Importer, Prefixes};
use crate::emit::{CallKind, Operand, invalid};
use crate::{Helper, Item};

const POINTER_SIZE: u32 = 4;

impl Importer<'_, '_> {
    pub(super) fn read_instruction(&mut self, instr: &Instr) -> Result<()> {
        match instr {
            Instr::Constrained(token) => self.prefixes.constraint = Some(self.scope.ty(*token)?),
            Instr::Volatile => self.prefixes.is_volatile = true,
            Instr::ReadOnly => self.prefixes.is_read_only = true,
            Instr::Tail => self.prefixes.is_tail = true,
            // WebAssembly allows any alignment, and skipping checks is optional.
            Instr::Unaligned(_) | Instr::No(_) => {}
            _ => {
                if let Some(result) = self.evaluate(instr)? {
                    self.push(result);
                }
                self.prefixes = Prefixes::default();
            }
        }
        Ok(())
    }

    /// Runs an instruction, and gives the value that it pushes last.
    fn evaluate(&mut self, instr: &Instr) -> Result<Option<Operand>> {
        use Instr::*;
        let value: Value = match *instr {
            LdArg(_) | LdLoc(_) => return self.variables.load(self.emit, instr).map(Some),
            LdArgA(_) | LdLocA(_) => return self.variables.address(self.emit, instr).map(Some),
            Dup => {
                let top = self.pop()?;
                self.push(top.clone());
                return self.emit.duplicate(&top).map(Some);
            }
            LdNull => self.emit.zero(Ty::Ref),
            // The trimmer left each folded pointer size in this long form, which no compiler writes for 8.
            LdcI4Long(8) if self.scope.assembly.is_corelib() => self.emit.i32(POINTER_SIZE),
            LdcI4(number) | LdcI4Long(number) => self.emit.i32(number as u32),
            LdcI8(number) => self.emit.i64(number as u64),
            LdcR4(number) => self.emit.push(Op::Const(number.to_bits().into()), Ty::F32),
            LdcR8(number) => self.emit.push(Op::Const(number.to_bits()), Ty::F64),
            LdStr(offset) => {
                let text = self.emit.front.text(&self.scope.assembly.image.user_string(offset)?);
                self.emit.frozen(Item::String(text))
            }
            SizeOf(token) => self.emit.i32(self.scope.ty(token)?.size()?),
            LdToken(token) => return self.load_token(token).map(Some),
            Binary(op) => {
                let (right, left) = (self.pop_scalar()?, self.pop_scalar()?);
                self.emit.arithmetic(op, left, right)?
            }
            Compare(comparison) => self.compare(comparison)?,
            Neg | Not | Conv(_) | ConvRUn | ConvOvf { .. } | CkFinite => self.unary(instr)?,

            LdInd(primitive) => return self.load_indirect(self.primitive(primitive)).map(Some),
            LdObj(token) => return self.load_indirect(self.scope.ty(token)?).map(Some),
            LdFld(token) | LdSFld(token) => return self.load_field(token, matches!(instr, LdFld(_))).map(Some),
            LdFldA(token) | LdSFldA(token) => self.field_address(token, matches!(instr, LdFldA(_)))?,
            LdElem(token) => return self.load_element(self.scope.ty(token)?).map(Some),
            LdElemPrimitive(primitive) => return self.load_element(self.primitive(primitive)).map(Some),
            LdElemA(token) => {
                let element = self.scope.ty(token)?;
                let (array, place) = self.pop_element(element)?;
                self.emit.element_address(array, place, element, self.prefixes.is_read_only)?
            }
            LdLen => {
                let array = self.pop_word()?;
                self.emit.length(array)
            }
            NewArr(token) => {
                let length = self.pop()?;
                self.emit.new_vector(self.scope.ty(token)?, &length)?
            }
            LocAlloc => self.allocate_on_stack()?,

            Box(token) => return self.box_value(self.scope.ty(token)?).map(Some),
            IsInst(token) | CastClass(token) | Unbox(token) | UnboxAny(token) => {
                let (object, ty) = (self.pop_word()?, self.scope.ty(token)?);
                match instr {
                    IsInst(_) => self.emit.cast_or_null(object, ty),
                    CastClass(_) => self.emit.cast(object, ty).map(|()| object)?,
                    Unbox(_) => self.emit.unbox(object, ty).map(|place| self.emit.address(place))?,
                    _ => return self.emit.unbox_any(object, ty).map(Some),
                }
            }
            LdFtn(token) => self.emit.function_pointer(self.scope.method(token)?, self.prefixes.constraint)?,
            LdVirtFtn(token) => {
                let object = self.pop_word()?;
                self.emit.virtual_pointer(object, self.scope.method(token)?)?
            }
            MkRefAny(_) | RefAnyVal(_) | RefAnyType => return self.typed_reference(instr).map(Some),
            ArgList => return Err(invalid("Vararg calling convention not supported.")),
            _ => return self.execute(instr).map(|()| None),
        };
        Ok(Some(value.into()))
    }

    /// Runs a store or a transfer of control.
    fn execute(&mut self, instr: &Instr) -> Result<()> {
        use Instr::*;
        match *instr {
            Pop => self.pop().map(drop),
            StArg(_) | StLoc(_) => {
                let value = self.pop()?;
                self.variables.store(self.emit, instr, value)
            }
            StInd(primitive) => self.store_indirect(self.primitive(primitive)),
            StObj(token) => self.store_indirect(self.scope.ty(token)?),
            CpObj(token) => {
                let ty = self.scope.ty(token)?;
                let value = self.load_indirect(ty)?;
                self.push(value);
                self.store_indirect(ty)
            }
            InitObj(token) => {
                let ty = self.scope.ty(token)?;
                let place = self.pop_pointee(ty)?;
                self.emit.zero_value(place, ty)
            }
            StFld(token) | StSFld(token) => {
                let (field, value) = (self.scope.field(token)?, self.pop()?);
                let instance = if matches!(instr, StFld(_)) { Some(self.pop()?) } else { None };
                let place = self.field_place(instance, field)?;
                self.emit.store_value(place, field.ty()?, value)
            }
            StElem(token) => self.store_element(self.scope.ty(token)?),
            StElemPrimitive(primitive) => self.store_element(self.primitive(primitive)),
            CpBlk | InitBlk => {
                let args = self.pop_many(3)?;
                self.emit.block_operation(if *instr == CpBlk { Op::MemoryCopy } else { Op::MemoryFill }, &args)
            }

            Br(offset) => self.jump(offset),
            BrTrue(offset) | BrFalse(offset) => {
                let condition = self.pop_scalar()?;
                self.branch(condition, matches!(instr, BrTrue(_)), offset)
            }
            BrCompare(comparison, offset) => {
                let condition = self.compare(comparison)?;
                self.branch(condition, true, offset)
            }
            Switch(ref targets) => self.switch(targets),
            Call(token) => self.call(token, CallKind::Direct),
            CallVirt(token) => self.call(token, CallKind::Virtual),
            CallI(token) => self.call_pointer(token),
            NewObj(token) => self.new_object(token),
            Jmp(token) => self.jump_to_method(token),
            Ret => self.ret(),
            Throw => {
                let exception = self.pop_word()?;
                self.emit.throw(exception)
            }
            Rethrow => self.rethrow(),
            Leave(offset) => self.leave(self.blocks.at(offset)),
            EndFinally => self.end_finally(),
            EndFilter => {
                let (verdict, accepts) = (self.pop_scalar()?, self.emit.i32(1));
                let verdict = self.emit.compare(Comparison::Eq, verdict, accepts)?;
                self.emit.ret(verdict.into())
            }
            Nop | Break => Ok(()),
            _ => unreachable!("{instr:?} is a prefix or pushes a value"),
        }
    }

    fn primitive(&self, primitive: Primitive) -> Type {
        self.emit.front.primitive(primitive)
    }

    fn compare(&mut self, comparison: Comparison) -> Result<Value> {
        let (right, left) = (self.pop_scalar()?, self.pop_scalar()?);
        self.emit.compare(comparison, left, right)
    }

    fn unary(&mut self, instr: &Instr) -> Result<Value> {
        let value = self.pop_scalar()?;
        match *instr {
            Instr::Neg => self.emit.negate(value),
            Instr::Not => {
                let ones = self.emit.i32(u32::MAX);
                self.emit.arithmetic(BinaryOp::Xor, value, ones)
            }
            Instr::Conv(to) => self.emit.convert(value, to),
            Instr::ConvOvf { to, unsigned_source } => self.emit.convert_checked(value, to, unsigned_source),
            Instr::ConvRUn => {
                let is_single = self.peek(0) == Some(&Instr::Conv(Primitive::R4));
                self.emit.convert_unsigned(value, if is_single { Ty::F32 } else { Ty::F64 })
            }
            _ => self.emit.check_finite(value).map(|()| value),
        }
    }

    fn with_prefix(&self, place: Place) -> Place {
        match place {
            Place::Memory(address, offset, _) if self.prefixes.is_volatile => {
                Place::Memory(address, offset, Memory::Volatile)
            }
            _ => place,
        }
    }

    fn pop_pointee(&mut self, ty: Type) -> Result<Place> {
        let pointer = self.pop_word()?;
        let place = self.emit.dereference(pointer, 0, ty.size()?);
        Ok(self.with_prefix(place))
    }

    fn load_indirect(&mut self, ty: Type) -> Result<Operand> {
        let place = self.pop_pointee(ty)?;
        self.emit.load_value(place, ty)
    }

    fn store_indirect(&mut self, ty: Type) -> Result<()> {
        let value = self.pop()?;
        let place = self.pop_pointee(ty)?;
        self.emit.store_value(place, ty, value)
    }

    fn field_place(&mut self, instance: Option<Operand>, field: cilica_types::Field) -> Result<Place> {
        let place = match instance {
            Some(instance) => self.emit.field_place(instance, field)?,
            None => self.emit.static_place(field)?,
        };
        Ok(self.with_prefix(place))
    }

    fn load_field(&mut self, token: Token, has_instance: bool) -> Result<Operand> {
        let (field, instance) = (self.scope.field(token)?, if has_instance { Some(self.pop()?) } else { None });
        if let Some(value) = self.emit.virtual_field(instance.as_ref(), field)?.or_else(|| self.cached_lambda(field)) {
            return Ok(value.into());
        }
        let place = self.field_place(instance, field)?;
        self.emit.load_value(place, field.ty()?)
    }

    fn field_address(&mut self, token: Token, has_instance: bool) -> Result<Value> {
        let (field, instance) = (self.scope.field(token)?, if has_instance { Some(self.pop()?) } else { None });
        let place = match self.emit.virtual_field(instance.as_ref(), field)? {
            Some(value) => self.emit.spill(value.into(), field.ty()?)?,
            None => self.field_place(instance, field)?,
        };
        Ok(self.emit.interior(place, field.ty()?.size()?))
    }

    fn pop_element(&mut self, element: Type) -> Result<(Value, Place)> {
        let (index, array) = (self.pop()?, self.pop()?);
        Ok((self.emit.word(&array)?, self.emit.element_place(&array, &index, element.size()?)?))
    }

    fn load_element(&mut self, element: Type) -> Result<Operand> {
        let (array, place) = self.pop_element(element)?;
        // `ldelem.ref` names no type, but the array's declaration may.
        let declared = self.emit.function.values[array].class.and_then(|class| self.emit.front.ty(class)?.element());
        self.emit.load_value(place, declared.filter(|own| element.is_object() && own.is_reference()).unwrap_or(element))
    }

    fn store_element(&mut self, element: Type) -> Result<()> {
        let value = self.pop()?;
        let (array, place) = self.pop_element(element)?;
        self.emit.store_element(array, place, element, value)
    }

    fn allocate_on_stack(&mut self) -> Result<Value> {
        let size = self.pop_word()?;
        if !self.stack.is_empty() {
            return Err(invalid("localloc leaves more than its result on the stack"));
        }
        let address = self.emit.push(Op::StackAlloc(size), Ty::I32);
        if self.init_locals {
            let zero = self.emit.zero(Ty::I32);
            self.emit.effect(Op::MemoryFill([address, zero, size]));
        }
        // An empty block is null, which only a program can tell.
        if self.emit.is_trusted() || self.emit.function.constant(size).is_some_and(|bytes| bytes != 0) {
            return Ok(address);
        }
        let null = self.emit.zero(Ty::I32);
        Ok(self.emit.push(Op::Select([size, address, null]), Ty::I32))
    }

    fn load_token(&mut self, token: Token) -> Result<Operand> {
        let item = match token.table() {
            Some(Table::TypeDef | Table::TypeRef | Table::TypeSpec) => Item::Type(self.scope.ty(token)?),
            _ if !self.scope.is_field(token)? => {
                return self.emit.method_handle(self.scope.method_or_definition(token)?);
            }
            // Such a handle is the data's address, which only the intrinsics that take it understand.
            _ => {
                let field = self.scope.field_or_definition(token)?;
                let callee = self.peek(0).and_then(Instr::token).and_then(|next| self.scope.method(next).ok());
                let is_data = callee.is_some_and(|callee| matches!(callee.def.name, "InitializeArray" | "CreateSpan"));
                if !is_data || field.def.initial_data()?.is_none() {
                    return self.emit.field_handle(field);
                }
                Item::Static(field)
            }
        };
        let handle = self.emit.item(item);
        self.emit.conform(handle.into(), self.emit.front.helpers.type_handle)
    }

    /// Generic code tests and converts its values through `object`; a box that is undone at once is never made.
    fn box_value(&mut self, ty: Type) -> Result<Operand> {
        let value = self.pop()?;
        if !ty.is_value_type() {
            return Ok(self.emit.box_value(value, ty)?.into());
        }
        let boxed = ty.nullable_argument().unwrap_or(ty);
        while let Some(&Instr::IsInst(token)) = self.peek(0) {
            let Some(passes) = boxed.is_assignable_to(self.scope.ty(token)?) else { break };
            self.cursor.next();
            if !passes {
                return Ok(self.emit.zero(Ty::Ref).into());
            }
        }
        match (self.peek(0), self.peek(1)) {
            (Some(&Instr::UnboxAny(token)), _) if ty.underlying() == self.scope.ty(token)?.underlying() => {
                self.cursor.next();
                let place = self.emit.spill(value, ty)?;
                self.emit.take_value(place, ty)
            }
            (Some(Instr::BrTrue(_) | Instr::BrFalse(_)), _)
            | (Some(Instr::LdNull), Some(Instr::Compare(_) | Instr::BrCompare(..))) => {
                Ok(self.emit.boxes_to_object(value, ty)?.into())
            }
            _ => Ok(self.emit.box_value(value, ty)?.into()),
        }
    }

    /// A `TypedReference` is a pointer and a type.
    fn typed_reference(&mut self, instr: &Instr) -> Result<Operand> {
        let operand = self.pop()?;
        if let Instr::MkRefAny(token) = *instr {
            let pointer = self.emit.coerce(operand.scalar()?, Ty::Ref)?;
            return Ok(Operand::Parts(
                [pointer, self.emit.item(Item::Type(self.scope.ty(token)?))].into_iter().collect(),
            ));
        }
        let Operand::Parts(parts) = self.emit.conform(operand, self.primitive(Primitive::TypedByRef))? else {
            return Err(invalid("TypedReference has an unknown layout"));
        };
        let Instr::RefAnyVal(token) = *instr else {
            return self.emit.conform(parts[1].into(), self.emit.front.helpers.type_handle);
        };
        let wanted = self.emit.item(Item::Type(self.scope.ty(token)?));
        let differs = self.emit.binary(Prim::I32Ne, parts[1], wanted);
        self.emit.throw_if(differs, |emit| emit.helper(Helper::ThrowInvalidReference, &[]).map(drop))?;
        Ok(parts[0].into())
    }
}
