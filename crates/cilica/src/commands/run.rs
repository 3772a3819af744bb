//! `cilica run`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use cilica_sdk::{Cache, files};

use crate::build_options::BuildOptions;
use crate::driver;
use crate::engine::{self, Folder, Invocation};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .dll, a .cs file, a project file, a project's folder or a .wasm module
    input: PathBuf,
    /// Let the program use a folder; HOST::GUEST shows it under another name
    #[arg(long = "dir", value_name = "DIR", value_parser = parse_folder)]
    folders: Vec<Folder>,
    /// Set an environment variable; NAME alone passes its current value on
    #[arg(long = "env", value_name = "NAME=VALUE", value_parser = parse_variable)]
    environment: Vec<(String, String)>,
    #[command(flatten)]
    options: BuildOptions,
    /// The program's arguments
    #[arg(last = true, value_name = "ARGS")]
    arguments: Vec<String>,
}

pub fn execute(Arguments { input, folders, environment, options, mut arguments }: Arguments) -> Result<ExitCode> {
    let (name, module) = if files::has_extension(&input, "wasm") {
        (driver::program_name(&input), files::read(&input)?)
    } else {
        let is_javascript = options.target == cilica_compiler::Target::JavaScript;
        anyhow::ensure!(
            !is_javascript,
            "`run` has no JavaScript engine; use `build --target js`, and import the loader"
        );
        driver::build_to_run(&input, &options)?
    };
    arguments.insert(0, name);
    let invocation = Invocation { arguments, environment, folders };
    let code = engine::run(&module, &invocation, &Cache::from_environment()?);
    Ok(code.with_context(|| format!("cannot run {}", input.display()))?.into())
}

fn parse_folder(text: &str) -> Result<Folder, String> {
    let (host, guest) = text.split_once("::").unwrap_or((text, text));
    if host.is_empty() || guest.is_empty() {
        return Err("expected DIR or HOST::GUEST".into());
    }
    Ok(Folder { host: host.into(), guest: guest.into() })
}

fn parse_variable(text: &str) -> Result<(String, String), String> {
    match text.split_once('=') {
        Some(("", _)) => Err("expected a name before `=`".into()),
        Some((name, value)) => Ok((name.into(), value.into())),
        None => Ok((text.into(), std::env::var(text).map_err(|error| format!("{error}; write {text}=VALUE"))?)),
    }
}
