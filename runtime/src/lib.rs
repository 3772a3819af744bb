//! What a compiled program needs beneath the class library. `docs/runtime.md` gives the ABI and the design.
//!
//! The linker keeps only the functions that a program reaches, so optional parts attach themselves to the
//! collector on first use, and nothing formats a message: a failure traps in a function that names it.
#![no_std]

mod collector;
mod failure;
mod heap;
mod malloc;
mod maths;
mod memory;
mod types;
mod unpack;
