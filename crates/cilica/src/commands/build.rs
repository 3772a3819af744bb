//! `cilica build`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use cilica_compiler::Target;
use cilica_sdk::files;

use crate::build_options::BuildOptions;
use crate::driver::{self, Built};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .dll, a .cs file, a project file or a project's folder
    input: PathBuf,
    /// Where to write the module [default: the program's name with .wasm, in the current folder]
    #[arg(short, long, value_name = "OUT.wasm")]
    output: Option<PathBuf>,
    /// What to write
    #[arg(long, value_name = "KIND", default_value = "wasm")]
    emit: Emit,
    #[command(flatten)]
    options: BuildOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Emit {
    /// A module
    Wasm,
    /// The text that the LLVM back end starts from, as one .ll file
    LlvmIr,
}

pub fn execute(Arguments { input, output, emit, mut options }: Arguments) -> Result<ExitCode> {
    if let Some(existing) = output.as_ref().and_then(|output| output.canonicalize().ok()) {
        ensure!(!existing.is_dir(), "{} is a folder; give -o a file name", existing.display());
        let is_input = input.canonicalize().is_ok_and(|input| input == existing);
        ensure!(!is_input, "{} is the input; give -o another file", input.display());
    }
    options.emits_llvm_text = emit == Emit::LlvmIr;
    let extension = if options.emits_llvm_text { "ll" } else { "wasm" };
    let mut built = driver::build(&input, &options)?;
    let output = output.unwrap_or_else(|| format!("{}.{extension}", built.name).into());
    if options.target == Target::JavaScript && emit == Emit::Wasm {
        write_bindings(&built, &output)?;
    }
    if let Some(map) = &built.source_map {
        let path = output.with_added_extension("map");
        files::write_atomically(&path, map)?;
        cilica_debug::name_source_map(&mut built.module, path.file_name().unwrap_or_default().as_encoded_bytes());
    }
    files::write_atomically(&output, &built.module)?;
    Ok(ExitCode::SUCCESS)
}

/// Writes the loader and its declarations beside the module.
fn write_bindings(built: &Built, module: &Path) -> Result<()> {
    let file_name = module.file_name().and_then(|name| name.to_str()).filter(|_| files::has_extension(module, "wasm"));
    let file_name = file_name.context("with --target js, give -o a name in UTF-8 that ends with .wasm")?;
    let Built { assembly, exports, imports, .. } = built;
    let bindings =
        cilica_js::generate(&cilica_js::Build { module: &built.module, file_name, assembly, exports, imports })?;
    bindings.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    let loader = module.with_extension("js");
    let outputs = [(module.with_extension("d.ts"), bindings.declarations), (loader, bindings.loader)];
    for (path, _) in &outputs {
        let is_foreign = files::read(path).is_ok_and(|old| !old.starts_with(cilica_js::HEADING.as_bytes()));
        ensure!(!is_foreign, "{} was not written by cilica; move it, or give -o another name", path.display());
    }
    outputs.iter().try_for_each(|(path, text)| files::write_atomically(path, text.as_bytes()))
}
