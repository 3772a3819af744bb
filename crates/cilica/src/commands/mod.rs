//! One file a subcommand.

mod audit;
mod bisect;
mod build;
mod completions;
mod diff;
mod notices;
mod overlay;
mod replay;
mod run;
mod size;
mod why;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Compile a program to a WebAssembly module
    #[command(after_help = crate::examples::BUILD)]
    Build(build::Arguments),
    /// Compile a program and run it, or run a module
    #[command(after_help = crate::examples::RUN)]
    Run(run::Arguments),
    /// Compare the code size of two modules, function by function
    Diff(diff::Arguments),
    /// Break a module's size down by section, assembly, namespace and method
    Size(size::Arguments),
    /// Print the chain of reasons that keeps a method or a type in a program
    Why(why::Arguments),
    /// Compile every method of the framework, or all of a program, with every checker on
    Replay(replay::Arguments),
    /// Find the method and the pass whose optimisation changes a program's output or exit code
    Bisect(bisect::Arguments),
    /// List the framework's runtime calls and P/Invokes, each as implemented or unsupported for a reason
    Audit(audit::Arguments),
    /// Print a script that completes this command in a shell
    #[command(after_help = crate::examples::COMPLETIONS)]
    Completions(completions::Arguments),
    /// Print the licence notices of the libraries in the runtime
    Notices,
    /// Compile the overlay, and print the paths of its assemblies
    #[command(hide = true)]
    Overlay(overlay::Arguments),
}

impl Command {
    pub fn execute(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Build(arguments) => build::execute(arguments),
            Self::Run(arguments) => run::execute(arguments),
            Self::Diff(arguments) => diff::execute(arguments),
            Self::Size(arguments) => size::execute(arguments),
            Self::Why(arguments) => why::execute(arguments),
            Self::Replay(arguments) => replay::execute(arguments),
            Self::Bisect(arguments) => bisect::execute(arguments),
            Self::Audit(arguments) => audit::execute(arguments),
            Self::Completions(arguments) => completions::execute(arguments),
            Self::Notices => notices::execute(),
            Self::Overlay(arguments) => overlay::execute(arguments),
        }
    }
}
