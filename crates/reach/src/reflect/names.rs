//! The literals that may be the names of members.

use cilica_types::Assembly;
use rustc_hash::FxHashMap;

use crate::origin::Origin;

#[derive(Default)]
pub(super) struct Names {
    /// The assemblies that have each.
    homes: FxHashMap<String, Vec<(Assembly, Origin)>>,
    count: usize,
}

impl Names {
    pub fn insert(&mut self, name: String, home: Assembly, origin: Origin) {
        let homes = self.homes.entry(name).or_default();
        if !homes.contains(&(home, origin)) {
            homes.push((home, origin));
            self.count += 1;
        }
    }

    /// Grows with each insertion that changes an answer.
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn contains(&self, name: &str) -> bool {
        self.homes.contains_key(name)
    }

    pub fn is_in(&self, name: &str, assembly: Assembly) -> bool {
        self.homes.get(name).is_some_and(|homes| homes.iter().any(|home| home.0 == assembly))
    }

    /// Whether the program's own code has it.
    pub fn is_own(&self, name: &str) -> bool {
        self.homes.get(name).is_some_and(|homes| homes.iter().any(|home| home.1 == Origin::Own))
    }
}
