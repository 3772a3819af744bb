//! Explains why the program keeps a method or a type.

use std::fmt::{Display, Formatter, Write};

use crate::graph::{Graph, Node};

/// More matches than this are counted, not explained.
const SHOWN: usize = 10;

impl Display for Node {
    fn fmt(&self, f: &mut Formatter) -> std::fmt::Result {
        match self {
            Self::Code(code) => code.fmt(f),
            Self::Named(ty) => write!(f, "type {ty}"),
            Self::Argument(ty) => write!(f, "type argument {ty}"),
            Self::Constructed(ty) => write!(f, "constructed type {ty}"),
            Self::Frozen(item) => write!(f, "frozen {item}"),
            Self::Selector(selector) => write!(f, "virtual {selector}"),
        }
    }
}

impl Graph {
    /// The chain of reasons for each method or type whose name contains `name`. `None` if nothing matches.
    pub fn explain(&self, name: &str) -> Option<String> {
        let is_subject = |node: Node| match node {
            Node::Code(_) | Node::Constructed(_) => true,
            Node::Named(ty) => !self.has(Node::Constructed(ty)),
            Node::Argument(_) | Node::Frozen(_) | Node::Selector(_) => false,
        };
        let mut matches: Vec<(usize, usize)> = Vec::new();
        for (index, (node, _)) in self.nodes.iter().enumerate().filter(|(_, (node, _))| is_subject(*node)) {
            let text = node.to_string();
            if text.contains(name) || text.replace("::", ".").contains(name) {
                matches.push((text.len(), index));
            }
        }
        // The shortest names are the closest matches.
        matches.sort_unstable();
        let chains: Vec<String> = matches.iter().take(SHOWN).map(|&(_, index)| self.chain(index)).collect();
        let mut report = chains.join("\n");
        if matches.len() > SHOWN {
            _ = writeln!(report, "\n{} more match; give a longer name to see them.", matches.len() - SHOWN);
        }
        (!matches.is_empty()).then_some(report)
    }

    fn chain(&self, mut index: usize) -> String {
        let mut text = format!("{}\n", self.nodes[index].0);
        loop {
            let reason = self.nodes[index].1;
            let Some(from) = reason.from else { return format!("{text}  {}\n", reason.text) };
            _ = write!(text, "  {} {}", reason.text, self.nodes[from].0);
            if let Some(and) = reason.and {
                _ = write!(text, ", for the {}", self.nodes[and].0);
            }
            text.push('\n');
            index = from;
        }
    }
}
