//! Free memory, as holes between old objects, binned by the logarithm of their room.
//!
//! A hole fills from its start, and its record lies in its last bytes. The holes that hold young objects are
//! listed, and a minor collection sweeps only those. The wilderness is the hole after the last old object.

use super::{bitmaps, space};
use crate::memory::{Address, Global, KB, fill, heap_base, set_word, word};

pub const RECORD_SIZE: u32 = 16;
const MIN_ROOM: u32 = 16;
/// Small objects go to the smallest hole of at least this size, which leaves large holes to large objects.
const GOOD_ROOM: u32 = 4 * KB;
/// Lesser holes are slow to fill, so they wait until memory is tight.
const FAIR_ROOM: u32 = 512;
/// How many holes of one bin are tried for a fit.
const MAX_PROBES: u32 = 32;

// The words of a record.
const NEXT_IN_BIN: u32 = 0;
const NEXT_YOUNG: u32 = 1;
const START: u32 = 2;
const CURSOR: u32 = 3;

#[derive(Clone, Copy)]
pub struct Hole(Address);

static WILDERNESS: Global<[u32; 4]> = Global::new([0; _]);
static BINS: Global<[Address; 32]> = Global::new([0; _]);
/// A bit for each bin that has a hole.
static FILLED_BINS: Global<u32> = Global::new(0);
static YOUNG: Global<Address> = Global::new(0);

impl Hole {
    pub const NONE: Hole = Hole(0);

    #[inline(always)]
    pub fn wilderness() -> Hole {
        Hole(WILDERNESS.address())
    }

    #[inline(always)]
    pub fn exists(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    fn is_wilderness(self) -> bool {
        self.0 < heap_base()
    }

    #[inline(always)]
    pub fn start(self) -> Address {
        word(self.0, START)
    }

    /// The end of the young objects.
    #[inline(always)]
    pub fn cursor(self) -> Address {
        word(self.0, CURSOR)
    }

    /// Up to the record. A large object's padding may reach past that.
    #[inline(always)]
    pub fn room(self) -> u32 {
        (if self.is_wilderness() { space::end() - RECORD_SIZE } else { self.0 }).saturating_sub(self.cursor())
    }

    /// Makes the hole begin, empty, at `start`.
    #[inline(always)]
    pub fn reset(self, start: Address) {
        set_word(self.0, START, start);
        set_word(self.0, CURSOR, start);
    }

    /// Returns a hole from [`take`], filled up to `cursor`.
    #[inline(never)]
    pub fn give_back(self, cursor: Address) {
        set_word(self.0, CURSOR, cursor);
        // The wilderness's record is below the heap, so it stays out of the bins.
        if self.0 >= cursor + MIN_ROOM {
            let bin = 31 - (self.0 - cursor).leading_zeros();
            set_word(self.0, NEXT_IN_BIN, word(BINS.address(), bin));
            set_word(BINS.address(), bin, self.0);
            FILLED_BINS.set(FILLED_BINS.get() | 1 << bin);
        }
    }
}

/// Takes a hole with room for `size` bytes, growing the heap if need be. The caller must fill some of it.
#[inline(always)]
pub fn take(size: u32, is_tight: bool) -> Option<Hole> {
    let hole = take_binned(size.max(if is_tight { 0 } else { FAIR_ROOM })).unwrap_or(Hole::wilderness());
    if hole.room() < size && !space::grow(size - hole.room()) {
        return None;
    }
    if hole.cursor() == hole.start() {
        set_word(hole.0, NEXT_YOUNG, YOUNG.replace(hole.0));
    }
    Some(hole)
}

#[inline(always)]
fn take_binned(size: u32) -> Option<Hole> {
    let filled = FILLED_BINS.get();
    let first = (31 - size.max(GOOD_ROOM).leading_zeros()).min(31 - (filled | 1).leading_zeros());
    let mut bins = filled >> first << first;
    while bins != 0 {
        let bin = bins.trailing_zeros();
        let mut link = BINS.address() + 4 * bin;
        for _ in 0..MAX_PROBES {
            let hole = Hole(word(link, 0));
            if !hole.exists() || size >> bin > 1 {
                break;
            }
            if hole.0 - hole.cursor() >= size {
                unlink(link, bin);
                return Some(hole);
            }
            link = hole.0 + 4 * NEXT_IN_BIN;
        }
        bins &= bins - 1;
    }
    None
}

#[inline(always)]
fn unlink(link: Address, bin: u32) {
    set_word(link, 0, word(word(link, 0), NEXT_IN_BIN));
    if word(BINS.address(), bin) == 0 {
        FILLED_BINS.set(FILLED_BINS.get() & !(1 << bin));
    }
}

/// Visits the holes with young objects. The visitor may overwrite the record that it is given.
#[inline(always)]
pub fn for_each_young(mut visit: impl FnMut(Hole)) {
    let mut next = Hole(YOUNG.get());
    while next.exists() {
        let hole = next;
        next = Hole(word(hole.0, NEXT_YOUNG));
        visit(hole);
    }
}

/// Takes the holes with young objects out of the bins. They were put in last, so they come first.
#[inline(always)]
pub fn withdraw_young() {
    let mut bins = FILLED_BINS.get();
    while bins != 0 {
        let bin = bins.trailing_zeros();
        let head = Hole(word(BINS.address(), bin));
        if head.exists() && head.cursor() != head.start() {
            unlink(BINS.address() + 4 * bin, bin);
        } else {
            bins &= bins - 1;
        }
    }
}

/// Makes the whole heap one hole of young objects, for a full collection.
#[inline(always)]
pub fn merge_all() {
    fill(BINS.address(), 4 * 32, 0);
    FILLED_BINS.set(0);
    YOUNG.set(WILDERNESS.address());
    set_word(WILDERNESS.address(), NEXT_YOUNG, 0);
    set_word(WILDERNESS.address(), START, space::base());
}

/// Splits each hole of young objects around its survivors.
#[inline(always)]
pub fn sweep() {
    for_each_young(|hole| {
        let (mut start, end) = (hole.start(), hole.cursor());
        loop {
            let survivor = bitmaps::find(start, end, true);
            if survivor == end {
                break;
            }
            if survivor - start >= RECORD_SIZE + MIN_ROOM {
                release(Hole(survivor - RECORD_SIZE), start);
            }
            start = bitmaps::find(survivor, end, false);
        }
        release(hole, start);
    });
    YOUNG.set(0);
}

#[inline(always)]
fn release(hole: Hole, start: Address) {
    set_word(hole.0, START, start);
    hole.give_back(start);
}
