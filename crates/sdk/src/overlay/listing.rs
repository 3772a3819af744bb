//! Lists the overlay's source files. The build script uses this too.

use std::path::Path;

/// Every `ASSEMBLY/**/*.cs` under `root`, relative to it and in a stable order.
pub fn source_names(root: &Path) -> Result<Vec<String>, walkdir::Error> {
    let mut names = Vec::new();
    for entry in walkdir::WalkDir::new(root).min_depth(2).follow_links(true).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "cs") {
            let parts: Vec<_> = path.iter().skip(root.iter().count()).map(|part| part.to_string_lossy()).collect();
            names.push(parts.join("/"));
        }
    }
    Ok(names)
}
