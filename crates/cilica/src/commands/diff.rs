//! `cilica diff`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use cilica_sdk::files;
use cilica_sizes::{Change, Diff, Function, Module, Threshold, disassemble};

use super::size::{parse_module, print_report};

#[derive(clap::Args)]
pub struct Arguments {
    /// The module before the change
    #[arg(value_name = "BASE.wasm")]
    base: PathBuf,
    /// The module after it
    #[arg(value_name = "DIFF.wasm")]
    diff: PathBuf,
    /// Print every changed function, as JSON
    #[arg(long)]
    json: bool,
    /// Write each changed function's disassembly to DIR/base/NNNN.dasm and DIR/diff/NNNN.dasm
    #[arg(long, value_name = "DIR")]
    dasm: Option<PathBuf>,
    /// Exit with 1 if the code grows by more than this many bytes (512) or this share of the base (0.5%)
    #[arg(long, value_name = "LIMIT", allow_hyphen_values = true)]
    fail_above: Option<Threshold>,
}

pub fn execute(arguments: Arguments) -> Result<ExitCode> {
    let (base_bytes, diff_bytes) = (files::read(&arguments.base)?, files::read(&arguments.diff)?);
    let (base, diff) = (parse_module(&arguments.base, &base_bytes)?, parse_module(&arguments.diff, &diff_bytes)?);
    let report = Diff::new(&base, &diff);
    if let Some(folder) = &arguments.dasm {
        write_side(&folder.join("base"), &base, &report.changes, |change| change.base)?;
        write_side(&folder.join("diff"), &diff, &report.changes, |change| change.diff)?;
    }
    print_report(&if arguments.json { report.to_json() } else { report.to_string() })?;
    if let Some(limit) = arguments.fail_above {
        let delta = report.delta();
        ensure!(!limit.is_exceeded_by(&report), "the code changed by {delta:+} bytes, above the limit of {limit}");
    }
    Ok(ExitCode::SUCCESS)
}

/// A function that this side lacks gets an empty file, so that every number has a pair.
fn write_side<'a>(
    folder: &Path,
    module: &Module,
    changes: &[Change<'a>],
    side: fn(&Change<'a>) -> Option<&'a Function>,
) -> Result<()> {
    let functions: Vec<&Function> = changes.iter().filter_map(side).collect();
    let mut texts =
        disassemble(module, &functions).with_context(|| format!("cannot fill {}", folder.display()))?.into_iter();
    for change in changes {
        let text = side(change).and_then(|_| texts.next()).unwrap_or_default();
        files::write_atomically(&folder.join(&change.dasm), text.as_bytes())?;
    }
    Ok(())
}
