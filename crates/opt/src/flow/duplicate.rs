//! Copies blocks without breaking SSA form.
//!
//! A value that is used outside the region to be copied first goes through a new local. Copies then store to the
//! same local, and `ssa` puts in whatever parameters that calls for.

use std::sync::Arc;

use cilica_ir::{Access, Block, BlockData, EntityRef, Function, Layout, Local, Op, Place, Ty, Value};
use rustc_hash::FxHashMap;

use crate::edit::is_leaf;
use crate::locals::ssa;
use crate::unit::Unit;

/// An edit that copies regions. It must be finished.
#[must_use]
pub struct Duplication {
    first_local: usize,
}

impl Duplication {
    /// The regions must be disjoint, and have one entry each.
    pub fn begin<'a>(function: &mut Function, regions: impl Iterator<Item = &'a [Block]>) -> Self {
        let first_local = function.locals.len();
        let mut region_of = vec![0; function.blocks.len()];
        let mut defined_in = vec![0; function.values.len()];
        for (number, region) in (1u32..).zip(regions) {
            for &block in region {
                let data = &function.blocks[block];
                region_of[block.index()] = number;
                data.params.iter().chain(&data.insts).for_each(|value| defined_in[value.index()] = number);
            }
        }
        let mut homes = FxHashMap::default();
        for block in function.blocks.keys() {
            let is_foreign = |value: Value| ![0, region_of[block.index()]].contains(&defined_in[value.index()]);
            load_at_uses(function, block, is_foreign, &mut homes);
        }
        for block in function.blocks.keys().filter(|block| !homes.is_empty() && region_of[block.index()] != 0) {
            store_at_definitions(function, block, &homes);
        }
        Self { first_local }
    }

    /// Returns the copies in order. Their edges and handlers are still the original blocks.
    pub fn copy(&self, function: &mut Function, region: &[Block]) -> Vec<Block> {
        let mut copies: FxHashMap<Value, Value> = FxHashMap::default();
        let mut blocks: Vec<BlockData> = region.iter().map(|&block| function.blocks[block].clone()).collect();
        for value in blocks.iter_mut().flat_map(|data| data.params.iter_mut().chain(&mut data.insts)) {
            let copy = function.values.push(function.values[*value].clone());
            copies.insert(std::mem::replace(value, copy), copy);
        }
        let rename = |operand: &mut Value| *operand = copies.get(operand).copied().unwrap_or(*operand);
        for data in &mut blocks {
            data.insts.iter().for_each(|&inst| function.values[inst].op.for_each_operand_mut(rename));
            data.terminator.for_each_operand_mut(rename);
        }
        blocks.into_iter().map(|data| function.blocks.push(data)).collect()
    }

    pub fn finish(self, unit: &mut Unit) {
        unit.flow_changed();
        if unit.function.locals.len() > self.first_local {
            ssa::convert(unit, self.first_local);
        }
    }
}

fn load_at_uses(
    function: &mut Function,
    block: Block,
    is_foreign: impl Fn(Value) -> bool,
    homes: &mut FxHashMap<Value, Local>,
) {
    let mut is_affected = false;
    let data = &function.blocks[block];
    data.insts
        .iter()
        .for_each(|&inst| function.op(inst).for_each_operand(|operand| is_affected |= is_foreign(operand)));
    data.terminator.for_each_operand(|operand| is_affected |= is_foreign(operand));
    if !is_affected {
        return;
    }
    let mut reload = |function: &mut Function, operand: &mut Value| {
        if !is_foreign(*operand) {
            return;
        }
        let (ty, access) = (function.ty(*operand), Access::whole(function.ty(*operand)));
        let op = match function.op(*operand) {
            leaf if is_leaf(leaf) => leaf.clone(),
            _ => {
                let home =
                    homes.entry(*operand).or_insert_with(|| function.add_local(Arc::new(Layout::scalar(access))));
                Op::Load(Place::Local(*home, 0), access)
            }
        };
        *operand = function.add_value(op, ty);
        function.blocks[block].insts.push(*operand);
    };
    for inst in std::mem::take(&mut function.blocks[block].insts) {
        let mut op = std::mem::replace(&mut function.values[inst].op, Op::Param);
        op.for_each_operand_mut(|operand| reload(function, operand));
        function.values[inst].op = op;
        function.blocks[block].insts.push(inst);
    }
    let mut terminator = std::mem::take(&mut function.blocks[block].terminator);
    terminator.for_each_operand_mut(|operand| reload(function, operand));
    function.blocks[block].terminator = terminator;
}

fn store_at_definitions(function: &mut Function, block: Block, homes: &FxHashMap<Value, Local>) {
    let mut pending = function.blocks[block].params.to_vec();
    for inst in std::mem::take(&mut function.blocks[block].insts).into_iter().map(Some).chain([None]) {
        // Nothing may come between a call and its results.
        if !inst.is_some_and(|inst| matches!(function.op(inst), Op::Result(..))) {
            for (value, &home) in pending.drain(..).filter_map(|value| Some((value, homes.get(&value)?))) {
                let store = Op::Store(Place::Local(home, 0), Access::whole(function.ty(value)), value);
                let store = function.add_value(store, Ty::Void);
                function.blocks[block].insts.push(store);
            }
        }
        function.blocks[block].insts.extend(inst);
        pending.extend(inst);
    }
}
