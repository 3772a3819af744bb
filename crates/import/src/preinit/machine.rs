//! Interprets imported IR. `None` gives up, and the constructor then runs when the program does.

use std::rc::Rc;

use cilica_ir::{Access, Call, Callee, Function, Local, Op, Place, Prim, SecondaryMap, Terminator, Ty, Value};
use cilica_types::{ARRAY_LENGTH, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Snapshot;
use super::heap::{Base, Cell, Heap, Word};
use crate::{Code, Frontend, Item};

/// Instructions to run. A long computation is usually smaller than its result, so a build for size gives up sooner.
const STEPS: u32 = 200_000;
const STEPS_FOR_SIZE: u32 = 10_000;
/// Importing a method counts as this many steps for each of its values.
const IMPORT_COST: u32 = 4;
const CALL_DEPTH_LIMIT: u32 = 64;

type Words = SmallVec<[Word; 4]>;

struct Machine {
    front: &'static Frontend,
    owner: Type,
    heap: Heap,
    functions: FxHashMap<Code, Rc<Function>>,
    steps_left: u32,
    depth: u32,
}

struct Frame<'a> {
    function: &'a Function,
    values: SecondaryMap<Value, Word>,
    locals: SecondaryMap<Local, Option<Word>>,
    /// Those of the last call.
    results: Words,
}

pub(super) fn run(front: &'static Frontend, owner: Type) -> Option<Snapshot> {
    let def = owner.def().filter(|def| def.row != 1)?;
    let constructor = owner.member(def.static_constructor().ok()??);
    let is_per_thread = |field: &cilica_types::FieldDef| {
        field.is_static()
            && !matches!(def.assembly.image.find_attribute(field.token(), "ThreadStaticAttribute"), Ok(None))
    };
    if def.fields().ok()?.iter().any(is_per_thread) {
        return None;
    }
    let steps_left = if front.options.for_size { STEPS_FOR_SIZE } else { STEPS };
    let mut machine =
        Machine { front, owner, heap: Heap::new(front, owner), functions: FxHashMap::default(), steps_left, depth: 0 };
    machine.call(Code::body(constructor), Words::new())?;
    machine.heap.freeze()
}

fn is_true(word: Word) -> bool {
    word != Word::default()
}

