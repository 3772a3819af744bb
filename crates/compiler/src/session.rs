//! One build: its loaded program, its threads and its clock.

use std::time::{Duration, Instant};

use cilica_import::interop::Export;
use cilica_import::{Code, Debugging, EntryPoint, Frontend, Traces};
use cilica_ir::Quarantine;
use cilica_types::{Sources, Type, Universe};
use cilica_wasm::Foreign;

use crate::{Error, Inputs, Level, Options, Progress, Target};

/// Types and inlinees are walked recursively, to depths that have limits of their own.
const STACK_SIZE: usize = 64 << 20;
/// The optional step that belongs to lowering rather than to the optimiser.
pub(crate) const PRECISE_LSSA: &str = "precise-lssa";
/// The optional step that belongs to the importer.
const PREINITIALIZE: &str = "preinitialize";

pub(crate) struct Session<'a> {
    pub front: &'static Frontend,
    pub exports: Vec<Export>,
    pub options: &'a Options,
    pub foreign: Foreign,
    pub progress: Progress<'a>,
    pub timings: Vec<(&'static str, Duration)>,
    /// A replay keeps this code too, takes these types to be constructed, and goes on past failures.
    pub extra_roots: Vec<Code>,
    pub constructed: Vec<Type>,
    pub quarantine: Quarantine,
    phase_start: Instant,
}

impl From<cilica_types::Error> for Error {
    fn from(error: cilica_types::Error) -> Self {
        Self(error.to_string())
    }
}

impl<'a> Session<'a> {
    /// Loads the program, and runs `work` on the compiler's threads.
    pub fn run<T: Send>(
        inputs: &Inputs,
        options: &'a Options,
        progress: Progress<'a>,
        work: impl FnOnce(Self) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        Self::open(inputs, false, options, progress, work)
    }

    /// Like [`Self::run`], but `inputs.main` may be a library.
    pub fn open<T: Send>(
        inputs: &Inputs,
        is_library: bool,
        options: &'a Options,
        progress: Progress<'a>,
        work: impl FnOnce(Self) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        check_pass_names(&options.disabled)?;
        let threads = rayon::ThreadPoolBuilder::new().stack_size(STACK_SIZE).build();
        threads.map_err(|error| Error(format!("cannot start the compiler's threads: {error}")))?.install(|| {
            let phase_start = Instant::now();
            let foreign = crate::linking::read(&options.links)?;
            let front = load(inputs, is_library, options, &foreign)?;
            let mut session = Self {
                front,
                exports: exports(front, inputs)?,
                foreign,
                extra_roots: Vec::new(),
                constructed: Vec::new(),
                quarantine: Quarantine::default(),
                options,
                progress,
                timings: Vec::new(),
                phase_start,
            };
            session.end_phase("load");
            work(session)
        })
    }

    pub fn end_phase(&mut self, name: &'static str) {
        let now = Instant::now();
        self.timings.push((name, now - std::mem::replace(&mut self.phase_start, now)));
    }
}

fn exports(front: &Frontend, inputs: &Inputs) -> Result<Vec<Export>, Error> {
    let exports = front.exports()?;
    if exports.is_empty() {
        return Err(Error(format!(
            "{} has no entry point. It is a library; build the program that uses it, or export a method with \
             [UnmanagedCallersOnly(EntryPoint = ...)], or with [JSExport] and --target js.",
            inputs.main.display()
        )));
    }
    Ok(exports)
}

fn check_pass_names(disabled: &[String]) -> Result<(), Error> {
    let known: Vec<&str> = cilica_opt::optional_passes().chain([PREINITIALIZE, PRECISE_LSSA]).collect();
    match disabled.iter().find(|name| !known.contains(&name.as_str())) {
        Some(name) => Err(Error(format!("there is no optional pass `{name}`. --disable takes: {}", known.join(", ")))),
        None => Ok(()),
    }
}

fn load(inputs: &Inputs, is_library: bool, options: &Options, foreign: &Foreign) -> Result<&'static Frontend, Error> {
    let universe = Universe::new(Sources {
        framework: inputs.framework.clone(),
        libraries: inputs.libraries.clone(),
        folders: inputs.search_folders.clone(),
    })?;
    let settings = cilica_import::Options {
        has_names: !options.strip,
        for_size: options.level == Level::Os,
        write_barriers: options.level != Level::Os,
        preinitializes: options.level != Level::O0 && !options.disabled.iter().any(|name| name == PREINITIALIZE),
        traces: Traces::None,
        has_live_frames: false,
        debugging: match (options.debug, options.level) {
            (false, _) => Debugging::None,
            (true, Level::O0) => Debugging::Variables,
            (true, _) => Debugging::Lines,
        },
        collection_stress: options.stress_gc.unwrap_or(0),
        features: [&inputs.settings[..], &options.features].concat().leak(),
        is_component: options.target == crate::Target::Component,
        linked_names: foreign.names().leak(),
    };
    let (audit, front) = rayon::join(
        || cilica_audit::check(universe.corelib().image),
        || {
            let main = universe.open(&inputs.main)?;
            let listed = inputs.libraries.iter().filter(|_| options.target == Target::JavaScript);
            let listed = listed.filter_map(|path| universe.load(path.file_stem()?.to_str()?, main.name).ok());
            let listed: Vec<_> = listed.filter(|library| !library.is_framework).collect();
            let entry =
                if is_library { EntryPoint::idle(universe)? } else { EntryPoint::of(main, &listed, &inputs.main)? };
            let has_live_frames = !options.strip && Traces::need_live_frames(main, &entry.assemblies);
            let traces = match (options.strip, options.debug) {
                (true, _) => Traces::None,
                (_, true) => Traces::All,
                _ => Traces::if_observed(main, &entry.assemblies, has_live_frames),
            };
            let settings = cilica_import::Options { traces, has_live_frames, ..settings };
            Frontend::new(universe, &inputs.overlays, Some(entry), settings)
        },
    );
    audit.map_err(Error)?;
    Ok(front?)
}
