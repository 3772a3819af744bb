//! Makes sharing, dispatch and casts explicit, now that the whole program is known.

mod dictionaries;
mod dispatch;
mod hierarchy;
mod lookups;
mod rows;

use cilica_import::{Code, Frontend, Item, Selector};
use cilica_ir::{Function, Program, Quarantine, Symbol};
use cilica_types::Result;
use rayon::prelude::*;

pub(crate) use dictionaries::{Dictionaries, leaf_offset};
pub(crate) use hierarchy::Hierarchy;
pub(crate) use lookups::entry_function;
pub(crate) use rows::{Entry, Rows, method_owners};

use crate::data::Linker;
use crate::graph::Graph;

/// Everything that has been decided about the program's data.
pub(crate) struct Plan<'a> {
    pub front: &'static Frontend,
    pub graph: &'a Graph,
    pub hierarchy: Hierarchy,
    pub rows: Rows,
    pub dictionaries: Dictionaries,
}

pub struct Bound {
    pub program: Program,
    /// The symbol of each root.
    pub roots: Vec<Symbol>,
}

/// Binds the functions of `graph`, which it takes, and defines whatever `roots` reach. `scan` is the wider analysis
/// that the optimiser relied on, if there was one.
pub fn bind(
    front: &'static Frontend,
    graph: &mut Graph,
    scan: Option<&Graph>,
    roots: &[Item],
    quarantine: &Quarantine,
) -> Result<Bound> {
    let mut functions: Vec<(Code, Function)> = std::mem::take(&mut graph.functions);
    let graph = &*graph;
    // An object that was moved to the stack is no longer allocated, but its type is still tested.
    let widest = scan.unwrap_or(graph);
    let hierarchy = Hierarchy::new(widest.constructed().chain(graph.constructed()))?;
    let mut plan = Plan { front, graph, hierarchy, rows: Rows::new(graph), dictionaries: Dictionaries::default() };
    functions.par_iter_mut().for_each(|(code, function)| {
        quarantine.transform(code, function, |function| dispatch::expand(&plan, function))
    });

    plan.dictionaries = Dictionaries::new(front, &functions);
    let selectors = plan.dictionaries.in_rows.iter().map(|&ty| Selector::Dictionary(ty));
    plan.rows.add_dictionaries(graph, selectors);
    functions.par_iter_mut().for_each(|(code, function)| {
        quarantine.transform(code, function, |function| lookups::expand(&plan, *code, function))
    });
    Linker::run(&plan, functions, roots)
}
