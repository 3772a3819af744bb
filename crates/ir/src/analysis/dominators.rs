//! Dominance, by Lengauer and Tarjan's algorithm.

use super::{Cfg, Groups};
use crate::{Block, EntityRef, Function};

const NONE: u32 = u32::MAX;

/// Dominance in any graph whose nodes are numbered from its root, 0.
pub struct DominatorTree {
    parents: Vec<u32>,
    /// Each node's pre-order number in the tree, and the size of its subtree.
    spans: Vec<(u32, u32)>,
}

impl DominatorTree {
    pub fn new(nodes: usize, edges: &[(u32, u32)]) -> Self {
        let search = Search::new(nodes, edges);
        let idoms = search.immediate_dominators(edges);
        let mut sizes = vec![1; idoms.len()];
        for number in (1..idoms.len()).rev() {
            sizes[idoms[number] as usize] += sizes[number];
        }
        let mut tree = Self { parents: vec![NONE; nodes], spans: vec![(NONE, 0); nodes] };
        tree.spans[0] = (0, sizes[0]);
        // Once a node has its span, its size is replaced by the first number that no child has taken.
        sizes[0] = 1;
        for (number, &node) in search.nodes.iter().enumerate().skip(1) {
            let idom = idoms[number] as usize;
            let (start, size) = (sizes[idom], sizes[number]);
            tree.parents[node as usize] = search.nodes[idom];
            tree.spans[node as usize] = (start, size);
            sizes[idom] += size;
            sizes[number] = start + 1;
        }
        tree
    }

    pub fn parent(&self, node: u32) -> Option<u32> {
        self.parents.get(node as usize).copied().filter(|&parent| parent != NONE)
    }

    /// A reachable node dominates itself. An unreachable one takes no part.
    pub fn dominates(&self, a: u32, b: u32) -> bool {
        match (self.spans.get(a as usize), self.spans.get(b as usize)) {
            (Some(&(start, size)), Some(&(number, _))) => number.wrapping_sub(start) < size,
            _ => false,
        }
    }
}

/// A depth-first search, which numbers nodes in pre-order.
struct Search {
    numbers: Vec<u32>,
    nodes: Vec<u32>,
    parents: Vec<u32>,
}

impl Search {
    fn new(nodes: usize, edges: &[(u32, u32)]) -> Self {
        let successors = Groups::new(nodes, edges);
        let mut search =
            Self { numbers: vec![NONE; nodes], nodes: Vec::with_capacity(nodes), parents: Vec::with_capacity(nodes) };
        let mut stack = vec![(0, 0)];
        while let Some((node, parent)) = stack.pop() {
            if search.numbers[node as usize] == NONE {
                let number = search.nodes.len() as u32;
                search.numbers[node as usize] = number;
                search.nodes.push(node);
                search.parents.push(parent);
                stack.extend(successors.get(node as usize).iter().map(|&next| (next, number)));
            }
        }
        search
    }

    /// In terms of the search's numbers.
    fn immediate_dominators(&self, edges: &[(u32, u32)]) -> Vec<u32> {
        let count = self.nodes.len();
        let reversed = edges.iter().map(|&(from, to)| (self.numbers[to as usize], self.numbers[from as usize]));
        let predecessors = Groups::new(count, &reversed.filter(|&(_, from)| from != NONE).collect::<Vec<_>>());
        let identity: Vec<u32> = (0..count as u32).collect();
        let mut forest =
            Forest { ancestors: vec![NONE; count], labels: identity.clone(), semis: identity, path: Vec::new() };
        let mut idoms = vec![0; count];
        // For each node, a linked list of those whose semidominator it is.
        let (mut heads, mut links) = (vec![NONE; count], vec![NONE; count]);
        for node in (1..count).rev() {
            for &from in predecessors.get(node) {
                let least = forest.least(from);
                forest.semis[node] = forest.semis[node].min(forest.semis[least as usize]);
            }
            links[node] = std::mem::replace(&mut heads[forest.semis[node] as usize], node as u32);
            let parent = self.parents[node];
            forest.ancestors[node] = parent;
            let mut waiting = std::mem::replace(&mut heads[parent as usize], NONE);
            while waiting != NONE {
                let least = forest.least(waiting);
                idoms[waiting as usize] = if forest.semis[least as usize] < parent { least } else { parent };
                waiting = links[waiting as usize];
            }
        }
        for node in 1..count {
            if idoms[node] != forest.semis[node] {
                idoms[node] = idoms[idoms[node] as usize];
            }
        }
        idoms
    }
}

