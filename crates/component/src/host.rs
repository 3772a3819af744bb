//! WASI 0.2 on wasmtime.

use anyhow::{Context, Result};
use wasmtime::component::{Component, Linker, ResourceTable};
use wasmtime::{Engine, Store};
use wasmtime_wasi::p2::bindings::sync::Command;
use wasmtime_wasi::{I32Exit, WasiCtx, WasiCtxView, WasiView};

pub struct Host {
    context: WasiCtx,
    table: ResourceTable,
}

impl WasiView for Host {
    fn ctx(&mut self) -> WasiCtxView<'_> {
        WasiCtxView { ctx: &mut self.context, table: &mut self.table }
    }
}

impl Host {
    /// A store, and a linker that has all of `wasi:cli`.
    pub fn start(engine: &Engine, context: WasiCtx) -> Result<(Store<Self>, Linker<Self>)> {
        let mut linker = Linker::new(engine);
        wasmtime_wasi::p2::add_to_linker_sync(&mut linker)?;
        Ok((Store::new(engine, Self { context, table: ResourceTable::new() }), linker))
    }
}

/// The outer error means that the component did not start, and the inner that it exited or trapped.
pub fn run_command(component: &Component, context: WasiCtx) -> Result<wasmtime::Result<()>> {
    let (mut store, linker) = Host::start(component.engine(), context)?;
    let command = Command::instantiate(&mut store, component, &linker).map_err(anyhow::Error::from);
    let command = command.context("it must export wasi:cli/run, and import only what wasi:cli/command offers")?;
    Ok(command.wasi_cli_run().call_run(&mut store).and_then(|status| status.map_err(|()| I32Exit(1).into())))
}
