//! Linked last, since the linker's own `__heap_base` is not aligned to a card.
#![no_std]

#[repr(C, align(512))]
struct Card([u8; 512]);

#[unsafe(no_mangle)]
static mut __heap_base: Card = Card([0; _]);
