//! Linked just after host.rs, whose last static is the roots. In that file, this one would be sorted first.
#![no_std]

#[unsafe(no_mangle)]
static mut __roots_end: u32 = 0;
