//! The LLVM back end: writes lowered IR as LLVM's text, compiles it with `opt` and `llc`, and links the objects.
//! See `docs/llvm.md`.

mod compile;
mod names;
mod partition;
mod text;
mod tools;

use std::path::Path;

use anyhow::Result;
use cilica_ir::Program;
use cilica_sdk::Cache;
use cilica_wasm::Options;
use rayon::prelude::*;

use names::Names;
use partition::CallGraph;
use text::Context;
use tools::Tool;

/// An installed LLVM, and the cache for what it compiles.
#[derive(Clone, Debug)]
pub struct Llvm {
    opt: Tool,
    llc: Tool,
    cache: Cache,
}

impl Llvm {
    /// Looks in `folder` and its `bin`, or else on `PATH`.
    pub fn find(folder: Option<&Path>, cache: Cache) -> Result<Self> {
        Ok(Self { opt: Tool::find("opt", folder)?, llc: Tool::find("llc", folder)?, cache })
    }

    /// Compiles a lowered program's modules in parallel, and links them with its data and the runtime.
    pub fn build(&self, program: &Program, options: &Options) -> Result<Vec<u8>> {
        let names = Names::new(program);
        let context = Context { program, names: &names, options };
        let modules = CallGraph::new(program).split(&names, options.optimize);
        // Collecting every result first makes the reported error the same on any number of threads.
        let objects: Vec<_> = modules.par_iter().with_max_len(1).map(|module| self.compile(&context, module)).collect();
        let mut objects: Vec<_> = objects.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        objects.push(self.builtins()?);
        Ok(cilica_wasm::link_objects(program, &objects, &|name| names.find(name), options)?)
    }

    /// Passes all of a lowered program's functions through LLVM's verifier. Gives the fault of each invalid module.
    pub fn verify(&self, program: &Program, options: &Options) -> Vec<String> {
        let names = Names::new(program);
        let context = Context { program, names: &names, options };
        let check = |module| {
            let text = text::module(&context, module)?;
            self.opt.run(&["-disable-verify", "-passes=verify", "-disable-output"], text.as_bytes())
        };
        let modules = CallGraph::new(program).split(&names, false);
        modules.par_iter().filter_map(|module| Some(format!("{:#}", check(module).err()?))).collect()
    }
}

/// All of a lowered program's functions, as the text of one module. It needs no LLVM.
pub fn to_text(program: &Program, options: &Options) -> Result<String> {
    let names = Names::new(program);
    text::module(&Context { program, names: &names, options }, &CallGraph::new(program).whole())
}
