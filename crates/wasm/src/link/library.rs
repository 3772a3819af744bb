//! Relocatable objects, with their symbols resolved against one another.

use cilica_ir::analysis::Groups;
use cilica_ir::{Global, Symbol};
use rustc_hash::FxHashMap;
use wasm_encoder::FuncType;

use super::item::{Item, ItemId, Landmark, Need, mismatch, resolve};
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
}

impl Library {
    /// Takes each object's name and bytes.
    pub fn new(objects: &[(&str, &[u8])]) -> Result<Self, Error> {
        let mut library = Self::default();
        for (name, landmark) in Landmark::ALL {
            library.define(name, library.items.len() as ItemId, false)?;
            library.items.push(Item::Landmark(landmark));
            library.names.push(name.into());
        }
        let mut references = Vec::new();
        for &(name, bytes) in objects {
            let object = Object::read(bytes, library.items.len() as ItemId)
                .map_err(|problem| Error::Object { name: name.into(), problem: problem.to_string() })?;
            library.items.extend(object.items);
            library.names.extend(object.names);
            for (name, id, is_weak) in object.definitions {
                library.define(name, id, is_weak)?;
            }
            references.extend(object.references.into_iter().map(|reference| (name, reference)));
        }
        for (user, (name, id, used)) in references {
            let Some(target) = library.find(name) else { continue };
            let defined = library.function_type(name);
            if defined != used.as_ref() {
                return Err(mismatch(name, user, used.as_ref(), defined));
            }
            if target != id {
                library.items[id as usize] = Item::Alias(target, 0);
            }
        }
        library.uses_stack = library.find_stack_users();
        Ok(library)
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
