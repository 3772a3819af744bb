//! Splits IL into basic blocks.

use std::ops::Range;

use cilica_cil::il::Instr;
use cilica_cil::{Clause, ClauseKind};
use cilica_types::Result;

use crate::emit::invalid;

pub(super) struct Blocks {
    /// Each block's offset and first instruction, and then the end of the code.
    starts: Vec<(u32, usize)>,
    /// How many edges can reach each block.
    edges: Vec<u32>,
}

fn falls_through(instr: &Instr) -> bool {
    use Instr::*;
    !matches!(instr, Br(_) | Leave(_) | Ret | Jmp(_) | Throw | Rethrow | EndFinally | EndFilter)
}

impl Blocks {
    pub fn new(instrs: &[(u32, Instr)], size: u32, clauses: &[Clause]) -> Result<Self> {
        // Each offset that starts a block, and whether it is listed for an edge.
        let mut marks = vec![(0, true), (size, false)];
        for (index, (_, instr)) in instrs.iter().enumerate() {
            marks.extend(instr.targets().iter().map(|&target| (target, true)));
            if !instr.targets().is_empty() || !falls_through(instr) {
                marks.extend(instrs.get(index + 1).map(|next| (next.0, false)));
            }
        }
        for Clause { kind, protected, handler } in clauses {
            marks.extend([protected.start, protected.end, handler.end].map(|offset| (offset, false)));
            // A `finally` is entered from every way out of its region.
            marks.extend([(handler.start, true); 2].into_iter().take(if *kind == ClauseKind::Finally { 2 } else { 1 }));
            if let ClauseKind::Filter(start) = kind {
                marks.push((*start, true));
            }
        }
        marks.sort_unstable();
        let mut blocks = Self { starts: Vec::new(), edges: Vec::new() };
        for group in marks.chunk_by(|left, right| left.0 == right.0) {
            let offset = group[0].0;
            let first = instrs.partition_point(|instr| instr.0 < offset);
            if instrs.get(first).map_or(size, |instr| instr.0) != offset {
                return Err(invalid("a region starts or ends inside an instruction"));
            }
            let falls_in = first > 0 && falls_through(&instrs[first - 1].1);
            blocks.starts.push((offset, first));
            blocks.edges.push(group.iter().filter(|mark| mark.1).count() as u32 + u32::from(falls_in));
        }
        if instrs.is_empty() { Err(invalid("a method has no instructions")) } else { Ok(blocks) }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The block that starts at an offset, or [`Self::len`] for the end of the code.
    pub fn at(&self, offset: u32) -> usize {
        self.starts.partition_point(|start| start.0 < offset)
    }

    pub fn span(&self, offsets: &Range<u32>) -> Range<usize> {
        self.at(offsets.start)..self.at(offsets.end)
    }

    /// The blocks of a clause's filter.
    pub fn filter(&self, clause: &Clause) -> Result<Range<usize>> {
        match clause.kind {
            ClauseKind::Filter(start) if start < clause.handler.start => Ok(self.span(&(start..clause.handler.start))),
            _ => Err(invalid("a filter does not come before its handler")),
        }
    }

    pub fn instrs(&self, block: usize) -> Range<usize> {
        self.starts[block].1..self.starts[block + 1].1
    }

    pub fn is_merge(&self, block: usize) -> bool {
        self.edges[block] > 1
    }
}
