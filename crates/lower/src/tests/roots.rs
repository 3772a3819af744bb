//! Which references get slots, and where they are stored.

use expect_test::expect;

use super::{OPTIMIZED, check, check_with};
use crate::Options;

#[test]
fn only_what_outlives_a_collection_is_stored_and_slots_are_shared() {
    check(
        "f fn(v0: ref, v1: ref) {; call @use(v0); call @gc(); keep_alive v1
        v2, v3 = call @pair() -> ref, ref; call @gc(); call @use(v2); call @use(v3); return; }",
        expect![[r#"
            fn(v0: i32, v1: ref, v2: ref) {
              v3 = i32.sub v0, 8
              store byref [v3 stack], v2
              call @use(v1)
              call @gc(v3)
              v4, v5 = call @pair(v3) -> ref, ref
              store byref [v3 stack], v4
              store byref [v3+4 stack], v5
              call @gc(v3)
              call @use(v4)
              call @use(v5)
              return
            }
        "#]],
    );
}

#[test]
fn without_precision_each_reference_has_its_own_slot() {
    check_with(
        &Options { precise_lssa: false, ..OPTIMIZED },
        "f fn(v0: ref) {; call @gc(); call @use(v0); v1 = call @make() -> ref; call @gc(); call @use(v1); return; }",
        expect![[r#"
            fn(v0: i32, v1: ref) {
              v2 = i32.sub v0, 8
              store byref [v2 stack], v1
              call @gc(v2)
              call @use(v1)
              v3 = call @make() -> ref
              store byref [v2+4 stack], v3
              call @gc(v2)
              call @use(v3)
              return
            }
        "#]],
    );
}

#[test]
fn the_caller_roots_arguments_of_the_runtime_only() {
    check(
        "g fn(v0: ref) {; call @gc(); return; }
        f fn(v0: ref, v1: ref) {; branch v0, b1, b2; b1:; call @g(v0); return; b2:; call @collect(v1); return; }",
        expect![[r#"
            fn(v0: i32, v1: ref, v2: ref) {
              v3 = i32.sub v0, 8
              branch v1, b1, b2
            b1:
              call @g(v3, v1)
              return
            b2:
              store byref [v3 stack], v2
              v4 = i32.and v3, -16
              set stack_pointer, v4
              call @collect(v2)
              return
            }
        "#]],
    );
}

#[test]
fn offsets_use_the_slot_of_their_base_even_round_a_loop() {
    check(
        "f fn(v0: ref) {; v1: ref = i32.add v0, 8; v2: ref = const @data; jump b1(v1)
        b1(v3: ref):; call @gc(); call @use(v2); v4: ref = i32.add v3, 4; branch v4, b1(v4), b2
        b2:; return; }",
        expect![[r#"
            fn(v0: i32, v1: ref) {
              v2 = i32.sub v0, 8
              store byref [v2 stack], v1
              v3: ref = i32.add v1, 8
              v4: ref = const @data
              jump b1(v3)
            b1(v5: ref):
              call @gc(v2)
              call @use(v4)
              v6: ref = i32.add v5, 4
              branch v6, b1(v6), b2
            b2:
              return
            }
        "#]],
    );
}

#[test]
fn an_offset_keeps_its_base_from_losing_the_slot() {
    check(
        "f fn(v0: ref) {; call @gc(); v1: ref = i32.add v0, 8; v2 = call @make() -> ref; call @gc()
        call @use(v1); call @use(v2); return; }",
        expect![[r#"
            fn(v0: i32, v1: ref) {
              v2 = i32.sub v0, 8
              store byref [v2 stack], v1
              call @gc(v2)
              v3: ref = i32.add v1, 8
              v4 = call @make() -> ref
              store byref [v2+4 stack], v4
              call @gc(v2)
              call @use(v3)
              call @use(v4)
              return
            }
        "#]],
    );
}

#[test]
fn an_allocation_spills_only_on_its_slow_path() {
    check(
        "f fn(v0: ref) -> ref {; v1 = new @data, 8; store object [v1+4], v0; return v1; }",
        expect![[r#"
        fn(v0: i32, v1: ref) -> ref {
          v2 = i32.sub v0, 8
          v3 = load i32 [@cursor]
          v4 = i32.add v3, 8
          v5 = load i32 [@limit]
          v6 = i32.gt_u v4, v5
          branch v6, b1, b2
        b1 cold:
          store byref [v2 stack], v1
          v7 = call @allocate(v2, @data, 8) -> ref
          jump b3(v7)
        b2:
          store i32 [@cursor], v4
          store i32 [v3], @data
          jump b3(v3)
        b3(v8: ref):
          store object [v8+4], v1
          return v8
        }
    "#]],
    );
}

#[test]
fn a_store_does_not_sink_into_a_loop() {
    check(
        "f fn(v0: ref) {; branch v0, b1, b3; b1:; jump b2
        b2:; call @gc(); branch v0, b2, b3; b3:; return; }",
        expect![[r#"
            fn(v0: i32, v1: ref) {
              v2 = i32.sub v0, 8
              branch v1, b1, b3
            b1:
              store byref [v2 stack], v1
              jump b2
            b2:
              call @gc(v2)
              branch v1, b2, b3
            b3:
              return
            }
        "#]],
    );
}

#[test]
fn collecting_on_the_way_to_a_throw_matters_only_to_handlers() {
    check(
        "f fn(v0: ref, v1: ref) {; jump b1
        b1 catch b2:; call @may_throw(1); call @use(v0); return
        b2:; call @use(v1); return; }",
        expect![[r#"
            fn(v0: i32, v1: ref, v2: ref) {
              v3 = i32.sub v0, 8
              jump b1
            b1 catch b2:
              store byref [v3 stack], v2
              call @may_throw(v3, 1)
              call @use(v1)
              return
            b2 cold:
              call @use(v2)
              return
            }
        "#]],
    );
}

#[test]
fn a_callee_that_catches_and_continues_is_a_safepoint() {
    check(
        "f fn(v0: ref) {; call @recovers(); call @use(v0); return; }",
        expect![[r#"
        fn(v0: i32, v1: ref) {
          v2 = i32.sub v0, 8
          store byref [v2 stack], v1
          call @recovers(v2)
          call @use(v1)
          return
        }
    "#]],
    );
}

#[test]
fn a_variable_is_written_through_if_it_outlives_a_collection() {
    check_with(
        &Options { optimize: false, ..OPTIMIZED },
        "f fn(v0: ref) {; l0: object; l1: object; store object [l0], v0; store object [l1], v0
        v1 = load object [l1]; call @use(v1); call @gc(); v2 = load object [l0]; store object [l0], null; return; }",
        expect![[r#"
            fn(v0: i32, v1: ref) {
              l0: byref
              l1: byref
              v2 = i32.sub v0, 8
              store byref [l0], v1
              store byref [v2 stack], v1
              store byref [l1], v1
              v3 = load byref [l1]
              call @use(v3)
              call @gc(v2)
              v4 = load byref [l0]
              store byref [l0], null
              store byref [v2 stack], null
              return
            }
        "#]],
    );
}
