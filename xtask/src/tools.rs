//! Finds the tools that tasks need, and installs missing ones from conda-forge.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use cilica_sdk::{Cache, DOTNET_MAJOR, Sdk, files};

use crate::process::{Execute, cargo, checkout, target_folder};

const LLVM_MAJOR: u32 = 22;
const NODE_MAJOR: u32 = 26;
/// The runtime's object is compared byte for byte, so its compiler is pinned exactly.
const RUNTIME_RUST: &str = "1.96.0";

pub fn dotnet() -> Result<Sdk> {
    if let Ok(sdk) = Sdk::find() {
        return Ok(sdk);
    }
    let prefix = install("dotnet", &[format!("dotnet-sdk={DOTNET_MAJOR}")])?;
    Sdk::find_in([prefix.join("lib/dotnet")])
}

/// The folder that holds `node` and `npm`.
pub fn node() -> Result<PathBuf> {
    let is_recent = |node: &PathBuf| {
        let version = Command::new(node).args(["--print", "parseInt(process.versions.node)"]).read();
        version.is_ok_and(|major| major.parse().is_ok_and(|major: u32| major >= NODE_MAJOR))
    };
    match which::which("node").ok().filter(|node| is_recent(node) && node.with_file_name("npm").exists()) {
        Some(node) => Ok(files::folder_of(&node).to_owned()),
        None => Ok(install("node", &[format!("nodejs={NODE_MAJOR}")])?.join("bin")),
    }
}

/// Runs `npm` in `js/`, with `arguments` split at spaces.
pub fn npm(arguments: &str) -> Result<()> {
    let node = node()?;
    let mut command = Command::new(node.join("npm"));
    command.current_dir(checkout().join("js")).env("PATH", path_with(&node)?).args(arguments.split(' ')).execute()
}

/// The folder of the packages that `js/package.json` lists.
pub fn npm_packages() -> Result<PathBuf> {
    npm("ci --no-audit --no-fund --ignore-scripts")?;
    Ok(checkout().join("js/node_modules"))
}

/// Mono's IL assembler.
pub fn ilasm() -> Result<PathBuf> {
    which::which("ilasm").or_else(|_| Ok(install("mono", &["mono=6".into()])?.join("bin/ilasm")))
}

/// A folder that holds LLVM's `opt` and `llc`.
pub fn llvm() -> Result<PathBuf> {
    match which::which(format!("llc-{LLVM_MAJOR}")) {
        Ok(llc) => Ok(files::folder_of(&llc).to_owned()),
        Err(_) => Ok(install("llvm", &[format!("llvm-tools={LLVM_MAJOR}")])?.join("bin")),
    }
}

/// The folder that holds a `clang` with the wasm32 target.
pub fn clang() -> Result<PathBuf> {
    match which::which("clang") {
        Ok(clang) => Ok(files::folder_of(&clang).to_owned()),
        Err(_) => Ok(install("clang", &[format!("clang={LLVM_MAJOR}")])?.join("bin")),
    }
}

/// The sysroot of the Rust that builds the runtime: `CILICA_RUNTIME_RUST`, or one of our own.
pub fn runtime_rust() -> Result<PathBuf> {
    if let Some(sysroot) = std::env::var_os("CILICA_RUNTIME_RUST") {
        return Ok(std::path::absolute(sysroot)?);
    }
    install("rust", &["rust", "rust-std-wasm32-unknown-unknown"].map(|name| format!("{name}={RUNTIME_RUST}")))
}

/// Makes sure that the tests will find Chromium. conda-forge has none, so it comes from Debian, which takes root.
pub fn chromium() -> Result<()> {
    if std::env::var_os("CILICA_CHROMIUM").is_some() || which::which("chromium").is_ok() {
        return Ok(());
    }
    let apt = |arguments: &str| {
        Command::new("apt-get").env("DEBIAN_FRONTEND", "noninteractive").args(arguments.split(' ')).execute()
    };
    apt("update --quiet=2")
        .and_then(|()| apt("install --quiet=2 --no-install-recommends chromium"))
        .context("the tests need Chromium: install the package `chromium`, or set CILICA_CHROMIUM to its path")
}

/// `PATH`, with `folder` first.
pub fn path_with(folder: &Path) -> Result<OsString> {
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    Ok(std::env::join_paths(std::iter::once(folder.to_owned()).chain(std::env::split_paths(&inherited)))?)
}

/// Conda packages cannot be moved once installed, so a receipt written last marks a prefix as whole.
fn install(name: &str, specs: &[String]) -> Result<PathBuf> {
    let tools = Cache::from_environment()?.root().join("tools");
    fs::create_dir_all(&tools).with_context(|| format!("cannot create {}", tools.display()))?;
    let prefix = tools.join(name);
    let lock = File::create(prefix.with_extension("lock"))?;
    lock.lock()?;
    let (receipt, wanted) = (prefix.join("receipt.txt"), specs.join(" "));
    if fs::read_to_string(&receipt).is_ok_and(|installed| installed == wanted) {
        return Ok(prefix);
    }

    eprintln!("Installing {wanted} into {}", prefix.display());
    if prefix.exists() {
        fs::remove_dir_all(&prefix)?;
    }
    installer(&tools).arg(&prefix).args(specs).execute()?;
    files::write_atomically(&receipt, wanted.as_bytes())?;
    Ok(prefix)
}

/// A command that takes a prefix and then specs, and keeps its downloads under `tools`.
fn installer(tools: &Path) -> Command {
    if let Ok(micromamba) = which::which("micromamba") {
        let mut command = Command::new(micromamba);
        command.args("create --yes --quiet --override-channels --channel conda-forge --root-prefix".split(' '));
        command.arg(tools.join("downloads")).arg("--prefix");
        return command;
    }
    let mut command = cargo("run --locked --manifest-path xtask/installer/Cargo.toml --target-dir");
    command.arg(target_folder().join("installer")).arg("--").env("RATTLER_CACHE_DIR", tools.join("downloads"));
    command
}
