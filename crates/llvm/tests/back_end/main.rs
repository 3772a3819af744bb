//! IR in, module out. The tests need LLVM's tools and `node` on the path.

#[path = "../../../wasm/tests/back_end/differential.rs"]
mod differential;
#[path = "../../../wasm/tests/back_end/evaluate.rs"]
mod evaluate;
#[path = "../../../wasm/tests/back_end/generate.rs"]
mod generate;
mod hazards;
mod prims;
#[path = "../../../wasm/tests/back_end/support.rs"]
#[expect(dead_code, reason = "the direct back end's tests use the rest")]
mod support;

use std::path::Path;

use cilica_ir::Program;
use cilica_llvm::Llvm;
use cilica_sdk::Cache;
use cilica_wasm::Options;

const SEEDS: u64 = 150;

fn llvm(cache: &Path) -> Llvm {
    Llvm::find(None, Cache::at(cache).unwrap()).expect("`cargo xtask test` installs LLVM")
}

fn build(program: &Program, options: &Options) -> Vec<u8> {
    let module = llvm(tempfile::tempdir().unwrap().path()).build(program, options).unwrap();
    wasmparser::validate(&module).unwrap();
    module
}
