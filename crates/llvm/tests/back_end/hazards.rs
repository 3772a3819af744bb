//! What LLVM would get wrong if it were told less, or more.

use std::fs;

use cilica_ir::{Definition, Program, Symbol};
use cilica_llvm::Llvm;
use cilica_sdk::Cache;
use cilica_wasm::Options;

use crate::support::{function, parse, program, run};
use crate::{build, llvm};

fn prints_at_each_level(program: &Program, script: &str, expected: &str) {
    for (optimize, for_size) in [(true, false), (true, true), (false, false)] {
        let options = Options { optimize, for_size, ..Options::default() };
        assert_eq!(run(&build(program, &options), script), expected, "{options:?}");
    }
}

#[test]
fn address_zero_and_addresses_above_two_gigabytes_are_memory() {
    let main = "fn(v0: ref) -> i32 {\n store i32 [0+0], 7\n v1: ref = i32.add v0, 16\n store i32 [v1+8], 5
        v2 = load i32 [v0+24]\n v3 = load i32 [0+0]\n v4 = i32.add v2, v3\n return v4\n }";
    let script =
        "wasm.memory.grow(33000); console.log(wasm.main(2 ** 31 - 20), new Int32Array(wasm.memory.buffer)[0]);";
    prints_at_each_level(&program([("main", function(main))]), script, "12 7");
}

#[test]
fn a_block_that_ends_nowhere_traps() {
    let main = "fn(v0: i32) -> i32 {\n branch v0, b1, b2\n b1:\n unreachable\n b2:\n return 3\n }";
    let script = "try { console.log(wasm.main(0)); wasm.main(1); } catch (error) { console.log(error.name); }";
    prints_at_each_level(&program([("main", function(main))]), script, "3\nRuntimeError");
}

#[test]
fn a_handler_does_not_catch_what_the_host_throws() {
    let main = "fn(v0: i32) -> i32 {\n jump b1\n b1 catch b2:\n call @1(v0)\n return 1\n b2:\n return 2\n }";
    let inner = "fn(v0: i32) {\n branch v0, b1, b2\n b1:\n call @2()\n return\n b2:\n unwind\n }";
    let exit = Definition::Import { module: "host".into(), signature: Default::default(), calls_back: false };
    let program = program([("main", function(main)), ("inner", function(inner)), ("twice", exit)]);
    let script = "const exits = new WebAssembly.Instance(module, { host: { twice() { throw 'exit'; } } }).exports;
        try { console.log(exits.main(0)); exits.main(1); } catch (error) { console.log(error); }";
    prints_at_each_level(&program, script, "2\nexit");
}

#[test]
fn tail_calls_between_any_signatures_take_no_stack() {
    let main = "fn(v0: i32) -> i32, i64 {\n branch v0, b1, b2\n b1:\n v1 = i32.sub v0, 1
        v2, v3 = tail_call @1(v1) -> i32, i64\n return v2, v3\n b2:\n return 4, 5L\n }";
    let same = "fn(v0: i32) -> i32, i64 {\n v1, v2 = tail_call @2(v0, 1.5d) -> i32, i64\n return v1, v2\n }";
    let other =
        "fn(v0: i32, v1: f64) -> i32, i64 {\n v2, v3 = tail_call indirect @0(v0) -> i32, i64\n return v2, v3\n }";
    let program = program([("main", function(main)), ("same", function(same)), ("other", function(other))]);
    prints_at_each_level(&program, "console.log(wasm.main(1e6).join())", "4,5");
}

#[test]
fn equal_functions_have_distinct_indices_and_keep_their_names() {
    let main = "fn() -> i32, i32 {\n v0 = i32.and @1, 3\n v1 = i32.and @2, 3\n return v0, v1\n }";
    let name = "llvm.Odd::\"name\\";
    let program = program([
        ("main", function(main)),
        (name, function("fn() {\n return\n }")),
        (name, function("fn() {\n return\n }")),
    ]);
    prints_at_each_level(&program, "console.log(wasm.main().sort().join())", "1,2");
    let module = build(&program, &Options::default());
    assert!(
        module.windows(name.len() + 1).any(|bytes| bytes[0] as usize == name.len() && &bytes[1..] == name.as_bytes())
    );
}

