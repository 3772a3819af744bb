//! Gives each selector one offset for all types, so that a virtual or interface call is one load.
//!
//! Two selectors may share an offset if no type has both. Offsets are chosen greedily, commonest selector first.

use cilica_import::{Code, Selector, type_data};
use cilica_types::Type;
use rustc_hash::FxHashMap;

use crate::graph::{Graph, Node};

#[derive(Clone, Copy)]
pub(crate) enum Entry {
    Code(Code),
    /// The dictionary of the ancestor with this open form.
    Dictionary(Type),
}

#[derive(Default)]
pub(crate) struct Rows {
    columns: FxHashMap<Selector, usize>,
    /// By open form.
    rows: FxHashMap<Type, Vec<Option<Entry>>>,
}

/// The classes whose shared methods can run on an instance of `ty`.
pub(crate) fn method_owners(ty: Type) -> impl Iterator<Item = Type> {
    ty.ancestry().chain(ty.vector_methods()).filter(|owner| owner.is_shared)
}

impl Rows {
    pub fn new(graph: &Graph) -> Self {
        let selector = |(node, _): &(Node, _)| if let Node::Selector(selector) = node { Some(*selector) } else { None };
        let entries =
            |selector| graph.implementations_of(selector).iter().map(|&(ty, code)| (ty, Entry::Code(code))).collect();
        let mut rows = Self::default();
        rows.place(graph.nodes.iter().filter_map(selector).map(|selector| (selector, entries(selector))).collect());
        rows
    }

    pub fn add_dictionaries(&mut self, graph: &Graph, selectors: impl Iterator<Item = Selector>) {
        let mut columns: Vec<(Selector, Vec<(Type, Entry)>)> =
            selectors.map(|selector| (selector, Vec::new())).collect();
        let indices: FxHashMap<Selector, usize> =
            columns.iter().enumerate().map(|(index, own)| (own.0, index)).collect();
        for (node, _) in &graph.nodes {
            let ty = match *node {
                Node::Constructed(ty) => ty,
                Node::Argument(ty) if self.rows.contains_key(&ty) && !graph.has(Node::Constructed(ty)) => ty,
                _ => continue,
            };
            for owner in method_owners(ty).map(Type::open_form) {
                if let Some(&index) = indices.get(&Selector::Dictionary(owner)) {
                    columns[index].1.push((ty, Entry::Dictionary(owner)));
                }
            }
        }
        self.place(columns);
    }

    fn place(&mut self, mut columns: Vec<(Selector, Vec<(Type, Entry)>)>) {
        columns.sort_by_key(|(_, entries)| std::cmp::Reverse(entries.len()));
        let mut taken = Vec::new();
        for (selector, entries) in columns {
            taken.clear();
            for row in entries.iter().filter_map(|(ty, _)| self.rows.get(ty)) {
                taken.resize(taken.len().max(row.len()), false);
                taken.iter_mut().zip(row).for_each(|(taken, entry)| *taken |= entry.is_some());
            }
            let column = taken.iter().position(|taken| !taken).unwrap_or(taken.len());
            self.columns.insert(selector, column);
            for (ty, entry) in entries {
                let row = self.rows.entry(ty).or_default();
                row.resize(row.len().max(column + 1), None);
                row[column] = Some(entry);
            }
        }
    }

    /// Where a selector's word lies in a type's data.
    pub fn offset(&self, selector: Selector) -> u32 {
        type_data::ROW + 4 * self.columns[&selector] as u32
    }

    pub fn row(&self, ty: Type) -> &[Option<Entry>] {
        self.rows.get(&ty.open_form()).map_or(&[], Vec::as_slice)
    }
}
