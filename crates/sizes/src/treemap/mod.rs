//! A breakdown as one self-contained HTML page.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use crate::breakdown::{Breakdown, Method};
use crate::module::CODE_SECTION;

#[derive(Serialize)]
struct Node<'a> {
    name: &'a str,
    bytes: u64,
    /// Largest first, which the layout relies on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    children: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    fn leaf(name: &'a str, bytes: u64) -> Self {
        Node { name, bytes, children: Vec::new() }
    }

    fn branch(name: &'a str, mut children: Vec<Node<'a>>) -> Self {
        children.sort_by_key(|child| Reverse(child.bytes));
        Node { name, bytes: children.iter().map(|child| child.bytes).sum(), children }
    }
}

impl Breakdown {
    /// A zoomable treemap of sections, assemblies, namespaces, types and methods.
    pub fn to_html(&self, title: &str) -> String {
        let sections = self.sections.iter().map(|section| {
            if section.name != CODE_SECTION {
                return Node::leaf(&section.name, section.bytes);
            }
            let mut children = nest(self.methods.iter().collect(), 0);
            children.push(Node::leaf("(lengths)", section.bytes.saturating_sub(self.code_bytes)));
            Node::branch(CODE_SECTION, children)
        });
        let tree = serde_json::to_string(&Node::branch(title, sections.collect())).expect("a node is plain data");
        // Names reach the page only as JSON, where no `<` may close the script, and the script sets them as text.
        let tree = tree.replace('<', "\\u003c");
        format!(
            include_str!("page.html"),
            style = include_str!("page.css"),
            tree = tree,
            script = include_str!("page.js")
        )
    }
}

/// Groups methods by assembly at level 0, then by namespace, then by type.
fn nest(methods: Vec<&Method>, level: usize) -> Vec<Node<'_>> {
    let mut nodes = Vec::new();
    let mut groups: BTreeMap<&str, Vec<&Method>> = BTreeMap::new();
    for method in methods {
        let origin = &method.origin;
        match [&origin.assembly, &origin.namespace, &origin.type_name].get(level) {
            Some(name) if !name.is_empty() => groups.entry(name).or_default().push(method),
            _ => nodes.push(Node::leaf(&origin.name, method.bytes)),
        }
    }
    nodes.extend(groups.into_iter().map(|(name, members)| Node::branch(name, nest(members, level + 1))));
    nodes
}
