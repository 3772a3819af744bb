//! Where each variable is live, as ranges of positions in the code. Dead stores are removed on the way.

use cilica_ir::analysis::Groups;
use smallvec::{SmallVec, smallvec};

use super::graph::{Graph, Inst, NONE, NodeId, Var};

/// Sorted, disjoint, half-open spans. An instruction's position is its index plus 1; at 0 the parameters arrive.
#[derive(Clone, Default)]
pub struct Spans(SmallVec<[(u32, u32); 2]>);

impl Spans {
    pub fn start(&self) -> Option<u32> {
        self.0.first().map(|span| span.0)
    }

    pub fn end(&self) -> u32 {
        self.0.last().map_or(0, |span| span.1)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let (short, long) = if self.0.len() < other.0.len() { (&self.0, &other.0) } else { (&other.0, &self.0) };
        short.iter().any(|span| long.get(long.partition_point(|other| other.1 <= span.0)).is_some_and(|o| o.0 < span.1))
    }

    /// Adds spans that do not overlap these.
    pub fn absorb(&mut self, mut other: Self) {
        if self.0.len() < other.0.len() {
            std::mem::swap(self, &mut other);
        }
        // Merging from the back touches only what lies after the first new span.
        let mut kept = self.0.len();
        self.0.extend_from_slice(&other.0);
        for (before, &span) in other.0.iter().enumerate().rev() {
            let place = self.0[..kept].partition_point(|own| own.0 < span.0);
            self.0.copy_within(place..kept, place + before + 1);
            self.0[place + before] = span;
            kept = place;
        }
    }
}

#[derive(Clone, Copy)]
struct Mention {
    position: u32,
    node: NodeId,
    writes: bool,
}

/// For each fact about a node, the last variable of which it was true.
#[derive(Clone, Copy)]
struct Marks {
    mentioned: Var,
    written: Var,
    written_before_calls: Var,
    live_in: Var,
    live_out: Var,
    live_in_handler: Var,
}

struct Walk {
    predecessors: Groups<NodeId>,
    /// The positions of the calls that have a handler, and each node's first.
    calls: Vec<u32>,
    first_calls: Vec<u32>,
    marks: Vec<Marks>,
    live_in: Vec<NodeId>,
    spans: Vec<(u32, u32)>,
    /// How many more edges may be followed. After that, a variable that lives long is taken to live everywhere.
    budget: usize,
}

const SHORT_WALK: usize = 64;

pub fn compute(graph: &mut Graph) -> Vec<Spans> {
    let (mut mentions, mut calls) = (Vec::with_capacity(graph.code.len()), Vec::new());
    let mut first_calls = vec![NONE; graph.nodes.len()];
    for (node, data) in (0..).zip(&graph.nodes) {
        for (position, inst) in (data.code.start as u32 + 1..).zip(graph.code_of(node)) {
            match *inst {
                Inst::Get(var) => mentions.push((var, Mention { position, node, writes: false })),
                Inst::Set(var) | Inst::Tee(var) => mentions.push((var, Mention { position, node, writes: true })),
                Inst::Call(_) if data.handler.is_some() => {
                    calls.push(position);
                    first_calls[node as usize] = first_calls[node as usize].min(position);
                }
                _ => {}
            }
        }
    }
    let mentions = Groups::new(graph.variables.len(), &mentions);
    let unmarked = Marks {
        mentioned: NONE,
        written: NONE,
        written_before_calls: NONE,
        live_in: NONE,
        live_out: NONE,
        live_in_handler: NONE,
    };
    let mut walk = Walk {
        predecessors: graph.predecessors(0..graph.nodes.len() as NodeId),
        calls,
        first_calls,
        marks: vec![unmarked; graph.nodes.len()],
        live_in: Vec::new(),
        spans: Vec::new(),
        budget: 100_000 + 32 * graph.code.len(),
    };
    let mut all = Vec::with_capacity(graph.variables.len());
    for var in 0..graph.variables.len() as Var {
        let mentions = mentions.get(var as usize);
        all.push(if !graph.variables[var as usize].exclusive && walk.spread(graph, var, mentions) {
            walk.spans(graph, var, mentions)
        } else {
            Spans(smallvec![(0, NONE)])
        });
    }
    all
}

