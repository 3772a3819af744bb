//! Allocates by moving the runtime's cursor, with a call on the cold path.

use cilica_ir::{Access, Block, Builder, Callee, EntityRef, Function, Memory, Op, Place, Prim, Symbol, Ty, Value};

use super::{binary_helper, prefers_size};
use crate::{Context, Helpers, edit};

const LARGEST_INLINE: u32 = 2048;
const ALIGNMENT: u32 = 8;
const LENGTH_OFFSET: u32 = 4;

pub struct Allocations {
    /// The calls that were made, each with the least size of its object.
    pub calls: Vec<(Value, u32)>,
    pub objects: Vec<Value>,
}

pub fn allocations(function: &mut Function, context: &Context) -> Allocations {
    let mut objects = Vec::new();
    let before = function.values.len();
    let helpers = context.helpers;
    edit::expand_where(
        function,
        |op| matches!(op, Op::New(..) | Op::NewArray(..)),
        |builder, inst| {
            let inline = !prefers_size(builder, context.options);
            let object = match *builder.function.op(inst) {
                Op::New(class, size) => new_object(builder, helpers, inline, class, size),
                Op::NewArray(operands, element, base) => new_array(builder, helpers, inline, operands, element, base),
                _ => return builder.keep(inst),
            };
            builder.replace(inst, object);
            objects.push(object);
        },
    );
    let size = |op: &Op| match op {
        Op::Call(call) if call.callee == Callee::Direct(helpers.allocate) => function.constant(call.args[1]),
        Op::Call(_) => Some(ALIGNMENT.into()),
        _ => None,
    };
    let made = (before..function.values.len()).map(Value::new);
    Allocations { calls: made.filter_map(|value| Some((value, size(function.op(value))? as u32))).collect(), objects }
}

fn call(builder: &mut Builder, helper: Symbol, args: [Value; 2]) -> Value {
    builder.call_direct(helper, binary_helper(&[Ty::Ref]), &args)[0]
}

fn new_object(builder: &mut Builder, helpers: &Helpers, inline: bool, class: Value, size: u32) -> Value {
    // The runtime refuses a size that is too large to round.
    let rounded = size.saturating_add(ALIGNMENT - 1) & !(ALIGNMENT - 1);
    let size = builder.i32(rounded);
    if !inline || rounded > LARGEST_INLINE {
        return call(builder, helpers.allocate, [class, size]);
    }
    let slow = builder.add_cold_block();
    let object = bump(builder, helpers, class, size, slow);
    join(builder, object, slow, helpers.allocate, [class, size])
}

fn new_array(
    builder: &mut Builder,
    helpers: &Helpers,
    inline: bool,
    args: [Value; 2],
    element: u32,
    base: u32,
) -> Value {
    let [class, length] = args;
    let longest = LARGEST_INLINE.saturating_sub(base) / element.max(1);
    let known = builder.function.constant(length).map(|length| length as u32);
    if !inline || base > LARGEST_INLINE || longest < known.unwrap_or(1) {
        return call(builder, helpers.allocate_array, args);
    }
    let slow = builder.add_cold_block();
    let size = if let Some(length) = known {
        builder.i32((base + length * element).next_multiple_of(ALIGNMENT))
    } else {
        // Unsigned, so a negative length takes the slow path too.
        let too_long = builder.with_constant(Prim::I32GtU, length, longest);
        leave_if(builder, too_long, slow);
        array_size(builder, length, element, base)
    };
    let array = bump(builder, helpers, class, size, slow);
    builder.store(Place::Memory(array, LENGTH_OFFSET, Memory::Any), Access::I32, length);
    join(builder, array, slow, helpers.allocate_array, args)
}

fn array_size(builder: &mut Builder, length: Value, element: u32, base: u32) -> Value {
    let bytes = match element {
        1 => length,
        _ if element.is_power_of_two() => builder.with_constant(Prim::I32Shl, length, element.ilog2()),
        _ => builder.with_constant(Prim::I32Mul, length, element),
    };
    if element.is_multiple_of(ALIGNMENT) {
        return builder.with_constant(Prim::I32Add, bytes, base.next_multiple_of(ALIGNMENT));
    }
    let padded = builder.with_constant(Prim::I32Add, bytes, base + ALIGNMENT - 1);
    builder.with_constant(Prim::I32And, padded, !(ALIGNMENT - 1))
}

fn leave_if(builder: &mut Builder, condition: Value, slow: Block) {
    let next = builder.add_block();
    builder.branch(condition, slow, next);
    builder.block = next;
}

/// The sum cannot wrap, since memory ends well short of 4 GB.
fn bump(builder: &mut Builder, helpers: &Helpers, class: Value, size: Value, slow: Block) -> Value {
    let word = |builder: &mut Builder, symbol| Place::Memory(builder.symbol(symbol), 0, Memory::Any);
    let cursor = word(builder, helpers.cursor);
    let object = builder.load(cursor, Access::I32);
    let end = builder.binary(Prim::I32Add, object, size);
    let limit = word(builder, helpers.limit);
    let limit = builder.load(limit, Access::I32);
    let is_full = builder.binary(Prim::I32GtU, end, limit);
    leave_if(builder, is_full, slow);
    builder.store(cursor, Access::I32, end);
    builder.store(Place::Memory(object, 0, Memory::Any), Access::I32, class);
    object
}

/// Fills in the slow path, and merges its object with the fast path's.
fn join(builder: &mut Builder, fast: Value, slow: Block, helper: Symbol, args: [Value; 2]) -> Value {
    let join = builder.add_block();
    builder.jump(join, &[fast]);
    builder.block = slow;
    let object = call(builder, helper, args);
    builder.jump(join, &[object]);
    builder.block = join;
    builder.function.add_param(join, Ty::Ref)
}
