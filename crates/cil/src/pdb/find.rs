//! Finds an assembly's PDB through its debug directory.

use std::path::PathBuf;

use super::{Pdb, inflate};
use crate::error::{Error, Result};
use crate::image::Image;
use crate::reader::Reader;

const ENTRY_SIZE: usize = 28;
const CODE_VIEW: u32 = 2;
const EMBEDDED_PDB: u32 = 17;
/// The minor version of a CodeView entry that describes a portable PDB.
const PORTABLE: u16 = 0x504d;

#[derive(Default)]
struct DebugDirectory<'a> {
    ids: Vec<Vec<u8>>,
    embedded: Option<Vec<u8>>,
    /// The PDB's path when it was written.
    written_to: Option<&'a str>,
}

impl Image {
    /// The file beside the assembly that has its name and the extension `.pdb`, if there is one.
    pub fn pdb_file(&self) -> Option<PathBuf> {
        Some(self.path.as_ref()?.with_extension("pdb")).filter(|path| path.is_file())
    }

    /// The embedded PDB, or else the one beside the assembly. An error names the file.
    pub fn pdb(&self) -> Result<Option<Pdb>> {
        let own = self.path.clone().unwrap_or_default();
        let in_file = |path: &PathBuf, error: Error| Error(format!("{}: {error}", path.display()));
        let DebugDirectory { ids, embedded, written_to } =
            self.debug_directory().map_err(|error| in_file(&own, error))?;
        // A renamed assembly's PDB may have kept its name.
        let by_old_name = || {
            let name = written_to?.rsplit(['/', '\\']).next().filter(|name| name.ends_with(".pdb"))?;
            Some(self.path.as_ref()?.with_file_name(name)).filter(|path| path.is_file())
        };
        let (bytes, path) = match (embedded, self.pdb_file().or_else(by_old_name)) {
            (Some(bytes), _) => (Ok(bytes), own),
            (None, Some(path)) => {
                (std::fs::read(&path).map_err(|error| Error(format!("cannot read it: {error}"))), path)
            }
            (None, None) => return Ok(None),
        };
        match bytes.and_then(Pdb::from_bytes) {
            Ok(pdb) if ids.iter().any(|id| Some(&id[..]) == pdb.id()) => Ok(Some(pdb)),
            Ok(_) => Err(in_file(&path, Error("the PDB is from another build of the assembly; rebuild both".into()))),
            Err(error) => Err(in_file(&path, error)),
        }
    }

    fn debug_directory(&self) -> Result<DebugDirectory<'_>> {
        let mut found = DebugDirectory::default();
        for entry in self.data_at(self.container.debug.rva, self.container.debug.size)?.chunks(ENTRY_SIZE) {
            let mut entry = Reader::at(entry, 4, "the debug directory")?;
            let (stamp, _major, minor) = (entry.take(4)?, entry.u16()?, entry.u16()?);
            let (kind, size, _rva, start) = (entry.u32()?, entry.u32()?, entry.u32()?, entry.u32()?);
            let what = "an entry of the debug directory";
            let mut data = Reader::new(Reader::at(self.bytes(), start as usize, what)?.take(size as usize)?, what);
            if kind == CODE_VIEW && minor == PORTABLE && data.take(4)? == b"RSDS" {
                found.ids.push([data.take(16)?, stamp].concat());
                let _age = data.u32()?;
                found.written_to = found.written_to.or(data.zero_terminated().ok());
            } else if kind == EMBEDDED_PDB && data.take(4)? == b"MPDB" {
                let length = data.u32()?;
                found.embedded =
                    Some(inflate(data.rest(), length).ok_or_else(|| data.error("holds a PDB that does not inflate"))?);
            }
        }
        Ok(found)
    }
}
