//! Stress mode: collects at every Nth allocation, checks the heap, and poisons what it frees.

use super::hooks::{self, Client, Phase};
use super::{IS_FULL, allocation, cards, collect, mark, policy};
use crate::failure;
use crate::heap::arena::Words;
use crate::heap::bitmaps::{self, Entry};
use crate::heap::{object, permanent, space};
use crate::memory::{Address, Global, KB, MB, fill, heap_base, load, store, word};
use crate::types::Type;

/// As an address, a word of these is never mapped.
const POISON: u8 = 0xfd;
/// This many of the small objects that were freed last stay poisoned, and are not reused.
const QUARANTINE_LENGTH: u32 = 128;
/// Checks and full collections cost time in proportion to the heap. They are paid for from a credit, in
/// bytes of heap, so that short programs get them all and long ones still run in linear time.
const FIRST_CREDIT: u32 = 1024 * MB;
const CREDIT_PER_COLLECTION: u32 = 8 * KB;

static PERIOD: Global<u32> = Global::new(0);
static COUNT: Global<u32> = Global::new(0);
static RANDOM: Global<u32> = Global::new(0);
static CREDIT: Global<u32> = Global::new(0);
/// A ring of starts and ends.
static QUARANTINE: Global<[u64; QUARANTINE_LENGTH as usize]> = Global::new([0; _]);
static QUARANTINE_NEXT: Global<u32> = Global::new(0);
/// The address, type and size of every object, the old ones first.
static OBJECTS: Words = Words::new();
static OLD_END: Global<u32> = Global::new(0);
const RECORD: usize = 3;

#[unsafe(no_mangle)]
extern "C" fn cilica_stress(period: u32) {
    if period != 0 {
        PERIOD.set(period);
        CREDIT.set(FIRST_CREDIT);
        allocation::OVERRIDE.set(Some(allocate));
        hooks::install(Client::Stress, on_collection);
    }
}

fn allocate(ty: Type, size: u32) -> Address {
    COUNT.add(1);
    if COUNT.get() == PERIOD.get() {
        COUNT.set(0);
        RANDOM.set(RANDOM.get().wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
        // Only a full collection frees an old object whose root is missing, so most are full.
        collect(policy::wants_full(size.min(space::TOO_LARGE)) || (RANDOM.get() >> 30 != 0 && has_credit()));
    }
    // Without a region, the next allocation comes here too.
    let object = allocation::allocate(ty, size, 0);
    if object != 0 {
        OBJECTS.push(object);
        OBJECTS.push(ty.0);
        OBJECTS.push(size);
    }
    object
}

fn has_credit() -> bool {
    CREDIT.get() >= mark::MARKED_BYTES.get()
}

fn on_collection(phase: Phase) {
    match phase {
        Phase::Start => {
            let is_thorough = has_credit();
            if is_thorough {
                CREDIT.set(CREDIT.get() - mark::MARKED_BYTES.get());
            }
            CREDIT.set(FIRST_CREDIT.min(CREDIT.get() + CREDIT_PER_COLLECTION));
            verify(if is_thorough { 0 } else { OLD_END.get() });
        }
        Phase::Resurrected => {
            poison_dead();
            reserve_quarantine(true);
        }
        Phase::Swept => reserve_quarantine(false),
        _ => {}
    }
}

fn verify(first: u32) {
    for index in (first..OBJECTS.len()).step_by(RECORD) {
        let object = OBJECTS.get(index);
        if word(object, 0) != OBJECTS.get(index + 1) || (object::size(object) + 7) & !7 != OBJECTS.get(index + 2) {
            failure::object_header_was_overwritten();
        }
        let needs_barrier = index < OLD_END.get() && policy::is_generational();
        object::for_each_slot(object, 0, Address::MAX, |slot| verify_slot(slot, needs_barrier));
    }
}

#[inline(always)]
fn verify_slot(slot: Address, needs_barrier: bool) {
    let target = word(slot, 0);
    if target < heap_base() {
        return;
    }
    let poison = u32::from_ne_bytes([POISON; 4]);
    let is_in_heap = (space::base()..space::end()).contains(&target);
    // Every object came from the slow path, so each has its start recorded.
    if is_in_heap && target.is_multiple_of(8) && Entry::of(target).starts() & bitmaps::bit(target) != 0 {
        if needs_barrier && !bitmaps::is_used(target) && !cards::is_dirty(slot) {
            failure::missing_write_barrier();
        }
    } else if !permanent::contains(target) {
        if target == poison || (is_in_heap && word(target, 0) == poison) {
            failure::reference_to_freed_object();
        }
        failure::reference_to_no_object();
    }
}

fn poison_dead() {
    let mut kept = if IS_FULL.get() { 0 } else { OLD_END.get() };
    for index in (kept..OBJECTS.len()).step_by(RECORD) {
        let (object, size) = (OBJECTS.get(index), OBJECTS.get(index + 2));
        if mark::is_marked(object) {
            for part in 0..RECORD as u32 {
                OBJECTS.set(kept, OBJECTS.get(index + part));
                kept += 1;
            }
        } else {
            fill(object, size, POISON);
            if size <= object::MAX_SMALL {
                let place = QUARANTINE_NEXT.replace((QUARANTINE_NEXT.get() + 1) % QUARANTINE_LENGTH);
                store(QUARANTINE.address(), 8 * place, [object, object + size]);
            }
        }
    }
    OBJECTS.truncate(kept);
    OLD_END.set(kept);
}

/// Makes the quarantined objects look live to the sweep, or free again. A later full collection reclaims them.
fn reserve_quarantine(is_reserved: bool) {
    for place in 0..QUARANTINE_LENGTH {
        let [start, end] = load(QUARANTINE.address(), 8 * place);
        bitmaps::set_range(start, end, is_reserved);
    }
}
