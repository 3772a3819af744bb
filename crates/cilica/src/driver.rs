//! One build, from INPUT to a module's bytes, with what the user sees of it.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use cilica_compiler::{Inputs, Options, Output};
use cilica_js::{Export, Import};

use crate::build_options::BuildOptions;
use crate::{input, module_cache, progress};

const WARNINGS_SHOWN: usize = 20;

pub struct Built {
    pub name: String,
    pub module: Vec<u8>,
    pub source_map: Option<Vec<u8>>,
    pub assembly: &'static str,
    pub exports: Vec<Export>,
    pub imports: Vec<Import>,
}

pub fn program_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A build whose inputs have been found.
struct Job<'a> {
    options: &'a BuildOptions,
    settings: Options,
    inputs: Inputs,
    start: Instant,
}

pub fn build(input: &Path, options: &BuildOptions) -> Result<Built> {
    let job = Job::prepare(input, options)?;
    let Output { module, source_map, assembly, exports, imports, warnings, .. } = job.compile()?;
    let (name, module) = job.finish(module, &warnings)?;
    Ok(Built { name, module, source_map, assembly, exports, imports })
}

/// The program's name and its module, which is built only if the program has changed.
pub fn build_to_run(input: &Path, options: &BuildOptions) -> Result<(String, Vec<u8>)> {
    let job = Job::prepare(input, options)?;
    let compile = || job.compile().map(|output| (output.module, output.warnings));
    let (module, warnings) =
        if options.timings { compile() } else { module_cache::get_or_build(&job.inputs, &job.settings, compile) }?;
    job.finish(module, &warnings)
}

impl<'a> Job<'a> {
    fn prepare(input: &Path, options: &'a BuildOptions) -> Result<Self> {
        let (start, settings) = (Instant::now(), options.for_compiler()?);
        let inputs = progress::show(|progress| input::resolve(input, options, progress))?;
        Ok(Self { options, settings, inputs, start })
    }

    fn compile(&self) -> Result<Output> {
        let preparation = ("prepare inputs", self.start.elapsed());
        let compile =
            |report: cilica_compiler::Progress| cilica_compiler::compile(&self.inputs, &self.settings, report);
        // A spinner would be drawn into the dump.
        let output = match self.settings.dump {
            Some(_) => compile(&|_, _| {}),
            None => progress::show(|progress| compile(&|phase, methods| progress.report(phase, methods))),
        }?;
        if self.options.timings {
            print_timings([preparation].into_iter().chain(output.timings.iter().copied()), self.start.elapsed());
        }
        Ok(output)
    }

    fn finish(&self, module: Vec<u8>, warnings: &[String]) -> Result<(String, Vec<u8>)> {
        let options = self.options;
        print_warnings(warnings, if options.all_warnings { usize::MAX } else { WARNINGS_SHOWN });
        let is_component = options.target == cilica_compiler::Target::Component && !options.emits_llvm_text;
        let module = if is_component { cilica_component::wrap(module, &options.worlds)? } else { module };
        Ok((program_name(&self.inputs.main), module))
    }
}

fn print_warnings(warnings: &[String], limit: usize) {
    for warning in warnings.iter().take(limit) {
        eprintln!("warning: {warning}");
    }
    if warnings.len() > limit {
        eprintln!("warning: and {} more; --all-warnings lists them", warnings.len() - limit);
    }
}

fn print_timings(phases: impl Iterator<Item = (&'static str, Duration)>, total: Duration) {
    for (phase, time) in phases.chain([("total", total)]) {
        eprintln!("{:>10.1} ms  {phase}", time.as_secs_f64() * 1e3);
    }
}
