//! Reads the objects and archives that the user links.

use std::path::PathBuf;

use cilica_wasm::Foreign;

use crate::Error;

pub(crate) fn read(paths: &[PathBuf]) -> Result<Foreign, Error> {
    let mut foreign = Foreign::default();
    for path in paths {
        let name = path.display().to_string();
        let bytes = std::fs::read(path).map_err(|error| Error(format!("cannot read {name}: {error}")))?;
        foreign.add(&name, bytes.leak()).map_err(|error| Error(error.to_string()))?;
    }
    Ok(foreign)
}
