//! Builds and checks `runtime/`, whose wasm object is checked in so that installing needs no wasm32 target.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use cilica_sdk::files;

use crate::process::{Execute, checkout, target_folder};
use crate::tools;

const OBJECT: &str = "runtime/dist/runtime.o";
const TARGET: &str = "wasm32-unknown-unknown";

/// `cargo xtask runtime`
pub fn update() -> Result<()> {
    let object = Toolchain::find()?.build_object()?;
    files::write_atomically(&checkout().join(OBJECT), &object)?;
    println!("{OBJECT}: {} bytes", object.len());
    Ok(())
}

/// The pinned Rust.
pub struct Toolchain {
    sysroot: PathBuf,
    build_folder: PathBuf,
}

impl Toolchain {
    pub fn find() -> Result<Self> {
        Ok(Self { sysroot: tools::runtime_rust()?, build_folder: target_folder().join("runtime") })
    }

    pub fn lint(&self) -> Result<()> {
        self.tool("cargo-fmt")?.args(["fmt", "--check"]).execute()?;
        let arguments = ["clippy", "--release", "--locked", "--target", TARGET, "--", "-D", "warnings"];
        self.tool("cargo-clippy")?.args(arguments).execute()
    }

    pub fn verify_object(&self) -> Result<()> {
        let is_current = self.build_object()? == files::read(&checkout().join(OBJECT))?;
        ensure!(is_current, "{OBJECT} is not what its source builds; run `cargo xtask runtime`");
        Ok(())
    }

    /// The tests link the checked-in object with a small host, and drive it from Node.
    pub fn test(&self, node: &Path) -> Result<()> {
        self.command(node)?.args(["--test", "tests/*.test.mjs"]).execute()
    }

    fn build_object(&self) -> Result<Vec<u8>> {
        let own_code = self.build_folder.join("own.o");
        self.tool("cargo")?
            .args(["rustc", "--release", "--locked", "--target", TARGET, "--"])
            .arg(format!("--emit=obj={}", own_code.display()))
            .execute()?;

        // The archive supplies the compiler's builtins, such as `memcmp` and `__multi3`.
        let archive = self.build_folder.join(TARGET).join("release/libcilica_runtime.a");
        let object = self.build_folder.join("runtime.o");
        let host = self.tool("rustc")?.args(["--print", "host-tuple"]).read()?;
        Command::new(self.sysroot.join(format!("lib/rustlib/{host}/bin/rust-lld")))
            .args(["-flavor", "wasm", "-r", "--strip-debug", "-o"])
            .args([&object, &own_code, &archive])
            .execute()?;
        files::read(&object)
    }

    fn tool(&self, name: &str) -> Result<Command> {
        self.command(&self.sysroot.join("bin").join(name))
    }

    /// A command in `runtime/`, for which the pinned Rust is the only one.
    fn command(&self, program: &Path) -> Result<Command> {
        let programs = self.sysroot.join("bin");
        // Panic locations would otherwise hold the paths of this machine's dependencies.
        let remap = format!("--remap-path-prefix={}=/cargo", home::cargo_home()?.display());
        let mut command = Command::new(program);
        command
            .current_dir(checkout().join("runtime"))
            .env("PATH", tools::path_with(&programs)?)
            .env("CARGO", programs.join("cargo"))
            .env("RUSTC", programs.join("rustc"))
            .env("CARGO_TARGET_DIR", &self.build_folder)
            .env("CARGO_ENCODED_RUSTFLAGS", ["-Ctarget-feature=+simd128", &remap].join("\x1f"))
            .env_remove("LD_LIBRARY_PATH")
            .env_remove("RUSTUP_TOOLCHAIN");
        Ok(command)
    }
}
