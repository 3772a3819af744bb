//! The project's chores: `cargo xtask --help`.

mod bench;
mod checks;
mod conformance;
mod demo;
mod notices;
mod process;
mod runtime;
mod tools;

use std::process::ExitCode;

use clap::Parser;

/// The project's chores. Each installs the tools that it lacks into the cache folder.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build a sample to WebAssembly and run it
    Demo,
    /// Run the formatters, the linters and every test
    Test,
    /// Rebuild the runtime's checked-in wasm objects
    Runtime,
    /// Time the benchmarks beside native .NET, and measure sizes and build times
    Bench(bench::Arguments),
    /// Compare a folder of .cs and .il tests with dotnet
    Conformance(conformance::Arguments),
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Conformance(arguments) => conformance::run(&arguments),
        Task::Demo => demo::run(),
        Task::Test => checks::run(),
        Task::Runtime => runtime::update(),
        Task::Bench(arguments) => bench::run(&arguments),
    };
    result.inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
