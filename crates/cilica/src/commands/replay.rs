//! `cilica replay`

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use cilica_compiler::Replay;
use cilica_sdk::{Sdk, files};

use super::size::print_report;
use crate::build_options::BuildOptions;
use crate::{driver, input, progress};

#[derive(clap::Args)]
pub struct Arguments {
    /// Assemblies of the framework, such as System.Linq [default: all of them, unless a program is given]
    #[arg(value_name = "ASSEMBLY")]
    assemblies: Vec<String>,
    /// Replay all that this program reaches, with its generic instantiations
    #[arg(long = "program", value_name = "INPUT")]
    programs: Vec<PathBuf>,
    #[command(flatten)]
    options: BuildOptions,
}

pub fn execute(Arguments { assemblies, programs, options }: Arguments) -> Result<ExitCode> {
    let framework = options.framework.open(&Sdk::find()?)?;
    let libraries = if assemblies.is_empty() && programs.is_empty() {
        files::assemblies_in(framework.folder())?
    } else {
        assemblies.iter().map(|name| find(framework.folder(), name)).collect::<Result<_>>()?
    };
    let settings = options.for_compiler()?;
    let mut total = Replay::default();
    let subjects = libraries.iter().map(|path| (path, true)).chain(programs.iter().map(|path| (path, false)));
    for (path, is_library) in subjects {
        let replay = progress::show(|progress| {
            let inputs = input::resolve(path, &options, progress)?;
            let report = |phase, methods| progress.report(phase, methods);
            anyhow::Ok(cilica_compiler::replay(&inputs, is_library, &settings, &report)?)
        })?;
        let mut text = summary(&driver::program_name(path), &replay);
        replay.failures.iter().for_each(|failure| _ = writeln!(text, "  FAILED {failure}"));
        if options.all_warnings {
            replay.unsupported.iter().for_each(|what| _ = writeln!(text, "  not supported: {what}"));
        }
        print_report(&text)?;
        add(&mut total, replay);
    }
    if libraries.len() + programs.len() > 1 {
        total.unsupported.sort_unstable();
        total.unsupported.dedup();
        print_report(&summary("total", &total))?;
    }
    ensure!(total.failures.is_empty(), "the replay had {} failures", total.failures.len());
    Ok(ExitCode::SUCCESS)
}

fn find(framework: &Path, name: &str) -> Result<PathBuf> {
    let path = framework.join(format!("{}.dll", name.strip_suffix(".dll").unwrap_or(name)));
    ensure!(
        path.is_file() && path.parent() == Some(framework),
        "the framework in {} has no assembly {name}; to replay a program, write --program {name}",
        framework.display()
    );
    Ok(path)
}

fn add(total: &mut Replay, part: Replay) {
    total.methods += part.methods;
    part.skipped.into_iter().for_each(|(reason, count)| *total.skipped.entry(reason).or_default() += count);
    total.functions += part.functions;
    total.code_bytes += part.code_bytes;
    total.unsupported.extend(part.unsupported);
    total.failures.extend(part.failures);
    total.time += part.time;
}

fn summary(name: &str, replay: &Replay) -> String {
    let Replay { methods, functions, code_bytes, .. } = replay;
    let (seconds, skipped) = (replay.time.as_secs_f64(), replay.skipped.values().sum::<usize>());
    let mut text = format!("{name}: {} failures\n", replay.failures.len());
    if methods + skipped > 0 {
        _ = writeln!(text, "{methods:>9} of its {} methods compiled", methods + skipped);
    }
    replay.skipped.iter().for_each(|(reason, count)| _ = writeln!(text, "{count:>9} skipped: {reason}"));
    _ = writeln!(
        text,
        "{functions:>9} methods, instantiations and stubs verified in all, with {code_bytes} bytes of code"
    );
    _ = writeln!(text, "{:>9} unsupported things that they name, and would throw at", replay.unsupported.len());
    _ = writeln!(text, "{:>9.0} methods per second, over {seconds:.1} s", *functions as f64 / seconds);
    text
}
