//! Decides which shared code needs its dictionary at all, and what each dictionary's slots hold.

use cilica_import::{Code, Context, ContextSource, Frontend, Item};
use cilica_ir::{Callee, Function, Op};
use cilica_types::Type;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::uses::instructions;

/// A dictionary's first word points at its recipes.
pub(crate) fn leaf_offset(index: usize) -> u32 {
    4 + 4 * index as u32
}

#[derive(Default)]
pub(crate) struct Dictionaries {
    /// Open code that reads its dictionary.
    readers: FxHashSet<Code>,
    slots: FxHashMap<Context, Vec<Item>>,
    offsets: FxHashMap<(Context, Item), u32>,
    /// Open types whose dictionaries are found through a row.
    pub in_rows: Vec<Type>,
}

/// An item that depends on the function's leaves, and the open callee that it is for, if it is a dictionary argument.
type Lookup = (Item, Option<Code>);

fn lookups(front: &Frontend, function: &Function) -> Vec<Lookup> {
    let lookup = |op: &Op| match op {
        Op::Symbol(symbol, _) => Some((front.item(*symbol), None)),
        Op::Call(call) => {
            let Callee::Direct(symbol) = call.callee else { return None };
            let Item::Code(callee) = front.item(symbol) else { return None };
            let (context, ContextSource::Hidden) = callee.context()? else { return None };
            Some((Item::Dictionary(context), Some(callee.open_form())))
        }
        _ => None,
    };
    instructions(function).filter_map(lookup).filter(|(item, _)| item.has_leaves()).collect()
}

impl Dictionaries {
    pub fn new(front: &Frontend, functions: &[(Code, Function)]) -> Self {
        let shared = functions.par_iter().filter(|(code, _)| code.context().is_some());
        let shared: Vec<(Code, Vec<Lookup>)> =
            shared.map(|(code, function)| (*code, lookups(front, function))).collect();
        let mut dictionaries = Self { readers: find_readers(&shared), ..Self::default() };
        let mut in_rows = FxHashSet::default();
        for (code, lookups) in &shared {
            let Some((context, source)) = code.context().filter(|_| dictionaries.is_read_by(*code)) else { continue };
            let owner = code.owner();
            if source != ContextSource::Hidden && owner.is_shared && in_rows.insert(owner) {
                dictionaries.in_rows.push(owner);
            }
            for &(item, callee) in lookups {
                let is_at_hand = item == Item::Dictionary(context) || matches!(item, Item::Type(ty) if ty.is_leaf());
                if !is_at_hand && callee.is_none_or(|callee| dictionaries.is_read_by(callee)) {
                    dictionaries.add_slot(context, item);
                }
            }
        }
        dictionaries
    }

    fn add_slot(&mut self, context: Context, item: Item) {
        let slots = self.slots.entry(context).or_default();
        self.offsets.entry((context, item)).or_insert_with(|| {
            slots.push(item);
            leaf_offset(Item::Dictionary(context).open().1.len() + slots.len() - 1)
        });
    }

    pub fn is_read_by(&self, code: Code) -> bool {
        self.readers.contains(&code)
    }

    pub fn slots(&self, context: Context) -> &[Item] {
        self.slots.get(&context).map_or(&[], Vec::as_slice)
    }

    pub fn offset(&self, context: Context, item: Item) -> u32 {
        self.offsets[&(context, item)]
    }
}

/// Code reads its dictionary if it looks anything up, or passes a dictionary on to code that does.
fn find_readers(shared: &[(Code, Vec<Lookup>)]) -> FxHashSet<Code> {
    let mut callers = FxHashMap::<Code, Vec<Code>>::default();
    let mut pending = Vec::new();
    for (code, lookups) in shared {
        for (_, callee) in lookups {
            match callee {
                Some(callee) => callers.entry(*callee).or_default().push(*code),
                None => pending.push(*code),
            }
        }
    }
    let mut readers = FxHashSet::default();
    while let Some(code) = pending.pop() {
        if readers.insert(code) {
            pending.extend(callers.remove(&code).unwrap_or_default());
        }
    }
    readers
}