struct Forest {
    ancestors: Vec<u32>,
    labels: Vec<u32>,
    semis: Vec<u32>,
    path: Vec<usize>,
}

impl Forest {
    /// The node with the least semidominator on the path from this one up to, but without, its root.
    fn least(&mut self, node: u32) -> u32 {
        let mut step = node as usize;
        while self.ancestors[step] != NONE && self.ancestors[self.ancestors[step] as usize] != NONE {
            self.path.push(step);
            step = self.ancestors[step] as usize;
        }
        while let Some(step) = self.path.pop() {
            let ancestor = self.ancestors[step] as usize;
            if self.semis[self.labels[ancestor] as usize] < self.semis[self.labels[step] as usize] {
                self.labels[step] = self.labels[ancestor];
            }
            self.ancestors[step] = self.ancestors[ancestor];
        }
        self.labels[node as usize]
    }
}

/// Dominance among blocks. An exceptional edge leaves from before its block, so a handler's immediate dominator
/// strictly dominates every block that it handles.
pub struct Dominators {
    /// Its nodes are the blocks, and then the doors.
    tree: DominatorTree,
    /// The node at which a block is entered: for one with a handler, an extra node from which that edge leaves.
    doors: Vec<u32>,
    idoms: Vec<Option<Block>>,
    children: Groups<Block>,
}

impl Dominators {
    pub fn new(function: &Function, cfg: &Cfg) -> Self {
        let blocks = function.blocks.len();
        let mut doors: Vec<u32> = (0..blocks as u32).collect();
        let mut owners = Vec::new();
        for &block in cfg.order.iter().filter(|&&block| function.blocks[block].handler.is_some()) {
            doors[block.index()] = (blocks + owners.len()) as u32;
            owners.push(block);
        }
        let mut edges = Vec::with_capacity(cfg.order.len() * 2);
        for &block in &cfg.order {
            let data = &function.blocks[block];
            edges.extend(data.terminator.edges().iter().map(|edge| (block.as_u32(), doors[edge.target.index()])));
            if let Some(handler) = data.handler {
                edges.extend([(doors[block.index()], block.as_u32()), (doors[block.index()], doors[handler.index()])]);
            }
        }
        let tree = DominatorTree::new(blocks + owners.len(), &edges);

        let mut idoms = vec![None; blocks];
        let mut pairs = Vec::with_capacity(cfg.order.len());
        for &block in &cfg.order {
            idoms[block.index()] =
                tree.parent(doors[block.index()]).and_then(|parent| match (parent as usize).checked_sub(blocks) {
                    Some(door) => idoms[owners[door].index()],
                    None => Some(Block::from_u32(parent)),
                });
            pairs.extend(idoms[block.index()].map(|idom| (idom.as_u32(), block)));
        }
        Self { tree, doors, idoms, children: Groups::new(blocks, &pairs) }
    }

    pub fn idom(&self, block: Block) -> Option<Block> {
        self.idoms.get(block.index()).copied().flatten()
    }

    /// Whether `a` is `b`, or has run to its end whenever `b` starts. False if either is unreachable.
    pub fn dominates(&self, a: Block, b: Block) -> bool {
        a.index().max(b.index()) < self.doors.len() && self.tree.dominates(a.as_u32(), b.as_u32())
    }

    /// Whether `a` has at least started whenever `b` starts.
    pub fn starts_before(&self, a: Block, b: Block) -> bool {
        self.tree.dominates(self.doors[a.index()], self.doors[b.index()])
    }

    /// The blocks that this one immediately dominates, in reverse postorder.
    pub fn children(&self, block: Block) -> &[Block] {
        self.children.get(block.index())
    }
}
