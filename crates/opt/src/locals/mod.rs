//! Passes that take variables out of memory.

mod bits;
pub mod dead_stores;
pub mod fold_addresses;
pub mod forward_substitute;
mod liveness;
pub mod promote_structs;
pub mod ssa;
pub mod stack_allocate;

use cilica_ir::{Op, Place};

pub use self::bits::plain_access;

use crate::edit::insts;
use crate::unit::Unit;

/// Whether any local is still mentioned. If none is they are all dropped, so that the next answer costs nothing.
fn has_locals(unit: &mut Unit) -> bool {
    if unit.function.locals.is_empty() {
        return false;
    }
    unit.cfg();
    let mentions = |op: &Op| {
        matches!(op, Op::LocalAddress(..)) || op.places().iter().any(|place| matches!(place, Place::Local(..)))
    };
    let mentioned = insts(&unit.function).any(|(_, op)| mentions(op));
    if !mentioned {
        unit.function.locals.clear();
    }
    mentioned
}
