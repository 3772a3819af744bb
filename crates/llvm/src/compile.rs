//! Turns one module into an object, or finds that in the cache.

use std::fs;
use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use cilica_ir::EntitySet;
use cilica_sdk::{Key, files};

use crate::Llvm;
use crate::partition::Module;
use crate::text::{self, Context};

const TARGET: &str = "-mattr=+exception-handling,+multivalue,+simd128,+tail-call";

/// Each verifies the text before anything else reads it, and the tools' own checks are off.
const OPTIMISE: &str = "-passes=verify,default<O2>";
const PROMOTE: &str = "-passes=verify,function(mem2reg)";

/// Sinking could choose between two wasm globals by address, and they have none.
const OPT: [&str; 3] = [TARGET, "-disable-verify", "-sink-common-insts=false"];

const LLC: [&str; 9] = [
    TARGET,
    "-disable-verify",
    "-filetype=obj",
    "-target-abi=experimental-mv",
    "-exception-model=wasm",
    "-wasm-enable-eh",
    "-wasm-use-legacy-eh=false",
    // The fast selector ignores `tail`.
    "-fast-isel=false",
    // Engines refuse tables of over 65,520 entries.
    "-max-jump-table-size=50000",
];

impl Llvm {
    /// `__stack_pointer` is stale in managed code, so no function may have a frame of LLVM's making. Our text needs
    /// none, but `opt` can change that; such a function is compiled again as it was written.
    pub(crate) fn compile(&self, context: &Context, module: &Module) -> Result<Vec<Vec<u8>>> {
        let optimize = context.options.optimize;
        let mut verbatim = EntitySet::new();
        verbatim.extend(module.verbatim.iter().copied().filter(|_| optimize));
        loop {
            let (mut objects, settled) = (Vec::new(), verbatim.iter().count());
            let passes = [if optimize { OPTIMISE } else { PROMOTE }, PROMOTE];
            for (part, passes) in
                module.divide(&verbatim).iter().zip(passes).filter(|part| !part.0.functions.is_empty())
            {
                let (object, warnings) = self.object(&text::module(context, part)?, passes, optimize)?;
                for name in warnings.lines().filter_map(function_with_frame) {
                    let is_new = context.names.find(name).is_some_and(|symbol| verbatim.insert(symbol));
                    ensure!(is_new, "LLVM gives `{name}` a stack frame of its own; use --backend direct");
                }
                objects.push(object);
            }
            if verbatim.iter().count() == settled {
                return Ok(objects);
            }
        }
    }

    /// What `llc` calls for operations that WebAssembly lacks.
    pub(crate) fn builtins(&self) -> Result<Vec<u8>> {
        Ok(self.object(&[text::TARGET, include_str!("builtins.ll")].concat(), PROMOTE, true)?.0)
    }

    /// The object, and `llc`'s warnings.
    fn object(&self, text: &str, passes: &str, optimize: bool) -> Result<(Vec<u8>, String)> {
        let level = if optimize { "-O2" } else { "-O0" };
        let (opt, llc) = ([&OPT[..], &[passes]].concat(), [&LLC[..], &[level]].concat());
        let versions = [self.opt.version.as_str(), &self.llc.version];
        let key = opt.iter().chain(&llc).chain(&versions).fold(Key::default().with(text), Key::with);
        let fill = |folder: &Path| {
            let bitcode = self.opt.run(&opt, text.as_bytes())?.stdout;
            let output = self.llc.run(&llc, &bitcode)?;
            fs::write(folder.join("module.o"), output.stdout)
                .and_then(|()| fs::write(folder.join("warnings.txt"), output.stderr))
                .with_context(|| format!("cannot write to {}", folder.display()))
        };
        let entry = self.cache.entry("llvm", &key, fill)?;
        let warnings = String::from_utf8_lossy(&files::read(&entry.join("warnings.txt"))?).into_owned();
        Ok((files::read(&entry.join("module.o"))?, warnings))
    }
}

/// Reads the warning that the attribute `warn-stack-size` asks for.
fn function_with_frame(warning: &str) -> Option<&str> {
    let (_, name) = warning.split_once("exceeds limit (0) in function '")?;
    Some(name.strip_suffix('\'').unwrap_or(name))
}
