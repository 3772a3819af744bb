//! Finds what the exports need, and points its fixups past aliases.

use super::item::{Item, ItemId, Items, Need, resolve};
use crate::Error;

fn resolve_defined(items: &Items, id: ItemId, user: &str) -> Result<(ItemId, u32), Error> {
    let (target, offset) = resolve(&items.list, id);
    match items[target] {
        Item::Undefined => Err(Error::Undefined { name: items.names[target as usize].into(), user: user.into() }),
        _ => Ok((target, offset)),
    }
}

pub fn resolve_call(items: &Items, id: ItemId, user: &str) -> Result<ItemId, Error> {
    let (target, _) = resolve_defined(items, id, user)?;
    if items[target].function_type().is_none() {
        let (name, user) = (items.names[id as usize].into(), user.into());
        return Err(Error::Mismatch { name, user, used: "a function".into(), defined: "data".into() });
    }
    Ok(target)
}

/// The items that the roots reach, each after what it uses, except in a cycle.
pub fn reach(items: &mut Items, roots: impl Iterator<Item = ItemId>) -> Result<Vec<ItemId>, Error> {
    let mut seen = vec![false; items.list.len()];
    let mut order = Vec::new();
    let mut stack: Vec<(ItemId, bool)> = roots.map(|root| (root, false)).collect();
    while let Some((id, finished)) = stack.pop() {
        if finished {
            order.push(id);
        } else if !std::mem::replace(&mut seen[id as usize], true) {
            stack.push((id, true));
            let user = items.names[id as usize];
            for index in 0..items[id].fixups().len() {
                let mut need = items[id].fixups()[index].need;
                match &mut need {
                    Need::Call(target) => *target = resolve_call(items, *target, user)?,
                    Need::Signed(target, addend) | Need::Unsigned(target, addend) | Need::Word(target, addend) => {
                        let (resolved, offset) = resolve_defined(items, *target, user)?;
                        (*target, *addend) = (resolved, addend.wrapping_add(offset));
                    }
                    _ => continue,
                }
                items.list[id as usize].fixups_mut()[index].need = need;
                stack.extend(need.target().filter(|&target| !seen[target as usize]).map(|target| (target, false)));
            }
        }
    }
    Ok(order)
}
