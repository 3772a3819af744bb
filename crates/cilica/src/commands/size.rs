//! `cilica size`

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use cilica_sdk::files;
use cilica_sizes::{Breakdown, Module};

#[derive(clap::Args)]
pub struct Arguments {
    /// Any WebAssembly module or component
    #[arg(value_name = "MODULE.wasm")]
    module: PathBuf,
    /// The most rows that a table shows
    #[arg(long, value_name = "N", default_value_t = 20, conflicts_with = "json")]
    top: usize,
    /// Print every row, as JSON
    #[arg(long)]
    json: bool,
    /// Also write a treemap, as one self-contained page
    #[arg(long, value_name = "OUT.html")]
    html: Option<PathBuf>,
}

pub fn execute(Arguments { module: path, top, json, html }: Arguments) -> Result<ExitCode> {
    let bytes = files::read(&path)?;
    let breakdown = Breakdown::new(&parse_module(&path, &bytes)?);
    if let Some(html) = html {
        let is_input = html.canonicalize().is_ok_and(|html| path.canonicalize().is_ok_and(|path| path == html));
        ensure!(!is_input, "{} is the input; give --html another file", path.display());
        let title = path.file_name().unwrap_or_default().to_string_lossy();
        files::write_atomically(&html, breakdown.to_html(&title).as_bytes())?;
    }
    print_report(&if json { breakdown.to_json() } else { breakdown.to_text(top) })?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn parse_module<'a>(path: &Path, bytes: &'a [u8]) -> Result<Module<'a>> {
    let module = Module::parse(bytes).with_context(|| format!("cannot read {}", path.display()))?;
    let unnamed = module.functions.iter().filter(|function| !function.is_named).count();
    if unnamed * 2 > module.functions.len() {
        let path = path.display();
        eprintln!("warning: most functions in {path} have no name, so they go by index; build it without --strip");
    }
    Ok(module)
}

/// A reader that stops early, as `head` does, is no error.
pub(super) fn print_report(report: &str) -> Result<()> {
    match io::stdout().write_all(report.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot print the report"),
    }
}
