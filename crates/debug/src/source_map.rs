//! A module's source map has one line, whose columns are the offsets in the file.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode, utf8_percent_encode};
use rustc_hash::FxHashMap;
use sourcemap::SourceMapBuilder;
use wasm_encoder::{CustomSection, Encode, Section};
use wasmparser::{Parser, Payload};

use crate::lines::is_absolute;
use crate::{Error, Lines};

const IN_NAME: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');
const IN_RELATIVE_PATH: &AsciiSet = &IN_NAME.remove(b'/');
const IN_ABSOLUTE_PATH: &AsciiSet = &IN_RELATIVE_PATH.remove(b':');

/// A page may not load a `file:` URL, so the map holds the text of each source that `texts` has.
pub fn source_map(lines: &Lines, texts: &FxHashMap<&str, String>) -> Result<Vec<u8>, Error> {
    let mut map = SourceMapBuilder::new(None);
    let mut sources = FxHashMap::default();
    for path in lines.paths() {
        let source = map.add_source(&url(path));
        map.set_source_contents(source, texts.get(path).map(String::as_str));
        sources.insert(path, source);
    }
    for rows in lines.within(0..usize::MAX).chunk_by(|left, right| left.1.position == right.1.position) {
        let (offset, position) = (rows[0].0 as u32, rows[0].1.position);
        let (line, column) = position.map_or((0, 0), |own| (own.line.saturating_sub(1), own.column.saturating_sub(1)));
        map.add_raw(0, offset, line, column, position.map(|own| sources[own.file]), None, false);
    }
    let mut bytes = Vec::new();
    map.into_sourcemap().to_writer(&mut bytes)?;
    Ok(bytes)
}

fn url(path: &str) -> String {
    let path = path.replace('\\', "/");
    match is_absolute(&path) {
        true => format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), IN_ABSOLUTE_PATH)),
        false => utf8_percent_encode(&path, IN_RELATIVE_PATH).to_string(),
    }
}

/// Tells engines that the map is the file with this name, beside the module.
pub fn name_source_map(module: &mut Vec<u8>, file_name: &[u8]) {
    let mut data = Vec::new();
    percent_encode(file_name, IN_NAME).to_string().encode(&mut data);
    CustomSection { name: "sourceMappingURL".into(), data: data.into() }.append_to(module);
}

/// The linker writes DWARF last.
pub fn strip_dwarf(module: &mut Vec<u8>) -> Result<(), Error> {
    let mut end = module.len();
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::CustomSection(section) if section.name().starts_with(".debug_") => break,
            payload => end = payload.as_section().map_or(end, |(_, range)| range.end),
        }
    }
    module.truncate(end);
    Ok(())
}
