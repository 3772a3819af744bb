//! The source files that a PDB names.

use std::path::Path;

use sha2::{Digest, Sha256};

use super::{Pdb, inflate};
use crate::error::Result;
use crate::image::Image;
use crate::reader::{Reader, utf16_units};
use crate::token::{Table, Token};

/// 0E8A571B-6926-466E-B4AD-8AB04611F5FE.
const EMBEDDED_SOURCE: [u8; 16] = *b"\x1b\x57\x8a\x0e\x26\x69\x6e\x46\xb4\xad\x8a\xb0\x46\x11\xf5\xfe";
const LONGEST_PATH: usize = 1 << 16;

pub(super) fn paths(image: &Image) -> Result<Vec<String>> {
    image.all_rows(Table::Document).map(|row| path(image, row.blob(0)?)).collect()
}

/// A name is a separator and a list of parts.
fn path(image: &Image, name: &[u8]) -> Result<String> {
    let mut reader = Reader::new(name, "a document's name");
    let (separator, mut bytes) = (reader.u8()?, Vec::new());
    while !reader.rest().is_empty() && bytes.len() <= LONGEST_PATH {
        bytes.extend((reader.position() > 1 && separator != 0).then_some(separator));
        bytes.extend(image.blob(reader.compressed()?)?);
    }
    if bytes.len() > LONGEST_PATH || bytes.contains(&0) {
        return Err(reader.error("is not a path"));
    }
    // `#line 1 ""` names a file so.
    Ok(if bytes.is_empty() { "?".into() } else { String::from_utf8_lossy(&bytes).into_owned() })
}

impl Pdb {
    /// The path of each source file, and its number.
    pub fn documents(&self) -> impl Iterator<Item = (&str, u32)> {
        self.documents.iter().map(String::as_str).zip(1..)
    }

    /// The text that was compiled: from the PDB itself, or from the file if that has not changed since.
    pub fn source_text(&self, document: u32) -> Option<String> {
        let bytes = self.embedded_source(document).or_else(|| self.unchanged_file(document))?;
        Some(match &bytes[..] {
            [0xff, 0xfe, rest @ ..] => String::from_utf16_lossy(&utf16_units(rest).collect::<Vec<_>>()),
            [0xfe, 0xff, rest @ ..] => {
                String::from_utf16_lossy(&utf16_units(rest).map(u16::swap_bytes).collect::<Vec<_>>())
            }
            [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
        })
    }

    fn embedded_source(&self, document: u32) -> Option<Vec<u8>> {
        let mut rows = self.image.owned_rows(Table::CustomDebugInformation, Token::new(Table::Document, document));
        let row = rows.find(|row| self.image.guid(row.u32(1)) == Ok(EMBEDDED_SOURCE))?;
        let (length, rest) = row.blob(2).ok()?.split_first_chunk()?;
        match u32::from_le_bytes(*length) {
            0 => Some(rest.to_vec()),
            length => inflate(rest, length),
        }
    }

    fn unchanged_file(&self, document: u32) -> Option<Vec<u8>> {
        let hash = self.image.row(Table::Document, document).ok()?.blob(2).ok()?;
        let path = Some(Path::new(&self.documents[document as usize - 1])).filter(|path| path.is_file())?;
        let bytes = std::fs::read(path).ok()?;
        let is_same = *hash == Sha256::digest(&bytes)[..] || hash == sha1_smol::Sha1::from(&bytes).digest().bytes();
        is_same.then_some(bytes)
    }
}
