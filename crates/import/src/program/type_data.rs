//! Offsets in a type's data, as `docs/runtime.md` lays it out.

pub const FLAGS: u32 = 4;
pub const BASE_SIZE: u32 = 8;
pub const REFERENCES: u32 = 12;
pub const ID: u32 = 16;
pub const ELEMENT_TYPE: u32 = 18;
pub const RANK: u32 = 19;
pub const PARENT: u32 = 20;
pub const RELATED: u32 = 24;
pub const INFO: u32 = 28;
pub const TAIL: u32 = 32;
pub const INTERFACE_COUNT: u32 = 34;
pub const ARGUMENT_COUNT: u32 = 35;
pub const ROW: u32 = 36;

/// Offsets in what `INFO` points at.
pub const INFO_DEFINITION: u32 = 4;
pub const INFO_MEMBERS: u32 = 8;

/// The bytes of a string with no characters: its type, its length and the zero that ends it.
pub const EMPTY_STRING_SIZE: u32 = 10;
