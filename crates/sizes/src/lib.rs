//! Size reports for any WebAssembly module or component: a [`Diff`] of two, and a [`Breakdown`] of one.
//!
//! Nothing here touches files. docs/size-tools.md describes the reports.

mod breakdown;
mod diff;
mod disassemble;
mod module;
mod text;
mod treemap;

pub use breakdown::Breakdown;
pub use diff::{Change, Diff, Threshold};
pub use disassemble::disassemble;
pub use module::{Function, Module, Section};
