//! Keeps Cranelift's output: making it takes seconds for a large module, and mapping it under a millisecond.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use anyhow::{Context, Result, ensure};
use cilica_sdk::{Cache, Key};
use wasmtime::component::Component;
use wasmtime::{Engine, Module};

use crate::progress;

const FILE_NAME: &str = "module.cwasm";

pub enum Loaded {
    Module(Module),
    Component(Component),
}

pub fn load(engine: &Engine, wasm: &[u8], cache: &Cache) -> Result<Loaded> {
    ensure!(wasm.starts_with(b"\0asm"), "it is not a WebAssembly module");
    let is_component = cilica_component::is_component(wasm);
    let settings = BuildHasherDefault::<DefaultHasher>::default().hash_one(engine.precompile_compatibility_hash());
    let entry = cache.entry("machine-code", &Key::default().with(settings.to_le_bytes()).with(wasm), |folder| {
        let code = progress::show(|progress| {
            progress.report("compiling to machine code", 0);
            if is_component { engine.precompile_component(wasm) } else { engine.precompile_module(wasm) }
        })?;
        Ok(std::fs::write(folder.join(FILE_NAME), code)?)
    })?;
    let file = entry.join(FILE_NAME);
    // SAFETY: the file is wasmtime's output for these settings, and cache entries are never modified.
    let loaded = match is_component {
        true => unsafe { Component::deserialize_file(engine, file) }.map(Loaded::Component),
        false => unsafe { Module::deserialize_file(engine, file) }.map(Loaded::Module),
    };
    loaded
        .map_err(anyhow::Error::from)
        .with_context(|| format!("the cache entry {} is damaged; delete it", entry.display()))
}
