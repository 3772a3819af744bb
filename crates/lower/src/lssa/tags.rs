//! Stores objects as pointers into them on the way to `GC.Collect`, whose caller may look at what was freed.
//!
//! The collector cannot tell an object's address from a managed pointer just past its neighbour, so it keeps both.

use cilica_ir::analysis::Cfg;
use cilica_ir::{Access, Builder, Callee, EntitySet, Function, Op, Prim, Symbol, Ty, Value};

use super::Spills;
use crate::effects::Summaries;

impl Spills {
    pub fn tag_objects(&self, function: &mut Function, own: Symbol, allocated: &[Value], summaries: &Summaries) {
        if !summaries.is_forcing(own) {
            return;
        }
        let (cfg, mut stores, mut objects) = (Cfg::new(function), EntitySet::new(), EntitySet::new());
        stores.extend(self.stores.iter().map(|store| store.0));
        objects.extend(allocated.iter().copied());
        if summaries.take_only_objects.contains(own) {
            objects.extend(function.params().iter().copied());
        }
        let pointers = possible_pointers(function, &cfg, &objects, summaries);
        Builder::rewrite(function, &cfg.order, |builder, inst| {
            if let Op::Store(slot, access, value) = *builder.function.op(inst)
                && stores.contains(inst)
                && !pointers.contains(value)
            {
                let inside = builder.with_constant(Prim::I32Add, value, 1);
                builder.function.values[inst].op = Op::Store(slot, access, inside);
            }
            builder.keep(inst);
        });
    }
}

/// The values that are not known to be objects or to lie off the heap.
fn possible_pointers(
    function: &Function,
    cfg: &Cfg,
    objects: &EntitySet<Value>,
    summaries: &Summaries,
) -> EntitySet<Value> {
    let gives_object = |value: Value| match function.op(value) {
        Op::Call(call) => matches!(call.callee, Callee::Direct(own) if summaries.give_only_objects.contains(own)),
        op => matches!(op, Op::Load(_, Access::Object) | Op::Const(0) | Op::Symbol(..)),
    };
    let is_object = |&value: &Value| match *function.op(value) {
        Op::Result(call, _) => gives_object(call) && function.ty(value) == Ty::Ref,
        _ => gives_object(value) || objects.contains(value),
    };
    let insts = cfg.order.iter().flat_map(|&block| &function.blocks[block].insts);
    let mut pending: Vec<Value> = insts.chain(function.params()).copied().filter(|own| !is_object(own)).collect();
    let mut merges = rustc_hash::FxHashMap::<Value, Vec<Value>>::default();
    for edge in cfg.order.iter().flat_map(|&block| function.blocks[block].terminator.edges()) {
        for (&param, &arg) in function.blocks[edge.target].params.iter().zip(&edge.args) {
            merges.entry(arg).or_default().extend((!objects.contains(param)).then_some(param));
        }
    }
    let mut pointers = EntitySet::new();
    while let Some(value) = pending.pop() {
        pointers.insert(value);
        pending.extend(merges.remove(&value).unwrap_or_default());
    }
    pointers
}
