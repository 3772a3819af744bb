//! Templates and recipes, from which the runtime builds the instances that were not emitted (`docs/runtime.md`).

use cilica_import::{Context, Item};
use cilica_ir::Section;
use cilica_types::{ErrorKind, Result, TypeKind};

use super::{Blob, Datum, Linker};

const KNOWN: u32 = 12;
const PROTOTYPE: u32 = 16;

fn push_recipe(blob: &mut Blob, item: Item) {
    match item {
        _ if !item.has_leaves() => blob.push_link(Datum::Item(item), 0),
        Item::Type(ty) if let TypeKind::Leaf(index) = ty.kind => blob.push_word(index),
        _ => blob.push_link(Datum::Recipe(item), 1),
    }
}

pub(super) fn recipe_node(item: Item) -> Blob {
    let (open, leaves) = item.open();
    let mut blob = Blob::new(Section::Constant);
    blob.push_link(Datum::Template(open), 0);
    leaves.into_iter().for_each(|leaf| push_recipe(&mut blob, Item::Type(leaf)));
    blob
}

impl Linker<'_> {
    pub(super) fn template(&self, open: Item) -> Result<Blob> {
        let prototype = self.describe(open)?;
        let is_open = |(_, datum): &(u32, Datum)| matches!(datum, Datum::Item(item) if item.has_leaves());
        let (fixups, links): (Vec<_>, Vec<_>) = prototype.links.iter().copied().partition(is_open);
        let too_many = |_| ErrorKind::Fatal.because(format!("{open} has more than 255 reference type arguments"));
        let leaf_count = u8::try_from(open.open().1.len()).map_err(too_many)?;
        let last_link = links.iter().map(|(offset, _)| *offset as usize + 4).max();
        let last_byte = prototype.bytes.iter().rposition(|&byte| byte != 0).map(|index| index + 1);
        let used = last_link.max(last_byte).unwrap_or(0);

        // A template is the key under which its instances are interned, so equal ones must stay apart.
        let mut blob = Blob::new(Section::Plain);
        blob.put(0, &[leaf_count, (prototype.section == Section::Roots).into()]);
        blob.put(2, &(fixups.len() as u16).to_le_bytes());
        blob.push_word(prototype.end().next_multiple_of(4));
        blob.push_word(used.next_multiple_of(4) as u32);
        blob.link(KNOWN, Datum::Known(open));
        blob.put(PROTOTYPE, &prototype.bytes[..used]);
        blob.bytes.resize(blob.bytes.len().next_multiple_of(4), 0);
        links.into_iter().for_each(|(offset, datum)| blob.link(PROTOTYPE + offset, datum));
        for (offset, datum) in fixups {
            let Datum::Item(item) = datum else { unreachable!("only items are open") };
            blob.push_word(offset);
            push_recipe(&mut blob, item);
        }
        Ok(blob)
    }

    pub(super) fn known(&self, open: Item) -> Blob {
        let mut blob = Blob::new(Section::Constant);
        for &instance in self.instances.get(&open).into_iter().flatten() {
            blob.push_link(Datum::Item(instance), 0);
            instance.open().1.into_iter().for_each(|leaf| blob.push_link(Datum::Item(Item::Type(leaf)), 0));
        }
        blob.push_word(0);
        blob
    }

    pub(super) fn recipes(&self, open: Context) -> Blob {
        let mut blob = Blob::new(Section::Constant);
        blob.push_word(Item::Dictionary(open).open().1.len() as u32);
        self.plan.dictionaries.slots(open).iter().for_each(|&item| push_recipe(&mut blob, item));
        blob
    }
}
