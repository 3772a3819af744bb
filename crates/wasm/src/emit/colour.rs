//! Gives variables locals. Those that a copy joins share one if they can, and others reuse whatever is free.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cilica_ir::Ty;

use super::graph::{Graph, Inst, NONE, Var, Variable};
use super::ranges::Spans;

/// How many locals of each type are searched for gaps. The others are reused only after their last span.
const SEARCHED: usize = 48;

pub struct Colours {
    /// Each variable's local, or `NONE` if it is never live.
    pub of: Vec<Var>,
    pub locals: Vec<Variable>,
}

#[derive(Default)]
struct Pool {
    searched: Vec<Var>,
    by_end: BinaryHeap<Reverse<(u32, Var)>>,
}

impl Pool {
    fn add(&mut self, local: Var, end: u32) {
        if self.searched.len() < SEARCHED {
            self.searched.push(local);
        } else {
            self.by_end.push(Reverse((end, local)));
        }
    }
}

pub fn assign(graph: &Graph, mut spans: Vec<Spans>) -> Colours {
    let mut leaders = coalesce(graph, &mut spans);
    let mut colours = Colours { of: vec![NONE; spans.len()], locals: graph.variables[..graph.params].to_vec() };
    let mut pools: [Pool; Ty::Ref as usize] = Default::default();
    let mut taken: Vec<Spans> = spans[..graph.params].iter_mut().map(std::mem::take).collect();
    for (param, spans) in taken.iter().enumerate() {
        colours.of[param] = param as Var;
        pools[graph.variables[param].ty as usize].add(param as Var, spans.end());
    }

    let mut order: Vec<(u32, usize)> = spans.iter().zip(0..).filter_map(|(s, var)| Some((s.start()?, var))).collect();
    order.sort_unstable();
    for (start, var) in order {
        let own = std::mem::take(&mut spans[var]);
        let pool = &mut pools[graph.variables[var].ty as usize];
        let gap = pool.searched.iter().copied().find(|&local| !taken[local as usize].overlaps(&own));
        let local = gap.unwrap_or_else(|| {
            let local = match pool.by_end.peek() {
                Some(&Reverse((end, local))) if end <= start => {
                    pool.by_end.pop();
                    local
                }
                _ => {
                    colours.locals.push(graph.variables[var]);
                    taken.push(Spans::default());
                    taken.len() as Var - 1
                }
            };
            pool.add(local, own.end());
            local
        });
        taken[local as usize].absorb(own);
        colours.of[var] = local;
    }
    for var in 0..leaders.len() {
        colours.of[var] = colours.of[leader(&mut leaders, var as Var)];
    }
    colours
}

/// The root of a tree in a union-find forest.
pub fn leader(leaders: &mut [Var], var: Var) -> usize {
    let mut var = var as usize;
    while leaders[var] as usize != var {
        leaders[var] = leaders[leaders[var] as usize];
        var = leaders[var] as usize;
    }
    var
}

/// Joins the two sides of each copy unless both are live at once. A class's least variable leads it and has its spans.
fn coalesce(graph: &Graph, spans: &mut [Spans]) -> Vec<Var> {
    let mut copies = Vec::new();
    for (id, node) in (0..).zip(&graph.nodes) {
        let loops_back = node.targets.first().is_some_and(|&target| target <= id);
        for pair in graph.code_of(id).windows(2) {
            if let [Inst::Get(from) | Inst::Tee(from), Inst::Bound(to)] = *pair {
                copies.push(((node.cold, !loops_back), from, to));
            }
        }
    }
    // The copies that run most often get the first chance.
    copies.sort_by_key(|copy| copy.0);
    let mut leaders: Vec<Var> = (0..spans.len() as Var).collect();
    for (_, from, to) in copies {
        let (from, to) = (leader(&mut leaders, from), leader(&mut leaders, to));
        let (least, other) = (from.min(to), from.max(to));
        let exclusive = graph.variables[least].exclusive || graph.variables[other].exclusive;
        if least != other && !exclusive && !spans[least].overlaps(&spans[other]) {
            let absorbed = std::mem::take(&mut spans[other]);
            spans[least].absorb(absorbed);
            leaders[other] = least as Var;
        }
    }
    leaders
}
