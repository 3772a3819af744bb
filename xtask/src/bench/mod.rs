//! `cargo xtask bench`: speed, size, build time and memory, all from one run.

mod boundaries;
mod chart;
mod collector;
mod harness;
mod library;
pub mod measure;
mod start_up;
pub mod table;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use cilica_sdk::files;

use crate::process::checkout;
use chart::Chart;
use harness::{Build, Engine, Harness, Timing};
use table::Table;

/// The default is first.
const BACK_ENDS: [&str; 2] = ["direct", "llvm"];
/// Measured for its memory, and left out of the means.
const GARBAGE: &str = "garbage";
/// Native .NET is held to wasm's 128-bit vectors on this benchmark.
const SIMD: &str = "simd";
const CHROMIUM: &str = "Chromium";
const SIZES: &str = "size";
const LIBRARY: &str = "library";
const BOUNDARIES: &str = "boundaries";
const LARGE: &str = "large";
const COLLECTOR: &str = "collector";
const START_UP: &str = "start-up";

#[derive(clap::Args)]
pub struct Arguments {
    /// Benchmarks in benches/, or the tables `library`, `boundaries`, `large`, `collector`, `start-up` and `size` [default: all]
    names: Vec<String>,
    /// The amount of work, in percent
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    scale: u32,
    /// Report the best of this many runs
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The engines to run on
    #[arg(long = "engine", value_name = "ENGINE", value_delimiter = ',', default_values = ["v8", "wasmtime"])]
    engines: Vec<Engine>,
    /// The back ends to build with
    #[arg(long = "backend", value_name = "NAME", value_delimiter = ',', default_values = BACK_ENDS,
          value_parser = BACK_ENDS)]
    back_ends: Vec<String>,
    /// A Node script that runs `APP.dll ARGS` on Mono for WebAssembly, to time as a peer
    #[arg(long, value_name = "PATH")]
    mono: Option<PathBuf>,
    /// Also time the default back end's JavaScript target in Chromium
    #[arg(long)]
    chromium: bool,
    /// Draw the times of benches/ and benches/large in this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Measure this command, instead of building one in release
    #[arg(long, value_name = "PATH")]
    cilica: Option<PathBuf>,
    /// More options for `cilica build`
    #[arg(last = true)]
    build_options: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let benchmarks = sources_in("benches")?;
    for name in &arguments.names {
        let known: Vec<_> = benchmarks
            .keys()
            .map(String::as_str)
            .chain([LIBRARY, BOUNDARIES, LARGE, COLLECTOR, START_UP, SIZES])
            .collect();
        ensure!(known.contains(&name.as_str()), "there is no benchmark `{name}`; choose from {}", known.join(", "));
    }
    if let Some(launcher) = &arguments.mono {
        ensure!(launcher.is_file(), "--mono {} is not a file", launcher.display());
    }
    let is_chosen = |name: &str| arguments.names.is_empty() || arguments.names.iter().any(|chosen| chosen == name);
    let mut report = Report { arguments, harness: Harness::prepare(arguments)?, chart: Chart::default(), failures: 0 };

    let timed: Vec<_> = benchmarks.iter().filter(|(name, _)| is_chosen(name) && *name != GARBAGE).collect();
    if !timed.is_empty() {
        report.speed(&timed)?;
    }
    if is_chosen(LIBRARY) {
        for source in sources_in("benches/library")?.values() {
            report.library(source)?;
        }
    }
    if is_chosen(BOUNDARIES) {
        report.boundaries()?;
    }
    if is_chosen(LARGE) {
        report.speed(&sources_in("benches/large")?.iter().collect::<Vec<_>>())?;
    }
    if is_chosen(COLLECTOR) {
        report.collector()?;
    }
    if is_chosen(START_UP) {
        report.start_up()?;
    }
    if is_chosen(SIZES) {
        report.sizes()?;
    }
    if is_chosen(GARBAGE) {
        report.garbage(&benchmarks[GARBAGE])?;
    }
    if let Some(path) = &arguments.chart {
        files::write_atomically(path, report.chart.to_string().as_bytes())?;
    }
    ensure!(report.failures == 0, "{} measurements failed", report.failures);
    Ok(())
}

fn sources_in(folder: &str) -> Result<BTreeMap<String, PathBuf>> {
    let is_source = |path: &PathBuf| files::has_extension(path, "cs") || files::has_extension(path, "fs");
    let sources = files::list(&checkout().join(folder))?.into_iter().filter(is_source);
    Ok(sources.map(|path| (path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), path)).collect())
}

struct Report<'a> {
    arguments: &'a Arguments,
    harness: Harness<'a>,
    chart: Chart,
    failures: usize,
}

