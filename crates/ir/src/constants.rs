//! Evaluates scalar operations exactly as WebAssembly does.

use crate::Prim::{self, *};

use crate::integer::Width;

/// The result's bits, unless the operation would trap, would make a NaN (whose bits vary), or involves vectors.
pub fn evaluate(prim: Prim, operands: &[u64]) -> Option<u64> {
    let (a, b) = (*operands.first()?, operands.get(1).copied().unwrap_or(0));
    if let Some((narrow, width)) = Width::split(prim) {
        return Some(integer(narrow, width, a, b)? & width.mask());
    }
    let (single, double) = (f32::from_bits(a as u32), f64::from_bits(a));
    let index = |first: Prim| prim as usize - first as usize;
    let is_between = |first: Prim, last: Prim| (first as usize..=last as usize).contains(&(prim as usize));
    let widened = || (f64::from(single), f64::from(f32::from_bits(b as u32)));
    Some(match prim {
        F32Abs => a & 0x7fff_ffff,
        F32Neg => a ^ 1 << 31,
        F32Copysign => a & 0x7fff_ffff | b & 1 << 31,
        F64Abs => a & !(1 << 63),
        F64Neg => a ^ 1 << 63,
        F64Copysign => a & !(1 << 63) | b & 1 << 63,
        _ if is_between(F32Eq, F32Ge) => compare(Prim::ALL[F64Eq as usize + index(F32Eq)], widened())?,
        _ if is_between(F64Eq, F64Ge) => compare(prim, (double, f64::from_bits(b)))?,
        // A double has over twice the digits of a single, so rounding twice gives the same as rounding once.
        _ if is_between(F32Ceil, F32Max) => {
            from_single(arithmetic(Prim::ALL[F64Ceil as usize + index(F32Ceil)], widened())? as f32)?
        }
        _ if is_between(F64Ceil, F64Max) => from_double(arithmetic(prim, (double, f64::from_bits(b)))?)?,
        I32WrapI64 => (a as u32).into(),
        I64ExtendI32S | I64Extend32S => i64::from(a as i32) as u64,
        I64ExtendI32U | I32ReinterpretF32 | I64ReinterpretF64 | F32ReinterpretI32 | F64ReinterpretI64 => a,
        F32ConvertI32S => from_single(a as i32 as f32)?,
        F32ConvertI32U | F32ConvertI64U => from_single(a as f32)?,
        F32ConvertI64S => from_single(a as i64 as f32)?,
        F32DemoteF64 => from_single(double as f32)?,
        F64ConvertI32S => from_double((a as i32).into())?,
        F64ConvertI32U | F64ConvertI64U => from_double(a as f64)?,
        F64ConvertI64S => from_double(a as i64 as f64)?,
        F64PromoteF32 => from_double(single.into())?,
        I32TruncSatF32S => (single as i32 as u32).into(),
        I32TruncSatF32U => (single as u32).into(),
        I32TruncSatF64S => (double as i32 as u32).into(),
        I32TruncSatF64U => (double as u32).into(),
        I64TruncSatF32S => single as i64 as u64,
        I64TruncSatF32U => single as u64,
        I64TruncSatF64S => double as i64 as u64,
        I64TruncSatF64U => double as u64,
        _ => return None,
    })
}

fn from_single(number: f32) -> Option<u64> {
    (!number.is_nan()).then(|| number.to_bits().into())
}

fn from_double(number: f64) -> Option<u64> {
    (!number.is_nan()).then(|| number.to_bits())
}

fn integer(prim: Prim, width: Width, a: u64, b: u64) -> Option<u64> {
    let (signed_a, signed_b) = (width.signed(a), width.signed(b));
    let count = b % width.bits();
    let rest = (width.bits() - count) % width.bits();
    Some(match prim {
        I32Eqz => (a == 0).into(),
        I32Eq => (a == b).into(),
        I32Ne => (a != b).into(),
        I32LtS => (signed_a < signed_b).into(),
        I32LtU => (a < b).into(),
        I32GtS => (signed_a > signed_b).into(),
        I32GtU => (a > b).into(),
        I32LeS => (signed_a <= signed_b).into(),
        I32LeU => (a <= b).into(),
        I32GeS => (signed_a >= signed_b).into(),
        I32GeU => (a >= b).into(),
        I32Clz => u64::from(a.leading_zeros()) - (64 - width.bits()),
        I32Ctz => u64::from(a.trailing_zeros()).min(width.bits()),
        I32Popcnt => a.count_ones().into(),
        I32Add => a.wrapping_add(b),
        I32Sub => a.wrapping_sub(b),
        I32Mul => a.wrapping_mul(b),
        I32DivS => signed_a.checked_div(signed_b).filter(|&n| width.signed(n as u64) == n)? as u64,
        I32DivU => a.checked_div(b)?,
        I32RemS => signed_a.checked_rem(signed_b)? as u64,
        I32RemU => a.checked_rem(b)?,
        I32And => a & b,
        I32Or => a | b,
        I32Xor => a ^ b,
        I32Shl => a << count,
        I32ShrS => (signed_a >> count) as u64,
        I32ShrU => a >> count,
        I32Rotl => a << count | a >> rest,
        I32Rotr => a >> count | a << rest,
        I32Extend8S => i64::from(a as i8) as u64,
        I32Extend16S => i64::from(a as i16) as u64,
        _ => return None,
    })
}

fn compare(prim: Prim, (a, b): (f64, f64)) -> Option<u64> {
    let holds = match prim {
        F64Eq => a == b,
        F64Ne => a != b,
        F64Lt => a < b,
        F64Gt => a > b,
        F64Le => a <= b,
        F64Ge => a >= b,
        _ => return None,
    };
    Some(holds.into())
}

fn arithmetic(prim: Prim, (a, b): (f64, f64)) -> Option<f64> {
    Some(match prim {
        _ if a.is_nan() || b.is_nan() => return None,
        F64Ceil => a.ceil(),
        F64Floor => a.floor(),
        F64Trunc => a.trunc(),
        F64Nearest => a.round_ties_even(),
        F64Sqrt => a.sqrt(),
        F64Add => a + b,
        F64Sub => a - b,
        F64Mul => a * b,
        F64Div => a / b,
        F64Min => std::cmp::min_by(a, b, f64::total_cmp),
        F64Max => std::cmp::max_by(a, b, f64::total_cmp),
        _ => return None,
    })
}
