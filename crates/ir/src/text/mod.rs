//! The IR as text, for dumps and tests.
//!
//! ```text
//! fn(v0: ref, v1: i32) -> i32 {
//!   l0: 8 {0: i32, 4: object}
//!   jump b1
//! b1 catch b2:
//!   null_check v0
//!   v2 = load i32 [v0+4 field 7]
//!   v3: ref = i32.add v0, 8
//!   store object [l0+4], null
//!   v4, _ = call @3(v3, 5L, 1.5f, 2.0d, @9+4) -> i32, f64
//!   return v4
//! b2 cold:
//!   unwind
//! }
//! ```
//!
//! Blocks are printed in reverse postorder, and everything is numbered in order of appearance. Constants and symbols
//! are written where they are used. A value's type is written only if its operation does not imply it, and a call's
//! parameter types (`as (ref, i32)`) only if they differ from its arguments'.

mod parse;
mod print;
#[cfg(test)]
mod tests;
mod tokens;

pub use parse::{parse, parse_with};
pub(crate) use print::Printer;

use crate::{Access, Fault, Global, Op, Ty};

const TYPES: &[(Ty, &str)] = &[
    (Ty::Void, "void"),
    (Ty::I32, "i32"),
    (Ty::I64, "i64"),
    (Ty::F32, "f32"),
    (Ty::F64, "f64"),
    (Ty::V128, "v128"),
    (Ty::Ref, "ref"),
];

const ACCESSES: &[(Access, &str)] = &[
    (Access::I8, "i8"),
    (Access::U8, "u8"),
    (Access::I16, "i16"),
    (Access::U16, "u16"),
    (Access::I32, "i32"),
    (Access::I64, "i64"),
    (Access::F32, "f32"),
    (Access::F64, "f64"),
    (Access::V128, "v128"),
    (Access::Object, "object"),
    (Access::Byref, "byref"),
];

const FAULTS: &[(Fault, &str)] = &[
    (Fault::NullReference, "null_reference"),
    (Fault::IndexOutOfRange, "index_out_of_range"),
    (Fault::Overflow, "overflow"),
    (Fault::DivideByZero, "divide_by_zero"),
];

const GLOBALS: &[(Global, &str)] = &[(Global::StackPointer, "stack_pointer"), (Global::Unwinding, "unwinding")];

fn name_of<T: PartialEq>(table: &[(T, &'static str)], item: T) -> &'static str {
    table.iter().find(|entry| entry.0 == item).map_or("?", |entry| entry.1)
}

/// The type that an operation has unless the text gives another.
pub(crate) fn implied_type(op: &Op) -> Option<Ty> {
    Some(match op {
        Op::Param | Op::Alias(_) | Op::Const(_) | Op::Select(_) | Op::Retype(_) | Op::Result(..) => return None,
        Op::Vector(_) => Ty::V128,
        Op::Symbol(..) | Op::GlobalGet(_) | Op::LocalAddress(..) | Op::StackAlloc(_) | Op::IsInstance(_) => Ty::I32,
        Op::Prim(prim, _) | Op::Lanes(prim, ..) => prim.result(),
        Op::Load(_, access) => access.ty(),
        Op::Call(call) if call.signature.results.len() == 1 => call.signature.results[0],
        Op::New(..) | Op::NewArray(..) => Ty::Ref,
        Op::Call(_) | Op::Store(..) | Op::MemoryCopy(_) | Op::MemoryFill(_) | Op::GlobalSet(..) => Ty::Void,
        Op::Copy(..) | Op::Zero(..) | Op::KeepAlive(_) | Op::Statement | Op::InitClass(_) => Ty::Void,
        Op::NullCheck(_) | Op::BoundsCheck(_) | Op::Check(..) => Ty::Void,
    })
}
