//! Finalisation. As in .NET, each registration is an entry, and suppression is a flag that cancels one.

use super::hooks::{self, Client, Phase};
use super::{IS_FULL, mark};
use crate::heap::arena::{self, Words};
use crate::memory::{Address, Global, MB, load, set_word, store, word};
use crate::types::Type;

/// The object has an entry. Without this flag, the other may be left from a dead object at the same address.
const LISTED: u8 = 1;
const SUPPRESSED: u8 = 2;

/// The entries: those ready to be finalised, then those of old objects, then those of young objects.
static ENTRIES: Words = Words::new();
static READY_END: Global<u32> = Global::new(0);
static OLD_END: Global<u32> = Global::new(0);
/// For each megabyte that has held a finalisable object, two flags for each granule.
static FLAGS: Global<[Address; 4096]> = Global::new([0; _]);

#[unsafe(no_mangle)]
extern "C" fn cilica_finalizer_register(object: Address) {
    if !Type::of(object).has_finalizer() {
        return;
    }
    hooks::install(Client::Finalizers, on_collection);
    if word(FLAGS.address(), object / MB) == 0 {
        set_word(FLAGS.address(), object / MB, arena::allocate(MB / 32));
    }
    if replace_flags(object, LISTED) != LISTED | SUPPRESSED {
        ENTRIES.push(object);
    }
}

#[unsafe(no_mangle)]
extern "C" fn cilica_finalizer_suppress(object: Address) {
    if word(FLAGS.address(), object / MB) != 0 {
        let flags = replace_flags(object, 0);
        replace_flags(object, flags | SUPPRESSED);
    }
}

#[unsafe(no_mangle)]
extern "C" fn cilica_finalizer_next() -> Address {
    while READY_END.get() != 0 {
        // The last entry of each part moves down to close the gap.
        READY_END.set(READY_END.get() - 1);
        OLD_END.set(OLD_END.get() - 1);
        let object = ENTRIES.get(READY_END.get());
        ENTRIES.set(READY_END.get(), ENTRIES.get(OLD_END.get()));
        remove(OLD_END.get());
        if replace_flags(object, 0) & SUPPRESSED == 0 {
            return object;
        }
    }
    0
}

#[inline(never)]
fn replace_flags(object: Address, flags: u8) -> u8 {
    let place = word(FLAGS.address(), object / MB) + object % MB / 32;
    let shift = object / 8 % 4 * 2;
    let byte: u8 = load(place, 0);
    store(place, 0, byte & !(3 << shift) | flags << shift);
    byte >> shift & 3
}

/// Replaces an entry with the last.
fn remove(index: u32) {
    if let Some(last) = ENTRIES.pop() {
        ENTRIES.set(index, last);
    }
}

fn on_collection(phase: Phase) {
    match phase {
        Phase::PreciseRoots if IS_FULL.get() => visit_ready(0),
        Phase::Traced => {
            let first = READY_END.get();
            queue_dead();
            visit_ready(first);
            mark::trace();
        }
        _ => {}
    }
}

fn visit_ready(first: u32) {
    for index in first..READY_END.get() {
        mark::visit(ENTRIES.get(index));
    }
}

fn queue_dead() {
    let mut index = if IS_FULL.get() { READY_END.get() } else { OLD_END.get() };
    while index < ENTRIES.len() {
        let object = ENTRIES.get(index);
        if !mark::is_marked(object) {
            if replace_flags(object, LISTED) & SUPPRESSED != 0 {
                replace_flags(object, 0);
                remove(index);
                continue;
            }
            ENTRIES.set(index, ENTRIES.get(READY_END.get()));
            ENTRIES.set(READY_END.get(), object);
            READY_END.add(1);
        }
        index += 1;
    }
    OLD_END.set(ENTRIES.len());
}
