//! The code between a method and the host. Numbers cross as wasm values, and the overlay's marshallers move the rest.

use cilica_cil::Primitive;
use cilica_ir::{Callee, Op, Ty};
use cilica_types::{Assembly, Method, Result, Type, Types};

use super::{GLUE, Kind, Marshalled, Signature};
use crate::emit::{CallKind, Emitter, Operand};
use crate::{Helper, Item};

const NAMESPACE: &str = "Cilica.JavaScript";

/// The body of an export. `args` are those that cross directly.
pub(crate) fn export(emitter: &mut Emitter, method: Method, args: Vec<Operand>) -> Result<()> {
    let signature = Signature::of(method)?;
    call_helper(emitter, "EnsureStarted", Vec::new())?;
    if signature.is_native {
        let outer = call_helper(emitter, "HideHandlers", Vec::new())?;
        let result = emitter.call_method(method, CallKind::Direct, args)?;
        call_helper(emitter, "RestoreHandlers", vec![outer])?;
        return emitter.ret(result);
    }

    let record = emitter.temporary(emitter.front.helpers.handler)?;
    let record = emitter.address(record);
    let anything = emitter.item(Item::Type(emitter.front.primitive(Primitive::Object)));
    emitter.helper(Helper::EnterCatch, &[record, anything])?;
    let (pad, done) = (emitter.add_cold_block(), emitter.add_block());
    let body = emitter.function.add_block(Some(pad));
    emitter.jump(body, &[]);
    emitter.block = body;
    let mut direct = args.into_iter();
    let mut args = Vec::new();
    for param in &signature.params {
        args.push(if param.is_direct() {
            direct.next().expect("it is in the signature")
        } else {
            pop(emitter, param)?
        });
    }
    let mut result = emitter.call_method(method, CallKind::Direct, args)?;
    if !signature.result.is_direct() {
        push(emitter, &signature.result, std::mem::replace(&mut result, Operand::void()), 0)?;
    }
    emitter.jump(done, &[]);
    emitter.block = done;
    emitter.helper(Helper::Leave, &[record])?;
    emitter.ret(result)?;

    (emitter.block, emitter.stopped) = (pad, false);
    emitter.helper(Helper::Leave, &[record])?;
    let current = emitter.front.helpers.current_exception;
    let place = emitter.static_place(current)?;
    let exception = emitter.load_value(place, current.ty()?)?;
    call_bridge(emitter, "Raise", &[], vec![exception])?;
    let unused = if signature.result.kind == Kind::Void || !signature.result.is_direct() {
        Operand::void()
    } else {
        emitter.default_value(signature.result.ty)?
    };
    emitter.ret(unused)
}

/// Stands in for the body that the SDK generates for a `[JSImport]`.
pub(crate) fn call_import(emitter: &mut Emitter, method: Method, args: &[Operand]) -> Result<Option<Operand>> {
    let signature = Signature::of(method)?;
    emitter.tail = false;
    emitter.initialize_on_entry(method)?;
    let (mut direct, mut lent, mut pushed) = (Vec::new(), Vec::new(), 0);
    for (param, arg) in signature.params.iter().zip(args) {
        if param.is_direct() {
            direct.push(arg.clone());
            continue;
        }
        if let (Kind::Span, Operand::Parts(parts)) = (param.kind, arg) {
            lent.extend(parts.iter().copied().filter(|&part| emitter.function.ty(part) == Ty::Ref));
        }
        push(emitter, param, arg.clone(), pushed)?;
        pushed += 1;
    }
    let name = emitter.front.intern(format!("{}#{}", method.def.assembly(), method.def.row));
    let callee = Callee::Direct(emitter.front.symbol(Item::Import(GLUE, name, method)));
    let (params, result) = signature.direct();
    let result = emitter.invoke(callee, &params, result, direct)?;
    for memory in lent {
        emitter.effect(Op::KeepAlive(memory));
    }
    call_bridge(emitter, "Check", &[], Vec::new())?;
    Ok(Some(if signature.result.is_direct() { result } else { pop(emitter, &signature.result)? }))
}

pub(crate) fn call_helper(emitter: &mut Emitter, name: &str, args: Vec<Operand>) -> Result<Operand> {
    emitter.call_method(emitter.front.exports_helper(name)?, CallKind::Direct, args)
}

fn overlay(emitter: &Emitter) -> Assembly {
    emitter.front.javascript.expect("only the JavaScript target marshals")
}

fn call_bridge(emitter: &mut Emitter, name: &str, type_args: &[Type], args: Vec<Operand>) -> Result<Operand> {
    let class = overlay(emitter).find_type(NAMESPACE, "Bridge")?;
    let method = Method::new(class.method(name)?, class.ty(), Types::new(emitter.front.universe, type_args));
    emitter.call_method(method, CallKind::Direct, args)
}

/// A marshaller's type arguments are each part's type and marshaller, by turns.
fn marshaller(overlay: Assembly, value: &Marshalled) -> Result<Type> {
    let mut args = Vec::new();
    for part in &value.parts {
        args.extend([part.ty, marshaller(overlay, part)?]);
    }
    let arity = if args.is_empty() { String::new() } else { format!("`{}", args.len()) };
    overlay.find_type(NAMESPACE, &format!("{:?}Marshaller{arity}", value.kind))?.instantiate(&args).load()
}

fn call_marshaller(emitter: &mut Emitter, value: &Marshalled, name: &str, args: Vec<Operand>) -> Result<Operand> {
    let ty = marshaller(overlay(emitter), value)?;
    emitter.call_method(ty.member(ty.def().expect("it has a name").method(name)?), CallKind::Direct, args)
}

fn pop(emitter: &mut Emitter, value: &Marshalled) -> Result<Operand> {
    call_marshaller(emitter, value, "Pop", Vec::new())
}

/// `beneath` counts the values of the same call that are already on the stack.
fn push(emitter: &mut Emitter, value: &Marshalled, operand: Operand, beneath: u32) -> Result<()> {
    if beneath == 0 {
        return call_marshaller(emitter, value, "Push", vec![operand]).map(drop);
    }
    let (type_args, beneath) = ([value.ty, marshaller(overlay(emitter), value)?], emitter.i32(beneath));
    call_bridge(emitter, "PushAbove", &type_args, vec![operand, beneath.into()]).map(drop)
}
