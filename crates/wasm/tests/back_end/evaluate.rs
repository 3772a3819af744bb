//! A reference evaluator for generated functions. A symbol's value is its number, and the one datum is symbol 0.

use cilica_ir::{Callee, Definition, EntityRef, Op, Place, Prim, Program, Symbol, Terminator};

pub enum Stop {
    Threw,
    OutOfFuel,
}

pub struct Machine {
    pub words: [u32; 4],
    pub global: u32,
    pub fuel: u32,
}

fn prim(prim: Prim, a: u32, b: u32) -> u32 {
    let (signed_a, signed_b) = (a as i32, b as i32);
    match prim {
        Prim::I32Add => a.wrapping_add(b),
        Prim::I32Sub => a.wrapping_sub(b),
        Prim::I32Mul => a.wrapping_mul(b),
        Prim::I32RemU => a % b,
        Prim::I32And => a & b,
        Prim::I32Xor => a ^ b,
        Prim::I32Rotl => a.rotate_left(b),
        Prim::I32Eqz => (a == 0).into(),
        Prim::I32Eq => (a == b).into(),
        Prim::I32Ne => (a != b).into(),
        Prim::I32LtU => (a < b).into(),
        Prim::I32GtU => (a > b).into(),
        Prim::I32LeU => (a <= b).into(),
        Prim::I32GeU => (a >= b).into(),
        Prim::I32LtS => (signed_a < signed_b).into(),
        Prim::I32GtS => (signed_a > signed_b).into(),
        Prim::I32LeS => (signed_a <= signed_b).into(),
        Prim::I32GeS => (signed_a >= signed_b).into(),
        _ => panic!("{prim:?} is not generated"),
    }
}

impl Machine {
    pub fn call(&mut self, program: &Program, symbol: Symbol, mut args: Vec<u32>) -> Result<Vec<u32>, Stop> {
        let Definition::Function(function) = &program.definitions[symbol] else { panic!("{symbol} is no function") };
        let (mut values, mut locals) = (vec![0; function.values.len()], vec![0; function.locals.len()]);
        let mut results = Vec::new();
        let mut block = function.entry();
        'blocks: loop {
            self.fuel = self.fuel.checked_sub(1).ok_or(Stop::OutOfFuel)?;
            let data = &function.blocks[block];
            data.params.iter().zip(&args).for_each(|(param, &arg)| values[param.index()] = arg);
            for &inst in &data.insts {
                let mut operands = Vec::new();
                function.op(inst).for_each_operand(|operand| operands.push(values[operand.index()]));
                let last = operands.last().copied().unwrap_or(0);
                values[inst.index()] = match *function.op(inst) {
                    Op::Const(bits) => bits as u32,
                    Op::Symbol(symbol, _) => symbol.as_u32(),
                    Op::Prim(which, _) => prim(which, operands[0], last),
                    Op::Select(_) => operands[if operands[0] != 0 { 1 } else { 2 }],
                    Op::Retype(_) => last,
                    Op::Load(Place::Local(local, _), _) => locals[local.index()],
                    Op::Load(Place::Memory(_, offset, _), _) => self.words[offset as usize / 4],
                    Op::Store(Place::Local(local, _), ..) => std::mem::replace(&mut locals[local.index()], last),
                    Op::Store(Place::Memory(_, at, _), ..) => std::mem::replace(&mut self.words[at as usize / 4], last),
                    Op::GlobalGet(_) => self.global,
                    Op::GlobalSet(..) => std::mem::replace(&mut self.global, last),
                    Op::Result(_, index) => results[index as usize],
                    Op::Call(ref call) => {
                        let callee =
                            if let Callee::Direct(callee) = call.callee { callee } else { Symbol::from_u32(last) };
                        results = match (self.call(program, callee, operands), data.handler) {
                            (Err(Stop::Threw), Some(handler)) => {
                                block = handler;
                                continue 'blocks;
                            }
                            (outcome, _) => outcome?,
                        };
                        results.first().copied().unwrap_or(0)
                    }
                    ref op => panic!("{op:?} is not generated"),
                };
            }
            let edge = match &data.terminator {
                Terminator::Jump(edge) => edge,
                Terminator::Branch(test, edges) => &edges[usize::from(values[test.index()] == 0)],
                Terminator::Switch(index, edges) => &edges[(values[index.index()] as usize).min(edges.len() - 1)],
                Terminator::Return(returned) => {
                    return Ok(returned.iter().map(|value| values[value.index()]).collect());
                }
                Terminator::Unwind => &data.handler.ok_or(Stop::Threw)?.into(),
                Terminator::Unreachable => panic!("{block} is not generated"),
            };
            (block, args) = (edge.target, edge.args.iter().map(|arg| values[arg.index()]).collect());
        }
    }
}
