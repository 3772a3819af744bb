//! An object's extent and references.

use super::holes;
use crate::memory::{Address, load, word};
use crate::types::Type;

/// The largest object that compiled code allocates inline.
pub const MAX_SMALL: u32 = 2048;

/// The unrounded size.
#[inline(always)]
pub fn size(object: Address) -> u32 {
    let ty = Type::of(object);
    ty.fixed_size() + if ty.has_components() { load::<u32>(object, 4) * ty.component_size() } else { 0 }
}

/// The bytes that an object of `size` takes. A large one is padded with room for a hole's record, so that
/// the hole it leaves fits another of its size.
#[inline(always)]
pub fn footprint(size: u32) -> u32 {
    (size + if size > MAX_SMALL { holes::RECORD_SIZE + 7 } else { 7 }) & !7
}

/// Visits the words at `base` whose bits are set in `mask`.
#[inline(always)]
pub fn for_each_in_mask(base: Address, mut mask: u32, mut visit: impl FnMut(Address)) {
    while mask != 0 {
        visit(base + 4 * mask.trailing_zeros());
        mask &= mask - 1;
    }
}

/// Visits the address of each reference, leaving out the elements of an array that lie outside `low..high`.
#[inline(always)]
pub fn for_each_slot(object: Address, low: Address, high: Address, mut visit: impl FnMut(Address)) {
    let ty = Type::of(object);
    let references = ty.references();
    if references == 0 {
        return;
    }
    let (mut element, mut end, mut stride) = (object, object + 1, 1);
    if ty.has_components() {
        stride = ty.component_size();
        element += ty.fixed_size();
        end = high.min(element + load::<u32>(object, 4) * stride);
        if element < low {
            element = low - (low - element).checked_rem(stride).unwrap_or(0);
        }
    }
    let is_inline = references & 1 != 0;
    // The words of an array of references are taken 32 at a time, like those of a wide struct.
    let is_dense = stride == 4;
    let words = if is_dense {
        stride = end.saturating_sub(element);
        stride / 4
    } else if is_inline {
        1
    } else {
        word(references, 0)
    };
    while element < end {
        let mut done = 0;
        while done < words {
            let mask = if is_dense {
                u32::MAX >> 32u32.saturating_sub(words - done)
            } else if is_inline {
                references >> 1
            } else {
                word(references, 1 + done / 32)
            };
            for_each_in_mask(element + 4 * done, mask, &mut visit);
            done += 32;
        }
        element += stride;
    }
}
