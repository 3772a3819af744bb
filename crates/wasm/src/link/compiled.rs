//! Takes a program's functions from objects that another back end compiled.

use cilica_ir::Symbol;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::item::{Item, ItemId, Items, mismatch, resolve};
use super::library::Library;
use super::object::Object;
use crate::Error;

const LABEL: &str = "the compiled code";

/// Each object's items are numbered from 0.
pub fn read(objects: &[Vec<u8>], keeps_lines: bool) -> Result<Vec<Object<'_>>, Error> {
    let invalid = |problem: String| Error::Object { name: LABEL.into(), problem };
    let all: Vec<_> = objects
        .par_iter()
        .map(|bytes| Object::read(bytes, 0, keeps_lines).map_err(|e| invalid(e.to_string())))
        .collect();
    all.into_iter().collect()
}

/// Moves the objects' items to the end of `items`. A name stands for the program's symbol that `symbol_of` gives, or
/// else for what one of the objects defines, or else for the runtime's.
pub fn add<'a>(
    items: &mut Items<'a>,
    objects: &'a mut [Object],
    library: &Library,
    symbol_of: &dyn Fn(&str) -> Option<Symbol>,
) -> Result<(), Error> {
    let own = |name: &str| symbol_of(name).map(|symbol| library.item_of(symbol));
    let (mut others, mut references) = (FxHashMap::default(), Vec::new());
    for object in objects {
        let first = items.list.len() as ItemId;
        for (mut item, name) in std::mem::take(&mut object.items).into_iter().zip(&object.names) {
            if let Item::Alias(target, _) = &mut item {
                *target += first;
            }
            item.fixups_mut().iter_mut().filter_map(|fixup| fixup.need.target_mut()).for_each(|to| *to += first);
            items.list.push(item);
            items.names.push(own(name).map_or(name, |id| items.names[id as usize]));
        }
        for &(name, id, _) in &object.definitions {
            match own(name) {
                Some(symbol) => items.list[symbol as usize] = Item::Alias(first + id, 0),
                None => _ = others.insert(name, first + id),
            }
        }
        references.extend(object.references.iter().map(|(name, id, ty)| (*name, first + id, ty.as_ref())));
    }
    for (name, id, used) in references {
        let target = own(name).or_else(|| others.get(name).copied()).or_else(|| library.find(name));
        let Some(target) = target.filter(|_| matches!(items[id], Item::Undefined)) else { continue };
        // A function's table index is imported as data.
        let defined = &items[resolve(&items.list, target).0];
        if used.is_some() && !matches!(defined, Item::Undefined) && defined.function_type() != used {
            return Err(mismatch(items.names[target as usize], LABEL, used, defined.function_type()));
        }
        items.list[id as usize] = Item::Alias(target, 0);
    }
    Ok(())
}
