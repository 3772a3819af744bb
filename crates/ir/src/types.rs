//! Types of values, of memory accesses and of structs.

use cranelift_entity::entity_impl;
use smallvec::SmallVec;

/// A method, a type or a piece of data; as a value, its address or table index. It is never zero, and distinct
/// symbols differ unless the front end says that one depends on a shared type argument.
///
/// Until a [`crate::Program`] is bound, numbers are handed out in parallel and must not decide any order.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(u32);
entity_impl!(Symbol, "sym");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    Void,
    I32,
    I64,
    F32,
    F64,
    V128,
    /// An `i32` that may point at or into a heap object, which it keeps alive. Any `i32` operand may be a `Ref` and
    /// the reverse, but a pass may replace a `Ref` by an `I32` only if it cannot point into the heap.
    Ref,
}

impl Ty {
    /// The WebAssembly type.
    pub fn machine(self) -> Self {
        if self == Self::Ref { Self::I32 } else { self }
    }
}

/// How a value lies in memory. A narrow store truncates, and a narrow load extends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    I8,
    U8,
    I16,
    U16,
    I32,
    I64,
    F32,
    F64,
    V128,
    /// An object reference. Storing one in the heap needs the write barrier.
    Object,
    /// A managed pointer, which is never stored in the heap.
    Byref,
}

impl Access {
    pub fn size(self) -> u32 {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::F32 | Self::Object | Self::Byref => 4,
            Self::I64 | Self::F64 => 8,
            Self::V128 => 16,
        }
    }

    pub fn ty(self) -> Ty {
        match self {
            Self::I8 | Self::U8 | Self::I16 | Self::U16 | Self::I32 => Ty::I32,
            Self::I64 => Ty::I64,
            Self::F32 => Ty::F32,
            Self::F64 => Ty::F64,
            Self::V128 => Ty::V128,
            Self::Object | Self::Byref => Ty::Ref,
        }
    }

    /// The bits of the value that a load gives from these little-endian bytes, if they suffice and it is no vector.
    pub fn decode(self, bytes: &[u8]) -> Option<u64> {
        let mut word = [0; 8];
        word.get_mut(..self.size() as usize)?.copy_from_slice(bytes.get(..self.size() as usize)?);
        let bits = u64::from_le_bytes(word);
        Some(match self {
            Self::I8 => (bits as i8 as u32).into(),
            Self::I16 => (bits as i16 as u32).into(),
            _ => bits,
        })
    }

    /// The access that holds all of a value.
    pub fn whole(ty: Ty) -> Self {
        match ty {
            Ty::Void | Ty::I32 => Self::I32,
            Ty::I64 => Self::I64,
            Ty::F32 => Self::F32,
            Ty::F64 => Self::F64,
            Ty::V128 => Self::V128,
            Ty::Ref => Self::Byref,
        }
    }
}

/// What an access can overlap. `Field`, `Element` and `Stack` never overlap one another, nor do two different fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Memory {
    /// Through a pointer: anything but `Immutable`.
    Any,
    /// Like `Any`, but ordered against every other access, and never removed.
    Volatile,
    /// Known to be off the heap: an exposed local, a return buffer or an argument's copy.
    Stack,
    /// Part of one field of a class, or of one static. The number must not decide any order.
    Field(u32),
    /// An element of an array or a string.
    Element,
    /// Never changes once the address is valid: an object's type, a length, type data.
    Immutable,
}

/// The shape of a struct, or of a scalar variable.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub size: u32,
    /// Disjoint parts in order of offset. Every reference is listed.
    pub parts: Vec<(u32, Access)>,
    /// Bytes outside `parts` are padding, which a copy may skip. False for unions and long buffers.
    pub complete: bool,
}

impl Layout {
    pub fn scalar(access: Access) -> Self {
        Self { size: access.size(), parts: vec![(0, access)], complete: true }
    }

    pub fn has_references(&self) -> bool {
        self.parts.iter().any(|(_, access)| access.ty() == Ty::Ref)
    }
}

/// Small structs travel as their parts, so there may be several results.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Signature {
    pub params: SmallVec<[Ty; 16]>,
    pub results: SmallVec<[Ty; 8]>,
}
