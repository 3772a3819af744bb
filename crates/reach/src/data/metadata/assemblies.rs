//! The root of the metadata, and what it says of each assembly.

use cilica_cil::{Primitive, Table, Token};
use cilica_import::{Code, Item};
use cilica_ir::Section;
use cilica_types::{Assembly, Result, Type};

use super::record::Word;
use super::{Metadata, pointer_word, type_word};
use crate::data::{Blob, Datum, Linker};
use crate::reflect::{Feature, Reflection};

pub(super) fn resource(assembly: Assembly, name: &str) -> Result<Blob> {
    let bytes = assembly.image.resource(name)?.unwrap_or_default();
    let mut blob = Blob::new(Section::Constant);
    blob.push_word(bytes.len() as u32);
    blob.bytes.extend(bytes);
    Ok(blob)
}

/// FNV-1a over UTF-16, as the overlay computes it.
fn name_hash(name: &str) -> u32 {
    name.encode_utf16().fold(0x811c_9dc5, |hash, unit| (hash ^ u32::from(unit)).wrapping_mul(0x0100_0193))
}

fn finds_names(kept: &Reflection) -> bool {
    kept.uses(Feature::TypeNames) || kept.uses(Feature::AllTypes)
}

impl Linker<'_> {
    pub(super) fn root(&self) -> Vec<Word> {
        let (kept, front) = (self.reflection(), self.plan.front);
        let has_loader = kept.resolver.is_some();
        let finds_names = finds_names(kept);
        let (mut exact, mut templates, mut definitions) = (Vec::new(), Vec::new(), Vec::new());
        for &datum in &self.data {
            match datum {
                Datum::Item(Item::Type(ty)) if has_loader && !ty.children().is_empty() => exact.push(type_word(ty)),
                Datum::Template(Item::Type(open)) if has_loader => {
                    templates.push([self.signature(open), Word::of(datum)])
                }
                Datum::Info(def) if finds_names && !front.is_overlay(def.assembly) => {
                    definitions.push(type_word(def.ty()))
                }
                _ => {}
            }
        }
        // Listing these has them emitted, and the next round then files them.
        let compiled = |&ty: &Type| {
            Word::of(if ty.has_leaves { Datum::Template(Item::Type(ty)) } else { Datum::Item(Item::Type(ty)) })
        };
        let findable = kept.findable.iter().filter(|_| finds_names).map(|def| type_word(def.ty()));
        let awaited = kept.types.iter().filter(|_| has_loader).map(compiled).chain(findable);
        let awaited: Vec<Word> =
            awaited.filter(|word| !matches!(word, Word::Link(datum, _) if self.numbers.contains_key(datum))).collect();

        let vector = front.primitive(Primitive::Object).vector().open_form();
        let lists_assemblies = kept.uses(Feature::Assemblies);
        let mut assemblies: Vec<Assembly> =
            kept.assemblies.iter().copied().filter(|&own| lists_assemblies && !front.is_overlay(own)).collect();
        assemblies.sort_by_key(|&assembly| (Some(assembly) != front.main_assembly(), assembly.is_framework));
        let framework = if lists_assemblies { front.universe.framework_names() } else { Vec::new() };
        vec![
            kept.resolver.map_or(Word::NONE, pointer_word),
            if kept.is_used() { Word::of(Datum::Template(Item::Type(vector))) } else { Word::NONE },
            Word::of(Datum::Item(Item::Runtime("__data_start", false))),
            Word::list(exact),
            Word::rows(templates),
            Word::list(definitions),
            Word::list(assemblies.into_iter().map(|assembly| Word::of(Metadata::Assembly(assembly)))),
            Word::list(framework.iter().map(|name| Word::Number(name_hash(&name.to_lowercase())))),
            Word::rows(kept.delegate_targets.iter().filter_map(|&code| self.delegate_target(code))),
            self.layouts(),
            self.modifiers(),
            Word::Number(kept.uses(Feature::AllTypes).into()),
            Word::list(awaited),
        ]
    }

    /// The table index that a delegate holds, or that its descriptor does, and the method that it stands for.
    fn delegate_target(&self, code: Code) -> Option<[Word; 4]> {
        let Code::Method(method, _) = code else { return None };
        let index = Datum::Item(if code.has_hidden_context() { Item::Entry(code) } else { Item::Index(code) });
        Some([
            Word::of(index),
            type_word(method.def.owner.ty()),
            Word::Number(method.def.token().0),
            self.pattern(method),
        ])
    }

    pub(super) fn assembly(&self, assembly: Assembly) -> Result<Vec<Word>> {
        let (kept, image) = (self.reflection(), assembly.image);
        let resource = |name| {
            let is_kept = kept.resources.contains(&(assembly, name));
            [Word::name(name), if is_kept { Word::of(Metadata::Resource(assembly, name)) } else { Word::NONE }]
        };
        // With these the overlay tells a type that was not kept from one that does not exist.
        let absent = assembly.type_defs().skip(1).flatten().filter(|&def| finds_names(kept) && !kept.findable.has(def));
        let entry = image.entry_point().and_then(|token| assembly.method_def(token.row()).ok());
        let references = (1..=image.rows(Table::AssemblyRef)).filter(|_| !assembly.is_framework);
        let references = references.map(|row| {
            let reference = image.assembly_ref(row)?;
            let [major, minor, build, revision] = reference.version.map(u32::from);
            Ok([Word::name(reference.name), Word::Number(major << 16 | minor), Word::Number(build << 16 | revision)])
        });
        Ok(vec![
            Word::of(Datum::AssemblyName(assembly)),
            Word::Number(assembly.is_framework.into()),
            self.attributes(assembly, Token::new(Table::Assembly, 1)),
            self.attributes(assembly, Token::new(Table::Module, 1)),
            Word::rows(image.resource_names()?.into_iter().filter(|_| kept.uses(Feature::Resources)).map(resource)),
            Word::list(absent.map(|def| Word::Number(name_hash(&def.to_string())))),
            entry.map_or(Word::NONE, |main| type_word(main.owner.ty())),
            Word::Number(entry.map_or(0, |main| main.token().0)),
            Word::rows(references.collect::<Result<Vec<_>>>()?),
            if kept.uses(Feature::Modules) { Word::bytes(&image.module_version_id()?) } else { Word::NONE },
        ])
    }
}
