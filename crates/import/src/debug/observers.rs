//! Decides whether a program can see a stack trace, before any of it is imported.
//!
//! Every program reaches `Exception.ToString`, so reachability tells nothing. Code sees a trace only if it gets hold of
//! an exception that was thrown, and then does more with it than read a property such as its message.
//! Any large package does that somewhere, so one counts only if it is seen to read a trace or to make text of a catch.

use cilica_cil::il::{self, Instr};
use cilica_cil::{ClauseKind, Image, Result, Table, Token};
use cilica_types::Assembly;

use crate::Traces;

const READER: &str = "get_StackTrace";
/// Members that give an exception that other code caught.
const SOURCES: [&str; 4] = ["get_Exception", "get_ExceptionObject", "get_InnerException", "get_InnerExceptions"];
/// An async method hands its exception to a builder's `SetException`, and whoever awaits it catches it anew.
const BLIND: [&str; 2] = ["GetType", "SetException"];
/// How the names start of the methods that make text of their last argument.
const PRINTERS: [&str; 5] = ["ToString", "Write", "Append", "Format", "Concat"];
/// The calls of `ExceptionDispatchInfo` that throw an exception again.
const RETHROW: [&str; 2] = ["Capture", "Throw"];
/// How many instructions an exception is followed through.
const DEPTH: usize = 12;

impl Traces {
    /// If any of a program's assemblies can see a trace, its own code is traced: the main assembly, and the libraries
    /// that have a PDB beside them or no strong name. Tracing a large package would cost megabytes.
    pub fn if_observed(main: Assembly, assemblies: &[Assembly], has_live_frames: bool) -> Self {
        let (own, packages) = own_and_packages(main, assemblies);
        // A damaged method is reported if it is imported.
        let any =
            |all: &[Assembly], is_own| all.iter().any(|assembly| observes(assembly.image, is_own).unwrap_or(is_own));
        let is_observed = has_live_frames || any(&own, true) || any(&packages, false);
        let is_unsigned = |package: &Assembly| package.image.assembly_public_key().is_ok_and(<[u8]>::is_empty);
        let traced: Vec<Assembly> = own.into_iter().chain(packages.into_iter().filter(is_unsigned)).collect();
        if is_observed { Self::Of(traced.leak()) } else { Self::None }
    }

    /// Whether own code asks for frames, or can read a trace before the stack has unwound.
    pub fn need_live_frames(main: Assembly, assemblies: &[Assembly]) -> bool {
        own_and_packages(main, assemblies).0.iter().any(|own| reads_live_stack(own.image).unwrap_or(false))
    }
}

fn own_and_packages(main: Assembly, assemblies: &[Assembly]) -> (Vec<Assembly>, Vec<Assembly>) {
    let libraries = assemblies.iter().copied().filter(|&library| library != main);
    libraries.chain([main]).partition(|&own| own == main || own.image.pdb_file().is_some())
}

