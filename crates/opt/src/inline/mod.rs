//! Replaces direct calls by copies of their callees, which have been optimised and had their own calls inlined.
//!
//! An inlinee takes in only methods of lower rank, so what it becomes depends on nothing but the program. Calls that
//! this leaves behind are judged again in the method that is finally emitted.

pub mod guard_calls;
mod policy;
mod splice;
mod summary;

use std::sync::{Arc, PoisonError, RwLock};

use cilica_ir::{Block, Builder, Callee, EntityRef, Function, Op, Symbol, Value, Values};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::policy::Policy;
use self::summary::Summary;
use crate::Optimizer;
use crate::unit::Unit;

const SHARDS: usize = 64;

/// Some of a callee's parameters, by index, each with its argument's class.
pub type Classes = SmallVec<[(u32, Symbol); 2]>;

type Shard = FxHashMap<(Symbol, Classes), Arc<Inlinee>>;

pub struct Inlinee {
    /// Absent if it can never be inlined.
    body: Option<Function>,
    summary: Summary,
}

pub struct Cache([RwLock<Shard>; SHARDS]);

impl Default for Cache {
    fn default() -> Self {
        Self(std::array::from_fn(|_| RwLock::default()))
    }
}

/// Two threads may prepare one method at once. They get the same result, so neither waits.
fn prepare(optimizer: &Optimizer, method: Symbol, classes: Classes) -> Result<Arc<Inlinee>, String> {
    let key = (method, classes);
    let shard = &optimizer.inlinees.0[method.index() % SHARDS];
    if let Some(inlinee) = shard.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
        return Ok(inlinee.clone());
    }
    // The input sets the length of a chain of calls.
    let body = stacker::maybe_grow(256 << 10, 4 << 20, || optimizer.optimize_inlinee(method, &key.1))?;
    let summary = Summary::new(method, &body);
    let inlinee = Arc::new(Inlinee { body: summary.can_inline.then_some(body), summary });
    Ok(shard.write().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert(inlinee).clone())
}

pub fn run(unit: &mut Unit) -> bool {
    let chosen = match choose(unit) {
        Ok(chosen) => chosen,
        Err(failure) => {
            unit.failure = Some(failure);
            return false;
        }
    };
    if chosen.calls.is_empty() {
        return false;
    }
    replace_calls(&mut unit.function, &chosen.blocks, |builder, inst| {
        let Op::Call(call) = builder.function.op(inst) else { return None };
        let body = chosen.calls.get(&inst)?.body.as_ref()?;
        Some(splice::splice(builder, &(**call).clone(), body))
    });
    unit.inline_rounds += 1;
    unit.flow_changed();
    true
}

/// `expand` may append code in place of a call, and then gives the call's results.
fn replace_calls(
    function: &mut Function,
    blocks: &[Block],
    mut expand: impl FnMut(&mut Builder, Value) -> Option<Values>,
) {
    let (mut replaced, mut results) = (None, Values::new());
    Builder::rewrite(function, blocks, |builder, inst| match *builder.function.op(inst) {
        Op::Result(call, index) if replaced == Some(call) => builder.replace(inst, results[index as usize]),
        _ => match expand(builder, inst) {
            Some(values) => {
                if let [result] = values[..] {
                    builder.replace(inst, result);
                }
                (replaced, results) = (Some(inst), values);
            }
            None => builder.keep(inst),
        },
    });
}

#[derive(Default)]
struct Chosen {
    blocks: Vec<Block>,
    calls: FxHashMap<Value, Arc<Inlinee>>,
}

fn choose(unit: &mut Unit) -> Result<Chosen, String> {
    let cfg = unit.cfg();
    let mut sites = Vec::new();
    for &block in &cfg.order {
        for &inst in &unit.function.blocks[block].insts {
            if let Op::Call(call) = unit.function.op(inst)
                && let Callee::Direct(callee) = call.callee
            {
                sites.push((block, inst, callee));
            }
        }
    }
    let mut chosen = Chosen::default();
    if sites.is_empty() {
        return Ok(chosen);
    }
    let mut policy = Policy::new(unit);
    // The deepest loops get the budget first.
    sites.sort_by_key(|&(block, ..)| std::cmp::Reverse(policy.depth(block)));
    for (block, inst, callee) in sites {
        let Some(site) = policy.consider(unit, block, inst, callee) else { continue };
        let general = prepare(unit.optimizer, callee, Classes::new())?;
        let classes = site.classes_for(&general.summary);
        let inlinee = if classes.is_empty() { general.clone() } else { prepare(unit.optimizer, callee, classes)? };
        if policy.accepts(unit, &site, &general.summary, &inlinee.summary) {
            chosen.blocks.push(block);
            chosen.calls.insert(inst, inlinee);
        }
    }
    chosen.blocks.sort_unstable();
    chosen.blocks.dedup();
    Ok(chosen)
}
