//! Runs a command once, and records its output, time and peak memory.

use std::io::{Read, Seek};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::process::describe;

pub struct Measurement {
    pub stdout: String,
    pub stderr: String,
    pub wall_time: Duration,
    pub peak_bytes: u64,
}

impl Measurement {
    /// The time that a benchmark reports for its own work, without start-up and warm-up.
    pub fn reported_milliseconds(&self) -> Result<f64> {
        self.reported("elapsed_ms")
    }

    /// A figure that a benchmark prints to stderr after its name.
    pub fn reported(&self, name: &str) -> Result<f64> {
        let line = self.stderr.lines().find_map(|line| line.strip_prefix(name));
        Ok(line.with_context(|| format!("the benchmark printed no `{name}`"))?.trim().parse()?)
    }
}

pub fn measure(command: &mut Command) -> Result<Measurement> {
    let files = [tempfile::tempfile()?, tempfile::tempfile()?];
    command.stdin(Stdio::null()).stdout(files[0].try_clone()?).stderr(files[1].try_clone()?);
    let start = Instant::now();
    let child = command.spawn().with_context(|| format!("cannot start `{}`", describe(command)))?;
    let (status, peak_bytes) = wait_for(child.id())?;
    let wall_time = start.elapsed();

    let [stdout, stderr] = files.map(|mut file| {
        let mut text = String::new();
        file.rewind().and_then(|()| file.read_to_string(&mut text)).map(|_| text)
    });
    let (stdout, stderr) = (stdout?, stderr?);
    ensure!(status.success(), "`{}` failed ({status}):\n{stderr}", describe(command));
    Ok(Measurement { stdout, stderr, wall_time, peak_bytes })
}

fn wait_for(process: u32) -> Result<(ExitStatus, u64)> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals.
    if unsafe { libc::wait4(process.try_into()?, &mut status, 0, &mut usage) } < 0 {
        return Err(std::io::Error::last_os_error().into());
    }
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    Ok((ExitStatus::from_raw(status), u64::try_from(usage.ru_maxrss)? * unit))
}
