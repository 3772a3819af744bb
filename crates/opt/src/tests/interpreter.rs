//! Runs the generator's programs, and records all that could be observed of them.

use cilica_ir::{Access, Call, Callee, EntityRef, Fault, Function, Op, Place, Terminator, Value};

use super::mock::{FIRST_METHOD, OBJECT_SIZE};
use crate::simplify::evaluate;
use crate::unit::mix;

/// Each symbol stands for the address this many times its number.
const SYMBOL_BYTES: u64 = 16;
pub const STATICS: usize = 21;
const HEAP: usize = 4096;
pub const EDGES: [u32; 12] = [0, 1, 2, 3, 4, 7, 255, 0x7fff_fffe, 0x7fff_ffff, 0x8000_0000, 0xffff_fffe, 0xffff_ffff];

enum Stop {
    Thrown,
    OutOfSteps,
}

struct Machine<'a> {
    methods: &'a [Function],
    memory: Vec<u8>,
    trace: Vec<u64>,
    steps: u32,
}

/// Calls the last method, unless that takes too many steps.
pub fn run(methods: &[Function], seed: u64, steps: u32) -> Option<Vec<u64>> {
    let mut machine = Machine { methods, memory: vec![0; HEAP], trace: Vec::new(), steps };
    let random = |index: u64| mix(seed * 16 + index);
    let (object, cell) = (machine.object(2 + random(0) % 2), machine.allocate(16, 0));
    let array = machine.array(random(1) % 9);
    let number = |index| EDGES[(random(index) % if seed.is_multiple_of(2) { 6 } else { 12 }) as usize].into();
    let (pointer, end) = ([cell, object + 4][random(4) as usize % 2], machine.memory.len());
    match machine.call(methods.len() - 1, vec![object, pointer, array, number(2), number(3)]) {
        Ok(results) => machine.trace.extend(results),
        Err(Stop::Thrown) => machine.trace.push(u64::MAX),
        Err(Stop::OutOfSteps) => return None,
    }
    // The object's last field is a reference, whose value depends on what was allocated.
    machine.write(object + 12, Access::I32, 0);
    let statics = STATICS * SYMBOL_BYTES as usize;
    let seen = machine.memory[HEAP..end].iter().chain(&machine.memory[statics..statics + 16]);
    Some(machine.trace.iter().copied().chain(seen.map(|&byte| byte.into())).collect())
}

struct Frame {
    values: Vec<u64>,
    locals: Vec<u64>,
}

impl Frame {
    fn get(&self, value: &Value) -> u64 {
        self.values[value.index()]
    }

    fn address(&self, place: &Place) -> u64 {
        match place {
            Place::Local(local, offset) => self.locals[local.index()] + u64::from(*offset),
            Place::Memory(base, offset, _) => self.get(base) + u64::from(*offset),
        }
    }
}

