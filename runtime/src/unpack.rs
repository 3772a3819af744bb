//! Expands the program's data, which a build for size stores packed.

use crate::memory::{Address, cards, fill, load, store};

const LITERAL: u32 = 0;
const WIDE: u32 = 1;
const REPEAT: u32 = 2;

#[inline(always)]
fn number(from: &mut Address) -> u32 {
    let (mut value, mut shift) = (0, 0);
    loop {
        let byte: u8 = load(*from, 0);
        *from += 1;
        value |= u32::from(byte & 0x7f) << shift;
        shift += 7;
        if byte < 0x80 {
            return value;
        }
    }
}

/// The module's start function. The stream lies in the card table, which is left clear.
#[unsafe(no_mangle)]
extern "C" fn cilica_unpack() {
    let mut from = cards();
    let mut to = number(&mut from);
    loop {
        let token = number(&mut from);
        let (kind, length) = (token & 3, token >> 2);
        if length == 0 {
            return fill(cards(), from - cards(), 0);
        }
        let mut source = from;
        match kind {
            LITERAL | WIDE => from += length,
            REPEAT => source = to - number(&mut from),
            // Memory starts as zero.
            _ => {
                to += length;
                continue;
            }
        }
        for offset in 0..length {
            store::<u8>(to, 0, load(source, offset));
            to += 1 + (kind & WIDE);
        }
    }
}
