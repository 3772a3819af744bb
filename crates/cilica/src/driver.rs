//! One build, from INPUT to a module's bytes, with what the user sees of it.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use cilica_js::{Export, Import};

use crate::build_options::BuildOptions;
use crate::{input, progress};

const WARNINGS_SHOWN: usize = 20;

pub struct Built {
    pub name: String,
    pub module: Vec<u8>,
    pub assembly: &'static str,
    pub exports: Vec<Export>,
    pub imports: Vec<Import>,
}

pub fn program_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn build(input: &Path, options: &BuildOptions) -> Result<Built> {
    let start = Instant::now();
    let compiler_options = options.for_compiler()?;
    let (inputs, preparation) = progress::show(|progress| {
        let inputs = input::resolve(input, options, progress)?;
        anyhow::Ok((inputs, start.elapsed()))
    })?;
    let compile = |report: cilica_compiler::Progress| cilica_compiler::compile(&inputs, &compiler_options, report);
    // A spinner would be drawn into the dump.
    let mut output = match compiler_options.dump {
        Some(_) => compile(&|_, _| {}),
        None => progress::show(|progress| compile(&|phase, methods| progress.report(phase, methods))),
    }?;
    if options.target == cilica_compiler::Target::Component && !options.emits_llvm_text {
        output.module = cilica_component::wrap(output.module, &options.worlds)?;
    }

    print_warnings(&output.warnings, if options.all_warnings { usize::MAX } else { WARNINGS_SHOWN });
    if options.timings {
        print_timings([("prepare inputs", preparation)].into_iter().chain(output.timings), start.elapsed());
    }
    let cilica_compiler::Output { module, assembly, exports, imports, .. } = output;
    Ok(Built { name: program_name(&inputs.main), module, assembly, exports, imports })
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
