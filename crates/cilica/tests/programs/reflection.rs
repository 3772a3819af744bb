//! Programs that reflect. They are large, so only a sample of their matrix runs by default.

use std::fs;

use anyhow::{Result, ensure};
use libtest_mimic::Trial;

use crate::library::VARIANTS;
use crate::program::{Engine, Program};
use crate::{agrees, is_deterministic, llvm, support, trial};

const SAMPLE: [&str; 17] = [
    "reflection/walkers::node-O0",
    "reflection/corners::node-O0",
    "reflection/members::node-Os",
    "reflection/calls::node-O2",
    "reflection/dynamic::node-O0",
    "reflection/serializers::node-O0",
    "reflection/kept::node-O0",
    "reflection/services::node-O0",
    "reflection/rarities::node-O0",
    "reflection/libraries::node-O0",
    "apps/reflect-members::node-gc",
    "apps/reflect-json::node-O2",
    "apps/reflect-expressions::node-O0",
    "apps/lib-di::node-O0",
    "apps/lib-commandline::node-O0",
    "apps/lib-newtonsoft::node-O0",
    "apps/fsharp-printf::node-O0",
];

/// The program that needs `--keep`, with values of each form.
const KEPT: &str = "reflection/kept";
const KEEP: &str = "--keep System.Half --keep System.Text.Rune::IsLetter --keep Tools::Show[System.UInt128]";

pub fn covers(program: &Program) -> bool {
    ["reflection/", "apps/reflect-", "apps/lib-", "apps/fsharp-"].iter().any(|prefix| program.name.starts_with(prefix))
}

pub fn trials(program: &Program) -> Vec<Trial> {
    let is_kept = program.name == KEPT;
    let mut trials = if is_kept { Vec::new() } else { llvm::trials(program) };
    for (variant, options) in VARIANTS {
        let options = if is_kept { format!("{options} {KEEP}") } else { options.to_owned() };
        let trial = agrees(program, &format!("node-{variant}"), &options, Engine::Node);
        let is_sampled = SAMPLE.contains(&trial.name());
        trials.push(trial.with_ignored_flag(!is_sampled));
    }
    trials.push(trial(program, "deterministic", is_deterministic).with_ignored_flag(true));
    trials.extend(is_kept.then(|| trial(program, "names-the-option", names_the_option)));
    trials
}

fn names_the_option(program: &Program) -> Result<()> {
    let module = program.build(support::cilica(), "unkept", "-O0")?;
    let output = support::run(support::node().arg(&module), "").stdout;
    for value in ["System.Half, System.Private.CoreLib", "System.UInt128, System.Private.CoreLib"] {
        ensure!(output.contains(&format!("Build with --keep '{value}")), "no advice to keep {value} in:\n{output}");
    }
    fs::remove_file(module)?;
    let refusal = program.build(support::cilica(), "unkept", "-O0 --keep No.Such").err().map(|error| error.to_string());
    ensure!(refusal.is_some_and(|text| text.contains("--keep 'No.Such' matches nothing")), "a wrong name was accepted");
    Ok(())
}
