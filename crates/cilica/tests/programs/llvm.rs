//! The LLVM back end. It is slow, so only a sample of its matrix runs by default.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Result, ensure};
use libtest_mimic::Trial;

use crate::program::{Engine, Program};
use crate::{agrees, support, trial};

const SAMPLE: [&str; 9] = [
    "stress/eh::llvm-O0",
    "stress/eh::llvm-Os",
    "stress/eh::llvm-portable-O2",
    "stress/roots::llvm-gc-O2",
    "stress/locals::llvm-gc-O0",
    "stress/arith::llvm-O2",
    "apps/core-linq::llvm-O2",
    "overlay/console::llvm-node",
    "benches/simd::llvm-O2",
];

pub fn trials(program: &Program) -> Vec<Trial> {
    let mut variants = vec![("O0", "-O0"), ("O2", "-O2"), ("Os", "-Os"), ("node", "-O2")];
    if program.name.starts_with("stress/") {
        variants.extend([("gc-O0", "-O0 --stress gc"), ("gc-O2", "-O2 --stress gc")]);
        variants.extend([("portable-O2", "-O2 --eh portable"), ("opt-01", "--stress opt=1")]);
    }
    let mut trials = Vec::new();
    for (variant, options) in variants {
        let engine = if variant == "node" { Engine::Node } else { Engine::Wasmtime };
        let trial = agrees(program, &format!("llvm-{variant}"), &format!("{options} --backend llvm"), engine);
        let is_sampled = SAMPLE.contains(&trial.name());
        trials.push(trial.with_ignored_flag(!is_sampled));
    }
    if program.name == "apps/core-interpreter" {
        trials.push(trial(program, "llvm-allocas", reads_every_alloca));
    }
    trials
}

fn reads_every_alloca(program: &Program) -> Result<()> {
    let text = fs::read_to_string(program.build(support::cilica(), "llvm-text", "-O0 --emit llvm-ir")?)?;
    let mut count = 0;
    for function in text.split("\ndefine ").skip(1) {
        let allocas = function.lines().filter_map(|line| Some(line.trim().split_once(" = alloca ")?.0));
        let loads = function.lines().filter_map(|line| line.split_once(" = load ")?.1.split_once(", ptr "));
        let read: BTreeSet<&str> = loads.map(|(_, pointer)| pointer).collect();
        for alloca in allocas {
            ensure!(read.contains(alloca), "{alloca} is never read in {function}");
            count += 1;
        }
    }
    ensure!(count > 100, "the program has only {count} allocas");
    Ok(())
}
