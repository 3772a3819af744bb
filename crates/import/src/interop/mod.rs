//! Functions that the host calls, and functions of the host: finding them, and the stubs that marshal for them.

mod signature;
mod stubs;

use cilica_cil::il::{self, Instr};
use cilica_cil::{AttributeReader, Table, Token};
use cilica_types::{Assembly, Error, ErrorKind, Method, MethodDef, Result, Scope};

pub use signature::{Kind, Marshalled, Signature};
pub(crate) use stubs::{call_helper, call_import, export};

use crate::{Code, Frontend, Helper, Item, Role};

/// The assembly with `[JSExport]` and `[JSImport]`. Its overlay holds the marshallers.
pub const JAVASCRIPT: &str = "System.Runtime.InteropServices.JavaScript";
pub const WASI: &str = "wasi_snapshot_preview1";
/// The module from which each `[JSImport]` is imported.
pub const GLUE: &str = "cilica:glue";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportKind {
    /// `_start`, or a function that only the loader calls.
    Internal,
    /// The entry point, marshalled like a `[JSExport]`.
    Main,
    /// `[UnmanagedCallersOnly]`.
    Native,
    /// `[JSExport]`.
    JavaScript,
}

#[derive(Clone, Debug)]
pub struct Export {
    /// Its name in the module.
    pub name: String,
    pub kind: ExportKind,
    pub method: Method,
    pub code: Code,
}

/// A `[JSImport]`.
#[derive(Clone, Debug)]
pub struct Import {
    /// Its name in the module [`GLUE`].
    pub name: &'static str,
    /// The attribute's arguments.
    pub function: &'static str,
    pub module: Option<&'static str>,
    pub signature: Signature,
}

impl Export {
    fn wrapping(method: Method, name: String, kind: ExportKind) -> Self {
        Self { name, kind, method, code: Code::Method(method, Role::Export) }
    }
}

impl Frontend {
    /// Everything that the module exports.
    pub fn exports(&self) -> Result<Vec<Export>> {
        self.find_exports().map_err(|error| ErrorKind::Fatal.because(error.message))
    }

    fn find_exports(&self) -> Result<Vec<Export>> {
        let Some(entry) = &self.entry else { return Ok(Vec::new()) };
        let main = entry.assemblies.last().copied();
        let mut exports = main.map_or(Ok(Vec::new()), |main| native_exports(main, ExportKind::Native))?;
        if let Some(overlay) = self.javascript {
            for &assembly in entry.assemblies.iter().filter(|&&assembly| refers_to_javascript(assembly)) {
                for (method, _) in methods_with(assembly, "JSExportAttribute")? {
                    exports.push(Export::wrapping(method, format!("${}", exports.len()), ExportKind::JavaScript));
                }
            }
            if let Some(main) = entry.main {
                exports.push(Export::wrapping(awaitable_main(main)?, "$main".into(), ExportKind::Main));
            }
            if !exports.is_empty() {
                exports.extend(native_exports(overlay, ExportKind::Internal)?);
            }
        }
        for export in &exports {
            let unfit = |error: Error| ErrorKind::Fatal.because(format!("cannot export {}: {error}", export.method));
            Signature::of(export.method).map_err(unfit)?;
        }
        if entry.main.is_some() && self.javascript.is_none() {
            let method =
                if exports.is_empty() { self.helper(Helper::Start) } else { self.exports_helper("StartProgram")? };
            let code = Code::body(method);
            exports.insert(0, Export { name: "_start".into(), kind: ExportKind::Internal, method, code });
        }
        if self.options.is_component {
            let class = self.helpers.overlay.find_type("Cilica", "Hosting")?;
            let method = class.ty().member(class.method("Reallocate")?);
            let code = Code::body(method);
            exports.push(Export { name: "cabi_realloc".into(), kind: ExportKind::Internal, method, code });
        }
        Ok(exports)
    }

    /// Whether the module is a library with no loader and no adapter.
    pub(crate) fn is_plug_in(&self) -> bool {
        let is_library = self.entry.as_ref().is_some_and(|entry| entry.main.is_none());
        is_library && self.javascript.is_none() && !self.options.is_component
    }

