//! Runs one test under `dotnet` and under cilica, and compares them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use cilica_sdk::{Cache, Key, Sdk, files};

use super::Arguments;
use super::assemble::Assembler;
use super::child::{self, Server};
use super::report::{Status, Verdict};
use super::suite::Test;
use crate::process::{Execute, cargo, checkout, target_folder};
use crate::tools;

/// The exit codes of a process that is interrupted or terminated.
const STOPPED: [i32; 2] = [130, 143];
const CAUSE_CHARACTERS: usize = 240;

/// What all the tests of a run share.
pub struct Bench<'a> {
    arguments: &'a Arguments,
    sdk: Sdk,
    cache: Cache,
    cilica: PathBuf,
    ilasm: PathBuf,
    node: PathBuf,
    /// Everything but the test that a verdict depends on.
    key: Key,
}

impl<'a> Bench<'a> {
    pub fn new(arguments: &'a Arguments) -> Result<Self> {
        let sdk = tools::dotnet()?;
        let cilica = match &arguments.cilica {
            Some(path) => std::path::absolute(path)?,
            None => cargo("build --locked --release --package cilica")
                .execute()
                .map(|()| target_folder().join("release/cilica"))?,
        };
        let ilasm = arguments.ilasm.as_ref().map_or_else(tools::ilasm, |path| Ok(std::path::absolute(path)?))?;
        // The overlay's paths hold the hash of its source.
        let overlay = Command::new(&cilica).env("DOTNET_ROOT", sdk.root()).arg("overlay").read()?;
        let key = Key::default().with(files::read(&cilica)?).with(overlay).with(arguments.options.join(" "));
        Ok(Self { arguments, sdk, cache: Cache::from_environment()?, cilica, ilasm, node: tools::node()?, key })
    }

    pub fn judge(&self) -> Result<Judge<'_>> {
        let mut node = Command::new(self.node.join("node"));
        node.arg(checkout().join("xtask/src/conformance/engine-server.mjs"));
        let assembler = Assembler::new(&self.sdk, &self.cache, &self.ilasm)?;
        Ok(Judge { bench: self, assembler, engine: Server::new(node) })
    }

    fn limit(&self) -> Duration {
        Duration::from_secs(self.arguments.timeout)
    }

    /// A folder with the `stdout` of `dotnet` and, if it ended in time, its `code`.
    fn oracle(&self, assembly: &Path, arguments: &[String]) -> Result<PathBuf> {
        let key = Key::default().with_path(assembly).with(self.arguments.timeout.to_le_bytes());
        let key = arguments.iter().fold(key, Key::with);
        self.cache.entry("conformance-oracle", &key, |folder| {
            let empty = tempfile::tempdir()?;
            let mut dotnet = self.sdk.dotnet();
            dotnet.env("DOTNET_EnableDiagnostics", "0").current_dir(&empty).arg(assembly).args(arguments);
            if let Some(code) = child::run(&mut dotnet, folder, self.limit())? {
                ensure!(!STOPPED.contains(&code), "dotnet was stopped from outside");
                fs::write(folder.join("code"), code.to_string())?;
            }
            Ok(())
        })
    }
}

/// One worker, with its own servers.
pub struct Judge<'a> {
    bench: &'a Bench<'a>,
    assembler: Assembler<'a>,
    engine: Server,
}

impl Judge<'_> {
    pub fn decide(&mut self, test: &Test) -> Result<Verdict> {
        let bench = self.bench;
        let skipped = |cause| Ok(Verdict { status: Status::Skipped, cause, files: String::new() });
        let assembly = match self.assembler.build(&test.project)? {
            Ok(assembly) => assembly,
            Err(complaint) => return skipped(format!("does not compile: {complaint}")),
        };
        let oracle = bench.oracle(&assembly, &test.project.arguments)?;
        let Ok(code) = fs::read_to_string(oracle.join("code")) else {
            return skipped("runs out of time under dotnet".into());
        };
        if bench.arguments.passing_code.is_some_and(|passing| passing.to_string() != code) {
            return skipped("fails under dotnet".into());
        }

        let entry = bench.cache.entry("conformance-verdicts", &bench.key.clone().with_path(&oracle), |folder| {
            let (status, cause) = self.compare((&assembly, &test.project.arguments), &oracle, &code, folder)?;
            if status != Status::Passed {
                std::os::unix::fs::symlink(&assembly, folder.join("assembly"))?;
                std::os::unix::fs::symlink(oracle.join("stdout"), folder.join("expected"))?;
            } else {
                fs::remove_file(folder.join("stdout"))?;
            }
            let cause: String = cause.chars().filter(|c| !c.is_control()).take(CAUSE_CHARACTERS).collect();
            Ok(fs::write(folder.join("verdict"), format!("{status}\t{cause}\t"))?)
        })?;
        format!("{}{}", fs::read_to_string(entry.join("verdict"))?, entry.display()).parse()
    }

    fn compare(
        &mut self,
        (assembly, arguments): (&Path, &[String]),
        oracle: &Path,
        expected: &str,
        folder: &Path,
    ) -> Result<(Status, String)> {
        let bench = self.bench;
        let (scratch, empty) = (tempfile::tempdir()?, tempfile::tempdir()?);
        let module = scratch.path().join("test.wasm");
        let text = |name| fs::read(folder.join(name)).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());

        let mut cilica = Command::new(&bench.cilica);
        // The tests run side by side already.
        cilica.env("DOTNET_ROOT", bench.sdk.root()).env("RAYON_NUM_THREADS", "1").arg("build").arg(assembly);
        match child::run(cilica.arg("-o").arg(&module).args(&bench.arguments.options), folder, bench.limit())? {
            Some(0) => fs::rename(folder.join("stderr"), folder.join("warnings"))?,
            Some(code) => {
                ensure!(!STOPPED.contains(&code), "cilica was stopped from outside");
                return Ok((Status::Failed, format!("build: {}", gist(&text("stderr")?))));
            }
            None => return Ok((Status::Failed, "the build ran out of time".into())),
        }

        let request = [&*module, folder, empty.path()].map(|path| path.display().to_string());
        let code = match self.engine.ask(&[&request, arguments].concat(), bench.limit())? {
            Ok(code) => code,
            Err(why) => return Ok((Status::Failed, format!("the module {why}"))),
        };
        if code != expected {
            let clues = [text("stderr")?, text("warnings")?];
            let clue = clues.iter().map(|clue| gist(clue)).find(|clue| !clue.is_empty());
            return Ok((Status::Failed, clue.unwrap_or_else(|| format!("exits with {code}, not {expected}"))));
        }
        if fs::read(folder.join("stdout"))? == fs::read(oracle.join("stdout"))? {
            return Ok((Status::Passed, String::new()));
        }
        // A suite with a passing code judges itself, and its tests print times, addresses and stack traces.
        let status = if bench.arguments.passing_code.is_some() { Status::Differs } else { Status::Failed };
        Ok((status, "prints something else".into()))
    }
}

/// A message's first two lines, since the second may hold a panic's text or a trap's function.
fn gist(message: &str) -> String {
    message.lines().map(str::trim).filter(|line| !line.is_empty()).take(2).collect::<Vec<_>>().join(" ")
}
