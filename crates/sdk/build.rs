//! Embeds the overlay's source, so that an installed command needs no checkout.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

#[path = "src/overlay/listing.rs"]
mod listing;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let overlay = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("../../overlay");
    println!("cargo::rerun-if-changed={}", overlay.display());
    let mut table = String::from("&[\n");
    for name in listing::source_names(&overlay)? {
        writeln!(table, "({name:?}, include_bytes!({:?})),", overlay.join(&name))?;
    }
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("overlay_sources.rs"), table + "]")?;
    Ok(())
}
