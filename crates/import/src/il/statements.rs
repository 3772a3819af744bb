//! Under `-g`, tells which statement each instruction belongs to.

use cilica_cil::il::Instr;
use cilica_ir::{Op, Site};

use super::Importer;

impl Importer<'_, '_> {
    pub(super) fn has_tail_call(&self) -> bool {
        self.instrs.iter().any(|(_, instr)| matches!(instr, Instr::Tail | Instr::Jmp(_)))
    }

    /// Comes before each instruction is read. A block starts with no site.
    pub(super) fn locate(&mut self, offset: u32, instr: &Instr) {
        let Some(run) = self.source.as_ref().and_then(|source| source.run_at(offset)) else { return };
        if std::mem::replace(&mut self.emit.function.site, run.site) == run.site {
            return;
        }
        let starts_here = run.is_statement && run.position.offset == offset;
        // Nothing may come between a tail call and its return.
        if starts_here && self.emit.function.description.is_some() && !(*instr == Instr::Ret && self.has_tail_call()) {
            self.emit.effect(Op::Statement);
        }
        self.note_position(run.position);
    }

    pub(super) fn forget_site(&mut self) {
        self.emit.function.site = Site::NONE;
    }
}
