//! One C# or IL program, and its comparison with `dotnet`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::support::{self, CACHE, Outcome, SDK};

const STDERR_LINES_SHOWN: usize = 30;

#[derive(Clone, Copy)]
pub enum Engine {
    Wasmtime,
    Node,
}

#[derive(Clone)]
pub struct Program {
    /// Such as `stress/eh`.
    pub name: String,
    pub source: PathBuf,
    pub arguments: &'static [&'static str],
}

impl Program {
    /// The module stays under `target/tmp/programs`, for a look after a failure.
    pub fn build(&self, mut cilica: Command, variant: &str, options: &str) -> Result<PathBuf> {
        let module = support::scratch().join(format!("programs/{}.{variant}.wasm", self.name));
        cilica.arg("build").arg(self.assembly()?).arg("-o").arg(&module).args(options.split(' '));
        let Outcome { code, stderr, .. } = support::run(&mut cilica, "");
        ensure!(code == 0, "{cilica:?} exited with {code}:\n{stderr}");
        Ok(module)
    }

    /// Fails unless the module gives the stdout and exit code of `dotnet`.
    pub fn check(&self, module: &Path, engine: Engine) -> Result<()> {
        let (expected_code, expected) = self.oracle()?;
        // Each change to the compiler makes new machine code, which is not worth keeping.
        let machine_code = tempfile::tempdir()?;
        let mut command = match engine {
            Engine::Wasmtime => support::cilica(),
            Engine::Node => support::node(),
        };
        match engine {
            Engine::Wasmtime => command.args(["run", "--dir", "."]).arg(module).arg("--"),
            Engine::Node => command.args(["--dir", "."]).arg(module),
        };
        let Outcome { code, stdout, stderr } = self.run(command.env("CILICA_CACHE", machine_code.path()))?;
        if code == expected_code && stdout == expected {
            return Ok(());
        }
        let stderr: Vec<_> = stderr.lines().take(STDERR_LINES_SHOWN).collect();
        bail!(
            "{}\nexit code: {code}; dotnet's: {expected_code}\n{}stderr:\n{}",
            module.display(),
            first_difference(&expected, &stdout),
            stderr.join("\n"),
        )
    }

    fn assembly(&self) -> Result<PathBuf> {
        cilica_sdk::compile_test_program(&SDK, &CACHE, &self.source)
    }

    fn oracle(&self) -> Result<(i32, String)> {
        let assembly = self.assembly()?;
        let key = SDK.framework()?.key().with(fs::read(&assembly)?).with(self.arguments.join("\0"));
        let entry = CACHE.entry("oracle", &key, |folder| {
            let Outcome { code, stdout, stderr } = self.run(SDK.dotnet().arg(&assembly))?;
            // Otherwise a run that was interrupted, or killed for its memory, would be expected from then on.
            ensure!(![130, 137, 143].contains(&code), "dotnet was stopped from outside ({code}):\n{stderr}");
            fs::write(folder.join("code"), code.to_string())?;
            Ok(fs::write(folder.join("stdout"), stdout)?)
        })?;
        Ok((fs::read_to_string(entry.join("code"))?.parse()?, fs::read_to_string(entry.join("stdout"))?))
    }

    fn run(&self, command: &mut Command) -> Result<Outcome> {
        let empty = tempfile::tempdir()?;
        Ok(support::run(command.args(self.arguments).current_dir(empty.path()), ""))
    }
}

fn first_difference(expected: &str, actual: &str) -> String {
    let [expected, actual] = [expected, actual].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let mut differing = (0..expected.len().max(actual.len())).filter(|&line| expected.get(line) != actual.get(line));
    let Some(line) = differing.next() else { return String::new() };
    let show = |lines: &[&str]| lines.get(line).map_or("the end of the output".into(), |text| format!("{text:?}"));
    format!(
        "stdout differs at line {} and {} later:\n  dotnet: {}\n  cilica: {}\n",
        line + 1,
        differing.count(),
        show(&expected),
        show(&actual),
    )
}
