//! The metadata root and its heaps (II.24.2).

pub(crate) mod lookup;
pub(crate) mod rows;
pub(crate) mod schema;
mod tables;

use std::ops::Range;

use crate::error::{Result, damaged};
use crate::image::Image;
use crate::reader::{Reader, utf16_units};
use tables::Tables;

/// Where the streams lie in the file.
pub(crate) struct Metadata {
    strings: Range<usize>,
    user_strings: Range<usize>,
    blobs: Range<usize>,
    guids: Range<usize>,
    /// The stream that only a PDB has.
    pub pdb: Option<Range<usize>>,
    tables: Tables,
}

impl Metadata {
    pub fn parse(file: &[u8], root: Range<usize>) -> Result<Metadata> {
        let mut reader = Reader::new(&file[root.clone()], "the metadata root");
        if reader.take(4)? != b"BSJB" {
            return Err(reader.error("has the wrong signature"));
        }
        reader.take(8)?;
        let version_length = reader.u32()?;
        reader.take(version_length as usize)?;
        let _flags = reader.u16()?;

        let (mut strings, mut user_strings, mut blobs, mut tables) = (0..0, 0..0, 0..0, None);
        let (mut guids, mut pdb) = (0..0, None);
        for _ in 0..reader.u16()? {
            let (offset, size) = (reader.u32()? as usize, reader.u32()? as usize);
            let name = reader.zero_terminated()?;
            reader.align(4)?;
            if offset.saturating_add(size) > root.len() {
                return Err(damaged(format_args!("the stream {name:?} runs past the metadata")));
            }
            let range = root.start + offset..root.start + offset + size;
            match name {
                "#Strings" => strings = range,
                "#US" => user_strings = range,
                "#Blob" => blobs = range,
                "#GUID" => guids = range,
                "#Pdb" => pdb = Some(range),
                "#~" | "#-" => tables = Some(range),
                _ => {}
            }
        }
        let tables = Tables::parse(file, tables.ok_or_else(|| damaged("the metadata has no tables"))?, pdb.clone())?;
        Ok(Metadata { strings, user_strings, blobs, guids, pdb, tables })
    }
}

impl Image {
    /// The UTF-16 literal that `ldstr` names. It may hold unpaired surrogates.
    pub fn user_string(&self, offset: u32) -> Result<Vec<u16>> {
        let bytes = self.heap(&self.metadata.user_strings, offset, "the literal heap")?.blob()?;
        Ok(utf16_units(bytes).collect())
    }

    fn string(&self, offset: u32) -> Result<&str> {
        if offset == 0 {
            return Ok("");
        }
        self.heap(&self.metadata.strings, offset, "the name heap")?.zero_terminated()
    }

    /// They are numbered from 1.
    pub(crate) fn guid(&self, number: u32) -> Result<[u8; 16]> {
        self.heap(&self.metadata.guids, number.wrapping_sub(1).saturating_mul(16), "the GUID heap")?.array()
    }

    pub(crate) fn blob(&self, offset: u32) -> Result<&[u8]> {
        if offset == 0 {
            return Ok(&[]);
        }
        self.heap(&self.metadata.blobs, offset, "the blob heap")?.blob()
    }

    fn heap(&self, heap: &Range<usize>, offset: u32, what: &'static str) -> Result<Reader<'_>> {
        Reader::at(&self.bytes()[heap.clone()], offset as usize, what)
    }
}
