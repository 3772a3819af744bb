//! What symbols are called in LLVM. Names, unlike numbers, outlast a change elsewhere, so cached modules stay valid.

use std::fmt::{self, Display, Write};
use std::hash::BuildHasher;

use cilica_ir::{Definition, EntityRef, Program, Symbol};
use rustc_hash::{FxBuildHasher, FxHashMap};

const LONGEST_NAME: usize = 500;

/// The linker gives all three the same meaning, but LLVM does not know that.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Itself,
    /// Declared as data, whatever it is: LLVM would take a function's table index to be aligned.
    Address,
    /// A function whose body LLVM must not see.
    Opaque,
}

const MARKS: [char; 2] = ['&', '^'];

pub struct Names {
    list: Vec<String>,
    symbols: FxHashMap<String, Symbol>,
}

impl Names {
    pub fn new(program: &Program) -> Self {
        let mut this = Self { list: Vec::new(), symbols: FxHashMap::default() };
        let mut repeats: FxHashMap<String, u32> = FxHashMap::default();
        for (symbol, definition) in program.definitions.iter() {
            let own = &program.names[symbol];
            let own = own[..own.floor_char_boundary(LONGEST_NAME)].replace(char::is_control, " ");
            // LLVM has ideas about names such as `main`, `pow` and `llvm.x`.
            let is_plain = own.contains("::") && !own.starts_with("llvm.") && !own.starts_with(['.', '&', '^']);
            let base = match definition {
                Definition::Function(_) if is_plain => own,
                Definition::Function(_) => format!("code::{own}"),
                // Most data have no names.
                Definition::Data(data) => format!("data::{own}{:08x}", FxBuildHasher.hash_one(&data.bytes) as u32),
                Definition::Runtime { .. } => format!("runtime::{own}"),
                Definition::Import { .. } => format!("host::{own}"),
            };
            let mut name = base.clone();
            while this.symbols.contains_key(&name) {
                let count = repeats.entry(base.clone()).or_insert(1);
                *count += 1;
                name = format!("{base} #{count}");
            }
            this.symbols.insert(name.clone(), symbol);
            this.list.push(name);
        }
        this
    }

    pub fn of(&self, symbol: Symbol) -> &str {
        &self.list[symbol.index()]
    }

    /// The symbol that a name in an object stands for.
    pub fn find(&self, name: &str) -> Option<Symbol> {
        self.symbols.get(name.strip_prefix(MARKS).unwrap_or(name)).copied()
    }

    /// As LLVM's text has it.
    pub fn global(&self, symbol: Symbol, form: Form) -> impl Display {
        fmt::from_fn(move |out| {
            out.write_str("@\"")?;
            match form {
                Form::Itself => {}
                Form::Address => out.write_char(MARKS[0])?,
                Form::Opaque => out.write_char(MARKS[1])?,
            }
            for character in self.of(symbol).chars() {
                match character {
                    '"' | '\\' => write!(out, "\\{:02X}", character as u32)?,
                    _ => out.write_char(character)?,
                }
            }
            out.write_char('"')
        })
    }
}
