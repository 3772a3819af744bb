//! The direct back end, from lowered IR to WebAssembly, and the linker. See `docs/back-end.md`.

mod emit;
mod error;
mod foreign;
mod link;
pub mod runtime;

use cilica_ir::{Definition, Program, Symbol};

pub use error::Error;
pub use foreign::Foreign;
pub use link::global_name;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// False at `-O0`, where each variable keeps a local of its own.
    pub optimize: bool,
    pub for_size: bool,
    /// Leaves out the name section.
    pub strip: bool,
    /// In bytes.
    pub stack_size: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self { optimize: true, for_size: false, strip: false, stack_size: 8 << 20 }
    }
}

/// Emits a lowered program's functions in parallel, and links them with the runtime.
pub fn build(program: &Program, options: &Options) -> Result<Vec<u8>, Error> {
    let library = runtime::library_for(program)?;
    let context = emit::Context { program, library, options };
    link::link(
        program,
        library,
        options,
        link::Code::Emitted(&|symbol, function| emit::emit(&context, symbol, function)),
    )
}

/// Links like [`build`], but takes the functions from relocatable objects. `symbol_of` resolves the names in those.
pub fn link_objects(
    program: &Program,
    objects: &[Vec<u8>],
    symbol_of: &(dyn Fn(&str) -> Option<Symbol> + Sync),
    options: &Options,
) -> Result<Vec<u8>, Error> {
    link::link(program, runtime::library_for(program)?, options, link::Code::Compiled(objects, symbol_of))
}

/// Emits and validates one function alone. Gives the size of its body in a module where every index takes a byte.
pub fn check(program: &Program, function: Symbol, options: &Options) -> Result<usize, Error> {
    let invalid = |problem: String| Error::Function { name: program.names[function].clone(), problem };
    let Definition::Function(definition) = &program.definitions[function] else {
        return Err(invalid("it has no body".into()));
    };
    let context = emit::Context { program, library: runtime::library(), options };
    let body = emit::emit(&context, function, definition)?;
    let (module, size) = link::link_alone(&body, |callee| context.function_type(callee));
    wasmparser::validate(&module).map_err(|error| invalid(format!("its code is invalid: {}", error.message())))?;
    Ok(size)
}
