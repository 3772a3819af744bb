//! Calls the SDK's C# compiler directly, which saves the seconds that MSBuild takes to start.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::Sdk;

pub(crate) struct Csc(Command);

impl Csc {
    pub fn new(sdk: &Sdk, output: &Path) -> Self {
        let mut command = sdk.dotnet();
        // Settings for a process that lives for a second: one large nursery, no profiling, no debugger pipes.
        command
            .env("DOTNET_gcServer", "0")
            .env("DOTNET_gcConcurrent", "0")
            .env("DOTNET_GCgen0size", "4000000")
            .env("DOTNET_TieredPGO", "0")
            .env("DOTNET_EnableDiagnostics", "0")
            .arg(sdk.folder().join("Roslyn/bincore/csc.dll"))
            .args(["-nologo", "-noconfig", "-nostdlib", "-unsafe", "-optimize+", "-deterministic", "-utf8output"])
            .stdin(Stdio::null());
        let mut csc = Self(command);
        csc.path("-out:", output);
        csc
    }

    pub fn options(&mut self, options: impl IntoIterator<Item: AsRef<OsStr>>) -> &mut Self {
        self.0.args(options);
        self
    }

    /// Adds a path after `prefix`, in the quotes that keep csc from splitting it at a comma.
    pub fn path(&mut self, prefix: &str, path: &Path) -> &mut Self {
        let parts = [prefix.as_ref(), "\"".as_ref(), path.as_os_str(), "\"".as_ref()];
        self.0.arg(parts.into_iter().collect::<OsString>());
        self
    }

    /// Diagnostics name files relative to this folder.
    pub fn current_dir(&mut self, folder: &Path) -> &mut Self {
        self.0.current_dir(folder);
        self
    }

    /// Returns the warnings. An error holds the compiler's own text.
    pub fn run(&mut self, subject: &str) -> Result<String> {
        let output = self.0.output().with_context(|| format!("cannot start {}", self.0.get_program().display()))?;
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).trim_end().to_owned();
        ensure!(output.status.success(), "the C# compiler rejected {subject}:\n{text}");
        Ok(text)
    }
}
