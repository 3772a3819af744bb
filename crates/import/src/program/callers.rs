//! Finds the methods that need their caller's assembly. Their direct callers announce themselves.

use cilica_cil::il::{self, Instr};
use cilica_cil::{Table, Token};
use cilica_types::MethodDef;

use crate::Frontend;

impl Frontend {
    pub(crate) fn needs_caller(&self, method: MethodDef) -> bool {
        method.name == "GetType" && method.is_static() && method.owner.is("System", "Type")
            || self.asks_for_caller(method)
    }

    /// Whether it calls `Assembly.GetCallingAssembly`.
    pub(crate) fn asks_for_caller(&self, method: MethodDef) -> bool {
        let (assembly, image) = (method.assembly(), method.assembly().image);
        if assembly.is_framework || method.rva == 0 {
            return false;
        }
        let is_question = |&row: &u32| image.member_ref(row).is_ok_and(|own| own.name == "GetCallingAssembly");
        let find = || (1..=image.rows(Table::MemberRef)).find(is_question).map(|row| Token::new(Table::MemberRef, row));
        let known = self.caller_questions.get(&assembly).map(|known| *known);
        known.unwrap_or_else(|| *self.caller_questions.entry(assembly).or_insert_with(find)).is_some_and(|question| {
            let instrs = image.method_body(method.rva).and_then(|body| il::decode(body.code));
            instrs.is_ok_and(|instrs| instrs.iter().any(|(_, instr)| *instr == Instr::Call(question)))
        })
    }
}
