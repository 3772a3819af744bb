//! Arithmetic and comparisons, with .NET's checks.

use cilica_cil::il::{BinaryOp, Comparison};
use cilica_ir::{Fault, Op, Prim, Ty, Value};
use cilica_types::Result;

use super::{Emitter, invalid};
use crate::Item;

impl Emitter<'_> {
    /// A primitive, folded if its operands are constants, so that dead branches can be skipped.
    pub fn compute(&mut self, prim: Prim, operands: &[Value]) -> Value {
        let constants: Option<smallvec::SmallVec<[u64; 2]>> =
            operands.iter().map(|&v| self.function.constant(v)).collect();
        let op = constants
            .and_then(|bits| cilica_ir::evaluate(prim, &bits))
            .map_or_else(|| Op::Prim(prim, operands.into()), Op::Const);
        self.push(op, prim.result())
    }

    pub fn compute_with(&mut self, prim: Prim, left: Value, right: u64) -> Value {
        let right = self.number(prim.params()[1], right);
        self.compute(prim, &[left, right])
    }

    /// An integer constant, truncated to its type.
    pub fn number(&mut self, ty: Ty, bits: u64) -> Value {
        if ty == Ty::I64 { self.i64(bits) } else { self.i32(bits as u32) }
    }

    pub fn check(&mut self, failed: Value, fault: Fault) {
        if self.function.constant(failed) != Some(0) {
            self.effect(Op::Check(failed, fault));
        }
    }

    /// Widens two operands to one machine type.
    fn unify(&mut self, left: Value, right: Value) -> Result<(Value, Value, Ty)> {
        let ty = match (self.function.ty(left).machine(), self.function.ty(right).machine()) {
            (own, other) if own == other && own != Ty::V128 => return Ok((left, right, own)),
            (Ty::I32, Ty::I64) | (Ty::I64, Ty::I32) => Ty::I64,
            (Ty::F32, Ty::F64) | (Ty::F64, Ty::F32) => Ty::F64,
            (own, other) => return Err(invalid(format!("an operator mixes {own:?} and {other:?}"))),
        };
        Ok((self.coerce(left, ty)?, self.coerce(right, ty)?, ty))
    }

    pub fn arithmetic(&mut self, op: BinaryOp, left: Value, right: Value) -> Result<Value> {
        use BinaryOp::*;
        if matches!(op, Shl | Shr | ShrUn) {
            let ty = self.function.ty(left).machine();
            let count = self.coerce(right, ty)?;
            return Ok(self.compute(operator(op, ty)?, &[left, count]));
        }
        let pointers = (self.function.ty(left) == Ty::Ref, self.function.ty(right) == Ty::Ref);
        if matches!((op, pointers), (Add | AddOvfUn, (true, false) | (false, true)) | (Sub | SubOvfUn, (true, false))) {
            let (pointer, offset) = if pointers.0 { (left, right) } else { (right, left) };
            let operands = [pointer, self.coerce(offset, Ty::I32)?];
            return Ok(self.push(Op::Prim(operator(op, Ty::I32)?, operands[..].into()), Ty::Ref));
        }
        let (left, right, ty) = self.unify(left, right)?;
        if op == Rem && matches!(ty, Ty::F32 | Ty::F64) {
            let name = if ty == Ty::F32 { "fmodf" } else { "fmod" };
            return Ok(self.call_runtime(Item::Runtime(name, false), &[left, right], ty));
        }
        let prim = operator(op, ty)?;
        if prim.can_trap() {
            self.check_division(left, right, ty, matches!(op, Div | Rem));
        }
        let result = self.compute(prim, &[left, right]);
        if let Some(overflows) = self.overflows(op, [left, right, result], ty) {
            self.check(overflows, Fault::Overflow);
        }
        Ok(result)
    }

    fn integer(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let prim = operator(op, self.function.ty(left).machine()).expect("every operator has an integer form");
        self.compute(prim, &[left, right])
    }

    /// Compares integers of one type.
    fn test(&mut self, comparison: Comparison, left: Value, right: Value) -> Value {
        self.compute(integer_comparison(comparison, self.function.ty(left)), &[left, right])
    }

    pub(super) fn test_with(&mut self, comparison: Comparison, left: Value, right: u64) -> Value {
        let right = self.number(self.function.ty(left), right);
        self.test(comparison, left, right)
    }

    fn check_division(&mut self, dividend: Value, divisor: Value, ty: Ty, is_signed: bool) {
        let is_zero = self.test_with(Comparison::Eq, divisor, 0);
        self.check(is_zero, Fault::DivideByZero);
        let is_minus_one = self.test_with(Comparison::Eq, divisor, u64::MAX);
        if is_signed && self.function.constant(is_minus_one) != Some(0) {
            let is_least = self.test_with(Comparison::Eq, dividend, least(ty));
            let both = self.integer(BinaryOp::And, is_minus_one, is_least);
            self.check(both, Fault::Overflow);
        }
    }

    /// For a checked operator, whether the wrapped result is wrong.
    fn overflows(&mut self, op: BinaryOp, [left, right, result]: [Value; 3], ty: Ty) -> Option<Value> {
        use BinaryOp::*;
        Some(match op {
            AddOvfUn => self.test(Comparison::LtUn, result, left),
            SubOvfUn => self.test(Comparison::LtUn, left, right),
            // The result moves from `left` in the direction that the sign of `right` gives, unless it wrapped.
            AddOvf | SubOvf => {
                let moved = self.test(if op == AddOvf { Comparison::Lt } else { Comparison::Gt }, result, left);
                let is_negative = self.test_with(Comparison::Lt, right, 0);
                self.integer(Xor, moved, is_negative)
            }
            MulOvf | MulOvfUn if ty == Ty::I32 => {
                let extend = if op == MulOvf { Prim::I64ExtendI32S } else { Prim::I64ExtendI32U };
                let [left, right, result] = [left, right, result].map(|value| self.compute(extend, &[value]));
                let exact = self.integer(Mul, left, right);
                self.test(Comparison::NeUn, exact, result)
            }
            MulOvf | MulOvfUn => self.long_product_overflows(left, right, result, op == MulOvf),
            _ => return None,
        })
    }

    /// Divides the product back, unless the operands are too small to overflow.
    fn long_product_overflows(&mut self, left: Value, right: Value, product: Value, is_signed: bool) -> Value {
        let [high_left, high_right] = [left, right].map(|value| {
            let biased = self.compute_with(Prim::I64Add, value, if is_signed { 1 << 31 } else { 0 });
            self.compute_with(Prim::I64ShrU, biased, 32)
        });
        let high = self.integer(BinaryOp::Or, high_left, high_right);
        let (are_small, is_zero) = (self.test_with(Comparison::Eq, high, 0), self.test_with(Comparison::Eq, left, 0));
        let is_safe = self.integer(BinaryOp::Or, are_small, is_zero);
        let no = self.i32(0);
        self.unless(is_safe, no, false, |builder| {
            let divide_back = |builder: &mut cilica_ir::Builder| {
                let quotient = builder.binary(if is_signed { Prim::I64DivS } else { Prim::I64DivU }, product, left);
                builder.binary(Prim::I64Ne, quotient, right)
            };
            if !is_signed {
                return divide_back(builder);
            }
            let (minus_one, least) = (builder.i64(u64::MAX), builder.i64(least(Ty::I64)));
            let negates = builder.binary(Prim::I64Eq, left, minus_one);
            let is_least = builder.binary(Prim::I64Eq, right, least);
            builder.unless(negates, is_least, false, divide_back)
        })
    }

    pub fn negate(&mut self, value: Value) -> Result<Value> {
        match self.function.ty(value).machine() {
            Ty::F32 => Ok(self.compute(Prim::F32Neg, &[value])),
            Ty::F64 => Ok(self.compute(Prim::F64Neg, &[value])),
            ty => {
                let (zero, value) = (self.number(ty, 0), self.coerce(value, ty)?);
                self.arithmetic(BinaryOp::Sub, zero, value)
            }
        }
    }

    pub fn compare(&mut self, comparison: Comparison, left: Value, right: Value) -> Result<Value> {
        let (left, right, ty) = self.unify(left, right)?;
        let result = if let Some(known) = self.compare_frozen(comparison, left, right) {
            self.i32(known.into())
        } else if matches!(ty, Ty::F32 | Ty::F64) {
            let (prims, is_inverted) = float_comparison(comparison);
            let result = self.compute(prims[usize::from(ty == Ty::F64)], &[left, right]);
            if is_inverted { self.compute(Prim::I32Eqz, &[result]) } else { result }
        } else {
            self.test(comparison, left, right)
        };
        Ok(self.boolean(result))
    }

    /// Compares known types with one another and with null.
    fn compare_frozen(&self, comparison: Comparison, left: Value, right: Value) -> Option<bool> {
        let is_null = self.function.constant(right) == Some(0);
        let own = self.known_type(left)?;
        let are_equal = if is_null { false } else { own.is_same(self.known_type(right)?)? };
        match comparison {
            Comparison::Eq => Some(are_equal),
            Comparison::NeUn => Some(!are_equal),
            Comparison::GtUn if is_null => Some(true),
            _ => None,
        }
    }

    /// A value that is not zero if the operand is not.
    pub fn truth(&mut self, value: Value) -> Result<Value> {
        match self.function.ty(value) {
            _ if self.known_type(value).is_some() => Ok(self.i32(1)),
            Ty::I32 | Ty::Ref => Ok(value),
            Ty::I64 => Ok(self.test_with(Comparison::NeUn, value, 0)),
            other => Err(invalid(format!("a branch tests {other:?}"))),
        }
    }
}

