//! Linear memory by address. The whole crate trusts the ABI for the validity of addresses, so the
//! accessors here are not marked unsafe.

use core::cell::Cell;
use core::ops::Deref;

pub type Address = u32;

pub const KB: u32 = 1024;
pub const MB: u32 = 1024 * KB;

/// The form of pointer arithmetic that lets a constant `offset` fold into the instruction.
#[inline(always)]
fn pointer<T>(base: Address, offset: u32) -> *mut T {
    unsafe { (base as *mut u8).add(offset as usize).cast() }
}

#[inline(always)]
pub fn load<T: Copy>(base: Address, offset: u32) -> T {
    unsafe { pointer::<T>(base, offset).read_unaligned() }
}

#[inline(always)]
pub fn store<T>(base: Address, offset: u32, value: T) {
    unsafe { pointer::<T>(base, offset).write_unaligned(value) }
}

/// The word at `index` in the array at `base`.
#[inline(always)]
pub fn word(base: Address, index: u32) -> u32 {
    load(base, index * 4)
}

#[inline(always)]
pub fn set_word(base: Address, index: u32, value: u32) {
    store(base, index * 4, value);
}

#[inline(always)]
pub fn fill(start: Address, length: u32, byte: u8) {
    unsafe { (start as *mut u8).write_bytes(byte, length as usize) }
}

#[inline(always)]
pub fn copy(from: Address, to: Address, length: u32) {
    unsafe { core::ptr::copy(from as *const u8, to as *mut u8, length as usize) }
}

/// A mutable static. Programs have one thread.
#[repr(transparent)]
pub struct Global<T>(Cell<T>);

unsafe impl<T> Sync for Global<T> {}

impl<T> Global<T> {
    pub const fn new(value: T) -> Self {
        Self(Cell::new(value))
    }

    #[inline(always)]
    pub fn address(&self) -> Address {
        self.0.as_ptr() as Address
    }
}

impl Global<u32> {
    #[inline(always)]
    pub fn add(&self, amount: u32) {
        self.set(self.get() + amount);
    }
}

impl<T> Deref for Global<T> {
    type Target = Cell<T>;

    #[inline(always)]
    fn deref(&self) -> &Cell<T> {
        &self.0
    }
}

macro_rules! linker_addresses {
    ($($name:ident = $symbol:ident;)*) => {$(
        #[inline(always)]
        pub fn $name() -> Address {
            unsafe extern "C" {
                static mut $symbol: [u8; 0];
            }
            &raw mut $symbol as Address
        }
    )*};
}

linker_addresses! {
    stack_high = __stack_high;
    roots_start = __roots_start;
    roots_end = __roots_end;
    cards = __cards;
    heap_base = __heap_base;
}
