//! `cilica overlay`, for work on the overlay's source.

use std::process::ExitCode;

use anyhow::Result;
use cilica_sdk::{Cache, OverlaySource, Sdk};

use crate::input::FrameworkOption;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    framework: FrameworkOption,
}

pub fn execute(Arguments { framework }: Arguments) -> Result<ExitCode> {
    let sdk = Sdk::find()?;
    let source = OverlaySource::from_environment()?;
    for overlay in source.compile(&sdk, &framework.open(&sdk)?, &Cache::from_environment()?)? {
        overlay.warnings()?.lines().for_each(|warning| eprintln!("{warning}"));
        println!("{}", overlay.assembly.display());
    }
    Ok(ExitCode::SUCCESS)
}
