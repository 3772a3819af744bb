//! The recorded budgets for `-Os --strip`. Lower one when its program shrinks.

use anyhow::{Result, ensure};
use libtest_mimic::Trial;

use crate::program::{Engine, Program};
use crate::{support, trial};

const BUDGETS: [(&str, u64); 7] = [
    ("size/hello", 12_000),
    ("size/collections", 56_000),
    ("size/format", 42_000),
    ("size/linq", 42_000),
    ("size/async", 120_000),
    ("size/regex", 320_000),
    ("size/json", 500_000),
];

pub fn trials(programs: &[Program]) -> impl Iterator<Item = Trial> {
    BUDGETS.into_iter().map(|(name, budget)| {
        let program = programs.iter().find(|program| program.name == name).expect(name);
        trial(program, "small", move |program| is_within(program, budget))
    })
}

fn is_within(program: &Program, budget: u64) -> Result<()> {
    let module = program.build(support::cilica(), "small", "-Os --strip")?;
    let bytes = module.metadata()?.len();
    ensure!(bytes <= budget, "{} has {bytes} bytes, more than its budget of {budget}", module.display());
    program.check(&module, Engine::Node)
}
