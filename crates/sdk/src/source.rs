//! Compiles a program that is one C# file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::csc::Csc;
use crate::{Cache, DOTNET_MAJOR, Key, Sdk, files};

const IMPLICIT_USINGS: &str = "global using System;
global using System.Collections.Generic;
global using System.IO;
global using System.Linq;
global using System.Net.Http;
global using System.Threading;
global using System.Threading.Tasks;
";

/// The C# compiler's error for a program without an entry point, which makes the file a library.
const NO_MAIN: &str = "error CS5001";

const INTEROP_SUPPORT: &str = "Microsoft.Interop.SourceGeneration";

/// A generator is slow to load, so it runs only if the source names an attribute that starts it.
const GENERATORS: [(&[&str], &[&str]); 5] = [
    (&["JsonSerializable"], &["System.Text.Json.SourceGeneration"]),
    (&["GeneratedRegex"], &["System.Text.RegularExpressions.Generator"]),
    (&["LibraryImport"], &["Microsoft.Interop.LibraryImportGenerator", INTEROP_SUPPORT]),
    (&["JSImport", "JSExport"], &["Microsoft.Interop.JavaScript.JSImportGenerator", INTEROP_SUPPORT]),
    (&["GeneratedCom"], &["Microsoft.Interop.ComInterfaceGenerator", INTEROP_SUPPORT]),
];

/// A compiled program, which `dotnet` can run too.
pub struct Program {
    pub assembly: PathBuf,
    /// The C# compiler's warnings; empty when the assembly came from the cache.
    pub warnings: String,
}

/// How source code is compiled to IL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Configuration {
    Release,
    ReleaseWithPdb,
    Debug,
}

struct Recipe {
    prelude: &'static str,
    options: Vec<String>,
    libraries: Vec<PathBuf>,
}

/// Compiles as a build of a new console project would.
pub fn compile_source(sdk: &Sdk, cache: &Cache, path: &Path, configuration: Configuration) -> Result<Program> {
    let (symbol, more): (_, &[&str]) = match configuration {
        Configuration::Release => ("RELEASE", &[]),
        Configuration::ReleaseWithPdb => ("RELEASE", &["-debug:portable"]),
        Configuration::Debug => ("DEBUG", &["-debug:portable", "-optimize-"]),
    };
    let mut symbols = format!("-define:{symbol};TRACE;NET;NETCOREAPP;NET{DOTNET_MAJOR}_0");
    symbols.extend((5..=DOTNET_MAJOR).map(|major| format!(";NET{major}_0_OR_GREATER")));
    symbols.extend(["1_0", "1_1", "2_0", "2_1", "2_2", "3_0", "3_1"].map(|old| format!(";NETCOREAPP{old}_OR_GREATER")));
    let options = [symbols.as_str(), "-nullable:annotations"].iter().chain(more).map(|&option| option.into()).collect();
    compile(sdk, cache, path, &files::read(path)?, &Recipe { prelude: IMPLICIT_USINGS, options, libraries: Vec::new() })
}

/// Compiles a test or benchmark: no implicit usings and no warnings. A line `// reference: PATH.dll` adds a
/// library from the SDK's folder. An `.fs` file is F#. An `.il` file goes to the `ilasm` that `CILICA_ILASM` names, or that is on `PATH`.
pub fn compile_test_program(sdk: &Sdk, cache: &Cache, path: &Path) -> Result<PathBuf> {
    let source = files::read(path)?;
    if files::has_extension(path, "il") {
        return assemble(cache, path, &source);
    }
    if files::has_extension(path, "fs") {
        return compile_fsharp(sdk, cache, path, &source);
    }
    let libraries = String::from_utf8_lossy(&source)
        .lines()
        .filter_map(|line| Some(sdk.folder().join(line.strip_prefix("// reference:")?.trim())))
        .collect();
    let recipe = Recipe { prelude: "", options: vec!["-warn:0".into()], libraries };
    Ok(compile(sdk, cache, path, &source, &recipe)?.assembly)
}

