//! Throwing, and the protected regions that no IL spells out.

use cilica_cil::{Table, Token};
use cilica_ir::{Access, Block, Prim, Terminator, Value};
use cilica_types::{Assembly, Result};

use super::{Emitter, Operand};
use crate::{Helper, Item};

/// Whether an assembly's handlers see a thrown object that is no `Exception` inside a `RuntimeWrappedException`.
fn sees_wrappers(assembly: Assembly) -> Result<bool> {
    let attribute = assembly.image.find_attribute(Token::new(Table::Assembly, 1), "RuntimeCompatibilityAttribute")?;
    // `WrapNonExceptionThrows` is the only named argument, and its value ends the blob.
    Ok(attribute.is_some_and(|attribute| attribute.value.ends_with(&[1])))
}

impl Emitter<'_> {
    /// `throw`. What is in flight is always an `Exception`.
    pub fn throw(&mut self, mut object: Value) -> Result<()> {
        let is_exception = |(class, _): (cilica_types::Type, _)| class.ancestry().any(|c| c.is("System", "Exception"));
        if !self.is_trusted() && !self.class_of(object).is_some_and(is_exception) {
            object = self.helper(Helper::Wrap, &[object])?.scalar()?;
        }
        if let Some(source) = self.framework_source() {
            let name = self.string(source.name);
            self.helper(Helper::NoteSource, &[object, name])?;
        }
        self.helper(Helper::Throw, &[object]).map(drop)
    }

    /// The `Source` of what this code throws, if no frame will tell it. A fault belongs to the code that made it.
    fn framework_source(&self) -> Option<Assembly> {
        let (body, owner) = (self.body?, self.code.owner().def()?);
        let is_patch = self.front.is_overlay(body.assembly()) && owner.assembly.is_framework;
        (self.front.options.has_live_frames && (is_patch || body.assembly().is_framework)).then_some(owner.assembly)
    }

    /// Whether this code's clauses are given the thrown object itself, even if it is no `Exception`.
    pub fn catches_unwrapped(&self) -> Result<bool> {
        match self.body {
            Some(body) if !self.is_trusted() => Ok(!sees_wrappers(body.assembly())?),
            _ => Ok(false),
        }
    }

    /// The exception as this code's filters and handlers see it.
    pub fn caught(&mut self, exception: Value) -> Result<Operand> {
        if self.catches_unwrapped()? { self.helper(Helper::Unwrap, &[exception]) } else { Ok(exception.into()) }
    }

    /// Emits `body`. If an exception leaves it, `cleanup` runs and the exception goes on.
    pub fn with_fault(
        &mut self,
        body: impl FnOnce(&mut Self) -> Result<Operand>,
        cleanup: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Operand> {
        let (pad, after, inside) = (self.add_cold_block(), self.add_block(), self.add_block());
        self.function.blocks[inside].handler = Some(pad);
        self.tail = false;
        self.continue_in(inside);
        let result = body(self)?;
        self.continue_in(after);
        let stopped = self.stopped;
        self.block = pad;
        cleanup(self)?;
        self.end(Terminator::Unwind);
        (self.block, self.stopped) = (after, stopped);
        Ok(result)
    }

    /// Emits `body`, and hands whatever it throws to a helper that throws something else.
    pub fn translating(&mut self, helper: Helper, body: impl FnOnce(&mut Self) -> Result<Operand>) -> Result<Operand> {
        let helpers = &self.front.helpers;
        let record = self.temporary(helpers.handler)?;
        let any = self.item(Item::Type(self.front.primitive(cilica_cil::Primitive::Object)));
        let address = self.address(record);
        self.helper(Helper::EnterCatch, &[address, any])?;
        let leave = |emitter: &mut Self| {
            let address = emitter.address(record);
            emitter.helper(Helper::Leave, &[address]).map(|_| address)
        };
        let result = self.with_fault(body, |emitter| {
            let (address, chosen) = (leave(emitter)?, emitter.static_place(helpers.chosen_handler)?);
            let chosen = emitter.load(chosen, Access::I32);
            let is_chosen = emitter.binary(Prim::I32Eq, chosen, address);
            emitter.throw_if(is_chosen, |emitter| {
                let current = emitter.static_place(helpers.current_exception)?;
                let exception = emitter.load(current, Access::Object);
                emitter.helper(helper, &[exception]).map(drop)
            })
        })?;
        leave(self).map(|_| result)
    }

    fn continue_in(&mut self, block: Block) {
        self.jump(block, &[]);
        self.block = block;
    }
}
