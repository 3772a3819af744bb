//! The table stream (II.24.2.6): where each row lies, and searches over rows.

use std::ops::Range;
use std::sync::OnceLock;

use super::schema::{Column, MAX_COLUMNS, columns, owner_column};
use crate::error::{Error, Result, damaged};
use crate::image::Image;
use crate::reader::Reader;
use crate::token::{Table, Token};

const WIDE_STRINGS: u8 = 0x01;
const WIDE_GUIDS: u8 = 0x02;
const WIDE_BLOBS: u8 = 0x04;
const EXTRA_DATA: u8 = 0x40;

#[derive(Default)]
struct Layout {
    rows: u32,
    /// The file offset of the first row.
    start: usize,
    row_size: usize,
    /// Column `i` spans `bounds[i]..bounds[i + 1]` of a row.
    bounds: [u8; MAX_COLUMNS + 1],
    is_sorted: bool,
    /// Rows in order of owner, for a table that the file does not declare sorted.
    by_owner: OnceLock<Vec<u32>>,
}

pub(crate) struct Tables([Layout; Table::ALL.len()]);

impl Tables {
    /// A PDB's indices also name rows of its assembly, whose counts end its stream `#Pdb`.
    pub fn parse(file: &[u8], stream: Range<usize>, pdb: Option<Range<usize>>) -> Result<Tables> {
        let mut reader = Reader::at(&file[stream.clone()], 6, "the table stream")?;
        let [heap_flags, _reserved] = reader.array()?;
        let (present, sorted) = (reader.u64()?, reader.u64()?);
        let known = if pdb.is_some() { Table::ALL.len() } else { Table::Unused45 as usize };
        if present >> known != 0 {
            return Err(reader.error("holds an unknown table"));
        }
        let counts = read_counts(&mut reader, present)?;
        let mut external = [0; Table::ALL.len()];
        if let Some(pdb) = pdb {
            let mut reader = Reader::at(&file[pdb], 24, "the PDB stream")?;
            let present = reader.u64()?;
            external = read_counts(&mut reader, present)?;
        }
        let indexed = |table: Table| counts[table as usize].max(external[table as usize]);
        if heap_flags & EXTRA_DATA != 0 {
            reader.u32()?;
        }
        let indirections = [Table::FieldPtr, Table::MethodPtr, Table::ParamPtr, Table::EventPtr, Table::PropertyPtr];
        if indirections.iter().any(|&table| counts[table as usize] != 0) {
            return Err(Error("edit-and-continue metadata is not supported: rebuild the assembly".into()));
        }

        let is_wide = |column: Column| match column {
            Column::U16 => false,
            Column::U32 => true,
            Column::Name => heap_flags & WIDE_STRINGS != 0,
            Column::Guid => heap_flags & WIDE_GUIDS != 0,
            Column::Blob => heap_flags & WIDE_BLOBS != 0,
            Column::Index(table) => indexed(table) > 0xffff,
            Column::Coded(index) => index.tables().any(|table| indexed(table) > 0xffff >> index.tag_bits()),
        };
        let mut layouts: [Layout; Table::ALL.len()] = std::array::from_fn(|_| Layout::default());
        for (table, layout) in Table::ALL.into_iter().zip(&mut layouts) {
            for (index, &column) in columns(table).iter().enumerate() {
                layout.row_size += if is_wide(column) { 4 } else { 2 };
                layout.bounds[index + 1] = layout.row_size as u8;
            }
            layout.rows = counts[table as usize];
            layout.start = stream.start + reader.position();
            layout.is_sorted = sorted >> table as u8 & 1 != 0;
            reader.take(layout.rows as usize * layout.row_size)?;
        }
        Ok(Tables(layouts))
    }
}

fn read_counts(reader: &mut Reader, present: u64) -> Result<[u32; Table::ALL.len()]> {
    let mut counts = [0; Table::ALL.len()];
    for table in Table::ALL.into_iter().filter(|&table| present >> table as u8 & 1 != 0) {
        counts[table as usize] = reader.u32()?;
        if counts[table as usize] > Token::MAX_ROW {
            return Err(reader.error(format_args!("gives the {table:?} table too many rows")));
        }
    }
    Ok(counts)
}

/// A row that is known to exist. Columns are numbered from 0, as in [`columns`].
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    image: &'a Image,
    table: Table,
    pub number: u32,
}

impl<'a> Row<'a> {
    /// Where a cell lies in the file.
    #[inline]
    pub fn cell(self, column: usize) -> Range<usize> {
        let layout = self.image.layout(self.table);
        let start = layout.start + (self.number as usize - 1) * layout.row_size;
        start + usize::from(layout.bounds[column])..start + usize::from(layout.bounds[column + 1])
    }

