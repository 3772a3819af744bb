//! Hashes and symmetric ciphers, from the RustCrypto crates. The overlay has checked every length.
#![no_std]

extern crate alloc;

mod authenticated;
mod blocks;
mod hashes;
