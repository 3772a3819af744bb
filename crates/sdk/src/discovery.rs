//! Finds an installed .NET SDK.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::{DOTNET_MAJOR, Framework, files};

const SYSTEM_ROOTS: [&str; 7] = [
    "/usr/share/dotnet",
    "/usr/lib/dotnet",
    "/usr/lib64/dotnet",
    "/usr/local/share/dotnet",
    "/opt/dotnet",
    "/opt/homebrew/opt/dotnet/libexec",
    "/snap/dotnet-sdk/current",
];

#[derive(Clone, Debug)]
pub struct Sdk {
    root: PathBuf,
    folder: PathBuf,
}

impl Sdk {
    /// Looks in `DOTNET_ROOT`, then beside each `dotnet` on `PATH`, then in the usual places.
    pub fn find() -> Result<Self> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let on_path = std::iter::once_with(|| which::which_all("dotnet").into_iter().flatten())
            .flatten()
            .filter_map(|program| Some(program.canonicalize().ok()?.parent()?.to_owned()));
        let roots = variable("DOTNET_ROOT")
            .into_iter()
            .chain(on_path)
            .chain(variable("CONDA_PREFIX").map(|prefix| prefix.join("lib/dotnet")))
            .chain(dirs::home_dir().map(|home| home.join(".dotnet")))
            .chain(SYSTEM_ROOTS.map(PathBuf::from));
        Self::find_in(roots)
    }

    /// The newest supported SDK of the first root that has one.
    pub fn find_in(roots: impl IntoIterator<Item = PathBuf>) -> Result<Self> {
        let mut searched = String::new();
        for root in roots {
            let root = std::path::absolute(root)?;
            if let Some(folder) = newest_version(&root.join("sdk"), "Roslyn/bincore/csc.dll") {
                return Ok(Self { root, folder });
            }
            searched += &format!("\n  {}", root.display());
            for other in files::list(&root.join("sdk")).unwrap_or_default() {
                searched += &format!(" (has {})", other.file_name().unwrap_or_default().display());
            }
        }
        bail!(
            "no .NET {DOTNET_MAJOR} SDK was found. Install it, then put `dotnet` on PATH or set DOTNET_ROOT to its \
             folder. Looked in:{searched}"
        )
    }

    /// The folder that `DOTNET_ROOT` would name.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// `sdk/VERSION` under the root.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The newest supported shared framework of this installation.
    pub fn framework(&self) -> Result<Framework> {
        Framework::open(&self.component("shared/Microsoft.NETCore.App", "System.Private.CoreLib.dll")?)
    }

    pub(crate) fn reference_pack(&self) -> Result<PathBuf> {
        self.component("packs/Microsoft.NETCore.App.Ref", "ref")
    }

    /// The folder of the assemblies that programs are compiled against.
    pub fn reference_assemblies(&self) -> Result<PathBuf> {
        Ok(self.reference_pack()?.join(format!("ref/net{DOTNET_MAJOR}.0")))
    }

    fn component(&self, versions: &str, marker: &str) -> Result<PathBuf> {
        let versions = self.root.join(versions);
        newest_version(&versions, marker).with_context(|| {
            format!("{} has no version {DOTNET_MAJOR}; reinstall the .NET {DOTNET_MAJOR} SDK", versions.display())
        })
    }

    /// The `dotnet` command, with its banner, telemetry and update checks off.
    pub fn dotnet(&self) -> Command {
        let mut command = Command::new(self.root.join("dotnet"));
        command
            .env("DOTNET_ROOT", &self.root)
            .env("DOTNET_NOLOGO", "1")
            .env("DOTNET_CLI_TELEMETRY_OPTOUT", "1")
            .env("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1")
            .env("DOTNET_GENERATE_ASPNET_CERTIFICATE", "0")
            // Without this, .NET refuses to start where ICU is not installed.
            .env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
        command
    }
}

/// The newest supported version's folder that holds `marker`; uninstallers leave empty ones behind.
fn newest_version(versions: &Path, marker: &str) -> Option<PathBuf> {
    let folders = files::list(versions).ok()?.into_iter().filter(|folder| folder.join(marker).exists());
    let supported = folders.filter_map(|folder| {
        let name = folder.file_name()?.to_str()?;
        let release = name.split('-').next()?;
        let numbers: Vec<u32> = release.split('.').map(|number| number.parse().ok()).collect::<Option<_>>()?;
        let is_final = release == name;
        (numbers[0] == DOTNET_MAJOR).then_some((numbers, is_final, folder))
    });
    supported.max().map(|(.., folder)| folder)
}
