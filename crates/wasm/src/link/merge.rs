//! Merges identical functions, imports and constants.

use std::collections::hash_map::Entry;

use cilica_debug::Source;
use cilica_ir::Section;
use rustc_hash::FxHashMap;
use wasm_encoder::FuncType;

use super::item::{Fixup, Item, ItemId, Items, Need};

pub const UNREACHED: ItemId = ItemId::MAX;

/// What decides whether items are equal, apart from their fixups.
#[derive(PartialEq, Eq, Hash)]
enum Content<'a> {
    /// A breakpoint in one source must not stop in another.
    Function(&'a FuncType, &'a [u8], &'a [FuncType], Option<&'a Source>),
    Import(&'a str, &'a str, &'a FuncType),
    Constant(u32, &'a [u8]),
}

/// For each item, the one that stands in for it, or `UNREACHED`.
///
/// `reached` has users after what they use, so one round settles all but cycles. Rounds repeat until nothing changes.
pub fn merge(items: &Items, reached: &[ItemId]) -> Vec<ItemId> {
    let mut stand_ins = vec![UNREACHED; items.list.len()];
    let mut classes = FxHashMap::default();
    let mut candidates = Vec::new();
    for &id in reached {
        stand_ins[id as usize] = id;
        let content = match &items[id] {
            Item::Function(body) => Content::Function(&body.ty, &body.bytes, &body.types, body.source.as_deref()),
            Item::Import { module, name, ty } => Content::Import(module, name, ty),
            Item::Data(datum) if datum.section == Section::Constant => Content::Constant(datum.align, &datum.bytes),
            _ => continue,
        };
        let count = classes.len();
        candidates.push((id, *classes.entry(content).or_insert(count)));
    }
    let mut sizes = vec![0u32; classes.len()];
    candidates.iter().for_each(|&(_, class)| sizes[class] += 1);
    candidates.retain(|&(_, class)| sizes[class] > 1);

    loop {
        let mut firsts = FxHashMap::default();
        let before = candidates.len();
        candidates.retain(|&(id, class)| {
            let fixups: Vec<Fixup> = items[id].fixups().iter().map(|&f| comparable(items, &stand_ins, id, f)).collect();
            match firsts.entry((class, fixups)) {
                Entry::Occupied(first) => stand_ins[id as usize] = *first.get(),
                Entry::Vacant(place) => _ = place.insert(id),
            }
            stand_ins[id as usize] == id
        });
        if candidates.len() == before {
            return stand_ins;
        }
        // A stand-in comes before the items that it stands for, so this order flattens every chain.
        for &id in reached {
            stand_ins[id as usize] = stand_ins[stand_ins[id as usize] as usize];
        }
    }
}

fn comparable(items: &Items, stand_ins: &[ItemId], owner: ItemId, mut fixup: Fixup) -> Fixup {
    let is_call = matches!(fixup.need, Need::Call(_));
    // A function's table index stays its own.
    if let Some(target) = fixup.need.target_mut().filter(|target| is_call || items[**target].function_type().is_none())
    {
        *target = stand_ins[*target as usize];
        if is_call && *target == owner {
            *target = UNREACHED;
        }
    }
    fixup
}
