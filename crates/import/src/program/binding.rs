//! Where each method's body comes from.

use std::sync::Arc;

use cilica_cil::AttributeReader;
use cilica_cil::il::{self, Instr};
use cilica_ir::{Immediate, Prim};
use cilica_types::{Assembly, ErrorKind, MethodDef, Result};

use super::switches;
use crate::intrinsics::{self, Intrinsic};
use crate::{Frontend, Text};

#[derive(Clone, Copy)]
pub enum Binding {
    /// The IL of `body`, which is the method's own or its patch's.
    Il {
        body: MethodDef,
        size: u32,
        returns: bool,
    },
    /// Expanded where it is called. If it declines, the call goes to the IL in `fallback`.
    Intrinsic {
        intrinsic: Intrinsic,
        fallback: Option<MethodDef>,
    },
    Constant(bool),
    /// `IsSupported` of an x86 class that only CoreLib may use.
    CoreLibOnly,
    Message(Text),
    Wasm(Prim, Immediate),
    Runtime {
        name: &'static str,
        collects: bool,
    },
    Import {
        module: &'static str,
        name: &'static str,
    },
    /// A call of the overlay's method that stands for a native library's entry point.
    Supplied(MethodDef),
    /// A P/Invoke of linked C.
    Native,
    /// What it is, for the message.
    Unsupported(&'static str),
}

const RET: u8 = 0x2a;

impl Frontend {
    pub fn binding(&self, method: MethodDef) -> Result<Binding> {
        if let Some(known) = self.bindings.get(&method) {
            return Ok(*known);
        }
        let binding = self.bind(method)?;
        self.bindings.insert(method, binding);
        Ok(binding)
    }

    /// Whether `body` is the patch of `method`.
    pub(crate) fn is_patch_of(&self, body: MethodDef, method: MethodDef) -> bool {
        !body.assembly().is_framework && self.patches.bodies.get(&method) == Some(&body)
    }

    fn bind(&self, method: MethodDef) -> Result<Binding> {
        let patch = self.patches.bodies.get(&method).copied();
        let family = switches::instruction_family(method);
        if let Some(family) = family.filter(|_| method.name == "get_IsSupported") {
            let is_wasm = family == "Wasm" && method.owner.name == "PackedSimd";
            return Ok(if switches::is_emulated(method) { Binding::CoreLibOnly } else { Binding::Constant(is_wasm) });
        }
        if let Some(intrinsic) = intrinsics::find(self, method) {
            return Ok(Binding::Intrinsic { intrinsic, fallback: patch.or(Some(method)).filter(|body| body.rva != 0) });
        }
        if let Some(patch) = patch {
            return self.own_binding(patch);
        }
        if method.assembly().is_framework {
            if let Some(value) = switches::value(self, method) {
                return Ok(Binding::Constant(value));
            }
            if let Some(message) = self.message(method)? {
                return Ok(Binding::Message(message));
            }
            if family.is_some() {
                return Ok(Binding::Unsupported("the hardware intrinsic"));
            }
            if self.patches.whole.get(&method.owner).is_some_and(|kept| !kept.contains(&method.name)) {
                return Ok(Binding::Unsupported("the method"));
            }
        }
        match self.switched(method)? {
            Some(value) => Ok(Binding::Constant(value)),
            None => self.own_binding(method),
        }
    }

