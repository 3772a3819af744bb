//! Chooses the instruction and the operands for each value.

use cilica_ir::{Callee, Function, Memory, Op, Place, Prim, Symbol, Ty, Value};

use super::Context;
use super::graph::Inst;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Value(Value),
    /// A constant, which is repeated at each use.
    Constant(Inst),
    /// A zero with a long encoding. It is read from a local that nothing writes.
    Zero(Ty),
}

/// What an instruction must stay in order with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Pure,
    ReadsLocal,
    /// Only a call can disturb it, by collecting the object.
    ReadsImmutable,
    Reads,
    WritesLocal,
    Writes,
    Calls,
}

impl Effect {
    pub fn of(op: &Op) -> Self {
        match op {
            Op::Load(Place::Local(..), _) => Self::ReadsLocal,
            Op::Load(Place::Memory(_, _, Memory::Immutable), _) => Self::ReadsImmutable,
            Op::Load(Place::Memory(_, _, Memory::Volatile), _) => Self::Calls,
            Op::Load(..) | Op::GlobalGet(_) => Self::Reads,
            Op::Store(Place::Local(..), ..) => Self::WritesLocal,
            Op::Store(..) | Op::MemoryCopy(_) | Op::MemoryFill(_) | Op::GlobalSet(..) => Self::Writes,
            Op::Param | Op::Alias(_) | Op::Const(_) | Op::Vector(_) | Op::Symbol(..) | Op::Prim(..) => Self::Pure,
            Op::Lanes(..) | Op::Select(_) | Op::Retype(_) | Op::Result(..) => Self::Pure,
            _ => Self::Calls,
        }
    }
}

/// The value that holds the same bits.
fn source(function: &Function, mut value: Value) -> Value {
    while let Op::Retype(inner) | Op::Alias(inner) = function.op(value) {
        value = *inner;
    }
    value
}

pub fn operand(function: &Function, value: Value) -> Operand {
    let value = source(function, value);
    match (function.op(value), function.ty(value)) {
        (Op::Const(0), ty @ (Ty::F32 | Ty::F64)) => Operand::Zero(ty),
        (Op::Vector(bytes), _) if *bytes == [0; 16] => Operand::Zero(Ty::V128),
        (Op::Const(bits), Ty::I32 | Ty::Ref) => Operand::Constant(Inst::I32(*bits as u32)),
        (Op::Const(_) | Op::Symbol(..), _) => Operand::Constant(Inst::Op(value)),
        _ => Operand::Value(value),
    }
}

/// The operand that a comparison compares with zero.
fn against_zero(function: &Function, args: &[Value]) -> Option<Value> {
    (0..2).find(|&side| function.constant(source(function, args[1 - side])) == Some(0)).map(|side| args[side])
}

/// The simplest value whose being non-zero decides a condition, and whether it then fails.
pub fn condition(function: &Function, mut value: Value) -> (Operand, bool) {
    let mut negated = false;
    // The bound keeps a long chain with many users linear.
    for _ in 0..8 {
        let (inner, negates) = match function.op(source(function, value)) {
            Op::Prim(Prim::I32Eqz, args) => (Some(args[0]), true),
            Op::Prim(prim @ (Prim::I32Eq | Prim::I32Ne), args) => (against_zero(function, args), *prim == Prim::I32Eq),
            _ => break,
        };
        let Some(inner) = inner else { break };
        (value, negated) = (inner, negated != negates);
    }
    (operand(function, value), negated)
}

/// An address split between an operand and the offset immediate.
pub struct Address {
    pub base: Operand,
    pub symbol: Option<Symbol>,
    pub offset: u32,
}

pub fn address(function: &Function, base: Value, offset: u32) -> Address {
    let op = |value| function.op(source(function, value));
    let zero = Operand::Constant(Inst::I32(0));
    let is_small = |number: u32| number < 1 << 30;
    match *op(base) {
        Op::Symbol(symbol, more) if is_small(more) && is_small(offset) => {
            return Address { base: zero, symbol: Some(symbol), offset: offset + more };
        }
        Op::Const(more) if is_small(more as u32) && is_small(offset) => {
            return Address { base: zero, symbol: None, offset: offset + more as u32 };
        }
        // An addition wraps and an offset does not, so the index must be known to be small, as a card's is.
        Op::Prim(Prim::I32Add, ref args) => {
            for (index, table) in [(args[0], args[1]), (args[1], args[0])] {
                if let (Op::Prim(Prim::I32ShrU, shift), &Op::Symbol(symbol, 0)) = (op(index), op(table))
                    && matches!(op(shift[1]), Op::Const(8..32))
                    && is_small(offset)
                {
                    return Address { base: operand(function, index), symbol: Some(symbol), offset };
                }
            }
        }
        _ => {}
    }
    Address { base: operand(function, base), symbol: None, offset }
}

