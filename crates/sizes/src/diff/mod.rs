//! Compares two modules' functions by name.

mod report;
mod threshold;

use std::collections::BTreeMap;

pub use threshold::Threshold;

use crate::module::{Function, Module};
use crate::text::ratio;

const FIRST_DASM_NUMBER: usize = 1000;

/// The differences between two modules. It displays as the size report.
#[derive(Debug)]
pub struct Diff<'a> {
    pub base_bytes: u64,
    pub diff_bytes: u64,
    /// In order of name.
    pub changes: Vec<Change<'a>>,
}

/// A function whose size differs, or that only one side has.
#[derive(Debug)]
pub struct Change<'a> {
    pub name: &'a str,
    /// The file name of both disassemblies.
    pub dasm: String,
    pub base: Option<&'a Function>,
    pub diff: Option<&'a Function>,
}

impl Change<'_> {
    pub fn delta(&self) -> i64 {
        size(self.diff) as i64 - size(self.base) as i64
    }

    /// Infinite for a function that the base lacks.
    pub fn relative_delta(&self) -> f64 {
        ratio(self.delta(), size(self.base))
    }

    pub fn is_on_both_sides(&self) -> bool {
        self.base.is_some() && self.diff.is_some()
    }

    pub fn is_improvement(&self) -> bool {
        self.diff.is_none() || self.delta() < 0
    }
}

fn size(function: Option<&Function>) -> u64 {
    function.map_or(0, Function::size)
}

impl<'a> Diff<'a> {
    pub fn new(base: &'a Module, diff: &'a Module) -> Self {
        let mut by_name: BTreeMap<&str, [Vec<&Function>; 2]> = BTreeMap::new();
        for (side, module) in [base, diff].into_iter().enumerate() {
            for function in &module.functions {
                by_name.entry(&function.name).or_default()[side].push(function);
            }
        }
        let mut changes = Vec::new();
        for (name, namesakes) in by_name {
            let [base, diff] = without_equal_sizes(namesakes);
            for index in 0..base.len().max(diff.len()) {
                let dasm = format!("{}.dasm", FIRST_DASM_NUMBER + changes.len());
                changes.push(Change { name, dasm, base: base.get(index).copied(), diff: diff.get(index).copied() });
            }
        }
        Diff { base_bytes: base.code_size(), diff_bytes: diff.code_size(), changes }
    }

    pub fn delta(&self) -> i64 {
        self.diff_bytes as i64 - self.base_bytes as i64
    }

    pub fn relative_delta(&self) -> f64 {
        ratio(self.delta(), self.base_bytes)
    }

    /// A function on one side only adds nothing to the sum, but counts in the divisor.
    pub fn average_relative_delta(&self) -> f64 {
        let on_both_sides = self.changes.iter().filter(|change| change.is_on_both_sides());
        let sum: f64 = on_both_sides.map(Change::relative_delta).sum();
        if sum == 0.0 { 0.0 } else { sum / self.changes.len() as f64 }
    }

    pub fn improved(&self) -> usize {
        self.changes.iter().filter(|change| change.is_improvement()).count()
    }

    pub fn regressed(&self) -> usize {
        self.changes.len() - self.improved()
    }
}

/// Drops pairs of equal size from functions that share a name, so that reordering them is no change.
/// The rest come largest first.
fn without_equal_sizes(mut sides: [Vec<&Function>; 2]) -> [Vec<&Function>; 2] {
    sides.iter_mut().for_each(|side| side.sort_by_key(|function| function.size()));
    let mut changed = [Vec::new(), Vec::new()];
    loop {
        match sides.each_ref().map(|side| side.last().map(|function| function.size())) {
            [None, None] => return changed,
            [base, diff] if base == diff => sides.iter_mut().for_each(|side| side.truncate(side.len() - 1)),
            [base, diff] => {
                let larger = usize::from(diff > base);
                changed[larger].extend(sides[larger].pop());
            }
        }
    }
}
