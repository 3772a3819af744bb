//! Reads the line tables of a module, of a component's modules, or of a relocatable object.

use std::ops::Range;

use cilica_ir::debug::Position;
use gimli::{ColumnType, Dwarf, EndianSlice, FileEntry, LineProgramHeader, LittleEndian, UnitRef};
use rustc_hash::{FxHashMap, FxHashSet};
use wasmparser::{Parser, Payload};

use crate::{Error, Row};

type Slice<'a> = EndianSlice<'a, LittleEndian>;

/// Rows, in order of their offsets in the file.
#[derive(Default)]
pub struct Lines {
    rows: Vec<(usize, Row)>,
    paths: FxHashSet<&'static str>,
}

impl Lines {
    /// An object needs no relocation for this, since LLVM fills each address with its place in that object.
    pub fn read(wasm: &[u8]) -> Result<Self, Error> {
        let (mut lines, mut code, mut sections) = (Self::default(), 0..0, FxHashMap::default());
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::CodeSectionStart { range, .. } => code = range,
                Payload::CustomSection(section) => _ = sections.insert(section.name(), section.data()),
                Payload::End(_) => lines.add_module(&std::mem::take(&mut sections), &code)?,
                _ => {}
            }
        }
        lines.rows.sort_by_key(|&(offset, _)| offset);
        Ok(lines)
    }

    fn add_module(&mut self, sections: &FxHashMap<&str, &[u8]>, code: &Range<usize>) -> gimli::Result<()> {
        let section = |id: gimli::SectionId| {
            gimli::Result::Ok(Slice::new(sections.get(id.name()).unwrap_or(&&[][..]), LittleEndian))
        };
        let dwarf = Dwarf::load(section)?;
        let mut units = dwarf.units();
        while let Some(header) = units.next()? {
            let unit = dwarf.unit(header)?;
            let Some(mut rows) = unit.line_program.clone().map(|program| program.rows()) else { continue };
            let mut files = FxHashMap::default();
            while let Some((header, row)) = rows.next_row()? {
                let mut position = None;
                if let (Some(line), Some(entry), false) = (row.line(), row.file(header), row.end_sequence()) {
                    let file = match files.get(&row.file_index()) {
                        Some(&known) => known,
                        None => self.intern(path(unit.unit_ref(&dwarf), header, entry)?),
                    };
                    files.insert(row.file_index(), file);
                    let column = if let ColumnType::Column(column) = row.column() { column.get() as u32 } else { 0 };
                    position = Some(Position { file, line: line.get() as u32, column, offset: 0 });
                }
                // A linker gives the rows of dropped functions an address past the end.
                if row.address() <= code.len() as u64 {
                    let is_statement = row.is_stmt() && position.is_some();
                    self.rows.push((code.start + row.address() as usize, Row { position, is_statement }));
                }
            }
        }
        Ok(())
    }

    /// Like types and members, paths live until the process ends.
    fn intern(&mut self, path: String) -> &'static str {
        let path = self.paths.get(path.as_str()).copied().unwrap_or_else(|| path.leak());
        self.paths.insert(path);
        path
    }

    /// Sorted.
    pub fn paths(&self) -> Vec<&'static str> {
        let mut paths: Vec<_> = self.paths.iter().copied().collect();
        paths.sort_unstable();
        paths
    }

    /// The source of the instruction at this offset in the file.
    pub fn at(&self, offset: usize) -> Option<Position> {
        self.within(0..offset + 1).last()?.1.position
    }

    /// The rows that start in this part of the file.
    pub fn within(&self, offsets: Range<usize>) -> &[(usize, Row)] {
        let [start, end] = [offsets.start, offsets.end].map(|offset| self.rows.partition_point(|row| row.0 < offset));
        &self.rows[start..end]
    }
}

fn path<'a>(
    unit: UnitRef<Slice<'a>>,
    header: &LineProgramHeader<Slice<'a>>,
    file: &FileEntry<Slice<'a>>,
) -> gimli::Result<String> {
    let folder =
        file.directory(header).filter(|_| file.directory_index() != 0).map(|own| unit.attr_string(own)).transpose()?;
    let mut path = String::new();
    for part in [unit.comp_dir, folder, Some(unit.attr_string(file.path_name())?)].into_iter().flatten() {
        let part = part.to_string_lossy();
        path = if matches!(&path[..], "" | ".") || is_absolute(&part) {
            part.into_owned()
        } else {
            format!("{path}/{part}")
        };
    }
    Ok(if path.is_empty() { "?".into() } else { path })
}

/// On any system.
pub(crate) fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..])
}
