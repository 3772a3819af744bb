//! Interned handles, and the caches that hang from them.

use std::cell::Cell;
use std::sync::OnceLock;

use crate::limits::NESTING as NESTING_LIMIT;
use crate::{ErrorKind, Result};

/// A map that threads share.
pub type Map<K, V> = dashmap::DashMap<K, V, rustc_hash::FxBuildHasher>;

/// Declares a copyable reference that compares by address.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident($data:ident)) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name(pub(crate) &'static $data);

        impl std::ops::Deref for $name {
            type Target = $data;
            fn deref(&self) -> &$data {
                self.0
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self.0, other.0)
            }
        }

        impl Eq for $name {}

        impl std::hash::Hash for $name {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::ptr::hash(self.0, state);
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    };
}
pub(crate) use handle;

pub(crate) fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

thread_local! {
    static NESTING: Cell<u32> = const { Cell::new(0) };
}

/// Runs a step that may reach itself through the input.
pub(crate) fn nested<T>(step: impl FnOnce() -> Result<T>) -> Result<T> {
    if NESTING.get() >= NESTING_LIMIT {
        return Err(ErrorKind::TypeLoad.because(format!("a type contains itself, or nests over {NESTING_LIMIT} deep")));
    }
    NESTING.set(NESTING.get() + 1);
    let result = step();
    NESTING.set(NESTING.get() - 1);
    result
}

/// Fills `cell` on success. No lock is held meanwhile, since `compute` may need the same cell or another thread's.
pub(crate) fn cached<T>(cell: &OnceLock<T>, compute: impl FnOnce() -> Result<T>) -> Result<&T> {
    if let Some(value) = cell.get() {
        return Ok(value);
    }
    let value = nested(compute)?;
    Ok(cell.get_or_init(|| value))
}

/// One cell for each row of a metadata table.
pub(crate) struct Rows<T>(Box<[OnceLock<T>]>);

impl<T: Copy> Rows<T> {
    pub fn new(count: u32) -> Self {
        Self((0..count).map(|_| OnceLock::new()).collect())
    }

    pub fn get(&self, row: u32, compute: impl FnOnce() -> Result<T>) -> Result<T> {
        let cell = self.0.get((row as usize).wrapping_sub(1));
        let cell = cell.ok_or_else(|| ErrorKind::InvalidProgram.because(format!("a token names no row ({row})")))?;
        cached(cell, compute).copied()
    }
}
