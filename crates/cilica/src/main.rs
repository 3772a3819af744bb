//! The `cilica` command. docs/cli.md is its reference.

mod build_options;
mod commands;
mod driver;
mod engine;
mod examples;
mod input;
mod module_cache;
mod progress;

use std::backtrace::{Backtrace, BacktraceStatus};
use std::ffi::OsString;
use std::panic::{self, PanicHookInfo};
use std::process::ExitCode;
use std::sync::Once;

use clap::{CommandFactory, Parser};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Compiles .NET programs to WebAssembly.
#[derive(Parser)]
#[command(name = "cilica", version, after_help = examples::GENERAL)]
struct CommandLine {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let command_line = CommandLine::parse_from(arguments());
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

/// `cilica @FILE` takes one argument from each line, which spares a build system the quoting rules of shells.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    if let [_, only] = &arguments[..]
        && let Some(path) = only.to_str().and_then(|only| only.strip_prefix('@'))
    {
        let text = std::fs::read_to_string(path).unwrap_or_else(|error| {
            CommandLine::command().error(clap::error::ErrorKind::Io, format!("cannot read {path}: {error}")).exit()
        });
        arguments.splice(1.., text.lines().map(OsString::from));
    }
    arguments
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
