//! Runs a WASI module on the embedded wasmtime.

mod machine_code;
mod outcome;

use std::path::PathBuf;

use anyhow::{Context, Result};
use cilica_sdk::Cache;
use wasmtime::{Caller, Config, Engine, Linker, Module, Store, WasmBacktrace};
use wasmtime_wasi::p1::{self, WasiP1Ctx};
use wasmtime_wasi::{FsPerms, I32Exit, WasiCtxBuilder};

use machine_code::Loaded;

/// wasmtime's default holds a few thousand frames, where .NET programs expect a hundred thousand.
const WASM_STACK: usize = 128 << 20;
/// Room for the host's own frames, below the deepest of the module's.
const THREAD_STACK: usize = WASM_STACK + (8 << 20);

#[derive(Clone)]
pub struct Folder {
    pub host: PathBuf,
    pub guest: String,
}

/// All that the program sees of the host, besides the standard streams.
pub struct Invocation {
    /// The first is the program's name.
    pub arguments: Vec<String>,
    pub environment: Vec<(String, String)>,
    pub folders: Vec<Folder>,
}

/// Returns the program's exit code. An error means that the program did not start.
pub fn run(wasm: &[u8], invocation: &Invocation, cache: &Cache) -> Result<u8> {
    let mut context = wasi_context(invocation)?;
    let mut config = Config::new();
    config
        .wasm_exceptions(true)
        .wasm_simd(true)
        .wasm_tail_call(true)
        .wasm_branch_hinting(true)
        .native_unwind_info(false)
        .max_wasm_stack(WASM_STACK)
        .async_stack_size(THREAD_STACK);
    let loaded = machine_code::load(&Engine::new(&config)?, wasm, cache)?;
    let thread = std::thread::Builder::new().stack_size(THREAD_STACK).spawn(move || match loaded {
        Loaded::Module(module) => start(&module, context.build_p1()),
        Loaded::Component(component) => cilica_component::run_command(&component, context.build()),
    })?;
    Ok(outcome::report(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?, wasm))
}

fn wasi_context(invocation: &Invocation) -> Result<WasiCtxBuilder> {
    let mut builder = WasiCtxBuilder::new();
    builder.allow_blocking_current_thread(true).inherit_stdio();
    builder.args(&invocation.arguments).envs(&invocation.environment);
    for Folder { host, guest } in &invocation.folders {
        builder
            .preopened_dir(host, guest, FsPerms::ReadWrite)
            .map_err(anyhow::Error::from)
            .with_context(|| format!("cannot open --dir {}", host.display()))?;
    }
    Ok(builder)
}

/// The outer error means that the module did not start, and the inner that it exited or trapped.
fn start(module: &Module, context: WasiP1Ctx) -> Result<wasmtime::Result<()>> {
    let mut linker = Linker::new(module.engine());
    p1::add_to_linker_sync(&mut linker, |context| context)?;
    // wasmtime's own `proc_exit` refuses codes from 126 up, and an unhandled exception exits with 134.
    let exit = |code: i32| -> wasmtime::Result<()> { Err(I32Exit(code).into()) };
    linker.allow_shadowing(true).func_wrap("wasi_snapshot_preview1", "proc_exit", exit)?;
    linker.func_wrap("wasi_snapshot_preview1", "sched_yield", |caller: Caller<WasiP1Ctx>| {
        outcome::on_yield(&WasmBacktrace::capture(&caller));
        0
    })?;

    let mut store = Store::new(module.engine(), context);
    let instance = linker.instantiate(&mut store, module)?;
    let entry = instance.get_typed_func::<(), ()>(&mut store, "_start").ok();
    let entry = entry.context("the module is not a WASI command: it exports no `_start` function")?;
    Ok(entry.call(&mut store, ()))
}
