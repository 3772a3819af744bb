//! Converts the arguments of `[DllImport]`s and of delegates that cross to C.

mod arguments;
pub(crate) mod by_hand;
mod convert;
mod delegates;
mod plan;

use cilica_ir::{Access, Prim};
use cilica_types::{Method, Result};

pub use delegates::Bridge;

use super::{HELPERS, abi, call_function, call_pointer, from_c};
use crate::emit::{CallKind, Emitter, Operand, unsupported};
use plan::Plan;

const PRESERVES_SIGNATURE: u16 = 0x80;

/// A P/Invoke of a linked function.
pub(crate) fn call(emitter: &mut Emitter, method: Method, args: &[Operand]) -> Result<Operand> {
    emitter.tail = false;
    let import = method.def.assembly().image.impl_map(method.def.row)?.expect("only a P/Invoke is bound to C");
    if method.def.impl_flags & PRESERVES_SIGNATURE == 0 {
        return Err(unsupported(format!("PreserveSig = false, on {method}")));
    }
    let plan = Plan::of_import(method, &import)?;
    let (params, result) = plan.native_types();
    plan.call(emitter, args, &mut |emitter, args| call_function(emitter, import.name, (&params, result), args, None))
}

fn truth(emitter: &mut Emitter, value: &Operand, width: Access) -> Result<Operand> {
    let value = emitter.normalize(value.scalar()?, width);
    let is_true = emitter.with_constant(Prim::I32Ne, value, 0);
    Ok(emitter.boolean(is_true).into())
}

fn helper(emitter: &mut Emitter, name: &str, args: &[Operand]) -> Result<Operand> {
    call_overlay(emitter, HELPERS, name, args)
}

fn call_overlay(emitter: &mut Emitter, class: &str, name: &str, args: &[Operand]) -> Result<Operand> {
    emitter.tail = false;
    let class = emitter.front.helpers.overlay.find_type("Cilica", class)?;
    emitter.call_method(class.ty().member(class.method(name)?), CallKind::Direct, args.to_vec())
}
