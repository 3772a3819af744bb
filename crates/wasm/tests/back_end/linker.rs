//! What the linker keeps, merges, lays out and refuses.

use cilica_ir::{Definition, Program, Section, Signature, Symbol, Ty};
use cilica_wasm::{Options, runtime};
use wasmparser::Payload;

use crate::support::{build, data, function, payloads, program, run};

const RUNTIME: Definition = Definition::Runtime { collects: false };

fn numbers(program: &Program) -> Vec<u32> {
    let output = run(&build(program, &Options::default()), "console.log([wasm.main()].flat().join(' '))");
    output.split(' ').map(|number| number.parse().unwrap()).collect()
}

fn error(program: &Program) -> String {
    cilica_wasm::build(program, &Options::default()).unwrap_err().to_string()
}

#[test]
fn the_runtime_and_the_host_can_be_called() {
    let main = "fn() -> i32, i32, i32 {
        call @1(0)\n v0 = call @2(100) -> i32\n v1 = call @4(21) -> i32\n store i32 [v0], v1
        v2 = call @3(3.0d, 4.0d) -> f64\n v3 = i32.trunc_sat_f64_s v2\n v4 = load i32 [v0]
        v5 = i32.ge_u v0, @5\n return v3, v4, v5\n }";
    let signature = Signature { params: vec![Ty::I32].into(), results: vec![Ty::I32].into() };
    let program = program([
        ("main", function(main)),
        ("cilica_start", RUNTIME),
        ("malloc", RUNTIME),
        ("pow", RUNTIME),
        ("twice", Definition::Import { module: "host".into(), signature, calls_back: false }),
        ("__heap_base", RUNTIME),
    ]);
    assert_eq!(numbers(&program), [81, 42, 1]);
    assert!(cilica_wasm::check(&program, Symbol::from_u32(0), &Default::default()).unwrap() > 30);
}

#[test]
fn the_runtime_says_what_it_defines_and_what_uses_the_stack() {
    assert!(["cilica_allocate", "cilica_cursor", "__cards"].into_iter().all(runtime::defines));
    assert!(!runtime::defines("no_such_function"));
    assert!(runtime::uses_stack("cilica_allocate") && !runtime::uses_stack("cilica_mark_cards"));
}

#[test]
fn identical_bodies_merge_but_keep_their_table_indices() {
    let leaf = || function("fn() -> i32 {\n return 7\n }");
    let caller = |callee: u32| function(&format!("fn() -> i32 {{\n v0 = call @{callee}() -> i32\n return v0\n }}"));
    let program = program([
        ("main", function("fn() -> i32, i32, i32 {\n v0 = call indirect @2() -> i32\n return v0, @1, @2\n }")),
        ("a", caller(3)),
        ("b", caller(4)),
        ("c", leaf()),
        ("d", leaf()),
        ("unused", function("fn() {\n call @6()\n return\n }")),
        ("undefined_but_unused", RUNTIME),
    ]);
    let module = build(&program, &Options::default());
    assert_eq!(payloads(&module).filter(|payload| matches!(payload, Payload::CodeSectionEntry(_))).count(), 3);
    assert!(!payloads(&module).any(|payload| matches!(payload, Payload::TagSection(_) | Payload::GlobalSection(_))));
    assert_eq!(numbers(&program), [7, 2, 1]);
}

#[test]
fn data_is_merged_relocated_and_laid_out() {
    let mut sparse = vec![0; 100_000];
    (sparse[0], sparse[99_999]) = (3, 9);
    let main = "fn() -> i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 {
        v0 = load i32 [@6]\n v1 = load u8 [@6+99999]\n return @1, @2, @3, @4, @5, @7, @8, @9, v0, v1\n }";
    let program = program([
        ("main", function(main)),
        ("constant", data(Section::Constant, 1, b"same", &[])),
        ("twin", data(Section::Constant, 1, b"same", &[])),
        ("empty", data(Section::Plain, 1, &[], &[])),
        ("also_empty", data(Section::Plain, 1, &[], &[])),
        ("root", data(Section::Roots, 64, &[0; 50_000], &[])),
        ("sparse", data(Section::Plain, 4, &sparse, &[(0, 2)])),
        ("__roots_start", RUNTIME),
        ("__roots_end", RUNTIME),
        ("__cards", RUNTIME),
    ]);
    assert!(build(&program, &Options::default()).len() < 300);
    let [constant, twin, empty, also_empty, root, start, end, cards, pointer, byte] = numbers(&program)[..] else {
        panic!("ten results");
    };
    assert_eq!((twin, pointer, byte, root % 64), (constant, constant + 3, 9, 0));
    assert!([8 << 20, constant, start, root, root + 50_000, end, empty, empty + 1, also_empty, cards].is_sorted());
}

#[test]
fn bad_symbols_are_named() {
    let calling = |name| program([("main", function("fn() {\n call @1(1L)\n return\n }")), (name, RUNTIME)]);
    assert_eq!(
        error(&calling("nope")),
        "`main` uses `nope`, which nothing defines; give --link the object or the library that does"
    );
    assert_eq!(
        error(&calling("free")),
        "`main` uses `free` as a function [i64] -> [], but it is a function [i32] -> []"
    );
    assert!(error(&calling("cilica_cursor")).ends_with("but it is data"));
    let unlowered = program([("main", function("fn(v0: ref) {\n null_check v0\n return\n }"))]);
    assert_eq!(error(&unlowered), "cannot emit `main`: v1 was not lowered: NullCheck(v0)");
    let huge_stack = Options { stack_size: u32::MAX, ..Options::default() };
    let empty = program([("main", function("fn() {\n return\n }"))]);
    assert!(cilica_wasm::build(&empty, &huge_stack).unwrap_err().to_string().contains("smaller stack"));
}
