//! Conservative roots: a word keeps the object that it points at or into. One on the stack may be a managed pointer,
//! so it also keeps an object that it points just past.

use super::{mark, policy};
use crate::heap::holes::Hole;
use crate::heap::{bitmaps, object, space};
use crate::memory::{Address, stack_high, word};

/// Defers the marking of the objects that the words in `start..end` keep. Needs `used` to cover every object.
#[inline(never)]
pub fn scan(mut start: Address, end: Address) {
    policy::ROOT_BYTES.add(end - start);
    let base = space::base();
    let extent = Hole::wilderness().cursor() - base;
    while start < end {
        let pointer = word(start, 0);
        if pointer.wrapping_sub(base) < extent {
            keep(pointer, pointer);
        }
        if pointer.wrapping_sub(base + 1) < extent && pointer.is_multiple_of(8) && start < stack_high() {
            keep(pointer - 1, pointer);
        }
        start += 4;
    }
}

/// Keeps the object whose footprint holds `address`, unless `pointer` is beyond its end.
#[inline(never)]
fn keep(address: Address, pointer: Address) {
    if !bitmaps::is_used(address) {
        return;
    }
    let mut object = bitmaps::start_before(address);
    loop {
        let size = object::size(object);
        let next = object + object::footprint(size);
        if address < next {
            if pointer - object <= size {
                mark::defer(object);
            }
            return;
        }
        object = next;
        // No later root need walk these young objects again.
        bitmaps::set_start(object);
    }
}
