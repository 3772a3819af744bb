//! Calls of every kind.

use cilica_cil::Primitive;
use cilica_ir::{Access, Call, Callee, Op, Signature, Terminator, Ty, Value, Values};
use cilica_types::{ErrorKind, Method, Resolution, Result, Type};

use super::{Emitter, Operand, invalid, lower_signature, overflow, unsupported};
use crate::program::{MOST_KEYS, UNFIXED, candidates, chosen_target, fixed_arguments, message_keys};
use crate::{Binding, Code, Helper, Item, Role};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CallKind {
    Direct,
    /// `callvirt`.
    Virtual,
}

impl Emitter<'_> {
    /// Calls with this managed signature. Only a call made while `tail` is set can be a tail call.
    pub fn invoke(&mut self, callee: Callee, params: &[Type], result: Type, mut args: Vec<Operand>) -> Result<Operand> {
        let signature = lower_signature(params, result)?;
        if params.len() != args.len() {
            return Err(invalid("a call has the wrong number of arguments"));
        }
        let (direct, rest) = overflow::split(params)?;
        let is_tail = std::mem::take(&mut self.tail)
            && rest.is_empty()
            && result == self.result
            && self.function.blocks[self.block].handler.is_none()
            && self.move_out_of_frame(&mut args)?;
        let mut values = Values::new();
        let overflowing = args.split_off(direct.len());
        for (arg, &ty) in args.into_iter().zip(direct) {
            self.flatten(arg, ty, &mut values)?;
        }
        if !rest.is_empty() {
            values.push(self.send_overflow(rest, overflowing)?);
        }
        let buffer = match self.buffer {
            _ if result.shape()?.in_registers => None,
            Some(own) if is_tail => Some(own),
            _ => Some(self.temporary(result)?),
        };
        let results = self.call(Call { callee, signature, args: values, buffer, tail: is_tail });
        if is_tail {
            self.stop(Terminator::Return(results.clone()));
        }
        match buffer {
            Some(place) => Ok(Operand::Large(result, place)),
            None => self.receive(result, &mut results.into_iter()),
        }
    }

    /// Moves a tail call's large arguments to where this function's own came in, if there is such a place for each.
    fn move_out_of_frame(&mut self, args: &mut [Operand]) -> Result<bool> {
        let (mut free, mut moves) = (self.large_arguments.clone(), Vec::new());
        for arg in args {
            let Operand::Large(ty, _) = *arg else { continue };
            let layout = &ty.shape()?.layout;
            let fits = |(own, _): &(Type, _)| own.shape().is_ok_and(|own| own.layout == *layout);
            let Some(index) = free.iter().position(fits) else { return Ok(false) };
            moves.push((arg, free.remove(index)));
        }
        for (arg, (ty, place)) in moves {
            self.store_value(place, ty, std::mem::replace(arg, Operand::Large(ty, place)))?;
        }
        Ok(true)
    }

    pub fn call_code(&mut self, code: Code, args: Vec<Operand>) -> Result<Operand> {
        if let Code::Method(method, Role::Body) = code {
            return self.call_method(method, CallKind::Direct, args);
        }
        self.call_out_of_line(code, args)
    }

    fn call_out_of_line(&mut self, code: Code, args: Vec<Operand>) -> Result<Operand> {
        let (params, result) = code.signature()?;
        self.invoke(Callee::Direct(self.front.symbol(Item::Code(code))), &params, result, args)
    }

    pub fn helper(&mut self, helper: Helper, args: &[Value]) -> Result<Operand> {
        let tail = std::mem::take(&mut self.tail);
        let args = args.iter().map(|&arg| arg.into()).collect();
        let result = self.call_method(self.front.helper(helper), CallKind::Direct, args);
        self.tail = tail;
        result
    }

    pub fn call_runtime(&mut self, function: Item, args: &[Value], result: Ty) -> Value {
        let params = args.iter().map(|&arg| self.function.ty(arg)).collect();
        let signature = Signature { params, results: [result].into_iter().collect() };
        let callee = self.front.symbol(function);
        self.call_direct(callee, signature, args)[0]
    }

    /// The framework is never called on null. The program's own methods may be, which the optimiser must be told.
    fn check_receiver(&mut self, method: Method, kind: CallKind, this: &Operand) -> Result<()> {
        if kind == CallKind::Direct && self.is_trusted() {
            return Ok(());
        }
        let this = self.word(this)?;
        if kind == CallKind::Virtual || method.def.assembly().is_framework {
            self.null_check(this);
        } else if method.owner.is_reference() && !matches!(self.function.op(this), Op::New(..)) {
            let own = self.function.params().get(usize::from(self.buffer.is_some()));
            let caller = match self.code {
                Code::Method(caller, role) if role.is_body() && !caller.def.is_static() && own == Some(&this) => {
                    Some(caller.def).filter(|_| caller.owner.is_reference())
                }
                _ => None,
            };
            self.front.unchecked_calls.insert((caller, method.def), ());
        }
        Ok(())
    }

    pub fn call_method(&mut self, method: Method, kind: CallKind, mut args: Vec<Operand>) -> Result<Operand> {
        let def = method.def;
        if method.signature()?.is_vararg {
            return Err(invalid("Vararg calling convention not supported."));
        }
        if let Some(this) = args.first().filter(|_| !def.is_static()) {
            self.check_receiver(method, kind, this)?;
        }
        if let Some(target) = self.patched_target(method, &args) {
            return self.call_out_of_line(Code::Method(target, Role::Original), args);
        }
        if kind == CallKind::Virtual && is_overridable(method) {
            if let Some(folded) = crate::intrinsics::fold_virtual(self, method, &args)? {
                return Ok(folded);
            }
            let callee = Callee::Virtual(self.front.symbol(Item::Virtual(method.slot()?)));
            return self.invoke(callee, &method.argument_types()?, method.signature()?.result, args);
        }
        let method = method.replacement()?;
        let def = method.def;
        if def.is_abstract() {
            return Err(abstract_call(method));
        }
        // A struct's `base.Equals` or `base.GetHashCode`.
        if method.owner.is("System", "ValueType")
            && let Some((class, _)) = args.first().and_then(|this| self.class_of(this.scalar().ok()?))
            && let code @ Code::Type(..) = self.front.boxed_target(class, method)
        {
            return self.call_out_of_line(code, args);
        }
        if self.body.is_some_and(|body| self.front.is_patch_of(body, def)) {
            return self.call_out_of_line(Code::Method(method, Role::Original), args);
        }
        let binding = self.front.binding(def)?;
        // The program is told that these are not supported, so they throw as any other does.
        if !self.is_trusted() && !matches!(binding, Binding::CoreLibOnly) && crate::program::is_emulated(def) {
            return Err(unsupported(format!("the x86 instruction {method}")));
        }
        if let Some(result) = self.expand(method, binding, &args)? {
            return Ok(result);
        }
        if let Some(bits) = self.front.constant(method, binding) {
            let access = method.signature()?.result.shape()?.scalar.unwrap_or(Access::I32);
            return Ok(self.push(Op::Const(bits), access.ty()).into());
        }
        if self.body.is_some() && self.front.needs_caller(def) {
            let module = self.own_module()?;
            self.helper(Helper::Announce, &[module])?;
        }
        let role = self.fix_message_keys(method, &mut args)?;
        let result = self.call_out_of_line(Code::Method(method, role), args)?;
        if matches!(binding, Binding::Il { returns: false, .. }) {
            self.stop(Terminator::Unreachable);
        }
        Ok(result)
    }

    /// The method that this code patches, if a call names its slot and is on the same object.
    fn patched_target(&self, method: Method, args: &[Operand]) -> Option<Method> {
        let Code::Method(target, _) = self.code else { return None };
        let is_rival = method.def.is_virtual() && method.def.name == target.def.name;
        let this = self.function.params().get(usize::from(self.buffer.is_some()));
        let is_own =
            is_rival && self.front.is_patch_of(self.body?, target.def) && this == Some(&args.first()?.scalar().ok()?);
        (is_own && method.slot().ok() == target.slot().ok()).then_some(target)
    }

    /// The type that stands for the assembly whose IL this is.
    pub fn own_module(&mut self) -> Result<Value> {
        let own = self.body.map(|body| body.assembly()).filter(|&own| !self.front.is_overlay(own));
        let assembly = own.unwrap_or(self.front.universe.corelib());
        Ok(self.item(Item::Type(assembly.type_def(1)?.ty())))
    }

    /// Takes the constant message keys out of a call's arguments, and gives the role that has them built in.
    fn fix_message_keys(&self, method: Method, args: &mut Vec<Operand>) -> Result<Role> {
        let mut keys = [UNFIXED; MOST_KEYS];
        for (key, index) in keys.iter_mut().zip(message_keys(method)?) {
            let known = args.get(index).and_then(|arg| self.function.constant(arg.scalar().ok()?));
            *key = known.and_then(|bits| bits.try_into().ok()).unwrap_or(UNFIXED);
        }
        if keys == [UNFIXED; MOST_KEYS] {
            return Ok(Role::Body);
        }
        fixed_arguments(method, keys)?.iter().rev().for_each(|&(index, _)| _ = args.remove(index));
        Ok(Role::Fixed(keys))
    }

    /// Emits a method that has no IL of its own. `None` means that there is IL to call after all.
    pub fn expand(&mut self, method: Method, binding: Binding, args: &[Operand]) -> Result<Option<Operand>> {
        let result = method.signature()?.result;
        Ok(Some(match binding {
            Binding::Il { .. } => return Ok(None),
            Binding::Intrinsic { intrinsic, fallback } => match intrinsic.expand(self, method, args)? {
                None if fallback.is_none() => return Err(unsupported(format!("this use of {method}"))),
                expansion => return Ok(expansion),
            },
            Binding::Constant(value) => self.i32(value.into()).into(),
            Binding::CoreLibOnly => {
                let is_inside =
                    self.code.owner().def().is_some_and(|def| def.assembly.is_corelib() && self.body.is_some());
                self.i32(is_inside.into()).into()
            }
            Binding::Message(text) => self.frozen(Item::String(text)).into(),
            Binding::Wasm(prim, lanes) => {
                let operands = args.iter().zip(prim.params()).map(|(arg, &ty)| self.coerce(arg.scalar()?, ty));
                let operands: Values = operands.collect::<Result<_>>()?;
                let value = match prim.immediate_length() {
                    0 => self.compute(prim, &operands),
                    _ => self.push(Op::Lanes(prim, operands, Box::new(lanes)), prim.result()),
                };
                if result.primitive() == Some(Primitive::Boolean) { self.boolean(value) } else { value }.into()
            }
            Binding::Runtime { name, collects } => self.call_extern(Item::Runtime(name, collects), method, args)?,
            Binding::Import { module, name } => self.call_extern(Item::Import(module, name, method), method, args)?,
            Binding::Supplied(def) => self.call_method(def.owner.ty().member(def), CallKind::Direct, args.to_vec())?,
            Binding::Native => crate::native::marshalling::call(self, method, args)?,
            Binding::Unsupported(kind) => return Err(unsupported(format!("{kind} {method}"))),
        }))
    }

    fn call_extern(&mut self, function: Item, method: Method, args: &[Operand]) -> Result<Operand> {
        self.tail = false;
        let callee = Callee::Direct(self.front.symbol(function));
        self.invoke(callee, &method.argument_types()?, method.signature()?.result, args.to_vec())
    }

    /// The method that a value type, or the type argument of a static virtual call, has for a declaration. `None` if
    /// that depends on a leaf.
    pub fn constrained_target(&mut self, ty: Type, method: Method) -> Result<Option<Resolution>> {
        if !method.def.is_static() && !ty.is_value_type() {
            return Ok(Some(Resolution::Missing));
        }
        if !method.def.is_virtual() {
            return Ok(Some(Resolution::Found(method)));
        }
        Ok(chosen_target(&candidates(ty, method.open_form(), method.args)?, method.owner))
    }

    /// A call with the `constrained.` prefix. An instance method's first argument points at a `ty`.
    pub fn call_constrained(&mut self, ty: Type, method: Method, mut args: Vec<Operand>) -> Result<Operand> {
        if method.def.is_static() && ty.is_leaf() {
            args.insert(0, self.item(Item::Type(ty)).into());
            let (params, result) = Code::Dispatch(ty, method, method.args).signature()?;
            return self.invoke(Callee::Virtual(self.front.symbol(Item::Virtual(method))), &params, result, args);
        }
        match self.constrained_target(ty, method)? {
            Some(target) => self.call_on_variable(ty, method, target, args),
            None => self.call_out_of_line(Code::Constrained(ty, method), args),
        }
    }

    /// Makes a constrained call whose target is known.
    pub fn call_on_variable(
        &mut self,
        ty: Type,
        method: Method,
        target: Resolution,
        mut args: Vec<Operand>,
    ) -> Result<Operand> {
        if method.def.is_static() {
            return self.call_resolved(ty, method, target, args);
        }
        let pointer = self.word(args.first().ok_or_else(|| invalid("a constrained call has no receiver"))?)?;
        match target {
            Resolution::Found(target) if target.owner == ty => return self.call_method(target, CallKind::Direct, args),
            Resolution::Found(target) if ty.is_enum() && target.def.name == "GetHashCode" => {
                return self.call_constrained(ty.underlying(), method, args);
            }
            _ => {}
        }
        let place = self.dereference(pointer, 0, ty.size()?);
        let value = self.load_value(place, ty)?;
        args[0] = self.box_value(value, ty)?.into();
        match target {
            // A nullable's box is of its value's type, or null.
            Resolution::Found(target) if ty.nullable_argument().is_none() && target.def.is_virtual() => {
                self.call_code(self.front.boxed_target(ty, target), args)
            }
            _ => self.call_method(method, CallKind::Virtual, args),
        }
    }

    /// Calls what a declaration resolved to on `ty`, whose `this` is an object, or throws if there is nothing.
    pub fn call_resolved(
        &mut self,
        ty: Type,
        method: Method,
        target: Resolution,
        args: Vec<Operand>,
    ) -> Result<Operand> {
        match target {
            Resolution::Found(target) if target.def.is_static() => {
                return self.call_method(target, CallKind::Direct, args);
            }
            Resolution::Found(target) => return self.call_code(self.front.boxed_target(ty, target), args),
            Resolution::Ambiguous => {
                let message =
                    self.string(&format!("'{ty}' has several equally specific implementations of '{method}'."));
                self.helper(Helper::ThrowAmbiguousImplementation, &[message])?;
            }
            Resolution::Missing => {
                self.fail(
                    ErrorKind::EntryPointNotFound
                        .because(format!("'{ty}' does not have an implementation of '{method}'.")),
                )?;
            }
        }
        self.default_value(method.signature()?.result)
    }
}

/// Whether a virtual call to this method can reach another.
pub(super) fn is_overridable(method: Method) -> bool {
    method.def.is_virtual() && !method.def.is_final() && !method.def.owner.is_sealed()
}

pub(super) fn abstract_call(method: Method) -> cilica_types::Error {
    ErrorKind::BadImageFormat.because(format!("Bad IL format: {method} is abstract."))
}
