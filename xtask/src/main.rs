//! The project's chores: `cargo xtask --help`.

mod bench;
mod checks;
mod conformance;
mod demo;
mod diffs;
mod fuzz;
mod notices;
mod pack;
mod process;
mod runtime;
mod serve;
mod tools;

use std::process::ExitCode;

use clap::Parser;

/// The project's chores. Each installs the tools that it lacks into the cache folder.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build a sample to WebAssembly and run it
    Demo,
    /// Build the examples for the browser, and serve them
    Serve(serve::Arguments),
    /// Run the formatters, the linters and every test
    Test,
    /// Rebuild the runtime's checked-in wasm objects
    Runtime,
    /// Write the NuGet packages, for MSBuild and `dotnet tool`, to a folder feed
    Pack(pack::Arguments),
    /// Time the benchmarks beside native .NET, and measure sizes and build times
    Bench(bench::Arguments),
    /// Compare code size and compile cost with those of another commit
    Diffs(diffs::Arguments),
    /// Compare generated programs with dotnet, and reduce those that differ
    Fuzz(fuzz::Arguments),
    /// Compare a folder of .cs and .il tests with dotnet
    Conformance(conformance::Arguments),
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Conformance(arguments) => conformance::run(&arguments),
        Task::Pack(arguments) => pack::run(arguments),
        Task::Diffs(arguments) => diffs::run(&arguments),
        Task::Fuzz(arguments) => fuzz::run(&arguments),
        Task::Serve(arguments) => serve::run(&arguments),
        Task::Demo => demo::run(),
        Task::Test => checks::run(),
        Task::Runtime => runtime::update(),
        Task::Bench(arguments) => bench::run(&arguments),
    };
    result.inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
