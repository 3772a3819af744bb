//! The two launchers, on small modules written by hand so that the compiler plays no part.

use std::fs;

use crate::Folder;
use crate::support::{self, Outcome};

const PRELUDE: &str = r#"
    (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
    (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
    (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
    (import "wasi_snapshot_preview1" "path_create_directory" (func $mkdir (param i32 i32 i32) (result i32)))
    (memory (export "memory") 1)"#;

fn module(definitions: &str, start: &str) -> Folder {
    let folder = Folder::new();
    let text = format!(r#"(module {PRELUDE} {definitions} (func $start (export "_start") {start}))"#);
    folder.write("app.wasm", wat::parse_str(text).unwrap());
    folder
}

fn on_both_engines(folder: &Folder, options: &[&str], stdin: &str) -> [Outcome; 2] {
    [folder.command(&["run"]), support::node()]
        .map(|mut command| support::run(command.current_dir(folder.path("")).args(options).arg("app.wasm"), stdin))
}

#[track_caller]
fn assert_exits(code: i32, phrases: &[&str], definitions: &str, start: &str) {
    for outcome in on_both_engines(&module(definitions, start), &[], "") {
        outcome.assert_failed(code, phrases);
    }
}

#[test]
fn exit_codes_pass_through() {
    for (given, seen) in [(0, 0), (7, 7), (134, 134), (-1, 255)] {
        assert_exits(seen, &[], "", &format!("(call $exit (i32.const {given})) unreachable"));
    }
}

#[test]
fn standard_streams_pass_through() {
    let echo = "(i32.store (i32.const 0) (i32.const 64)) (i32.store (i32.const 4) (i32.const 100))
        (drop (call $read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 4)))
        (drop (call $write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 8)))";
    for outcome in on_both_engines(&module("", echo), &[], "no newline") {
        outcome.assert_printed(0, "no newline");
        assert_eq!(outcome.stderr, "");
    }
}

#[test]
fn only_named_folders_are_open() {
    const EXISTS: i32 = 20;
    const BAD_DESCRIPTOR: i32 = 8;
    let folder = module(
        r#"(data (i32.const 0) "made")"#,
        "(call $exit (call $mkdir (i32.const 3) (i32.const 0) (i32.const 4)))",
    );
    fs::create_dir(folder.path("open")).unwrap();
    assert_eq!(on_both_engines(&folder, &[], "").map(|outcome| outcome.code), [BAD_DESCRIPTOR; 2]);
    assert_eq!(on_both_engines(&folder, &["--dir", "open::/"], "").map(|outcome| outcome.code), [0, EXISTS]);
    assert!(folder.path("open/made").is_dir());
    folder.cilica(&["run", "app.wasm", "--dir", "absent"]).assert_failed(1, &["--dir absent"]);
}

#[test]
fn exceptions_vectors_and_tail_calls_are_on() {
    let start = "(block $caught (result i32) (try_table (catch $tag $caught)
            (throw $tag (i32x4.extract_lane 1 (v128.const i32x4 1 42 3 4)))) unreachable)
        return_call $exit";
    assert_exits(42, &[], "(tag $tag (param i32))", start);
}

#[test]
fn the_stack_is_deep_and_its_overflow_is_reported() {
    let down = "(func $down (param i32)
        (if (local.get 0) (then (call $down (i32.sub (local.get 0) (i32.const 1))) (i32.store (i32.const 0) (local.get 0)))))";
    assert_exits(0, &[], down, "(call $down (i32.const 500000))");
    assert_exits(134, &["Stack overflow."], down, "(call $down (i32.const -1))");
}

#[test]
fn shadow_stack_overflow_is_told_from_other_faults() {
    let store_at = |address| module("", &format!("(i32.store offset=8 (i32.const {address}) (i32.const 0))"));
    store_at(-64).cilica(&["run", "app.wasm"]).assert_failed(134, &["Stack overflow."]);
    store_at(0x20000).cilica(&["run", "app.wasm"]).assert_failed(134, &["out of bounds", "0x20008"]);
}

#[test]
fn traps_print_a_backtrace() {
    assert_exits(134, &["unreachable", "at culprit", "at start"], "(func $culprit unreachable)", "call $culprit");
}

#[test]
fn machine_code_is_cached_by_content() {
    let cache = Folder::new();
    for (code, entries) in [(1, 1), (1, 1), (2, 2)] {
        let folder = module("", &format!("(call $exit (i32.const {code}))"));
        support::run(folder.command(&["run", "app.wasm"]).env("CILICA_CACHE", cache.path("")), "")
            .assert_printed(code, "");
        let shelf = cilica_sdk::files::list(&cache.path("machine-code")).unwrap();
        assert_eq!(shelf.iter().filter(|path| path.is_dir()).count(), entries);
    }
}

#[test]
fn modules_that_cannot_run() {
    let run = |bytes: &[u8]| Folder::new().write("app.wasm", bytes).cilica(&["run", "app.wasm"]);
    run(b"text").assert_failed(1, &["app.wasm", "not a WebAssembly module"]);
    run(b"\0asm\x01\0\0\0\x01").assert_failed(1, &["app.wasm", "end-of-file"]);
    run(&wat::parse_str("(module)").unwrap()).assert_failed(1, &["_start"]);
    run(&wat::parse_str(r#"(module (import "host" "beep" (func)))"#).unwrap()).assert_failed(1, &["host::beep"]);
}
