//! The SDK's own C# compiler, as one module.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use cilica_sdk::files;
use libtest_mimic::Trial;

use crate::support::{self, Outcome, SDK};

const SOURCE: &str = "tests/programs/apps/core-interpreter.cs";

pub fn trial() -> Trial {
    Trial::test("csc::same-bytes", || writes_the_same_bytes().map_err(|error| format!("{error:#}").into()))
        .with_ignored_flag(true)
}

fn succeeds(command: &mut Command) -> Result<()> {
    let Outcome { code, stdout, stderr } = support::run(command, "");
    ensure!(code == 0, "{command:?} exited with {code}:\n{stdout}{stderr}");
    Ok(())
}

fn writes_the_same_bytes() -> Result<()> {
    let (compiler, module) =
        (SDK.folder().join("Roslyn/bincore/csc.dll"), support::scratch().join("programs/csc.wasm"));
    succeeds(support::cilica().arg("build").arg(&compiler).arg("-o").arg(&module))?;

    let folder = tempfile::tempdir()?;
    let mut arguments =
        ["-deterministic", "-noconfig", "-optimize", "-out:program.dll", "program.cs"].map(String::from).to_vec();
    fs::copy(support::in_checkout(SOURCE), folder.path().join("program.cs"))?;
    for reference in files::assemblies_in(&SDK.reference_assemblies()?)? {
        let name = reference.file_name().unwrap_or_default();
        fs::copy(&reference, folder.path().join(name))?;
        arguments.push(format!("-r:{}", name.display()));
    }
    let output = |command: &mut Command| -> Result<Vec<u8>> {
        succeeds(command.args(&arguments).current_dir(&folder))?;
        let path = folder.path().join("program.dll");
        Ok(fs::read(&path).and_then(|bytes| fs::remove_file(&path).map(|()| bytes))?)
    };
    let expected = output(SDK.dotnet().arg(&compiler))?;
    let actual = output(support::cilica().args(["run", "--dir", "."]).arg(&module).arg("--"))?;
    ensure!(actual == expected, "{} writes other bytes than {}", module.display(), compiler.display());
    Ok(())
}
