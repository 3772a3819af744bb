//! What is known of a body's IL whatever the instantiation.

use std::sync::Arc;

use cilica_cil::il::{self, Instr};
use cilica_cil::{Body, ClauseKind};
use cilica_types::{MethodDef, Result};

use super::blocks::Blocks;
use super::regions;
use crate::Frontend;

pub(crate) struct Decoded {
    pub(super) header: Body<'static>,
    pub(super) instrs: Vec<(u32, Instr)>,
    pub(super) blocks: Blocks,
    /// A load of each variable that some filter names.
    pub(super) captured: Vec<Instr>,
}

impl Decoded {
    /// Each filter is imported by itself, so a body that has any is decoded once for all of them.
    pub(super) fn of(front: &Frontend, body: MethodDef, is_filter: bool) -> Result<Arc<Self>> {
        let read = || Self::read(body).map(Arc::new);
        if is_filter { Ok(front.filtered.entry(body).or_try_insert_with(read)?.clone()) } else { read() }
    }

    fn read(body: MethodDef) -> Result<Self> {
        let header = body.assembly().image.method_body(body.rva)?;
        let instrs = il::decode(header.code)?;
        let blocks = Blocks::new(&instrs, header.code.len() as u32, &header.clauses)?;
        regions::check_stack_allocations(&instrs, &header.clauses)?;
        regions::check_filters(&instrs, &header.clauses)?;
        let mut named = Vec::new();
        for clause in &header.clauses {
            if let ClauseKind::Filter(start) = clause.kind {
                let [first, end] =
                    [start, clause.handler.start].map(|offset| instrs.partition_point(|instr| instr.0 < offset));
                named
                    .extend(instrs.get(first..end).unwrap_or_default().iter().filter_map(|(_, instr)| variable(instr)));
            }
        }
        named.sort_unstable();
        named.dedup();
        let load = |(is_local, index)| if is_local { Instr::LdLoc(index) } else { Instr::LdArg(index) };
        Ok(Self { captured: named.into_iter().map(load).collect(), header, instrs, blocks })
    }
}

fn variable(instr: &Instr) -> Option<(bool, u16)> {
    use Instr::*;
    match *instr {
        LdArg(index) | LdArgA(index) | StArg(index) => Some((false, index)),
        LdLoc(index) | LdLocA(index) | StLoc(index) => Some((true, index)),
        _ => None,
    }
}
