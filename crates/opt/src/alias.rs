//! Which bytes an instruction reads and writes, and whether two ranges of bytes can overlap.

use cilica_ir::{Access, EntityRef, Function, Local, Memory, Op, Place, Ty};

use crate::edit::{insts, is_volatile};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Region {
    pub place: Place,
    pub size: u32,
    /// How the bytes are accessed, if they are one scalar.
    pub access: Option<Access>,
}

impl Region {
    pub fn scalar(place: Place, access: Access) -> Self {
        Self { place, size: access.size(), access: Some(access) }
    }

    pub fn bytes(place: Place, size: u32) -> Self {
        Self { place, size, access: None }
    }

    pub fn start(&self) -> u64 {
        let (Place::Local(_, offset) | Place::Memory(_, offset, _)) = self.place;
        offset.into()
    }

    pub fn end(&self) -> u64 {
        self.start() + u64::from(self.size)
    }

    pub fn local(&self) -> Option<Local> {
        match self.place {
            Place::Local(local, _) => Some(local),
            Place::Memory(..) => None,
        }
    }

    pub fn has_base_of(&self, other: &Self) -> bool {
        match (self.place, other.place) {
            (Place::Local(left, _), Place::Local(right, _)) => left == right,
            (Place::Memory(left, ..), Place::Memory(right, ..)) => left == right,
            _ => false,
        }
    }

    pub fn covers(&self, other: &Self) -> bool {
        self.has_base_of(other) && self.start() <= other.start() && other.end() <= self.end()
    }
}

/// What an instruction does to memory on the path on which it does not throw.
#[derive(Default)]
pub struct Effects {
    pub reads: Option<Region>,
    /// For a call, this is its buffer and whatever follows that.
    pub writes: Option<Region>,
    /// It may also read and write anything that has an address.
    pub opaque: bool,
}

impl Effects {
    pub fn of(op: &Op) -> Self {
        let (reads, writes) = match op {
            Op::Load(place, access) => (Some(Region::scalar(*place, *access)), None),
            Op::Store(place, access, _) => (None, Some(Region::scalar(*place, *access))),
            Op::Zero(place, layout) => (None, Some(Region::bytes(*place, layout.size))),
            Op::Copy([to, from], layout) => {
                (Some(Region::bytes(*from, layout.size)), Some(Region::bytes(*to, layout.size)))
            }
            Op::Call(call) => {
                let writes = call.buffer.map(|place| Region::bytes(place, u32::MAX));
                return Self { reads: None, writes, opaque: true };
            }
            Op::MemoryCopy(_) | Op::MemoryFill(_) | Op::InitClass(_) => {
                return Self { opaque: true, ..Self::default() };
            }
            _ => return Self::default(),
        };
        Self { reads, writes, opaque: op.places().iter().any(is_volatile) }
    }
}

/// The locals that something other than a `Place::Local` can reach: those whose address is taken, and pinned ones.
pub struct Exposure(Vec<bool>);

impl Exposure {
    pub fn new(function: &Function) -> Self {
        let mut exposed: Vec<bool> = function.locals.values().map(|local| local.pinned).collect();
        if !exposed.is_empty() {
            for (_, op) in insts(function) {
                if let Op::LocalAddress(local, _) = op {
                    exposed[local.index()] = true;
                }
            }
        }
        Self(exposed)
    }

    pub fn insert(&mut self, local: Local) {
        self.0[local.index()] = true;
    }

    pub fn contains(&self, local: Local) -> bool {
        self.0[local.index()]
    }

    /// Whether an opaque instruction can touch the region.
    pub fn is_shared(&self, region: &Region) -> bool {
        match region.place {
            Place::Local(local, _) => self.contains(local),
            Place::Memory(_, _, memory) => memory != Memory::Immutable,
        }
    }

    pub fn may_write(&self, function: &Function, effects: &Effects, region: &Region) -> bool {
        effects.opaque && self.is_shared(region)
            || effects.writes.is_some_and(|written| self.may_overlap(function, &written, region))
    }

    pub fn may_overlap(&self, function: &Function, left: &Region, right: &Region) -> bool {
        if left.has_base_of(right) {
            return left.start() < right.end() && right.start() < left.end();
        }
        match (left.place, right.place) {
            (Place::Local(..), Place::Local(..)) => false,
            (Place::Local(local, _), Place::Memory(_, _, memory))
            | (Place::Memory(_, _, memory), Place::Local(local, _)) => {
                self.contains(local) && classes_overlap(memory, Memory::Stack)
            }
            (Place::Memory(left_base, _, left_class), Place::Memory(right_base, _, right_class)) => {
                let is_new = |base| matches!(function.op(base), Op::New(..) | Op::NewArray(..));
                let is_reference = |region: &Region| region.access.map(|access| access.ty() == Ty::Ref);
                // No layout puts a reference and a number in the same bytes of an element.
                let differ_in_kind = (left_class, right_class) == (Memory::Element, Memory::Element)
                    && is_reference(left).zip(is_reference(right)).is_some_and(|(left, right)| left != right);
                classes_overlap(left_class, right_class)
                    && !differ_in_kind
                    && !(is_new(left_base) && is_new(right_base))
            }
        }
    }
}

fn classes_overlap(left: Memory, right: Memory) -> bool {
    match (left, right) {
        (Memory::Immutable, _) | (_, Memory::Immutable) => false,
        (Memory::Any | Memory::Volatile, _) | (_, Memory::Any | Memory::Volatile) => true,
        _ => left == right,
    }
}
