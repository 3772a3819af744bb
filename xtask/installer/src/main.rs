//! `conda-installer PREFIX SPEC...` installs packages from conda-forge, with what they depend on.

use std::path::PathBuf;

use anyhow::{Context, Result};
use rattler::install::Installer;
use rattler_conda_types::{Channel, ChannelConfig, GenericVirtualPackage, MatchSpec, ParseStrictness, Subdir};
use rattler_repodata_gateway::Gateway;
use rattler_solve::{SolverImpl, SolverTask, resolvo};
use rattler_virtual_packages::{VirtualPackage, VirtualPackageOverrides};

#[tokio::main]
async fn main() -> Result<()> {
    let mut arguments = std::env::args();
    let prefix = PathBuf::from(arguments.nth(1).context("usage: conda-installer PREFIX SPEC...")?);
    let specs: Vec<_> =
        arguments.map(|spec| MatchSpec::from_str(&spec, ParseStrictness::Lenient)).collect::<Result<_, _>>()?;

    let channel = Channel::from_str("conda-forge", &ChannelConfig::default_with_root_dir(prefix.clone()))?;
    let platform = Subdir::current().context("conda-forge has no packages for this platform")?;
    let available = Gateway::new()
        .query([channel], [platform, Subdir::NoArch], specs.clone())
        .recursive(true)
        .await
        .context("cannot read conda-forge's index")?;

    let host = VirtualPackage::detect(&VirtualPackageOverrides::from_env(), None)?;
    let virtual_packages = host.into_iter().map(GenericVirtualPackage::from).collect();
    let solution =
        resolvo::Solver.solve(SolverTask { specs, virtual_packages, ..available.repodata.iter().collect() })?;
    Installer::new().install(&prefix, solution.records).await?;
    Ok(())
}
