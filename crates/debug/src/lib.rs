//! The formats that debuggers read: DWARF in a module's custom sections, and source maps. See `docs/debugging.md`.

mod dwarf;
mod lines;
mod source_map;
mod types;

use cilica_ir::debug::{Position, Variable};

pub use dwarf::{Routine, write_dwarf};
pub use lines::Lines;
pub use source_map::{name_source_map, source_map, strip_dwarf};

/// Says where the code comes from, until the next row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Row {
    /// Absent for code that has no source.
    pub position: Option<Position>,
    /// A breakpoint on its line belongs here.
    pub is_statement: bool,
}

/// What is known of one function's source.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Source {
    pub rows: Vec<Row>,
    pub variables: Vec<Variable>,
    /// The WebAssembly local that holds the address of the frame.
    pub frame: Option<u32>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("its line table is damaged: {0}")]
    Read(#[from] gimli::Error),
    #[error("{0}")]
    Parse(#[from] wasmparser::BinaryReaderError),
    #[error("cannot write DWARF: {0}")]
    Write(#[from] gimli::write::Error),
    #[error("cannot write the source map: {0}")]
    Map(#[from] sourcemap::Error),
}
