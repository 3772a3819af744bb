//! Makes a graph fit WebAssembly: gives every loop one entry, and every switch a table that engines accept.
//!
//! A loop with several entries gets a new header, which switches on a local. Edges from outside and edges that lead
//! back set that local and go through the header. Forward edges within the loop stay as they are.

use cilica_ir::analysis::DominatorTree;
use cilica_ir::{Prim, Ty};
use rustc_hash::FxHashMap;

use super::graph::{Exit, Graph, Inst, NONE, NodeId, Var};

const LONGEST_TABLE: usize = 65_000;

/// The reachable nodes in reverse postorder, and their dominators.
pub struct Order {
    pub nodes: Vec<NodeId>,
    pub positions: Vec<u32>,
    pub dominators: DominatorTree,
}

impl Order {
    fn new(graph: &Graph) -> Self {
        let nodes = graph.reverse_postorder();
        let mut positions = vec![NONE; graph.nodes.len()];
        let mut edges = Vec::with_capacity(nodes.len() * 2);
        for (position, &node) in (0..).zip(&nodes) {
            positions[node as usize] = position;
            edges.extend(graph.node(node).successors().map(|to| (node, to)));
        }
        Self { nodes, positions, dominators: DominatorTree::new(graph.nodes.len(), &edges) }
    }

    pub fn leads_back(&self, from: NodeId, to: NodeId) -> bool {
        self.positions[to as usize] <= self.positions[from as usize]
    }

    fn is_reducible(&self, graph: &Graph) -> bool {
        let enters_at_header = |from, to| !self.leads_back(from, to) || self.dominators.dominates(to, from);
        self.nodes.iter().all(|&from| graph.node(from).successors().all(|to| enters_at_header(from, to)))
    }
}

pub fn reducify(graph: &mut Graph) -> Order {
    let order = Order::new(graph);
    let is_reducible = order.is_reducible(graph);
    if is_reducible && graph.nodes.iter().all(|node| node.targets.len() <= LONGEST_TABLE) {
        return order;
    }
    // It is read right after each write, so one serves all.
    let selector = graph.add_variable(Ty::I32, true);
    if !is_reducible {
        add_headers(graph, &order, selector);
    }
    split_tables(graph, selector);
    Order::new(graph)
}

fn add_headers(graph: &mut Graph, order: &Order, selector: Var) {
    let mut predecessors = vec![Vec::new(); graph.nodes.len()];
    for &from in &order.nodes {
        graph.node(from).successors().for_each(|to| predecessors[to as usize].push(from));
    }
    let mut search = Search { regions: vec![0; graph.nodes.len()], seen: vec![NONE; graph.nodes.len()], count: 0 };
    let mut work = vec![(0, order.nodes.clone())];
    while let Some((region, nodes)) = work.pop() {
        for (cycle, mut members) in search.cycles(graph, &predecessors, region, &nodes) {
            let is_inside = |node: NodeId| search.regions.get(node as usize) == Some(&cycle);
            members.sort_unstable_by_key(|&node| order.positions[node as usize]);
            let is_entry = |node: &NodeId| predecessors[*node as usize].iter().any(|&from| !is_inside(from));
            let entries: Vec<NodeId> = members.iter().copied().filter(is_entry).collect();
            if let [header] = entries[..] {
                members.retain(|&node| node != header);
                search.regions[header as usize] = NONE;
            } else {
                let stays = |from, to| is_inside(from) && !order.leads_back(from, to);
                add_header(graph, &mut predecessors, &entries, selector, is_inside, stays);
            }
            work.push((cycle, members));
        }
    }
}

fn add_header(
    graph: &mut Graph,
    predecessors: &mut [Vec<NodeId>],
    entries: &[NodeId],
    selector: Var,
    is_inside: impl Fn(NodeId) -> bool,
    stays: impl Fn(NodeId, NodeId) -> bool,
) {
    let cold = entries.iter().all(|&entry| graph.node(entry).cold);
    let header = match *entries {
        [zero, one] => graph.add_node(&[Inst::Get(selector)], Exit::Branch, &[one, zero], cold),
        _ => graph.add_node(&[Inst::Get(selector)], Exit::Switch, entries, cold),
    };
    let mut sources = Vec::new();
    for &entry in entries {
        let predecessors = &mut predecessors[entry as usize];
        sources.extend(predecessors.extract_if(.., |from| !stays(*from, entry)));
        predecessors.push(header);
    }
    sources.sort_unstable();
    sources.dedup();

    let numbers: FxHashMap<NodeId, u32> = entries.iter().copied().zip(0..).collect();
    // A node that sets the selector serves either the inside or the outside, or it would be an entry itself.
    let mut setters = FxHashMap::default();
    for from in sources {
        let mut node = graph.node(from).clone();
        for target in node.successors_mut() {
            if let Some(&number) = numbers.get(target).filter(|_| !stays(from, *target)) {
                let cold = graph.node(*target).cold;
                let add = || graph.add_node(&[Inst::I32(number), Inst::Set(selector)], Exit::Jump, &[header], cold);
                *target = *setters.entry((number, is_inside(from))).or_insert_with(add);
            }
        }
        graph.nodes[from as usize] = node;
    }
}

/// Kosaraju's search for strongly connected components, in ever smaller regions of the original nodes.
struct Search {
    regions: Vec<u32>,
    seen: Vec<u32>,
    count: u32,
}

impl Search {
    /// Makes a new region of each component that has more than one node.
    fn cycles(
        &mut self,
        graph: &Graph,
        predecessors: &[Vec<NodeId>],
        region: u32,
        nodes: &[NodeId],
    ) -> Vec<(u32, Vec<NodeId>)> {
        let mut postorder = Vec::with_capacity(nodes.len());
        let mut stack: Vec<(NodeId, bool)> = nodes.iter().map(|&node| (node, false)).collect();
        while let Some((node, finished)) = stack.pop() {
            if finished {
                postorder.push(node);
            } else if self.regions.get(node as usize) == Some(&region)
                && std::mem::replace(&mut self.seen[node as usize], region) != region
            {
                stack.push((node, true));
                stack.extend(graph.node(node).successors().map(|to| (to, false)));
            }
        }
        let mut cycles = Vec::new();
        let mut work = Vec::new();
        for &root in postorder.iter().rev() {
            self.count += 1;
            let mut members = Vec::new();
            work.push(root);
            while let Some(node) = work.pop() {
                if self.regions.get(node as usize) == Some(&region) {
                    self.regions[node as usize] = self.count;
                    members.push(node);
                    work.extend(&predecessors[node as usize]);
                }
            }
            cycles.extend((members.len() > 1).then_some((self.count, members)));
        }
        cycles
    }
}

/// Leaves the rest of a long table to a node that its default leads to.
fn split_tables(graph: &mut Graph, selector: Var) {
    let mut id = 0;
    while id < graph.nodes.len() {
        if graph.nodes[id].targets.len() > LONGEST_TABLE {
            let kept = LONGEST_TABLE - 1;
            let rest: Vec<NodeId> = graph.nodes[id].targets.drain(kept..).collect();
            let rebase = [Inst::Get(selector), Inst::I32(kept as u32), Inst::Prim(Prim::I32Sub, cilica_ir::Site::NONE)];
            let next = graph.add_node(&rebase, Exit::Switch, &rest, graph.nodes[id].cold);
            let start = graph.code.len();
            graph.code.extend_from_within(graph.nodes[id].code.clone());
            graph.code.push(Inst::Tee(selector));
            graph.nodes[id].code = start..graph.code.len();
            graph.nodes[id].targets.push(next);
        }
        id += 1;
    }
}
