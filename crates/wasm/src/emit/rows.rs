//! Under `-g`, notes in a body which statement each instruction comes from.

use cilica_debug::Row;
use cilica_ir::debug::DebugInfo;
use cilica_ir::{Function, Op, Site};
use rustc_hash::FxHashMap;

use super::graph::Inst;
use super::structure::{Label, Token};
use crate::link::Body;

/// What is known of the ways to the end of a construct.
#[derive(Clone, Copy, Default)]
struct Construct {
    /// The statement that leads to all of them.
    dominator: Site,
    /// The statement that they come from, or the dominator if they come from several.
    origin: Option<Site>,
    has_else: bool,
}

pub struct Rows<'a> {
    info: &'a DebugInfo,
    function: &'a Function,
    current: Site,
    constructs: FxHashMap<Label, Construct>,
    /// The open constructs, of which the first `entered` have code.
    open: Vec<Label>,
    entered: usize,
    /// Whether control can reach the end of the bytes.
    falls: bool,
}

impl<'a> Rows<'a> {
    /// The prologue counts as the first statement's, if the function is described.
    pub fn start(info: &'a DebugInfo, function: &'a Function, body: &mut Body) -> Option<Self> {
        let mut insts = function.blocks.values().flat_map(|block| &block.insts);
        insts.find(|&&inst| function.values[inst].site != Site::NONE)?;
        let statements = function.values.values().filter(|value| value.op == Op::Statement);
        let first = statements.filter_map(|value| info.position(value.site)).min_by_key(|position| position.offset);
        body.add_row(0, Row { position: first, is_statement: first.is_some() });
        Some(Self {
            info,
            function,
            current: Site::NONE,
            constructs: FxHashMap::default(),
            open: Vec::new(),
            entered: 0,
            falls: true,
        })
    }

    /// Comes before the first instruction of `code`, which is the rest of a node, is written.
    pub fn note(&mut self, code: &[Inst], body: &mut Body) {
        let is_described = self.function.description.is_some();
        let starts_statement = self.is_statement(code[0]);
        let site = match code[0] {
            Inst::Set(_) | Inst::Tee(_) | Inst::Drop => None,
            _ if starts_statement => self.site(code[0]),
            // An operand belongs to what takes it. The bound keeps a long list of them linear.
            _ => code.iter().take(32).take_while(|&&inst| !self.is_statement(inst)).find_map(|&inst| self.site(inst)),
        };
        // Where nothing is inlined, what lowering adds belongs to the statement around it.
        let Some(site) = site.filter(|&site| site != Site::NONE || !is_described) else { return };
        if std::mem::replace(&mut self.current, site) != site || starts_statement {
            let position = self.info.position(site);
            let is_statement = if is_described { starts_statement } else { position.is_some() };
            body.add_row(body.bytes.len(), Row { position, is_statement });
        }
    }

    /// Comes after a token is written. A debugger also steps on each `end` and `br` that follows a label, so these belong
    /// to the statement that jumped there, not to the one that lies before them.
    pub fn follow(&mut self, tokens: &[Token], index: usize, body: &mut Body) {
        if self.function.description.is_none() {
            return;
        }
        let token = &tokens[index];
        match *token {
            Token::Block | Token::Loop | Token::If(_) => self.open.push(index as Label),
            Token::Br(label) | Token::BrIf(label, _) if tokens[label as usize] != Token::Loop => self.arrive(label),
            Token::BrTable(ref labels) => labels.iter().for_each(|&label| self.arrive(label)),
            Token::Else | Token::End(_) => self.end_arm(tokens, *token == Token::Else, body),
            _ => {}
        }
        if let Token::Code { .. } | Token::If(_) = token {
            for &label in &self.open[std::mem::replace(&mut self.entered, self.open.len())..] {
                self.constructs.entry(label).or_default().dominator = self.current;
            }
        }
        self.falls = !matches!(token, Token::Br(_) | Token::BrTable(_) | Token::Return | Token::Throw | Token::Trap);
    }

    fn arrive(&mut self, label: Label) {
        let construct = self.constructs.entry(label).or_default();
        let is_only = construct.origin.is_none_or(|origin| origin == self.current);
        construct.origin = Some(if is_only { self.current } else { construct.dominator });
    }

    fn end_arm(&mut self, tokens: &[Token], starts_else: bool, body: &mut Body) {
        let Some(&label) = self.open.last() else { return };
        if self.falls {
            self.arrive(label);
        }
        let construct = self.constructs.entry(label).or_default();
        let from_condition =
            matches!(tokens[label as usize], Token::If(_)) && !std::mem::replace(&mut construct.has_else, true);
        let site = construct.origin.filter(|_| !from_condition).unwrap_or(construct.dominator);
        if !starts_else {
            self.open.pop();
            self.entered = self.entered.min(self.open.len());
        }
        if site != Site::NONE && std::mem::replace(&mut self.current, site) != site {
            body.add_row(body.bytes.len(), Row { position: self.info.position(site), is_statement: false });
        }
    }

    fn is_statement(&self, inst: Inst) -> bool {
        matches!(inst, Inst::Op(value) if *self.function.op(value) == Op::Statement)
    }

    /// Constants and variables serve many statements, and have none.
    fn site(&self, inst: Inst) -> Option<Site> {
        match inst {
            Inst::Op(value) if matches!(self.function.op(value), Op::Const(_) | Op::Vector(_) | Op::Symbol(..)) => None,
            Inst::Op(value) | Inst::Call(value) => Some(self.function.values[value].site),
            Inst::Prim(_, site) => Some(site),
            _ => None,
        }
    }
}
