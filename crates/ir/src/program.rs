//! A whole bound program: what lowering transforms and what the back ends and the linker take.

use cranelift_entity::{PrimaryMap, SecondaryMap};

use crate::debug::DebugInfo;
use crate::{Function, Signature, Symbol, Value};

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
        /// It may call the module's exports, and so collect.
        calls_back: bool,
    },
}

/// What later phases may know of a function. Binding sets the first three, and lowering the rest.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub never_inlined: bool,
    /// None of its arguments, or of its results, is a managed pointer. Only a program that forces collections says so.
    pub takes_only_objects: bool,
    pub gives_only_objects: bool,
    /// No WebAssembly exception leaves it.
    pub never_throws: bool,
    pub never_returns: bool,
    /// Its calls that return a new object with a complete header, in order, and how many bytes each has at least.
    pub allocations: Vec<(Value, u32)>,
}

impl Facts {
    pub fn allocated_bytes(&self, call: Value) -> Option<u32> {
        self.allocations.binary_search_by_key(&call, |entry| entry.0).ok().map(|index| self.allocations[index].1)
    }
}

/// The runtime's function behind `GC.Collect`.
pub const COLLECT: &str = "cilica_collect";

/// Symbols are numbered in an order that depends only on the input.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub definitions: PrimaryMap<Symbol, Definition>,
    pub names: SecondaryMap<Symbol, String>,
    pub facts: SecondaryMap<Symbol, Facts>,
    /// Functions that the host calls. They are not called from inside, and take no shadow stack pointer.
    pub exports: Vec<(String, Symbol)>,
    /// Functions that C calls through pointers. Like exports, they take no shadow stack pointer.
    pub callbacks: Vec<Symbol>,
    /// The name and bytes of each object of the user's that is linked.
    pub objects: Vec<(&'static str, &'static [u8])>,
    pub debug: Option<DebugInfo>,
}

impl Program {
    pub fn define(&mut self, name: String, definition: Definition) -> Symbol {
        let symbol = self.definitions.push(definition);
        self.names[symbol] = name;
        symbol
    }
}
