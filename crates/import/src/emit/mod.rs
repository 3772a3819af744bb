//! Emits typed .NET operations as IR. The IL reader, the intrinsics and the stubs all build on this.

mod arithmetic;
mod arrays;
mod calls;
mod casts;
mod conversions;
mod delegates;
mod exceptions;
mod objects;
mod overflow;
mod tidy;
mod values;

use cilica_ir::{Access, Builder, Function, Op, Place, SecondaryMap, Signature, Terminator, Ty, Value, Values};
use cilica_types::{Error, ErrorKind, MethodDef, Result, Type};
use rustc_hash::FxHashMap;

pub(crate) use calls::CallKind;
pub(crate) use delegates::Target;
pub(crate) use overflow::lay_out_block;
pub(crate) use values::Operand;

use crate::{Code, Frontend, Helper, Imported, Item};

pub(crate) struct Emitter<'a> {
    builder: Builder<'a>,
    pub front: &'static Frontend,
    /// What is being imported, and the definition whose IL it is.
    pub code: Code,
    pub body: Option<MethodDef>,
    pub result: Type,
    /// What its caller announced, if it asks for that one's assembly.
    pub caller: Option<Value>,
    /// Where a large result goes.
    buffer: Option<Place>,
    /// The places of the large arguments, which a tail call may fill again.
    large_arguments: Vec<(Type, Place)>,
    /// The current block cannot be reached, since what came before does not return.
    pub stopped: bool,
    /// The next call is followed by a return, and may be a tail call.
    pub tail: bool,
    /// Values known to fit a small integer type.
    narrow: SecondaryMap<Value, Option<Access>>,
    /// Addresses of fields and elements, with their sizes, so that accesses through them keep an alias class.
    interiors: FxHashMap<Value, (Place, u32)>,
    problems: Vec<Error>,
}

impl<'a> std::ops::Deref for Emitter<'a> {
    type Target = Builder<'a>;
    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl std::ops::DerefMut for Emitter<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}

pub(crate) fn invalid(why: impl std::fmt::Display) -> Error {
    ErrorKind::InvalidProgram.because(why.to_string())
}

pub(crate) fn unsupported(what: impl std::fmt::Display) -> Error {
    ErrorKind::Unsupported.because(what.to_string())
}

/// The calling convention: a small struct is its parts, and a large one is the address of a copy.
pub(crate) fn lower_signature(params: &[Type], result: Type) -> Result<Signature> {
    let mut signature = Signature::default();
    let result = result.shape()?;
    if result.in_registers {
        signature.results.extend(result.layout.parts.iter().map(|part| part.1.ty()));
    } else {
        signature.params.push(Ty::I32);
    }
    let (direct, rest) = overflow::split(params)?;
    for param in direct {
        let shape = param.shape()?;
        if shape.in_registers {
            signature.params.extend(shape.layout.parts.iter().map(|part| part.1.ty()));
        } else {
            signature.params.push(Ty::I32);
        }
    }
    signature.params.extend(rest.first().map(|_| Ty::I32));
    Ok(signature)
}

impl Code {
    /// Its signature in the IR, before binding adds a dictionary.
    pub fn lowered_signature(self) -> Result<Signature> {
        let (params, result) = self.signature()?;
        lower_signature(&params, result)
    }
}

