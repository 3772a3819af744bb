//! Builds and checks `runtime/`, whose wasm objects are checked in so that installing needs no wasm32 target.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use cilica_sdk::files;

use crate::process::{Execute, checkout, target_folder};
use crate::{notices, tools};

const TARGET: &str = "wasm32-unknown-unknown";
const CORE: &str = "runtime";
/// A workspace of its own, whose crates are optimised for speed rather than size.
const LIBRARIES: &str = "runtime/libraries";
/// Each object, with the workspace of the crate `cilica-NAME` that makes it.
const OBJECTS: [(&str, &str); 6] = [
    ("runtime", CORE),
    ("brotli", LIBRARIES),
    ("crypto", LIBRARIES),
    ("deflate", LIBRARIES),
    ("maths", LIBRARIES),
    ("text", LIBRARIES),
];

/// `cargo xtask runtime`
pub fn update() -> Result<()> {
    for (path, bytes) in Toolchain::find()?.build()? {
        // A new timestamp would rebuild the compiler, which embeds these files.
        if std::fs::read(checkout().join(&path)).ok().as_ref() != Some(&bytes) {
            files::write_atomically(&checkout().join(&path), &bytes)?;
        }
        println!("{path}: {} bytes", bytes.len());
    }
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
        let arguments = ["clippy", "--release", "--locked", "--target", TARGET, "--", "-D", "warnings"];
        for workspace in [CORE, LIBRARIES] {
            self.tool("cargo-fmt", workspace)?.args(["fmt", "--all", "--check"]).execute()?;
            self.tool("cargo-clippy", workspace)?.args(arguments).execute()?;
        }
        Ok(())
    }

    pub fn verify_object(&self) -> Result<()> {
        for (path, bytes) in self.build()? {
            let is_current = bytes == files::read(&checkout().join(&path))?;
            ensure!(is_current, "{path} is not what its source builds; run `cargo xtask runtime`");
        }
        Ok(())
    }

    /// The tests link the checked-in object with a small host, and drive it from Node.
    pub fn test(&self, node: &Path) -> Result<()> {
        self.command(node, CORE)?.args(["--test", "tests/*.test.mjs"]).execute()
    }

    /// Each file of `runtime/dist`, by its path in the checkout.
    fn build(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let object = |&(name, workspace)| Ok((format!("runtime/dist/{name}.o"), self.build_object(name, workspace)?));
        let mut built = OBJECTS.iter().map(object).collect::<Result<Vec<_>>>()?;
        let arguments = ["metadata", "--locked", "--format-version=1", "--filter-platform", TARGET];
        let metadata = self.tool("cargo", LIBRARIES)?.args(arguments).read()?;
        built.push((notices::PATH.into(), notices::with_libraries(&metadata)?.into()));
        Ok(built)
    }

    fn build_object(&self, name: &str, workspace: &str) -> Result<Vec<u8>> {
        let own_code = self.build_folder.join(format!("{name}-own.o"));
        self.tool("cargo", workspace)?
            .args(["rustc", "--release", "--locked", "--target", TARGET, "-p", &format!("cilica-{name}"), "--"])
            .arg(format!("--emit=obj={}", own_code.display()))
            .execute()?;

        // The archive supplies the compiler's builtins, such as `memcmp` and `__multi3`.
        let archive = self.build_folder.join(TARGET).join(format!("release/libcilica_{name}.a"));
        let object = self.build_folder.join(format!("{name}.o"));
        let host = self.tool("rustc", workspace)?.args(["--print", "host-tuple"]).read()?;
        Command::new(self.sysroot.join(format!("lib/rustlib/{host}/bin/rust-lld")))
            .args(["-flavor", "wasm", "-r", "--strip-debug", "-o"])
            .args([&object, &own_code, &archive])
            .execute()?;
        files::read(&object)
    }

    fn tool(&self, name: &str, workspace: &str) -> Result<Command> {
        self.command(&self.sysroot.join("bin").join(name), workspace)
    }

    /// A command for which the pinned Rust is the only one.
    fn command(&self, program: &Path, workspace: &str) -> Result<Command> {
        let programs = self.sysroot.join("bin");
        // Panic locations would otherwise hold the paths of this machine's dependencies.
        let remap = format!("--remap-path-prefix={}=/cargo", home::cargo_home()?.display());
        let mut command = Command::new(program);
        command
            .current_dir(checkout().join(workspace))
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
