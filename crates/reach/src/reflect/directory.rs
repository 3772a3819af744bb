//! What can be found by name: members and types that literals spell, and the contents of whole assemblies.

use cilica_import::Text;
use cilica_types::{Assembly, Method, Type, TypeDef, type_names};

use super::evidence::Evidence;
use super::subjects::Level;
use super::{Feature, Policy};
use crate::origin::{Origin, origin};

const LONGEST_NAME: usize = 512;

impl Policy {
    /// A literal may name a member, a type or an assembly.
    pub(super) fn read_literal(&mut self, text: Text, origin: Origin, assembly: Assembly) {
        self.read_type_name(text, origin, assembly);
        if text.0.len() <= LONGEST_NAME && self.member_literals.insert((text, assembly)) {
            let text = String::from_utf16_lossy(text.0);
            let universe = assembly.universe;
            let framework =
                self.framework_names.get_or_insert_with(|| universe.framework_names().into_iter().collect());
            let simple = text.split(',').next().filter(|&name| origin == Origin::Own && framework.contains(name));
            self.kept.assemblies.extend(simple.and_then(|name| type_names::load(name, assembly)));
            if text.chars().all(|letter| letter.is_alphanumeric() || letter == '_') {
                self.names.insert(text, assembly, origin);
            }
        }
    }

    /// A program that computes names may take them from a script or a table that is one literal.
    pub(super) fn read_script(&mut self, text: Text, assembly: Assembly) {
        let (has_members, has_types) = (self.demands.own_asks_any_method, self.habits[&assembly].finds_any_type);
        if !(has_members || has_types) || !self.scripts.insert((text, has_members, has_types)) {
            return;
        }
        let is_part = |letter: char| letter.is_alphanumeric() || "_.+`[]".contains(letter);
        for path in
            String::from_utf16_lossy(text.0).split(|letter| !is_part(letter)).filter(|own| own.len() <= LONGEST_NAME)
        {
            for word in
                path.split(['.', '+', '[', ']']).filter(|word| has_members && word.starts_with(char::is_uppercase))
            {
                self.names.insert(word.to_owned(), assembly, Origin::Own);
            }
            let owner = path.rsplit_once('.').map(|(owner, _)| owner);
            for name in owner.into_iter().chain([path]).filter(|name| has_types && name.contains('.')) {
                self.find_named(self.front.text(&name.encode_utf16().collect::<Vec<_>>()), Origin::Own, assembly);
            }
        }
    }

    pub(super) fn read_type_name(&mut self, text: Text, origin: Origin, assembly: Assembly) {
        if text.0.len() <= LONGEST_NAME && text.0.iter().any(|&unit| unit == u16::from(b'.') || unit == u16::from(b','))
        {
            self.find_named(text, origin, assembly);
        }
    }

    pub(super) fn find_named(&mut self, text: Text, origin: Origin, assembly: Assembly) {
        if !self.uses(Feature::TypeNames) || !self.type_literals.insert((text, assembly)) {
            return;
        }
        let homes: Vec<Assembly> = [assembly].into_iter().chain(self.kept.assemblies.iter().copied()).collect();
        if let Some(ty) = type_names::resolve(&String::from_utf16_lossy(text.0), &homes) {
            self.find_by_name(ty, origin);
        }
    }

    fn find_by_name(&mut self, ty: Type, origin: Origin) {
        self.kept.findable.extend(ty.def());
        self.kept.assemblies.extend(ty.def().map(|def| def.assembly));
        ty.children().iter().for_each(|&child| self.find_by_name(child, origin));
        match origin {
            Origin::Own => {
                self.definitions.extend(ty.def().filter(|_| ty.is_generic_definition()).map(|def| (def, origin)));
                self.suggest(ty);
                self.see(ty, if self.demands.own_asks_any_method { Level::Whole } else { Level::Data });
            }
            Origin::Library | Origin::Framework => {
                let is_helper =
                    |def: &TypeDef| ty.is_generic_definition() && !def.is_public() && def.enclosing.is_none();
                self.definitions.extend(ty.def().filter(is_helper).map(|def| (def, origin)));
                self.see_broadly(ty, Level::Made);
            }
        }
    }

    /// What belongs to whole assemblies: their types by name, their attributes and their resources.
    pub(super) fn cover_assemblies(&mut self, evidence: &[(Method, Evidence)]) {
        let lists_types = self.uses(Feature::AllTypes);
        let is_scanned =
            self.habits.iter().any(|(&own, habits)| habits.looks_up && origin(self.front, own) == Origin::Own);
        for assembly in self.kept.assemblies.snapshot() {
            let origin = origin(self.front, assembly);
            if origin == Origin::Own && self.demands.finds_any_type || origin != Origin::Framework && lists_types {
                for def in assembly.type_defs().skip(1).flatten() {
                    self.kept.findable.insert(def);
                    self.keep_attributes(def, false);
                    if origin == Origin::Own && !super::subjects::is_generated(def) {
                        self.find_by_name(def.ty(), origin);
                    } else if lists_types && (origin == Origin::Own || is_scanned) {
                        self.see_broadly(def.ty(), Level::Described);
                    }
                }
            }
            if self.uses(Feature::Assemblies) {
                self.keep_assembly_attributes(assembly);
            }
            let is_read =
                origin != Origin::Framework || self.habits.get(&assembly).is_some_and(|own| own.reads_resources);
            if is_read && self.uses(Feature::Resources) {
                let own = evidence.iter().filter(|(method, _)| method.def.assembly() == assembly);
                let literals: Vec<String> = own
                    .flat_map(|(_, own)| &own.literals)
                    .filter(|text| text.0.len() > 3)
                    .map(|text| String::from_utf16_lossy(text.0))
                    .collect();
                for name in assembly.image.resource_names().unwrap_or_default() {
                    let is_named = || {
                        literals
                            .iter()
                            .any(|part| name.starts_with(part) && part.ends_with('.') || name.ends_with(part))
                    };
                    if origin == Origin::Own || name.ends_with(".resources") || is_named() {
                        self.kept.resources.insert((assembly, name));
                    }
                }
            }
        }
    }
}
