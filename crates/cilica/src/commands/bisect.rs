//! `cilica bisect`: repeats `cilica run` under `CILICA_BISECT` to find the method and pass that change a program.

use std::io::{Read, Seek};
use std::process::{Command, ExitCode, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use wait_timeout::ChildExt;

/// It takes what `run` takes, and passes it on as it was written.
pub type Arguments = super::run::Arguments;

/// A run that takes this many times as long as the unoptimised one, and this long besides, is in an endless loop.
const PATIENCE: (u32, Duration) = (10, Duration::from_secs(30));

struct Trial {
    /// The status is `None` if the run had to be stopped.
    behaviour: (Option<ExitStatus>, Vec<u8>),
    stderr: String,
}

impl Trial {
    fn run(pattern: &str, limit: Option<Duration>) -> Result<Self> {
        let files = [tempfile::tempfile()?, tempfile::tempfile()?];
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("run").args(std::env::args_os().skip(2)).env("CILICA_BISECT", pattern);
        let mut child =
            command.stdin(Stdio::null()).stdout(files[0].try_clone()?).stderr(files[1].try_clone()?).spawn()?;
        let status = match limit {
            Some(limit) => child.wait_timeout(limit)?,
            None => Some(child.wait()?),
        };
        if status.is_none() {
            child.kill().and_then(|()| child.wait())?;
        }
        let [stdout, stderr] = files.map(|mut file| {
            let mut bytes = Vec::new();
            file.rewind().and_then(|()| file.read_to_end(&mut bytes)).map(|_| bytes)
        });
        Ok(Self { behaviour: (status, stdout?), stderr: String::from_utf8_lossy(&stderr?).into_owned() })
    }

    /// The methods that the pattern selected.
    fn methods(&self) -> Vec<&str> {
        let lines = self.stderr.lines().filter_map(|line| line.strip_prefix("bisect: ")?.split_once(' '));
        lines.filter(|(hash, _)| hash.len() == 64).map(|(_, name)| name).collect()
    }

    fn last_pass(&self) -> Option<&str> {
        let line = self.stderr.lines().find(|line| line.starts_with("bisect: the last pass for "))?;
        line.rsplit(' ').next()
    }
}

pub fn execute(_: Arguments) -> Result<ExitCode> {
    let start = Instant::now();
    let plain = Trial::run(":0", None)?;
    if plain.methods().is_empty() {
        bail!("the optimiser did not run; bisect a program that builds, at -O2 or -Os\n{}", plain.stderr.trim_end());
    }
    let limit = Some(start.elapsed() * PATIENCE.0 + PATIENCE.1);
    let differs = |pattern: &str| {
        Trial::run(pattern, limit).map(|trial| Some(trial).filter(|trial| trial.behaviour != plain.behaviour))
    };
    ensure!(differs(":0")?.is_none(), "the program's output differs from run to run, so it cannot be bisected");
    let mut failing = differs("")?.context(
        "the program behaves the same with no method optimised; if it is wrong, the fault is not the optimiser's",
    )?;

    let mut bits = String::new();
    while let count @ 2.. = failing.methods().len() {
        eprintln!("{count} methods are left");
        let halves = [format!("0{bits}"), format!("1{bits}")];
        let found = halves.into_iter().find_map(|half| Some(differs(&half).transpose()?.map(|trial| (half, trial))));
        (bits, failing) = found.with_context(|| {
            format!("the difference needs more than one of the {count} methods that CILICA_BISECT={bits} lists")
        })??;
    }
    let method = failing.methods().first().context("the build failed before it optimised anything")?.to_string();

    // The program is right with `good` runs of passes, and wrong with `bad`.
    let (mut good, mut bad, mut pass) = (0, None, String::new());
    while bad != Some(good + 1) {
        let tried = bad.map_or(2 * good + 16, |bad: u32| good.midpoint(bad));
        match differs(&format!("{bits}:{tried}"))? {
            Some(trial) => (bad, pass) = (Some(tried), trial.last_pass().unwrap_or("unknown").to_owned()),
            None => good = tried,
        }
        ensure!(good < 1 << 16, "the difference in {method} does not come back; the program may not be repeatable");
    }
    println!("method: {method}\npass:   {pass}");
    println!("CILICA_BISECT={bits}:{good} hides the difference, and CILICA_BISECT={bits}:{} shows it.", good + 1);
    Ok(ExitCode::SUCCESS)
}