    pub fn main_assembly_name(&self) -> &'static str {
        self.entry.iter().flat_map(|entry| &entry.assemblies).last().map_or("", |assembly| assembly.name)
    }

    /// Each `[JSImport]` that imported code calls, by name. The linker may keep fewer.
    pub fn javascript_imports(&self) -> Result<Vec<Import>> {
        let mut imports = Vec::new();
        for item in self.all_items() {
            let Item::Import(GLUE, name, method) = item else { continue };
            let attribute = method.def.attribute("JSImportAttribute")?.expect("only these are imported as glue");
            let mut arguments = AttributeReader::new(attribute.value)?;
            let function = arguments.string()?.unwrap_or_default();
            let has_module = attribute_arity(method.def.assembly(), attribute.constructor)? == 2;
            let module = if has_module { arguments.string()? } else { None };
            imports.push(Import { name, function, module, signature: Signature::of(method)? });
        }
        imports.sort_by_key(|import| import.name);
        Ok(imports)
    }

    pub(crate) fn is_javascript_import(&self, method: MethodDef) -> bool {
        self.javascript.is_some()
            && !method.assembly().is_framework
            && matches!(method.attribute("JSImportAttribute"), Ok(Some(_)))
    }

    fn exports_helper(&self, name: &str) -> Result<Method> {
        let class = self.helpers.overlay.find_type("Cilica", "Exports")?;
        Ok(class.ty().member(class.method(name)?))
    }
}

/// The type that the host gives one of its functions.
pub fn import_signature(module: &str, method: Method) -> Result<cilica_ir::Signature> {
    if module != GLUE {
        return Code::body(method).lowered_signature();
    }
    let (params, result) = Signature::of(method)?.direct();
    crate::emit::lower_signature(&params, result)
}

/// Whether a P/Invoke of this module names a function of the host.
pub(crate) fn is_host_function(method: MethodDef, module: &str) -> Result<bool> {
    Ok(module == WASI || module.starts_with("cilica:") || method.attribute("WasmImportLinkageAttribute")?.is_some())
}

pub(crate) fn refers_to_javascript(assembly: Assembly) -> bool {
    let is_javascript = |row| assembly.image.assembly_ref(row).is_ok_and(|reference| reference.name == JAVASCRIPT);
    (1..=assembly.image.rows(Table::AssemblyRef)).any(is_javascript)
}

fn attribute_arity(assembly: Assembly, constructor: Token) -> Result<usize> {
    Ok(scope(assembly).method(constructor)?.signature()?.params.len())
}

fn scope(assembly: Assembly) -> Scope {
    Scope { assembly, type_args: &[], method_args: &[] }
}

/// The methods that bear an attribute, each with its arguments.
fn methods_with(assembly: Assembly, attribute: &str) -> Result<Vec<(Method, &'static [u8])>> {
    let mut found = Vec::new();
    for row in 1..=assembly.image.rows(Table::MethodDef) {
        if let Some(attribute) = assembly.image.find_attribute(Token::new(Table::MethodDef, row), attribute)? {
            let def = assembly.method_def(row)?;
            found.push((def.owner.ty().member(def), attribute.value));
        }
    }
    Ok(found)
}

fn native_exports(assembly: Assembly, kind: ExportKind) -> Result<Vec<Export>> {
    let mut exports = Vec::new();
    for (method, arguments) in methods_with(assembly, "UnmanagedCallersOnlyAttribute")? {
        exports.extend(entry_point_name(arguments)?.map(|name| Export::wrapping(method, name.into(), kind)));
    }
    Ok(exports)
}

/// The attribute's named arguments are the string `EntryPoint` and an array of types.
fn entry_point_name(arguments: &'static [u8]) -> Result<Option<&'static str>> {
    const VECTOR: u8 = 0x1d;
    let mut reader = AttributeReader::new(arguments)?;
    for _ in 0..reader.u16()? {
        reader.u8()?;
        if reader.u8()? != VECTOR {
            reader.string()?;
            return Ok(reader.string()?);
        }
        reader.u8()?;
        reader.string()?;
        for _ in 0..reader.i32()? {
            reader.string()?;
        }
    }
    Ok(None)
}

/// C# starts an async `Main` from a method that blocks on it, which JavaScript cannot do.
fn awaitable_main(main: Method) -> Result<Method> {
    let assembly = main.def.assembly();
    if main.def.name != "<Main>" || main.def.rva == 0 {
        return Ok(main);
    }
    let instrs = il::decode(assembly.image.method_body(main.def.rva)?.code)?;
    let called = instrs.iter().find_map(|(_, instr)| if let Instr::Call(token) = instr { Some(*token) } else { None });
    called.map_or(Ok(main), |token| scope(assembly).method(token))
}
