//! `cargo xtask demo`

use anyhow::Result;

use crate::process::{Execute, cargo, target_folder};
use crate::tools;

const SAMPLE: &str = "examples/shapes.cs";

pub fn run() -> Result<()> {
    let sdk = tools::dotnet()?;
    cargo("build --locked --package cilica").execute()?;
    let cilica = || cargo("run --quiet --locked --package cilica --");
    let module = target_folder().join("shapes.wasm");

    println!("$ cilica build {SAMPLE} -Os --strip -o {}", module.display());
    cilica().env("DOTNET_ROOT", sdk.root()).args(["build", SAMPLE, "-Os", "--strip", "-o"]).arg(&module).execute()?;
    println!("$ cilica run {}    # {} bytes", module.display(), module.metadata()?.len());
    cilica().arg("run").arg(&module).execute()?;
    println!("\nTo use this SDK with cilica yourself: export DOTNET_ROOT='{}'", sdk.root().display());
    Ok(())
}
