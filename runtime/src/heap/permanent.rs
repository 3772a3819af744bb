//! Memory that is never collected, for `malloc` and the runtime's own data.
//!
//! A block poses as an array of bytes, and is marked before anything else. So a reference to a type
//! inside one looks marked already, and the mark loop needs no test for it.

use super::{bitmaps, object, space};
use crate::collector::allocation;
use crate::collector::hooks::{self, Client, Phase};
use crate::memory::{Address, Global, set_word, word};
use crate::types::HAS_COMPONENTS;

const HEADER: u32 = 16;
// The words of a block's header.
const LENGTH: u32 = 1;
const NEXT: u32 = 2;

/// As much of a type as the collector reads.
static BLOCK_TYPE: [u32; 4] = [0, HAS_COMPONENTS | 1, HEADER + 4, 0];
static BLOCKS: Global<Address> = Global::new(0);
static BYTES: Global<u32> = Global::new(0);

#[inline(always)]
pub fn bytes() -> u32 {
    BYTES.get()
}

/// Gives `size` zeroed bytes, or 0. Never collects.
pub fn block(size: u32) -> Address {
    if size >= space::TOO_LARGE {
        return 0;
    }
    let block = allocation::claim(HEADER + size.next_multiple_of(8), 0);
    if block == 0 {
        return 0;
    }
    hooks::install(Client::Permanent, on_collection);
    set_word(block, 0, BLOCK_TYPE.as_ptr() as Address);
    set_word(block, LENGTH, size);
    set_word(block, NEXT, BLOCKS.replace(block));
    BYTES.add(size);
    block + HEADER
}

pub fn contains(address: Address) -> bool {
    blocks().any(|block| address.wrapping_sub(block + HEADER) < word(block, LENGTH))
}

fn blocks() -> impl Iterator<Item = Address> {
    let existing = |block: Address| (block != 0).then_some(block);
    core::iter::successors(existing(BLOCKS.get()), move |&block| existing(word(block, NEXT)))
}

fn on_collection(phase: Phase) {
    if phase == Phase::PreciseRoots {
        // The newest come first, and after a marked one all are marked.
        for block in blocks().take_while(|&block| !bitmaps::is_used(block)) {
            bitmaps::set_start(block);
            bitmaps::set_range(block, block + object::footprint(HEADER + word(block, LENGTH)), true);
        }
    }
}
