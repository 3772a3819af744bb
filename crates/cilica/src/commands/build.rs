//! `cilica build`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use cilica_sdk::files;

use crate::build_options::BuildOptions;
use crate::driver;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .dll, a .cs file, a project file or a project's folder
    input: PathBuf,
    /// Where to write the module [default: the program's name with .wasm, in the current folder]
    #[arg(short, long, value_name = "OUT.wasm")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: BuildOptions,
}

pub fn execute(Arguments { input, output, options }: Arguments) -> Result<ExitCode> {
    if let Some(existing) = output.as_ref().and_then(|output| output.canonicalize().ok()) {
        ensure!(!existing.is_dir(), "{} is a folder; give -o a file name", existing.display());
        let is_input = input.canonicalize().is_ok_and(|input| input == existing);
        ensure!(!is_input, "{} is the input; give -o another file", input.display());
    }
    let built = driver::build(&input, &options)?;
    files::write_atomically(&output.unwrap_or_else(|| format!("{}.wasm", built.name).into()), &built.module)?;
    Ok(ExitCode::SUCCESS)
}
