//! Writes a shaped graph as nested blocks, loops and conditionals, after Ramsey's "Beyond Relooper".

use super::graph::{Exit, Graph, Inst, NONE, NodeId};
use super::select::inverse;
use super::shape::Shape;

/// The index of the token that opens a construct. The function's own is 0.
pub type Label = u32;

/// Whether a condition is expected to hold.
pub type Hint = Option<bool>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Function,
    Block,
    Loop,
    If(Hint),
    Else,
    End(Label),
    /// A node's code, perhaps followed by `i32.eqz`, and where its calls go if they throw.
    Code {
        node: NodeId,
        negated: bool,
        handler: Option<Label>,
    },
    Br(Label),
    BrIf(Label, Hint),
    BrTable(Box<[Label]>),
    Return,
    Throw,
    Trap,
    /// The place of a block that no branch needs.
    Nothing,
}

enum Task {
    /// Writes a node and what it owns. Running off the end of that leads to `next`.
    Tree {
        node: NodeId,
        next: NodeId,
    },
    End(Label),
    /// Ends an arm of a conditional, which has stood for `next` in place of `outer`, and starts the other if any.
    Arm {
        label: Label,
        other: Option<NodeId>,
        next: NodeId,
        outer: Label,
    },
}

struct Writer<'a> {
    graph: &'a mut Graph,
    shape: &'a Shape,
    tokens: Vec<Token>,
    tasks: Vec<Task>,
    /// For each node, its own label, and the nearest that leads to it. Within a loop, its header has the loop's.
    labels: Vec<(Label, Label)>,
    is_targeted: Vec<bool>,
    /// Whether control can reach the end of the tokens.
    falls: bool,
    /// What running off the end of the function stands for.
    end: NodeId,
}

pub fn arrange(graph: &mut Graph, shape: &Shape) -> Vec<Token> {
    let count = graph.nodes.len();
    let end = shape.bare_return.unwrap_or(count as NodeId);
    let mut writer = Writer {
        graph,
        shape,
        tokens: Vec::with_capacity(count * 3),
        tasks: vec![Task::Tree { node: 0, next: end }],
        labels: vec![(NONE, NONE); count + 1],
        is_targeted: Vec::new(),
        falls: true,
        end,
    };
    writer.open(Token::Function, end);
    while let Some(task) = writer.tasks.pop() {
        match task {
            Task::Tree { node, next } => writer.tree(node, next),
            Task::End(label) => writer.close(label),
            Task::Arm { label, other, next, outer } => writer.end_arm(label, other, next, outer),
        }
    }
    writer.tokens
}

