//! Builds and interns the instances of templates.
//!
//! A recipe needs only the addresses of other instances. So an instance is interned at once and its
//! fixups wait in a list, which makes cycles work and keeps long chains of types off the stack.

use crate::collector::hooks::{self, Client, Phase};
use crate::collector::roots;
use crate::heap::arena::{self, Words};
use crate::memory::{Address, Global, copy, load, set_word, store, word};

#[derive(Clone, Copy)]
#[repr(C)]
struct Template {
    leaf_count: u8,
    is_root: u8,
    fixup_count: u16,
    size: u32,
    prototype_size: u32,
    known: Address,
}

const PROTOTYPE: u32 = size_of::<Template>() as u32;
const LEAF_RECIPES: u32 = 256;

// The words of an entry in the table of instances.
const NEXT: u32 = 0;
const HASH: u32 = 1;
const TEMPLATE: u32 = 2;
const INSTANCE: u32 = 3;
const LEAVES: u32 = 4;

static BUCKETS: Global<Address> = Global::new(0);
static BUCKET_COUNT: Global<u32> = Global::new(0);
static ENTRY_COUNT: Global<u32> = Global::new(0);
/// Entries whose fixups have yet to run.
static UNFINISHED: Words = Words::new();
/// The leaves of the recipes being evaluated.
static OPERANDS: Words = Words::new();
/// The start and end of each instance that can hold references.
static ROOTS: Words = Words::new();

#[unsafe(no_mangle)]
extern "C" fn cilica_instantiate(template: Address, leaves: Address) -> Address {
    let instance = intern(template, leaves);
    finish();
    instance
}

#[unsafe(no_mangle)]
extern "C" fn cilica_fill_slot(dictionary: Address, offset: u32) -> u32 {
    let recipes = word(dictionary, 0);
    let value = evaluate(word(recipes, offset / 4 - word(recipes, 0)), dictionary + 4);
    finish();
    store(dictionary, offset, value);
    value
}

fn evaluate(recipe: u32, leaves: Address) -> u32 {
    if recipe < LEAF_RECIPES {
        return word(leaves, recipe);
    }
    if recipe & 1 == 0 {
        return recipe;
    }
    let template = word(recipe - 1, 0);
    let first = OPERANDS.len();
    for index in 0..load::<Template>(template, 0).leaf_count.into() {
        OPERANDS.push(evaluate(word(recipe - 1, 1 + index), leaves));
    }
    let instance = intern(template, OPERANDS.address_of(first));
    OPERANDS.truncate(first);
    instance
}

fn finish() {
    while let Some(entry) = UNFINISHED.pop() {
        let template: Template = load(word(entry, TEMPLATE), 0);
        let fixups = word(entry, TEMPLATE) + PROTOTYPE + template.prototype_size;
        for index in 0..template.fixup_count.into() {
            let place = word(entry, INSTANCE) + word(fixups, 2 * index);
            let value = evaluate(word(fixups, 2 * index + 1), entry + 4 * LEAVES);
            set_word(place, 0, word(place, 0).wrapping_add(value));
        }
    }
}

fn intern(address: Address, leaves: Address) -> Address {
    let template: Template = load(address, 0);
    let count = template.leaf_count.into();
    if template.known != 0 && word(template.known, 0) != 0 {
        adopt_known(address, template.known, count);
    }
    let entry = entry(address, leaves, count);
    if word(entry, INSTANCE) == 0 {
        let instance = arena::allocate(template.size);
        copy(address + PROTOTYPE, instance, template.prototype_size);
        set_word(entry, INSTANCE, instance);
        UNFINISHED.push(entry);
        if template.is_root != 0 {
            hooks::install(Client::Loader, on_collection);
            ROOTS.push(instance);
            ROOTS.push(instance + template.size);
        }
    }
    word(entry, INSTANCE)
}

/// Enters the instances that the compiler emitted, unless the first of them shows that this was done.
fn adopt_known(template: Address, mut row: Address, count: u32) {
    while word(row, 0) != 0 {
        let entry = entry(template, row + 4, count);
        if word(entry, INSTANCE) != 0 {
            return;
        }
        set_word(entry, INSTANCE, word(row, 0));
        row += 4 + 4 * count;
    }
}

/// Finds the entry for a template and leaves, or adds one without an instance.
#[inline(never)]
fn entry(template: Address, leaves: Address, count: u32) -> Address {
    if ENTRY_COUNT.get() == BUCKET_COUNT.get() {
        grow_table();
    }
    let mix = |hash: u32, value: u32| (hash ^ value).wrapping_mul(0x9e37_79b1).rotate_left(15);
    let hash = (0..count).fold(mix(0, template), |hash, index| mix(hash, word(leaves, index)));
    let mut entry = word(bucket(hash), 0);
    while entry != 0 {
        if word(entry, TEMPLATE) == template && (0..count).all(|i| word(entry, LEAVES + i) == word(leaves, i)) {
            return entry;
        }
        entry = word(entry, NEXT);
    }
    entry = arena::allocate(4 * (LEAVES + count));
    set_word(entry, HASH, hash);
    set_word(entry, TEMPLATE, template);
    copy(leaves, entry + 4 * LEAVES, 4 * count);
    link(entry);
    ENTRY_COUNT.add(1);
    entry
}

fn bucket(hash: u32) -> Address {
    BUCKETS.get() + 4 * (hash & (BUCKET_COUNT.get() - 1))
}

fn link(entry: Address) {
    let bucket = bucket(word(entry, HASH));
    set_word(entry, NEXT, word(bucket, 0));
    set_word(bucket, 0, entry);
}

fn grow_table() {
    let count = BUCKET_COUNT.replace((2 * BUCKET_COUNT.get()).max(256));
    let buckets = BUCKETS.replace(arena::allocate(4 * BUCKET_COUNT.get()));
    for index in 0..count {
        let mut entry = word(buckets, index);
        while entry != 0 {
            let next = word(entry, NEXT);
            link(entry);
            entry = next;
        }
    }
}

fn on_collection(phase: Phase) {
    if phase == Phase::ConservativeRoots {
        for index in 0..ROOTS.len() / 2 {
            roots::scan(ROOTS.get(2 * index), ROOTS.get(2 * index + 1));
        }
    }
}
