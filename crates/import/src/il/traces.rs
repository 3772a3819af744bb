//! Stack traces. A traced method notes its name on an exception that it catches or lets pass, and does nothing else.

use cilica_cil::Table;
use cilica_cil::il::Instr;
use cilica_ir::Terminator;
use cilica_types::{MethodDef, Result, Type, TypeKind};

use super::Importer;
use crate::{Frontend, Helper, Traces};

impl Frontend {
    pub(crate) fn traces(&self, body: MethodDef) -> bool {
        let assembly = body.assembly();
        match self.options.traces {
            Traces::None => false,
            Traces::Of(only) => assembly == only,
            Traces::All => !assembly.is_framework && !assembly.name.starts_with("Cilica.Overlay."),
        }
    }
}

impl Traces {
    /// Traces an assembly's own methods if it reads a stack trace.
    pub fn if_read_by(assembly: cilica_types::Assembly) -> Self {
        let reads = |row| assembly.image.member_ref(row).is_ok_and(|member| member.name == "get_StackTrace");
        if (1..=assembly.image.rows(Table::MemberRef)).any(reads) { Self::Of(assembly) } else { Self::None }
    }
}

impl Importer<'_, '_> {
    /// Makes the handler of all that no region protects. A tail call must have none.
    pub(super) fn add_trace_pad(&mut self) -> Result<()> {
        let leaves_frame = |(_, instr): &(u32, Instr)| matches!(instr, Instr::Tail | Instr::Jmp(_));
        if !self.emit.front.traces(self.body) || self.instrs.iter().any(leaves_frame) {
            return Ok(());
        }
        let (block, pad) = (self.emit.block, self.emit.add_cold_block());
        (self.trace_pad, self.emit.block) = (Some(pad), pad);
        self.add_frame()?;
        self.emit.stop(Terminator::Unwind);
        (self.emit.block, self.emit.stopped) = (block, false);
        Ok(())
    }

    pub(super) fn add_frame(&mut self) -> Result<()> {
        if self.trace_pad.is_none() {
            return Ok(());
        }
        let line = self.emit.string(&frame_line(self.body)?);
        self.emit.helper(Helper::AddFrame, &[line]).map(drop)
    }
}

fn frame_line(method: MethodDef) -> Result<String> {
    let image = method.assembly().image;
    let mut params: Vec<String> = method.signature()?.params.iter().map(|&ty| short_name(ty)).collect();
    for row in image.method_def(method.row)?.params {
        let param = image.param(row)?;
        if let Some(text) = params.get_mut(usize::from(param.sequence).wrapping_sub(1)) {
            *text = format!("{text} {}", param.name);
        }
    }
    Ok(format!("   at {}.{}({})", method.owner.to_string().replace('+', "."), method.name, params.join(", ")))
}

fn short_name(ty: Type) -> String {
    match ty.kind {
        TypeKind::Named(def, _) => def.name.to_owned(),
        TypeKind::Vector(element) => short_name(element) + "[]",
        TypeKind::ByRef(target) => short_name(target) + "&",
        _ => ty.to_string(),
    }
}
