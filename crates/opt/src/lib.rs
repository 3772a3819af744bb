//! The optimiser: one file a pass, and the table that orders them.

mod world;

pub use world::{Class, Inlining, MethodFacts, World};
