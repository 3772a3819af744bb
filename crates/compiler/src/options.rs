//! What a build is given, and what it gives back.

use std::path::PathBuf;
use std::time::Duration;

use cilica_import::interop::{Export, Import, JAVASCRIPT};
use cilica_llvm::Llvm;

/// The assemblies of one program.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// The assembly with the entry point.
    pub main: PathBuf,
    /// Libraries that the program's `.deps.json` names. An assembly's name is its file's stem.
    pub libraries: Vec<PathBuf>,
    /// Folders searched, in order, for a library that is neither listed nor in the framework.
    pub search_folders: Vec<PathBuf>,
    /// The shared framework's folder.
    pub framework: PathBuf,
    /// The compiled overlay: the name of each patched framework assembly, and the DLL that patches it.
    pub overlays: Vec<(String, PathBuf)>,
    /// The `configProperties` of the program's `.runtimeconfig.json`.
    pub settings: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    #[default]
    Wasi,
    JavaScript,
    /// The module is one that `cilica_component::wrap` takes.
    Component,
}

impl Target {
    /// Whether a build takes the overlay of this framework assembly.
    pub fn takes_overlay(self, assembly: &str) -> bool {
        match assembly {
            JAVASCRIPT => self == Self::JavaScript,
            "System.Net.Http" => self != Self::Wasi,
            _ => true,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    O0,
    #[default]
    O2,
    Os,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ExceptionModel {
    #[default]
    Native,
    Portable,
}

#[derive(Clone, Debug, Default)]
pub enum BackEnd {
    #[default]
    Direct,
    Llvm(Llvm),
    /// The output is LLVM's text, not a module.
    LlvmText,
}

#[derive(Clone, Debug)]
pub struct Options {
    pub back_end: BackEnd,
    pub target: Target,
    pub level: Level,
    pub exceptions: ExceptionModel,
    /// Settings and feature switches, which replace those of [`Inputs::settings`].
    pub features: Vec<(String, String)>,
    /// Objects and archives to link.
    pub links: Vec<PathBuf>,
    /// Leave out the name section, DWARF and stack traces.
    pub strip: bool,
    /// Read PDBs, and write DWARF and a source map.
    pub debug: bool,
    /// Bytes of shadow stack.
    pub stack_size: u32,
    /// Collect at every Nth allocation.
    pub stress_gc: Option<u32>,
    /// Randomise optional decisions from this seed.
    pub stress_opt: Option<u64>,
    /// What reflection must be able to reach, besides what the analysis finds.
    pub keep: Vec<String>,
    /// Optional passes to skip.
    pub disabled: Vec<String>,
    /// Print the IR of the methods whose names contain this text, after each pass.
    pub dump: Option<String>,
    /// Verify the IR after each pass.
    pub verify: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            back_end: BackEnd::default(),
            target: Target::default(),
            level: Level::default(),
            exceptions: ExceptionModel::default(),
            features: Vec::new(),
            links: Vec::new(),
            strip: false,
            debug: false,
            stack_size: 8 << 20,
            stress_gc: None,
            stress_opt: None,
            keep: Vec::new(),
            disabled: Vec::new(),
            dump: None,
            verify: false,
        }
    }
}

/// Told the current phase and how many methods it has finished, from any thread.
pub type Progress<'a> = &'a (dyn Fn(&'static str, usize) + Sync);

#[derive(Debug)]
pub struct Output {
    pub module: Vec<u8>,
    /// The module does not name it yet.
    pub source_map: Option<Vec<u8>>,
    /// The main assembly's name.
    pub assembly: &'static str,
    pub exports: Vec<Export>,
    /// The `[JSImport]`s that the module may have.
    pub imports: Vec<Import>,
    /// Reachable methods that throw when they are run, each with its cause, and PDBs that cannot be used.
    pub warnings: Vec<String>,
    pub timings: Vec<(&'static str, Duration)>,
}

/// A failed build. The text names the cause and the fix.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub String);
