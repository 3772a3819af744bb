//! What one method's evidence, or one type of the graph, says about the types that reflection will meet.

use cilica_import::Selector;
use cilica_types::{Assembly, Method, Type};

use super::evidence::Evidence;
use super::policy::is_enumerable;
use super::subjects::{Level, is_component};
use super::{Feature, Policy};
use crate::graph::{Graph, Node};
use crate::origin::Origin;

impl Policy {
    pub(super) fn weigh(&mut self, method: Method, evidence: &Evidence, graph: &Graph) {
        let (origin, assembly) = (self.origin(method.def.owner), method.def.assembly());
        let habits = self.habits[&assembly];
        let reflects = evidence.looks_up() || evidence.builds;
        for &ty in evidence.mentioned.iter().chain(evidence.arguments.iter().map(|(_, ty)| ty)) {
            self.kept.attribute_classes.extend(ty.def().filter(|_| is_attribute(ty)));
        }
        let is_serialization = |ty: &Type| ty.is("System.Runtime.Serialization", "SerializationInfo");
        self.demands.deserializes |=
            habits.looks_up && !assembly.is_corelib() && evidence.escaped.iter().any(is_serialization);
        evidence.methods.iter().for_each(|&method| self.keep_handle(method));
        evidence.fields.iter().for_each(|&field| self.keep_field_handle(field));
        if self.uses(Feature::DelegateMethods) && (origin != Origin::Framework || evidence.asks_delegate_method) {
            let implementations = |&slot: &Selector| graph.implementations_of(slot).iter().map(|&(_, code)| code);
            for code in evidence.pointers.iter().copied().chain(evidence.slots.iter().flat_map(implementations)) {
                self.keep_delegate_target(code);
            }
        }
        if origin == Origin::Own || reflects || habits.asks_any_method && origin == Origin::Library {
            evidence.literals.iter().chain(&evidence.words).for_each(|&text| self.read_literal(text, origin, assembly));
        } else if habits.finds_types && !assembly.is_corelib() {
            // The name is often a constant of one method, and looked up by another.
            evidence.literals.iter().for_each(|&text| self.read_type_name(text, origin, assembly));
        }
        if origin == Origin::Own {
            evidence.literals.iter().for_each(|&text| self.read_script(text, assembly));
            let listed = evidence.escaped.iter().filter(|_| habits.lists_attributes).filter_map(|ty| ty.def());
            listed.filter(|def| def.assembly.is_framework).for_each(|def| self.keep_every_attribute(def));
        }
        evidence.type_names.iter().for_each(|&text| self.find_named(text, origin, assembly));
        for &ty in &evidence.receivers {
            // The framework computes the names of its own methods, public or not.
            let is_internal = origin == Origin::Framework && ty.def().is_some_and(|def| def.assembly == assembly);
            if evidence.asks_any_method && is_internal && !assembly.is_corelib() {
                self.see(ty, Level::Requested);
            }
            let is_any = evidence.asks_any_method && origin != Origin::Framework;
            self.see(
                ty,
                if is_any {
                    Level::Whole
                } else if origin == Origin::Own {
                    Level::Data
                } else {
                    Level::Made
                },
            );
        }
        for &(ty, has_methods) in &evidence.annotated {
            self.see(ty, if has_methods { Level::Whole } else { Level::Data });
        }
        let is_original = !self.provenance.is_guessed(method);
        match origin {
            Origin::Own => self.weigh_own(evidence, is_original),
            Origin::Library => self.weigh_library(evidence, assembly, is_original),
            Origin::Framework if reflects || !assembly.is_corelib() && (habits.looks_up || habits.builds) => {
                self.weigh_framework(evidence, assembly, reflects);
            }
            Origin::Framework => {}
        }
    }

    fn weigh_own(&mut self, evidence: &Evidence, is_original: bool) {
        for &ty in evidence.escaped.iter().chain(&evidence.mentioned).chain(evidence.arguments.iter().map(|(_, ty)| ty))
        {
            if is_original {
                self.suggest(ty);
            }
            self.see_broadly(ty, Level::Data);
        }
        for &ty in &evidence.escaped {
            self.definitions.extend(ty.def().filter(|_| ty.is_generic_definition()).map(|def| (def, Origin::Own)));
            self.see_broadly(ty, if self.demands.own_asks_any_method { Level::Whole } else { Level::Data });
        }
        for &(callee, ty) in evidence.arguments.iter().filter(|_| is_original) {
            if self.habits.get(&callee).is_some_and(|habits| habits.builds && habits.looks_up) && !callee.is_corelib() {
                self.hold(ty);
            }
        }
        if is_original {
            self.guesses.note(evidence);
            evidence.groups.iter().for_each(|group| self.suggest_list(group));
        }
        for &ty in &evidence.results {
            // A collection that a call gives may be serialised without ever being named.
            if is_original && ty.is_reference() && !ty.is_interface() && is_enumerable(ty) {
                self.suggest(ty);
            }
            ty.args().iter().filter(|&&own| is_original && is_enumerable(own)).for_each(|&own| self.suggest(own));
            self.see_broadly(ty, Level::Named);
        }
    }

