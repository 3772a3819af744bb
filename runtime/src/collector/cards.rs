//! The card table. The write barrier dirties cards, and so does the marker, for work that it defers.

use crate::heap::bitmaps::CARD;
use crate::heap::holes::Hole;
use crate::heap::space;
use crate::memory::{Address, Global, cards, fill, load, store};
use core::arch::wasm32::{i8x16_bitmask, i8x16_shl, v128, v128_any_true, v128_or};

/// How many cards are tested at once.
const GROUP: u32 = 64;

/// The cards outside this inclusive range of addresses are clean. Meaningful only during a collection.
static LOW: Global<Address> = Global::new(0);
static HIGH: Global<Address> = Global::new(0);

#[unsafe(no_mangle)]
extern "C" fn cilica_mark_cards(address: Address, length: u32) {
    if length != 0 {
        // Most ranges have one or two cards, for which a bulk fill is slow.
        let (first, last) = (card(address), card(address + length - 1));
        store(first, 0, 1u8);
        store(last, 0, 1u8);
        if last - first > 1 {
            fill(first, last - first, 1);
        }
    }
}

#[inline(always)]
fn card(address: Address) -> Address {
    cards() + address / CARD
}

pub fn is_dirty(address: Address) -> bool {
    load::<u8>(card(address), 0) != 0
}

#[inline(always)]
pub fn dirty(address: Address) {
    store(card(address), 0, 1u8);
    LOW.set(LOW.get().min(address));
    HIGH.set(HIGH.get().max(address));
}

/// Cleans every card of the heap.
#[inline(always)]
pub fn clear() {
    fill(card(space::base()), (Hole::wilderness().cursor() - space::base()) / CARD + 1, 0);
    LOW.set(Address::MAX);
}

/// Allows for the write barrier having dirtied any card of the heap.
#[inline(always)]
pub fn suspect_all() {
    LOW.set(space::base());
    HIGH.set(Hole::wilderness().cursor() - 1);
}

/// Cleans each dirty card and visits its first address, until the visitor dirties no more.
#[inline(always)]
pub fn drain(mut visit: impl FnMut(Address)) {
    while LOW.get() <= HIGH.get() {
        let mut next = card(LOW.replace(Address::MAX));
        let last = card(HIGH.replace(0));
        while next <= last {
            let part = |index: u32| load::<v128>(next, 16 * index);
            if !v128_any_true(v128_or(v128_or(part(0), part(1)), v128_or(part(2), part(3)))) {
                next += GROUP;
                continue;
            }
            let mut dirty = u32::from(i8x16_bitmask(i8x16_shl(part(0), 7)));
            while dirty != 0 && next + dirty.trailing_zeros() <= last {
                let card = next + dirty.trailing_zeros();
                store(card, 0, 0u8);
                visit((card - cards()) * CARD);
                dirty &= dirty - 1;
            }
            next += 16;
        }
    }
}
