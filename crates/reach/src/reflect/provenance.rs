//! Tells the code that is there only for a guessed instantiation. Its types are no evidence, or guesses would breed more.

use cilica_import::Code;
use cilica_types::{Method, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Ordered;
use crate::graph::{Graph, Node};

#[derive(Default)]
pub(super) struct Provenance {
    /// For each node of the graph.
    is_guessed: Vec<bool>,
    /// The guessed methods that are over value types.
    methods: FxHashSet<Method>,
    /// Where each guessed piece of code is among the graph's functions.
    positions: FxHashMap<Code, usize>,
    functions_read: usize,
}

fn is_specialised(node: Node) -> bool {
    let has_values = |arguments: &[Type]| arguments.iter().any(|own| own.is_value_type());
    match node {
        Node::Code(Code::Method(method, _)) => has_values(method.owner.args()) || has_values(&method.args),
        Node::Code(code) => has_values(code.owner().args()),
        Node::Constructed(ty) | Node::Named(ty) | Node::Argument(ty) => has_values(ty.args()),
        Node::Frozen(_) | Node::Selector(_) => false,
    }
}

impl Provenance {
    pub fn is_guessed(&self, method: Method) -> bool {
        self.methods.contains(&method)
    }

    /// For a method that is not in the graph, so that nothing says why it is there.
    pub fn distrust(&mut self, method: Method) {
        self.methods.extend(is_specialised(Node::Code(Code::body(method))).then_some(method));
    }

    /// Reads what the graph has gained. `needs` is what reflection added to it.
    pub fn update(&mut self, graph: &Graph, needs: &Ordered<Node>) {
        for &(node, reason) in &graph.nodes[self.is_guessed.len()..] {
            let is_guessed = match reason.from {
                None => is_specialised(node) && needs.has(node),
                Some(_) => reason.from.into_iter().chain(reason.and).any(|cause| self.is_guessed[cause]),
            };
            self.is_guessed.push(is_guessed);
            if let Node::Code(Code::Method(method, _)) = node {
                self.methods.extend((is_guessed && is_specialised(node)).then_some(method));
            }
        }
        let mut callers = Vec::new();
        for position in std::mem::replace(&mut self.functions_read, graph.functions.len())..graph.functions.len() {
            let code = graph.functions[position].0;
            match self.is_guessed[graph.indices[&Node::Code(code)]] {
                true => _ = self.positions.insert(code, position),
                false => callers.push(position),
            }
        }
        // A guess may have come before the call that confirms it.
        while let Some(caller) = callers.pop() {
            for (&code, position) in
                graph.calls[caller].iter().filter_map(|own| Some((own, self.positions.remove(own)?)))
            {
                self.is_guessed[graph.indices[&Node::Code(code)]] = false;
                if let Code::Method(method, _) = code {
                    self.methods.remove(&method);
                }
                callers.push(position);
            }
        }
    }
}
