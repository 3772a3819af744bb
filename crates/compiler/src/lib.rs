//! Drives a whole build: assemblies in, one WebAssembly module out.

mod analysis;
mod audit;
mod emission;
mod linking;
mod options;
mod plug_ins;
mod replay;
mod session;

pub use audit::{ExternalCall, Verdict, audit};
pub use cilica_llvm::Llvm;
pub use options::{BackEnd, Error, ExceptionModel, Inputs, Level, Options, Output, Progress, Target};
pub use replay::{Replay, replay};

use session::Session;

pub fn compile(inputs: &Inputs, options: &Options, progress: Progress) -> Result<Output, Error> {
    Session::run(inputs, options, progress, |mut session| {
        let analysis = session.analyse()?;
        let warnings = [session.front.pdb_warnings(), analysis.warnings(session.front)].concat();
        let mut module = session.emit(analysis)?;
        let source_map = session.map_sources(&mut module).map_err(|error| Error(error.to_string()))?;
        let (assembly, imports) = (session.front.main_assembly_name(), session.front.javascript_imports()?);
        Ok(Output {
            module,
            source_map,
            assembly,
            exports: session.exports,
            imports,
            warnings,
            timings: session.timings,
        })
    })
}

/// The chain of reasons that keeps each method or type whose name contains `name`.
pub fn why(inputs: &Inputs, options: &Options, progress: Progress, name: &str) -> Result<String, Error> {
    Session::run(inputs, options, progress, |mut session| session.analyse()?.explain(name))
}
