//! Type data, laid out as `docs/runtime.md` says.

mod casts;
mod loader;

use crate::memory::{Address, load, word};

#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub struct Type(pub Address);

pub const HAS_COMPONENTS: u32 = 0x8000_0000;
const HAS_FINALIZER: u32 = 0x0010_0000;
const HAS_VARIANCE: u32 = 0x0020_0000;

/// The values of [`Type::category`].
mod category {
    pub const CLASS: u32 = 0;
    pub const NULLABLE: u32 = 0x5_0000;
    pub const ENUM: u32 = 0x6_0000;
    pub const PRIMITIVE: u32 = 0x7_0000;
    pub const ARRAY: u32 = 0x8_0000;
    pub const VECTOR: u32 = 0xa_0000;
    pub const INTERFACE: u32 = 0xc_0000;
}

impl Type {
    #[inline(always)]
    pub fn of(object: Address) -> Type {
        load(object, 0)
    }

    #[inline(always)]
    fn flags(self) -> u32 {
        load(self.0, 4)
    }

    #[inline(always)]
    pub fn has_components(self) -> bool {
        self.flags() & HAS_COMPONENTS != 0
    }

    #[inline(always)]
    pub fn component_size(self) -> u32 {
        self.flags() & 0xffff
    }

    /// An object's unrounded size without its elements, which is also where they start.
    #[inline(always)]
    pub fn fixed_size(self) -> u32 {
        load::<u32>(self.0, 8) - 4
    }

    #[inline(always)]
    pub fn references(self) -> u32 {
        load(self.0, 12)
    }

    pub fn has_finalizer(self) -> bool {
        self.flags() & HAS_FINALIZER != 0
    }

    fn has_variance(self) -> bool {
        self.flags() & HAS_VARIANCE != 0
    }

    fn category(self) -> u32 {
        self.flags() & 0xf_0000
    }

    fn element_type(self) -> u8 {
        load(self.0, 18)
    }

    fn rank(self) -> u8 {
        if self.category() == category::VECTOR { 1 } else { load(self.0, 19) }
    }

    fn parent(self) -> Option<Type> {
        Some(load::<Type>(self.0, 20)).filter(|parent| parent.0 != 0)
    }

    fn related(self) -> Type {
        load(self.0, 24)
    }

    /// The same for all instances of one generic definition.
    fn info(self) -> Address {
        load(self.0, 28)
    }

    fn tail(self) -> Address {
        self.0 + u32::from(load::<u16>(self.0, 32))
    }

    fn interface_count(self) -> u32 {
        load::<u8>(self.0, 34).into()
    }

    #[inline(always)]
    fn interfaces(self) -> impl Iterator<Item = Type> {
        let tail = self.tail();
        (0..self.interface_count()).map(move |index| Type(word(tail, index)))
    }

    fn argument_count(self) -> u32 {
        load::<u8>(self.0, 35).into()
    }

    /// A type argument and its variance.
    fn argument(self, index: u32) -> (Type, u32) {
        let entry = word(self.tail(), self.interface_count() + index);
        (Type(entry & !3), entry & 3)
    }
}
