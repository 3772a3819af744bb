//! Keeps the modules that `run` builds, so that running an unchanged program compiles nothing.

use std::fs;
use std::path::Path;

use anyhow::Result;
use cilica_compiler::{BackEnd, Inputs, Options};
use cilica_sdk::{Cache, Key, files};

const MODULE: &str = "module.wasm";
const WARNINGS: &str = "warnings.txt";
const SEPARATOR: &str = "\0";

/// The module and its warnings, from `build` if the cache lacks them.
pub fn get_or_build(
    inputs: &Inputs,
    options: &Options,
    build: impl FnOnce() -> Result<(Vec<u8>, Vec<String>)>,
) -> Result<(Vec<u8>, Vec<String>)> {
    // These print as they go, or depend on more than the key holds.
    let is_observed = options.dump.is_some() || std::env::var_os("CILICA_BISECT").is_some();
    if is_observed || !matches!(options.back_end, BackEnd::Direct) {
        return build();
    }
    let entry = Cache::from_environment()?.entry("modules", &key(inputs, options)?, |folder| {
        let (module, warnings) = build()?;
        fs::write(folder.join(WARNINGS), warnings.join(SEPARATOR))?;
        Ok(fs::write(folder.join(MODULE), module)?)
    })?;
    let warnings = String::from_utf8(files::read(&entry.join(WARNINGS))?)?;
    Ok((files::read(&entry.join(MODULE))?, warnings.split_terminator(SEPARATOR).map(String::from).collect()))
}

/// The user's files count by their contents. The compiler and the framework are large, and count by size and time.
fn key(inputs: &Inputs, options: &Options) -> Result<Key> {
    let mut key = Key::default().with(format!("{inputs:?}{options:?}"));
    let mut own = [std::slice::from_ref(&inputs.main), &inputs.libraries, &options.links].concat();
    for folder in &inputs.search_folders {
        own.extend(files::assemblies_in(folder)?);
    }
    let pdbs: Vec<_> = own.iter().map(|path| path.with_extension("pdb")).collect();
    own.extend(pdbs);
    // A listed file that is missing is an error only if the build needs it.
    for path in own.iter().filter(|path| path.is_file()) {
        key = key.with_path(path).with(files::read(path)?);
    }
    let stamp = |key: Key, path: &Path| {
        let metadata = path.metadata()?;
        anyhow::Ok(key.with(format!("{} {:?}", metadata.len(), metadata.modified()?)))
    };
    files::assemblies_in(&inputs.framework)?
        .iter()
        .try_fold(stamp(key, &std::env::current_exe()?)?, |key, path| stamp(key, path))
}
