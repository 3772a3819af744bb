//! Side tables with one bit for each 8-byte granule, so one 64-bit word for each card.
//!
//! Between collections, `used` covers exactly the old objects. `starts` has the first granule of each, and of
//! each object from the slow path, from which the young objects after it can be walked. `deferred` is zero.

use crate::memory::{Address, Global, KB, copy, fill, load, store};

pub const CARD: u32 = 512;
const ENTRY_SIZE: u32 = 20;
/// The tables' bytes for each card.
pub const BYTES_PER_CARD: u32 = ENTRY_SIZE + 8;
/// Only inside one object is there a stretch this long without a start.
pub const MAX_WALK: u32 = 12 * KB;

/// Where the entry for address 0 would be.
static MARKS: Global<Address> = Global::new(0);
static DEFERRED: Global<Address> = Global::new(0);

/// The tables' location, which a hot loop keeps in a local.
#[derive(Clone, Copy)]
pub struct Marks(Address);

/// A card's words of `starts` and `used`, and then its owner: the last object from the slow path to span it.
#[derive(Clone, Copy)]
pub struct Entry(Address);

impl Marks {
    #[inline(always)]
    pub fn get() -> Marks {
        Marks(MARKS.get())
    }

    #[inline(always)]
    pub fn entry(self, address: Address) -> Entry {
        Entry(self.0.wrapping_add(address / CARD * ENTRY_SIZE))
    }
}

impl Entry {
    #[inline(always)]
    pub fn of(address: Address) -> Entry {
        Marks::get().entry(address)
    }

    #[inline(always)]
    pub fn starts(self) -> u64 {
        load(self.0, 0)
    }

    #[inline(always)]
    pub fn used(self) -> u64 {
        load(self.0, 8)
    }

    #[inline(always)]
    pub fn set_starts(self, bits: u64) {
        store(self.0, 0, bits);
    }

    #[inline(always)]
    pub fn set_used(self, bits: u64) {
        store(self.0, 8, bits);
    }
}

/// The bit for `address` in its card's words.
#[inline(always)]
pub fn bit(address: Address) -> u64 {
    1u64.wrapping_shl(address / 8)
}

/// The address of the lowest granule in `bits`, which are for the card at `card`.
#[inline(always)]
pub fn lowest(card: Address, bits: u64) -> Address {
    card + 8 * bits.trailing_zeros()
}

#[inline(always)]
pub fn is_used(address: Address) -> bool {
    Entry::of(address).used() & bit(address) != 0
}

#[inline(always)]
pub fn set_start(object: Address) {
    let entry = Entry::of(object);
    entry.set_starts(entry.starts() | bit(object));
}

/// The address of the word of `deferred` for `address`.
#[inline(always)]
pub fn deferred(address: Address) -> Address {
    DEFERRED.get().wrapping_add(address / CARD * 8)
}

/// Sets `used` over a range, or clears both it and `starts`.
#[inline(never)]
pub fn set_range(mut start: Address, end: Address, is_used: bool) {
    let marks = Marks::get();
    while start < end {
        let next = (start | (CARD - 1)) + 1;
        let mask = (if end < next { bit(end) } else { 0 }).wrapping_sub(bit(start));
        let entry = marks.entry(start);
        if is_used {
            entry.set_used(entry.used() | mask);
        } else {
            entry.set_used(entry.used() & !mask);
            entry.set_starts(entry.starts() & !mask);
        }
        start = next;
    }
}

/// The first granule in `from..end` whose bit in `used` is `is_used`, or `end`.
#[inline(never)]
pub fn find(from: Address, end: Address, is_used: bool) -> Address {
    let marks = Marks::get();
    let flip = u64::from(is_used).wrapping_sub(1);
    let mut mask = bit(from).wrapping_neg();
    let mut card = from & !(CARD - 1);
    while card < end {
        let bits = (marks.entry(card).used() ^ flip) & mask;
        if bits != 0 {
            return lowest(card, bits).min(end);
        }
        mask = u64::MAX;
        card += CARD;
    }
    end
}

/// Records an object from the slow path.
#[inline(always)]
pub fn note_allocation(object: Address, size: u32) {
    set_start(object);
    for card in object / CARD + 1..(object + size) / CARD {
        store(Entry::of(card * CARD).0, 16, object);
    }
}

/// The last known start of an object at or before `address`, which is in use.
#[inline(never)]
pub fn start_before(address: Address) -> Address {
    let mut mask = (bit(address) << 1).wrapping_sub(1);
    let mut card = address & !(CARD - 1);
    loop {
        let bits = Entry::of(card).starts() & mask;
        if bits != 0 {
            return card + 8 * (63 - bits.leading_zeros());
        }
        if address - card >= MAX_WALK {
            return load(Entry::of(card).0, 16);
        }
        mask = u64::MAX;
        card -= CARD;
    }
}

/// Moves the tables up to the zeroes at `to`, sized for the heap `base..to`, of which `length` bytes have been used.
/// They leave zeroes behind.
#[inline(always)]
pub fn relocate(base: Address, length: u32, to: Address) {
    let from = Entry::of(base).0;
    let bytes = length.div_ceil(CARD) * ENTRY_SIZE;
    copy(from, to, bytes);
    fill(from, bytes.min(to.wrapping_sub(from)), 0);
    MARKS.set(to.wrapping_sub(base / CARD * ENTRY_SIZE));
    DEFERRED.set((to + (to - base) / CARD * ENTRY_SIZE).wrapping_sub(base / CARD * 8));
}
