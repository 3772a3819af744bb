//! IR in, module out. The tests that run modules need `node` on the path.

mod code;
mod differential;
mod evaluate;
mod generate;
mod linker;
mod opcodes;
mod scale;
mod support;

use support::build;

/// How many functions `differential` generates. The LLVM back end shares that test.
const SEEDS: u64 = 600;