    /// A method's own IL or extern declaration.
    pub fn own_binding(&self, method: MethodDef) -> Result<Binding> {
        let image = method.assembly().image;
        if method.rva != 0 {
            let code = image.method_body(method.rva).map_or(&[][..], |body| body.code);
            let exits = |(_, instr): &(u32, Instr)| matches!(instr, Instr::Ret | Instr::Jmp(_));
            // Invalid IL is reported when the method itself is imported.
            let returns = code.last().is_none_or(|&last| last == RET)
                || il::decode(code).map_or(true, |instrs| instrs.iter().any(exits));
            return Ok(Binding::Il { body: method, size: code.len() as u32, returns });
        }
        if let Some(attribute) = method.attribute("WasmAttribute")? {
            let mut arguments = AttributeReader::new(attribute.value)?;
            let name = arguments.string()?.unwrap_or_default();
            let given = arguments.bytes()?;
            let prim = Prim::from_name(name).filter(|prim| prim.immediate_length() == given.len());
            let prim =
                prim.ok_or_else(|| ErrorKind::Fatal.because(format!("{method}: no such instruction: {name}")))?;
            let mut lanes = Immediate::default();
            lanes[..given.len()].copy_from_slice(given);
            return Ok(Binding::Wasm(prim, lanes));
        }
        if let Some(supplier) = self.supplier(method)? {
            return Ok(Binding::Supplied(supplier));
        }
        Ok(match image.impl_map(method.row)? {
            Some(row) if row.module == "cilica" => {
                Binding::Runtime { name: row.name, collects: method.attribute("CollectsAttribute")?.is_some() }
            }
            Some(row) if crate::interop::is_host_function(method, row.module)? => {
                Binding::Import { module: row.module, name: row.name }
            }
            Some(row) if !method.assembly().is_framework && self.links(row.name) => Binding::Native,
            Some(_) if !method.assembly().is_framework => {
                Binding::Unsupported("a native call that no --link file defines:")
            }
            Some(_) => Binding::Unsupported("the native call"),
            None => Binding::Unsupported("the runtime call"),
        })
    }

    fn supplier(&self, method: MethodDef) -> Result<Option<MethodDef>> {
        let row = method.assembly().image.impl_map(method.row)?.filter(|_| method.assembly().is_framework);
        let Some(&supplier) = row.and_then(|row| self.patches.entry_points.get(row.name)) else { return Ok(None) };
        // Each assembly has types of its own for the same native ones, so only the machine's types can be compared.
        let machine_types = |def: MethodDef| {
            let signature = def.signature()?;
            let types = signature.params.iter().chain([&signature.result]);
            types.map(|ty| Ok(ty.shape()?.scalar.map(|access| access.ty().machine()))).collect::<Result<Vec<_>>>()
        };
        if machine_types(method)? != machine_types(supplier)? {
            return Err(ErrorKind::Fatal.because(format!("{supplier} does not have the signature of {method}")));
        }
        Ok(Some(supplier))
    }

    /// The text of a framework assembly's `SR.get_X`, which would otherwise reach the resource manager.
    fn message(&self, method: MethodDef) -> Result<Option<Text>> {
        if method.owner.name != "SR" || !method.name.starts_with("get_") || method.rva == 0 {
            return Ok(None);
        }
        let image = method.assembly().image;
        let instrs = il::decode(image.method_body(method.rva)?.code)?;
        let [(_, Instr::LdStr(key)), .., (_, Instr::Call(_)), (_, Instr::Ret)] = instrs[..] else { return Ok(None) };
        self.resource_string(method.assembly(), &image.user_string(key)?)
    }

    pub(crate) fn resource_string(&self, assembly: Assembly, key: &[u16]) -> Result<Option<Text>> {
        if self.feature(switches::RESOURCE_KEYS) == Some(true) {
            return Ok(Some(self.text(key)));
        }
        let read = || {
            let is_strings = |name: &&str| name.ends_with(".SR.resources") || name.ends_with(".Strings.resources");
            let name = assembly.image.resource_names()?.into_iter().find(is_strings).unwrap_or_default();
            let data = assembly.image.resource(name)?;
            Result::Ok(Arc::new(data.map(cilica_cil::resources::strings).transpose()?.unwrap_or_default()))
        };
        let strings = self.resources.entry(assembly).or_try_insert_with(read)?.clone();
        let found = strings.get(&String::from_utf16_lossy(key));
        Ok(found.map(|text| self.text(&text.encode_utf16().collect::<Vec<_>>())))
    }
}

impl Frontend {
    /// Whether a method only returns, as a static constructor does that the overlay has emptied.
    pub(crate) fn is_empty_body(&self, method: MethodDef) -> Result<bool> {
        Ok(matches!(self.binding(method)?, Binding::Il { size: 1, returns: true, .. }))
    }
}