fn least(ty: Ty) -> u64 {
    if ty == Ty::I64 { 1 << 63 } else { 1 << 31 }
}

fn operator(op: BinaryOp, ty: Ty) -> Result<Prim> {
    use Prim::*;
    let forms: &[Prim] = match op {
        BinaryOp::Add => &[I32Add, I64Add, F32Add, F64Add],
        BinaryOp::Sub => &[I32Sub, I64Sub, F32Sub, F64Sub],
        BinaryOp::Mul => &[I32Mul, I64Mul, F32Mul, F64Mul],
        BinaryOp::Div => &[I32DivS, I64DivS, F32Div, F64Div],
        BinaryOp::AddOvf | BinaryOp::AddOvfUn => &[I32Add, I64Add],
        BinaryOp::SubOvf | BinaryOp::SubOvfUn => &[I32Sub, I64Sub],
        BinaryOp::MulOvf | BinaryOp::MulOvfUn => &[I32Mul, I64Mul],
        BinaryOp::DivUn => &[I32DivU, I64DivU],
        BinaryOp::Rem => &[I32RemS, I64RemS],
        BinaryOp::RemUn => &[I32RemU, I64RemU],
        BinaryOp::And => &[I32And, I64And],
        BinaryOp::Or => &[I32Or, I64Or],
        BinaryOp::Xor => &[I32Xor, I64Xor],
        BinaryOp::Shl => &[I32Shl, I64Shl],
        BinaryOp::Shr => &[I32ShrS, I64ShrS],
        BinaryOp::ShrUn => &[I32ShrU, I64ShrU],
    };
    forms
        .iter()
        .copied()
        .find(|form| form.result() == ty)
        .ok_or_else(|| invalid(format!("{op:?} is applied to {ty:?}")))
}

