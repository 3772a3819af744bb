//! Folds vector constants, and lanes that are read back after being written.

use cilica_ir::Prim::{self, *};
use cilica_ir::{Function, Immediate, Op, Value};

use super::Outcome;

/// The bits in each lane, and the operation's name after its shape.
fn shape(prim: Prim) -> (u32, &'static str) {
    let (shape, name) = prim.name().split_once('.').unwrap_or_default();
    let bits = match shape {
        "i8x16" => 8,
        "i16x8" => 16,
        "i32x4" | "f32x4" => 32,
        _ => 64,
    };
    (bits, name)
}

fn constant(function: &Function, value: Value) -> Option<u128> {
    match *function.op(value) {
        Op::Vector(bytes) => Some(u128::from_le_bytes(bytes)),
        Op::Const(bits) => Some(bits.into()),
        _ => None,
    }
}

fn vector(bits: u128) -> Outcome {
    Outcome::Op(Op::Vector(bits.to_le_bytes()))
}

fn lane_mask(bits: u32) -> u128 {
    (1 << bits) - 1
}

fn lane(vector: u128, bits: u32, index: u32) -> u128 {
    vector >> (index * bits) & lane_mask(bits)
}

fn signed(lane: u128, bits: u32) -> i128 {
    (lane << (128 - bits)) as i128 >> (128 - bits)
}

fn from_lanes(bits: u32, lane: impl Fn(u32) -> Option<u128>) -> Option<Outcome> {
    (0..128 / bits).try_fold(0, |all, index| Some(all | (lane(index)? & lane_mask(bits)) << (index * bits))).map(vector)
}

pub fn reduce_prim(function: &Function, prim: Prim, operands: &[Value]) -> Outcome {
    let at = |index: usize| constant(function, *operands.get(index)?);
    let outcome = match (prim, at(0), at(1)) {
        (_, Some(a), None) if operands.len() == 1 => evaluate(prim, a, 0),
        (_, Some(a), Some(b)) if operands.len() == 2 => evaluate(prim, a, b),
        (V128Or | V128Xor | V128Andnot, _, Some(0)) | (V128And, _, Some(u128::MAX)) => {
            Some(Outcome::Value(operands[0]))
        }
        (V128Or | V128Xor, Some(0), _) | (V128And, Some(u128::MAX), _) => Some(Outcome::Value(operands[1])),
        (V128And, Some(0), _) | (V128And, _, Some(0)) => Some(vector(0)),
        (V128Not, ..) => match function.op(operands[0]) {
            Op::Prim(V128Not, inner) => Some(Outcome::Value(inner[0])),
            _ => None,
        },
        (I8x16Swizzle, _, Some(indices)) if indices.to_le_bytes().iter().all(|&index| index < 16) => {
            let sources = [operands[0], operands[0]];
            Some(Outcome::Op(Op::Lanes(I8x16Shuffle, sources[..].into(), Box::new(indices.to_le_bytes()))))
        }
        _ => None,
    };
    outcome.unwrap_or(Outcome::Keep)
}

fn evaluate(prim: Prim, left: u128, right: u128) -> Option<Outcome> {
    let (bits, name) = shape(prim);
    if prim.name().starts_with('f') && name != "splat" {
        return None;
    }
    from_lanes(bits, |index| {
        let (a, b) = (lane(left, bits, index), lane(right, bits, index));
        let (signed_a, signed_b) = (signed(a, bits), signed(b, bits));
        let count = right as u32 % bits;
        let all = |holds: bool| u128::from(holds).wrapping_neg();
        Some(match name {
            "splat" => left,
            "swizzle" => left.to_le_bytes().get(b as usize).copied().unwrap_or(0).into(),
            "not" => !a,
            "and" => a & b,
            "andnot" => a & !b,
            "or" => a | b,
            "xor" => a ^ b,
            "neg" => a.wrapping_neg(),
            "add" => a + b,
            "sub" => a.wrapping_sub(b),
            "mul" => a * b,
            "shl" => a << count,
            "shr_u" => a >> count,
            "shr_s" => (signed_a >> count) as u128,
            "eq" => all(a == b),
            "ne" => all(a != b),
            "lt_u" => all(a < b),
            "gt_u" => all(a > b),
            "le_u" => all(a <= b),
            "ge_u" => all(a >= b),
            "lt_s" => all(signed_a < signed_b),
            "gt_s" => all(signed_a > signed_b),
            "le_s" => all(signed_a <= signed_b),
            "ge_s" => all(signed_a >= signed_b),
            _ => return None,
        })
    })
}

pub fn reduce_lanes(function: &Function, prim: Prim, operands: &[Value], immediate: &Immediate) -> Outcome {
    let outcome = match (prim, operands) {
        (I8x16Shuffle, &[first, _]) => (0..16).eq(*immediate).then_some(Outcome::Value(first)),
        (_, &[source]) => extract(function, prim, source, immediate),
        (_, &[source, value]) => replace(function, prim, source, value, immediate[0].into()),
        _ => None,
    };
    outcome.unwrap_or(Outcome::Keep)
}

fn extract(function: &Function, prim: Prim, source: Value, immediate: &Immediate) -> Option<Outcome> {
    let ((bits, name), index) = (shape(prim), u32::from(immediate[0]));
    // A narrow lane does not hold all of the value that was put in it.
    let whole = |writer: Prim, value| {
        (bits >= 32 && shape(writer).0 == bits && function.ty(value) == prim.result()).then_some(Outcome::Value(value))
    };
    match function.op(source) {
        Op::Vector(bytes) => {
            let lane = lane(u128::from_le_bytes(*bytes), bits, index);
            Some(Outcome::Constant(if name == "extract_lane_s" {
                (signed(lane, bits) as u32).into()
            } else {
                lane as u64
            }))
        }
        Op::Prim(writer, operands) if shape(*writer).1 == "splat" => whole(*writer, operands[0]),
        Op::Lanes(writer, operands, written) if *writer != I8x16Shuffle => {
            let width = shape(*writer).0;
            let start = u32::from(written[0]) * width;
            if start < (index + 1) * bits && index * bits < start + width {
                return whole(*writer, operands[1]);
            }
            Some(Outcome::Op(Op::Lanes(prim, operands[..1].into(), Box::new(*immediate))))
        }
        _ => None,
    }
}

fn replace(function: &Function, prim: Prim, source: Value, value: Value, index: u32) -> Option<Outcome> {
    let bits = shape(prim).0;
    if let (Some(old), Some(new)) = (constant(function, source), constant(function, value)) {
        return from_lanes(bits, |at| Some(if at == index { new } else { lane(old, bits, at) }));
    }
    // A vector that was copied lane by lane is the vector itself.
    let origin = |value, index| match function.op(value) {
        Op::Lanes(reader, operands, read) if shape(*reader).0 == bits && u32::from(read[0]) == index => {
            Some(operands[0])
        }
        _ => None,
    };
    let original = origin(value, index)?;
    let (mut rest, mut copied) = (source, 1u32 << index);
    for _ in 0..16 {
        if rest == original || copied.count_ones() == 128 / bits {
            return Some(Outcome::Value(original));
        }
        let Op::Lanes(writer, operands, written) = function.op(rest) else { break };
        if *writer != prim || origin(operands[1], written[0].into()) != Some(original) {
            break;
        }
        (rest, copied) = (operands[0], copied | 1 << written[0]);
    }
    None
}