    fn weigh_library(&mut self, evidence: &Evidence, assembly: Assembly, is_original: bool) {
        for &ty in &evidence.escaped {
            self.definitions.extend(ty.def().filter(|_| ty.is_generic_definition()).map(|def| (def, Origin::Library)));
            let is_user = ty.def().is_some_and(|def| self.origin(def) != Origin::Framework);
            let level = if self.habits[&assembly].asks_any_method { Level::Whole } else { Level::Data };
            self.see_broadly(ty, if is_user { level } else { Level::Named });
        }
        // What a library hands to another assembly that builds types is likely to be serialised.
        for &(callee, ty) in evidence.arguments.iter().filter(|(callee, _)| *callee != assembly && !callee.is_corelib())
        {
            if is_original && self.habits.get(&callee).is_some_and(|habits| habits.builds && habits.looks_up) {
                self.suggest(ty);
            }
        }
    }

    fn weigh_framework(&mut self, evidence: &Evidence, assembly: Assembly, reflects: bool) {
        for &ty in &evidence.escaped {
            let own = ty.def().filter(|def| def.assembly == assembly);
            self.definitions.extend(own.filter(|_| ty.is_generic_definition()).map(|def| (def, Origin::Framework)));
            let level = match own {
                // A static class cannot be made, so it is named for what it holds.
                Some(def) if def.is_abstract() && def.is_sealed() => Level::Data,
                None if !is_attribute(ty) => Level::Named,
                _ => Level::Made,
            };
            self.see_broadly(ty, level);
        }
        for &(_, ty) in evidence.arguments.iter().filter(|(_, ty)| reflects && ty.is_delegate()) {
            self.see_broadly(ty, Level::Data);
        }
    }

    /// Any object's type can be asked for.
    pub(super) fn notice(&mut self, node: Node) {
        let (Node::Named(ty) | Node::Constructed(ty) | Node::Argument(ty)) = node else { return };
        let Some(def) = ty.def() else { return };
        self.keep_attributes(def, false);
        if ty.is_delegate() && self.uses(Feature::Delegates) {
            self.keep_delegate_type(ty, false);
        }
        // The binder reads the type of any value that it is given, and the types around that.
        if self.demands.calls_dynamically {
            std::iter::successors(Some(def), |def| def.enclosing).for_each(|own| self.see(own.ty(), Level::Described));
        }
        let is_constructed = matches!(node, Node::Constructed(_));
        if is_constructed {
            self.keep_walkable(ty, def);
        }
        if is_constructed && is_attribute(ty) {
            self.keep_attribute_fields(ty);
        }
        match self.origin(def) {
            _ if super::subjects::is_generated(def) => {
                if is_constructed && (self.front.main_assembly() == Some(def.assembly) || is_enumerable(ty)) {
                    self.see_broadly(ty, Level::Described);
                }
            }
            Origin::Own => self.see_broadly(ty, Level::Data),
            Origin::Library if !matches!(node, Node::Named(_)) => self.see_broadly(ty, Level::Data),
            Origin::Library => self.see_broadly(ty, Level::Named),
            Origin::Framework if is_constructed && is_component(def) => self.see_broadly(ty, Level::Data),
            Origin::Framework if is_constructed && is_enumerable(ty) => self.see_broadly(ty, Level::Described),
            Origin::Framework => {}
        }
    }

    /// `GetType` of what the program takes for a `Task<int>` may give a class that is private to the framework.
    pub(super) fn see_hidden_subclasses(&mut self, graph: &Graph) {
        if !self.habits.iter().any(|(assembly, habits)| habits.looks_up && !assembly.is_framework) {
            return;
        }
        let is_hidden = |ty: &Type| ty.def().is_some_and(|def| def.assembly.is_framework && !def.is_public());
        for ty in graph.constructed().filter(|ty| ty.is_reference() && is_hidden(ty)) {
            let mut bases = ty.ancestry().skip(1).filter(|base| !base.is_object() && !base.args().is_empty());
            if bases.any(|base| self.levels.get(&base.open_form()).is_some_and(|own| own.0 >= Level::Named)) {
                self.see_broadly(ty, Level::Described);
            }
        }
    }
}

pub(super) fn is_attribute(ty: Type) -> bool {
    ty.ancestry().skip(1).any(|base| base.is("System", "Attribute"))
}
