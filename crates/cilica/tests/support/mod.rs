//! Runs the command under test, and the engines that it is compared with.

use std::io::{Read, Seek, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use cilica_sdk::{Cache, Sdk};
use wait_timeout::ChildExt;

/// Stops a miscompiled loop; no test should come near it.
const HANG: Duration = Duration::from_secs(300);

pub static SDK: LazyLock<Sdk> = LazyLock::new(|| Sdk::find().expect("`cargo xtask test` installs the SDK"));
pub static CACHE: LazyLock<Cache> = LazyLock::new(|| Cache::at(&scratch().join("cache")).unwrap());

pub fn scratch() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR"))
}

pub fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().join(path)
}

pub fn cilica() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cilica"));
    command.env("CILICA_CACHE", CACHE.root());
    command
}

pub fn node() -> Command {
    let mut command = Command::new("node");
    command.arg(in_checkout("js/run-wasi.mjs"));
    command
}

#[derive(Debug)]
pub struct Outcome {
    /// As a shell reports it: 128 plus the signal, if one ended the process.
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn run(command: &mut Command, stdin: &str) -> Outcome {
    let [mut input, stdout, stderr] = [(); 3].map(|()| tempfile::tempfile().unwrap());
    input.write_all(stdin.as_bytes()).and_then(|()| input.rewind()).unwrap();
    command.stdin(input).stdout(stdout.try_clone().unwrap()).stderr(stderr.try_clone().unwrap());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let finished = child.wait_timeout(HANG).unwrap().is_some();
    if !finished {
        child.kill().unwrap();
    }
    let status = child.wait().unwrap();
    assert!(finished, "{command:?} did not finish");

    let [stdout, stderr] = [stdout, stderr].map(|mut file| {
        let mut bytes = Vec::new();
        file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
        // Escaping keeps different invalid bytes different.
        bytes.utf8_chunks().map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
    });
    Outcome { code: status.code().unwrap_or_else(|| 128 + status.signal().unwrap()), stdout, stderr }
}
