//! The heap's extent. It runs from `__heap_base` to the side tables, which sit at the top of memory.

use super::bitmaps::{self, BYTES_PER_CARD, CARD};
use super::holes::RECORD_SIZE;
use crate::failure;
use crate::memory::{Address, Global, KB, MB, fill, heap_base};
use core::arch::wasm32::{memory_grow, memory_size};

const WASM_PAGE: u32 = 64 * KB;
/// The top of the address space stays unmapped, so that a stack that wraps below 0 traps.
const MAX_PAGES: u32 = (64 * MB).wrapping_neg() / WASM_PAGE;
const MIN_GROWTH: u32 = 4 * MB / WASM_PAGE;
/// Up to this, a bulk fill takes longer to start than a loop takes to finish.
const MAX_SHORT_FILL: u32 = 128;
/// More than the heap can ever hold, and little enough that padding it cannot overflow.
pub const TOO_LARGE: u32 = MAX_PAGES * WASM_PAGE;

static END: Global<Address> = Global::new(0);
static PAGES: Global<u32> = Global::new(0);
/// Memory from here to the end has never been handed out, so it is zero and costs nothing.
static FRESH: Global<Address> = Global::new(0);

/// The linker aligns it to a card.
#[inline(always)]
pub fn base() -> Address {
    heap_base()
}

#[inline(always)]
pub fn end() -> Address {
    END.get()
}

#[inline(always)]
pub fn start() {
    END.set(base());
    FRESH.set(base());
}

/// Zeroes memory that is being handed out, perhaps with padding after it.
#[inline(always)]
pub fn zero(start: Address, end: Address) {
    let fresh = FRESH.get();
    if end - start > MAX_SHORT_FILL {
        fill(start, end.min(fresh) - start, 0);
    } else {
        for granule in (start..end).step_by(8) {
            // Volatile, or the loop would be compiled to a bulk fill.
            unsafe { (granule as *mut u64).write_volatile(0) };
        }
    }
    FRESH.set(fresh.max(end + RECORD_SIZE));
}

/// Adds at least `bytes` to the heap, if the engine allows.
#[inline(never)]
pub fn grow(bytes: u32) -> bool {
    const CARDS_PER_PAGE: u32 = WASM_PAGE / CARD;
    let pages = memory_size::<0>() as u32;
    if PAGES.get() != 0 && PAGES.get() != pages {
        failure::memory_was_grown_outside_the_runtime();
    }
    let base = base();
    let cards = (end() - base) / CARD + bytes / CARD + 1;
    let needed = base / WASM_PAGE + (cards / CARDS_PER_PAGE + 1) * (CARD + BYTES_PER_CARD) / CARD + 2;
    // Growing is slow in some engines, so ask for plenty, and for less only when refused.
    let mut spare = (pages - base / WASM_PAGE) / 2 + MIN_GROWTH;
    let total = loop {
        let total = needed.max(pages) + spare;
        if total <= MAX_PAGES && memory_grow::<0>((total - pages) as usize) != usize::MAX {
            break total;
        }
        if spare == 0 {
            return false;
        }
        spare /= 2;
    };
    PAGES.set(total);
    END.set(base + (total * WASM_PAGE - base) / (CARD + BYTES_PER_CARD) * CARD);
    bitmaps::relocate(base, FRESH.get() - base, end());
    true
}
