//! Drives a whole build: assemblies in, one WebAssembly module out.

mod options;

pub use options::{Error, ExceptionModel, Inputs, Level, Options, Output, Progress};

pub fn compile(_inputs: &Inputs, _options: &Options, _progress: Progress) -> Result<Output, Error> {
    Err(Error("the compiler's phases are not connected".into()))
}