/// Appends a value's operands in the order that they are pushed, and gives its instruction.
pub fn select(context: &Context, function: &Function, value: Value, out: &mut Vec<Operand>) -> Result<Inst, String> {
    let (op, site) = (function.op(value), function.values[value].site);
    let mut inst = Inst::Op(value);
    let mut has_plain_operands = true;
    match op {
        Op::Prim(prim @ (Prim::I32Eq | Prim::I64Eq), args) if let Some(tested) = against_zero(function, args) => {
            out.push(operand(function, tested));
            return Ok(Inst::Prim(if *prim == Prim::I32Eq { Prim::I32Eqz } else { Prim::I64Eqz }, site));
        }
        Op::Prim(prim, _) => inst = Inst::Prim(*prim, site),
        Op::Select([test, yes, no]) => {
            let (test, negated) = condition(function, *test);
            let (first, second) = if negated { (no, yes) } else { (yes, no) };
            out.extend([operand(function, *first), operand(function, *second), test]);
            has_plain_operands = false;
        }
        Op::Load(Place::Memory(base, offset, _), _) | Op::Store(Place::Memory(base, offset, _), ..) => {
            out.push(address(function, *base, *offset).base);
            if let Op::Store(_, _, stored) = op {
                out.push(operand(function, *stored));
            }
            has_plain_operands = false;
        }
        Op::Load(Place::Local(local, offset), access) | Op::Store(Place::Local(local, offset), access, _) => {
            let parts = &function.locals[*local].layout.parts;
            if *offset != 0
                || access.size() < 4
                || !matches!(parts[..], [(0, part)] if part.ty().machine() == access.ty().machine())
            {
                return Err(format!("{value} is not a whole access to a scalar local, and was not lowered"));
            }
        }
        Op::Call(call) if call.buffer.is_none() && matches!(call.callee, Callee::Direct(_) | Callee::Indirect(_)) => {
            if context.can_throw(call) && !call.tail {
                inst = Inst::Call(value);
            }
        }
        Op::Vector(_) | Op::Lanes(..) | Op::Result(..) | Op::Statement => {}
        Op::MemoryCopy(_) | Op::MemoryFill(_) | Op::GlobalGet(_) | Op::GlobalSet(..) => {}
        _ => return Err(format!("{value} was not lowered: {op:?}")),
    }
    if has_plain_operands {
        op.for_each_operand(|value| out.push(operand(function, value)));
    }
    Ok(inst)
}

macro_rules! pairs {
    ($prim:expr; $($a:ident $b:ident),*; $($own:ident)*) => {
        match $prim {
            $(Prim::$a => Some(Prim::$b), Prim::$b => Some(Prim::$a),)*
            $(Prim::$own => Some(Prim::$own),)*
            _ => None,
        }
    };
}

/// What to end a condition with, in place of its last instruction, to get the opposite.
pub fn inverse(last: Inst) -> Option<Inst> {
    let Inst::Prim(prim, site) = last else { return None };
    let inverse = pairs!(prim; I32Eq I32Ne, I32LtS I32GeS, I32LtU I32GeU, I32GtS I32LeS, I32GtU I32LeU, F32Eq F32Ne,
        I64Eq I64Ne, I64LtS I64GeS, I64LtU I64GeU, I64GtS I64LeS, I64GtU I64LeU, F64Eq F64Ne;);
    inverse.map(|inverse| Inst::Prim(inverse, site))
}

/// The primitive that gives the same result when its operands are swapped.
pub fn mirror(prim: Prim) -> Option<Prim> {
    pairs!(prim; I32LtS I32GtS, I32LtU I32GtU, I32LeS I32GeS, I32LeU I32GeU, F32Lt F32Gt, F32Le F32Ge,
        I64LtS I64GtS, I64LtU I64GtU, I64LeS I64GeS, I64LeU I64GeU, F64Lt F64Gt, F64Le F64Ge;
        I32Eq I32Ne I32Add I32Mul I32And I32Or I32Xor I64Eq I64Ne I64Add I64Mul I64And I64Or I64Xor)
}
