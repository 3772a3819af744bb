//! Checks what every pass may assume of a function's reachable blocks.
//!
//! - Each value is listed once. Parameters, and nothing else, are `Op::Param`; no alias is listed or named.
//! - A definition dominates its uses. An exceptional edge leaves from before its block, so a handler sees neither the
//!   parameters nor the instructions of a block that it handles.
//! - Operands, edge arguments and returned values have the expected machine types, and a value has its operation's.
//!   Of the primitives, only `i32.add` and `i32.sub` yield a `Ref`. 32-bit constants are zero-extended.
//! - A call matches its signature. Its results follow it directly and in order. A tail call has no handler, and is
//!   followed by a return of its results.
//! - An access to a local stays inside it.
//! - The entry has the function's parameters, no handler and no predecessor.
//! - A handler has no parameters, and no ordinary edge leads to it.

use cranelift_entity::{EntitySet, SecondaryMap};

use crate::analysis::{Cfg, Dominators};
use crate::text::{Printer, implied_type};
use crate::{Block, Call, Callee, EntityRef, Function, Op, Place, Prim, Terminator, Ty, Value};

type Checked = Result<(), String>;

/// The error names the block and quotes the instruction, numbered as in the function's text.
pub fn verify(function: &Function) -> Checked {
    check_ids(function)?;
    let cfg = Cfg::new(function);
    let dominators = Dominators::new(function, &cfg);
    let mut verifier = Verifier { function, dominators, homes: SecondaryMap::new(), handlers: EntitySet::new() };
    let report = |block: Block, quote: &dyn Fn(&Printer) -> String, error: String| {
        let printer = Printer::new(function, &|symbol| symbol.index().to_string());
        format!("{}: `{}`: {error}", printer.block(block), quote(&printer))
    };
    for &block in &cfg.order {
        let data = &function.blocks[block];
        verifier.handlers.extend(data.handler);
        for (position, &value) in data.params.iter().chain(&data.insts).enumerate() {
            let unique = require(verifier.homes[value].replace((block, position)).is_none(), "it is listed twice");
            let is_param = matches!(function.op(value), Op::Param) && function.ty(value) != Ty::Void;
            unique
                .and(require(is_param == (position < data.params.len()), "parameters and instructions are mixed"))
                .map_err(|error| report(block, &|printer| printer.inst(value, &[]), error))?;
        }
    }
    for &block in &cfg.order {
        let data = &function.blocks[block];
        verifier.header(block).map_err(|error| report(block, &|printer| printer.block(block), error))?;
        for (index, &inst) in data.insts.iter().enumerate() {
            verifier.inst(block, index).map_err(|error| report(block, &|printer| printer.inst(inst, &[]), error))?;
        }
        let quote = |printer: &Printer| printer.terminator(&data.terminator);
        verifier.terminator(block).map_err(|error| report(block, &quote, error))?;
    }
    Ok(())
}

fn require(condition: bool, error: &str) -> Checked {
    if condition { Ok(()) } else { Err(error.to_string()) }
}

/// Comes first, so that the other checks can index freely.
fn check_ids(function: &Function) -> Checked {
    let mut valid = true;
    for (block, data) in function.blocks.iter() {
        valid &= function.successors(block).iter().all(|&next| function.blocks.is_valid(next));
        valid &= data.params.iter().chain(&data.insts).all(|&value| function.values.is_valid(value));
        data.terminator.for_each_operand(|value| valid &= function.values.is_valid(value));
        for inst in data.insts.iter().filter_map(|&inst| function.values.get(inst)) {
            inst.op.for_each_operand(|value| valid &= function.values.is_valid(value));
            valid &= inst.op.locals().all(|local| function.locals.is_valid(local));
        }
    }
    require(valid, "a block, value or local does not belong to this function")
}

struct Verifier<'a> {
    function: &'a Function,
    dominators: Dominators,
    /// Each value's block, and its position among the block's parameters and instructions.
    homes: SecondaryMap<Value, Option<(Block, usize)>>,
    handlers: EntitySet<Block>,
}