#[test]
fn a_checked_product_links() {
    let main = "fn(v0: i64, v1: i64) -> i32 {\n v2 = i64.mul v0, v1\n v3 = i64.div_u v2, v0\n v4 = i64.ne v3, v1\n return v4\n }";
    let script = "console.log(wasm.main(2n ** 32n + 1n, 2n ** 32n - 1n), wasm.main(2n ** 32n + 2n, 2n ** 32n - 1n))";
    prints_at_each_level(&program([("main", function(main))]), script, "0 1");
}

/// `opt` unrolls the loop, after which the two calls bring different values to one landing pad.
#[test]
fn llvm_never_uses_the_stack_below_the_stale_pointer() {
    let main = "fn(v0: i32) -> i32 {\n jump b1(0)\n b1(v1: i32):\n v2 = load i32 [v1+0]\n jump b2\n b2 catch b4:
        call indirect v0(v1)\n v3 = i32.add v1, 4\n v4 = i32.lt_u v3, 8\n branch v4, b1(v3), b3
        b3:\n return 0\n b4:\n return v2\n }";
    let thrower = "fn(v0: i32) {\n branch v0, b1, b2\n b1:\n unwind\n b2:\n return\n }";
    let mut program = program([("main", function(main)), ("thrower", function(thrower))]);
    let index = program.define("index".into(), function("fn() -> i32 {\n return @1\n }"));
    program.exports.push(("index".into(), index));
    let script = "const words = new Int32Array(wasm.memory.buffer); words.set([8, 9]);
        console.log(wasm.main(wasm.index()), words.subarray(2).some(word => word != 0));";
    prints_at_each_level(&program, script, "9 false");

    let cache = tempfile::tempdir().unwrap();
    llvm(cache.path()).build(&program, &Options::default()).unwrap();
    let entries = fs::read_dir(cache.path().join("llvm")).unwrap();
    let mut warnings = entries.filter_map(|entry| fs::read_to_string(entry.unwrap().path().join("warnings.txt")).ok());
    assert!(warnings.any(|text| text.contains("stack frame")), "the function no longer tempts LLVM");
}

#[test]
fn only_a_local_that_is_read_has_an_alloca() {
    let main = "fn(v0: i32) -> i32 {\n l0: i32\n l1: i32\n l2: i32\n store i32 [l0+0], v0\n v1 = load i32 [l0+0]
        store i32 [l1+0], v1\n store i32 [l2+0], v0\n v2 = load i32 [l2+0]\n return v2\n }";
    let text = cilica_llvm::to_text(&program([("main", function(main))]), &Options::default()).unwrap();
    assert_eq!(text.lines().filter(|line| line.contains("alloca")).collect::<Vec<_>>(), ["  %l2 = alloca i32"]);
}

#[test]
fn a_change_to_one_function_compiles_one_module_again() {
    let long = |step: usize| {
        let sums: String = (0..2000).map(|index| format!("v{} = i32.add v{index}, {step}\n", index + 1)).collect();
        Definition::Function(parse(&format!("fn(v0: i32) -> i32 {{\n {sums} return v2000\n }}")))
    };
    let mut program = program([("main", long(0))]);
    (1..16).for_each(|step| _ = program.define(format!("f{step}"), long(step)));
    let cache = tempfile::tempdir().unwrap();
    let objects_after = |program: &Program| {
        llvm(cache.path()).build(program, &Options::default()).unwrap();
        fs::read_dir(cache.path().join("llvm")).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir()).count()
    };
    let first = objects_after(&program);
    assert!(first > 3, "{first}");
    assert_eq!(objects_after(&program), first);
    program.definitions[Symbol::from_u32(7)] = long(99);
    assert_eq!(objects_after(&program), first + 1);
}

#[test]
fn a_missing_or_old_llvm_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    let problem = || Llvm::find(Some(folder.path()), Cache::at(folder.path()).unwrap()).unwrap_err().to_string();
    assert!(problem().contains("there is no `opt` in") && problem().contains("llvm-tools=22"), "{}", problem());
    // A link, since a script that was just written may still be open in another test's child.
    std::os::unix::fs::symlink(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/old-opt"), folder.path().join("opt"))
        .unwrap();
    assert!(problem().contains("opt is from LLVM 14.0.6"), "{}", problem());
}
