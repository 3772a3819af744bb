//! Branches, calls and returns.

use cilica_cil::il::Instr;
use cilica_cil::{Primitive, Token};
use cilica_ir::{Callee, Edge, Terminator, Ty, Value};
use cilica_types::{Callable, Result, Type};

use super::{Importer, Position};
use crate::Item;
use crate::emit::{CallKind, Operand, Target, invalid};

impl Importer<'_, '_> {
    fn edge_to_block(&mut self, block: usize) -> Result<Edge> {
        let (from, target) = (self.regions.protecting(self.position.block), Position { block, ..self.position });
        self.check_entry(from, block)?;
        let copies_stack =
            self.blocks.is_merge(block) && self.stack.iter().any(|entry| matches!(entry, Operand::Large(..)));
        if !copies_stack && !self.enters_catch(from, block) {
            return self.edge_to(target);
        }
        // This edge has effects, which the block's other edges must not share.
        let (source, detour) = (self.emit.block, self.emit.add_block());
        self.emit.block = detour;
        self.jump_from(from, target)?;
        self.emit.block = source;
        self.emit.stopped = false;
        Ok(detour.into())
    }

    fn edge_to_offset(&mut self, offset: u32) -> Result<Edge> {
        self.edge_to_block(self.blocks.at(offset))
    }

    pub(super) fn fall_through(&mut self) -> Result<Edge> {
        self.edge_to_block(self.position.block + 1)
    }

    fn finish(&mut self, terminator: Terminator) {
        self.emit.end(terminator);
        self.emit.stopped = true;
    }

    pub(super) fn jump(&mut self, offset: u32) -> Result<()> {
        let edge = self.edge_to_offset(offset)?;
        self.finish(Terminator::Jump(edge));
        Ok(())
    }

    /// Branches if whether `condition` is not zero equals `wanted`. An edge that a constant rules out is not followed.
    pub(super) fn branch(&mut self, condition: Value, wanted: bool, offset: u32) -> Result<()> {
        let condition = self.emit.truth(condition)?;
        if let Some(bits) = self.emit.function.constant(condition) {
            return if (bits != 0) == wanted { self.jump(offset) } else { Ok(()) };
        }
        let (taken, next) = (self.edge_to_offset(offset)?, self.fall_through()?);
        self.finish(Terminator::Branch(condition, if wanted { [taken, next] } else { [next, taken] }));
        Ok(())
    }

    pub(super) fn switch(&mut self, targets: &[u32]) -> Result<()> {
        let index = self.pop_scalar()?;
        let index = self.emit.coerce(index, Ty::I32)?;
        if let Some(known) = self.emit.function.constant(index) {
            return targets.get(known as usize).map_or(Ok(()), |&offset| self.jump(offset));
        }
        let mut edges: Vec<Edge> = targets.iter().map(|&offset| self.edge_to_offset(offset)).collect::<Result<_>>()?;
        edges.push(self.fall_through()?);
        self.finish(Terminator::Switch(index, edges));
        Ok(())
    }

    pub(super) fn ret(&mut self) -> Result<()> {
        let value = if self.emit.result.primitive() == Some(Primitive::Void) { Operand::void() } else { self.pop()? };
        if self.regions.protecting(self.position.block).is_some() {
            return Err(invalid("ret stands inside a region"));
        }
        if !self.stack.is_empty() {
            return Err(invalid("ret leaves values on the stack"));
        }
        self.unlink_frame()?;
        self.emit.ret(value)
    }

    /// Makes a call, as a tail call if a prefix asks and a return follows, and pushes its result.
    fn make_call(&mut self, result: Type, call: impl FnOnce(&mut Self) -> Result<Operand>) -> Result<()> {
        self.emit.tail = self.prefixes.is_tail && self.peek(0) == Some(&Instr::Ret);
        let value = call(self);
        self.emit.tail = false;
        let value = value?;
        if result.primitive() != Some(Primitive::Void) {
            self.push(value);
        }
        Ok(())
    }

    pub(super) fn call(&mut self, token: Token, kind: CallKind) -> Result<()> {
        let method = match self.scope.callable(token)? {
            Callable::Method(method) => method,
            Callable::Array(ty, name, count) => {
                let args = self.pop_many(count + 1)?;
                let result = self.emit.array_method(ty, name, args, self.prefixes.is_read_only)?;
                self.stack.extend((name != "Set").then_some(result));
                return Ok(());
            }
        };
        let signature = method.signature()?;
        let args = self.pop_many(signature.params.len() + usize::from(signature.has_this))?;
        // An intrinsic may make other calls on its way, so only a plain call can be a tail call.
        self.prefixes.is_tail &= !method.def.assembly().is_corelib() || method.def.name == "Invoke";
        self.make_call(signature.result, |this| match this.prefixes.constraint {
            Some(ty) => this.emit.call_constrained(ty, method, args),
            None => this.emit.call_method(method, kind, args),
        })
    }

    pub(super) fn call_pointer(&mut self, token: Token) -> Result<()> {
        let (params, result) = self.scope.call_site(token)?;
        let pointer = self.pop_word()?;
        let args = self.pop_many(params.len())?;
        if !self.emit.is_trusted() {
            self.emit.null_check(pointer);
        }
        if self.scope.is_unmanaged_call_site(token)? {
            let types = (&params[..], result);
            return self.make_call(result, |this| crate::native::call_pointer(this.emit, pointer, types, args));
        }
        self.make_call(result, |this| this.emit.invoke(Callee::Pointer(pointer), &params, result, args))
    }

    /// `jmp`.
    pub(super) fn jump_to_method(&mut self, token: Token) -> Result<()> {
        let count = self.variables.argument_count() as u16;
        let args =
            (0..count).map(|index| self.variables.load(self.emit, &Instr::LdArg(index))).collect::<Result<_>>()?;
        self.emit.tail = true;
        let result = self.emit.call_method(self.scope.method(token)?, CallKind::Direct, args);
        self.emit.tail = false;
        self.emit.ret(result?)
    }

    pub(super) fn new_object(&mut self, token: Token) -> Result<()> {
        let object = match self.scope.callable(token)? {
            Callable::Array(ty, _, count) => {
                let args = self.pop_many(count)?;
                self.emit.new_array(ty, &args)?.into()
            }
            Callable::Method(constructor) if constructor.owner.is_delegate() => {
                let (pointer, object) = (self.pop_word()?, self.pop_word()?);
                let follows_virtual = matches!(self.instrs[..self.cursor.start], [.., (_, Instr::LdVirtFtn(_)), _])
                    && self.cursor.start - 1 > self.blocks.instrs(self.position.block).start;
                let target = match self.emit.known_item(pointer) {
                    Some(Item::Pointer(code)) => Target::Code(code),
                    _ if follows_virtual => Target::Row,
                    _ => Target::Unknown,
                };
                self.emit.new_delegate(constructor.owner, object, pointer, target)?.into()
            }
            Callable::Method(constructor) => {
                let args = self.pop_many(constructor.signature()?.params.len())?;
                self.emit.construct(constructor, args)?
            }
        };
        self.push(object);
        Ok(())
    }
}
