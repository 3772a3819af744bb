//! Checks that CoreLib's pointer-sensitive bodies are the ones that the overlay was written against.
//!
//! CoreLib is built for 64 bits. The importer and `overlay/System.Private.CoreLib/PointerSize` correct it for 32, which
//! is sound only for bodies that someone has read. `audited.txt` lists them, one line for all overloads of a name;
//! the `record` example writes it.

mod digest;
mod names;

use std::collections::BTreeMap;

use cilica_cil::{Image, Table};

pub use names::method_name;

const AUDITED: &str = include_str!("../audited.txt");
const NAMES_SHOWN: usize = 5;

/// Fails with the names of the audited methods that are missing or have another body.
pub fn check(corelib: &Image) -> Result<(), String> {
    let audited: Vec<_> = AUDITED.lines().filter_map(|line| line.split_once(' ')).collect();
    let found = digests(corelib, audited.iter().map(|&(_, name)| name)).map_err(|error| error.to_string())?;
    let changed: Vec<_> = audited
        .iter()
        .filter(|&&(digest, name)| u64::from_str_radix(digest, 16) != Ok(found[name]))
        .map(|&(_, name)| name)
        .collect();
    if changed.is_empty() {
        return Ok(());
    }
    let mut list = changed[..changed.len().min(NAMES_SHOWN)].join(", ");
    if changed.len() > NAMES_SHOWN {
        list += &format!(" and {} more", changed.len() - NAMES_SHOWN);
    }
    Err(format!(
        "System.Private.CoreLib has changed where it depends on the size of a pointer: {list}; \
         pass --framework the folder of Microsoft.NETCore.App {}",
        AUDITED.lines().next().unwrap_or_default()
    ))
}

/// A digest of the bodies of all methods with each name, spelt as by [`method_name`]. It is 0 if there are none.
pub fn digests<'a>(
    image: &Image,
    names: impl IntoIterator<Item = &'a str>,
) -> cilica_cil::Result<BTreeMap<&'a str, u64>> {
    let mut found = BTreeMap::new();
    let mut wanted: BTreeMap<&str, BTreeMap<&str, &str>> = BTreeMap::new();
    for name in names {
        found.insert(name, 0u64);
        if let Some((owner, method)) = name.split_once("::") {
            wanted.entry(owner).or_default().insert(method, name);
        }
    }
    for row in 1..=image.rows(Table::TypeDef) {
        let Some(methods) = wanted.get(names::type_name(image, row)?.as_str()) else { continue };
        for method in image.type_def(row)?.methods {
            let definition = image.method_def(method)?;
            if let Some(sum) = methods.get(definition.name).and_then(|name| found.get_mut(name)) {
                // A sum does not depend on the order of overloads.
                *sum = sum.wrapping_add(digest::of_method(image, &definition)?);
            }
        }
    }
    Ok(found)
}
