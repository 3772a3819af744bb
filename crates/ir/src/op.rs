//! Instructions.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::{Access, Immediate, Layout, Local, Memory, Prim, Signature, Symbol, Value};

pub type Values = SmallVec<[Value; 4]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// Bytes of a local, inside its bounds. Naming a local here does not expose it.
    Local(Local, u32),
    /// Memory at an address plus an offset. There is no implied null check.
    Memory(Value, u32, Memory),
}

impl Place {
    pub fn offset_by(self, bytes: u32) -> Self {
        match self {
            Self::Local(local, offset) => Self::Local(local, offset + bytes),
            Self::Memory(address, offset, memory) => Self::Memory(address, offset + bytes, memory),
        }
    }
}

/// The exception that a failed check throws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    NullReference,
    IndexOutOfRange,
    Overflow,
    DivideByZero,
}

impl Fault {
    pub const ALL: [Self; 4] = [Self::NullReference, Self::IndexOutOfRange, Self::Overflow, Self::DivideByZero];
}

/// A WebAssembly global of type `i32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Global {
    /// `__stack_pointer`, which Rust and C use.
    StackPointer,
    /// Non-zero while an exception unwinds, in the portable model.
    Unwinding,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Direct(Symbol),
    /// A virtual or interface method of the first argument, which is not null. Gone once bound.
    Virtual(Symbol),
    /// A managed function pointer, which may be a descriptor that carries a generic context. Gone once bound.
    Pointer(Value),
    /// An index in the function table.
    Indirect(Value),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub callee: Callee,
    /// The callee's parameters are the address of `buffer`, if there is one, and then `args`.
    pub signature: Signature,
    pub args: Values,
    /// Where a large struct is returned; always off the heap. The callee may write it at any time, even if it then
    /// throws, so nothing else may read it during the call. It does not expose a local. Gone once lowered.
    pub buffer: Option<Place>,
    /// The call is followed by a return of its results, and must not grow the stack.
    pub tail: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// A block's parameter. It is listed in `params`, not in `insts`.
    Param,
    /// A replaced value. It is in no block, and no operand names one between passes.
    Alias(Value),
    /// A number's bits; 32-bit ones are zero-extended. As a `Ref` it is null.
    Const(u64),
    Vector([u8; 16]),
    /// A symbol plus an offset. It is off the heap.
    Symbol(Symbol, u32),
    /// An `i32.add` or `i32.sub` may have type `Ref`, and then points into the same object as its `Ref` operand.
    Prim(Prim, Values),
    /// A primitive that has an immediate.
    Lanes(Prim, Values, Box<Immediate>),
    /// `[condition, if not zero, if zero]`.
    Select([Value; 3]),
    /// The same bits as an `I32` or as a `Ref`.
    Retype(Value),

    Load(Place, Access),
    Store(Place, Access, Value),
    Call(Box<Call>),
    /// One result of a call that has several, and so has type `Void`. These follow their call directly, in order;
    /// unused ones may be absent.
    Result(Value, u32),
    /// `[to, from, length]`; they may overlap. It has no write barrier.
    MemoryCopy([Value; 3]),
    /// `[to, byte, length]`.
    MemoryFill([Value; 3]),
    GlobalGet(Global),
    GlobalSet(Global, Value),
    /// A place for a debugger to stop. No effect moves across it.
    Statement,

    // Lowering removes the rest.
    /// The address of a local plus an offset, which need not be in bounds. A use of it exposes the local.
    LocalAddress(Local, u32),
    /// `[to, from]`, which may overlap.
    Copy([Place; 2], Arc<Layout>),
    Zero(Place, Arc<Layout>),
    /// This many bytes of stack, not zeroed, until the function returns.
    StackAlloc(Value),
    /// A use of a reference, and nothing else.
    KeepAlive(Value),
    NullCheck(Value),
    /// `[index, length]`: throws unless `index < length`, unsigned. The length is not negative.
    BoundsCheck([Value; 2]),
    /// Throws if the value is not zero.
    Check(Value, Fault),
    /// A zeroed object of the given type and size in bytes. It collects, but may be removed if unused.
    New(Value, u32),
    /// `[type, length]`, an element's size and the size without elements: a zeroed vector or string with its length
    /// set. Throws if the length is negative or too large.
    NewArray([Value; 2], u32, u32),

    // Binding removes these, before lowering.
    /// `[object, type]`: 1 if the object is an instance of the type, else 0. The object is not null. Pure.
    IsInstance([Value; 2]),
    /// Runs this type's static constructor unless it has started. A dominated repeat does nothing.
    InitClass(Symbol),
}

