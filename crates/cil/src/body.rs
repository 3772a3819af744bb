//! Method headers and exception clauses (II.25.4).

use std::ops::Range;

use crate::error::Result;
use crate::image::Image;
use crate::reader::Reader;
use crate::token::Token;

const FORMAT_MASK: u8 = 0x03;
const TINY_FORMAT: u8 = 0x02;
const FAT_FORMAT: u8 = 0x03;
const MORE_SECTIONS: u8 = 0x08;
const INIT_LOCALS: u8 = 0x10;

const SECTION_CLAUSES: u8 = 0x01;
const SECTION_FAT: u8 = 0x40;
const SECTION_MORE: u8 = 0x80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Body<'a> {
    pub code: &'a [u8],
    pub max_stack: u16,
    pub init_locals: bool,
    /// A StandAloneSig token, null when there are no locals.
    pub locals: Token,
    /// In file order: inner clauses come before those that enclose them.
    pub clauses: Vec<Clause>,
}

/// Ranges are IL offsets, and lie inside the body's code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clause {
    pub kind: ClauseKind,
    pub protected: Range<u32>,
    pub handler: Range<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClauseKind {
    Catch(Token),
    /// Holds the offset of the filter, which ends where the handler begins.
    Filter(u32),
    Finally,
    Fault,
}

impl Image {
    pub fn method_body(&self, rva: u32) -> Result<Body<'_>> {
        Body::parse(&self.bytes()[self.container.sections.tail(rva)?], rva)
    }
}

impl<'a> Body<'a> {
    fn parse(data: &'a [u8], rva: u32) -> Result<Body<'a>> {
        let mut reader = Reader::new(data, "a method body");
        let flags = reader.u8()?;
        if flags & FORMAT_MASK == TINY_FORMAT {
            let code = reader.take(usize::from(flags >> 2))?;
            return Ok(Body { code, max_stack: 8, init_locals: false, locals: Token(0), clauses: Vec::new() });
        }
        let header_words = reader.u8()? >> 4;
        if flags & FORMAT_MASK != FAT_FORMAT || header_words != 3 {
            return Err(reader.error("has an invalid header"));
        }
        let (max_stack, code_size, locals) = (reader.u16()?, reader.u32()?, Token(reader.u32()?));
        let code = reader.take(code_size as usize)?;

        let mut clauses = Vec::new();
        let mut has_section = flags & MORE_SECTIONS != 0;
        while has_section {
            // Sections are aligned by address, not by their distance from the header.
            reader.take((rva as usize).wrapping_add(reader.position()).wrapping_neg() % 4)?;
            let [kind, low, middle, high] = reader.array()?;
            let is_fat = kind & SECTION_FAT != 0;
            let size = if is_fat { u32::from_le_bytes([low, middle, high, 0]) } else { low.into() };
            if kind & SECTION_CLAUSES != 0 {
                // Some compilers leave the header out of the size; division accepts both.
                for _ in 0..size / if is_fat { 24 } else { 12 } {
                    clauses.push(read_clause(&mut reader, is_fat, code_size)?);
                }
            } else {
                reader.take(size.saturating_sub(4) as usize)?;
            }
            has_section = kind & SECTION_MORE != 0;
        }
        Ok(Body { code, max_stack, init_locals: flags & INIT_LOCALS != 0, locals, clauses })
    }
}

fn read_clause(reader: &mut Reader, is_fat: bool, code_size: u32) -> Result<Clause> {
    let flags = if is_fat { reader.u32()? } else { reader.u16()?.into() };
    let mut range = || {
        let (start, length) =
            if is_fat { (reader.u32()?, reader.u32()?) } else { (reader.u16()?.into(), reader.u8()?.into()) };
        let end = start.checked_add(length).filter(|&end| end <= code_size);
        end.map(|end| start..end).ok_or_else(|| reader.error("has an exception clause outside its code"))
    };
    let (protected, handler) = (range()?, range()?);
    let operand = reader.u32()?;
    let kind = match flags {
        0 => ClauseKind::Catch(Token(operand)),
        1 if operand < handler.start => ClauseKind::Filter(operand),
        2 => ClauseKind::Finally,
        4 => ClauseKind::Fault,
        _ => return Err(reader.error("has an invalid exception clause")),
    };
    Ok(Clause { kind, protected, handler })
}
