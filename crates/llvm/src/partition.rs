//! Splits a program's functions into modules, by rules that depend only on the program.

use std::hash::BuildHasher;

use cilica_ir::analysis::Cfg;
use cilica_ir::{Callee, Definition, EntityRef, EntitySet, Function, Op, Program, SecondaryMap, Symbol};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::names::Names;
use crate::text::{is_fragile_tail_call, is_opaque_call};

/// Sizes count instructions.
const SMALLEST_MODULE: usize = 8_000;
const LARGEST_MODULE: usize = 40_000;
/// Past the smallest size, a module ends once in about this many instructions.
const MEAN_EXCESS: u64 = 8_000;
const LARGEST_BORROWED: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Linkage {
    External,
    Internal,
    /// Another module's, repeated so that it can be inlined.
    Borrowed,
}

pub struct Module {
    pub functions: Vec<(Symbol, Linkage)>,
    /// Those that `opt` must leave as they are.
    pub verbatim: Vec<Symbol>,
}

impl Module {
    /// The part that may be optimised, and the part that may not.
    pub fn divide(&self, verbatim: &EntitySet<Symbol>) -> [Self; 2] {
        let linkage = |own| if own == Linkage::Internal && !verbatim.is_empty() { Linkage::External } else { own };
        let functions = self.functions.iter().map(|&(symbol, own)| (symbol, linkage(own)));
        let parts: (Vec<_>, Vec<_>) = functions.partition(|function| !verbatim.contains(function.0));
        [parts.0, parts.1].map(|functions| Self { functions, verbatim: Vec::new() })
    }
}

#[derive(Default)]
struct Node {
    size: usize,
    has_fragile_tail_call: bool,
    /// Each callee that LLVM may look into, and whether the call is in a cold block.
    calls: Vec<(Symbol, bool)>,
    /// What it names in a way that only the linker resolves.
    mentions: Vec<Symbol>,
}

pub struct CallGraph<'a> {
    program: &'a Program,
    nodes: Vec<Node>,
}

impl<'a> CallGraph<'a> {
    pub fn new(program: &'a Program) -> Self {
        let node = |index| match &program.definitions[Symbol::new(index)] {
            Definition::Function(function) => Node::of(program, Symbol::new(index), function),
            Definition::Data(data) => {
                Node { mentions: data.relocations.iter().map(|to| to.target).collect(), ..Node::default() }
            }
            _ => Node::default(),
        };
        Self { program, nodes: (0..program.definitions.len()).into_par_iter().map(node).collect() }
    }

    pub fn whole(&self) -> Module {
        self.modules(&[self.order()], false).remove(0)
    }

    /// A function's name decides whether a module ends at it, so a change to one module seldom moves the others' ends.
    pub fn split(&self, names: &Names, borrows: bool) -> Vec<Module> {
        let (mut groups, mut group, mut size) = (Vec::new(), Vec::new(), 0);
        for symbol in self.order() {
            let own = self.nodes[symbol.index()].size;
            group.push(symbol);
            size += own;
            let is_chosen = (FxBuildHasher.hash_one(names.of(symbol)) >> 8) % MEAN_EXCESS < own as u64;
            if size >= LARGEST_MODULE || size >= SMALLEST_MODULE && is_chosen {
                groups.push(std::mem::take(&mut group));
                size = 0;
            }
        }
        groups.extend((!group.is_empty()).then_some(group));
        self.modules(&groups, borrows)
    }

    fn is_function(&self, symbol: Symbol) -> bool {
        matches!(self.program.definitions[symbol], Definition::Function(_))
    }

    /// Depth first along calls, so that a function is followed by its callees.
    fn order(&self) -> Vec<Symbol> {
        let (mut order, mut seen) = (Vec::new(), EntitySet::new());
        let mut stack: Vec<Symbol> = self.program.definitions.keys().rev().collect();
        while let Some(symbol) = stack.pop() {
            if self.is_function(symbol) && seen.insert(symbol) {
                order.push(symbol);
                let calls = self.nodes[symbol.index()].calls.iter().rev();
                stack.extend(calls.filter(|call| !call.1).map(|call| call.0));
            }
        }
        order
    }

    fn modules(&self, groups: &[Vec<Symbol>], borrows: bool) -> Vec<Module> {
        let mut homes = SecondaryMap::<Symbol, usize>::new();
        for (home, group) in groups.iter().enumerate() {
            group.iter().for_each(|&symbol| homes[symbol] = home);
        }
        let mut external = EntitySet::new();
        external.extend(self.program.exports.iter().map(|export| export.1));
        external.extend(self.nodes.iter().flat_map(|node| &node.mentions).copied());
        let calls = |symbol: &Symbol| &self.nodes[symbol.index()].calls;
        let mut borrowed = vec![Vec::new(); groups.len()];
        for (home, group) in groups.iter().enumerate() {
            let mut seen = FxHashSet::default();
            for &(callee, is_cold) in group.iter().flat_map(calls).filter(|call| homes[call.0] != home) {
                external.insert(callee);
                if borrows && !is_cold && self.is_worth_borrowing(callee) && seen.insert(callee) {
                    borrowed[home].push((callee, Linkage::Borrowed));
                    external.extend(calls(&callee).iter().map(|call| call.0));
                }
            }
        }
        let own =
            |&symbol: &Symbol| (symbol, if external.contains(symbol) { Linkage::External } else { Linkage::Internal });
        let module = |(group, borrowed): (&Vec<Symbol>, _)| Module {
            functions: group.iter().map(own).chain(borrowed).collect(),
            verbatim: group.iter().copied().filter(|own| self.nodes[own.index()].has_fragile_tail_call).collect(),
        };
        groups.iter().zip(borrowed).map(module).collect()
    }

    fn is_worth_borrowing(&self, symbol: Symbol) -> bool {
        let (facts, node) = (&self.program.facts[symbol], &self.nodes[symbol.index()]);
        node.size <= LARGEST_BORROWED && !node.has_fragile_tail_call && !facts.never_inlined && !facts.never_returns
    }
}

impl Node {
    fn of(program: &Program, symbol: Symbol, function: &Function) -> Self {
        let mut node = Self::default();
        for block in Cfg::new(function).order {
            let data = &function.blocks[block];
            node.size += data.insts.len() + 1;
            for &inst in &data.insts {
                let op = function.op(inst);
                node.has_fragile_tail_call |= matches!(op, Op::Call(call) if is_fragile_tail_call(function, call));
                match op {
                    Op::Symbol(target, _) => node.mentions.push(*target),
                    Op::Call(call) if let Callee::Direct(callee) = call.callee => {
                        if is_opaque_call(&program.facts[symbol], inst, call) {
                            node.mentions.push(callee);
                        } else if matches!(program.definitions[callee], Definition::Function(_)) {
                            node.calls.push((callee, data.cold));
                        }
                    }
                    _ => {}
                }
            }
        }
        node
    }
}
