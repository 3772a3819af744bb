//! Links a program's functions and data with relocatable objects, into one module.

pub mod archive;
mod compiled;
mod glue;
mod item;
mod library;
mod memory;
mod merge;
mod object;
mod pack;
mod reach;
mod write;

use cilica_ir::{Definition, EntityRef, Function, Program, Symbol};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use wasm_encoder::CustomSection;

pub use item::{Body, Fixup, ItemId, Need, function_type, global_name, mismatch, value_type};
use item::{Datum, Item, Items};
pub use library::Library;
pub use object::{Symbols, symbols};
pub use write::link_alone;

use crate::{Error, Options};

/// Where the bodies of the program's functions come from.
pub enum Code<'a> {
    Emitted(&'a (dyn Fn(Symbol, &Function) -> Result<Body, Error> + Sync)),
    /// Relocatable objects, and the symbol that each name in them stands for.
    Compiled(&'a [Vec<u8>], &'a (dyn Fn(&str) -> Option<Symbol> + Sync)),
}

pub fn link(program: &Program, library: &Library, options: &Options, code: Code) -> Result<Vec<u8>, Error> {
    let item_of = |index: usize| {
        let symbol = Symbol::new(index);
        let name = &program.names[symbol];
        Ok(match &program.definitions[symbol] {
            Definition::Function(function) => match code {
                Code::Emitted(emit) => Item::Function(emit(symbol, function)?),
                Code::Compiled(..) => Item::Undefined,
            },
            Definition::Data(data) => {
                let fixups = data.relocations.iter().map(|relocation| Fixup {
                    offset: relocation.offset,
                    need: Need::Word(library.item_of(relocation.target), 0),
                });
                let (section, align, bytes) = (data.section, data.align.max(1), data.bytes.clone());
                Item::Data(Datum { section, align, bytes, fixups: fixups.collect() })
            }
            Definition::Runtime { .. } => library.find(name).map_or(Item::Undefined, |item| Item::Alias(item, 0)),
            Definition::Import { module, signature, .. } => {
                Item::Import { module: module.clone(), name: name.clone(), ty: function_type(signature) }
            }
        })
    };
    // Collecting every result first makes the reported error the same on any number of threads.
    let own: Vec<Result<Item, Error>> = (0..program.definitions.len()).into_par_iter().map(item_of).collect();
    let mut items = Items { list: library.items().to_vec(), names: library.names().collect() };
    for (item, symbol) in own.into_iter().zip(program.definitions.keys()) {
        items.list.push(item?);
        items.names.push(&program.names[symbol]);
    }
    let mut objects;
    if let Code::Compiled(bytes, symbol_of) = code {
        objects = compiled::read(bytes, program.debug.is_some())?;
        compiled::add(&mut items, &mut objects, library, symbol_of)?;
    }

    let mut taken = FxHashSet::from_iter(["memory"]);
    let mut exports = Vec::new();
    for (name, symbol) in &program.exports {
        if !taken.insert(name) {
            return Err(Error::Duplicate(name.clone()));
        }
        exports.push((name.as_str(), reach::resolve_call(&items, library.item_of(*symbol), name)?));
    }
    library.bind_exports(&mut items, &exports)?;
    let unpack = library.find("cilica_unpack").filter(|_| options.for_size);
    let unpack = unpack.map(|item| reach::resolve_call(&items, item, "the start section")).transpose()?;
    let reached = reach::reach(&mut items, exports.iter().map(|export| export.1).chain(unpack))?;
    let stand_ins = merge::merge(&items, &reached);
    let kept: Vec<ItemId> = (0..stand_ins.len() as ItemId).filter(|&id| stand_ins[id as usize] == id).collect();
    let memory = memory::Memory::new(&items, &kept, &stand_ins, options.stack_size)?;
    let (mut module, routines) = write::write(&items, &kept, &stand_ins, &memory, &exports, unpack, options);
    if let Some(info) = &program.debug {
        for (name, data) in
            cilica_debug::write_dwarf(&routines, info).map_err(|error| Error::Dwarf(error.to_string()))?
        {
            module.section(&CustomSection { name: name.into(), data: data.into() });
        }
    }
    Ok(module.finish())
}
