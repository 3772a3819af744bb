//! How optional features take part in a collection. Each installs its hook on first use, so a program that
//! never uses one does not link it.

use crate::memory::Global;
use core::cell::Cell;

/// In the order in which they run within a phase.
pub enum Client {
    Permanent,
    Loader,
    Handles,
    Finalizers,
    Stress,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    /// The heap is as the program left it.
    Start,
    /// Time to call `roots::scan`.
    ConservativeRoots,
    /// Time to call `mark::visit`.
    PreciseRoots,
    /// What the roots reach is marked.
    Traced,
    /// What finalisers will see is marked too.
    Resurrected,
    /// What was not marked is free.
    Swept,
}

type Hook = Option<fn(Phase)>;

static HOOKS: Global<[Hook; Client::Stress as usize + 1]> = Global::new([None; _]);

#[inline(always)]
pub fn install(client: Client, hook: fn(Phase)) {
    HOOKS.as_array_of_cells()[client as usize].set(Some(hook));
}

#[inline(never)]
pub fn run(phase: Phase) {
    for hook in HOOKS.as_array_of_cells().iter().filter_map(Cell::get) {
        hook(phase);
    }
}
