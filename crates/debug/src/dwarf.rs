//! Writes one unit of DWARF 4 for a whole module, in the shape that clang gives unoptimised C++.

use std::cmp::Reverse;
use std::ops::Range;

use cilica_ir::debug::{DebugInfo, Variable};
use gimli::write::{
    Address, AttributeValue, DwarfUnit, EndianVec, Expression, FileId, LineProgram, LineString, RangeList, Sections,
    UnitEntryId,
};
use gimli::{DwAt, DwTag, Encoding, Format, LineEncoding, LittleEndian};
use rustc_hash::FxHashMap;

use crate::types::Types;
use crate::{Error, Source};

const ENCODING: Encoding = Encoding { format: Format::Dwarf32, version: 4, address_size: 4 };

/// A function in its place. Addresses count from the start of the code section's contents.
pub struct Routine<'a> {
    pub name: &'a str,
    pub code: Range<u32>,
    pub source: &'a Source,
    /// Where each row of the source starts.
    pub addresses: Vec<u32>,
}

pub(crate) struct Writer<'a> {
    pub dwarf: DwarfUnit,
    pub types: Types<'a>,
    files: FxHashMap<&'static str, FileId>,
}

/// Gives the name and the contents of each section.
pub fn write_dwarf(routines: &[Routine], info: &DebugInfo) -> Result<Vec<(&'static str, Vec<u8>)>, Error> {
    let mut rows = routines.iter().flat_map(|routine| &routine.source.rows);
    let Some(first) = rows.find_map(|row| row.position) else { return Ok(Vec::new()) };
    let mut writer = Writer { dwarf: DwarfUnit::new(ENCODING), types: Types::new(info), files: FxHashMap::default() };
    writer.dwarf.unit.line_program =
        LineProgram::new(ENCODING, LineEncoding::default(), text("."), None, text(first.file), None);
    let root = writer.dwarf.unit.root();
    writer.set_text(root, gimli::DW_AT_producer, concat!("cilica ", env!("CARGO_PKG_VERSION")));
    // No debugger for WebAssembly knows C#, and this gives them classes with bases.
    writer.set(root, gimli::DW_AT_language, AttributeValue::Language(gimli::DW_LANG_C_plus_plus));
    writer.set_text(root, gimli::DW_AT_name, first.file);
    writer.set(root, gimli::DW_AT_low_pc, AttributeValue::Address(Address::Constant(0)));
    writer.set_ranges(root, routines.iter().map(|routine| routine.code.clone()).collect());
    for routine in routines {
        writer.add_lines(routine);
        writer.add_function(routine);
    }
    writer.finish_types();

    let mut sections = Sections::new(EndianVec::new(LittleEndian));
    writer.dwarf.write(&mut sections)?;
    let mut written = Vec::new();
    sections.for_each_mut(|id, bytes| {
        written.extend(Some((id.name(), bytes.take())).filter(|section| !section.1.is_empty()));
        Ok::<(), Error>(())
    })?;
    Ok(written)
}

fn text(text: &str) -> LineString {
    LineString::String(text.into())
}

