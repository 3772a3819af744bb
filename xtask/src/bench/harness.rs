//! The commands that build a benchmark and run it on each engine.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use cilica_sdk::{Cache, Sdk};

use super::Arguments;
use super::measure::{Measurement, measure};
use crate::process::{Execute, cargo, checkout, target_folder};
use crate::tools;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Engine {
    V8,
    Wasmtime,
}

impl Engine {
    pub fn name(self) -> &'static str {
        match self {
            Self::V8 => "V8",
            Self::Wasmtime => "wasmtime",
        }
    }
}

pub struct Build {
    pub module: PathBuf,
    pub bytes: u64,
    pub cost: Measurement,
}

/// The best of several runs.
pub struct Timing {
    pub milliseconds: f64,
    pub peak_bytes: u64,
}

pub struct Harness<'a> {
    arguments: &'a Arguments,
    sdk: Sdk,
    node: PathBuf,
    cilica: PathBuf,
}

impl<'a> Harness<'a> {
    pub fn prepare(arguments: &'a Arguments) -> Result<Self> {
        let (sdk, node) = (tools::dotnet()?, tools::node()?.join("node"));
        let cilica = match &arguments.cilica {
            Some(command) => command.clone(),
            None => {
                cargo("build --release --locked --package cilica").execute()?;
                target_folder().join("release/cilica")
            }
        };
        if arguments.chromium {
            tools::npm_packages().and_then(|_| tools::chromium())?;
        }
        let harness = Self { arguments, sdk, node, cilica };
        // Build times are for a changed program with the overlay cached.
        harness.cilica().arg("overlay").read()?;
        Ok(harness)
    }

    pub fn assembly(&self, source: &Path) -> Result<PathBuf> {
        cilica_sdk::compile_test_program(&self.sdk, &Cache::from_environment()?, source)
    }

    /// The milliseconds that the C# compiler takes over a source.
    pub fn time_uncached_assembly(&self, source: &Path) -> Result<f64> {
        let (folder, start) = (tempfile::tempdir()?, std::time::Instant::now());
        cilica_sdk::compile_test_program(&self.sdk, &Cache::at(folder.path())?, source)?;
        Ok(start.elapsed().as_secs_f64() * 1e3)
    }

    /// Writes `target/bench/NAME.BACK_END.wasm`, with `variant` before the extension.
    pub fn build(&self, assembly: &Path, back_end: &str, variant: &str, options: &[&str]) -> Result<Build> {
        let name = assembly.with_extension(format!("{back_end}{variant}.wasm"));
        let module = target_folder().join("bench").join(name.file_name().unwrap_or_default());
        let mut command = self.cilica();
        command.arg("build").arg(assembly).arg("-o").arg(&module).args(options).args(&self.arguments.build_options);
        command.args(["--backend", back_end]);
        if back_end == "llvm" {
            command.arg("--llvm").arg(tools::llvm()?);
            // Otherwise the time would be that of a cache hit.
            let objects = Cache::from_environment()?.root().join("llvm");
            if objects.exists() {
                std::fs::remove_dir_all(objects)?;
            }
        }
        let cost = measure(&mut command)?;
        Ok(Build { bytes: module.metadata()?.len(), module, cost })
    }

    /// What every other run must print.
    pub fn checksums(&self, assembly: &Path) -> Result<String> {
        self.sdk.dotnet().arg(assembly).arg(self.arguments.scale.to_string()).read()
    }

    /// The better of .NET's default and of optimising everything at once.
    pub fn time_native(&self, assembly: &Path, settings: &[(&str, &str)], checksums: &str) -> Result<f64> {
        let time = |tiered| {
            let mut command = self.native(assembly, tiered);
            command.envs(settings.iter().copied());
            self.time(command, checksums).map(|timing| timing.milliseconds)
        };
        Ok(time("1")?.min(time("0")?))
    }

    pub fn time_module(&self, engine: Engine, module: &Path, checksums: &str) -> Result<Timing> {
        let command = || self.module(engine, module);
        if engine == Engine::Wasmtime {
            // Fills the cache of machine code, so that Cranelift's memory is not counted as the program's.
            command().arg("1").read()?;
        }
        self.time(command(), checksums)
    }

    /// Runs a module, which may use the current folder.
    pub fn module(&self, engine: Engine, module: &Path) -> Command {
        let mut command = match engine {
            Engine::V8 => self.optimising_node(&checkout().join("js/run-wasi.mjs"), "--dir=."),
            Engine::Wasmtime => self.cilica(),
        };
        match engine {
            Engine::V8 => command.arg(module),
            Engine::Wasmtime => command.args(["run", "--dir=."]).arg(module).arg("--"),
        };
        command
    }

    pub fn native(&self, assembly: &Path, tiered: &str) -> Command {
        let mut command = self.sdk.dotnet();
        command.arg(assembly).env("DOTNET_TieredCompilation", tiered);
        command
    }

    /// `module` was built for JavaScript.
    pub fn time_chromium(&self, module: &Path, checksums: &str) -> Result<Timing> {
        let mut command = self.node(&checkout().join("js/tests/run-page.mjs"));
        command.arg(module);
        self.time(command, checksums)
    }

    pub fn time_mono(&self, launcher: &Path, assembly: &Path, checksums: &str) -> Result<Timing> {
        self.time(self.optimising_node(launcher, assembly), checksums)
    }

    fn time(&self, mut command: Command, checksums: &str) -> Result<Timing> {
        command.arg(self.arguments.scale.to_string());
        let mut best = Timing { milliseconds: f64::INFINITY, peak_bytes: 0 };
        for _ in 0..self.arguments.runs {
            let run = measure(&mut command)?;
            ensure!(run.stdout.trim() == checksums, "wrong checksums:\n{}dotnet gives:\n{checksums}", run.stdout);
            best.milliseconds = best.milliseconds.min(run.reported_milliseconds()?);
            best.peak_bytes = best.peak_bytes.max(run.peak_bytes);
        }
        Ok(best)
    }

    /// With V8's default tiers.
    pub fn node(&self, script: &Path) -> Command {
        let mut command = Command::new(&self.node);
        command.arg(script);
        command
    }

    pub fn optimising_node(&self, launcher: &Path, argument: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(&self.node);
        command.arg("--no-liftoff").arg(launcher).arg(argument);
        command
    }

    fn cilica(&self) -> Command {
        let mut command = Command::new(&self.cilica);
        command.env("DOTNET_ROOT", self.sdk.root());
        command
    }
}
