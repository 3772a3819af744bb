//! Child processes, limited in processor time so that a busy machine does not change a verdict.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use wait_timeout::ChildExt;

use crate::process::describe;

const POLL: Duration = Duration::from_millis(200);
/// A process that sleeps for ever is stopped after this many times its limit.
const WALL_FACTOR: u32 = 10;
/// A server is replaced this often, which frees whatever its requests leaked.
const SERVER_REQUESTS: u32 = 500;

struct Budget {
    process: u32,
    limit: Duration,
    started: Instant,
    used_before: Duration,
}

impl Budget {
    fn new(child: &Child, limit: Duration) -> Self {
        Self { process: child.id(), limit, started: Instant::now(), used_before: processor_time(child.id()) }
    }

    fn is_spent(&self) -> bool {
        processor_time(self.process) > self.used_before + self.limit
            || self.started.elapsed() > self.limit * WALL_FACTOR
    }
}

/// Zero once the process is gone.
fn processor_time(process: u32) -> Duration {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: both calls only write to the locals that they are given.
    unsafe {
        if libc::clock_getcpuclockid(process as libc::pid_t, &mut clock) == 0 {
            libc::clock_gettime(clock, &mut time);
        }
    }
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// Writes the files `stdout` and `stderr` in `folder`. Gives a shell's exit code, or `None` if time ran out.
pub fn run(command: &mut Command, folder: &Path, limit: Duration) -> Result<Option<i32>> {
    command.stdin(Stdio::null()).stdout(File::create(folder.join("stdout"))?);
    command.stderr(File::create(folder.join("stderr"))?);
    let mut child = command.spawn().with_context(|| format!("cannot start `{}`", describe(command)))?;
    let budget = Budget::new(&child, limit);
    while !budget.is_spent() {
        if let Some(status) = child.wait_timeout(POLL)? {
            return Ok(status.code().or(status.signal().map(|signal| 128 + signal)));
        }
    }
    child.kill()?;
    child.wait()?;
    Ok(None)
}

/// A process that answers each line with a line, which spares every test the cost of starting it.
pub struct Server {
    command: Command,
    running: Option<Running>,
}

struct Running {
    child: Child,
    answers: Receiver<String>,
    requests: u32,
}

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Server {
    pub fn new(mut command: Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        Self { command, running: None }
    }

    /// Sends the fields with tabs between them. An inner error says why the server gave no answer.
    pub fn ask(&mut self, fields: &[String], limit: Duration) -> Result<Result<String, &'static str>> {
        let mut running = match self.running.take().filter(|running| running.requests < SERVER_REQUESTS) {
            Some(running) => running,
            None => self.start()?,
        };
        running.requests += 1;
        let budget = Budget::new(&running.child, limit);
        running.child.stdin.as_ref().expect("it is piped").write_all((fields.join("\t") + "\n").as_bytes())?;
        while !budget.is_spent() {
            match running.answers.recv_timeout(POLL) {
                Ok(answer) => {
                    self.running = Some(running);
                    return Ok(Ok(answer));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(Err("crashed")),
            }
        }
        Ok(Err("ran out of time"))
    }

    fn start(&mut self) -> Result<Running> {
        let mut child = self.command.spawn().with_context(|| format!("cannot start `{}`", describe(&self.command)))?;
        let lines = BufReader::new(child.stdout.take().expect("it is piped")).lines();
        let (sender, answers) = mpsc::channel();
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Ok(Running { child, answers, requests: 0 })
    }
}
