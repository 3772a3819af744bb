//! `cilica audit`

use std::collections::BTreeMap;
use std::fmt::Write;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use cilica_compiler::{ExternalCall, Verdict};
use cilica_sdk::{Sdk, files};

use super::size::print_report;
use crate::build_options::BuildOptions;
use crate::{driver, input, progress};

#[derive(clap::Args)]
pub struct Arguments {
    /// Assemblies of the framework, such as System.IO.Pipes [default: all of them]
    #[arg(value_name = "ASSEMBLY")]
    assemblies: Vec<String>,
    /// Print only the number of calls for each verdict and reason
    #[arg(long)]
    summary: bool,
    #[command(flatten)]
    options: BuildOptions,
}

pub fn execute(Arguments { mut assemblies, summary, options }: Arguments) -> Result<ExitCode> {
    let folder = options.framework.open(&Sdk::find()?)?.folder().to_owned();
    if assemblies.is_empty() {
        assemblies = files::assemblies_in(&folder)?.iter().map(|path| driver::program_name(path)).collect();
    }
    let inputs = progress::show(|progress| input::resolve(&folder.join("System.Runtime.dll"), &options, progress))?;
    let calls = cilica_compiler::audit(&inputs, &assemblies)?;

    let (mut text, mut counts) = (String::new(), BTreeMap::<String, usize>::new());
    for ExternalCall { assembly, name, verdict } in &calls {
        let (label, through) = match verdict {
            Verdict::Implemented => ("implemented".into(), None),
            Verdict::Unreachable => ("not reachable".into(), None),
            Verdict::Unsupported { reason, through } => (format!("unsupported: {reason}"), Some(through)),
            Verdict::Unknown { through } => ("UNKNOWN".into(), Some(through)),
        };
        if !summary {
            let through = through.map(|method| format!(" (through {method})")).unwrap_or_default();
            writeln!(text, "{assembly}\t{name}\t{label}{through}")?;
        }
        *counts.entry(label).or_default() += 1;
    }
    for (label, count) in counts {
        writeln!(text, "{count:>5} {label}")?;
    }
    print_report(&text)?;
    let unknown = calls.iter().filter(|call| matches!(call.verdict, Verdict::Unknown { .. })).count();
    ensure!(unknown == 0, "{unknown} calls are neither implemented nor known to be unsupported");
    Ok(ExitCode::SUCCESS)
}
