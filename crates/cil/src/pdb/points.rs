//! Sequence points: where each statement's IL starts.

use super::Pdb;
use crate::error::Result;
use crate::reader::Reader;
use crate::token::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SequencePoint<'a> {
    pub offset: u32,
    pub file: &'a str,
    /// The line and column where the statement starts, from 1. The compiler's own code has none.
    pub start: Option<(u32, u32)>,
}

impl Pdb {
    /// In order of offset.
    pub fn sequence_points(&self, method_row: u32) -> Result<Vec<SequencePoint<'_>>> {
        let mut points: Vec<SequencePoint> = Vec::new();
        // The table is empty if no method has any.
        let Ok(row) = self.image.row(Table::MethodDebugInformation, method_row) else { return Ok(points) };
        let mut reader = Reader::new(row.blob(1)?, "a list of sequence points");
        if reader.rest().is_empty() {
            return Ok(points);
        }
        let _locals = reader.compressed()?;
        let mut document = match row.u32(0) {
            0 => reader.compressed()?,
            only => only,
        };
        let mut visible: Option<(u32, u32)> = None;
        while !reader.rest().is_empty() {
            let offset = match (points.last(), reader.compressed()?) {
                (Some(_), 0) => {
                    document = reader.compressed()?;
                    continue;
                }
                (last, step) => last.map_or(0, |last| last.offset).saturating_add(step),
            };
            let start = read_start(&mut reader, visible)?;
            visible = start.or(visible);
            let file = self.documents.get((document as usize).wrapping_sub(1));
            points.push(SequencePoint { offset, file: file.ok_or_else(|| reader.error("names no document"))?, start });
        }
        Ok(points)
    }
}

/// A statement's extent comes first, and then its start as a difference from the previous one.
fn read_start(reader: &mut Reader, previous: Option<(u32, u32)>) -> Result<Option<(u32, u32)>> {
    if reader.compressed()? != 0 {
        reader.compressed_signed()?;
    } else if reader.compressed()? == 0 {
        return Ok(None);
    }
    let Some((line, column)) = previous else { return Ok(Some((reader.compressed()?, reader.compressed()?))) };
    let (lines, columns) = (reader.compressed_signed()?, reader.compressed_signed()?);
    let start = line.checked_add_signed(lines).zip(column.checked_add_signed(columns));
    start.map(Some).ok_or_else(|| reader.error("holds a line or column out of range"))
}
