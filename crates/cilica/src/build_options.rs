//! The options of every subcommand that compiles.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use cilica_compiler::{BackEnd, ExceptionModel, Level, Llvm, Options, Target};
use cilica_component::World;
use cilica_sdk::{Cache, Configuration};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::input::FrameworkOption;

#[derive(clap::Args)]
#[command(next_help_heading = "Build options")]
pub struct BuildOptions {
    /// The host; `js` also writes a loader and TypeScript declarations beside the module, and `component` is for WASI 0.2
    #[arg(long, value_name = "HOST", default_value = "wasi",
          value_parser = one_of(&[("wasi", Target::Wasi), ("js", Target::JavaScript), ("component", Target::Component)]))]
    pub target: Target,
    /// -O0 does not optimise, -O2 optimises for speed and -Os for size
    #[arg(short = 'O', value_name = "LEVEL", default_value = "2", overrides_with = "level",
          value_parser = one_of(&[("0", Level::O0), ("2", Level::O2), ("s", Level::Os)]))]
    level: Level,
    /// How exceptions unwind; `portable` runs on engines that lack exception handling, as jco does
    /// [default: portable for a component, otherwise native]
    #[arg(long = "eh", value_name = "MODEL", default_value = "native", hide_default_value = true,
          default_value_if("target", "component", "portable"),
          value_parser = one_of(&[("native", ExceptionModel::Native), ("portable", ExceptionModel::Portable)]))]
    exceptions: ExceptionModel,
    /// What turns the IR into WebAssembly; `llvm` takes much longer
    #[arg(long = "backend", value_name = "NAME", default_value = "direct", action = clap::ArgAction::Set,
          value_parser = one_of(&[("direct", false), ("llvm", true)]))]
    uses_llvm: bool,
    /// The folder with LLVM's `opt` and `llc` [default: search PATH]
    #[arg(long = "llvm", value_name = "DIR")]
    llvm_folder: Option<PathBuf>,
    /// Set by `build --emit llvm-ir`.
    #[arg(skip)]
    pub emits_llvm_text: bool,
    /// Set a feature switch, or another of AppContext's settings
    #[arg(long = "feature", value_name = "NAME=VALUE", value_parser = parse_feature)]
    features: Vec<(String, String)>,
    /// Link a WebAssembly object or archive, whose functions [DllImport] may name
    #[arg(long = "link", value_name = "FILE")]
    links: Vec<PathBuf>,
    /// A WIT file or folder whose world the component implements; PATH::WORLD chooses among several
    #[arg(long = "wit", value_name = "PATH", value_parser = parse_world)]
    pub worlds: Vec<World>,
    /// Leave out function names and stack traces
    #[arg(long)]
    strip: bool,
    /// Read PDBs, write DWARF and a source map, and put lines in stack traces; with -O0, describe variables too
    #[arg(short = 'g')]
    debug: bool,
    #[command(flatten)]
    pub framework: FrameworkOption,
    /// The size of the shadow stack
    #[arg(long, value_name = "BYTES", default_value_t = Options::default().stack_size,
          value_parser = clap::value_parser!(u32).range(1 << 16..=1 << 30))]
    stack_size: u32,
    /// `gc[=N]` collects at every Nth allocation; `opt=SEED` randomises the optimiser's decisions
    #[arg(long, value_name = "MODE", value_parser = parse_stress)]
    stress: Vec<Stress>,
    /// Keep an assembly, NAMESPACE.*, a type or TYPE::MEMBER for reflection
    #[arg(long, value_name = "NAME")]
    keep: Vec<String>,
    /// Skip an optional pass
    #[arg(long = "disable", value_name = "PASS", value_delimiter = ',')]
    disabled: Vec<String>,
    /// Print the IR, after each pass, of the methods whose names contain this text
    #[arg(long, value_name = "METHOD")]
    dump: Option<String>,
    /// Verify the IR after each pass
    #[arg(long)]
    verify: bool,
    /// Print the time that each phase takes
    #[arg(long)]
    pub timings: bool,
    /// Print every warning, not just the first few
    #[arg(long)]
    pub all_warnings: bool,
}

#[derive(Clone, Copy)]
enum Stress {
    Collector { interval: u32 },
    Optimiser { seed: u64 },
}

impl BuildOptions {
    pub fn for_compiler(&self) -> Result<Options> {
        ensure!(self.worlds.is_empty() || self.target == Target::Component, "--wit needs --target component");
        let is_unmapped = self.debug && self.strip && self.target == Target::Component;
        ensure!(!is_unmapped, "-g with --strip leaves only a source map, and a component has none; drop one of them");
        let mut options = Options {
            back_end: self.back_end()?,
            target: self.target,
            level: self.level,
            exceptions: self.exceptions,
            features: self.features.clone(),
            links: self.links.clone(),
            strip: self.strip,
            debug: self.debug,
            stack_size: self.stack_size.next_multiple_of(16),
            keep: self.keep.clone(),
            disabled: self.disabled.clone(),
            dump: self.dump.clone(),
            verify: self.verify,
            ..Options::default()
        };
        for &stress in &self.stress {
            match stress {
                Stress::Collector { interval } => options.stress_gc = Some(interval),
                Stress::Optimiser { seed } => options.stress_opt = Some(seed),
            }
        }
        Ok(options)
    }

    /// How to compile a program that is given as source.
    pub fn configuration(&self) -> Configuration {
        match (self.debug, self.level) {
            (false, _) => Configuration::Release,
            (true, Level::O0) => Configuration::Debug,
            (true, _) => Configuration::ReleaseWithPdb,
        }
    }

    fn back_end(&self) -> Result<BackEnd> {
        if self.emits_llvm_text {
            return Ok(BackEnd::LlvmText);
        }
        if self.uses_llvm {
            return Ok(BackEnd::Llvm(Llvm::find(self.llvm_folder.as_deref(), Cache::from_environment()?)?));
        }
        ensure!(self.llvm_folder.is_none(), "--llvm only says where LLVM is; add --backend llvm to use it");
        Ok(BackEnd::Direct)
    }
}

fn one_of<T: Copy + Send + Sync>(choices: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name))
        .try_map(|text| choices.iter().find(|&&(name, _)| name == text).map(|&(_, value)| value).ok_or("unknown value"))
}

fn parse_world(text: &str) -> Result<World, std::convert::Infallible> {
    let (path, name) = text.split_once("::").map_or((text, None), |(path, name)| (path, Some(name.into())));
    Ok(World { path: path.into(), name })
}

fn parse_feature(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or("expected NAME=VALUE")?;
    Ok((name.into(), value.into()))
}

fn parse_stress(text: &str) -> Result<Stress, &'static str> {
    let stress = match text.split_once('=') {
        None if text == "gc" => Some(Stress::Collector { interval: 1 }),
        Some(("gc", interval)) => {
            interval.parse().ok().filter(|&n| n > 0).map(|interval| Stress::Collector { interval })
        }
        Some(("opt", seed)) => seed.parse().ok().map(|seed| Stress::Optimiser { seed }),
        _ => None,
    };
    stress.ok_or("expected gc, gc=N with N above 0, or opt=SEED with a whole number")
}
