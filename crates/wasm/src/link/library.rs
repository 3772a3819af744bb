//! Relocatable objects, with their symbols resolved against one another.

use cilica_ir::analysis::Groups;
use cilica_ir::{Global, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};
use wasm_encoder::FuncType;

use super::glue;
use super::item::{Item, ItemId, Items, Landmark, Need, mismatch, resolve};
use super::object::Object;
use crate::Error;

/// Its items come first in a link, and the program's symbols after them.
#[derive(Default)]
pub struct Library {
    items: Vec<Item>,
    names: Vec<String>,
    /// Each global name's item, and whether a later definition may replace it.
    symbols: FxHashMap<String, (ItemId, bool)>,
    uses_stack: Vec<bool>,
    /// Each use of a name that no object defines: the object, the name, the symbol and its type.
    unresolved: Vec<(String, String, ItemId, Option<FuncType>)>,
}

impl Library {
    /// Takes each object's name and bytes.
    pub fn new(objects: &[(&str, &[u8])]) -> Result<Self, Error> {
        Self::with_glue(objects, &[], false)
    }

    /// Adds the glue that the objects name, and any that is `wanted`.
    pub fn with_glue(objects: &[(&str, &[u8])], wanted: &[&str], keeps_lines: bool) -> Result<Self, Error> {
        let mut library = Self::default();
        for (name, landmark) in Landmark::ALL {
            library.define(name, library.items.len() as ItemId, false)?;
            library.items.push(Item::Landmark(landmark));
            library.names.push(name.into());
        }
        let (mut references, mut optional, mut constructors) = (Vec::new(), FxHashSet::default(), Vec::new());
        for &(name, bytes) in objects {
            let object = Object::read(bytes, library.items.len() as ItemId, keeps_lines)
                .map_err(|problem| Error::Object { name: name.into(), problem: problem.to_string() })?;
            library.items.extend(object.items);
            library.names.extend(object.names);
            for (name, id, is_weak) in object.definitions {
                library.define(name, id, is_weak)?;
            }
            references.extend(object.references.into_iter().map(|reference| (name, reference)));
            optional.extend(object.optional);
            constructors.extend(object.constructors);
        }
        constructors.sort_unstable();
        let constructors: Vec<ItemId> = constructors.into_iter().map(|entry| entry.1).collect();
        for name in references.iter().map(|(_, reference)| reference.0).chain(wanted.iter().copied()) {
            if library.find(name).is_none()
                && let Some(item) = glue::write(name, |other| library.find(other), &constructors)
            {
                library.define(name, library.items.len() as ItemId, false)?;
                library.items.push(item);
                library.names.push(name.into());
            }
        }
        let mut absent = FxHashSet::default();
        for (user, (name, id, used)) in references {
            let Some(target) = library.find(name) else {
                if optional.contains(&id) {
                    absent.insert(id);
                    library.items[id as usize] = used.map_or(Item::Landmark(Landmark::Null), glue::trap);
                } else {
                    library.unresolved.push((user.into(), name.into(), id, used));
                }
                continue;
            };
            let defined = library.function_type(name);
            if defined != used.as_ref() {
                return Err(mismatch(name, user, used.as_ref(), defined));
            }
            if target != id {
                library.items[id as usize] = Item::Alias(target, 0);
            }
        }
        if !absent.is_empty() {
            library.nullify_addresses(&absent);
        }
        library.uses_stack = library.find_stack_users();
        Ok(library)
    }

    fn nullify_addresses(&mut self, absent: &FxHashSet<ItemId>) {
        let fixups = self.items.iter_mut().flat_map(Item::fixups_mut);
        let addresses = fixups.filter(|fixup| !matches!(fixup.need, Need::Call(_)));
        for target in addresses.filter_map(|fixup| fixup.need.target_mut()).filter(|target| absent.contains(target)) {
            // The landmarks are the first items.
            *target = Landmark::Null as ItemId;
        }
    }

    /// Lets the objects call the program's exports by name.
    pub(super) fn bind_exports(&self, items: &mut Items, exports: &[(&str, ItemId)]) -> Result<(), Error> {
        let exports: FxHashMap<&str, ItemId> = exports.iter().copied().collect();
        for (user, name, id, used) in &self.unresolved {
            let Some(&export) = exports.get(name.as_str()) else { continue };
            if items[export].function_type() != used.as_ref() {
                return Err(mismatch(name, user, used.as_ref(), items[export].function_type()));
            }
            items.list[*id as usize] = Item::Alias(export, 0);
        }
        Ok(())
    }

    pub fn global_names(&self) -> impl Iterator<Item = &str> {
        self.symbols.keys().map(String::as_str)
    }

    fn define(&mut self, name: &str, id: ItemId, is_weak: bool) -> Result<(), Error> {
        match self.symbols.get(name) {
            Some(_) if is_weak => {}
            Some((_, false)) => return Err(Error::Duplicate(name.into())),
            _ => _ = self.symbols.insert(name.into(), (id, is_weak)),
        }
        Ok(())
    }

    fn find_stack_users(&self) -> Vec<bool> {
        let (mut calls, mut work) = (Vec::new(), Vec::new());
        for (id, item) in (0..).zip(&self.items) {
            for fixup in item.fixups() {
                match fixup.need {
                    Need::Call(callee) => calls.push((resolve(&self.items, callee).0, id)),
                    Need::Global(Global::StackPointer) | Need::Type(_) => work.push(id),
                    _ => {}
                }
            }
        }
        let callers: Groups<ItemId> = Groups::new(self.items.len(), &calls);
        let mut uses_stack = vec![false; self.items.len()];
        while let Some(id) = work.pop() {
            if !std::mem::replace(&mut uses_stack[id as usize], true) {
                work.extend(callers.get(id as usize));
            }
        }
        uses_stack
    }

    pub(super) fn items(&self) -> &[Item] {
        &self.items
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    pub fn item_of(&self, symbol: Symbol) -> ItemId {
        self.items.len() as ItemId + symbol.as_u32()
    }

    pub fn find(&self, name: &str) -> Option<ItemId> {
        self.symbols.get(name).map(|symbol| symbol.0)
    }

    pub fn function_type(&self, name: &str) -> Option<&FuncType> {
        self.items[resolve(&self.items, self.find(name)?).0 as usize].function_type()
    }

    pub fn uses_stack(&self, name: &str) -> bool {
        self.find(name).is_some_and(|id| self.uses_stack[resolve(&self.items, id).0 as usize])
    }
}
