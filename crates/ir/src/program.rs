//! A whole bound program: what lowering transforms and what the back ends and the linker take.

use cranelift_entity::{PrimaryMap, SecondaryMap};

use crate::{Function, Signature, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    /// Never written and never compared by address, so equal items may be merged.
    Constant,
    /// Has an identity or is written, but holds no reference to the heap.
    Plain,
    /// May hold references to the heap. The collector scans `__roots_start..__roots_end`.
    Roots,
}

/// Adds a symbol's address, or a function's table index, to the little-endian word at `offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Relocation {
    pub offset: u32,
    pub target: Symbol,
}

#[derive(Clone, Debug)]
pub struct Data {
    pub section: Section,
    pub align: u32,
    pub bytes: Vec<u8>,
    pub relocations: Vec<Relocation>,
}

#[derive(Clone, Debug)]
pub enum Definition {
    /// Distinct symbols get distinct table indices even if their bodies are merged, since delegates compare them.
    Function(Function),
    Data(Data),
    /// A function or datum of the runtime's object, or one that the linker defines, by its name in `names`. Such a
    /// function takes no shadow stack pointer and never throws.
    Runtime {
        collects: bool,
    },
    /// A function of the host, by its name in `names`. It never throws.
    Import {
        module: String,
        signature: Signature,
    },
}

/// Symbols are numbered in an order that depends only on the input.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub definitions: PrimaryMap<Symbol, Definition>,
    pub names: SecondaryMap<Symbol, String>,
    /// Functions that the host calls. They are not called from inside, and take no shadow stack pointer.
    pub exports: Vec<(String, Symbol)>,
}

impl Program {
    pub fn define(&mut self, name: String, definition: Definition) -> Symbol {
        let symbol = self.definitions.push(definition);
        self.names[symbol] = name;
        symbol
    }
}
