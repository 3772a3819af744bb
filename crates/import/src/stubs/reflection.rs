//! What reflection calls, and the handles that `ldtoken` gives (`docs/reflection.md`).

use std::sync::Arc;

use cilica_cil::Primitive;
use cilica_ir::{Access, Callee, Layout, Memory, Place, Ty, Value};
use cilica_types::{Field, Method, Result, Type, TypeKind, Types};

use crate::emit::{CallKind, Emitter, Operand};
use crate::{Code, Frontend, Item};

/// The type that stands for all those that are held and passed alike, so that they share one stub.
fn representative(ty: Type) -> Type {
    let primitive = |primitive| ty.universe.primitive(primitive);
    match ty.kind {
        TypeKind::ByRef(_) => primitive(Primitive::U1).by_ref(),
        TypeKind::Pointer(_) => primitive(Primitive::I),
        _ if ty.is_reference() => primitive(Primitive::Object),
        _ => without_leaves(ty.underlying()),
    }
}

fn without_leaves(ty: Type) -> Type {
    if ty.is_reference() { ty.universe.primitive(Primitive::Object) } else { ty.map_children(without_leaves) }
}

impl Code {
    /// What [`Code::Invoker`] and [`Code::Gather`] take for this signature: its arguments and then its result.
    pub fn stub_signature(self) -> Result<Types> {
        let (params, result) = self.signature()?;
        let types: Vec<Type> = params.into_iter().chain([result]).map(representative).collect();
        Ok(Types::new(result.universe, &types))
    }
}

impl Frontend {
    /// A static method of the overlay's `Reflection` folder.
    pub fn reflection_helper(&self, class: &str, name: &str) -> Result<Method> {
        let class = self.helpers.overlay.find_type("Cilica", class)?;
        Ok(class.ty().member(class.method(name)?))
    }
}

pub(crate) fn split_signature(types: Types) -> (&'static [Type], Type) {
    let (result, params) = types.as_slice().split_last().expect("a signature has a result");
    (params, *result)
}

/// `(pointer, addresses, result)`: calls the pointer with the values at the addresses, and stores what it gives.
pub(super) fn invoker(emitter: &mut Emitter, types: Types, args: &[Operand]) -> Result<Operand> {
    let (params, result) = split_signature(types);
    let (pointer, addresses, destination) = (args[0].scalar()?, args[1].scalar()?, args[2].scalar()?);
    let mut values = Vec::new();
    for (offset, &ty) in (0..).step_by(4).zip(params) {
        let address = emitter.load(Place::Memory(addresses, offset, Memory::Any), Access::Byref);
        let is_address = matches!(ty.kind, TypeKind::ByRef(_));
        values.push(if is_address {
            address.into()
        } else {
            emitter.load_value(Place::Memory(address, 0, Memory::Any), ty)?
        });
    }
    let value = emitter.invoke(Callee::Pointer(pointer), params, result, values)?;
    if result.primitive() != Some(Primitive::Void) {
        emitter.store_value(Place::Memory(destination, 0, Memory::Any), result, value)?;
    }
    Ok(Operand::void())
}

/// A delegate's method that hands the addresses of its arguments, and of its result, to the overlay.
pub(super) fn gather(emitter: &mut Emitter, types: Types, args: Vec<Operand>) -> Result<Operand> {
    let (params, result) = split_signature(types);
    let mut addresses = Vec::new();
    for (arg, &ty) in args.iter().zip(params).skip(1) {
        addresses.push(match ty.kind {
            TypeKind::ByRef(_) => arg.scalar()?,
            _ => emitter.spill(arg.clone(), ty).map(|place| emitter.address(place))?,
        });
    }
    let is_void = result.primitive() == Some(Primitive::Void);
    let held = if is_void { emitter.front.primitive(Primitive::I4) } else { result };
    let place = emitter.temporary(held)?;
    emitter.zero_value(place, held)?;
    let args = vec![args[0].clone(), emitter.words(&addresses, Access::Byref).into(), emitter.address(place).into()];
    emitter.call_method(emitter.front.reflection_helper("BoxingDelegates", "Call")?, CallKind::Direct, args)?;
    if is_void { Ok(Operand::void()) } else { emitter.take_value(place, result) }
}

impl Emitter<'_> {
    /// The address of a block on the stack that holds these values.
    fn words(&mut self, values: &[Value], access: Access) -> Value {
        let parts: Vec<_> = (0..).step_by(4).zip(values).map(|(offset, _)| (offset, access)).collect();
        if parts.is_empty() {
            return self.zero(Ty::I32);
        }
        let layout = Layout { size: 4 * parts.len() as u32, parts, complete: true };
        let block = Place::Local(self.function.add_local(Arc::new(layout)), 0);
        (0..).step_by(4).zip(values).for_each(|(offset, &value)| self.store(block.offset_by(offset), access, value));
        self.address(block)
    }

    pub(crate) fn method_handle(&mut self, method: Method) -> Result<Operand> {
        let arguments: Vec<Value> = method.args.iter().map(|&argument| self.item(Item::Type(argument))).collect();
        let args = [
            self.item(Item::Type(method.owner)),
            self.item(Item::MethodToken(method.open_form())),
            self.words(&arguments, Access::I32),
        ];
        self.handle("Method", &args)
    }

    pub(crate) fn field_handle(&mut self, field: Field) -> Result<Operand> {
        let open = Field { owner: field.owner.open_form(), ..field };
        let args = [self.item(Item::Type(field.owner)), self.item(Item::FieldToken(open))];
        self.handle("Field", &args)
    }

    fn handle(&mut self, kind: &str, args: &[Value]) -> Result<Operand> {
        let helper = self.front.reflection_helper("MemberHandles", kind)?;
        self.call_method(helper, CallKind::Direct, args.iter().map(|&arg| arg.into()).collect())
    }
}