impl Writer<'_> {
    pub fn add(&mut self, parent: UnitEntryId, tag: DwTag, name: Option<&str>) -> UnitEntryId {
        let entry = self.dwarf.unit.add(parent, tag);
        name.into_iter().for_each(|name| self.set_text(entry, gimli::DW_AT_name, name));
        entry
    }

    pub fn set(&mut self, entry: UnitEntryId, attribute: DwAt, value: AttributeValue) {
        self.dwarf.unit.get_mut(entry).set(attribute, value);
    }

    pub fn set_number(&mut self, entry: UnitEntryId, attribute: DwAt, number: u32) {
        self.set(entry, attribute, AttributeValue::Udata(number.into()));
    }

    fn set_text(&mut self, entry: UnitEntryId, attribute: DwAt, text: &str) {
        let id = self.dwarf.strings.add(text.replace('\0', "?"));
        self.set(entry, attribute, AttributeValue::StringRef(id));
    }

    fn set_ranges(&mut self, entry: UnitEntryId, ranges: Vec<Range<u32>>) {
        let pair =
            |range: Range<u32>| gimli::write::Range::OffsetPair { begin: range.start.into(), end: range.end.into() };
        let id = self.dwarf.unit.ranges.add(RangeList(ranges.into_iter().map(pair).collect()));
        self.set(entry, gimli::DW_AT_ranges, AttributeValue::RangeListRef(id));
    }

    fn file(&mut self, path: &'static str) -> FileId {
        let program = &mut self.dwarf.unit.line_program;
        *self.files.entry(path).or_insert_with(|| program.add_file(text(path), program.default_directory(), None))
    }

    fn add_lines(&mut self, routine: &Routine) {
        let (start, mut in_prologue) = (routine.code.start, true);
        self.dwarf.unit.line_program.begin_sequence(Some(Address::Constant(start.into())));
        for (own, range) in routine.spans() {
            let file = own.position.map(|position| self.file(position.file));
            let program = &mut self.dwarf.unit.line_program;
            let row = program.row();
            row.address_offset = (range.start - start).into();
            row.file = file.unwrap_or(row.file);
            (row.line, row.column) =
                own.position.map_or((0, 0), |position| (position.line.into(), position.column.into()));
            row.is_statement = own.is_statement;
            row.prologue_end = own.is_statement && range.start > start && std::mem::take(&mut in_prologue);
            program.generate_row();
        }
        self.dwarf.unit.line_program.end_sequence(routine.code.len() as u64);
    }

    fn add_function(&mut self, routine: &Routine) {
        let entry = self.add(self.dwarf.unit.root(), gimli::DW_TAG_subprogram, Some(routine.name));
        self.set(entry, gimli::DW_AT_low_pc, AttributeValue::Address(Address::Constant(routine.code.start.into())));
        self.set_number(entry, gimli::DW_AT_high_pc, routine.code.len() as u32);
        if let Some(position) = routine.source.rows.first().and_then(|row| row.position) {
            let file = self.file(position.file);
            self.set(entry, gimli::DW_AT_decl_file, AttributeValue::FileIndex(Some(file)));
            self.set_number(entry, gimli::DW_AT_decl_line, position.line);
        }
        let Some(frame) = routine.source.frame else { return };
        let mut base = Expression::new();
        base.op_wasm_local(frame);
        base.op(gimli::DW_OP_stack_value);
        self.set(entry, gimli::DW_AT_frame_base, AttributeValue::Exprloc(base));

        let mut variables: Vec<&Variable> = routine.source.variables.iter().collect();
        variables.sort_by_key(|variable| variable.scope.as_ref().map(|scope| (scope.start, Reverse(scope.end))));
        let mut open: Vec<(&Range<u32>, UnitEntryId)> = Vec::new();
        for group in variables.chunk_by(|left, right| left.scope == right.scope) {
            let Some(scope) = &group[0].scope else {
                group.iter().for_each(|variable| self.add_variable(entry, gimli::DW_TAG_formal_parameter, variable));
                continue;
            };
            let ranges = routine.code_in(scope);
            if ranges.is_empty() {
                continue;
            }
            while open.pop_if(|(outer, _)| outer.end < scope.end).is_some() {}
            let block = self.add(open.last().map_or(entry, |outer| outer.1), gimli::DW_TAG_lexical_block, None);
            self.set_ranges(block, ranges);
            open.push((scope, block));
            group.iter().for_each(|variable| self.add_variable(block, gimli::DW_TAG_variable, variable));
        }
    }

    fn add_variable(&mut self, parent: UnitEntryId, tag: DwTag, variable: &Variable) {
        let entry = self.add(parent, tag, Some(variable.name));
        let mut location = Expression::new();
        location.op_fbreg(variable.offset.into());
        self.set(entry, gimli::DW_AT_location, AttributeValue::Exprloc(location));
        self.set_type(entry, variable.ty);
    }
}

impl Routine<'_> {
    /// Each row that has any code.
    fn spans(&self) -> impl Iterator<Item = (&crate::Row, Range<u32>)> {
        let ends = self.addresses.iter().skip(1).chain([&self.code.end]);
        let ranges = self.addresses.iter().zip(ends).map(|(&start, &end)| start..end);
        self.source.rows.iter().zip(ranges).filter(|(_, range)| !range.is_empty())
    }

    fn code_in(&self, scope: &Range<u32>) -> Vec<Range<u32>> {
        let mut ranges: Vec<Range<u32>> = Vec::new();
        for (_, range) in self.spans().filter(|(row, _)| row.position.is_some_and(|own| scope.contains(&own.offset))) {
            match ranges.last_mut().filter(|last| last.end == range.start) {
                Some(last) => last.end = range.end,
                None => ranges.push(range),
            }
        }
        ranges
    }
}
