//! Marking. An object gets its first bit when it is pushed, and the rest when it is popped and scanned.
//!
//! The stack has a fixed size. What does not fit is deferred to a bitmap and found again through the cards,
//! so marking needs no memory when there is none left.

use super::cards;
use crate::heap::bitmaps::{self, CARD, Entry, Marks, bit};
use crate::heap::object;
use crate::memory::{Address, Global, heap_base, load, set_word, store, word};
use crate::types::Type;

const CAPACITY: u32 = 16 * 1024;

static STACK: Global<[Address; CAPACITY as usize]> = Global::new([0; _]);
static DEPTH: Global<u32> = Global::new(0);
/// The footprint of all marked objects.
pub static MARKED_BYTES: Global<u32> = Global::new(0);

/// Null, and objects outside the heap, count as marked.
pub fn is_marked(object: Address) -> bool {
    object < heap_base() || bitmaps::is_used(object)
}

/// Has [`trace`] mark an object and what it reaches.
#[inline(never)]
pub fn visit(object: Address) {
    DEPTH.set(push(Marks::get(), DEPTH.get(), object));
}

/// Like [`visit`], but leaves the marks alone for now.
#[inline(never)]
pub fn defer(object: Address) {
    let bits = bitmaps::deferred(object);
    store(bits, 0, load::<u64>(bits, 0) | bit(object));
    cards::dirty(object);
}

/// Marks all that is reachable from visited objects, deferred objects and dirty cards.
#[inline(never)]
pub fn trace() {
    drain();
    cards::drain(|card| {
        let entry = Entry::of(card);
        let mut starts = entry.starts();
        if entry.used() & !starts & 1 != 0 {
            scan(bitmaps::start_before(card), card, card + CARD);
        }
        while starts != 0 {
            scan(bitmaps::lowest(card, starts), card, card + CARD);
            starts &= starts - 1;
        }
        let mut deferred: u64 = load(bitmaps::deferred(card), 0);
        if deferred != 0 {
            store(bitmaps::deferred(card), 0, 0u64);
        }
        while deferred != 0 {
            visit(bitmaps::lowest(card, deferred));
            deferred &= deferred - 1;
        }
        if DEPTH.get() != 0 {
            drain();
        }
    });
}

/// Returns the stack's new depth.
#[inline(always)]
fn push(marks: Marks, depth: u32, object: Address) -> u32 {
    if object < heap_base() {
        return depth;
    }
    let (entry, bit) = (marks.entry(object), bit(object));
    let used = entry.used();
    if used & bit != 0 {
        return depth;
    }
    if depth == CAPACITY {
        defer(object);
        return depth;
    }
    entry.set_used(used | bit);
    entry.set_starts(entry.starts() | bit);
    set_word(STACK.address(), depth, object);
    depth + 1
}

#[inline(never)]
fn scan(object: Address, low: Address, high: Address) {
    let (marks, mut depth) = (Marks::get(), DEPTH.get());
    object::for_each_slot(object, low, high, |slot| depth = push(marks, depth, word(slot, 0)));
    DEPTH.set(depth);
}

#[inline(never)]
fn drain() {
    let (marks, mut depth, mut bytes) = (Marks::get(), DEPTH.get(), MARKED_BYTES.get());
    while depth != 0 {
        depth -= 1;
        let object = word(STACK.address(), depth);
        let ty = Type::of(object);
        let (references, has_components) = (ty.references(), ty.has_components());
        let mut size = (object::size(object) + 7) & !7;
        if object % CARD + size < CARD {
            let entry = marks.entry(object);
            entry.set_used(entry.used() | (bit(object + size) - bit(object)));
        } else {
            size = object::footprint(size);
            bitmaps::set_range(object, object + size, true);
        }
        bytes += size;
        if references & 1 != 0 && !has_components {
            object::for_each_in_mask(object, references >> 1, |slot| depth = push(marks, depth, word(slot, 0)));
        } else if references != 0 {
            DEPTH.set(depth);
            scan(object, 0, Address::MAX);
            depth = DEPTH.get();
        }
    }
    DEPTH.set(0);
    MARKED_BYTES.set(bytes);
}
