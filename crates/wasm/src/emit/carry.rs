//! Carries a value on the stack from one node to the next, as a block's result where several paths meet.

use super::graph::{Exit, Graph, Inst, Var};
use super::guard::Guard;
use super::structure::Token;

/// For the token that opens a construct, the local whose value is its result. For an `End`, the local to set to it.
pub type Carried = Vec<Option<Var>>;

/// How the paths to a point end.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Arrival {
    Never,
    Setting(Var),
    Otherwise,
}

struct Carrier<'a> {
    graph: &'a mut Graph,
    tokens: &'a [Token],
    carried: Carried,
    /// For each label, how it is reached, and the latest token that reaches it; `earlier` links to the others.
    labels: Vec<(Arrival, Option<usize>)>,
    earlier: Vec<Option<usize>>,
}

pub fn carry(graph: &mut Graph, tokens: &[Token], guards: &[Guard]) -> Carried {
    let count = tokens.len();
    let (carried, labels, earlier) = (vec![None; count], vec![(Arrival::Never, None); count], vec![None; count]);
    let mut carrier = Carrier { graph, tokens, carried, labels, earlier };
    let mut guards = guards.iter().peekable();
    // The open conditionals, and whether each has had its `else`.
    let mut conditionals: Vec<(usize, bool)> = Vec::new();
    let (mut arrival, mut previous) = (Arrival::Otherwise, 0);
    for (index, token) in tokens.iter().enumerate() {
        // Nothing is carried into or out of a `try_table`.
        if guards.peek().is_some_and(|guard| guard.first == index) {
            arrival = Arrival::Otherwise;
        }
        arrival = match *token {
            Token::Nothing => continue,
            Token::Function | Token::Block | Token::Loop => Arrival::Otherwise,
            Token::Return | Token::Throw | Token::Trap => Arrival::Never,
            Token::If(_) => {
                conditionals.push((index, false));
                Arrival::Otherwise
            }
            Token::Else => {
                if let Some((label, has_else)) = conditionals.last_mut() {
                    carrier.arrive(*label, arrival, previous);
                    *has_else = true;
                }
                Arrival::Otherwise
            }
            Token::End(label) => {
                let label = label as usize;
                let lacks_else = conditionals.pop_if(|open| open.0 == label).is_some_and(|open| !open.1);
                let is_plain = lacks_else || tokens[label] == Token::Loop;
                carrier.arrive(label, if is_plain { Arrival::Otherwise } else { arrival }, previous);
                carrier.end(label, index)
            }
            Token::Br(label) => {
                carrier.arrive(label as usize, arrival, previous);
                Arrival::Never
            }
            Token::BrIf(label, _) => {
                carrier.arrive(label as usize, Arrival::Otherwise, previous);
                Arrival::Otherwise
            }
            Token::BrTable(ref labels) => {
                labels.iter().for_each(|&label| carrier.arrive(label as usize, Arrival::Otherwise, previous));
                Arrival::Never
            }
            Token::Code { node, handler, .. } => {
                handler.into_iter().for_each(|label| carrier.arrive(label as usize, Arrival::Otherwise, previous));
                if let (Arrival::Setting(set), Some(&Inst::Get(read))) = (arrival, carrier.graph.code_of(node).first())
                    && set == read
                    && carrier.graph.node(node).starts_with_last_read
                {
                    carrier.remove_set(previous);
                    carrier.graph.nodes[node as usize].code.start += 1;
                }
                match (carrier.graph.node(node).exit, carrier.graph.code_of(node).last()) {
                    (Exit::Jump, Some(&Inst::Set(local))) => Arrival::Setting(local),
                    (Exit::Gone, _) => Arrival::Never,
                    _ => Arrival::Otherwise,
                }
            }
        };
        previous = index;
        if guards.next_if(|guard| guard.last == index).is_some() {
            arrival = Arrival::Otherwise;
        }
    }
    carrier.carried
}

impl Carrier<'_> {
    fn arrive(&mut self, label: usize, arrival: Arrival, from: usize) {
        let (known, latest) = &mut self.labels[label];
        match arrival {
            Arrival::Never => {}
            Arrival::Setting(_) if *known == Arrival::Never || *known == arrival => {
                (*known, self.earlier[from]) = (arrival, latest.replace(from));
            }
            _ => *known = Arrival::Otherwise,
        }
    }

    /// If every path to a label ends by setting one local, sets it once, after the end.
    fn end(&mut self, label: usize, index: usize) -> Arrival {
        let (Arrival::Setting(local), mut latest) = self.labels[label] else { return Arrival::Otherwise };
        while let Some(from) = latest {
            self.remove_set(from);
            latest = self.earlier[from];
        }
        (self.carried[label], self.carried[index]) = (Some(local), Some(local));
        Arrival::Setting(local)
    }

    fn remove_set(&mut self, index: usize) {
        match self.tokens[index] {
            Token::Code { node, .. } => self.graph.nodes[node as usize].code.end -= 1,
            _ => self.carried[index] = None,
        }
    }
}
