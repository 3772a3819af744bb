//! The command, as a user meets it.

mod bad_input;
mod ecosystem;
mod endings;
mod engines;
mod errors;
mod inputs;
mod interrupted;
mod library;
mod passes;
mod scale;
#[path = "../support/mod.rs"]
mod support;
mod tools;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use support::{CACHE, Outcome, SDK};

/// A user's folder. Its name has a space, a comma and a letter outside ASCII, so that every test covers those.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::Builder::new().prefix("my café, ").tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        cilica_sdk::files::write_atomically(&self.path(name), bytes.as_ref()).unwrap();
        self
    }

    /// Compiles `source` to `app.dll`, with nothing beside it.
    fn write_app(&self, source: &str) -> &Self {
        self.write("app.cs", source);
        let assembly = cilica_sdk::compile_test_program(&SDK, &CACHE, &self.path("app.cs")).unwrap();
        self.write("app.dll", fs::read(assembly).unwrap())
    }

    /// Writes a console project that restores from no package source.
    fn write_project(&self, folder: &str, source: &str) -> &Self {
        let project = r#"<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
            <OutputType>Exe</OutputType><TargetFramework>net10.0</TargetFramework><UseAppHost>false</UseAppHost>
        </PropertyGroup></Project>"#;
        self.write("nuget.config", "<configuration><packageSources><clear /></packageSources></configuration>")
            .write(&format!("{folder}/{folder}.csproj"), project)
            .write(&format!("{folder}/Program.cs"), source)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = support::cilica();
        command.current_dir(self.0.path()).args(arguments);
        command
    }

    /// The command, in a shell that first runs `limits`.
    fn limited(&self, limits: &str, arguments: &[&str]) -> Command {
        let (plain, mut shell) = (self.command(arguments), Command::new("sh"));
        shell.arg("-c").arg(format!(r#"{limits}; exec "$0" "$@""#)).arg(plain.get_program()).args(arguments);
        shell.current_dir(self.0.path()).envs(plain.get_envs().filter_map(|(name, value)| Some((name, value?))));
        shell
    }

    /// The command, with two threads and 2 GB of memory, of which the allocator reserves one at once.
    fn capped(&self, arguments: &[&str]) -> Command {
        // The C# compiler needs more, so the overlay is compiled first.
        assert_eq!(self.cilica(&["overlay"]).code, 0);
        self.limited("export RAYON_NUM_THREADS=2; ulimit -d 2097152", arguments)
    }

    /// What `dotnet app.dll` prints.
    fn on_dotnet(&self) -> String {
        self.write("app.runtimeconfig.json", cilica_sdk::runtime_config());
        let outcome = support::run(SDK.dotnet().arg(self.path("app.dll")), "");
        assert_eq!(outcome.code, 0, "{outcome:?}");
        outcome.stdout
    }

    fn cilica(&self, arguments: &[&str]) -> Outcome {
        support::run(&mut self.command(arguments), "")
    }
}

impl Outcome {
    #[track_caller]
    fn assert_printed(&self, code: i32, stdout: &str) {
        assert_eq!((self.code, self.stdout.as_str()), (code, stdout), "stderr: {}", self.stderr);
    }

    #[track_caller]
    fn assert_failed(&self, code: i32, phrases: &[&str]) {
        self.assert_printed(code, "");
        assert!(!self.stderr.contains("internal error"), "{}", self.stderr);
        for phrase in phrases {
            assert!(self.stderr.contains(phrase), "`{phrase}` is not in: {}", self.stderr);
        }
    }
}
