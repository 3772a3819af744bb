//! `cargo xtask test`: everything that CI checks.

use std::time::Instant;

use anyhow::{Result, ensure};

use crate::process::{Execute, cargo};
use crate::runtime::Toolchain;
use crate::tools;

pub fn run() -> Result<()> {
    let sdk = tools::dotnet()?;
    let node = tools::node()?;
    let path = tools::path_with(&node)?;
    let runtime = Toolchain::find()?;

    // A failure does not stop later checks, so that one run shows all that is wrong.
    let mut failed = Vec::new();
    let mut check = |name, work: &dyn Fn() -> Result<()>| {
        eprintln!("== {name}");
        let start = Instant::now();
        match work() {
            Ok(()) => eprintln!("== {name}: passed in {} s", start.elapsed().as_secs()),
            Err(error) => {
                eprintln!("== {name}: {error:#}");
                failed.push(name);
            }
        }
    };
    check("rustfmt", &|| {
        cargo("fmt --all --check").execute()?;
        cargo("fmt --manifest-path xtask/installer/Cargo.toml --check").execute()
    });
    check("JavaScript", &|| tools::npm_packages().and_then(|_| tools::npm("run check")));
    check("Chromium", &tools::chromium);
    check("runtime lints", &|| runtime.lint());
    check("runtime object", &|| runtime.verify_object());
    check("runtime tests", &|| runtime.test(&node.join("node")));
    check("clippy", &|| cargo("clippy --locked --workspace --all-targets -- -D warnings").execute());
    check("tests", &|| {
        cargo("test --locked --workspace --no-fail-fast")
            .env("CILICA_ILASM", tools::ilasm()?)
            .env("DOTNET_ROOT", sdk.root())
            .env("PATH", std::env::join_paths(std::env::split_paths(&path).chain([tools::llvm()?, tools::clang()?]))?)
            .execute()
    });
    check("generated programs", &crate::fuzz::sample);
    ensure!(failed.is_empty(), "these checks failed: {}", failed.join(", "));
    Ok(())
}