impl Verifier<'_> {
    fn header(&self, block: Block) -> Checked {
        let data = &self.function.blocks[block];
        if block == self.function.entry() {
            require(data.handler.is_none() && !self.handlers.contains(block), "the entry has or is a handler")?;
            self.types(&data.params, &self.function.signature.params)?;
        }
        require(data.params.is_empty() || !self.handlers.contains(block), "a handler has parameters")
    }

    fn available(&self, value: Value, block: Block, index: usize) -> Checked {
        let position = self.function.blocks[block].params.len() + index;
        let error = match self.homes[value] {
            None if matches!(self.function.op(value), Op::Alias(_)) => "is an alias",
            None => "is in no reachable block",
            Some((home, defined)) if home == block && defined >= position => "is defined later",
            Some((home, _)) if !self.dominators.dominates(home, block) => "does not dominate this use",
            Some(_) => return Ok(()),
        };
        Err(format!("{} {error}", self.function.printed_names(&[value])[0]))
    }

    fn types(&self, values: &[Value], expected: &[Ty]) -> Checked {
        let actual = || values.iter().map(|&value| self.function.ty(value).machine());
        if actual().eq(expected.iter().map(|ty| ty.machine())) && !expected.contains(&Ty::Void) {
            return Ok(());
        }
        Err(format!("expected {expected:?}, found {:?}", actual().collect::<Vec<_>>()))
    }

    fn place(&self, place: Place, size: u32) -> Checked {
        match place {
            Place::Memory(address, ..) => self.types(&[address], &[Ty::I32]),
            Place::Local(local, offset) => {
                let inside = offset.checked_add(size).is_some_and(|end| end <= self.function.locals[local].layout.size);
                require(inside, "it reaches outside its local")
            }
        }
    }

    fn inst(&self, block: Block, index: usize) -> Checked {
        let insts = &self.function.blocks[block].insts;
        let (op, ty) = (self.function.op(insts[index]), self.function.ty(insts[index]));
        let mut checked = Ok(());
        op.for_each_operand(|value| {
            checked = std::mem::replace(&mut checked, Ok(())).and(self.available(value, block, index))
        });
        checked?;
        if implied_type(op).is_some_and(|implied| implied.machine() != ty.machine()) {
            return Err(format!("it cannot have type {ty:?}"));
        }
        match op {
            Op::Param | Op::Alias(_) => Err("it is not an instruction".to_string()),
            Op::Const(bits) => {
                let limit = match ty {
                    Ty::I64 | Ty::F64 => Some(u64::MAX),
                    Ty::I32 | Ty::F32 => Some(u32::MAX.into()),
                    Ty::Ref => Some(0),
                    Ty::Void | Ty::V128 => None,
                };
                require(limit.is_some_and(|limit| *bits <= limit), "the constant does not fit its type")
            }
            Op::Prim(prim, operands) | Op::Lanes(prim, operands, _) => {
                require(matches!(op, Op::Lanes(..)) == (prim.immediate_length() > 0), "it has the wrong immediate")?;
                require(ty != Ty::Ref || matches!(prim, Prim::I32Add | Prim::I32Sub), "it cannot have type Ref")?;
                self.types(operands, prim.params())
            }
            Op::Select(operands) => self.types(operands, &[Ty::I32, ty, ty]),
            Op::Retype(operand) => self.types(&[*operand, insts[index]], &[Ty::I32; 2]),
            Op::Load(place, access) => self.place(*place, access.size()),
            Op::Store(place, access, value) => {
                self.place(*place, access.size()).and(self.types(&[*value], &[access.ty()]))
            }
            Op::Copy(_, layout) | Op::Zero(_, layout) => {
                op.places().iter().try_for_each(|&place| self.place(place, layout.size))
            }
            Op::Call(call) => self.call(call, block, index),
            Op::Result(call, number) => {
                let follows = index.checked_sub(1).is_some_and(|before| match self.function.op(insts[before]) {
                    Op::Result(other, earlier) => other == call && earlier < number,
                    _ => insts[before] == *call,
                });
                require(follows, "a result does not follow its call in order")?;
                match self.function.op(*call) {
                    Op::Call(call) if call.signature.results.len() > 1.max(*number as usize) => {
                        self.types(&[insts[index]], &[call.signature.results[*number as usize]])
                    }
                    _ => Err("its call has no such result".to_string()),
                }
            }
            Op::MemoryCopy(operands) | Op::MemoryFill(operands) => self.types(operands, &[Ty::I32; 3]),
            Op::BoundsCheck(operands) | Op::NewArray(operands, ..) | Op::IsInstance(operands) => {
                self.types(operands, &[Ty::I32; 2])
            }
            Op::GlobalSet(_, operand)
            | Op::StackAlloc(operand)
            | Op::KeepAlive(operand)
            | Op::NullCheck(operand)
            | Op::Check(operand, _)
            | Op::New(operand, _) => self.types(&[*operand], &[Ty::I32]),
            Op::Vector(_) | Op::Symbol(..) | Op::GlobalGet(_) | Op::LocalAddress(..) | Op::InitClass(_) => Ok(()),
            Op::Statement => Ok(()),
        }
    }

    fn call(&self, call: &Call, block: Block, index: usize) -> Checked {
        let mut params = &call.signature.params[..];
        if let Some(buffer) = call.buffer {
            require(params.first().is_some_and(|ty| ty.machine() == Ty::I32), "its buffer has no parameter")?;
            self.place(buffer, 0)?;
            params = &params[1..];
        }
        self.types(&call.args, params)?;
        if let Callee::Pointer(target) | Callee::Indirect(target) = call.callee {
            self.types(&[target], &[Ty::I32])?;
        }
        if call.tail {
            let data = &self.function.blocks[block];
            let (count, rest) = (call.signature.results.len(), &data.insts[index..]);
            let results = if count == 1 { rest } else { &rest[1..] };
            let only_results = rest[1..].iter().all(|&inst| matches!(self.function.op(inst), Op::Result(..)));
            let returned = matches!(&data.terminator, Terminator::Return(values) if values[..] == *results);
            require(only_results && results.len() == count && returned, "a tail call's results are not returned")?;
            require(data.handler.is_none(), "a tail call has a handler")?;
        }
        Ok(())
    }

    fn terminator(&self, block: Block) -> Checked {
        let data = &self.function.blocks[block];
        let mut checked = Ok(());
        data.terminator.for_each_operand(|value| {
            checked = std::mem::replace(&mut checked, Ok(())).and(self.available(value, block, data.insts.len()));
        });
        checked?;
        for edge in data.terminator.edges() {
            require(edge.target != self.function.entry(), "an edge leads to the entry")?;
            require(!self.handlers.contains(edge.target), "an ordinary edge leads to a handler")?;
            let params = &self.function.blocks[edge.target].params;
            let expected: smallvec::SmallVec<[Ty; 16]> = params.iter().map(|&param| self.function.ty(param)).collect();
            self.types(&edge.args, &expected)?;
        }
        match &data.terminator {
            Terminator::Switch(_, edges) if edges.is_empty() => Err("a switch has no edges".to_string()),
            Terminator::Branch(value, _) | Terminator::Switch(value, _) => self.types(&[*value], &[Ty::I32]),
            Terminator::Return(values) => self.types(values, &self.function.signature.results),
            Terminator::Jump(_) | Terminator::Unwind | Terminator::Unreachable => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse;

    fn function(body: &str) -> Function {
        parse(&format!("fn(v0: i32) {{\n{}\n}}", body.replace(';', "\n"))).unwrap()
    }

    #[test]
    fn bad_functions_are_rejected() {
        for (body, expected) in [
            ("v1 = i32.eqz v2; v2 = i32.eqz v0; return", "b0: `v1 = i32.eqz v2`: v2 is defined later"),
            ("branch v0, b1, b2; b1:; v1 = i32.eqz v0; jump b2; b2:; keep_alive v1; return", "does not dominate"),
            ("jump b1; b1 catch b2:; v1 = i32.eqz v0; return; b2:; keep_alive v1; return", "does not dominate"),
            ("jump b1(v0); b1(v1: i32) catch b2:; return; b2:; keep_alive v1; return", "does not dominate"),
            ("keep_alive v1; return; b1:; v1 = i32.eqz v0; return", "is in no reachable block"),
            ("v1 = i64.eqz v0; return", "expected [I64], found [I32]"),
            ("v1: ref = i32.and v0, 1; return", "cannot have type Ref"),
            ("v1: i64 = load i32 [v0]; return", "cannot have type I64"),
            ("v1: ref = const 4; return", "does not fit"),
            ("jump b1; b1(v1: i32):; return", "expected [I32], found []"),
            ("return v0", "expected [], found [I32]"),
            ("call @1(v0) as (f32); return", "expected [F32]"),
            ("tail_call @1(); keep_alive v0; return", "results are not returned"),
            ("l0: i32; v1 = load i16 [l0+3]; return", "outside its local"),
            ("jump b0", "leads to the entry"),
            ("b0 catch b1:; return; b1:; return", "the entry has or is a handler"),
            ("jump b1; b1 catch b2:; jump b2; b2:; return", "ordinary edge leads to a handler"),
            ("jump b1; b1 catch b2:; return; b2(v1: i32):; return", "a handler has parameters"),
        ] {
            let error = verify(&function(body)).expect_err(body);
            assert!(error.contains(expected), "{body}: {error}");
        }
    }

    #[test]
    fn misplaced_values_are_rejected() {
        let error = |edit: fn(&mut Vec<Value>)| {
            let mut function = function("v1, v2 = call @1() -> i32, i64; return");
            edit(&mut function.blocks[Block::new(0)].insts);
            verify(&function).unwrap_err()
        };
        assert!(error(|insts| insts.swap(1, 2)).contains("does not follow its call"));
        assert!(error(|insts| insts.push(insts[0])).contains("listed twice"));
        assert!(error(|insts| insts.push(Value::new(99))).contains("does not belong"));
    }
}
