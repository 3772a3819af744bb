//! Methods that are expanded where they are called, because their IL is a placeholder or hides a constant.

mod accessors;
mod constants;
mod memory;
mod overlay;
mod types;

use cilica_ir::{Op, Value};
use cilica_types::{Method, MethodDef, Result};

pub(crate) use types::fold_virtual;

use crate::emit::{Emitter, Operand};
use crate::{Frontend, Item, native};

/// Gives `None` to decline, before it has emitted anything with an effect.
pub(crate) type Expand = fn(&mut Emitter, Method, &[Operand]) -> Result<Option<Operand>>;

#[derive(Clone, Copy)]
pub struct Intrinsic(Expand);

impl Intrinsic {
    pub(crate) fn expand(self, emitter: &mut Emitter, method: Method, args: &[Operand]) -> Result<Option<Operand>> {
        self.0(emitter, method, args)
    }
}

pub(crate) fn gives(value: Value) -> Result<Option<Operand>> {
    Ok(Some(value.into()))
}

pub(crate) fn done() -> Result<Option<Operand>> {
    Ok(Some(Operand::void()))
}

fn flag(emitter: &mut Emitter, value: bool) -> Result<Option<Operand>> {
    gives(emitter.i32(value.into()))
}

pub(crate) fn find(front: &Frontend, method: MethodDef) -> Option<Intrinsic> {
    let owner = method.owner;
    let expand: Expand = match (owner.namespace, owner.name, method.name) {
        (.., "Invoke") if method.rva == 0 && owner.ty().is_delegate() => {
            |emitter, invoke, args| emitter.invoke_delegate(invoke, args.to_vec()).map(Some)
        }
        (.., "BeginInvoke" | "EndInvoke") if method.rva == 0 && owner.ty().is_delegate() => |emitter, method, _| {
            emitter.helper(crate::Helper::ThrowAsyncInvoke, &[])?;
            emitter.default_value(method.signature()?.result).map(Some)
        },
        ("Cilica", "Intrinsics", name) if owner.assembly == front.helpers.overlay => overlay::find(name)?,
        ("Cilica", native::HELPERS, name) if owner.assembly == front.helpers.overlay => native::intrinsic(name)?,
        ("Cilica", "Hosting", "IsPlugIn") if owner.assembly == front.helpers.overlay => {
            |emitter, _, _| flag(emitter, emitter.front.is_plug_in())
        }
        ("Cilica", "Hosting", "IsComponent") if owner.assembly == front.helpers.overlay => {
            |emitter, _, _| flag(emitter, emitter.front.options.is_component)
        }
        ("Cilica", "Features", "Settings") if owner.assembly == front.helpers.overlay => {
            |emitter, _, _| gives(emitter.string(&emitter.front.settings_text()))
        }
        (_, "SR", "GetResourceString") if owner.assembly.is_framework => resource_string,
        _ if front.is_javascript_import(method) => crate::interop::call_import,
        _ if accessors::is_accessor(method) => accessors::expand,
        _ if !owner.assembly.is_corelib() => return None,
        ("System.Runtime.CompilerServices", "Unsafe", name) => memory::find_unsafe(name)?,
        ("System.Runtime.InteropServices", "Marshal", name)
            if let Some(expand) = native::marshalling::by_hand::find(name) =>
        {
            expand
        }
        ("System", "GC", "KeepAlive") => |emitter, _, args| {
            emitter.effect(Op::KeepAlive(args[0].scalar()?));
            done()
        },
        _ => memory::find(method).or_else(|| types::find(method))?,
    };
    Some(Intrinsic(expand))
}

fn resource_string(emitter: &mut Emitter, method: Method, args: &[Operand]) -> Result<Option<Operand>> {
    let Some(Item::String(key)) = emitter.known_item(args[0].scalar()?) else { return Ok(None) };
    let text = emitter.front.resource_string(method.def.assembly(), key.0)?;
    Ok(text.map(|text| emitter.frozen(Item::String(text)).into()))
}
