//! Runs js/tests, which drive builds for JavaScript in Node and in Chromium.

use std::path::Path;
use std::process::Command;

#[test]
fn hosts() {
    let js = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../js");
    assert!(js.join("node_modules/playwright-core").exists(), "run `npm ci` in js/, as `cargo xtask test` does");
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let status = Command::new("node")
        .args(["--expose-gc", "--test", "--test-isolation=none", "--test-timeout=300000", "tests/hosts.test.mjs"])
        .current_dir(js)
        .env("CILICA", env!("CARGO_BIN_EXE_cilica"))
        .env("CILICA_CACHE", scratch.join("cache"))
        .env("CILICA_SCRATCH", scratch.join("javascript"))
        .status()
        .expect("`cargo xtask test` installs Node");
    assert!(status.success(), "the failures are listed above");
}
