//! Embedded resources (II.22.24), and the `.resources` format that `ResourceManager` reads.

use std::collections::HashMap;

use crate::error::{Error, Result};
use crate::image::Image;
use crate::reader::{Reader, utf16_units};
use crate::token::Table;

const MAGIC: u32 = 0xbeef_cace;
const VERSION: u32 = 2;
const STRING_TYPE: usize = 1;
const WHAT: &str = "a .resources file";

impl Image {
    /// The contents of a resource that is embedded in this file.
    pub fn resource(&self, name: &str) -> Result<Option<&[u8]>> {
        for entry in self.embedded_resources() {
            let (candidate, offset) = entry?;
            if candidate == name {
                let directory = self.container.resources;
                let mut reader =
                    Reader::at(self.data_at(directory.rva, directory.size)?, offset as usize, "a resource")?;
                let length = reader.u32()?;
                return reader.take(length as usize).map(Some);
            }
        }
        Ok(None)
    }

    pub fn resource_names(&self) -> Result<Vec<&str>> {
        self.embedded_resources().map(|entry| Ok(entry?.0)).collect()
    }

    fn embedded_resources(&self) -> impl Iterator<Item = Result<(&str, u32)>> {
        // An implementation names another file as the resource's home.
        self.all_rows(Table::ManifestResource).filter(|row| row.u32(3) == 0).map(|row| Ok((row.string(2)?, row.u32(0))))
    }
}

/// The string entries of a `.resources` file, by name. Entries of other types are left out.
pub fn strings(data: &[u8]) -> Result<HashMap<String, &str>> {
    let mut reader = Reader::new(data, WHAT);
    if reader.u32()? != MAGIC {
        return Err(reader.error("has the wrong signature"));
    }
    let (_header_version, header_size) = (reader.u32()?, reader.u32()?);
    reader.take(header_size as usize)?;
    let version = reader.u32()?;
    if version != VERSION {
        return Err(Error(format!(
            "version {version} of the .resources format is not supported: rebuild the assembly"
        )));
    }
    let (count, type_count) = (reader.u32()? as usize, reader.u32()?);
    for _ in 0..type_count {
        let length = seven_bit_integer(&mut reader)?;
        reader.take(length)?;
    }
    reader.align(8)?;
    let _hashes_and_positions = reader.take(count.saturating_mul(8))?;
    let values = Reader::at(data, reader.u32()? as usize, WHAT)?.rest();

    // The names follow one another, so the index that speeds up single look-ups is not needed.
    let mut strings = HashMap::with_capacity(count);
    for _ in 0..count {
        let length = seven_bit_integer(&mut reader)?;
        let name = reader.take(length)?;
        let mut value = Reader::at(values, reader.u32()? as usize, WHAT)?;
        if seven_bit_integer(&mut value)? == STRING_TYPE {
            let mut key = String::with_capacity(length / 2);
            key.extend(char::decode_utf16(utf16_units(name)).map(|unit| unit.unwrap_or(char::REPLACEMENT_CHARACTER)));
            let length = seven_bit_integer(&mut value)?;
            strings.insert(key, value.utf8(length)?);
        }
    }
    Ok(strings)
}

fn seven_bit_integer(reader: &mut Reader) -> Result<usize> {
    let mut value = 0;
    for shift in (0..32).step_by(7) {
        let byte = reader.u8()?;
        value |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Ok(value as usize);
        }
    }
    Err(reader.error("holds an overlong integer"))
}