/// One traversal serves the shared and the mutable walk.
macro_rules! visit_operands {
    ($op:expr, $visit:ident, $iter:ident, $($mutable:tt)?) => {{
        macro_rules! place {
            ($place:expr) => {
                if let Place::Memory(address, ..) = $place {
                    $visit(address);
                }
            };
        }
        match $op {
            Op::Param | Op::Const(_) | Op::Vector(_) | Op::Symbol(..) | Op::GlobalGet(_) => {}
            Op::LocalAddress(..) | Op::InitClass(_) | Op::Statement => {}
            Op::Alias(value) | Op::Retype(value) | Op::Result(value, _) | Op::GlobalSet(_, value)
            | Op::StackAlloc(value) | Op::KeepAlive(value) | Op::NullCheck(value) | Op::Check(value, _)
            | Op::New(value, _) => $visit(value),
            Op::Prim(_, values) | Op::Lanes(_, values, _) => values.$iter().for_each($visit),
            Op::Select(values) | Op::MemoryCopy(values) | Op::MemoryFill(values) => values.$iter().for_each($visit),
            Op::BoundsCheck(values) | Op::NewArray(values, ..) | Op::IsInstance(values) => {
                values.$iter().for_each($visit)
            }
            Op::Load(place, _) | Op::Zero(place, _) => place!(place),
            Op::Store(place, _, value) => {
                place!(place);
                $visit(value);
            }
            Op::Copy(places, _) => {
                for place in places {
                    place!(place);
                }
            }
            Op::Call(call) => {
                if let Some(Place::Memory(address, ..)) = &$($mutable)? call.buffer {
                    $visit(address);
                }
                call.args.$iter().for_each(&mut $visit);
                if let Callee::Pointer(target) | Callee::Indirect(target) = &$($mutable)? call.callee {
                    $visit(target);
                }
            }
        }
    }};
}

impl Op {
    /// Visits operands in the order that WebAssembly pushes them, except that a select's condition comes first.
    pub fn for_each_operand(&self, mut each: impl FnMut(Value)) {
        let mut visit = |value: &Value| each(*value);
        visit_operands!(self, visit, iter,)
    }

    pub fn for_each_operand_mut(&mut self, mut visit: impl FnMut(&mut Value)) {
        visit_operands!(self, visit, iter_mut, mut)
    }

    pub fn places(&self) -> &[Place] {
        match self {
            Self::Load(place, _) | Self::Store(place, ..) | Self::Zero(place, _) => std::slice::from_ref(place),
            Self::Copy(places, _) => places,
            Self::Call(call) => call.buffer.as_slice(),
            _ => &[],
        }
    }

    /// The locals that this names, as a place or by address.
    pub fn locals(&self) -> impl Iterator<Item = Local> {
        let addressed = if let Self::LocalAddress(local, _) = self { Some(*local) } else { None };
        let named = |place: &Place| if let Place::Local(local, _) = place { Some(*local) } else { None };
        self.places().iter().filter_map(named).chain(addressed)
    }

    pub fn places_mut(&mut self) -> &mut [Place] {
        match self {
            Self::Load(place, _) | Self::Store(place, ..) | Self::Zero(place, _) => std::slice::from_mut(place),
            Self::Copy(places, _) => places,
            Self::Call(call) => call.buffer.as_mut_slice(),
            _ => &mut [],
        }
    }

    /// Whether this can pass control to its block's handler, knowing nothing of the callee.
    pub fn can_throw(&self) -> bool {
        matches!(
            self,
            Self::Call(_)
                | Self::NullCheck(_)
                | Self::BoundsCheck(_)
                | Self::Check(..)
                | Self::New(..)
                | Self::NewArray(..)
                | Self::InitClass(_)
        )
    }
}
