//! IR in, module out. The tests that run modules need `node` on the path.

mod code;
mod differential;
mod evaluate;
mod generate;
mod linker;
mod opcodes;
mod scale;
mod support;
