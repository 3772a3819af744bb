//! Takes the linux-x64 framework from NuGet, for machines whose own framework is another.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use crate::{Cache, DOTNET_MAJOR, Framework, Key, Sdk};

const PACKAGE: &str = "Microsoft.NETCore.App.Runtime.linux-x64";

/// Restores the runtime pack of the SDK's own version into the cache, from the sources that the current folder has.
pub fn restore_framework(sdk: &Sdk, cache: &Cache) -> Result<Framework> {
    let reference_pack = sdk.reference_pack()?;
    let version = reference_pack.file_name().unwrap_or_default().to_string_lossy();
    let entry = cache.entry("frameworks", &Key::default().with(version.as_bytes()), |folder| {
        let project = folder.join("restore.csproj");
        fs::write(&project, project_text(&version))?;
        let mut command = sdk.dotnet();
        command
            .args(["restore", "--disable-build-servers", "--verbosity", "quiet", "--tl:off"])
            .arg(project)
            .env("RestoreRootConfigDirectory", std::env::current_dir()?)
            .stdin(Stdio::null());
        let output = command.output().with_context(|| format!("cannot start {}", command.get_program().display()))?;
        ensure!(
            output.status.success(),
            "cannot restore {PACKAGE} {version}. Add a package source that has it, or give --framework:\n{}",
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).trim_end(),
        );
        Ok(())
    })?;
    let library = format!("runtimes/linux-x64/lib/net{DOTNET_MAJOR}.0");
    Framework::open(&entry.join(PathBuf::from_iter(["packages", &PACKAGE.to_lowercase(), &version, &library])))
}

fn project_text(version: &str) -> String {
    format!(
        r#"<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>net{DOTNET_MAJOR}.0</TargetFramework>
    <RestorePackagesPath>packages</RestorePackagesPath>
    <NuGetAudit>false</NuGetAudit>
  </PropertyGroup>
  <ItemGroup><PackageDownload Include="{PACKAGE}" Version="[{version}]" /></ItemGroup>
</Project>"#
    )
}
