//! The exact code for common shapes.

use cilica_ir::Section;
use cilica_wasm::Options;

use crate::support::{build, data, function, main_text, program};

/// `@1` is `fn(i32) -> i32`, `@2` is `fn() -> i32, i32`, and `@3` is data at address 64.
#[track_caller]
fn check(text: &str, expected: &str) {
    let program = program([
        ("main", function(text)),
        ("f", function("fn(v0: i32) -> i32 {\n return v0\n }")),
        ("pair", function("fn() -> i32, i32 {\n return 1, 2\n }")),
        ("datum", data(Section::Plain, 4, &[0; 8], &[])),
    ]);
    let actual = main_text(&build(&program, &Options { stack_size: 64, ..Options::default() }));
    assert_eq!(actual, expected.split_whitespace().collect::<Vec<_>>().join(" "));
}

#[test]
fn a_counted_loop_has_no_copies() {
    check(
        "fn(v0: i32) -> i32 {\n jump b1(0, 0)
         b1(v1: i32, v2: i32):\n v3 = i32.add v1, 1\n v4 = i32.add v2, v1\n v5 = i32.ge_s v3, v0
           branch v5, b2, b1(v3, v4)
         b2:\n return v4\n }",
        "(local i32 i32) loop local.get 1 local.get 2 i32.add local.set 1
         local.get 2 i32.const 1 i32.add local.tee 2 local.get 0 i32.lt_s br_if 0 end local.get 1",
    );
}

#[test]
fn a_swap_goes_through_the_stack() {
    check(
        "fn(v0: i32, v1: i32) -> i32 {\n jump b1(v0, v1)
         b1(v2: i32, v3: i32):\n branch v2, b1(v3, v2), b2\n b2:\n return v3\n }",
        "loop local.get 0 if local.get 1 local.get 0 local.set 1 local.set 0 br 1 end end local.get 1",
    );
}

#[test]
fn a_load_stays_before_a_store_without_a_local() {
    check(
        "fn(v0: i32) -> i32 {\n v1 = load i32 [v0]\n store i32 [@3+4], 1\n v2 = i32.eq v1, 0\n return v2\n }",
        "local.get 0 i32.load i32.const 0 i32.const 1 i32.store offset=68 i32.eqz",
    );
}

#[test]
fn several_results_stay_on_the_stack() {
    check("fn() -> i32 {\n v0, v1 = call @2() -> i32, i32\n v2 = i32.sub v0, v1\n return v2\n }", "call $pair i32.sub");
}

#[test]
fn a_tail_call_replaces_the_return() {
    check("fn() -> i32 {\n v0 = tail_call @1(3) -> i32\n return v0\n }", "i32.const 3 return_call $f");
}

#[test]
fn the_write_barrier_adds_its_table_as_an_offset() {
    check(
        "fn(v0: i32) {\n v1 = i32.shr_u v0, 9\n v2 = i32.add v1, @3\n store u8 [v2], 1\n return\n }",
        "local.get 0 i32.const 9 i32.shr_u i32.const 1 i32.store8 offset=64",
    );
}

#[test]
fn a_long_zero_is_an_unwritten_local() {
    check("fn(v0: f64) -> f64 {\n return 0.0d\n }", "(local f64) local.get 1");
}

#[test]
fn a_shared_throw_goes_last_with_hints() {
    check(
        "fn(v0: i32, v1: i32) -> i32 {\n branch v0, b1, b3\n b1:\n branch v1, b2, b3
         b2:\n return 1\n b3 cold:\n unwind\n }",
        r#"local.get 0 (@metadata.code.branch_hint "\01") if
           local.get 1 i32.eqz (@metadata.code.branch_hint "\00") br_if 0 i32.const 1 return end throw 0"#,
    );
}

#[test]
fn neighbours_share_a_try_table_that_covers_no_other_call() {
    check(
        "fn(v0: i32) -> i32 {\n jump b1
         b1 catch b4:\n v1 = call @1(v0) -> i32\n branch v1, b2, b3
         b2 catch b4:\n v2 = call @1(2) -> i32\n jump b3
         b3:\n v3 = call @1(3) -> i32\n return v3
         b4:\n return v0\n }",
        "block try_table (catch 0 0) local.get 0 call $f if i32.const 2 call $f drop end end
         i32.const 3 call $f return end local.get 0",
    );
}

#[test]
fn the_arms_of_a_conditional_leave_their_result_on_the_stack() {
    check(
        "fn(v0: i32) -> i32 {\n branch v0, b1, b2\n b1:\n v1 = call @1(1) -> i32\n jump b3(v1)
         b2:\n jump b3(5)\n b3(v2: i32):\n v3 = i32.mul v2, v2\n return v3\n }",
        "local.get 0 if (result i32) i32.const 1 call $f else i32.const 5 end local.tee 0 local.get 0 i32.mul",
    );
}

#[test]
fn even_an_immutable_load_stays_before_a_call() {
    check(
        "fn(v0: i32) -> i32 {\n v1 = load i32 [v0 immutable]\n v2 = call @1(0) -> i32\n return v1\n }",
        "local.get 0 i32.load i32.const 0 call $f drop",
    );
}

#[test]
fn each_access_has_its_opcodes() {
    for (access, load, store) in [
        ("i8", "i32.load8_s", "i32.store8"),
        ("u8", "i32.load8_u", "i32.store8"),
        ("i16", "i32.load16_s", "i32.store16"),
        ("u16", "i32.load16_u", "i32.store16"),
        ("object", "i32.load", "i32.store"),
        ("i64", "i64.load", "i64.store"),
        ("f32", "f32.load", "f32.store"),
        ("f64", "f64.load", "f64.store"),
        ("v128", "v128.load", "v128.store"),
    ] {
        check(
            &format!("fn(v0: i32) {{\n v1 = load {access} [v0+3]\n store {access} [v0], v1\n return\n }}"),
            &format!("local.get 0 local.get 0 {load} offset=3 {store}"),
        );
    }
}

#[test]
fn constants_keep_their_bits() {
    check(
        "fn() -> i32, i64, f32, f64 {\n return -1, -5000000000L, -0.0f, 1.5d\n }",
        "i32.const -1 i64.const -5000000000 f32.const -0x0p+0 f64.const 0x1.8p+0",
    );
}
