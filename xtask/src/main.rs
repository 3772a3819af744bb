//! The project's chores: `cargo xtask --help`.

// These three measure processes as only Linux can.
#[cfg(target_os = "linux")]
mod bench;
mod checks;
#[cfg(target_os = "linux")]
mod conformance;
mod demo;
#[cfg(target_os = "linux")]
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
    #[cfg(target_os = "linux")]
    Bench(bench::Arguments),
    /// Compare code size and compile cost with those of another commit
    #[cfg(target_os = "linux")]
    Diffs(diffs::Arguments),
    /// Compare generated programs with dotnet, and reduce those that differ
    Fuzz(fuzz::Arguments),
    /// Compare a folder of .cs and .il tests with dotnet
    #[cfg(target_os = "linux")]
    Conformance(conformance::Arguments),
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        #[cfg(target_os = "linux")]
        Task::Conformance(arguments) => conformance::run(&arguments),
        Task::Pack(arguments) => pack::run(arguments),
        #[cfg(target_os = "linux")]
        Task::Diffs(arguments) => diffs::run(&arguments),
        Task::Fuzz(arguments) => fuzz::run(&arguments),
        Task::Serve(arguments) => serve::run(&arguments),
        Task::Demo => demo::run(),
        Task::Test => checks::run(),
        Task::Runtime => runtime::update(),
        #[cfg(target_os = "linux")]
        Task::Bench(arguments) => bench::run(&arguments),
    };
    result.inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
