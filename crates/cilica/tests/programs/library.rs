//! Programs that use much of the class library. They are large, so each runs only once by default.

use libtest_mimic::Trial;

use crate::program::{Engine, Program};
use crate::{agrees, llvm};

pub const VARIANTS: [(&str, &str); 6] = [
    ("O0", "-O0"),
    ("O2", "-O2"),
    ("Os", "-Os"),
    ("opt", "--stress opt=1"),
    ("gc", "--stress gc=1000"),
    ("portable", "--eh portable"),
];

/// Files are where the two hosts differ.
const ALSO_ON_WASMTIME: &str = "library/files::O2";

pub fn covers(program: &Program) -> bool {
    ["apps/bcl-", "library/", "benches/library/"].iter().any(|prefix| program.name.starts_with(prefix))
}

pub fn trials(program: &Program) -> Vec<Trial> {
    let mut trials = llvm::trials(program);
    for (variant, options) in VARIANTS {
        let trial = agrees(program, variant, options, Engine::Wasmtime);
        let is_sampled = trial.name() == ALSO_ON_WASMTIME;
        trials.push(trial.with_ignored_flag(!is_sampled));
        trials.push(
            agrees(program, &format!("node-{variant}"), options, Engine::Node).with_ignored_flag(variant != "O2"),
        );
    }
    trials
}
