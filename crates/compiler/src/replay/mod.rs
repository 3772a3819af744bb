//! Compiles a whole library or program with every checker on, and goes on past failures.

mod subjects;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use cilica_import::Code;
use cilica_ir::{Definition, Program, Quarantine};
use cilica_types::{ErrorKind, Type};
use rayon::prelude::*;

use crate::session::Session;
use crate::{BackEnd, Error, Inputs, Options, Progress};
use subjects::Subjects;

#[derive(Debug, Default)]
pub struct Replay {
    /// How many of a library's own methods were compiled. 0 for a program.
    pub methods: usize,
    /// How many were not, by reason.
    pub skipped: BTreeMap<String, usize>,
    /// Every function that was emitted and validated: those methods, and the instantiations and stubs that they need.
    pub functions: usize,
    pub code_bytes: usize,
    /// Different things that compiled code names but that are not supported, so that it throws there.
    pub unsupported: Vec<String>,
    pub failures: Vec<String>,
    pub time: Duration,
}

/// Replays what the entry point of `inputs.main` reaches or, if `is_library`, every method that it defines.
pub fn replay(inputs: &Inputs, is_library: bool, options: &Options, progress: Progress) -> Result<Replay, Error> {
    let start = Instant::now();
    let options = Options { verify: true, ..options.clone() };
    Session::open(inputs, is_library, &options, progress, |mut session| {
        let mut report = Replay::default();
        session.quarantine = Quarantine::switched_on();
        if is_library {
            let subjects = Subjects::of(session.front, session.front.universe.open(&inputs.main)?)?;
            report.methods = subjects.methods.len();
            subjects.skipped.into_iter().for_each(|reason| *report.skipped.entry(reason).or_default() += 1);
            (session.extra_roots, session.constructed) = (subjects.methods, subjects.types);
        }
        // A fault in what is decided for the whole program ends this replay, but not the next one.
        let whole = Quarantine::switched_on();
        whole.attempt(&inputs.main.display(), || session.replay(&mut report))?;
        report.failures.extend(session.quarantine.take().into_iter().chain(whole.take()));
        for list in [&mut report.failures, &mut report.unsupported] {
            list.sort_unstable();
            list.dedup();
        }
        report.time = start.elapsed();
        Ok(report)
    })
}

/// With all of a library's classes constructed, generic virtual methods can instantiate one another over ever larger
/// structs. Its replay gives one over a generic struct a body that traps.
pub(crate) fn is_too_deep(code: Code) -> bool {
    let Code::Method(method, _) = code else { return false };
    let is_generic_struct = |argument: &Type| argument.is_value_type() && !argument.args().is_empty();
    method.def.is_virtual() && method.args.iter().any(is_generic_struct)
}

impl Session<'_> {
    fn replay(&mut self, report: &mut Replay) -> Result<(), Error> {
        let analysis = self.analyse()?;
        // The input is taken to be valid, so any other reason to throw is the importer's mistake.
        for (code, problem) in &analysis.problems {
            match problem.kind {
                ErrorKind::Unsupported => report.unsupported.push(problem.to_string()),
                _ => report.failures.push(format!("{code}: {problem}")),
            }
        }
        let program = self.lower(analysis)?;
        (self.progress)("emit", 0);
        let sizes = self.validate(&program)?;
        (report.functions, report.code_bytes) = (sizes.len(), sizes.into_iter().sum());
        if let BackEnd::Llvm(llvm) = &self.options.back_end {
            report.failures.extend(llvm.verify(&program, &self.emission_settings()));
        }
        Ok(())
    }

    /// Emits each function alone. Gives the size of each that is valid.
    fn validate(&self, program: &Program) -> Result<Vec<usize>, Error> {
        let is_function = |&symbol: &_| matches!(program.definitions[symbol], Definition::Function(_));
        let functions: Vec<_> = program.definitions.keys().filter(is_function).collect();
        let settings = self.emission_settings();
        let check = |symbol| {
            let size = || cilica_wasm::check(program, symbol, &settings).map_err(|error| Error(error.to_string()));
            self.quarantine.attempt(&program.names[symbol], size).transpose()
        };
        functions.into_par_iter().filter_map(check).collect()
    }
}
