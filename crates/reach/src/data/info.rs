//! What all instantiations of a definition share: its name and its assembly.

use cilica_import::{Item, type_data};
use cilica_ir::Section;
use cilica_types::{Assembly, Result, TypeDef};

use super::{Blob, Datum, Linker};

impl Linker<'_> {
    pub(super) fn info(&self, def: TypeDef) -> Blob {
        // Two types have the same definition if they have the same `info`, so equal ones must stay apart.
        let mut blob = Blob::new(Section::Plain);
        [def.flags, 0, 0].into_iter().for_each(|word| blob.push_word(word));
        if def.arity() > 0 && self.info_fields.contains(&type_data::INFO_DEFINITION) {
            blob.item(type_data::INFO_DEFINITION, Item::Type(def.ty()));
        }
        if def.ty().is_enum() && self.info_fields.contains(&type_data::INFO_MEMBERS) {
            blob.link(type_data::INFO_MEMBERS, Datum::EnumMembers(def));
        }
        blob.push_link(Datum::AssemblyName(def.assembly), 0);
        blob.bytes.extend(Blob::text(&def.to_string()).bytes);
        self.link_description(&mut blob, def);
        blob
    }
}

pub(super) fn full_name(assembly: Assembly) -> Result<String> {
    // The token is the end of the key's hash, reversed (ECMA-335 II.6.3).
    let key = assembly.image.assembly_public_key()?;
    let hash = sha1_smol::Sha1::from(key).digest().bytes();
    let token: String = hash.iter().rev().take(8).map(|byte| format!("{byte:02x}")).collect();
    let [major, minor, build, revision] = assembly.version;
    let token = if key.is_empty() { "null" } else { &token };
    Ok(format!("{assembly}, Version={major}.{minor}.{build}.{revision}, Culture=neutral, PublicKeyToken={token}"))
}
