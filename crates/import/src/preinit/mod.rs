//! Runs static constructors at build time, and freezes what they make.
//!
//! A constructor qualifies if nothing could tell when it ran: it reads no other type's mutable state, writes only its
//! own statics and new objects, calls nothing outside the program, does not throw, and ends within a budget. One that
//! needs a constructor which does not qualify does not qualify either, and so neither does any member of a cycle.

mod heap;
mod machine;

use std::cell::RefCell;

use cilica_ir::{Function, Op};
use cilica_types::{Field, Type};
use rustc_hash::FxHashMap;

use crate::{Frontend, Item};

/// How many constructors may wait for one another.
const DEPTH_LIMIT: usize = 64;

thread_local! {
    static IN_PROGRESS: RefCell<Vec<Type>> = const { RefCell::new(Vec::new()) };
}

/// The contents of a static or of a frozen object.
pub struct Frozen {
    pub bytes: Vec<u8>,
    /// Each item's value is added to the word at its offset. They are in order of offset.
    pub links: Vec<(u32, Item)>,
    /// An object's type.
    pub class: Option<Type>,
}

/// What a type's static constructor left. A static that is absent is zero.
pub(crate) struct Snapshot {
    statics: FxHashMap<Field, Frozen>,
    objects: Vec<Frozen>,
}

impl Frontend {
    fn snapshot(&'static self, ty: Type) -> Option<&'static Snapshot> {
        if !self.options.preinitializes || ty.is_shared {
            return None;
        }
        if let Some(known) = self.snapshots.get(&ty) {
            return *known;
        }
        if IN_PROGRESS.with_borrow(|types| types.len() >= DEPTH_LIMIT || types.contains(&ty)) {
            return None;
        }
        IN_PROGRESS.with_borrow_mut(|types| types.push(ty));
        let snapshot = machine::run(self, ty).map(|snapshot| &*Box::leak(Box::new(snapshot)));
        IN_PROGRESS.with_borrow_mut(Vec::pop);
        *self.snapshots.entry(ty).or_insert(snapshot)
    }

    /// Whether this type's static constructor has run by the time that the program starts.
    pub fn is_preinitialized(&'static self, ty: Type) -> bool {
        self.snapshot(ty).is_some()
    }

    /// The first contents of a static or an object that a constructor made at build time.
    pub fn frozen(&'static self, item: Item) -> Option<&'static Frozen> {
        match item {
            Item::Static(field) => self.snapshot(field.owner)?.statics.get(&field),
            Item::Frozen(owner, index) => match self.lambdas.get(&item).map(|lambda| *lambda) {
                None => self.snapshot(owner)?.objects.get(index as usize),
                lambda => lambda,
            },
            _ => None,
        }
    }

    pub(crate) fn drop_finished_initializers(&'static self, function: &mut Function) {
        let is_finished = |op: &Op| match op {
            Op::InitClass(class) => self.ty(*class).is_some_and(|ty| self.is_preinitialized(ty)),
            _ => false,
        };
        for block in function.blocks.values_mut() {
            block.insts.retain(|&inst| !is_finished(&function.values[inst].op));
        }
    }
}