    #[inline]
    pub fn u32(self, column: usize) -> u32 {
        match self.image.bytes()[self.cell(column)] {
            [a, b] => u16::from_le_bytes([a, b]).into(),
            [a, b, c, d] => u32::from_le_bytes([a, b, c, d]),
            _ => unreachable!("every column has two or four bytes"),
        }
    }

    pub fn u16(self, column: usize) -> u16 {
        self.u32(column) as u16
    }

    pub fn string(self, column: usize) -> Result<&'a str> {
        self.image.string(self.u32(column))
    }

    pub fn blob(self, column: usize) -> Result<&'a [u8]> {
        self.image.blob(self.u32(column))
    }

    pub fn token(self, column: usize) -> Result<Token> {
        let Column::Coded(index) = columns(self.table)[column] else { unreachable!("the column is not a coded index") };
        index.decode(self.u32(column))
    }

    /// The row that a plain index column names.
    pub fn target(self, column: usize) -> Result<Row<'a>> {
        self.image.row(self.target_table(column), self.u32(column))
    }

    /// The rows of a list column, which end where the next row's begin.
    pub fn list(self, column: usize) -> Result<Range<u32>> {
        let target = self.target_table(column);
        let limit = self.image.rows(target) + 1;
        let start = self.u32(column);
        let is_last = self.number == self.image.rows(self.table);
        let end = if is_last { limit } else { Row { number: self.number + 1, ..self }.u32(column) };
        // Some compilers write 0 for a list in an empty table.
        if start == 0 && limit == 1 {
            return Ok(1..1);
        }
        if start == 0 || start > end || end > limit {
            let Row { table, number, .. } = self;
            return Err(damaged(format_args!("{table:?} row {number} has an invalid {target:?} list")));
        }
        Ok(start..end)
    }

    fn target_table(self, column: usize) -> Table {
        let Column::Index(table) = columns(self.table)[column] else { unreachable!("the column is not an index") };
        table
    }
}

impl Image {
    /// The number of rows in a table.
    #[inline]
    pub fn rows(&self, table: Table) -> u32 {
        self.layout(table).rows
    }

    #[inline]
    fn layout(&self, table: Table) -> &Layout {
        &self.metadata.tables.0[table as usize]
    }

    #[inline]
    pub(crate) fn row(&self, table: Table, number: u32) -> Result<Row<'_>> {
        if number == 0 || number > self.rows(table) {
            return Err(damaged(format_args!("the {table:?} table has no row {number}")));
        }
        Ok(Row { image: self, table, number })
    }

    pub(crate) fn all_rows(&self, table: Table) -> impl Iterator<Item = Row<'_>> {
        (1..=self.rows(table)).map(move |number| Row { image: self, table, number })
    }

    /// The rows of `table` whose owner column names `owner`.
    pub(crate) fn owned_rows(&self, table: Table, owner: Token) -> impl Iterator<Item = Row<'_>> {
        let layout = self.layout(table);
        let column = owner_column(table);
        let row = move |number| Row { image: self, table, number };
        let order = (!layout.is_sorted).then(|| {
            layout.by_owner.get_or_init(|| {
                let mut numbers: Vec<u32> = (1..=layout.rows).collect();
                numbers.sort_by_key(|&number| row(number).u32(column));
                numbers
            })
        });
        let nth = move |position: u32| row(order.map_or(position + 1, |order| order[position as usize]));
        let key = match columns(table)[column] {
            Column::Coded(index) => index.encode(owner),
            _ => Some(owner.row()),
        };
        let first = partition_point(layout.rows, |position| Some(nth(position).u32(column)) < key);
        (first..layout.rows).map(nth).take_while(move |row| Some(row.u32(column)) == key)
    }

    /// The row of `table` whose list column holds `member`.
    pub(crate) fn list_owner(&self, table: Table, column: usize, member: Row) -> Result<u32> {
        let start = |position: u32| Row { image: self, table, number: position + 1 }.u32(column);
        match partition_point(self.rows(table), |position| start(position) <= member.number) {
            0 => Err(damaged(format_args!("{:?} row {} has no owner", member.table, member.number))),
            number => Ok(number),
        }
    }
}

/// The first position below `count` at which `is_before` is false, or `count`.
fn partition_point(count: u32, is_before: impl Fn(u32) -> bool) -> u32 {
    let (mut low, mut high) = (0, count);
    while low < high {
        let middle = low.midpoint(high);
        if is_before(middle) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    low
}
