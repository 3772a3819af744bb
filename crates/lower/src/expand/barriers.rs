//! Marks the card of each heap slot that may have been given a reference to a younger object.

use cilica_ir::analysis::Cfg;
use cilica_ir::{Access, Builder, EntitySet, Function, Memory, Op, Place, Prim, SecondaryMap, Value};

use super::binary_helper;
use crate::{Context, Helpers, addresses, edit};

pub const CARD_BYTES: u32 = 512;

pub fn barriers(function: &mut Function, context: &Context) {
    if !edit::ops(function).any(|op| objects_written(op).is_some()) {
        return;
    }
    let needed = find_needed(function, context);
    edit::expand_where(
        function,
        |op| objects_written(op).is_some(),
        |builder, inst| {
            builder.keep(inst);
            let written = objects_written(builder.function.op(inst)).filter(|_| needed.contains(inst));
            if let Some((first, span)) = written {
                mark(builder, context.helpers, first, span);
            }
        },
    );
}

/// The first slot that may be on the heap and receives an object, and the distance from it to the last.
fn objects_written(op: &Op) -> Option<(Place, u32)> {
    let (place, span) = match op {
        Op::Store(place, Access::Object, _) => (*place, 0),
        Op::Copy([to, _], layout) => {
            let mut offsets = layout.parts.iter().filter(|part| part.1 == Access::Object).map(|part| part.0);
            let first = offsets.next()?;
            (to.offset_by(first), offsets.next_back().map_or(0, |last| last - first))
        }
        _ => return None,
    };
    matches!(place, Place::Memory(_, _, memory) if memory != Memory::Stack).then_some((place, span))
}

/// Follows the newest object, which is young until the next safepoint and so needs no barrier.
fn find_needed(function: &Function, context: &Context) -> EntitySet<Value> {
    let cfg = Cfg::new(function);
    let mut needed = EntitySet::with_capacity(function.values.len());
    let mut young_at_end: SecondaryMap<_, Option<Value>> = SecondaryMap::new();
    for &block in &cfg.order {
        let arriving = |&from| young_at_end[from].filter(|_| function.blocks[from].handler != Some(block));
        let arrivals = cfg.predecessors(block).iter().map(arriving);
        let mut young = arrivals.reduce(|a, b| a.filter(|_| a == b)).flatten();
        for &inst in &function.blocks[block].insts {
            let op = function.op(inst);
            if matches!(op, Op::New(..) | Op::NewArray(..)) {
                young = Some(inst);
            } else if context.summaries.of_op(op).collects {
                young = None;
            } else if let Some((Place::Memory(address, ..), _)) = objects_written(op) {
                let harmless = matches!(op, Op::Store(_, _, value) if addresses::is_off_heap(function, *value))
                    || addresses::is_off_heap(function, address)
                    || young == Some(addresses::origin(function, address));
                needed.extend((!harmless).then_some(inst));
            }
        }
        young_at_end[block] = young;
    }
    needed
}

fn mark(builder: &mut Builder, helpers: &Helpers, first: Place, span: u32) {
    if span > CARD_BYTES {
        let args = [builder.address(first), builder.i32(span + Access::Object.size())];
        builder.call_direct(helpers.mark_cards, binary_helper(&[]), &args);
        return;
    }
    // Slots this close lie on at most two cards.
    for slot in std::iter::once(first).chain((span > 0).then(|| first.offset_by(span))) {
        let address = builder.address(slot);
        let index = builder.with_constant(Prim::I32ShrU, address, CARD_BYTES.ilog2());
        let cards = builder.symbol(helpers.cards);
        let card = builder.binary(Prim::I32Add, index, cards);
        let dirty = builder.i32(1);
        builder.store(Place::Memory(card, 0, Memory::Any), Access::U8, dirty);
    }
}
