//! The back end's own form: stack code over mutable variables, in nodes that start with an empty stack.

use std::ops::Range;

use cilica_ir::analysis::Groups;
use cilica_ir::{Prim, Site, Ty, Value};
use smallvec::SmallVec;

/// A variable until colouring, and a local afterwards. The function's parameters come first.
pub type Var = u32;
pub type NodeId = u32;

pub const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inst {
    Get(Var),
    Set(Var),
    Tee(Var),
    /// Says that the top of the stack is on its way to a `Set` of this variable. It has no encoding.
    Bound(Var),
    Drop,
    Nop,
    I32(u32),
    Prim(Prim, Site),
    /// The opcode and immediates of an IR instruction that cannot throw.
    Op(Value),
    /// A call that can throw.
    Call(Value),
}

/// `Branch`, `Switch` and `Return` take their operands from the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Jump,
    Branch,
    Switch,
    Return,
    Throw,
    Trap,
    /// The code ends with a tail call.
    Gone,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub code: Range<usize>,
    pub exit: Exit,
    pub targets: SmallVec<[NodeId; 2]>,
    /// Where its calls go if they throw. Only a node that has such calls has one.
    pub handler: Option<NodeId>,
    pub cold: bool,
    /// Its code starts with a `Get` of a value that nothing reads later.
    pub starts_with_last_read: bool,
}

impl Node {
    pub fn successors(&self) -> impl Iterator<Item = NodeId> {
        self.targets.iter().copied().chain(self.handler)
    }

    pub fn successors_mut(&mut self) -> impl Iterator<Item = &mut NodeId> {
        self.targets.iter_mut().chain(&mut self.handler)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub ty: Ty,
    /// It shares its local with nothing.
    pub exclusive: bool,
}

/// Node 0 is the entry, and no edge leads to it.
#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub code: Vec<Inst>,
    pub variables: Vec<Variable>,
    pub params: usize,
    /// The variable in which a debugger finds the frame.
    pub frame: Option<Var>,
}

impl Graph {
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn code_of(&self, id: NodeId) -> &[Inst] {
        &self.code[self.node(id).code.clone()]
    }

    pub fn add_variable(&mut self, ty: Ty, exclusive: bool) -> Var {
        self.variables.push(Variable { ty: ty.machine(), exclusive });
        self.variables.len() as Var - 1
    }

    pub fn add_node(&mut self, code: &[Inst], exit: Exit, targets: &[NodeId], cold: bool) -> NodeId {
        let start = self.code.len();
        self.code.extend_from_slice(code);
        self.nodes.push(Node {
            code: start..self.code.len(),
            exit,
            targets: targets.into(),
            handler: None,
            cold,
            starts_with_last_read: false,
        });
        self.nodes.len() as NodeId - 1
    }

    /// For each node, the given nodes that lead to it, once for each edge.
    pub fn predecessors(&self, among: impl Iterator<Item = NodeId>) -> Groups<NodeId> {
        let mut edges = Vec::with_capacity(self.nodes.len() * 2);
        for from in among {
            edges.extend(self.node(from).successors().map(|to| (to, from)));
        }
        Groups::new(self.nodes.len(), &edges)
    }

    /// The reachable nodes in reverse postorder, with handlers and cold nodes as late as they can be.
    pub fn reverse_postorder(&self) -> Vec<NodeId> {
        let mut order = Vec::with_capacity(self.nodes.len());
        let mut seen = vec![false; self.nodes.len()];
        let mut stack = vec![(0, false)];
        while let Some((id, finished)) = stack.pop() {
            if finished {
                order.push(id);
            } else if !std::mem::replace(&mut seen[id as usize], true) {
                stack.push((id, true));
                let node = self.node(id);
                for cold in [false, true] {
                    let targets = node.targets.iter().filter(|&&target| self.node(target).cold == cold);
                    stack.extend(targets.map(|&target| (target, false)));
                }
                stack.extend(node.handler.map(|handler| (handler, false)));
            }
        }
        order.reverse();
        order
    }
}
