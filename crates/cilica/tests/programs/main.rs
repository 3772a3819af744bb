//! Compares every program in tests/programs and benches with `dotnet`.
//!
//! Tests are named `FOLDER/PROGRAM::VARIANT`, so `cargo test -p cilica --test programs -- stress/eh::O2` runs one.
//! `--include-ignored` adds the whole stress matrix, and LLVM's.

mod compiler;
mod library;
mod llvm;
mod program;
mod reflection;
mod sizes;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use libtest_mimic::{Arguments, Trial};

use program::{Engine, Program};

const STRESS_SEEDS: usize = 20;
const BENCHMARK_SCALE: &str = "1";

fn main() -> ExitCode {
    let programs = programs_in("tests/programs", "", &[]);
    let mut trials = Vec::new();
    for program in &programs {
        if reflection::covers(program) {
            trials.extend(reflection::trials(program));
            continue;
        }
        if library::covers(program) {
            trials.extend(library::trials(program));
            continue;
        }
        for level in ["O0", "O2", "Os"] {
            trials.push(agrees(program, level, &format!("-{level}"), Engine::Wasmtime));
        }
        trials.push(agrees(program, "node", "-O2", Engine::Node));
        trials.extend(llvm::trials(program));
    }
    for (index, program) in programs.iter().filter(|program| program.name.starts_with("stress/")).enumerate() {
        trials.extend(stress_matrix(program, index));
    }
    for benchmark in &programs_in("benches", "benches/", &[BENCHMARK_SCALE]) {
        // These need other arguments or a host, and `cargo xtask bench` checks their results.
        if ["benches/collector/", "benches/boundaries/"].iter().any(|folder| benchmark.name.starts_with(folder)) {
            continue;
        }
        if library::covers(benchmark) || benchmark.name.starts_with("benches/large/") {
            trials.push(agrees(benchmark, "node", "-O2", Engine::Node).with_ignored_flag(true));
            continue;
        }
        trials.push(agrees(benchmark, "O2", "-O2", Engine::Wasmtime));
        trials.extend(llvm::trials(benchmark));
    }

    let named = |name| programs.iter().find(|program| program.name == name).expect(name);
    trials.push(trial(named("apps/core-linq"), "deterministic", is_deterministic));
    trials.push(trial(named("stress/generics"), "deterministic", is_deterministic));
    trials.extend(sizes::trials(&programs));
    trials.push(compiler::trial());
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn programs_in(folder: &str, prefix: &str, arguments: &'static [&'static str]) -> Vec<Program> {
    let folder = support::in_checkout(folder);
    let paths = walkdir::WalkDir::new(&folder).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let program = |source: std::path::PathBuf| {
        let name = format!("{prefix}{}", source.strip_prefix(&folder).unwrap().with_extension("").display());
        Program { name, source, arguments }
    };
    paths
        .filter(|path| ["cs", "fs", "il"].iter().any(|kind| cilica_sdk::files::has_extension(path, kind)))
        .map(program)
        .collect()
}

/// By default each program runs under one setting of each mode; `index` spreads the settings over the programs.
fn stress_matrix(program: &Program, index: usize) -> Vec<Trial> {
    let stressed = |variant: String, options: String, is_sampled: bool| {
        agrees(program, &variant, &options, Engine::Wasmtime).with_ignored_flag(!is_sampled)
    };
    let mut trials = Vec::new();
    for (parity, level) in ["O0", "O2"].into_iter().enumerate() {
        trials.push(stressed(format!("gc-{level}"), format!("-{level} --stress gc"), index % 2 == parity));
        trials.push(stressed(format!("portable-{level}"), format!("-{level} --eh portable"), index % 2 != parity));
    }
    for seed in 1..=STRESS_SEEDS {
        trials.push(stressed(
            format!("opt-{seed:02}"),
            format!("--stress opt={seed}"),
            seed == index % STRESS_SEEDS + 1,
        ));
    }
    trials
}

fn trial(program: &Program, variant: &str, test: impl FnOnce(&Program) -> Result<()> + Send + 'static) -> Trial {
    let program = program.clone();
    Trial::test(format!("{}::{variant}", program.name), move || {
        test(&program).map_err(|error| format!("{error:#}").into())
    })
}

fn agrees(program: &Program, variant: &str, options: &str, engine: Engine) -> Trial {
    let (name, options) = (variant.to_owned(), format!("{options} --verify"));
    trial(program, variant, move |program| program.check(&program.build(support::cilica(), &name, &options)?, engine))
}

fn is_deterministic(program: &Program) -> Result<()> {
    let [one, four] = ["1", "4"].map(|threads| {
        let mut cilica = support::cilica();
        cilica.env("RAYON_NUM_THREADS", threads);
        program.build(cilica, &format!("threads-{threads}"), "-O2")
    });
    let (one, four) = (one?, four?);
    ensure!(fs::read(&one)? == fs::read(&four)?, "{} and {} differ", one.display(), four.display());
    Ok(())
}
