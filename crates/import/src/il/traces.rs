//! Stack traces. A traced method notes its name on an exception that it catches or lets pass. Under `-g` it also keeps
//! its current line in a local, and with live frames it links a record among the handlers while it runs.

use std::sync::Arc;

use cilica_cil::il::{self, Instr};
use cilica_ir::debug::Position;
use cilica_ir::{Access, Block, Layout, Place, Terminator, Value};
use cilica_types::{MethodDef, Result};

use super::Importer;
use crate::debug::Frame;
use crate::{Debugging, Frontend, Helper, Item, Traces};

#[derive(Clone, Copy)]
pub(super) struct Trace {
    /// The handler of all that no region protects.
    pub pad: Block,
    whereabouts: Option<Whereabouts>,
    record: Option<Place>,
}

/// The locals that hold a line and, if the method lies in several, a file.
#[derive(Clone, Copy)]
pub(super) struct Whereabouts {
    line: Place,
    file: Option<Place>,
}

impl Frontend {
    fn traces(&self, body: MethodDef) -> bool {
        let assembly = body.assembly();
        match self.options.traces {
            Traces::None => false,
            Traces::Of(only) => only.contains(&assembly),
            Traces::All => !assembly.is_framework && !self.is_overlay(assembly),
        }
    }

    pub(crate) fn traces_have_lines(&self) -> bool {
        self.options.traces != Traces::None && self.options.debugging != Debugging::None
    }
}

/// How many calls deep a method is searched before it is taken not to be quiet.
const QUIET_DEPTH: u32 = 4;

/// Whether a small method only computes, so that nothing reads the stack while it runs unless an instruction faults.
fn is_quiet(method: MethodDef, depth: u32) -> bool {
    const LONGEST: usize = 256;
    let assembly = method.assembly();
    if assembly.is_framework {
        return matches!(method.owner.name, "Math" | "MathF" | "Object") && !method.is_virtual();
    }
    let is_calm = |(_, instr): &(u32, Instr)| match *instr {
        Instr::Call(callee) | Instr::CallVirt(callee) | Instr::NewObj(callee) => {
            assembly.method_definition(callee).is_ok_and(|own| !own.is_virtual() && is_quiet(own, depth - 1))
        }
        Instr::Throw | Instr::CallI(_) | Instr::Jmp(_) => false,
        _ => true,
    };
    let body = assembly.image.method_body(method.rva).ok().filter(|_| method.rva != 0 && depth > 0);
    body.filter(|own| own.code.len() <= LONGEST && own.clauses.is_empty())
        .is_some_and(|own| il::decode(own.code).is_ok_and(|instrs| instrs.iter().all(is_calm)))
}

impl Importer<'_, '_> {
    /// A tail call must have no handler.
    pub(super) fn start_trace(&mut self) -> Result<()> {
        if !self.emit.front.traces(self.body) || self.has_tail_call() {
            return Ok(());
        }
        let is_live = self.emit.front.options.has_live_frames && !is_quiet(self.body, QUIET_DEPTH);
        if !is_live && Frame::is_hidden(self.body)? {
            return Ok(());
        }
        let record = is_live.then(|| self.link_frame()).transpose()?;
        let (block, pad) = (self.emit.block, self.emit.add_cold_block());
        self.trace = Some(Trace { pad, whereabouts: self.add_whereabouts(), record });
        if let Some(first) = self.source.as_ref().map(|source| source.runs[0].position) {
            self.note_position(first);
        }
        self.emit.block = pad;
        self.add_frame()?;
        self.unlink_frame()?;
        self.emit.stop(Terminator::Unwind);
        (self.emit.block, self.emit.stopped) = (block, false);
        Ok(())
    }

    /// A hidden method counts as a frame, but has no text.
    fn frame(&self) -> Result<Frame> {
        let frame = Frame::of(self.body)?;
        Ok(if Frame::is_hidden(self.body)? { Frame { text: String::new(), ..frame } } else { frame })
    }

