//! cilica with other tools: MSBuild, plug-in hosts, clang and component runtimes.

mod c;
mod components;
mod debugging;
mod msbuild;
mod plug_ins;

use std::ffi::OsStr;
use std::fs;
use std::process::Command;

use crate::Folder;
use crate::support::{self, CACHE, Outcome, SDK, in_checkout};

impl Folder {
    /// Copies the files of one of the checkout's folders to `to`.
    fn copy(&self, from: &str, to: &str) -> &Self {
        let from = in_checkout(from);
        for file in walkdir::WalkDir::new(&from).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
            let name = file.path().strip_prefix(&from).unwrap().display();
            self.write(&format!("{to}/{name}"), fs::read(file.path()).unwrap());
        }
        self
    }

    fn tool(&self, program: impl AsRef<OsStr>, arguments: &[&str]) -> Outcome {
        support::run(Command::new(program).current_dir(self.path("")).args(arguments), "")
    }

    /// Keeps the packages that it restores to this folder.
    fn dotnet(&self, arguments: &[&str]) -> Outcome {
        let mut command = SDK.dotnet();
        command.current_dir(self.path("")).args(arguments).env("MSBUILDDISABLENODEREUSE", "1");
        command.env("NUGET_PACKAGES", self.path("packages")).env("UseSharedCompilation", "false");
        support::run(command.env("CILICA_CACHE", CACHE.root()).env("LD_LIBRARY_PATH", self.path("")), "")
    }

    /// The assembly of one of this folder's C# files.
    fn assembly(&self, source: &str) -> String {
        cilica_sdk::compile_source(&SDK, &CACHE, &self.path(source), cilica_sdk::Configuration::Release)
            .unwrap()
            .assembly
            .display()
            .to_string()
    }
}

impl Outcome {
    #[track_caller]
    fn succeeded(self) -> String {
        assert_eq!(self.code, 0, "{}{}", self.stdout, self.stderr);
        self.stdout
    }
}

fn engine() -> wasmtime::Engine {
    wasmtime::Engine::new(wasmtime::Config::new().wasm_exceptions(true)).unwrap()
}

#[test]
fn help_has_examples_and_completions_have_options() {
    let folder = Folder::new();
    assert!(folder.cilica(&["build", "--help"]).succeeded().contains("Examples:\n  cilica build"));
    folder.write("cilica.bash", folder.cilica(&["completions", "bash"]).succeeded());
    let script =
        ". ./cilica.bash; COMP_WORDS=(cilica build --fea); COMP_CWORD=2; _cilica cilica --fea build; echo $COMPREPLY";
    folder.tool("bash", &["-c", script]).assert_printed(0, "--feature\n");
}