impl Machine {
    fn spend(&mut self, steps: u32) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(steps)?;
        Some(())
    }

    fn call(&mut self, code: Code, args: Words) -> Option<Words> {
        if !self.functions.contains_key(&code) {
            let function = self.front.import_as_written(code).ok()?.function;
            self.spend(IMPORT_COST * function.values.len() as u32)?;
            self.functions.insert(code, Rc::new(function));
        }
        let function = self.functions[&code].clone();
        self.depth = Some(self.depth + 1).filter(|&depth| depth <= CALL_DEPTH_LIMIT)?;
        let frame =
            Frame { function: &function, values: SecondaryMap::new(), locals: SecondaryMap::new(), results: args };
        let results = self.execute(frame);
        self.depth -= 1;
        results
    }

    fn execute(&mut self, mut frame: Frame) -> Option<Words> {
        let function = frame.function;
        let (mut block, mut args) = (&function.blocks[function.entry()], std::mem::take(&mut frame.results));
        loop {
            self.spend(1 + block.insts.len() as u32)?;
            block.params.iter().zip(args).for_each(|(&param, arg)| frame.values[param] = arg);
            for &inst in &block.insts {
                frame.values[inst] = self.evaluate(&mut frame, inst)?;
            }
            let edge = match &block.terminator {
                Terminator::Jump(edge) => edge,
                Terminator::Branch(condition, edges) => &edges[usize::from(!is_true(frame.values[*condition]))],
                Terminator::Switch(index, edges) => {
                    edges.get(frame.values[*index].as_number()? as usize).or(edges.last())?
                }
                Terminator::Return(results) => {
                    return Some(results.iter().map(|&result| frame.values[result]).collect());
                }
                Terminator::Unwind | Terminator::Unreachable => return None,
            };
            (block, args) = (&function.blocks[edge.target], edge.args.iter().map(|&arg| frame.values[arg]).collect());
        }
    }

    fn address(&mut self, frame: &mut Frame, place: Place) -> Option<Word> {
        match place {
            Place::Memory(address, offset, _) => Some(frame.values[address].plus(offset)),
            Place::Local(local, offset) => {
                if frame.locals[local].is_none() {
                    frame.locals[local] = self.heap.allocate(frame.function.locals[local].layout.size.into(), None);
                }
                Some(frame.locals[local]?.plus(offset))
            }
        }
    }

    fn evaluate(&mut self, frame: &mut Frame, inst: Value) -> Option<Word> {
        let word = |value: &Value| frame.values[*value];
        let number = |value: &Value| word(value).as_number();
        let nothing = |done: Option<()>| done.map(|()| Word::default());
        let require = |holds: bool| holds.then(Word::default);
        match frame.function.op(inst) {
            _ if frame.function.ty(inst) == Ty::V128 => None,
            Op::Const(bits) => Some(Word::number(*bits)),
            Op::Statement => Some(Word::default()),
            Op::Symbol(symbol, offset) => Some(Word::at(Base::Item(self.front.item(*symbol))).plus(*offset)),
            Op::Prim(prim, operands) => primitive(*prim, &operands.iter().map(word).collect::<Words>()),
            Op::Select([condition, yes, no]) => Some(word(if is_true(word(condition)) { yes } else { no })),
            Op::Retype(value) | Op::KeepAlive(value) => Some(word(value)),
            Op::Result(_, index) => frame.results.get(*index as usize).copied(),
            Op::NullCheck(value) => require(is_true(word(value))),
            Op::BoundsCheck([index, length]) => require(number(index)? < number(length)?),
            Op::Check(failed, _) => require(!is_true(word(failed))),
            Op::InitClass(class) => {
                let class = self.front.ty(*class)?;
                require(class == self.owner || self.front.is_preinitialized(class))
            }
            Op::StackAlloc(size) => self.heap.allocate(number(size)?, None),
            Op::New(class, size) => self.heap.allocate((*size).into(), Some(word(class).as_type()?)),
            Op::NewArray([class, length], element, start) => {
                let size = u64::from(*start) + number(length)? * u64::from(*element);
                let array = self.heap.allocate(size, Some(word(class).as_type()?))?;
                self.heap.store(array.plus(ARRAY_LENGTH), Access::I32, word(length)).map(|()| array)
            }
            Op::IsInstance([object, class]) => {
                let own = self.heap.load(word(object), Access::I32)?.as_type()?;
                Some(Word::number(own.is_assignable_to(word(class).as_type()?)?.into()))
            }
            Op::MemoryCopy([_, _, size]) | Op::MemoryFill([_, _, size]) if number(size)? == 0 => Some(Word::default()),
            Op::MemoryCopy([to, from, size]) => nothing(self.copy(word(to), word(from), number(size)? as u32)),
            Op::MemoryFill([to, byte, size]) => nothing(self.fill(word(to), number(byte)? as u8, number(size)? as u32)),
            &Op::LocalAddress(local, offset) => self.address(frame, Place::Local(local, offset)),
            &Op::Load(place, access) => self.address(frame, place).and_then(|address| self.heap.load(address, access)),
            &Op::Store(place, access, value) => {
                let address = self.address(frame, place)?;
                nothing(self.heap.store(address, access, frame.values[value]))
            }
            Op::Copy([to, from], layout) => {
                let (to, from) = (self.address(frame, *to)?, self.address(frame, *from)?);
                nothing(self.copy(to, from, layout.size))
            }
            Op::Zero(place, layout) => {
                nothing(self.address(frame, *place).and_then(|to| self.fill(to, 0, layout.size)))
            }
            Op::Call(call) => {
                frame.results = self.make_call(frame, call)?;
                Some(frame.results.first().copied().unwrap_or_default())
            }
            Op::Param | Op::Alias(_) | Op::Vector(_) | Op::Lanes(..) | Op::GlobalGet(_) | Op::GlobalSet(..) => None,
        }
    }

    fn copy(&mut self, to: Word, from: Word, size: u32) -> Option<()> {
        self.spend(size / 64)?;
        let contents = self.heap.read(from, size)?;
        self.heap.write(to, &contents)
    }

    fn fill(&mut self, to: Word, byte: u8, size: u32) -> Option<()> {
        self.spend(size / 64)?;
        self.heap.write(to, &Cell::of(vec![byte; size as usize]))
    }

    fn make_call(&mut self, frame: &mut Frame, call: &Call) -> Option<Words> {
        let mut args = Words::new();
        if let Some(buffer) = call.buffer {
            args.push(self.address(frame, buffer)?);
        }
        args.extend(call.args.iter().map(|&arg| frame.values[arg]));
        let callee = match call.callee {
            Callee::Direct(symbol) | Callee::Virtual(symbol) => Word::at(Base::Item(self.front.item(symbol))),
            Callee::Pointer(pointer) | Callee::Indirect(pointer) => frame.values[pointer],
        };
        let code = match callee.base? {
            Base::Item(Item::Code(code) | Item::Pointer(code)) => code,
            Base::Item(Item::Virtual(method)) if !method.def.is_static() => {
                let class = self.heap.load(frame.values[call.args[0]], Access::I32)?.as_type()?;
                self.front.virtual_target(class, method)?
            }
            // Frozen objects are roots, so they need no barrier.
            Base::Item(Item::Runtime("cilica_mark_cards", _)) => return Some(Words::new()),
            _ => return None,
        };
        self.call(code, args)
    }
}

/// Addresses can be offset, subtracted and compared, as far as that does not depend on where things lie.
fn primitive(prim: Prim, operands: &[Word]) -> Option<Word> {
    let evaluate = || cilica_ir::evaluate(prim, &operands.iter().map(|word| word.bits).collect::<SmallVec<[u64; 2]>>());
    let is_object = |word: &Word| match word.base {
        Some(Base::Cell(_) | Base::Item(Item::Type(_) | Item::String(_) | Item::Singleton(_) | Item::Frozen(..))) => {
            word.bits == 0
        }
        Some(_) => false,
        None => word.bits == 0,
    };
    let is_offset = |word: &Word| i32::try_from(word.bits).is_ok();
    let base = match (prim, operands) {
        _ if operands.iter().all(|word| word.base.is_none()) => None,
        (Prim::I32Add | Prim::I32Sub, [pointer, Word { base: None, .. }]) => pointer.base,
        (Prim::I32Add, [Word { base: None, .. }, pointer]) => pointer.base,
        (Prim::I32Sub | Prim::I32Eq | Prim::I32Ne, [left, right]) if left.base == right.base => None,
        (Prim::I32LtU | Prim::I32LeU | Prim::I32GtU | Prim::I32GeU, [left, right])
            if left.base == right.base && operands.iter().all(is_offset) =>
        {
            None
        }
        (Prim::I32Eqz, _) => return Some(Word::number(0)),
        (Prim::I32Eq | Prim::I32Ne, [_, right]) if *right == Word::default() || operands.iter().all(is_object) => {
            return Some(Word::number((prim == Prim::I32Ne).into()));
        }
        (Prim::I32GtU, [_, right]) if *right == Word::default() => return Some(Word::number(1)),
        _ => return None,
    };
    Some(Word { base, bits: evaluate()? })
}
