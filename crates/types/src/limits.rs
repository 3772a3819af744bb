//! How large an input may be. Each bound ends a growth that a few bytes can start; `docs/limits.md` lists them.

/// How deep bases, interfaces, fields and forwarders may refer to one another. A cycle ends here too.
pub const NESTING: u32 = 1024;
/// Value types are specialised, so recursion over them must end somewhere.
pub const VALUE_DEPTH: u32 = 16;
/// How many types one type's name may mention.
pub const TYPE_WEIGHT: u32 = 8192;
pub const INTERFACES: usize = 4096;
pub const TYPE_SIZE: u64 = 128 << 20;
/// How many references one value or object may hold in its fields.
pub const REFERENCES: u64 = 1 << 20;
/// How many bodies may be compiled from one generic method.
pub const INSTANTIATIONS: u32 = 20_000;
/// How many entries of the evaluation stack a method may carry over its branches, in all.
pub const CARRIED_ENTRIES: usize = 4 << 20;
