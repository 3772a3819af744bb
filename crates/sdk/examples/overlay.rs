//! Compiles the overlay, and prints its warnings and the paths of its assemblies. Needs none of the compiler.

use std::process::ExitCode;

use cilica_sdk::{Cache, OverlaySource, Sdk};

fn main() -> ExitCode {
    compile().inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn compile() -> anyhow::Result<()> {
    let sdk = Sdk::find()?;
    for overlay in OverlaySource::from_environment()?.compile(&sdk, &sdk.framework()?, &Cache::from_environment()?)? {
        overlay.warnings()?.lines().for_each(|warning| eprintln!("{warning}"));
        println!("{}", overlay.assembly.display());
    }
    Ok(())
}
