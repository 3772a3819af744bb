//! Lets a library that does no I/O import nothing.

use cilica_import::interop::WASI;
use cilica_ir::{Builder, Definition, Function, Program, Terminator};

/// The module of the overlay's `OptionalWasi`: calls that a library makes only if it needs WASI anyway.
const OPTIONAL: &str = "cilica:optional";
const NOT_IMPLEMENTED: u32 = 52;

pub(crate) fn resolve_optional_imports(program: &mut Program) {
    let is_wasi = |definition: &Definition| matches!(definition, Definition::Import { module, .. } if module == WASI);
    let has_wasi = program.definitions.values().any(is_wasi);
    for definition in program.definitions.values_mut() {
        match definition {
            Definition::Import { module, .. } if module == OPTIONAL && has_wasi => *module = WASI.into(),
            Definition::Import { module, signature, .. } if module == OPTIONAL => {
                let mut function = Function::new(signature.clone());
                let entry = function.entry();
                let mut builder = Builder::new(&mut function, entry);
                let error = builder.i32(NOT_IMPLEMENTED);
                builder.end(Terminator::Return([error].into_iter().collect()));
                *definition = Definition::Function(function);
            }
            _ => {}
        }
    }
}