fn compile(sdk: &Sdk, cache: &Cache, path: &Path, source: &[u8], recipe: &Recipe) -> Result<Program> {
    let pack = sdk.reference_pack()?;
    // The path is part of the program: it names the assembly and fills `[CallerFilePath]`.
    let absolute = std::path::absolute(path)?;
    let key = Key::default().with_path(sdk.folder()).with_path(&pack).with_path(&absolute);
    let key = key.with(source).with(recipe.prelude).with(recipe.options.join(" "));
    let name = Path::new(path.file_name().context("a source file needs a name")?).with_extension("dll");

    let mut warnings = String::new();
    let entry = cache.entry("programs", &key, |folder| {
        let assembly = folder.join(&name);
        let mut csc = Csc::new(sdk, &assembly);
        csc.options(["-target:exe"]).options(&recipe.options);
        for reference in files::assemblies_in(&sdk.reference_assemblies()?)? {
            csc.path("-r:", &reference);
        }
        for library in &recipe.libraries {
            csc.path("-r:", library);
            fs::write(folder.join(library.file_name().unwrap_or_default()), files::read(library)?)?;
        }
        for generator in generators_for(source) {
            csc.path("-analyzer:", &pack.join(format!("analyzers/dotnet/cs/{generator}.dll")));
        }
        let prelude = folder.join("ImplicitUsings.cs");
        fs::write(&prelude, recipe.prelude)?;
        let subject = path.display().to_string();
        warnings = match csc.path("", &absolute).path("", &prelude).run(&subject) {
            Err(error) if error.to_string().contains(NO_MAIN) => csc.options(["-target:library"]).run(&subject),
            result => result,
        }?;
        ensure!(files::read(path)? == source, "{subject} changed while it was being compiled; build again");
        Ok(fs::write(assembly.with_extension("runtimeconfig.json"), runtime_config())?)
    })?;
    Ok(Program { assembly: entry.join(name), warnings })
}

fn compile_fsharp(sdk: &Sdk, cache: &Cache, path: &Path, source: &[u8]) -> Result<PathBuf> {
    const CORE: &str = "FSharp.Core.dll";
    let name = Path::new(path.file_name().context("a source file needs a name")?).with_extension("dll");
    let key = Key::default().with_path(sdk.folder()).with_path(&name).with(source);
    let entry = cache.entry("programs", &key, |folder| {
        let (assembly, tools) = (folder.join(&name), sdk.folder().join("FSharp"));
        fs::write(folder.join(CORE), files::read(&tools.join(CORE))?)?;
        let references = files::assemblies_in(&sdk.reference_assemblies()?)?.into_iter().chain([tools.join(CORE)]);
        let mut fsc = sdk.dotnet();
        fsc.arg(tools.join("fsc.dll"))
            .args(["--nologo", "--noframework", "--targetprofile:netcore", "--nocopyfsharpcore"])
            .args(["--optimize+", "--tailcalls+", "--target:exe"])
            .arg(format!("--out:{}", assembly.display()))
            .args(references.map(|reference| format!("-r:{}", reference.display())));
        let output = fsc.arg(path).output().context("cannot start the F# compiler")?;
        let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        ensure!(output.status.success(), "the F# compiler rejected {}:\n{}", path.display(), log.trim_end());
        Ok(fs::write(assembly.with_extension("runtimeconfig.json"), runtime_config())?)
    })?;
    Ok(entry.join(name))
}

fn assemble(cache: &Cache, path: &Path, source: &[u8]) -> Result<PathBuf> {
    let name = Path::new(path.file_name().context("a source file needs a name")?).with_extension("dll");
    let entry = cache.entry("programs", &Key::default().with_path(&name).with(source), |folder| {
        let assembly = folder.join(&name);
        let mut ilasm = std::process::Command::new(std::env::var_os("CILICA_ILASM").unwrap_or_else(|| "ilasm".into()));
        ilasm.arg("-quiet").arg(format!("-output:{}", assembly.display())).arg(path);
        let output = ilasm.output().context("cannot start ilasm; install Mono, or set CILICA_ILASM")?;
        let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        ensure!(output.status.success(), "ilasm rejected {}:\n{}", path.display(), log.trim_end());
        Ok(fs::write(assembly.with_extension("runtimeconfig.json"), runtime_config())?)
    })?;
    Ok(entry.join(name))
}

fn generators_for(source: &[u8]) -> Vec<&'static str> {
    // Dropping zero bytes lets ASCII names be found in UTF-16 too.
    let text: String = source.iter().filter(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect();
    let wanted = GENERATORS.iter().filter(|(attributes, _)| attributes.iter().any(|name| text.contains(name)));
    let mut generators: Vec<_> = wanted.flat_map(|(_, generators)| generators.iter().copied()).collect();
    generators.sort_unstable();
    generators.dedup();
    generators
}

/// The `.runtimeconfig.json` with which `dotnet` runs a program.
pub fn runtime_config() -> String {
    format!(
        r#"{{ "runtimeOptions": {{ "tfm": "net{DOTNET_MAJOR}.0",
    "framework": {{ "name": "Microsoft.NETCore.App", "version": "{DOTNET_MAJOR}.0.0" }},
    "configProperties": {{ "System.Globalization.Invariant": true }} }} }}
"#
    )
}
