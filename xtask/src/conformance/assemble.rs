//! Turns a project into a cached folder of assemblies.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use cilica_sdk::{Cache, Sdk, files};

use super::child::{self, Server};
use super::project::Project;
use crate::process::checkout;

/// Sources of several megabytes take this long.
const COMPILE_LIMIT: Duration = Duration::from_secs(120);
/// The file that holds a compiler's complaint.
const REJECTION: &str = "rejection";

pub struct Assembler<'a> {
    sdk: &'a Sdk,
    cache: &'a Cache,
    ilasm: &'a Path,
    csharp: Server,
}

/// The command that compiles C# on request.
fn csharp_server(sdk: &Sdk, cache: &Cache) -> Result<Command> {
    let source = checkout().join("xtask/src/conformance/CompilerServer.cs");
    let mut command = sdk.dotnet();
    command.arg(cilica_sdk::compile_test_program(sdk, cache, &source)?).arg(sdk.reference_assemblies()?);
    command.env("DOTNET_TieredPGO", "0").env("DOTNET_gcConcurrent", "0").env("DOTNET_GCgen0size", "4000000");
    Ok(command)
}

impl<'a> Assembler<'a> {
    pub fn new(sdk: &'a Sdk, cache: &'a Cache, ilasm: &'a Path) -> Result<Self> {
        Ok(Self { sdk, cache, ilasm, csharp: Server::new(csharp_server(sdk, cache)?) })
    }

    /// The assembly, with its libraries beside it. An inner error is a compiler's first complaint.
    pub fn build(&mut self, project: &Project) -> Result<Result<PathBuf, String>> {
        let name = format!("{}.dll", project.assembly_name);
        let mut key = self.sdk.framework()?.key().with(&name).with(project.options.join(" "));
        key = key.with([u8::from(project.is_library)]);
        key = if project.is_il() { key.with_path(self.ilasm) } else { key.with(include_str!("CompilerServer.cs")) };
        for source in &project.sources {
            match files::read(source) {
                Ok(bytes) => key = key.with_path(source).with(bytes),
                Err(_) => return Ok(Err("a source file is missing".into())),
            }
        }
        let mut libraries = Vec::new();
        for reference in &project.references {
            match self.build(reference)? {
                Ok(library) => libraries.push(library),
                rejection => return Ok(rejection),
            }
        }
        key = libraries.iter().fold(key, |key, library| key.with_path(library));

        let entry = self.cache.entry("conformance-assemblies", &key, |folder| {
            for library in &libraries {
                for file in files::assemblies_in(files::folder_of(library))? {
                    fs::copy(&file, folder.join(file.file_name().unwrap_or_default()))?;
                }
            }
            let assembly = folder.join(&name);
            let complaint =
                if project.is_il() { self.il(project, &assembly)? } else { self.csharp(project, &assembly)? };
            if !complaint.is_empty() {
                fs::write(folder.join(REJECTION), complaint)?;
            }
            Ok(fs::write(assembly.with_extension("runtimeconfig.json"), cilica_sdk::runtime_config())?)
        })?;
        Ok(fs::read_to_string(entry.join(REJECTION)).ok().map_or_else(|| Ok(entry.join(name)), Err))
    }

    fn il(&self, project: &Project, assembly: &Path) -> Result<String> {
        let mut command = Command::new(self.ilasm);
        command.args(["-quiet", if project.is_library { "-dll" } else { "-exe" }]);
        command.arg(format!("-output:{}", assembly.display())).current_dir(files::folder_of(&project.sources[0]));
        let code = child::run(command.args(&project.sources), files::folder_of(assembly), COMPILE_LIMIT)?;
        Ok(if code == Some(0) && assembly.exists() { String::new() } else { "ilasm rejects it".into() })
    }

    fn csharp(&mut self, project: &Project, assembly: &Path) -> Result<String> {
        let mut arguments = project.options.clone();
        arguments.push(format!("-target:{}", if project.is_library { "library" } else { "exe" }));
        arguments.push(format!("-out:{}", assembly.display()));
        let libraries = files::assemblies_in(files::folder_of(assembly))?;
        arguments.extend(libraries.iter().map(|library| format!("-reference:{}", library.display())));
        arguments.extend(project.sources.iter().map(|source| source.display().to_string()));
        Ok(self.csharp.ask(&arguments, COMPILE_LIMIT)?.unwrap_or_else(|why| format!("the C# compiler {why}")))
    }
}
