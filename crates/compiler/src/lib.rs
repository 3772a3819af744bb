//! Drives a whole build: assemblies in, one WebAssembly module out.

mod analysis;
mod emission;
mod options;
mod replay;
mod session;

pub use options::{Error, ExceptionModel, Inputs, Level, Options, Output, Progress};
pub use replay::{Replay, replay};

use session::Session;

pub fn compile(inputs: &Inputs, options: &Options, progress: Progress) -> Result<Output, Error> {
    Session::run(inputs, options, progress, |mut session| {
        let analysis = session.analyse()?;
        let warnings = analysis.warnings(session.front);
        let module = session.emit(analysis)?;
        Ok(Output { module, warnings, timings: session.timings })
    })
}

/// The chain of reasons that keeps each method or type whose name contains `name`.
pub fn why(inputs: &Inputs, options: &Options, progress: Progress, name: &str) -> Result<String, Error> {
    Session::run(inputs, options, progress, |mut session| session.analyse()?.explain(name))
}
