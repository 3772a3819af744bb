//! Finds and runs LLVM's `opt` and `llc`.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, anyhow, bail, ensure};

const LLVM_MAJOR: u32 = 22;
const STDERR_LINES_SHOWN: usize = 12;

#[derive(Clone, Debug)]
pub struct Tool {
    path: PathBuf,
    pub version: String,
}

impl Tool {
    pub fn find(name: &str, folder: Option<&Path>) -> Result<Self> {
        Self::search(name, folder).map_err(|problem| {
            anyhow!(
                "the LLVM back end needs LLVM {LLVM_MAJOR}, but {problem:#}. Install Debian's `llvm-{LLVM_MAJOR}` or \
                 conda-forge's `llvm-tools={LLVM_MAJOR}`, and put its tools on PATH or name their folder with --llvm"
            )
        })
    }

    /// An old LLVM is often the system's default, so the search goes on past it.
    fn search(name: &str, folder: Option<&Path>) -> Result<Self> {
        let (search, place) = match folder {
            Some(folder) => {
                let folder = std::path::absolute(folder)?;
                (std::env::join_paths([&folder, &folder.join("bin")])?, format!("in {}", folder.display()))
            }
            None => (std::env::var_os("PATH").unwrap_or_default(), "on PATH".into()),
        };
        let names = [format!("{name}-{LLVM_MAJOR}"), name.into()];
        let paths = names.iter().flat_map(|name| which::which_in_global(name, Some(&search)).into_iter().flatten());
        let mut problem = None;
        for path in paths {
            match Self::at(path) {
                Ok(tool) => return Ok(tool),
                Err(error) => _ = problem.get_or_insert(error),
            }
        }
        Err(problem.unwrap_or_else(|| anyhow!("there is no `{name}` {place}")))
    }

    fn at(path: PathBuf) -> Result<Self> {
        let output = Command::new(&path).arg("--version").output();
        let output = output.with_context(|| format!("{} cannot be run", path.display()))?;
        let text = String::from_utf8_lossy(&output.stdout);
        let version = text.split_once("LLVM version ").and_then(|(_, rest)| rest.lines().next()).unwrap_or_default();
        match version.split('.').next().and_then(|major| major.parse::<u32>().ok()) {
            Some(LLVM_MAJOR..) => Ok(Self { version: version.into(), path }),
            Some(_) => bail!("{} is from LLVM {version}", path.display()),
            None => bail!("{} does not give a version of LLVM", path.display()),
        }
    }

    pub fn run(&self, arguments: &[&str], input: &[u8]) -> Result<Output> {
        let run = || {
            let mut file = tempfile::tempfile()?;
            file.write_all(input)?;
            file.rewind()?;
            Command::new(&self.path).args(arguments).stdin(file).output()
        };
        let output = run().with_context(|| format!("cannot run {}", self.path.display()))?;
        let stderr = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            "{} failed ({}); --emit llvm-ir shows its input, and --backend direct does without it:\n{}",
            self.path.display(),
            output.status,
            stderr.lines().take(STDERR_LINES_SHOWN).collect::<Vec<_>>().join("\n")
        );
        Ok(output)
    }
}
