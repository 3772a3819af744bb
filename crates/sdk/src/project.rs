//! Builds a project with `dotnet build`.

use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, bail, ensure};

use crate::{Configuration, DOTNET_MAJOR, Sdk, files};

pub fn is_project_file(path: &Path) -> bool {
    ["csproj", "fsproj", "vbproj"].iter().any(|extension| files::has_extension(path, extension))
}

/// The one project file in `folder`.
pub fn find_project(folder: &Path) -> Result<PathBuf> {
    let mut projects = files::list(folder)?;
    projects.retain(|path| is_project_file(path));
    match &projects[..] {
        [project] => Ok(project.clone()),
        [] => bail!("{} holds no project file. Give a project, a .cs file or a .dll", folder.display()),
        _ => {
            let names: String = projects.iter().map(|path| format!("\n  {}", path.display())).collect();
            bail!("{} holds several projects. Give one of them:{names}", folder.display())
        }
    }
}

/// Returns the main assembly. The project itself decides whether that has a PDB.
pub fn build_project(sdk: &Sdk, project: &Path, configuration: Configuration) -> Result<PathBuf> {
    let configuration = if configuration == Configuration::Debug { "Debug" } else { "Release" };
    let answer = tempfile::NamedTempFile::new().context("cannot create a temporary file")?;
    let mut command = sdk.dotnet();
    command
        .arg("build")
        .arg(std::path::absolute(project)?)
        .args(["--configuration", configuration, "--disable-build-servers", "--verbosity", "quiet", "--tl:off"])
        .args(["-target:Build", "-property:CopyLocalLockFileAssemblies=true", "-getProperty:TargetPath"])
        .arg(format!("-getResultOutputFile:\"{}\"", answer.path().display()))
        .stdin(Stdio::null());
    let output = command.output().with_context(|| format!("cannot start {}", command.get_program().display()))?;
    let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(output.status.success(), "`dotnet build` failed on {}:\n{}", project.display(), log.trim_end());

    let assembly = PathBuf::from(std::fs::read_to_string(answer.path())?.trim());
    ensure!(
        assembly.is_file(),
        "{} has no single output. If it lists several TargetFrameworks, give the .dll built for net{DOTNET_MAJOR}.0",
        project.display(),
    );
    Ok(assembly)
}
