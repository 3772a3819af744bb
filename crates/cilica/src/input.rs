//! Turns the INPUT of a command into the assemblies that the compiler reads.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cilica_compiler::Inputs;
use cilica_sdk::{Cache, Framework, OverlaySource, Sdk, files};

use crate::build_options::BuildOptions;
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct FrameworkOption {
    /// The shared framework to compile against [default: the SDK's newest]
    #[arg(long = "framework", value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Take the linux-x64 framework from NuGet, as is the default on other systems
    #[arg(long = "restore-framework", conflicts_with = "folder")]
    restores: bool,
}

impl FrameworkOption {
    pub fn open(&self, sdk: &Sdk) -> Result<Framework> {
        match &self.folder {
            Some(folder) => Framework::open(folder),
            None if cfg!(all(target_os = "linux", target_arch = "x86_64")) && !self.restores => sdk.framework(),
            None => cilica_sdk::restore_framework(sdk, &Cache::from_environment()?),
        }
    }
}

enum Kind {
    Assembly,
    Source,
    Project(PathBuf),
}

/// Finds the SDK, and has it compile the program and the overlay unless they are compiled already.
pub fn resolve(input: &Path, options: &BuildOptions, progress: &Progress) -> Result<Inputs> {
    let kind = classify(input)?;
    let sdk = Sdk::find()?;
    let framework = options.framework.open(&sdk)?;
    let cache = Cache::from_environment()?;

    let main = match kind {
        Kind::Assembly => input.to_owned(),
        Kind::Source => {
            progress.report("compiling C#", 0);
            let program = cilica_sdk::compile_source(&sdk, &cache, input, options.configuration())?;
            program.warnings.lines().for_each(|warning| progress.print(warning));
            program.assembly
        }
        Kind::Project(project) => {
            progress.report("dotnet build", 0);
            cilica_sdk::build_project(&sdk, &project, options.configuration())?
        }
    };
    let libraries = cilica_sdk::application_libraries(&main)?;

    progress.report("compiling the overlay", 0);
    let source = OverlaySource::from_environment()?.only(|assembly| options.target.takes_overlay(assembly));
    let overlays = source.compile(&sdk, &framework, &cache)?;
    Ok(Inputs {
        search_folders: vec![std::path::absolute(files::folder_of(&main))?],
        settings: cilica_sdk::application_settings(&main)?,
        main,
        libraries,
        framework: framework.folder().to_owned(),
        overlays: overlays.into_iter().map(|overlay| (overlay.target, overlay.assembly)).collect(),
    })
}

fn classify(input: &Path) -> Result<Kind> {
    let metadata = input.metadata().with_context(|| format!("cannot read {}", input.display()))?;
    Ok(if metadata.is_dir() {
        Kind::Project(cilica_sdk::find_project(input)?)
    } else if cilica_sdk::is_project_file(input) {
        Kind::Project(input.to_owned())
    } else if files::has_extension(input, "cs") {
        Kind::Source
    } else if files::has_extension(input, "dll") || files::has_extension(input, "exe") {
        Kind::Assembly
    } else {
        bail!(
            "{} is not a .NET assembly (.dll), a C# file (.cs), a project file or a project's folder",
            input.display()
        )
    })
}
