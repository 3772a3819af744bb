//! What all instantiations of a definition share: its name, its assembly and an enum's members.

use cilica_import::{Item, type_data};
use cilica_ir::Section;
use cilica_types::{Assembly, Result, Scope, Type, TypeDef};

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
        if self.info_fields.contains(&type_data::INFO_NAME) {
            blob.bytes.resize(blob.bytes.len().next_multiple_of(4), 0);
            attribute_classes(def).for_each(|class| blob.push_link(Datum::Info(class), 0));
            blob.push_word(0);
        }
        blob
    }
}

/// The class of each attribute on a type, and its bases. A class that does not load cannot be asked about.
fn attribute_classes(def: TypeDef) -> impl Iterator<Item = TypeDef> {
    let scope = Scope { assembly: def.assembly, type_args: &[], method_args: &[] };
    let attributes = def.assembly.image.custom_attributes(def.token()).unwrap_or_default();
    let classes = attributes.into_iter().filter_map(move |attribute| scope.method(attribute.constructor).ok());
    let with_bases = |class| std::iter::successors(Some(class), |class: &Type| class.base());
    classes
        .flat_map(move |constructor| with_bases(constructor.owner).take_while(|class| !class.is("System", "Attribute")))
        .filter_map(Type::def)
}

pub(super) fn enum_members(def: TypeDef) -> Result<Blob> {
    let mut members = Vec::new();
    for field in def.fields()?.iter().filter(|field| field.is_literal()) {
        let constant = def.assembly.image.constant(field.token())?.map_or(&[][..], |constant| constant.value);
        members.push((constant.iter().take(8).rfold(0u64, |value, &byte| value << 8 | u64::from(byte)), field.name));
    }
    members.sort_by_key(|member| member.0);
    let mut blob = Blob::new(Section::Constant);
    blob.push_word(def.attribute("FlagsAttribute")?.is_some().into());
    blob.push_word(members.len() as u32);
    for (value, name) in members {
        blob.bytes.extend(value.to_le_bytes());
        blob.push_link(Datum::Name(name), 0);
    }
    Ok(blob)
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
