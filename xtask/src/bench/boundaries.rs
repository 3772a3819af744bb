//! The table of calls between a program and C, WASI and its host.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::harness::Engine;
use super::library::times_in;
use super::measure::measure;
use super::table::Table;
use super::{Report, cell, heading};
use crate::process::{Execute, checkout};
use crate::tools;

impl Report<'_> {
    pub(super) fn boundaries(&mut self) -> Result<()> {
        eprintln!("Measuring the boundaries");
        let (sources, folder) = (checkout().join("benches/boundaries"), tempfile::tempdir()?);
        let compile = |compiler: &Path, options: &[&str]| {
            Command::new(compiler).current_dir(&folder).arg("-O2").args(options).arg(sources.join("calls.c")).execute()
        };
        compile(&tools::clang()?.join("clang"), &["--target=wasm32", "-c"])?;
        compile("cc".as_ref(), &["-shared", "-fPIC", "-o", "libcalls.so"])?;
        let link = format!("--link={}", folder.path().join("calls.o").display());
        let harness = &self.harness;
        let (calls, host) = (harness.assembly(&sources.join("calls.cs"))?, sources.join("host.cs"));
        let run = |mut command: Command| {
            command.arg(self.arguments.scale.to_string()).env("LD_LIBRARY_PATH", folder.path());
            measure(command.current_dir(&folder))
        };

        let native = run(harness.native(&calls, "0"))?;
        let time = |command| {
            let own = run(command)?;
            ensure!(own.stdout == native.stdout, "wrong checksums:\n{}dotnet gives:\n{}", own.stdout, native.stdout);
            Ok(times_in(&own.stderr))
        };
        let time_host = |module: &Path| {
            run(harness.optimising_node(&sources.join("host.mjs"), module)).map(|own| times_in(&own.stderr))
        };
        let jco_script = tools::npm_packages()?.join(".bin/jco");
        let mut columns = vec![("native".to_owned(), times_in(&native.stderr))];
        for back_end in &self.arguments.back_ends {
            let module = harness.build(&calls, back_end, "", &[&link])?.module;
            for &engine in &self.arguments.engines {
                let mut times = time(harness.module(engine, &module))?;
                if engine == Engine::V8 {
                    times.extend(time_host(&harness.build(&host, back_end, "", &[])?.module)?);
                }
                columns.push((heading(back_end, engine.name()), times));
            }
            let component = harness.build(&calls, back_end, "-component", &[&link, "--target=component"])?.module;
            let mut times = time(harness.module(Engine::Wasmtime, &component))?;
            let world = format!("--wit={}", sources.join("host.wit").display());
            let component = harness.build(&host, back_end, "-component", &[&world, "--target=component"])?.module;
            let mut jco = harness.node(&jco_script);
            jco.arg("transpile").arg(component).args(["--name=host", "--instantiation=async", "--out-dir=."]);
            jco.current_dir(&folder).read()?;
            times.extend(time_host(&folder.path().join("host.js"))?);
            columns.push((heading(back_end, "component"), times));
        }

        let mut table = Table::default();
        for case in columns.iter().flat_map(|(_, times)| times.keys()).collect::<BTreeSet<_>>() {
            table.start_row();
            table.set("call", case);
            for (name, times) in &columns {
                table.set(name, times.get(case).map_or_else(String::new, |time| cell(Some(time * 1e3), 1)));
            }
        }
        println!(
            "Nanoseconds for one call across a boundary. Components run on wasmtime, or for the host's rows on jco.\n\n{table}"
        );
        Ok(())
    }
}
