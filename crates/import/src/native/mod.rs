//! Calls between managed code and C. See `docs/c.md`.

pub(crate) mod abi;
pub(crate) mod layout;
pub(crate) mod marshal;
pub(crate) mod marshalling;

use cilica_cil::Primitive;
use cilica_ir::{CONSTRUCTORS, Callee, Op, Ty, Value};
use cilica_types::{Method, Result, Type};

use crate::emit::{CallKind, Emitter, Operand, lower_signature};
use crate::intrinsics::{Expand, done, gives};
use crate::{Frontend, Item};

/// The overlay's class of helpers and intrinsics.
pub(crate) const HELPERS: &str = "NativeCalls";

impl Frontend {
    /// Whether a linked object, or the runtime's part of the C library, defines this.
    pub(crate) fn links(&self, name: &str) -> bool {
        self.options.linked_names.binary_search(&name).is_ok()
    }
}

/// `calli` with an unmanaged signature. Such a function takes no shadow stack pointer, so the linker's glue calls it.
pub(crate) fn call_pointer(
    emitter: &mut Emitter,
    pointer: Value,
    (params, result): (&[Type], Type),
    args: Vec<Operand>,
) -> Result<Operand> {
    emitter.tail = false;
    let (scalars, scalar_result) = abi::signature(params, result)?;
    let glue = lower_signature(&scalars, scalar_result)?.pointer_call().leak();
    call_function(emitter, glue, (params, result), args, Some(pointer))
}

/// The body of [`crate::Role::Callback`].
pub(crate) fn callback(emitter: &mut Emitter, method: Method, args: Vec<Operand>) -> Result<Operand> {
    let types = (&method.argument_types()?[..], method.signature()?.result);
    from_c(emitter, types, args, |emitter, args| emitter.call_method(method, CallKind::Direct, args))
}

/// No exception may unwind through C, so what `make` emits sees no outer handler.
fn from_c(
    emitter: &mut Emitter,
    types: (&[Type], Type),
    args: Vec<Operand>,
    make: impl FnOnce(&mut Emitter, Vec<Operand>) -> Result<Operand>,
) -> Result<Operand> {
    abi::receive(emitter, types, args, |emitter, args| {
        let handlers = crate::interop::call_helper(emitter, "HideHandlers", Vec::new())?;
        let result = make(emitter, args)?;
        crate::interop::call_helper(emitter, "RestoreHandlers", vec![handlers]).map(|_| result)
    })
}

/// C may call back, and so collect. The references among the arguments live until it returns.
fn call_function(
    emitter: &mut Emitter,
    name: &'static str,
    (params, result): (&[Type], Type),
    args: Vec<Operand>,
    last: Option<Value>,
) -> Result<Operand> {
    let scalars = args.iter().filter_map(|arg| if let Operand::Scalar(value) = arg { Some(*value) } else { None });
    let references: Vec<Value> = scalars.filter(|&value| emitter.function.ty(value) == Ty::Ref).collect();
    let (mut types, scalar_result) = abi::signature(params, result)?;
    types.extend(last.map(|_| emitter.front.primitive(Primitive::I)));
    let value = abi::call(emitter, (params, result), args, |emitter, mut args| {
        args.extend(last.map(Operand::from));
        let callee = Callee::Direct(emitter.front.symbol(Item::Runtime(name, true)));
        // A declaration may be narrower than what C returns.
        let Some(narrow) = scalar_result.shape()?.scalar.filter(|access| access.size() < 4) else {
            return emitter.invoke(callee, &types, scalar_result, args);
        };
        let wide = emitter.invoke(callee, &types, emitter.front.primitive(Primitive::I4), args)?;
        Ok(emitter.normalize(wide.scalar()?, narrow).into())
    })?;
    references.into_iter().for_each(|reference| emitter.effect(Op::KeepAlive(reference)));
    Ok(value)
}

/// The externs of [`HELPERS`].
pub(crate) fn intrinsic(name: &str) -> Option<Expand> {
    Some(match name {
        "ErrorNumber" => |emitter, _, _| match emitter.front.links("errno") {
            true => gives(emitter.item(Item::Runtime("errno", false))),
            false => gives(emitter.i32(0)),
        },
        "Destruct" => |emitter, _, _| call_if_linked(emitter, "__wasm_call_dtors").and(done()),
        _ => return None,
    })
}

/// Runs the linked objects' static constructors.
pub(crate) fn construct(emitter: &mut Emitter) -> Result<()> {
    call_if_linked(emitter, CONSTRUCTORS)
}

fn call_if_linked(emitter: &mut Emitter, name: &'static str) -> Result<()> {
    if emitter.front.links(name) {
        call_function(emitter, name, (&[], emitter.front.primitive(Primitive::Void)), Vec::new(), None)?;
    }
    Ok(())
}
