//! A build that is killed, runs out of room or runs beside another leaves no broken output or cache.

use std::fs;

use crate::Folder;
use crate::support;

const HELLO: &str = r#"System.Console.WriteLine("hello");"#;
const BUILD: [&str; 4] = ["build", "app.dll", "-o", "app.wasm"];

/// Past this limit a write fails as on a full disk, or, unless the signal is ignored, kills the process in its midst.
const KILLS: &str = "ulimit -f 4";
const FILLS: &str = "trap '' XFSZ; ulimit -f 4";

#[test]
fn the_old_output_survives() {
    let folder = Folder::new();
    folder.write_app(HELLO).cilica(&BUILD).assert_printed(0, "");
    folder.write("app.wasm", "old");
    support::run(&mut folder.limited(FILLS, &BUILD), "").assert_failed(1, &["cannot write app.wasm"]);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
    assert!(support::run(&mut folder.limited(KILLS, &BUILD), "").code > 128);
    assert_eq!(fs::read(folder.path("app.wasm")).unwrap(), b"old");
}

#[test]
fn the_cache_survives() {
    let (folder, cache) = (Folder::new(), Folder::new());
    folder.write_app(HELLO).cilica(&BUILD).assert_printed(0, "");
    let run = |limit| support::run(folder.limited(limit, &["run", "app.wasm"]).env("CILICA_CACHE", cache.path("")), "");
    assert!(run(KILLS).code > 128);
    assert!(!run(FILLS).stderr.contains("internal error"));
    for _ in 0..2 {
        run("true").assert_printed(0, "hello\n");
    }
}

#[test]
fn builds_side_by_side_agree() {
    let folder = Folder::new();
    folder.write("app.cs", HELLO);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                folder.cilica(&["build", "app.cs", "-o", "app.wasm"]).assert_printed(0, "");
                folder.cilica(&["run", "app.wasm"]).assert_printed(0, "hello\n");
            });
        }
    });
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}
