//! Checks, allocation, copies, barriers and portable exceptions.

use expect_test::expect;

use super::{OPTIMIZED, check, check_with};
use crate::Options;

#[test]
fn checks_share_a_block_for_each_fault_and_handler() {
    check(
        "f fn(v0: i32, v1: i32) {; null_check v0; null_check v1; null_check @data; jump b1
        b1 catch b2:; null_check v0; bounds_check v0, v1; return
        b2:; return; }",
        expect![[r#"
            fn(v0: i32, v1: i32, v2: i32) {
              branch v1, b1, b9
            b1:
              branch v2, b2, b9
            b2:
              jump b3
            b3:
              branch v1, b4, b7
            b4:
              v3 = i32.ge_u v1, v2
              branch v3, b5, b6
            b5 catch b8 cold:
              call @range(v0)
              unreachable
            b6:
              return
            b7 catch b8 cold:
              call @null(v0)
              unreachable
            b8 cold:
              return
            b9 cold:
              call @null(v0)
              unreachable
            }
        "#]],
    );
}

#[test]
fn an_array_of_unknown_length_is_bumped_if_it_is_short() {
    check(
        "f fn(v0: i32) -> ref {; v1 = new_array @data, v0, 2, 10; return v1; }",
        expect![[r#"
        fn(v0: i32, v1: i32) -> ref {
          v2 = i32.gt_u v1, 1019
          branch v2, b2, b1
        b1:
          v3 = i32.shl v1, 1
          v4 = i32.add v3, 17
          v5 = i32.and v4, -8
          v6 = load i32 [@cursor]
          v7 = i32.add v6, v5
          v8 = load i32 [@limit]
          v9 = i32.gt_u v7, v8
          branch v9, b2, b3
        b2 cold:
          v10 = call @allocate_array(v0, @data, v1) -> ref
          jump b4(v10)
        b3:
          store i32 [@cursor], v7
          store i32 [v6], @data
          store i32 [v6+4], v1
          jump b4(v6)
        b4(v11: ref):
          return v11
        }
    "#]],
    );
}

#[test]
fn constant_lengths_fold_and_large_objects_are_calls() {
    check(
        "f fn() {; new_array @data, 3, 4, 8; new_array @data, -1, 4, 8; new @data, 2049; return; }",
        expect![[r#"
        fn(v0: i32) {
          v1 = load i32 [@cursor]
          v2 = i32.add v1, 24
          v3 = load i32 [@limit]
          v4 = i32.gt_u v2, v3
          branch v4, b1, b2
        b1 cold:
          v5 = call @allocate_array(v0, @data, 3) -> ref
          jump b3(v5)
        b2:
          store i32 [@cursor], v2
          store i32 [v1], @data
          store i32 [v1+4], 3
          jump b3(v1)
        b3(v6: ref):
          v7 = call @allocate_array(v0, @data, -1) -> ref
          v8 = call @allocate(v0, @data, 2056) -> ref
          return
        }
    "#]],
    );
}

#[test]
fn allocation_is_a_call_when_size_matters() {
    check_with(
        &Options { for_size: true, ..OPTIMIZED },
        "f fn() -> ref {; v0 = new @data, 12; return v0; }",
        expect![[r#"
            fn(v0: i32) -> ref {
              v1 = call @allocate(v0, @data, 16) -> ref
              return v1
            }
        "#]],
    );
}

#[test]
fn copies_load_everything_first_unless_they_are_disjoint() {
    check(
        "f fn(v0: i32, v1: i32) {; l0: 24 {} incomplete
        memory_copy v0, v1, 23; copy [l0], [v1], 24 {} incomplete; copy [v0], [v1], 12 {0: f64, 8: u8}
        copy [v0+4], [v1], 129 {} incomplete; return; }",
        expect![[r#"
            fn(v0: i32, v1: i32, v2: i32) {
              v3 = i32.sub v0, 24
              v4 = load v128 [v2]
              v5 = load i64 [v2+15]
              store i64 [v1+15], v5
              store v128 [v1], v4
              v6 = load v128 [v2]
              store v128 [v3 stack], v6
              v7 = load i64 [v2+16]
              store i64 [v3+16 stack], v7
              v8 = load f64 [v2]
              v9 = load u8 [v2+8]
              store u8 [v1+8], v9
              store f64 [v1], v8
              v10 = i32.add v1, 4
              memory_copy v10, v2, 129
              return
            }
        "#]],
    );
}

#[test]
fn fills_are_unrolled_if_length_and_byte_are_known() {
    check(
        "f fn(v0: i32) {; zero [v0], 12 {} incomplete; zero [v0], 36 {} incomplete; zero [v0], 200 {} incomplete
        memory_fill v0, 257, 3; memory_fill v0, 0, 0; memory_fill v0, v0, 4; return; }",
        expect![[r#"
            fn(v0: i32) {
              store i64 [v0], 0L
              store i32 [v0+8], 0
              v1 = i8x16.splat 0
              store v128 [v0], v1
              store v128 [v0+16], v1
              store i32 [v0+32], 0
              memory_fill v0, 0, 200
              store u16 [v0], 16843009
              store u8 [v0+2], 16843009
              memory_fill v0, v0, 4
              return
            }
        "#]],
    );
}

#[test]
fn barriers_mark_the_exact_slots() {
    check_with(
        &Options { write_barriers: true, ..OPTIMIZED },
        "f fn(v0: ref, v1: ref) {; store object [v0+4], v1
        copy [v0+8], [v1], 16 {0: i32, 4: object, 8: object, 12: object}
        copy [v0], [v1], 600 {0: object, 596: object} incomplete; return; }",
        expect![[r#"
            fn(v0: ref, v1: ref) {
              store object [v0+4], v1
              v2: ref = i32.add v0, 4
              v3 = i32.shr_u v2, 9
              v4 = i32.add v3, @cards
              store u8 [v4], 1
              v5 = load v128 [v1]
              store v128 [v0+8], v5
              v6: ref = i32.add v0, 12
              v7 = i32.shr_u v6, 9
              v8 = i32.add v7, @cards
              store u8 [v8], 1
              v9: ref = i32.add v0, 20
              v10 = i32.shr_u v9, 9
              v11 = i32.add v10, @cards
              store u8 [v11], 1
              memory_copy v0, v1, 600
              call @mark_cards(v0, 600) as (i32, i32)
              return
            }
        "#]],
    );
}

#[test]
fn barriers_are_left_out_where_no_old_object_is_written() {
    check_with(
        &Options { write_barriers: true, for_size: true, ..OPTIMIZED },
        "f fn(v0: ref, v1: i32) {; l0: 8 {0: object, 4: object}; v2 = address l0
        store object [v0], null; store object [v0], @data; store byref [v0], v0; store object [@data], v0
        store object [l0+4], v0; store object [v2], v0; store object [v1 stack], v0
        v3 = new @data, 16; v4: ref = i32.add v3, 4; call @may_throw(v1); jump b1
        b1:; store object [v4], v3; call @gc(); store object [v3], v3; return; }",
        expect![[r#"
            fn(v0: i32, v1: ref, v2: i32) {
              v3 = i32.sub v0, 16
              v4 = i32.add v3, 8
              store object [v1], null
              store object [v1], @data
              store byref [v1], v1
              store object [@data], v1
              store object [v3+12 stack], v1
              store object [v4], v1
              store object [v2 stack], v1
              v5 = call @allocate(v3, @data, 16) -> ref
              store byref [v3 stack], v5
              v6: ref = i32.add v5, 4
              call @may_throw(v3, v2)
              jump b1
            b1:
              store object [v6], v5
              call @gc(v3)
              store object [v5], v5
              v7 = i32.shr_u v5, 9
              v8 = i32.add v7, @cards
              store u8 [v8], 1
              return
            }
        "#]],
    );
}

#[test]
fn portable_exceptions_test_a_flag_after_calls_that_can_throw() {
    check_with(
        &Options { portable_exceptions: true, ..OPTIMIZED },
        "f fn(v0: i32) -> i64 {; call @may_throw(v0); call @gc(); jump b1
        b1 catch b2:; call @may_throw(1); null_check v0; call @may_throw(2); return 1L
        b2:; branch v0, b3, b4
        b3:; unwind
        b4:; v1 = const 2L; call @may_throw(3); return v1; }",
        expect![[r#"
            fn(v0: i32, v1: i32) -> i64 {
              call @may_throw(v0, v1)
              v2 = get unwinding
              branch v2, b9, b1
            b1:
              call @gc(v0)
              jump b2
            b2:
              call @may_throw(v0, 1)
              v3 = get unwinding
              branch v3, b7, b3
            b3:
              branch v1, b4, b6
            b4:
              call @may_throw(v0, 2)
              v4 = get unwinding
              branch v4, b7, b5
            b5:
              return 1L
            b6 cold:
              call @null(v0)
              jump b7
            b7 cold:
              set unwinding, 0
              branch v1, b8, b10
            b8 cold:
              set unwinding, 1
              jump b9
            b9 cold:
              return 0L
            b10 cold:
              call @may_throw(v0, 3)
              return 2L
            }
        "#]],
    );
}

#[test]
fn a_handler_that_nothing_can_reach_is_dropped() {
    check(
        "f fn() {; jump b1; b1 catch b2:; call @gc(); return; b2:; call @host(); unwind; }",
        expect![[r#"
        fn(v0: i32) {
          jump b1
        b1:
          call @gc(v0)
          return
        }
    "#]],
    );
}

#[test]
fn code_after_a_call_that_never_returns_is_dropped() {
    check(
        "f fn(v0: ref) {; call @null(); call @gc(); call @use(v0); return; }",
        expect![[r#"
        fn(v0: i32, v1: ref) {
        b0 cold:
          call @null(v0)
          unreachable
        }
    "#]],
    );
}

#[test]
fn an_unbound_operation_is_an_error() {
    check(
        "f fn() {; init_class @data; return; }",
        expect!["cannot lower f (control flow): InitClass(sym8) has not been bound"],
    );
}

#[test]
fn a_call_with_the_wrong_signature_is_an_error() {
    check(
        "f fn() {; call @use(1L); return; }",
        expect!["cannot lower f (summaries): it calls use as [I64] -> [], but that is [Ref] -> []"],
    );
}
