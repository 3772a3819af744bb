//! Handles. The program writes them without a barrier, so every collection reads them all.

use super::hooks::{self, Client, Phase};
use super::{mark, policy};
use crate::heap::arena::{self, Words};
use crate::memory::{Address, Global, set_word, word};

// The words of a handle. A free one links to the next through `DEPENDENT`.
const OBJECT: u32 = 0;
const DEPENDENT: u32 = 1;
const KIND: u32 = 2;
/// Its place in `HANDLES`.
const INDEX: u32 = 3;
const SIZE: u32 = 16;

const SHORT_WEAK: u32 = 0;
const STRONG: u32 = 2;
const PINNED: u32 = 3;
const DEPENDENT_KIND: u32 = 4;

/// The handles in use.
static HANDLES: Words = Words::new();
static FREE: Global<Address> = Global::new(0);

#[unsafe(no_mangle)]
extern "C" fn cilica_handle_new(object: Address, kind: u32, dependent: Address) -> Address {
    hooks::install(Client::Handles, on_collection);
    let handle = if FREE.get() == 0 { arena::allocate(SIZE) } else { FREE.replace(word(FREE.get(), DEPENDENT)) };
    set_word(handle, OBJECT, object);
    set_word(handle, DEPENDENT, dependent);
    set_word(handle, KIND, kind);
    set_word(handle, INDEX, HANDLES.len());
    HANDLES.push(handle);
    handle
}

#[unsafe(no_mangle)]
extern "C" fn cilica_handle_free(handle: Address) {
    let index = word(handle, INDEX);
    // A copy of a `GCHandle` can be freed a second time.
    if index >= HANDLES.len() || HANDLES.get(index) != handle {
        return;
    }
    if let Some(last) = HANDLES.pop() {
        HANDLES.set(index, last);
        set_word(last, INDEX, index);
    }
    set_word(handle, OBJECT, 0);
    set_word(handle, DEPENDENT, FREE.replace(handle));
}

fn handles() -> impl Iterator<Item = Address> {
    (0..HANDLES.len()).map(|index| HANDLES.get(index))
}

fn on_collection(phase: Phase) {
    match phase {
        Phase::PreciseRoots => {
            for handle in handles().filter(|&handle| matches!(word(handle, KIND), STRONG | PINNED)) {
                mark::visit(word(handle, OBJECT));
            }
        }
        Phase::Traced | Phase::Resurrected => {
            mark_dependents();
            for handle in handles() {
                let is_due = phase == Phase::Resurrected || word(handle, KIND) == SHORT_WEAK;
                let object = word(handle, OBJECT);
                if is_due && (object == 0 || !mark::is_marked(object)) {
                    set_word(handle, OBJECT, 0);
                    set_word(handle, DEPENDENT, 0);
                } else if phase == Phase::Resurrected {
                    // Counting the dead too would let each nursery of small owners make the next one larger.
                    policy::ROOT_BYTES.add(SIZE);
                }
            }
        }
        _ => {}
    }
}

/// Marks to a fixed point. Passes alternate in direction, so a chain made in either order takes few of them.
fn mark_dependents() {
    let mut is_backward = false;
    loop {
        let mut has_marked = false;
        for step in 0..HANDLES.len() {
            let handle = HANDLES.get(if is_backward { HANDLES.len() - 1 - step } else { step });
            let (object, dependent) = (word(handle, OBJECT), word(handle, DEPENDENT));
            let is_dependent = word(handle, KIND) == DEPENDENT_KIND && object != 0;
            if is_dependent && mark::is_marked(object) && !mark::is_marked(dependent) {
                mark::visit(dependent);
                mark::trace();
                has_marked = true;
            }
        }
        if !has_marked {
            return;
        }
        is_backward = !is_backward;
    }
}
