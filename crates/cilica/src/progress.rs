//! A line of progress on a terminal, drawn only once the work has taken long enough to wonder about.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

const QUIET_TIME: Duration = Duration::from_millis(400);
const FRAME_TIME: Duration = Duration::from_millis(100);

pub struct Progress {
    bar: ProgressBar,
    /// The phase, and how many methods it has finished.
    latest: Mutex<(&'static str, usize)>,
}

/// Runs `work`, and shows what it reports until it returns.
pub fn show<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress { bar: ProgressBar::hidden(), latest: Mutex::new(("starting", 0)) };
    std::thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        if std::io::stderr().is_terminal() {
            scope.spawn(move || progress.draw_until(&finished));
        }
        work(progress)
    })
}

impl Progress {
    /// Cheap enough to call for each method, from any thread.
    pub fn report(&self, phase: &'static str, methods: usize) {
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner) = (phase, methods);
    }

    /// Prints a line to stderr, above the spinner.
    pub fn print(&self, line: &str) {
        self.bar.suspend(|| eprintln!("{line}"));
    }

    fn draw_until(&self, finished: &mpsc::Receiver<()>) {
        let still_working_after = |time| finished.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
        if !still_working_after(QUIET_TIME) {
            return;
        }
        self.bar.set_style(ProgressStyle::default_spinner());
        self.bar.set_draw_target(ProgressDrawTarget::stderr());
        while still_working_after(FRAME_TIME) {
            let (phase, methods) = *self.latest.lock().unwrap_or_else(PoisonError::into_inner);
            let count = if methods == 0 { String::new() } else { format!(": {} methods", HumanCount(methods as u64)) };
            self.bar.set_message(format!("{phase}{count} ({} s)", self.bar.elapsed().as_secs()));
            self.bar.tick();
        }
        self.bar.finish_and_clear();
    }
}
