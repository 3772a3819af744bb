//! `cilica notices`

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;

pub fn execute() -> Result<ExitCode> {
    std::io::stdout().write_all(include_bytes!("../../../../runtime/dist/NOTICES"))?;
    Ok(ExitCode::SUCCESS)
}
