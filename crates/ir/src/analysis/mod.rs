//! Facts about a function's control flow. Each takes near-linear time, and none recurses.

mod cfg;
mod dominators;
mod groups;
mod liveness;
mod loops;

pub use cfg::Cfg;
pub use dominators::{DominatorTree, Dominators};
pub use groups::Groups;
pub use liveness::Liveness;
pub use loops::{Loop, Loops};

#[cfg(test)]
mod tests;
