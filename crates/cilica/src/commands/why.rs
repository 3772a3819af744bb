//! `cilica why`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::size::print_report;
use crate::build_options::BuildOptions;
use crate::{input, progress};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .dll, a .cs file, a project file or a project's folder
    input: PathBuf,
    /// Part of a method's or a type's full name, such as `Number.FormatInt32` or `StringBuilder`
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    name: String,
    #[command(flatten)]
    options: BuildOptions,
}

pub fn execute(Arguments { input, name, options }: Arguments) -> Result<ExitCode> {
    let settings = options.for_compiler()?;
    let chains = progress::show(|progress| {
        let inputs = input::resolve(&input, &options, progress)?;
        anyhow::Ok(cilica_compiler::why(&inputs, &settings, &|phase, methods| progress.report(phase, methods), &name)?)
    })?;
    print_report(&chains)?;
    Ok(ExitCode::SUCCESS)
}
