//! Calls between managed code and C. See `docs/c.md`.

pub(crate) mod abi;
pub(crate) mod layout;
pub(crate) mod marshal;

use cilica_cil::Primitive;
use cilica_ir::{Access, CONSTRUCTORS, Callee, Op, Prim, Ty, Value};
use cilica_types::{Method, Result, Type};

use crate::emit::{CallKind, Emitter, Operand, lower_signature, unsupported};
use crate::intrinsics::{Expand, done, gives};
use crate::{Frontend, Item};
use marshal::Marshaller;

/// The overlay's class of helpers and intrinsics.
pub(crate) const HELPERS: &str = "NativeCalls";
const SETS_LAST_ERROR: u16 = 0x40;
const PRESERVES_SIGNATURE: u16 = 0x80;

impl Frontend {
    /// Whether a linked object, or the runtime's part of the C library, defines this.
    pub(crate) fn links(&self, name: &str) -> bool {
        self.options.linked_names.binary_search(&name).is_ok()
    }
}

/// A P/Invoke of a linked function.
pub(crate) fn call(emitter: &mut Emitter, method: Method, args: &[Operand]) -> Result<Operand> {
    emitter.tail = false;
    let import = method.def.assembly().image.impl_map(method.def.row)?.expect("only a P/Invoke is bound to C");
    if method.def.impl_flags & PRESERVES_SIGNATURE == 0 {
        return Err(unsupported(format!("PreserveSig = false, on {method}")));
    }
    let (signature, marshallers) = (method.signature()?, marshal::choose(method, &import)?);
    let pointer = emitter.front.primitive(Primitive::I);
    let native_type = |marshaller, ty: Type| match marshaller {
        Marshaller::Blittable => ty,
        Marshaller::Boolean(width) => ty.universe.primitive(width),
        Marshaller::Utf8 | Marshaller::Utf16 | Marshaller::Elements => pointer,
    };
    let (mut params, mut values) = (Vec::new(), Vec::new());
    for ((arg, &ty), &marshaller) in args.iter().zip(&signature.params).zip(&marshallers[1..]) {
        params.push(native_type(marshaller, ty));
        values.push(match marshaller {
            Marshaller::Blittable => arg.clone(),
            Marshaller::Boolean(_) => truth(emitter, arg, Access::U8)?,
            Marshaller::Utf8 => helper(emitter, "Utf8", std::slice::from_ref(arg))?,
            Marshaller::Utf16 => helper(emitter, "Utf16", std::slice::from_ref(arg))?,
            Marshaller::Elements => helper(emitter, "Elements", std::slice::from_ref(arg))?,
        });
    }
    let saves_error = import.flags & SETS_LAST_ERROR != 0;
    if saves_error {
        helper(emitter, "ClearError", &[])?;
    }
    let types = (&params[..], native_type(marshallers[0], signature.result));
    let result = call_function(emitter, import.name, types, values, None)?;
    if saves_error {
        helper(emitter, "SaveError", &[])?;
    }
    match marshallers[0] {
        Marshaller::Boolean(_) => truth(emitter, &result, Access::I32),
        Marshaller::Utf8 => helper(emitter, "TakeUtf8", &[result]),
        Marshaller::Utf16 => helper(emitter, "TakeUtf16", &[result]),
        Marshaller::Blittable | Marshaller::Elements => Ok(result),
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

/// The body of [`crate::Role::Callback`]. No exception may unwind through C, so the method sees no outer handler.
pub(crate) fn callback(emitter: &mut Emitter, method: Method, args: Vec<Operand>) -> Result<Operand> {
    let types = (&method.argument_types()?[..], method.signature()?.result);
    abi::receive(emitter, types, args, |emitter, args| {
        let handlers = crate::interop::call_helper(emitter, "HideHandlers", Vec::new())?;
        let result = emitter.call_method(method, CallKind::Direct, args)?;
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

fn truth(emitter: &mut Emitter, value: &Operand, width: Access) -> Result<Operand> {
    let value = emitter.normalize(value.scalar()?, width);
    let is_true = emitter.with_constant(Prim::I32Ne, value, 0);
    Ok(emitter.boolean(is_true).into())
}

fn helper(emitter: &mut Emitter, name: &str, args: &[Operand]) -> Result<Operand> {
    let class = emitter.front.helpers.overlay.find_type("Cilica", HELPERS)?;
    emitter.call_method(class.ty().member(class.method(name)?), CallKind::Direct, args.to_vec())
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
