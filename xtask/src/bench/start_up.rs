//! How long hello takes to build and to start, beside the C# compiler, `dotnet` and an empty module.

use std::process::Command;

use anyhow::Result;

use super::harness::Engine;
use super::measure::{Measurement, measure};
use super::table::Table;
use super::{BACK_ENDS, Report, cell};
use crate::process::checkout;

/// These times are short, so they get more runs.
const RUNS_FACTOR: u32 = 5;

fn wall_milliseconds(run: &Measurement) -> Result<f64> {
    Ok(run.wall_time.as_secs_f64() * 1e3)
}

impl Report<'_> {
    pub(super) fn start_up(&mut self) -> Result<()> {
        let harness = &self.harness;
        let source = |name: &str| checkout().join(format!("tests/programs/size/{name}.cs"));
        let hello = harness.assembly(&source("hello"))?;
        let module = harness.build(&hello, BACK_ENDS[0], "", &[])?.module;
        let mut table = Table::default();
        let mut row = |name: &str, sample: &dyn Fn() -> Result<f64>| {
            let samples = (0..RUNS_FACTOR * self.arguments.runs).map(|_| sample()).collect::<Result<Vec<_>>>()?;
            table.start_row();
            table.set("step", name);
            table.set("best", cell(samples.into_iter().reduce(f64::min), 1));
            anyhow::Ok(())
        };
        let wall = |mut command: Command| wall_milliseconds(&measure(&mut command)?);

        row("C# compiler, hello.cs (ms)", &|| harness.time_uncached_assembly(&source("hello")))?;
        for name in ["hello", "json"] {
            let assembly = harness.assembly(&source(name))?;
            let build = || wall_milliseconds(&harness.build(&assembly, BACK_ENDS[0], "", &[])?.cost);
            row(&format!("cilica build {name}.dll (ms)"), &build)?;
        }
        row("dotnet hello.dll (ms)", &|| wall(harness.native(&hello, "1")))?;
        row("cilica run hello.dll, again (ms)", &|| wall(harness.module(Engine::Wasmtime, &hello)))?;
        let start = || measure(harness.node(&checkout().join("js/start-up.mjs")).arg(&module));
        let empty = || measure(&mut harness.node(&checkout().join("js/start-up.mjs")))?.reported_milliseconds();
        row("Node, an empty module (ms)", &empty)?;
        row("Node, hello (ms)", &|| start()?.reported_milliseconds())?;
        row("memory that hello writes (KB)", &|| start()?.reported("written_kb"))?;
        println!("Building and starting, with the default options.\n\n{table}");
        Ok(())
    }
}