impl Walk {
    /// Marks the nodes around which a variable is live. False if that takes too long.
    fn spread(&mut self, graph: &Graph, var: Var, mentions: &[Mention]) -> bool {
        self.live_in.clear();
        for mention in mentions {
            let marks = &mut self.marks[mention.node as usize];
            if std::mem::replace(&mut marks.mentioned, var) != var && !mention.writes {
                marks.live_in = var;
                self.live_in.push(mention.node);
            }
            if mention.writes {
                marks.written = var;
                if mention.position < self.first_calls[mention.node as usize] {
                    marks.written_before_calls = var;
                }
            }
        }
        let mut allowance = self.budget + SHORT_WALK + 2 * mentions.len();
        let mut next = 0;
        while let Some(&node) = self.live_in.get(next) {
            next += 1;
            let predecessors = self.predecessors.get(node as usize);
            self.budget = self.budget.saturating_sub(predecessors.len());
            let Some(left) = allowance.checked_sub(predecessors.len()) else { return false };
            allowance = left;
            for &from in predecessors {
                let (marks, data) = (&mut self.marks[from as usize], graph.node(from));
                let mut passes_through = false;
                if data.handler == Some(node) {
                    marks.live_in_handler = var;
                    passes_through = marks.written_before_calls != var;
                }
                // Only an unwind is a plain edge to a handler, and it is then the node's one edge.
                if data.handler != Some(node) || data.targets.first() == Some(&node) {
                    marks.live_out = var;
                    passes_through |= marks.written != var;
                }
                if passes_through && std::mem::replace(&mut marks.live_in, var) != var {
                    self.live_in.push(from);
                }
            }
        }
        true
    }

    fn spans(&mut self, graph: &mut Graph, var: Var, mentions: &[Mention]) -> Spans {
        self.spans.clear();
        if (var as usize) < graph.params {
            self.spans.push((0, 1));
        }
        for index in 0..self.live_in.len() {
            let node = self.live_in[index];
            if self.marks[node as usize].mentioned != var {
                self.cross(graph, var, node, &[]);
            }
        }
        for mentions in mentions.chunk_by(|a, b| a.node == b.node) {
            self.cross(graph, var, mentions[0].node, mentions);
        }
        self.spans.sort_unstable();
        self.spans.dedup_by(|next, span| {
            let touches = next.0 == span.1;
            if touches {
                span.1 = next.1;
            }
            touches
        });
        Spans(self.spans.as_slice().into())
    }

    /// Finds a variable's spans in one node, backwards.
    fn cross(&mut self, graph: &mut Graph, var: Var, node: NodeId, mentions: &[Mention]) {
        let marks = self.marks[node as usize];
        let code = &graph.node(node).code;
        let (first, mut limit) = (code.start as u32 + 1, code.end as u32 + 1);
        let mut end = (marks.live_out == var).then_some(limit);
        // The handler reads the variable at the last call between a write and the next.
        let handler_end = |start: u32, limit: u32| {
            let calls = if marks.live_in_handler == var { &self.calls[..] } else { &[] };
            calls[..calls.partition_point(|&call| call < limit)].last().filter(|&&call| call >= start).map(|c| c + 1)
        };
        for mention in mentions.iter().rev() {
            if !mention.writes {
                if mention.position == first && end.or(handler_end(first, limit)).is_none() {
                    graph.nodes[node as usize].starts_with_last_read = true;
                }
                end = end.or(Some(mention.position + 1));
                continue;
            }
            match end.take().max(handler_end(mention.position, limit)) {
                Some(end) => self.spans.push((mention.position, end)),
                None => {
                    let inst = &mut graph.code[mention.position as usize - 1];
                    *inst = if matches!(inst, Inst::Tee(_)) { Inst::Nop } else { Inst::Drop };
                }
            }
            limit = mention.position;
        }
        self.spans.extend(end.max(handler_end(first, limit)).filter(|&end| end > first).map(|end| (first, end)));
    }
}
