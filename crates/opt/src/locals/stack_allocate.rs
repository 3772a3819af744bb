//! Escape analysis: an object that is only ever loaded from and stored to becomes a local.
//!
//! Such an object reaches no block parameter, so in a loop it is dead before the next one is made. One that is held
//! only by another is found in a later round, once the holder has been promoted. Keeps the CFG, and takes linear time.

use std::sync::Arc;

use cilica_ir::{Access, Builder, EntityRef, Layout, Local, Op, Place, Value};

use crate::alias::Effects;
use crate::edit::{for_each_use, insts};
use crate::unit::Unit;

const LARGEST_OBJECT: u32 = 256;

pub fn run(unit: &mut Unit) -> bool {
    let cfg = unit.cfg();
    let function = &mut unit.function;
    let objects: Vec<Value> =
        insts(function).filter(|(_, op)| matches!(op, Op::New(..))).map(|(inst, _)| inst).collect();
    if objects.is_empty() {
        return false;
    }
    let mut escapes = vec![0u32; function.values.len()];
    let mut extent = vec![0; function.values.len()];
    let mut is_read = vec![false; function.values.len()];
    for_each_use(function, |value| escapes[value.index()] += 1);
    for (_, op) in insts(function) {
        let effects = Effects::of(op);
        if let Some(Place::Memory(object, ..)) = effects.reads.map(|read| read.place) {
            is_read[object.index()] = true;
        }
        for region in effects.reads.iter().chain(&effects.writes).filter(|_| !effects.opaque) {
            if let Place::Memory(object, ..) = region.place {
                escapes[object.index()] -= 1;
                extent[object.index()] = region.end().max(extent[object.index()]);
            }
        }
    }
    // A delegate to a static method holds itself, which is no escape once nothing reads it.
    for (_, op) in insts(function) {
        if let Some(object) = self_store(op).filter(|object| !is_read[object.index()]) {
            escapes[object.index()] -= 1;
        }
    }
    let mut homes: Vec<Option<Local>> = Vec::new();
    for object in objects.into_iter().filter(|object| escapes[object.index()] == 0) {
        let fits = |layout: &Arc<Layout>| layout.size <= LARGEST_OBJECT && extent[object.index()] <= layout.size.into();
        if let Op::New(class, _) = *function.op(object)
            && let Op::Symbol(class, 0) = *function.op(class)
            && let Some(layout) = unit.world.object_layout(class).filter(fits)
        {
            homes.resize(escapes.len(), None);
            homes[object.index()] = Some(function.add_local(layout));
        }
    }
    if homes.is_empty() {
        return false;
    }
    Builder::rewrite(function, &cfg.order, |builder, inst| {
        if let (Some(home), &Op::New(class, _)) = (homes[inst.index()], builder.function.op(inst)) {
            builder.effect(Op::Zero(Place::Local(home, 0), builder.function.locals[home].layout.clone()));
            return builder.store(Place::Local(home, 0), Access::I32, class);
        }
        if self_store(builder.function.op(inst)).is_some_and(|object| homes[object.index()].is_some()) {
            return;
        }
        for place in builder.function.values[inst].op.places_mut() {
            if let Place::Memory(object, offset, _) = *place
                && let Some(home) = homes[object.index()]
            {
                *place = Place::Local(home, offset);
            }
        }
        builder.keep(inst);
    });
    true
}

fn self_store(op: &Op) -> Option<Value> {
    match *op {
        Op::Store(Place::Memory(object, ..), _, value) if value == object => Some(object),
        _ => None,
    }
}