impl Emitter<'_> {
    /// Makes the function for `code`, whose body `fill` emits from its arguments.
    pub fn build(
        front: &'static Frontend,
        code: Code,
        fill: impl FnOnce(&mut Emitter, Vec<Operand>) -> Result<()>,
    ) -> Result<Imported> {
        let (params, result) = code.signature()?;
        let mut function = Function::new(lower_signature(&params, result)?);
        let mut incoming = Values::from(function.params()).into_iter();
        let entry = function.entry();
        let mut emitter = Emitter {
            builder: Builder::new(&mut function, entry),
            front,
            code,
            body: None,
            result,
            caller: None,
            buffer: None,
            large_arguments: Vec::new(),
            stopped: false,
            tail: false,
            narrow: SecondaryMap::new(),
            interiors: FxHashMap::default(),
            problems: Vec::new(),
        };
        if !result.shape()?.in_registers {
            emitter.buffer = incoming.next().map(values::stack_place);
        }
        let (direct, rest) = overflow::split(&params)?;
        let mut args: Vec<_> = direct.iter().map(|&ty| emitter.receive(ty, &mut incoming)).collect::<Result<_>>()?;
        if let Some(block) = incoming.next() {
            args.extend(emitter.receive_overflow(rest, block)?);
        }
        let large = |arg: &Operand| if let &Operand::Large(ty, place) = arg { Some((ty, place)) } else { None };
        emitter.large_arguments = args.iter().filter_map(large).collect();
        fill(&mut emitter, args)?;
        let problems = emitter.problems;
        function.site = cilica_ir::Site::NONE;
        tidy::tidy(&mut function);
        Ok(Imported { function, problems })
    }

    /// The framework passes itself no null pointers, so its own code does not check them.
    pub fn is_trusted(&self) -> bool {
        self.body.is_none_or(|body| body.assembly().is_framework || body.assembly() == self.front.helpers.overlay)
    }

    pub fn item(&mut self, item: Item) -> Value {
        let symbol = self.front.symbol(item);
        self.symbol(symbol)
    }

    /// An object outside the heap.
    pub fn frozen(&mut self, item: Item) -> Value {
        let symbol = self.front.symbol(item);
        self.push(Op::Symbol(symbol, 0), Ty::Ref)
    }

    pub fn string(&mut self, text: &str) -> Value {
        let text = self.front.text(&text.encode_utf16().collect::<Vec<_>>());
        self.frozen(Item::String(text))
    }

    /// The item that a value is known to be.
    pub fn known_item(&self, value: Value) -> Option<Item> {
        match self.function.op(value) {
            Op::Symbol(symbol, 0) => Some(self.front.item(*symbol)),
            _ => None,
        }
    }

    pub fn known_type(&self, value: Value) -> Option<Type> {
        match self.known_item(value)? {
            Item::Type(ty) => Some(ty),
            _ => None,
        }
    }

    /// Ends the block; whatever is emitted next cannot be reached.
    pub fn stop(&mut self, terminator: Terminator) {
        let block = self.block;
        self.function.blocks[block].cold |= matches!(terminator, Terminator::Unreachable | Terminator::Unwind);
        self.end(terminator);
        self.block = self.add_block();
        self.stopped = true;
    }

    /// Runs `emit`, which must not return, if the condition is not zero.
    pub fn throw_if(&mut self, condition: Value, emit: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let stopped = self.stopped;
        self.when(condition, true, emit)?;
        self.stopped = stopped;
        Ok(())
    }

    /// Runs `emit` if the condition is not zero.
    pub fn when(&mut self, condition: Value, cold: bool, emit: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let (taken, next) = (if cold { self.add_cold_block() } else { self.add_block() }, self.add_block());
        self.branch(condition, taken, next);
        self.block = taken;
        emit(self)?;
        self.jump(next, &[]);
        self.block = next;
        Ok(())
    }

    /// Throws, at run time, what .NET throws for this fault, and records it for the build's report.
    pub fn fail(&mut self, error: Error) -> Result<()> {
        let helper = match error.kind {
            ErrorKind::Fatal => return Err(error),
            ErrorKind::TypeLoad => Helper::ThrowTypeLoad,
            ErrorKind::MissingMethod => Helper::ThrowMissingMethod,
            ErrorKind::MissingField => Helper::ThrowMissingField,
            ErrorKind::InvalidProgram => Helper::ThrowInvalidProgram,
            ErrorKind::InvalidOperation => Helper::ThrowInvalidOperation,
            ErrorKind::BadImageFormat => Helper::ThrowBadImageFormat,
            ErrorKind::EntryPointNotFound => Helper::ThrowEntryPointNotFound,
            ErrorKind::Unsupported => Helper::ThrowUnsupported,
        };
        let message = self.string(&error.message);
        self.problems.push(error);
        self.helper(helper, &[message]).map(drop)
    }

    pub fn ret(&mut self, value: Operand) -> Result<()> {
        let mut results = Values::new();
        match self.buffer {
            Some(buffer) => self.store_value(buffer, self.result, value)?,
            None => self.flatten(value, self.result, &mut results)?,
        }
        self.stop(Terminator::Return(results));
        Ok(())
    }
}
