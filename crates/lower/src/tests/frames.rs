//! Locals, the frame and the shadow pointer.

use expect_test::expect;

use super::{OPTIMIZED, check, lowered};

#[test]
fn scalars_become_registers_and_need_no_pointer() {
    check(
        "f fn(v0: i32) -> i32, i32 {; l0: u8; l1: f64; l2: f64; l3: i64
        store u8 [l0], v0; v1 = load i8 [l0]; v2 = load u8 [l0]; zero [l1], f64; copy [l2], [l1], f64; v3 = address l3
        call @sin(); call @host(); return v1, v2; }",
        expect![[r#"
            fn(v0: i32) -> i32, i32 {
              l0: i32
              l1: f64
              l2: f64
              store i32 [l0], v0
              v1 = load i32 [l0]
              v2 = i32.extend8_s v1
              v3 = load i32 [l0]
              v4 = i32.and v3, 255
              store f64 [l1], 0.0d
              v5 = load f64 [l1]
              store f64 [l2], v5
              call @sin()
              call @host()
              return v2, v4
            }
        "#]],
    );
}

#[test]
fn other_locals_live_only_in_the_frame() {
    check(
        "f fn(v0: ref) {; l0: 24 {} incomplete; l1: i32; l2: byref pinned; l3: f32
        call @fill() into [l0]; v1 = address l1+2; call @fill(v1); store byref [l2], v0; store i32 [l3], 1; return; }",
        expect![[r#"
            fn(v0: i32, v1: ref) {
              v2 = i32.sub v0, 40
              v3 = i32.add v2, 16
              call @fill(v3)
              v4 = i32.add v2, 2
              call @fill(v4)
              store byref [v2+4 stack], v1
              store i32 [v2+8 stack], 1
              return
            }
        "#]],
    );
}

#[test]
fn locals_with_disjoint_lifetimes_share_space_except_in_a_loop() {
    check(
        "f fn(v0: i32) {; l0: 8 {} incomplete; l1: 8 {} incomplete; l2: 8 {} incomplete
        store i32 [l0], 0; jump b1
        b1:; store i32 [l1], 1; store i32 [l2], 2; branch v0, b1, b2
        b2:; return; }",
        expect![[r#"
            fn(v0: i32, v1: i32) {
              v2 = i32.sub v0, 16
              store i32 [v2 stack], 0
              jump b1
            b1:
              store i32 [v2 stack], 1
              store i32 [v2+8 stack], 2
              branch v1, b1, b2
            b2:
              return
            }
        "#]],
    );
}

#[test]
fn a_function_whose_address_is_taken_keeps_the_parameter() {
    check(
        "g fn() -> i32 {; return @g; }
        f fn() {; v0 = call @g() -> i32; return; }",
        expect![[r#"
            fn() {
              v0 = call @g(0) -> i32
              return
            }
        "#]],
    );
}

#[test]
fn an_export_borrows_and_restores_the_global() {
    check(
        "export fn(v0: i32) {; call @malloc(); v1 = get stack_pointer; call @fill(v1)
        tail_call indirect v0(); return; }",
        expect![[r#"
            fn(v0: i32) {
              v1 = get stack_pointer
              v2 = i32.and v1, -16
              set stack_pointer, v2
              call @malloc()
              call @fill(v1)
              call indirect v0(v1)
              set stack_pointer, v1
              return
            }
        "#]],
    );
}

#[test]
fn an_export_cannot_be_called_from_inside() {
    check(
        "export fn() {; call @export(); return; }",
        expect!["cannot lower export: an export is also used inside the program; export a wrapper"],
    );
}

#[test]
fn stackalloc_is_checked_and_survives_into_handlers() {
    check(
        "f fn(v0: i32) {; jump b1
        b1 catch b2:; v1 = stack_alloc v0; call @may_throw(v1); return
        b2:; v2 = stack_alloc 24; call @gc(); return; }",
        expect![[r#"
            fn(v0: i32, v1: i32) {
              l0: i32
              store i32 [l0], v0
              jump b1
            b1 catch b3:
              v2 = load i32 [l0]
              v3 = i32.sub v2, v1
              v4 = i32.or v2, v1
              v5 = i32.or v4, v3
              v6 = i32.lt_s v5, 0
              branch v6, b4, b2
            b2 catch b3:
              v7 = i32.and v3, -16
              store i32 [l0], v7
              v8 = load i32 [l0]
              call @may_throw(v8, v7)
              return
            b3 cold:
              v9 = load i32 [l0]
              v10 = i32.sub v9, 24
              v11 = i32.lt_s v9, 24
              branch v11, b4, b5
            b4 cold:
              v12 = load i32 [-16 volatile]
              unreachable
            b5 cold:
              v13 = i32.and v10, -16
              store i32 [l0], v13
              v14 = load i32 [l0]
              call @gc(v14)
              return
            }
        "#]],
    );
}

#[test]
fn a_large_frame_is_checked() {
    check(
        "f fn() {; l0: 100000000 {} incomplete; call @fill() into [l0]; return; }",
        expect![[r#"
            fn(v0: i32) {
              v1 = i32.lt_s v0, 100000000
              branch v1, b1, b2
            b1 cold:
              v2 = load i32 [-16 volatile]
              unreachable
            b2:
              v3 = i32.sub v0, 100000000
              call @fill(v3)
              return
            }
        "#]],
    );
}

#[test]
fn a_tail_call_gets_the_incoming_pointer_unless_it_needs_the_frame() {
    check(
        "f fn(v0: i32) {; l0: i64; branch v0, b1, b2
        b1:; tail_call @gc(); return
        b2:; v1 = address l0; tail_call @may_throw(v1); return; }",
        expect![[r#"
            fn(v0: i32, v1: i32) {
              v2 = i32.sub v0, 8
              branch v1, b1, b2
            b1:
              tail_call @gc(v0)
              return
            b2:
              call @may_throw(v2, v2)
              return
            }
        "#]],
    );
}

#[test]
fn a_frame_that_recursion_may_never_access_is_checked() {
    let is_checked = |body: &str| {
        let text = format!("f fn() {{; l0: 24 {{}} incomplete; {body}; return; }}");
        lowered(&OPTIMIZED, &text).unwrap().contains("i32.lt_s v0, 24")
    };
    assert!(is_checked("call @f(); store i32 [l0], 1"));
    assert!(!is_checked("store i32 [l0], 1; call @f()"));
}