fn reads_live_stack(image: &Image) -> Result<bool> {
    let (mut reads_trace, mut hears_crashes) = (false, false);
    for row in 1..=image.rows(Table::MemberRef) {
        let member = image.member_ref(row)?;
        if member.parent.table() == Some(Table::TypeRef) {
            match (image.type_ref(member.parent.row())?.name, member.name) {
                ("StackTrace" | "StackFrame", ".ctor") | ("Environment", READER) => return Ok(true),
                ("Exception", "get_TargetSite" | "get_Source") | (_, "SetCurrentStackTrace") => return Ok(true),
                ("AppDomain", "add_UnhandledException") => hears_crashes = true,
                (_, name) => reads_trace |= name == READER,
            }
        }
    }
    if reads_trace && hears_crashes {
        return Ok(true);
    }
    for row in 1..=image.rows(Table::MethodDef) {
        let rva = image.method_def(row)?.rva;
        let Some(body) = (rva != 0).then(|| image.method_body(rva)).transpose()? else { continue };
        let mut decoded = None;
        for clause in &body.clauses {
            let ClauseKind::Filter(start) = clause.kind else { continue };
            let instrs = match &decoded {
                Some(instrs) => instrs,
                None => decoded.insert(il::decode(body.code)?),
            };
            // What the handler does with the exception comes after the stack has unwound.
            let [start, end] = [start, clause.handler.start].map(|offset| index_of(instrs, offset));
            let instrs = instrs.get(start..end).unwrap_or_default();
            if reads_trace || !(Walk { image, is_own: true, instrs, loads: Vec::new(), steps: 64 }).is_blind(0, DEPTH) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn observes(image: &Image, is_own: bool) -> Result<bool> {
    for row in 1..=image.rows(Table::MemberRef) {
        let name = image.member_ref(row)?.name;
        if name == READER || is_own && SOURCES.contains(&name) {
            return Ok(true);
        }
    }
    for row in 1..=image.rows(Table::MethodDef) {
        let rva = image.method_def(row)?.rva;
        let Some(body) = (rva != 0).then(|| image.method_body(rva)).transpose()? else { continue };
        let mut entries = Vec::new();
        for clause in &body.clauses {
            match clause.kind {
                ClauseKind::Catch(_) => entries.push(clause.handler.start),
                ClauseKind::Filter(start) => entries.extend([start, clause.handler.start]),
                ClauseKind::Finally | ClauseKind::Fault => {}
            }
        }
        if !entries.is_empty() {
            let instrs = il::decode(body.code)?;
            let mut walk = Walk { image, is_own, instrs: &instrs, loads: Vec::new(), steps: 64 * entries.len() };
            if !entries.into_iter().all(|offset| walk.is_blind(index_of(&instrs, offset), DEPTH)) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn index_of(instrs: &[(u32, Instr)], offset: u32) -> usize {
    instrs.partition_point(|instr| instr.0 < offset)
}

/// Follows a caught exception through one method.
struct Walk<'a> {
    image: &'a Image,
    /// A use that is not recognised counts as a look at the trace.
    is_own: bool,
    instrs: &'a [(u32, Instr)],
    /// A load of each variable that has been followed.
    loads: Vec<Instr>,
    steps: usize,
}

impl Walk<'_> {
    /// Whether the code from this index on makes no use of the trace of the exception on top of the stack.
    fn is_blind(&mut self, index: usize, depth: usize) -> bool {
        use Instr::*;
        let (Some(steps), Some(deeper)) = (self.steps.checked_sub(1), depth.checked_sub(1)) else {
            return !self.is_own;
        };
        self.steps = steps;
        let instrs = self.instrs;
        match instrs.get(index..).unwrap_or_default() {
            [(_, Pop | Throw | BrTrue(_) | BrFalse(_)), ..] | [(_, LdLoc(_)), (_, Throw), ..] => true,
            [(_, LdNull), (_, Compare(_)), ..] => true,
            [(_, IsInst(_) | CastClass(_)), ..] => self.is_blind(index + 1, deeper),
            [(_, Dup), (_, BrTrue(target)), ..] => {
                self.is_blind(index + 2, deeper) && self.is_blind(index_of(instrs, *target), deeper)
            }
            [(_, Call(first)), (_, CallVirt(second)), ..] if [*first, *second].map(|own| self.name(own)) == RETHROW => {
                true
            }
            [(_, Call(callee) | CallVirt(callee)), ..] if !self.is_own => {
                !PRINTERS.iter().any(|start| self.name(*callee).starts_with(start))
            }
            // A getter that leads to a trace is the `READER`, or among the `SOURCES`.
            [(_, Call(callee) | CallVirt(callee)), ..] => {
                let name = self.name(*callee);
                BLIND.contains(&name) || name.starts_with("get_") && name != "get_Item"
            }
            [(_, StLoc(local)), ..] => self.is_blind_variable(LdLoc(*local), LdLocA(*local), deeper),
            // A state machine keeps a temporary in a field of its own, as when a `finally` awaits.
            [(_, StFld(field)), ..] if self.name(*field).starts_with("<>7__") => {
                self.is_blind_variable(LdFld(*field), LdFldA(*field), deeper)
            }
            _ => !self.is_own,
        }
    }

    fn is_blind_variable(&mut self, load: Instr, address: Instr, depth: usize) -> bool {
        if self.loads.contains(&load) {
            return true;
        }
        self.loads.push(load.clone());
        let mut instrs = self.instrs.iter().enumerate();
        instrs.all(|(index, (_, instr))| {
            (*instr != address || !self.is_own) && (*instr != load || self.is_blind(index + 1, depth))
        })
    }

    fn name(&self, member: Token) -> &str {
        let name = match member.table() {
            Some(Table::MemberRef) => self.image.member_ref(member.row()).map(|member| member.name),
            Some(Table::MethodDef) => self.image.method_def(member.row()).map(|method| method.name),
            Some(Table::Field) => self.image.field(member.row()).map(|field| field.name),
            _ => Ok(""),
        };
        name.unwrap_or_default()
    }
}
