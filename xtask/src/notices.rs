//! Collects the licences of the crates in the runtime's libraries.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::process::checkout;

pub const PATH: &str = "runtime/dist/NOTICES";
/// What follows this line is generated.
const HEADING: &str =
    "The other objects contain code from the following works. IANA's time zones are in the public domain.\n";

/// The notices, with their generated part made anew from the output of `cargo metadata`.
pub fn with_libraries(metadata: &str) -> Result<String> {
    let metadata: Value = serde_json::from_str(metadata)?;
    let mut works_by_text = BTreeMap::<String, Vec<String>>::new();
    for package in metadata["packages"].as_array().into_iter().flatten().filter(|package| !package["source"].is_null())
    {
        let [name, version, licence, manifest] =
            ["name", "version", "license", "manifest_path"].map(|key| package[key].as_str().unwrap_or_default());
        let text = licence_text(Path::new(manifest)).with_context(|| format!("cannot read the licence of {name}"))?;
        works_by_text.entry(text).or_default().push(format!("== {name} {version} ({licence}) ==\n"));
    }
    let mut sections: Vec<_> =
        works_by_text.iter().map(|(text, works)| format!("\n{}\n{text}\n", works.concat())).collect();
    sections.sort();
    let current = fs::read_to_string(checkout().join(PATH))?;
    Ok(format!("{}\n\n{HEADING}{}", current.split(HEADING).next().unwrap_or_default().trim_end(), sections.concat()))
}

/// Every licence of a crate, but for Apache's, which is always one choice of two.
fn licence_text(manifest: &Path) -> Result<String> {
    let mut texts = BTreeMap::new();
    for entry in fs::read_dir(manifest.with_file_name(""))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if name.starts_with("LICENSE") && !name.contains("APACHE") {
            texts.insert(name, fs::read_to_string(entry.path())?.trim().replace('\r', ""));
        }
    }
    anyhow::ensure!(!texts.is_empty(), "it has no LICENSE file");
    Ok(texts.into_values().collect::<Vec<_>>().join("\n\n"))
}