    fn link_frame(&mut self) -> Result<Place> {
        let record = self.emit.temporary(self.emit.front.helpers.handler)?;
        let [owner, token] = self.identity();
        let text = self.frame()?.text;
        let args = [self.emit.address(record), self.emit.string(&text), owner, token];
        self.emit.helper(Helper::Enter, &args).map(|_| record)
    }

    fn identity(&mut self) -> [Value; 2] {
        [Item::Type(self.body.owner.ty()), Item::MethodToken(self.method.open_form())].map(|item| self.emit.item(item))
    }

    pub(super) fn unlink_frame(&mut self) -> Result<()> {
        let Some(record) = self.trace.and_then(|trace| trace.record) else { return Ok(()) };
        let address = self.emit.address(record);
        self.emit.helper(Helper::Leave, &[address]).map(drop)
    }

    fn add_whereabouts(&mut self) -> Option<Whereabouts> {
        let has_several_files = self.source.as_ref()?.has_several_files;
        let mut local = |access| Place::Local(self.emit.function.add_local(Arc::new(Layout::scalar(access))), 0);
        Some(Whereabouts { line: local(Access::I32), file: has_several_files.then(|| local(Access::Object)) })
    }

    pub(super) fn note_position(&mut self, position: Position) {
        let Some(Whereabouts { line, file }) = self.trace.and_then(|trace| trace.whereabouts) else { return };
        let number = self.emit.i32(position.line);
        self.emit.store(line, Access::I32, number);
        if let Some(file) = file {
            let path = self.emit.string(position.file);
            self.emit.store(file, Access::Object, path);
        }
    }

    pub(super) fn add_frame(&mut self) -> Result<()> {
        self.add_frame_text()?;
        if self.trace.is_some() && self.emit.front.options.has_live_frames {
            let identity = self.identity();
            self.emit.helper(Helper::Identify, &identity)?;
        }
        Ok(())
    }

    fn add_frame_text(&mut self) -> Result<()> {
        let Some(Trace { whereabouts, .. }) = self.trace else { return Ok(()) };
        let Frame { text, is_async } = self.frame()?;
        let (text, is_async) = (self.emit.string(&text), self.emit.i32(is_async.into()));
        let (Some(Whereabouts { line, file }), Some(source)) = (whereabouts, &self.source) else {
            return self.emit.helper(Helper::AddFrame, &[text, is_async]).map(drop);
        };
        let file = match file {
            Some(file) => self.emit.load(file, Access::Object),
            None => self.emit.string(source.runs[0].position.file),
        };
        let line = self.emit.load(line, Access::I32);
        self.emit.helper(Helper::AddFrameAt, &[text, is_async, file, line]).map(drop)
    }

    /// A method that rethrows keeps the frame that it noted when it caught.
    pub(super) fn keep_frame(&mut self, exception: Value) -> Result<()> {
        self.trace.map_or(Ok(()), |_| self.emit.helper(Helper::KeepFrame, &[exception]).map(drop))
    }

    /// Starts the landing pad of a `finally`. Gives a copy of the position, since its statements will change it.
    pub(super) fn before_cleanup(&mut self) -> Option<Whereabouts> {
        let current = self.trace?.whereabouts?;
        self.add_whereabouts().inspect(|&saved| self.copy_whereabouts(current, saved))
    }

    pub(super) fn after_cleanup(&mut self, saved: Option<Whereabouts>) {
        if let Some((saved, current)) = saved.zip(self.trace.and_then(|trace| trace.whereabouts)) {
            self.copy_whereabouts(saved, current);
        }
    }

    fn copy_whereabouts(&mut self, from: Whereabouts, to: Whereabouts) {
        let files = from.file.zip(to.file).map(|places| (places, Access::Object));
        for ((from, to), access) in files.into_iter().chain([((from.line, to.line), Access::I32)]) {
            let value = self.emit.load(from, access);
            self.emit.store(to, access, value);
        }
    }
}
