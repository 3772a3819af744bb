//! When to collect, and how much.

use super::mark::MARKED_BYTES;
use crate::heap::holes::Hole;
use crate::heap::{permanent, space};
use crate::memory::{Global, MB};

/// Small enough to stay in cache.
const MIN_NURSERY: u32 = MB;
/// With an eighth of the live bytes, the most that the nursery grows to while much of it survives.
const MAX_NURSERY: u32 = 6 * MB;
/// With three quarters of the live bytes, how much the heap may fill between full collections.
const SLACK: u32 = 8 * MB;
/// With twice the live bytes, how far the heap extends before even the least holes are filled.
const EXTENT_SLACK: u32 = 10 * MB;

static IS_GENERATIONAL: Global<bool> = Global::new(false);
/// How many bytes may be allocated before the next collection.
pub static BUDGET: Global<u32> = Global::new(0);
/// The bytes that survived the last full collection.
static LIVE_BYTES: Global<u32> = Global::new(0);
/// The bytes of roots that this collection has read, which the next will read again.
pub static ROOT_BYTES: Global<u32> = Global::new(0);

#[inline(always)]
pub fn start(is_generational: bool) {
    IS_GENERATIONAL.set(is_generational);
    BUDGET.set(MIN_NURSERY);
}

#[inline(always)]
pub fn is_generational() -> bool {
    IS_GENERATIONAL.get()
}

/// How much more may be allocated, or become old, before a full collection.
#[inline(never)]
fn headroom() -> u32 {
    // A heap that is tight is fragmented, and only a full collection finds it better holes.
    let allowance = (LIVE_BYTES.get() / 4 * 3 + SLACK) >> u32::from(is_tight());
    allowance.saturating_sub(MARKED_BYTES.get() - LIVE_BYTES.get())
}

/// Whether a collection that makes room for `size` bytes should be full.
#[inline(always)]
pub fn wants_full(size: u32) -> bool {
    !is_generational() || size + MIN_NURSERY > headroom()
}

#[inline(never)]
pub fn is_tight() -> bool {
    let extent = Hole::wilderness().cursor() - space::base();
    (extent - permanent::bytes()) / 2 > LIVE_BYTES.get() + EXTENT_SLACK / 2
}

/// Sets the budget after a collection, before which `old_bytes` were marked.
#[inline(always)]
pub fn plan(was_full: bool, old_bytes: u32) {
    let marked = MARKED_BYTES.get();
    let mut budget = BUDGET.get();
    if was_full {
        LIVE_BYTES.set(marked);
    } else if marked - old_bytes > budget / 32 {
        budget *= 2;
    } else if marked - old_bytes < budget / 128 {
        budget -= budget / 8;
    }
    // Even a minor collection reads all the roots and cards.
    let least = MIN_NURSERY + marked / 32 + ROOT_BYTES.replace(0) * 4;
    let most = if is_generational() { budget.min(MAX_NURSERY + LIVE_BYTES.get() / 8) } else { u32::MAX };
    BUDGET.set(least.max(most.min(headroom())));
}
