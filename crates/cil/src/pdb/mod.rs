//! Portable PDBs: the source lines and the names of the locals of an assembly's methods.

mod documents;
mod find;
mod points;

use std::ops::Range;

use crate::error::{Error, Result};
use crate::image::Image;
use crate::token::{Table, Token};

pub use points::SequencePoint;

/// A local's flag that keeps it from debuggers.
const HIDDEN_LOCAL: u16 = 1;

pub struct Pdb {
    image: Image,
    /// The path of each document, as the language's compiler saw it.
    documents: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedLocal<'a> {
    pub index: u16,
    pub name: &'a str,
    /// The offsets of the IL in which it has this name.
    pub scope: Range<u32>,
}

impl Pdb {
    /// Reads all that describes methods once, so that a damaged file is refused whole.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Pdb> {
        if !bytes.starts_with(b"BSJB") {
            return Err(Error("not a portable PDB; build with DebugType=portable or embedded".into()));
        }
        let read = || {
            let image = Image::from_metadata(bytes)?;
            let pdb = Pdb { documents: documents::paths(&image)?, image };
            for row in 1..=pdb.image.rows(Table::MethodDebugInformation) {
                pdb.sequence_points(row)?;
                pdb.locals(row)?;
            }
            Ok(pdb)
        };
        read().map_err(Error::in_pdb)
    }

    /// What the assembly's debug directory repeats: a GUID and a stamp.
    fn id(&self) -> Option<&[u8]> {
        self.image.bytes()[self.image.metadata.pdb.clone()?].get(..20)
    }

    /// The locals that a method's source names, outer scopes first.
    pub fn locals(&self, method_row: u32) -> Result<Vec<NamedLocal<'_>>> {
        let mut locals = Vec::new();
        for scope in self.image.owned_rows(Table::LocalScope, Token::new(Table::MethodDef, method_row)) {
            let start = scope.u32(4);
            for number in scope.list(2)? {
                let row = self.image.row(Table::LocalVariable, number)?;
                let local = NamedLocal {
                    index: row.u16(1),
                    name: row.string(2)?,
                    scope: start..start.saturating_add(scope.u32(5)),
                };
                locals.extend((row.u16(0) & HIDDEN_LOCAL == 0).then_some(local));
            }
        }
        Ok(locals)
    }
}

/// `length` is what the writer claims, and so the most that is made.
fn inflate(packed: &[u8], length: u32) -> Option<Vec<u8>> {
    miniz_oxide::inflate::decompress_to_vec_with_limit(packed, length as usize).ok()
}
