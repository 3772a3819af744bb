//! Places `try_table`s. One covers as long a run of code as it can without covering a throw that goes elsewhere.

use super::graph::{Graph, Inst};
use super::structure::{Label, Token};

/// A `try_table` around the tokens `first..=last`.
pub struct Guard {
    pub first: usize,
    pub last: usize,
    pub handler: Label,
}

/// Where the throws in some code go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Throws {
    Nowhere,
    To(Label),
    Variously,
}

impl Throws {
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nowhere, only) | (only, Self::Nowhere) => only,
            _ if self == other => self,
            _ => Self::Variously,
        }
    }
}

pub fn place(graph: &Graph, tokens: &[Token]) -> Vec<Guard> {
    let mut guards: Vec<Guard> = Vec::new();
    if !tokens.iter().any(|token| matches!(token, Token::Code { handler: Some(_), .. })) {
        return guards;
    }
    let statements = statements(graph, tokens);
    // Whether the last guard can still grow.
    let mut is_open = false;
    let mut first = 1;
    while let Some(token) = tokens.get(first) {
        let (mut last, throws) = statements[first];
        match throws {
            Throws::Nowhere => is_open &= !matches!(token, Token::Else | Token::End(_)),
            Throws::To(handler) if (handler as usize) < first => {
                match guards.last_mut().filter(|guard| is_open && guard.handler == handler) {
                    Some(guard) => guard.last = last,
                    None => guards.push(Guard { first, last, handler }),
                }
                is_open = true;
            }
            _ => {
                // Look inside. The condition of an `if` is then guarded alone.
                if let Token::Code { handler: Some(handler), .. } = *token {
                    match guards.last_mut().filter(|guard| is_open && guard.handler == handler) {
                        Some(guard) => guard.last = first,
                        None => guards.push(Guard { first, last: first, handler }),
                    }
                }
                last = first + usize::from(matches!(tokens.get(first + 1), Some(Token::If(_))));
                is_open = false;
            }
        }
        first = last + 1;
    }
    guards
}

/// For each token, the last one of the statement that starts there, and that statement's throws. A statement is a whole
/// construct, or code together with whatever takes its operands.
fn statements(graph: &Graph, tokens: &[Token]) -> Vec<(usize, Throws)> {
    let mut statements = vec![(0, Throws::Nowhere); tokens.len()];
    let mut open: Vec<(usize, Throws)> = Vec::new();
    for (index, token) in tokens.iter().enumerate().rev() {
        let own = match *token {
            Token::Code { handler: Some(handler), .. } => Throws::To(handler),
            Token::Code { node, .. } if graph.code_of(node).iter().any(|inst| matches!(inst, Inst::Call(_))) => {
                Throws::Variously
            }
            Token::Throw => Throws::Variously,
            _ => Throws::Nowhere,
        };
        statements[index] = match (token, tokens.get(index + 1)) {
            (Token::Block | Token::Loop | Token::If(_), _) => open.pop().unwrap_or((index, own)),
            (Token::Code { .. }, Some(Token::If(_) | Token::BrIf(..) | Token::BrTable(_) | Token::Return)) => {
                (statements[index + 1].0, statements[index + 1].1.and(own))
            }
            _ => (index, own),
        };
        if let Token::End(_) = token {
            open.push((index, Throws::Nowhere));
        } else if let Some(outer) = open.last_mut() {
            outer.1 = outer.1.and(statements[index].1);
        }
    }
    statements
}
