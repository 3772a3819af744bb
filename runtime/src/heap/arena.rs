//! Bump allocation for runtime data that is never freed.

use super::permanent;
use crate::failure;
use crate::memory::{Address, Global, KB, copy, set_word, word};

const BLOCK_SIZE: u32 = 32 * KB;

static CURSOR: Global<Address> = Global::new(0);
static ROOM: Global<u32> = Global::new(0);

/// Gives `size` zeroed bytes at an address of their own, aligned to 8.
#[inline(never)]
pub fn allocate(size: u32) -> Address {
    let size = size.max(1).next_multiple_of(8);
    if size > ROOM.get() {
        ROOM.set(size.max(BLOCK_SIZE));
        CURSOR.set(permanent::block(ROOM.get()));
        if CURSOR.get() == 0 {
            failure::out_of_memory_for_runtime_data();
        }
    }
    ROOM.set(ROOM.get() - size);
    CURSOR.replace(CURSOR.get() + size)
}

/// A growable list. It doubles, so the storage that it abandons is less than what it keeps.
pub struct Words {
    start: Global<Address>,
    length: Global<u32>,
    capacity: Global<u32>,
}

impl Words {
    pub const fn new() -> Words {
        Words { start: Global::new(0), length: Global::new(0), capacity: Global::new(0) }
    }

    pub fn len(&self) -> u32 {
        self.length.get()
    }

    pub fn address_of(&self, index: u32) -> Address {
        self.start.get() + 4 * index
    }

    pub fn get(&self, index: u32) -> u32 {
        word(self.start.get(), index)
    }

    pub fn set(&self, index: u32, value: u32) {
        set_word(self.start.get(), index, value);
    }

    #[inline(never)]
    pub fn push(&self, value: u32) {
        let length = self.len();
        if length == self.capacity.get() {
            self.capacity.set(2 * length + 64);
            let start = allocate(4 * self.capacity.get());
            copy(self.start.replace(start), start, 4 * length);
        }
        self.set(length, value);
        self.length.add(1);
    }

    pub fn pop(&self) -> Option<u32> {
        self.truncate(self.len().checked_sub(1)?);
        Some(self.get(self.len()))
    }

    pub fn truncate(&self, length: u32) {
        self.length.set(length);
    }
}
