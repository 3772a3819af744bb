use crate::{parse, verify};

const EVERYTHING: &str = "\
fn(v0: ref is @1, v1: i32) -> i32, i64 {
  l0: 8 {0: i32, 4: object}
  l1: object pinned
  l2: 32 {} incomplete
  store i32 [l0], -1
  store object [l1], null
  v2 = address l2+40
  jump b1(v1, 1.5f, f64:0x7ff8000000000001)
b1(v3: i32, v4: f32, v5: f64) catch b4:
  null_check v0
  bounds_check v3, 10
  check v1, overflow
  v6: ref = i32.add v0, 8
  v7 = load u8 [v6+4 field 7]
  v8 = load i32 [@2+4 immutable]
  v9 = load i32 [@2+4+0 volatile]
  v10: ref is @3 = const @4
  v11 = vector 0x100
  v12 = i32x4.extract_lane v11 [3]
  v13: f64 = select v12, v5, -1e-9d
  v14: i32 = retype v6
  copy [l0], [v0+8 element], 8 {0: i32, 4: object}
  zero [v2 stack], i64
  memory_copy v2, v6, 4
  memory_fill v2, 0, v1
  v15 = get stack_pointer
  set unwinding, 0
  v16 = stack_alloc 16
  v17 = new @1, 12
  v18 = new_array @5, v1, 4, 8
  v19 = is_instance v18, @1
  init_class @1
  _, v20 = call @6(v17, 0) as (ref, ref) -> i32, i64
  call virtual @7(v0) into [l0]
  v21 = call pointer v1() -> f32
  keep_alive v0
  switch v3, b2, b1(v7, v21, v13), b3
b2:
  v22, v23 = tail_call indirect v1(5L) -> i32, i64
  return v22, v23
b3 cold:
  unreachable
b4 cold:
  unwind
}
";

#[test]
fn every_construct_round_trips_and_verifies() {
    let function = parse(EVERYTHING).unwrap();
    assert_eq!(function.to_string(), EVERYTHING);
    assert_eq!(verify(&function), Ok(()));
}

#[test]
fn printing_renumbers_and_drops_what_is_unreachable() {
    let text = "fn(v9: i32) {\n jump b7\n b3:\n return\n b7: // note\n v4 = const 2\n v2 = i32.add v9, v4\n return\n}";
    assert_eq!(parse(text).unwrap().to_string(), "fn(v0: i32) {\n  jump b1\nb1:\n  v1 = i32.add v0, 2\n  return\n}\n");
}

#[test]
fn errors_name_their_cause() {
    let error = |body: &str| parse(&format!("fn() {{\n{body}\n}}")).unwrap_err();
    assert_eq!(error("v1 = i32.frob 1"), "line 2: unknown operation `i32.frob`");
    assert_eq!(error("return v1"), "v1 is not defined");
    assert_eq!(error("jump b1"), "b1 is not defined");
    assert_eq!(error("v1 = const 1\nv1 = const 2"), "line 3: v1 is defined twice");
    assert_eq!(error("v1 = const 1"), "the last block has no terminator");
    assert_eq!(error("v1 = load i32 [l0]"), "line 2: `l0` is not a declared local");
}