impl Machine<'_> {
    fn allocate(&mut self, size: u32, fill: u8) -> u64 {
        let start = self.memory.len();
        self.memory.resize(start + size as usize + 8, fill);
        start as u64
    }

    fn object(&mut self, class: u64) -> u64 {
        let object = self.allocate(OBJECT_SIZE, 0);
        self.write(object, Access::I32, class * SYMBOL_BYTES);
        object
    }

    fn array(&mut self, length: u64) -> u64 {
        let array = self.allocate(8 + 4 * length as u32, 0);
        self.write(array + 4, Access::I32, length);
        array
    }

    fn bytes(&mut self, address: u64, size: u32) -> &mut [u8] {
        &mut self.memory[address as usize..][..size as usize]
    }

    fn read(&mut self, address: u64, access: Access) -> u64 {
        let bits = self.bytes(address, access.size()).iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        match access {
            Access::I8 => (bits as i8 as u32).into(),
            Access::I16 => (bits as i16 as u32).into(),
            _ => bits,
        }
    }

    fn write(&mut self, address: u64, access: Access, bits: u64) {
        self.bytes(address, access.size()).copy_from_slice(&bits.to_le_bytes()[..access.size() as usize]);
    }

    fn check(&mut self, fails: bool, fault: Fault) -> Result<u64, Stop> {
        self.trace.extend(fails.then_some(fault as u64 + (1 << 40)));
        if fails { Err(Stop::Thrown) } else { Ok(0) }
    }

    fn call(&mut self, method: usize, mut args: Vec<u64>) -> Result<Vec<u64>, Stop> {
        let function = &self.methods[method];
        let locals = function.locals.values().map(|local| self.allocate(local.layout.size, 0xcd)).collect();
        let mut frame = Frame { values: vec![0xdead_beef; function.values.len()], locals };
        let mut block = function.entry();
        loop {
            let data = &function.blocks[block];
            self.steps = self.steps.checked_sub(1 + data.insts.len() as u32).ok_or(Stop::OutOfSteps)?;
            data.params.iter().zip(args.drain(..)).for_each(|(param, arg)| frame.values[param.index()] = arg);
            let mut results = Vec::new();
            let outcome = data.insts.iter().try_for_each(|&inst| {
                frame.values[inst.index()] = self.execute(&frame, function.op(inst), &mut results)?;
                Ok(())
            });
            let edge = match (outcome, &data.terminator) {
                (Err(Stop::OutOfSteps), _) => return Err(Stop::OutOfSteps),
                (Err(Stop::Thrown), _) | (_, Terminator::Unwind) => {
                    block = data.handler.ok_or(Stop::Thrown)?;
                    continue;
                }
                (_, Terminator::Return(values)) => return Ok(values.iter().map(|value| frame.get(value)).collect()),
                (_, Terminator::Jump(edge)) => edge,
                (_, Terminator::Branch(condition, edges)) => &edges[usize::from(frame.get(condition) == 0)],
                (_, Terminator::Switch(index, edges)) => &edges[(frame.get(index) as usize).min(edges.len() - 1)],
                (_, Terminator::Unreachable) => panic!("reached the unreachable in\n{function}"),
            };
            args.extend(edge.args.iter().map(|arg| frame.get(arg)));
            block = edge.target;
        }
    }

    /// An opaque method records its argument, changes a static, and sometimes throws.
    fn invoke(&mut self, frame: &Frame, call: &Call) -> Result<Vec<u64>, Stop> {
        let args: Vec<u64> = call
            .buffer
            .iter()
            .map(|place| frame.address(place))
            .chain(call.args.iter().map(|arg| frame.get(arg)))
            .collect();
        let method = match call.callee {
            Callee::Direct(method) => method.index(),
            _ => FIRST_METHOD + (self.read(args[0], Access::I32) / SYMBOL_BYTES) as usize - 2,
        };
        if method >= FIRST_METHOD {
            return self.call(method - FIRST_METHOD, args);
        }
        let number = args[args.len() - 1];
        self.trace.push(number);
        self.write(STATICS as u64 * SYMBOL_BYTES, Access::I32, number);
        if call.buffer.is_some() {
            self.bytes(args[0], 24).fill(number as u8);
        }
        self.check(method == 31 && number % 4 == 1, Fault::Overflow).map(|_| Vec::new())
    }

    fn execute(&mut self, frame: &Frame, op: &Op, results: &mut Vec<u64>) -> Result<u64, Stop> {
        match op {
            Op::Store(place, access, value) => self.write(frame.address(place), *access, frame.get(value)),
            Op::Zero(place, layout) => self.bytes(frame.address(place), layout.size).fill(0),
            Op::Copy([to, from], layout) => {
                let bytes = self.bytes(frame.address(from), layout.size).to_vec();
                self.bytes(frame.address(to), layout.size).copy_from_slice(&bytes);
            }
            _ => return self.compute(frame, op, results),
        }
        Ok(0)
    }

    fn compute(&mut self, frame: &Frame, op: &Op, results: &mut Vec<u64>) -> Result<u64, Stop> {
        Ok(match op {
            Op::Const(bits) => *bits,
            Op::Symbol(symbol, offset) => symbol.index() as u64 * SYMBOL_BYTES + u64::from(*offset),
            Op::LocalAddress(local, offset) => (frame.locals[local.index()] as u32).wrapping_add(*offset).into(),
            Op::Prim(prim, operands) => {
                let operands: Vec<u64> = operands.iter().map(|operand| frame.get(operand)).collect();
                evaluate(*prim, &operands).unwrap_or_else(|| panic!("{prim:?} trapped on {operands:?}"))
            }
            Op::Select([condition, yes, no]) => frame.get(if frame.get(condition) != 0 { yes } else { no }),
            Op::Retype(value) => frame.get(value),
            Op::Load(place, access) => self.read(frame.address(place), *access),
            Op::Call(call) => {
                *results = self.invoke(frame, call)?;
                results.first().copied().unwrap_or(0)
            }
            Op::Result(_, index) => results[*index as usize],
            Op::NullCheck(value) => self.check(frame.get(value) == 0, Fault::NullReference)?,
            Op::BoundsCheck([index, length]) => {
                self.check(frame.get(index) >= frame.get(length), Fault::IndexOutOfRange)?
            }
            Op::Check(value, fault) => self.check(frame.get(value) != 0, *fault)?,
            Op::New(class, _) => self.object(frame.get(class) / SYMBOL_BYTES),
            Op::NewArray([_, length], ..) => self.array(frame.get(length)),
            Op::IsInstance([object, class]) => {
                assert_ne!(frame.get(object), 0, "a type test of null");
                (self.read(frame.get(object), Access::I32) == frame.get(class)).into()
            }
            _ => panic!("the generator makes no {op:?}"),
        })
    }
}
