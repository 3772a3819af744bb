//! Function pointers, and making and calling delegates. `docs/overlay.md` gives a delegate's fields.

use cilica_ir::{Access, Callee, Op, Prim, Ty, Value};
use cilica_types::{Method, Resolution, Result, Type};

use super::calls::{abstract_call, is_overridable};
use super::{Emitter, Operand};
use crate::program::invoke_method;
use crate::{Code, Helper, Item, Role, Selector};

/// What is known of the function pointer that a delegate is made from.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    Code(Code),
    /// A word of the row of the delegate's object.
    Row,
    Unknown,
}

impl Emitter<'_> {
    /// `ldftn`, with the type of its `constrained.` prefix.
    pub fn function_pointer(&mut self, method: Method, constraint: Option<Type>) -> Result<Value> {
        let code = match constraint.map(|ty| Result::Ok((ty, self.constrained_target(ty, method)?))).transpose()? {
            None if method.def.is_abstract() => return Err(abstract_call(method)),
            None if method.def.is_static() && method.def.attribute("UnmanagedCallersOnlyAttribute")?.is_some() => {
                Code::Method(method, Role::Callback)
            }
            None => Code::body(method),
            Some((ty, Some(Resolution::Found(target)))) if !ty.is_leaf() => Code::body(target),
            Some((ty, _)) => Code::Constrained(ty, method),
        };
        code.lowered_signature()?;
        Ok(self.item(Item::Pointer(code)))
    }

    /// `ldvirtftn`.
    pub fn virtual_pointer(&mut self, object: Value, method: Method) -> Result<Value> {
        self.null_check(object);
        if !is_overridable(method) {
            return self.function_pointer(method, None);
        }
        let slot = method.slot()?;
        let Some(selector) = Selector::of_pointer(slot) else {
            return Ok(self.item(Item::Pointer(Code::Method(slot, Role::Virtual))));
        };
        let type_data = self.type_of(object);
        Ok(self.row_word(type_data, selector))
    }

    pub fn row_word(&mut self, type_data: Value, selector: Selector) -> Value {
        let offset = self.item(Item::Slot(selector));
        let word = self.offset(type_data, offset);
        self.load_immutable(word, 0, Access::I32)
    }

    pub fn new_delegate(&mut self, ty: Type, object: Value, pointer: Value, target: Target) -> Result<Value> {
        let invoke = invoke_method(ty)?;
        let arity = invoke.signature()?.params.len();
        let forward =
            |emitter: &mut Self, is_bound| emitter.item(Item::Pointer(Code::Forward(invoke.open_form(), is_bound)));
        // Either the delegate calls `entry` on the object, or `entry` is a stub that reads the delegate.
        let (entry, auxiliary) = match target {
            Target::Row => (pointer, None),
            Target::Unknown => {
                let choices = [object, forward(self, true), forward(self, false)];
                (self.push(Op::Select(choices), Ty::I32), Some(pointer))
            }
            Target::Code(code) => {
                let is_bound = code.signature()?.0.len() > arity;
                let code = match code {
                    Code::Method(method, Role::Body) if is_bound && !method.def.is_static() => {
                        let is_null = self.unary(Prim::I32Eqz, object);
                        self.throw_if(is_null, |emitter| {
                            emitter.helper(Helper::ThrowNullDelegateTarget, &[]).map(drop)
                        })?;
                        if method.owner.is_value_type() { Code::Method(method, Role::Unbox) } else { code }
                    }
                    _ => code,
                };
                let pointer = self.item(Item::Pointer(code));
                match code {
                    Code::Method(method, _) if !code.has_hidden_context() && method.def.is_static() => {
                        let stub = self.item(Item::Pointer(Code::Method(method, Role::Delegate(is_bound))));
                        (stub, Some(stub))
                    }
                    _ if !code.has_hidden_context() && is_bound => (pointer, None),
                    _ => (forward(self, is_bound), Some(pointer)),
                }
            }
        };
        let delegate = self.allocate(ty, ty.layout()?.contents.size);
        let fields = &self.front.helpers.delegate;
        let stores = match auxiliary {
            None => vec![(fields.target, object), (fields.method, entry)],
            Some(auxiliary) => {
                vec![
                    (fields.target, delegate),
                    (fields.method, entry),
                    (fields.auxiliary, auxiliary),
                    (fields.bound, object),
                ]
            }
        };
        for (field, value) in stores {
            let place = self.own_field(delegate, field)?;
            self.store_value(place, field.ty()?, value.into())?;
        }
        Ok(delegate)
    }

    /// Reads one of a delegate's fields.
    pub fn delegate_field(&mut self, delegate: Value, field: cilica_types::Field) -> Result<Value> {
        let place = self.own_field(delegate, field)?;
        self.load_value(place, field.ty()?)?.scalar()
    }

    pub fn invoke_delegate(&mut self, invoke: Method, mut args: Vec<Operand>) -> Result<Operand> {
        let (delegate, fields) = (self.word(&args[0])?, &self.front.helpers.delegate);
        args[0] = self.delegate_field(delegate, fields.target)?.into();
        let entry = self.delegate_field(delegate, fields.method)?;
        self.invoke(Callee::Indirect(entry), &invoke.argument_types()?, invoke.signature()?.result, args)
    }
}