impl Report<'_> {
    fn speed(&mut self, benchmarks: &[(&String, &PathBuf)]) -> Result<()> {
        let mut table = Table::default();
        let mut ratios = BTreeMap::<String, Vec<f64>>::new();
        for &(name, source) in benchmarks {
            eprintln!("Measuring {name}");
            let assembly = self.harness.assembly(source)?;
            let checksums = self.harness.checksums(&assembly)?;
            table.start_row();
            table.set("benchmark", name);
            let mut native = self.harness.time_native(&assembly, &[], &checksums)?;
            table.set("native ms", native);
            if name == SIMD {
                let unrestricted = native;
                native = self.harness.time_native(&assembly, &[("DOTNET_EnableAVX2", "0")], &checksums)?;
                table.set("native ms", format!("{native} (any width: {unrestricted})"));
            }

            let mut record = |report: &mut Self, table: &mut Table, column: &str, timing: Option<Timing>| {
                // Times are whole milliseconds, so a tiny scale can report zero.
                let ratio = timing.as_ref().map(|timing| timing.milliseconds.max(1.0) / native.max(1.0));
                let heading = format!("{column} x");
                table.set(&format!("{column} ms"), cell(timing.as_ref().map(|timing| timing.milliseconds), 0));
                table.set(&heading, cell(ratio, 2));
                // A browser is many processes.
                if column != CHROMIUM {
                    table.set(&format!("{column} MB"), cell(timing.map(|timing| megabytes(timing.peak_bytes)), 0));
                }
                ratio.into_iter().for_each(|ratio| report.chart.add(name, column, ratio));
                ratios.entry(heading).or_default().extend(ratio);
            };
            for back_end in &self.arguments.back_ends {
                let build = self.attempt(|harness| harness.build(&assembly, back_end, "", &[]));
                for &engine in &self.arguments.engines {
                    let timing = self.time(engine, build.as_ref(), &checksums);
                    record(self, &mut table, &heading(back_end, engine.name()), timing);
                }
                set_build_cells(&mut table, back_end, build.as_ref());
            }
            if self.arguments.chromium {
                let timing = self.attempt(|harness| {
                    let build = harness.build(&assembly, BACK_ENDS[0], "-js", &["--target=js"])?;
                    harness.time_chromium(&build.module, &checksums)
                });
                record(self, &mut table, CHROMIUM, timing);
            }
            if let Some(launcher) = &self.arguments.mono {
                let timing = self.attempt(|harness| harness.time_mono(launcher, &assembly, &checksums));
                record(self, &mut table, "Mono", timing);
            }
        }

        table.start_row();
        table.set("benchmark", "geometric mean");
        for (heading, ratios) in ratios {
            let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
            table.set(&heading, cell((ratios.len() == benchmarks.len()).then_some(mean), 2));
        }
        let Arguments { scale, runs, .. } = self.arguments;
        println!("Scale {scale}%, best of {runs}. x is time over native time; MB is the process's peak.\n\n{table}");
        Ok(())
    }

    fn sizes(&mut self) -> Result<()> {
        let mut table = Table::default();
        for (name, source) in sources_in("tests/programs/size")? {
            let assembly = self.harness.assembly(&source)?;
            table.start_row();
            table.set("program", name);
            for back_end in &self.arguments.back_ends {
                let build = self.attempt(|harness| harness.build(&assembly, back_end, "-small", &["-Os", "--strip"]));
                set_build_cells(&mut table, back_end, build.as_ref());
            }
        }
        println!("Built from a DLL with -Os --strip.\n\n{table}");
        Ok(())
    }

    fn garbage(&mut self, source: &Path) -> Result<()> {
        let assembly = self.harness.assembly(source)?;
        let checksums = self.harness.checksums(&assembly)?;
        let mut table = Table::default();
        for back_end in &self.arguments.back_ends {
            let build = self.attempt(|harness| harness.build(&assembly, back_end, "", &[]));
            for &engine in &self.arguments.engines {
                let timing = self.time(engine, build.as_ref(), &checksums);
                table.start_row();
                table.set("engine", heading(back_end, engine.name()));
                table.set("ms", cell(timing.as_ref().map(|timing| timing.milliseconds), 0));
                table.set("peak MB", cell(timing.map(|timing| megabytes(timing.peak_bytes)), 0));
            }
        }
        let gigabytes = f64::from(self.arguments.scale) / 10.0;
        println!("{gigabytes} GB of garbage with 10 MB live. The peak includes the engine.\n\n{table}");
        Ok(())
    }

    fn time(&mut self, engine: Engine, build: Option<&Build>, checksums: &str) -> Option<Timing> {
        let module = &build?.module;
        self.attempt(|harness| harness.time_module(engine, module, checksums))
    }

    /// A failure costs its own cells and the exit code, not the rest of a long run.
    fn attempt<T>(&mut self, measurement: impl FnOnce(&Harness) -> Result<T>) -> Option<T> {
        let result = measurement(&self.harness).inspect_err(|error| eprintln!("error: {error:#}"));
        self.failures += usize::from(result.is_err());
        result.ok()
    }
}

fn set_build_cells(table: &mut Table, back_end: &str, build: Option<&Build>) {
    let mut set =
        |name, digits, value: fn(&Build) -> f64| table.set(&heading(back_end, name), cell(build.map(value), digits));
    set("module KB", 1, |build| build.bytes as f64 / 1e3);
    set("build s", 2, |build| build.cost.wall_time.as_secs_f64());
    set("build MB", 0, |build| megabytes(build.cost.peak_bytes));
}

/// The default back end goes unnamed.
fn heading(back_end: &str, name: &str) -> String {
    if back_end == BACK_ENDS[0] { name.to_owned() } else { format!("{back_end} {name}") }
}

fn cell(value: Option<f64>, digits: usize) -> String {
    value.map_or_else(|| "failed".to_owned(), |value| format!("{value:.digits$}"))
}

fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / 1e6
}
