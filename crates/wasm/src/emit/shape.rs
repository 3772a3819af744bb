//! Decides where each node of a reducible graph goes: at the one edge that leads to it, or after a labelled block.

use cilica_ir::Function;
use cilica_ir::analysis::Groups;

use super::graph::{Exit, Graph, NONE, NodeId};
use super::reducify::Order;

/// An exit with no more code than this may stay inside its loop.
const SHORT_EXIT: usize = 4;

pub struct Shape {
    pub is_header: Vec<bool>,
    /// The node is written at its one forward edge.
    pub is_inline: Vec<bool>,
    /// How much code is written with each node, its followers included.
    pub weights: Vec<usize>,
    /// A node that only returns nothing. The function's own label stands for it.
    pub bare_return: Option<NodeId>,
    pub returns_nothing: bool,
    followers: Groups<NodeId>,
}

impl Shape {
    pub fn new(graph: &Graph, function: &Function, order: &Order, for_size: bool) -> Self {
        let count = graph.nodes.len();
        let predecessors = graph.predecessors(order.nodes.iter().copied());
        let (is_header, enclosing) = find_loops(order, &predecessors);
        // Cold code from which there is no way back to hot code.
        let mut is_terminal = vec![false; count];
        for &id in order.nodes.iter().rev() {
            is_terminal[id as usize] =
                graph.node(id).cold && graph.node(id).successors().all(|to| is_terminal[to as usize]);
        }

        let (mut is_inline, mut owners) = (vec![false; count], vec![0; count]);
        let (mut followers, mut last) = (Vec::new(), Vec::new());
        let (mut short_exits, mut has_exit) = (Vec::new(), vec![false; count]);
        let mut bare_return = None;
        let returns_nothing = function.signature.results.is_empty();
        for &id in &order.nodes[1..] {
            let (node, index) = (graph.node(id), id as usize);
            if node.exit == Exit::Return && node.code.is_empty() && returns_nothing {
                bare_return = Some(id);
                continue;
            }
            let idom = order.dominators.parent(id).unwrap_or(0);
            let has_one_edge = predecessors.get(index).iter().filter(|&&from| !order.leads_back(from, id)).count() == 1;
            let can_inline =
                has_one_edge && graph.node(idom).exit != Exit::Switch && graph.node(idom).handler != Some(id);
            // The outermost loop that the way here leaves.
            let mut left = None;
            let mut header = if is_header[idom as usize] { idom } else { enclosing[idom as usize] };
            while header != enclosing[index] && header != NONE {
                (left, header) = (Some(header), enclosing[header as usize]);
            }
            let goes_last = !for_size && is_terminal[index] && !is_terminal[idom as usize];
            let is_short = node.successors().next().is_none() && node.code.len() <= SHORT_EXIT && !goes_last;
            if can_inline && (left.is_none() || is_short) {
                (is_inline[index], owners[index]) = (true, idom);
                short_exits.extend(left.map(|header| (header, id)));
            } else if goes_last {
                last.push((1, id));
            } else {
                owners[index] = left.unwrap_or(idom);
                followers.push((owners[index] * 2 + u32::from(left.is_some()), id));
                has_exit[owners[index] as usize] |= left.is_some();
            }
        }
        // One exit can follow its loop for nothing.
        for (header, id) in short_exits.into_iter().rev() {
            if !std::mem::replace(&mut has_exit[header as usize], true) {
                (is_inline[id as usize], owners[id as usize]) = (false, header);
                followers.push((header * 2 + 1, id));
            }
        }
        followers.extend(last);

        let mut weights = vec![0; count];
        for &id in order.nodes[1..].iter().rev() {
            weights[id as usize] += 1 + graph.node(id).code.len();
            weights[owners[id as usize] as usize] += weights[id as usize];
        }
        Self {
            is_header,
            is_inline,
            weights,
            bare_return,
            returns_nothing,
            followers: Groups::new(count * 2, &followers),
        }
    }

    /// The nodes that follow this one's code, inside its loop if it is a header.
    pub fn inner_followers(&self, id: NodeId) -> &[NodeId] {
        self.followers.get(id as usize * 2)
    }

    /// The nodes that follow this one's loop or, for the entry, all the hot code.
    pub fn outer_followers(&self, id: NodeId) -> &[NodeId] {
        self.followers.get(id as usize * 2 + 1)
    }
}

/// Which nodes are headers, and for each node the header of the innermost loop around it, other than its own.
fn find_loops(order: &Order, predecessors: &Groups<NodeId>) -> (Vec<bool>, Vec<NodeId>) {
    let count = order.positions.len();
    let (mut is_header, mut enclosing) = (vec![false; count], vec![NONE; count]);
    // A union-find forest, from each node towards the outermost header found so far.
    let mut outermost: Vec<NodeId> = (0..count as NodeId).collect();
    let mut work: Vec<NodeId> = Vec::new();
    for &header in order.nodes.iter().rev() {
        work.extend(predecessors.get(header as usize).iter().filter(|&&from| order.leads_back(from, header)));
        is_header[header as usize] = !work.is_empty();
        while let Some(node) = work.pop() {
            let node = super::colour::leader(&mut outermost, node);
            if node != header as usize {
                (outermost[node], enclosing[node]) = (header, header);
                work.extend(predecessors.get(node));
            }
        }
    }
    (is_header, enclosing)
}