impl Writer<'_> {
    fn open(&mut self, token: Token, target: NodeId) -> Label {
        let label = self.tokens.len() as Label;
        self.tokens.push(token);
        self.is_targeted.resize(self.tokens.len(), false);
        self.labels[target as usize] = (label, label);
        label
    }

    fn close(&mut self, label: Label) {
        if self.tokens[label as usize] != Token::Nothing {
            self.falls |= self.tokens[label as usize] != Token::Loop;
            self.tokens.push(Token::End(label));
        }
    }

    fn target(&mut self, label: Label) -> Label {
        self.is_targeted[label as usize] = true;
        if self.tokens[label as usize] == Token::Nothing {
            self.tokens[label as usize] = Token::Block;
        }
        label
    }

    fn label(&mut self, node: NodeId) -> Label {
        self.target(self.labels[node as usize].1)
    }

    /// Opens a block for each follower, and gives the node that comes first after them.
    fn follow(&mut self, followers: &[NodeId], mut next: NodeId) -> NodeId {
        for &node in followers.iter().rev() {
            let label = self.open(Token::Nothing, node);
            self.tasks.extend([Task::Tree { node, next }, Task::End(label)]);
            next = node;
        }
        next
    }

    fn tree(&mut self, id: NodeId, next: NodeId) {
        let mut next = self.follow(self.shape.outer_followers(id), next);
        if self.shape.is_header[id as usize] {
            let label = self.open(Token::Loop, id);
            self.tasks.push(Task::End(label));
        }
        next = self.follow(self.shape.inner_followers(id), next);
        let handler = self.graph.node(id).handler.map(|handler| self.target(self.labels[handler as usize].0));
        self.tokens.push(Token::Code { node: id, negated: false, handler });
        self.falls = false;
        let node = self.graph.node(id);
        match node.exit {
            Exit::Jump => self.go(node.targets[0], next),
            Exit::Branch => self.branch(id, next),
            Exit::Switch => {
                let labels = node.targets.clone().into_iter().map(|target| self.label(target)).collect();
                self.tokens.push(Token::BrTable(labels));
            }
            Exit::Return if self.shape.returns_nothing => self.go(self.end, next),
            Exit::Return => self.tokens.push(Token::Return),
            Exit::Throw => self.tokens.push(Token::Throw),
            Exit::Trap => self.tokens.push(Token::Trap),
            Exit::Gone => {}
        }
    }

    /// An inline node has no label until it is written, and is then reached only by edges that lead back.
    fn is_inline(&self, node: NodeId) -> bool {
        node != self.end && self.shape.is_inline[node as usize] && self.labels[node as usize].0 == NONE
    }

    fn go(&mut self, node: NodeId, next: NodeId) {
        if self.is_inline(node) {
            self.tasks.push(Task::Tree { node, next });
        } else if node == next {
            self.falls = true;
        } else if node == self.end {
            self.tokens.push(Token::Return);
        } else {
            let label = self.label(node);
            self.tokens.push(Token::Br(label));
        }
    }

    fn branch(&mut self, id: NodeId, next: NodeId) {
        let targets = [0, 1].map(|side| self.graph.node(id).targets[side]);
        let cold = targets.map(|target| self.graph.node(target).cold);
        let inverse = self.graph.code_of(id).last().copied().and_then(inverse);
        let next_has_label = self.tokens[self.labels[next as usize].1 as usize] != Token::Nothing;
        // The side that the condition selects, and whether by `if` or by `br_if`.
        let (side, by_if) = match targets.map(|target| self.is_inline(target)) {
            [false, false] => (usize::from(targets[0] == next), false),
            [true, true] if cold[0] != cold[1] => (usize::from(cold[1]), true),
            [true, true] => {
                let is_lighter = self.shape.weights[targets[1] as usize] < self.shape.weights[targets[0] as usize];
                let ends = |side: usize| self.graph.node(targets[side]).targets.is_empty();
                (
                    usize::from(if ends(0) == ends(1) {
                        is_lighter && inverse.is_some()
                    } else {
                        ends(1) && (is_lighter || inverse.is_some())
                    }),
                    true,
                )
            }
            [first_is_inline, _] => {
                let labelled = usize::from(first_is_inline);
                if targets[labelled] == next && !next_has_label { (1 - labelled, true) } else { (labelled, false) }
            }
        };
        if side == 1 {
            self.negate(id, inverse);
        }
        let hint = (cold[0] != cold[1] && !self.graph.node(id).cold).then_some(!cold[side]);
        let (chosen, other) = (targets[side], targets[1 - side]);
        if by_if {
            let (own, outer) = self.labels[next as usize];
            let label = self.open(Token::If(hint), next);
            self.labels[next as usize].0 = own;
            let other = self.is_inline(other).then_some(other);
            self.tasks.extend([Task::Arm { label, other, next, outer }, Task::Tree { node: chosen, next }]);
        } else {
            let label = self.label(chosen);
            self.tokens.push(Token::BrIf(label, hint));
            self.go(other, next);
        }
    }

    fn negate(&mut self, id: NodeId, inverse: Option<Inst>) {
        let last = self.graph.node(id).code.end - 1;
        match (inverse, self.tokens.last_mut()) {
            (Some(inverse), _) => self.graph.code[last] = inverse,
            (None, Some(Token::Code { negated, .. })) => *negated = true,
            (None, _) => unreachable!("a condition is the last token"),
        }
    }

    fn end_arm(&mut self, label: Label, other: Option<NodeId>, next: NodeId, outer: Label) {
        match other {
            Some(node) if self.falls || self.is_targeted[label as usize] => {
                self.tokens.push(Token::Else);
                self.tasks.extend([Task::Arm { label, other: None, next, outer }, Task::Tree { node, next }]);
            }
            _ => {
                self.close(label);
                self.labels[next as usize].1 = outer;
                self.tasks.extend(other.map(|node| Task::Tree { node, next }));
            }
        }
    }
}
