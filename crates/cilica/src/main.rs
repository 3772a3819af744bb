//! The `cilica` command. docs/cli.md is its reference.

mod build_options;
mod commands;
mod driver;
mod engine;
mod input;
mod progress;

use std::backtrace::{Backtrace, BacktraceStatus};
use std::panic::{self, PanicHookInfo};
use std::process::ExitCode;
use std::sync::Once;

use clap::Parser;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Compiles .NET programs to WebAssembly.
#[derive(Parser)]
#[command(name = "cilica", version)]
struct CommandLine {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let command_line = CommandLine::parse();
    panic::set_hook(Box::new(report_panic));
    match panic::catch_unwind(panic::AssertUnwindSafe(|| command_line.command.execute())) {
        Ok(Ok(code)) => code,
        Ok(Err(error)) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
        Err(_already_reported) => ExitCode::FAILURE,
    }
}

/// Reports only the first panic: one bug often stops every compiling thread.
fn report_panic(panic: &PanicHookInfo) {
    static FIRST: Once = Once::new();
    FIRST.call_once(|| {
        let place = panic.location().map(|location| format!(" ({location})")).unwrap_or_default();
        eprintln!("error: internal error: {}{place}", panic.payload_as_str().unwrap_or("no message"));
        eprintln!("This is a bug in cilica. Please report it, with the program that causes it.");
        let backtrace = Backtrace::capture();
        if backtrace.status() == BacktraceStatus::Captured {
            eprintln!("{backtrace}");
        }
    });
}
