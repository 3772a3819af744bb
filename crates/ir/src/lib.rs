//! The compiler's intermediate representation. It knows nothing of metadata: types, methods and data are [`Symbol`]s.
//!
//! One form serves every phase. Instructions sit flat in blocks, each defines at most one [`Value`], and values are
//! in SSA form from the start. Variables are numbered [`Local`]s until the `ssa` pass replaces those that it can.

pub mod analysis;
mod builder;
mod constants;
pub mod debug;
mod foreign;
mod function;
pub mod integer;
mod op;
mod prim;
mod program;
mod quarantine;
mod text;
mod types;
mod verify;

pub use builder::Builder;
pub use constants::evaluate;
pub use cranelift_entity::{EntityRef, EntitySet, PrimaryMap, SecondaryMap};
pub use debug::Site;
pub use foreign::CONSTRUCTORS;
pub use function::{Block, BlockData, Edge, Function, Local, LocalData, Terminator, Value, ValueData};
pub use op::{Call, Callee, Fault, Global, Op, Place, Values};
pub use prim::{Immediate, Prim};
pub use program::{COLLECT, Data, Definition, Facts, Program, Relocation, Section};
pub use quarantine::Quarantine;
pub use text::{parse, parse_with};
pub use types::{Access, Layout, Memory, Signature, Symbol, Ty};
pub use verify::verify;
