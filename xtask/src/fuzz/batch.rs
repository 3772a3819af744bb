//! Puts many programs in one assembly, so that each tool starts once for all of them, and compares their checksums.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use cilica_sdk::{Cache, Sdk};
use tempfile::TempDir;
use wait_timeout::ChildExt;

use super::syntax::{Syntax, indent};
use crate::process::{checkout, describe};

const PRELUDE: &str = include_str!("prelude.cs");
/// A run that prints nothing for this long is in an endless loop.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Tools {
    pub sdk: Sdk,
    pub node: PathBuf,
    pub cilica: PathBuf,
}

#[derive(Clone)]
pub struct Program {
    /// Its namespace.
    pub name: String,
    pub syntax: Syntax,
}

pub enum Comparison {
    /// The programs that differ from `dotnet`, by name, each with what cilica's module did.
    Ran(BTreeMap<String, String>),
    /// The compiler's message.
    NotBuilt(String),
}

/// Programs that have been compiled to IL and run by `dotnet`.
pub struct Batch<'a> {
    tools: &'a Tools,
    folder: TempDir,
    assembly: PathBuf,
    pub programs: Vec<Program>,
    /// The C# compiler's first error in each program that it refused.
    pub refused: Vec<String>,
    expected: Vec<String>,
}

/// One file that runs the programs in order, from the index that its argument gives. Also the first line of each.
pub fn source(programs: &[Program]) -> (String, Vec<usize>) {
    let (mut text, mut starts, mut calls) = (String::from(PRELUDE), Vec::new(), String::new());
    let mut lines = PRELUDE.lines().count();
    for (index, Program { name, syntax }) in programs.iter().enumerate() {
        let namespace = indent(&format!("namespace {name} {{\nusing static Code;\n{}}}", syntax.text()));
        starts.push(lines + 1);
        lines += namespace.lines().count();
        text += &namespace;
        calls += &format!("if (first <= {index}) Report(\"{name}\", {name}.Code.Run);\n");
    }
    let first = "int first = args.Length == 0 ? 0 : int.Parse(args[0]);";
    text += &indent(&format!("static class Runner {{\nstatic void Main(string[] args) {{\n{first}\n{calls}}}\n}}"));
    (text, starts)
}

impl<'a> Batch<'a> {
    pub fn new(tools: &'a Tools, mut programs: Vec<Program>) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let (path, cache) = (folder.path().join("fuzz.cs"), Cache::at(&folder.path().join("cache"))?);
        let mut refused = Vec::new();
        let assembly = loop {
            let (text, starts) = source(&programs);
            fs::write(&path, text)?;
            let errors = match cilica_sdk::compile_test_program(&tools.sdk, &cache, &path) {
                Ok(assembly) => break assembly,
                Err(error) => format!("{error:#}"),
            };
            let owner = |error: &str| {
                let line: usize = error.split_once("fuzz.cs(")?.1.split_once(',')?.0.parse().ok()?;
                starts.partition_point(|&start| start <= line).checked_sub(1)
            };
            let owners: BTreeMap<_, _> =
                errors.lines().rev().filter_map(|error| Some((owner(error)?, error))).collect();
            ensure!(!owners.is_empty(), "{errors}");
            refused
                .extend(owners.iter().rev().map(|(&index, error)| format!("{}: {error}", programs.remove(index).name)));
        };
        let mut batch = Self { tools, folder, assembly, programs, refused, expected: Vec::new() };
        batch.expected = batch.checksums(|| {
            let mut dotnet = tools.sdk.dotnet();
            // Unoptimised code is quicker to make, and the less likely to have a fault of its own.
            dotnet.env("DOTNET_JITMinOpts", "1").arg(&batch.assembly);
            dotnet
        })?;
        Ok(batch)
    }

    pub fn compare(&self, options: &str) -> Result<Comparison> {
        let module = self.folder.path().join("fuzz.wasm");
        let mut build = Command::new(&self.tools.cilica);
        build.env("DOTNET_ROOT", self.tools.sdk.root()).arg("build").arg(&self.assembly).arg("-o").arg(&module);
        let output = build.arg("--verify").args(options.split_whitespace()).output();
        let output = output.with_context(|| format!("cannot start `{}`", describe(&build)))?;
        let message = String::from_utf8_lossy(&output.stderr).into_owned();
        match output.status.code() {
            Some(0) => {}
            Some(2) => bail!("`{}` is wrong: {message}", describe(&build)),
            _ => return Ok(Comparison::NotBuilt(message)),
        }
        let actual = self.checksums(|| self.node(&module))?;
        let results = self.programs.iter().zip(self.expected.iter().zip(actual));
        let differing = results.filter(|(_, (expected, actual))| *expected != actual);
        let describe = |(program, (expected, actual)): (&Program, _)| {
            (program.name.clone(), format!("dotnet gives `{expected}`, and cilica `{actual}`"))
        };
        Ok(Comparison::Ran(differing.map(describe).collect()))
    }

    fn node(&self, module: &Path) -> Command {
        let mut node = Command::new(&self.tools.node);
        node.arg(checkout().join("js/run-wasi.mjs")).arg(module);
        node
    }

    /// A line for each program. After one that crashes or hangs, the rest run in a new process.
    fn checksums(&self, command: impl Fn() -> Command) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        while lines.len() < self.programs.len() {
            let [stdout, stderr] = run(command().arg(lines.len().to_string()))?;
            lines.extend(stdout.lines().map(str::to_owned));
            if lines.len() < self.programs.len() {
                lines.push(format!("no checksum: {}", stderr.lines().next().unwrap_or("it did not end")));
            }
        }
        Ok(lines)
    }
}

fn run(command: &mut Command) -> Result<[String; 2]> {
    let files = [tempfile::tempfile()?, tempfile::tempfile()?];
    command.stdin(Stdio::null()).stdout(files[0].try_clone()?).stderr(files[1].try_clone()?);
    let mut child = command.spawn().with_context(|| format!("cannot start `{}`", describe(command)))?;
    let mut printed = 0;
    while child.wait_timeout(PATIENCE)?.is_none() {
        if std::mem::replace(&mut printed, files[0].metadata()?.len()) == printed {
            child.kill()?;
        }
    }
    let [stdout, stderr] = files.map(|mut file| {
        let mut bytes = Vec::new();
        file.rewind().and_then(|()| file.read_to_end(&mut bytes)).map(|_| String::from_utf8_lossy(&bytes).into_owned())
    });
    Ok([stdout?, stderr?])
}
