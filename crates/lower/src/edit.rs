//! Walks and edits that the steps share. Unreachable blocks have been emptied, so these need not avoid them.

use cilica_ir::{Block, Builder, Function, Op, Value};

pub fn ops(function: &Function) -> impl Iterator<Item = &Op> {
    function.blocks.values().flat_map(|block| &block.insts).map(|&inst| function.op(inst))
}

/// Replaces each instruction that is `wanted` by what `expand` appends. Other blocks are not touched.
pub fn expand_where(
    function: &mut Function,
    wanted: impl Fn(&Op) -> bool,
    mut expand: impl FnMut(&mut Builder, Value),
) {
    let holds_one = |&block: &Block| function.blocks[block].insts.iter().any(|&inst| wanted(function.op(inst)));
    let blocks: Vec<Block> = function.blocks.keys().filter(holds_one).collect();
    if !blocks.is_empty() {
        Builder::rewrite(function, &blocks, |builder, inst| {
            if wanted(builder.function.op(inst)) { expand(builder, inst) } else { builder.keep(inst) }
        });
    }
}

/// Builds instructions at the start of a block. `build` must not leave the block.
pub fn prepend<T>(function: &mut Function, block: Block, build: impl FnOnce(&mut Builder) -> T) -> T {
    let rest = std::mem::take(&mut function.blocks[block].insts);
    let result = build(&mut Builder::new(function, block));
    function.blocks[block].insts.extend(rest);
    result
}

/// Whether the instruction at this index, if there is one, must stay directly behind a call.
pub fn is_result(function: &Function, insts: &[Value], index: usize) -> bool {
    insts.get(index).is_some_and(|&inst| matches!(function.op(inst), Op::Result(..)))
}
