//! Arguments beyond what an engine lets a function take, which travel together in the caller's frame.

use std::sync::Arc;

use cilica_ir::{Layout, Place, Value};
use cilica_types::{Result, Type};

use super::{Emitter, Operand, invalid, values};

/// Engines allow 1,000, and later phases add a few.
const DIRECT_WORDS: usize = 900;

/// The parameters that are passed directly, and the rest.
pub(super) fn split(params: &[Type]) -> Result<(&[Type], &[Type])> {
    let mut words = 0;
    for (index, param) in params.iter().enumerate() {
        let shape = param.shape()?;
        words += if shape.in_registers { shape.layout.parts.len() } else { 1 };
        if words > DIRECT_WORDS {
            return Ok(params.split_at(index));
        }
    }
    Ok((params, &[]))
}

/// A block that holds one value of each type, and each one's offset.
pub(crate) fn lay_out_block(types: impl Iterator<Item = Type>) -> Result<(Layout, Vec<u32>)> {
    let mut layout = Layout { size: 0, parts: Vec::new(), complete: true };
    let mut offsets = Vec::new();
    for ty in types {
        let (offset, own) = (layout.size.next_multiple_of(4), &ty.shape()?.layout);
        offsets.push(offset);
        layout.size = offset.checked_add(own.size).ok_or_else(|| invalid("a method's variables are too large"))?;
        layout.parts.extend(own.parts.iter().map(|&(within, access)| (offset + within, access)));
        layout.complete &= own.complete;
    }
    Ok((layout, offsets))
}

impl Emitter<'_> {
    /// The address of a block that holds `args`.
    pub(super) fn send_overflow(&mut self, types: &[Type], args: Vec<Operand>) -> Result<Value> {
        let (layout, offsets) = lay_out_block(types.iter().copied())?;
        let block = Place::Local(self.function.add_local(Arc::new(layout)), 0);
        for ((&ty, offset), arg) in types.iter().zip(offsets).zip(args) {
            self.store_value(block.offset_by(offset), ty, arg)?;
        }
        Ok(self.address(block))
    }

    pub(super) fn receive_overflow(&mut self, types: &[Type], address: Value) -> Result<Vec<Operand>> {
        let (block, (_, offsets)) = (values::stack_place(address), lay_out_block(types.iter().copied())?);
        types.iter().zip(offsets).map(|(&ty, offset)| self.take_value(block.offset_by(offset), ty)).collect()
    }
}
