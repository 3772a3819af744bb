//! A set that remembers the order of insertion.

use std::hash::Hash;

use rustc_hash::FxHashSet;

pub(crate) struct Ordered<T> {
    list: Vec<T>,
    set: FxHashSet<T>,
}

impl<T> Default for Ordered<T> {
    fn default() -> Self {
        Self { list: Vec::new(), set: FxHashSet::default() }
    }
}

impl<T: Copy + Eq + Hash> Ordered<T> {
    /// Whether the value is new.
    pub fn insert(&mut self, value: T) -> bool {
        let is_new = self.set.insert(value);
        self.list.extend(is_new.then_some(value));
        is_new
    }

    /// A copy to walk while the set grows.
    pub fn snapshot(&self) -> Vec<T> {
        self.list.clone()
    }

    pub fn has(&self, value: T) -> bool {
        self.set.contains(&value)
    }
}

impl<T: Copy + Eq + Hash> Extend<T> for Ordered<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        values.into_iter().for_each(|value| _ = self.insert(value));
    }
}

impl<T> std::ops::Deref for Ordered<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.list
    }
}
