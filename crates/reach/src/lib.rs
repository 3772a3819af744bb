//! Whole-program analysis, and what follows from it: facts for the optimiser, dispatch rows, dictionaries and data.
//!
//! The analysis sees only open forms, so its size does not grow with the number of reference-type instantiations, and
//! it ends even when they do not. It runs twice: over imported IR, to learn what the optimiser may assume, and over
//! optimised IR, to learn what is kept.

mod bind;
mod data;
mod graph;
mod marker;
mod origin;
mod reflect;
mod uses;
mod why;
mod world;

pub use bind::{Bound, bind};
pub use graph::Graph;
pub use marker::mark;
pub use reflect::{Keeping, Reflection};
pub use world::WholeProgram;
