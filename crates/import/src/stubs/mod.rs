//! Chooses each piece of code's body, and writes those that have no IL.

mod delegates;
mod dispatch;
mod equality;
mod reflection;

use cilica_ir::{Memory, Place};
use cilica_types::{ErrorKind, Method, OBJECT_HEADER, Result, Type};

use crate::emit::{CallKind, Emitter, Operand, invalid};
use crate::il::{self, Hints};
use crate::{Binding, Code, Helper, Item, Role, TypeRole};
pub(crate) use reflection::split_signature;

pub(crate) fn body(emitter: &mut Emitter, code: Code, mut args: Vec<Operand>, hints: &mut Hints) -> Result<()> {
    let result = match code {
        // The framework's synchronized methods never wait, so on one thread nothing can tell that they take no lock.
        Code::Method(method, Role::Body) if method.def.is_synchronized() && !method.def.assembly().is_framework => {
            call_under_lock(emitter, method, args)?
        }
        Code::Method(method, Role::Body) => {
            return own_body(emitter, method, emitter.front.binding(method.def)?, args, hints);
        }
        Code::Method(method, Role::Fixed(keys)) => {
            for (index, key) in crate::program::fixed_arguments(method, keys)? {
                args.insert(index, emitter.i32(key.into()).into());
            }
            return own_body(emitter, method, emitter.front.binding(method.def)?, args, hints);
        }
        Code::Method(method, Role::Original) => {
            return own_body(emitter, method, emitter.front.own_binding(method.def)?, args, hints);
        }
        Code::Method(method, Role::Filter(body, clause)) => {
            return il::import(emitter, method, body, Some(clause as usize), args, hints);
        }
        Code::Method(method, Role::Unbox) => {
            args[0] = emitter.address(Place::Memory(args[0].scalar()?, OBJECT_HEADER, Memory::Any)).into();
            emitter.call_method(method, CallKind::Direct, args)?
        }
        Code::Method(method, Role::Export) => return crate::interop::export(emitter, method, args),
        Code::Method(method, Role::Callback) => crate::native::callback(emitter, method, args)?,
        Code::Method(invoke, Role::Bridge(bridge)) => return bridge.body(emitter, invoke, args),
        Code::Method(method, Role::Virtual) => emitter.call_method(method, CallKind::Virtual, args)?,
        Code::Method(method, Role::Delegate(is_bound)) => delegates::call_static(emitter, method, is_bound, args)?,
        Code::Forward(invoke, is_bound) => delegates::forward(emitter, invoke, is_bound, args)?,
        Code::Invoker(types) => reflection::invoker(emitter, types, &args)?,
        Code::Gather(types) => reflection::gather(emitter, types, args)?,
        Code::Type(ty, TypeRole::Prepare) => emitter.initialize(ty).map(|()| Operand::void())?,
        Code::Type(owner, TypeRole::Static(def)) => {
            let place = emitter.static_place(cilica_types::Field { def, owner })?;
            emitter.address(place).into()
        }
        Code::Multicast(invoke) => delegates::multicast(emitter, invoke, &args)?,
        Code::Constrained(ty, method) => return dispatch::constrained(emitter, ty, method, args),
        Code::Dispatch(ty, declaration, type_args) => return dispatch::body(emitter, ty, declaration, type_args, args),
        Code::Type(ty, TypeRole::Initializer) => run_static_constructor(emitter, ty)?,
        Code::Type(ty, TypeRole::Create) if ty.is_by_ref_like()? => {
            return Err(cilica_types::ErrorKind::Unsupported.because(format!("a boxed {ty}")));
        }
        Code::Type(ty, TypeRole::Create) => {
            let instance = emitter.create_instance(ty)?;
            emitter.box_value(instance, ty)?.into()
        }
        Code::Type(ty, TypeRole::Equals) => equality::equals(emitter, ty, args[0].scalar()?, args[1].scalar()?)?.into(),
        Code::Type(ty, TypeRole::Hash) => equality::hash(emitter, ty, args[0].scalar()?)?.into(),
    };
    emitter.ret(result)
}

fn own_body(
    emitter: &mut Emitter,
    method: Method,
    binding: Binding,
    args: Vec<Operand>,
    hints: &mut Hints,
) -> Result<()> {
    match (emitter.expand(method, binding, &args)?, binding) {
        (Some(result), _) => emitter.ret(result),
        (None, Binding::Il { body, .. } | Binding::Intrinsic { fallback: Some(body), .. }) => {
            il::import(emitter, method, body, None, args, hints)
        }
        (None, _) => Err(invalid(format!("{method} has no body"))),
    }
}

fn call_under_lock(emitter: &mut Emitter, method: Method, args: Vec<Operand>) -> Result<Operand> {
    let lock = match args.first() {
        _ if method.owner.is_value_type() => {
            return Err(ErrorKind::TypeLoad.because(format!("{method} is synchronized, but belongs to a struct.")));
        }
        Some(this) if !method.def.is_static() => this.clone(),
        _ => emitter.item(Item::Type(method.owner)).into(),
    };
    let monitor = emitter.front.universe.corelib().find_type("System.Threading", "Monitor")?;
    let call = |emitter: &mut Emitter, name| {
        let def = monitor.find_method(name, |_, own| own.params.len() == 1)?.ok_or_else(|| invalid("no Monitor"))?;
        emitter.call_method(monitor.ty().member(def), CallKind::Direct, vec![lock.clone()]).map(drop)
    };
    call(emitter, "Enter")?;
    let body = |emitter: &mut Emitter| emitter.call_code(Code::Method(method, Role::Original), args);
    let result = emitter.with_fault(body, |emitter| call(emitter, "Exit"))?;
    call(emitter, "Exit").map(|()| result)
}

fn run_static_constructor(emitter: &mut Emitter, ty: Type) -> Result<Operand> {
    let constructor = ty.def().map(|def| def.method(".cctor")).transpose()?.expect("only named types are initialised");
    let items = [Item::InitState(ty), Item::Pointer(Code::body(ty.member(constructor))), Item::Type(ty)];
    let args = items.map(|item| emitter.item(item));
    emitter.helper(Helper::Run, &args)
}
