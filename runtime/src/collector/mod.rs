//! A non-moving collector with sticky marks: an object that has survived stays marked, and is old, until a
//! full collection clears every mark.

pub mod allocation;
mod cards;
mod finalizers;
mod handles;
pub mod hooks;
mod mark;
mod policy;
pub mod roots;
mod stress;

use crate::heap::holes::{self, Hole};
use crate::heap::{bitmaps, space};
use crate::memory::{Address, Global, roots_end, roots_start, stack_high};
use hooks::Phase;

const OLDEST_GENERATION: u32 = 2;

static COLLECTIONS: Global<u32> = Global::new(0);
static FULL_COLLECTIONS: Global<u32> = Global::new(0);
/// Whether the collection under way is full.
static IS_FULL: Global<bool> = Global::new(false);

#[unsafe(no_mangle)]
extern "C" fn cilica_start(generational: u32) {
    space::start();
    Hole::wilderness().reset(space::base());
    policy::start(generational != 0);
}

#[unsafe(no_mangle)]
extern "C" fn cilica_collect(generation: i32) {
    collect(generation != 0 || policy::wants_full(0));
}

#[unsafe(no_mangle)]
extern "C" fn cilica_postpone(bytes: u32) {
    policy::BUDGET.set(policy::BUDGET.get().max(bytes));
}

#[unsafe(no_mangle)]
extern "C" fn cilica_collection_count(generation: i32) -> u32 {
    if generation == 0 { COLLECTIONS.get() } else { FULL_COLLECTIONS.get() }
}

#[unsafe(no_mangle)]
extern "C" fn cilica_generation(object: Address) -> u32 {
    if mark::is_marked(object) { OLDEST_GENERATION } else { 0 }
}

#[unsafe(no_mangle)]
extern "C" fn cilica_heap_bytes() -> u64 {
    u64::from(mark::MARKED_BYTES.get()) + u64::from(allocation::young_bytes())
}

#[inline(never)]
fn collect(is_full: bool) {
    // The frames above this local belong to the program, or hold no heap address.
    let frame = 0u32;
    let stack = core::hint::black_box(&raw const frame) as Address;

    allocation::end_cycle();
    IS_FULL.set(is_full);
    COLLECTIONS.add(1);
    hooks::run(Phase::Start);
    let old_bytes = mark::MARKED_BYTES.get();

    // Conservative roots are resolved while `used` covers every object, and are marked once it is cleared.
    holes::withdraw_young();
    set_young_ranges(true);
    if is_full {
        FULL_COLLECTIONS.add(1);
        mark::MARKED_BYTES.set(0);
        holes::merge_all();
        cards::clear();
    } else {
        cards::suspect_all();
    }
    roots::scan(stack, stack_high());
    roots::scan(roots_start(), roots_end());
    hooks::run(Phase::ConservativeRoots);
    set_young_ranges(false);

    hooks::run(Phase::PreciseRoots);
    mark::trace();
    hooks::run(Phase::Traced);
    hooks::run(Phase::Resurrected);

    holes::sweep();
    hooks::run(Phase::Swept);
    policy::plan(is_full, old_bytes);
}

#[inline(never)]
fn set_young_ranges(is_used: bool) {
    holes::for_each_young(|hole| bitmaps::set_range(hole.start(), hole.cursor(), is_used));
}
