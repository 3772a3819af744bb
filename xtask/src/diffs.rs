//! `cargo xtask diffs REV`: code size and compile cost of the working tree, against those of another commit.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cilica_sdk::{Cache, Sdk, files};

use crate::bench::measure::measure;
use crate::bench::table::Table;
use crate::process::{Execute, cargo, checkout, target_folder};
use crate::tools;

const DEFAULT_PROGRAMS: [&str; 2] = ["tests/programs/apps", "tests/programs/size"];
const TIMED_RUNS: usize = 3;

#[derive(clap::Args)]
pub struct Arguments {
    /// The commit to compare with, such as HEAD or main
    revision: String,
    /// C# programs [default: those in tests/programs/apps and tests/programs/size]
    programs: Vec<PathBuf>,
    /// Measure release builds of the compiler, not those of the dev profile
    #[arg(long)]
    release: bool,
    /// Count instructions with callgrind, which is slow but steady, instead of taking the best of three times
    #[arg(long)]
    instructions: bool,
    /// Options for `cilica build`, such as -Os
    #[arg(last = true)]
    build_options: Vec<String>,
}

/// One of the two compilers.
struct Side<'a> {
    name: &'static str,
    cilica: PathBuf,
    sdk: &'a Sdk,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut programs = arguments.programs.clone();
    for folder in DEFAULT_PROGRAMS.iter().filter(|_| arguments.programs.is_empty()) {
        programs
            .extend(files::list(&checkout().join(folder))?.into_iter().filter(|path| files::has_extension(path, "cs")));
    }
    let (sdk, cache) = (&tools::dotnet()?, Cache::from_environment()?);
    let base = Side { name: "base", cilica: build_revision(arguments)?, sdk };
    let diff =
        Side { name: "diff", cilica: build_compiler(cargo("build --locked"), &target_folder(), arguments)?, sdk };

    let unit = if arguments.instructions { "M instructions" } else { "ms" };
    let mut table = Table::default();
    let mut totals = [[0.0; 2]; 2];
    let mut add_row = |name: &str, measures: [[f64; 2]; 2]| {
        table.start_row();
        table.set("program", name);
        for (heading, [before, after]) in ["code bytes", unit].into_iter().zip(measures) {
            table.set(&format!("base {heading}"), format!("{before:.0}"));
            table.set(&format!("diff {heading}"), format!("{after:.0}"));
            table.set(&format!("change in {heading}"), format!("{:+.2}%", (after / before - 1.0) * 100.0));
        }
    };
    for program in &programs {
        let name = program.file_stem().unwrap_or_default().to_string_lossy();
        eprintln!("Measuring {name}");
        let assembly = cilica_sdk::compile_test_program(sdk, &cache, program)?;
        // An older compiler may lack what a newer program needs, but the working tree must build everything.
        let Ok(before) = base.build(&assembly, arguments).inspect_err(|error| eprintln!("Left out: {error:#}")) else {
            continue;
        };
        let after = diff.build(&assembly, arguments)?;
        let measures = [0, 1].map(|kind| [before[kind], after[kind]]);
        totals.as_flattened_mut().iter_mut().zip(measures.as_flattened()).for_each(|(total, part)| *total += part);
        add_row(&name, measures);
    }
    ensure!(totals[0][0] > 0.0, "{} builds none of the programs", arguments.revision);
    add_row("total", totals);
    let folder = diffs_folder();
    println!("{table}\nFor each method's change: cilica diff {0}/base/NAME.wasm {0}/diff/NAME.wasm", folder.display());
    Ok(())
}

fn diffs_folder() -> PathBuf {
    target_folder().join("diffs")
}

fn profile_folder(arguments: &Arguments) -> &'static str {
    if arguments.release { "release" } else { "debug" }
}

/// The checkout's build folder holds the intermediate files, so both sides share their compiled dependencies.
fn build_compiler(mut cargo: Command, outputs: &Path, arguments: &Arguments) -> Result<PathBuf> {
    cargo.args(["--package", "cilica"]).args(arguments.release.then_some("--release"));
    cargo.env("CARGO_TARGET_DIR", outputs).env("CARGO_BUILD_BUILD_DIR", target_folder()).execute()?;
    Ok(outputs.join(profile_folder(arguments)).join("cilica"))
}

fn build_revision(arguments: &Arguments) -> Result<PathBuf> {
    let git = |words: &[&str]| Command::new("git").current_dir(checkout()).args(words).read();
    let commit = git(&["rev-parse", "--verify", "--end-of-options", &format!("{}^{{commit}}", arguments.revision)])
        .with_context(|| format!("{} is not a commit of this repository", arguments.revision))?;
    let kept = diffs_folder().join(format!("cilica-{commit}-{}", profile_folder(arguments)));
    if kept.exists() {
        return Ok(kept);
    }
    fs::create_dir_all(diffs_folder())?;
    let scratch = tempfile::tempdir_in(diffs_folder())?;
    let (source, archive) = (scratch.path(), scratch.path().join("source.tar"));
    git(&["archive", "--output", &archive.to_string_lossy(), &commit])?;
    // New modification times make cargo rebuild what it has from any other commit.
    Command::new("tar").current_dir(source).arg("-xmf").arg(&archive).execute()?;
    // Another version keeps this commit's crates apart from the working tree's in the shared build folder.
    let manifest = source.join("Cargo.toml");
    let text = fs::read_to_string(&manifest)?;
    let version = text.lines().find(|line| line.starts_with("version = ")).context("the workspace has no version")?;
    fs::write(&manifest, text.replacen(version, "version = \"0.0.0\"", 1))?;
    let mut build = cargo("build");
    build.current_dir(source);
    let (built, copy) = (build_compiler(build, &source.join("target"), arguments)?, source.join("cilica"));
    fs::copy(built, &copy).and_then(|_| fs::rename(copy, &kept))?;
    Ok(kept)
}

impl Side<'_> {
    /// Each compiler uses the overlay that is built into it.
    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.env("DOTNET_ROOT", self.sdk.root()).env_remove("CILICA_OVERLAY");
        command
    }

    /// Gives the size of the code, and the cost of compiling it.
    fn build(&self, assembly: &Path, arguments: &Arguments) -> Result<[f64; 2]> {
        let module =
            diffs_folder().join(self.name).join(assembly.with_extension("wasm").file_name().unwrap_or_default());
        let build = |command: &mut Command| {
            measure(command.arg("build").arg(assembly).arg("-o").arg(&module).args(&arguments.build_options))
        };
        // The first build also compiles the overlay.
        let mut time = build(&mut self.command(&self.cilica))?.wall_time;
        let cost = if arguments.instructions {
            let mut valgrind = self.command(Path::new("valgrind"));
            valgrind.env("RAYON_NUM_THREADS", "1").args(["--tool=callgrind", "--callgrind-out-file=/dev/null"]);
            let log = build(valgrind.arg(&self.cilica))?.stderr;
            let count =
                log.lines().find_map(|line| line.split_once("Collected :")).context("callgrind gave no count")?;
            count.1.trim().parse::<f64>()? / 1e6
        } else {
            for _ in 0..TIMED_RUNS {
                time = time.min(build(&mut self.command(&self.cilica))?.wall_time);
            }
            time.as_secs_f64() * 1e3
        };
        let sizes = self.command(&self.cilica).args(["size", "--json"]).arg(&module).read()?;
        let code_bytes = serde_json::from_str::<serde_json::Value>(&sizes)?["code_bytes"].as_f64();
        Ok([code_bytes.context("`cilica size` gave no code_bytes")?, cost])
    }
}
