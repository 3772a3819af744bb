//! Keeps Cranelift's output: making it takes seconds for a large module, and mapping it under a millisecond.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use anyhow::{Context, Result, ensure};
use cilica_sdk::{Cache, Key};
use wasmtime::{Engine, Module};

use crate::progress;

const FILE_NAME: &str = "module.cwasm";

pub fn load(engine: &Engine, wasm: &[u8], cache: &Cache) -> Result<Module> {
    ensure!(wasm.starts_with(b"\0asm"), "it is not a WebAssembly module");
    let settings = BuildHasherDefault::<DefaultHasher>::default().hash_one(engine.precompile_compatibility_hash());
    let entry = cache.entry("machine-code", &Key::default().with(settings.to_le_bytes()).with(wasm), |folder| {
        let code = progress::show(|progress| {
            progress.report("compiling to machine code", 0);
            engine.precompile_module(wasm)
        })?;
        Ok(std::fs::write(folder.join(FILE_NAME), code)?)
    })?;
    // SAFETY: the file is `precompile_module`'s output for these settings, and cache entries are never modified.
    unsafe { Module::deserialize_file(engine, entry.join(FILE_NAME)) }
        .map_err(anyhow::Error::from)
        .with_context(|| format!("the cache entry {} is damaged; delete it", entry.display()))
}
