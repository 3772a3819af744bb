//! `cargo xtask pack`: the NuGet packages, in a folder that serves as a feed.

use std::path::PathBuf;

use anyhow::Result;

use crate::process::{Execute, cargo, checkout, target_folder};
use crate::tools;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write the packages [default: target/feed]
    #[arg(long, value_name = "DIR")]
    feed: Option<PathBuf>,
    /// Pack this command instead of building one in release
    #[arg(long, value_name = "PATH")]
    cilica: Option<PathBuf>,
    /// The runtime identifier of the machine that the command is for [default: this one's]
    #[arg(long, value_name = "RID", requires = "cilica")]
    host: Option<String>,
}

pub fn run(Arguments { feed, cilica, host }: Arguments) -> Result<()> {
    let sdk = tools::dotnet()?;
    if cilica.is_none() {
        cargo("build --locked --release --package cilica").execute()?;
    }
    let built = || target_folder().join(format!("release/cilica{}", std::env::consts::EXE_SUFFIX));
    let compiler = std::path::absolute(cilica.unwrap_or_else(built))?;
    let feed = std::path::absolute(feed.unwrap_or_else(|| target_folder().join("feed")))?;
    sdk.dotnet()
        .arg("msbuild")
        .arg(checkout().join("msbuild/Pack.proj"))
        .args([format!("-p:Compiler={}", compiler.display()), format!("-p:Feed={}", feed.display())])
        .arg(concat!("-p:Version=", env!("CARGO_PKG_VERSION")))
        .args(host.map(|host| format!("-p:Host={host}")))
        .execute()
}