fn integer_comparison(comparison: Comparison, ty: Ty) -> Prim {
    use Prim::*;
    let forms = match comparison {
        Comparison::Eq => [I32Eq, I64Eq],
        Comparison::NeUn => [I32Ne, I64Ne],
        Comparison::Ge => [I32GeS, I64GeS],
        Comparison::Gt => [I32GtS, I64GtS],
        Comparison::Le => [I32LeS, I64LeS],
        Comparison::Lt => [I32LtS, I64LtS],
        Comparison::GeUn => [I32GeU, I64GeU],
        Comparison::GtUn => [I32GtU, I64GtU],
        Comparison::LeUn => [I32LeU, I64LeU],
        Comparison::LtUn => [I32LtU, I64LtU],
    };
    forms[usize::from(ty == Ty::I64)]
}

/// An unordered comparison is the negation of the opposite ordered one.
fn float_comparison(comparison: Comparison) -> ([Prim; 2], bool) {
    use Comparison::*;
    use Prim::*;
    let forms = match comparison {
        Eq => [F32Eq, F64Eq],
        NeUn => [F32Ne, F64Ne],
        Ge | LtUn => [F32Ge, F64Ge],
        Gt | LeUn => [F32Gt, F64Gt],
        Le | GtUn => [F32Le, F64Le],
        Lt | GeUn => [F32Lt, F64Lt],
    };
    (forms, matches!(comparison, LtUn | LeUn | GtUn | GeUn))
}
