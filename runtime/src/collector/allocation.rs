//! Allocation that is not inline, which also hands compiled code its next bump region.

use super::{collect, policy};
use crate::heap::holes::{self, Hole};
use crate::heap::{bitmaps, object, space};
use crate::memory::{Address, Global, KB, store};
use crate::types::Type;

/// A region is zeroed just before use, so it should fit the first-level cache. Its size also bounds the
/// walk that resolves a conservative root.
const REGION_SIZE: u32 = 8 * KB;
const _: () = assert!(object::MAX_SMALL + REGION_SIZE < bitmaps::MAX_WALK);

#[unsafe(export_name = "cilica_cursor")]
static CURSOR: Global<Address> = Global::new(0);
#[unsafe(export_name = "cilica_limit")]
static LIMIT: Global<Address> = Global::new(0);
/// The hole that holds the region.
static HOLE: Global<Hole> = Global::new(Hole::NONE);
/// Allocated since the last collection, counting the whole region.
static YOUNG_BYTES: Global<u32> = Global::new(0);
/// Allocated before the last collection.
static EARLIER_BYTES: Global<u64> = Global::new(0);

type Allocator = fn(Type, u32) -> Address;

/// Takes over the slow path in stress mode.
pub static OVERRIDE: Global<Option<Allocator>> = Global::new(None);

#[unsafe(no_mangle)]
extern "C" fn cilica_allocate(ty: Type, size: u32) -> Address {
    // A plain read would be folded to the only value ever stored, and every program would link stress mode.
    match unsafe { OVERRIDE.as_ptr().read_volatile() } {
        Some(allocate) => allocate(ty, size),
        None if size > object::MAX_SMALL => allocate(ty, size, 0),
        None if size > LIMIT.get() - CURSOR.get() => allocate(ty, size, REGION_SIZE),
        // Small builds, cold code and the overlay do not allocate inline.
        None => {
            let object = CURSOR.replace(CURSOR.get() + size);
            store(object, 0, ty);
            object
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn cilica_allocated_bytes() -> u64 {
    EARLIER_BYTES.get() + u64::from(young_bytes())
}

#[inline(always)]
pub fn young_bytes() -> u32 {
    YOUNG_BYTES.get() - (LIMIT.get() - CURSOR.get())
}

/// Allocates an object, and after a small one a region of up to `spare` bytes.
#[inline(never)]
pub fn allocate(ty: Type, size: u32, spare: u32) -> Address {
    if size >= space::TOO_LARGE {
        return 0;
    }
    let mut is_due = YOUNG_BYTES.get().saturating_add(size) > policy::BUDGET.get();
    let mut is_full = is_due && policy::wants_full(size);
    loop {
        if is_due {
            collect(is_full);
        }
        let object = claim(size, spare);
        if object != 0 {
            YOUNG_BYTES.add(object::footprint(size));
            store(object, 0, ty);
            return object;
        }
        if is_full {
            return 0;
        }
        (is_due, is_full) = (true, true);
    }
}

/// Gives `size` zeroed bytes, or 0, and opens a region of up to `spare` bytes after them. Never collects.
#[inline(never)]
pub fn claim(size: u32, spare: u32) -> Address {
    close_region();
    let Some(hole) = holes::take(size, policy::is_tight()) else { return 0 };
    let object = hole.cursor();
    let spare = spare.min(hole.room() - size);
    HOLE.set(hole);
    CURSOR.set(object + object::footprint(size));
    LIMIT.set(CURSOR.get() + spare);
    YOUNG_BYTES.add(spare);
    space::zero(object, object + size + spare);
    bitmaps::note_allocation(object, size);
    object
}

#[inline(never)]
fn close_region() {
    let hole = HOLE.replace(Hole::NONE);
    if hole.exists() {
        YOUNG_BYTES.set(young_bytes());
        LIMIT.set(0);
        hole.give_back(CURSOR.replace(0));
    }
}

#[inline(always)]
pub fn end_cycle() {
    close_region();
    EARLIER_BYTES.set(EARLIER_BYTES.get() + u64::from(YOUNG_BYTES.replace(0)));
}
