//! The optimiser: one file a pass, and the table that orders them. See `docs/optimisations.md`.

mod alias;
mod bisect;
mod compact;
mod cost;
mod dead_code;
mod driver;
mod edit;
mod flow;
mod inline;
mod locals;
mod loops;
mod merge_classes;
mod objects;
mod pipeline;
mod simplify;
#[cfg(test)]
mod tests;
mod unit;
mod world;

pub use driver::{Optimizer, Options};
pub use pipeline::optional_passes;
pub use world::{Class, Inlining, Kind, MethodFacts, World};
