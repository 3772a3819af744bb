//! `cargo xtask fuzz`: compares generated programs with `dotnet`, and reduces those that differ. See `docs/testing.md`.

mod batch;
mod generate;
mod reduce;
mod syntax;

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use cilica_sdk::files;

use crate::process::{Execute, cargo, target_folder};
use crate::tools;
use batch::{Batch, Comparison, Program, Tools};
use syntax::Syntax;

/// Every batch is built at `-O2`, and then with one row of these, in turn. `#` becomes the batch's first seed.
const SETTINGS: [[&str; 3]; 4] = [
    ["-O0", "-Os --stress gc", "-O2 --stress opt=# --eh portable"],
    ["-Os", "-O0 --eh portable", "-O2 --stress opt=# --stress gc"],
    ["-O2 --eh portable", "-O0 --stress gc", "-Os --stress opt=#"],
    ["-Os --eh portable", "-O2 --stress gc", "-O2 --stress opt=#"],
];
const PROGRAMS_IN_CI: u32 = 30;

#[derive(clap::Args)]
pub struct Arguments {
    /// The first program's seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// How many programs to try
    #[arg(long, value_name = "N", default_value_t = 1000)]
    count: u32,
    /// How many programs share an assembly
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    batch: u32,
    /// Reduce at most this many of the programs that fail
    #[arg(long, value_name = "N", default_value_t = 3)]
    reduce: usize,
    /// Only print the programs, as one C# file
    #[arg(long)]
    print: bool,
    /// Test this command, instead of building one
    #[arg(long, value_name = "PATH")]
    cilica: Option<PathBuf>,
    /// Build with these options alone, instead of a spread of levels, stress modes and exception models
    #[arg(last = true)]
    build_options: Vec<String>,
}

/// What CI runs.
pub fn sample() -> Result<()> {
    let (count, cilica) = (PROGRAMS_IN_CI, Some(target_folder().join("debug/cilica")));
    run(&Arguments { seed: 1, count, batch: count, reduce: 0, print: false, cilica, build_options: Vec::new() })
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (first, size) = (u64::from(arguments.seed), u64::from(arguments.batch));
    let end = first + u64::from(arguments.count);
    if arguments.print {
        return Ok(std::io::stdout().write_all(batch::source(&programs(first..end)).0.as_bytes())?);
    }
    let cilica = match &arguments.cilica {
        Some(command) => command.clone(),
        None => cargo("build --locked --package cilica").execute().map(|()| target_folder().join("debug/cilica"))?,
    };
    let tools = Tools { sdk: tools::dotnet()?, node: tools::node()?.join("node"), cilica };
    let (mut compared, mut refused, mut failed) = (0, 0, 0);
    for start in (first..end).step_by(size as usize) {
        let seeds = start..end.min(start + size);
        let batch = Batch::new(&tools, programs(seeds.clone()))?;
        batch.refused.iter().for_each(|error| println!("the C# compiler refused {error}"));
        (compared, refused) = (compared + batch.programs.len(), refused + batch.refused.len());
        let spread = ["-O2"].iter().chain(&SETTINGS[(start / size) as usize % SETTINGS.len()]);
        let mut settings: Vec<_> = spread.map(|options| options.replace('#', &start.to_string())).collect();
        if !arguments.build_options.is_empty() {
            settings = vec![arguments.build_options.join(" ")];
        }
        let mut failures = BTreeMap::new();
        for options in &settings {
            let found = failures_of(&tools, &batch, options)?;
            println!("seeds {start} to {}, {options}: {} fail", seeds.end - 1, found.len());
            found.into_iter().for_each(|(name, symptom)| _ = failures.entry(name).or_insert((options, symptom)));
        }
        for program in &batch.programs {
            let Some((options, symptom)) = failures.get(&program.name) else { continue };
            failed += 1;
            println!("{} fails with {options}: {symptom}", program.name);
            save(program, options, "cs")?;
            if failed <= arguments.reduce {
                save(&reduced(&tools, program, options)?, options, "reduced.cs")?;
            }
        }
    }
    println!(
        "{compared} programs were compared with dotnet, and {failed} fail; the C# compiler refused {refused} more"
    );
    ensure!(failed == 0, "{failed} programs fail");
    ensure!(refused * 10 <= compared, "the generator writes too many programs that are not valid C#");
    Ok(())
}

fn programs(seeds: Range<u64>) -> Vec<Program> {
    seeds.map(|seed| Program { name: format!("P{seed}"), syntax: generate::program(seed) }).collect()
}

/// The programs that fail, by name. A failed build is blamed on the program that it names, or else found by halving.
fn failures_of(tools: &Tools, batch: &Batch, options: &str) -> Result<BTreeMap<String, String>> {
    let message = match batch.compare(options)? {
        Comparison::Ran(failures) => return Ok(failures),
        Comparison::NotBuilt(message) => message,
    };
    let programs = &batch.programs;
    let is_named = |program: &&Program| programs.len() == 1 || message.contains(&format!("]{}.", program.name));
    if let Some(culprit) = programs.iter().find(is_named) {
        return Ok(
            [(culprit.name.clone(), format!("{} (the rest of its batch did not run)", message.trim_end()))].into()
        );
    }
    for half in programs.chunks(programs.len().div_ceil(2).max(1)) {
        let failures = failures_of(tools, &Batch::new(tools, half.to_vec())?, options)?;
        if !failures.is_empty() {
            return Ok(failures);
        }
    }
    anyhow::bail!("a batch does not build with {options}, though each half of it does: {message}")
}

fn reduced(tools: &Tools, program: &Program, options: &str) -> Result<Program> {
    let fails = |candidates: &[Syntax]| {
        eprintln!("Reducing {}: trying {} candidates", program.name, candidates.len());
        let names = || (0..candidates.len()).map(|index| format!("C{index}"));
        let programs = names().zip(candidates).map(|(name, syntax)| Program { name, syntax: syntax.clone() });
        let failures = failures_of(tools, &Batch::new(tools, programs.collect())?, options)?;
        Ok(names().map(|name| failures.contains_key(&name)).collect())
    };
    Ok(Program { name: program.name.clone(), syntax: reduce::reduce(program.syntax.clone(), fails)? })
}

fn save(program: &Program, options: &str, extension: &str) -> Result<()> {
    let path = target_folder().join(format!("fuzz/{}.{extension}", program.name));
    let (source, _) = batch::source(std::slice::from_ref(program));
    files::write_atomically(&path, format!("// Fails with {options}\n{source}").as_bytes())?;
    println!("  wrote {}", path.display());
    Ok(())
}
