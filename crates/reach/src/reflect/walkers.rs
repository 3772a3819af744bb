//! Keeps what the program's own code needs to walk any object, as a dumper or a deep copier does.
//!
//! Such code meets classes that it never names, so these rules go by what is constructed.

use cilica_types::{Field, Type, TypeDef};

use super::subjects::{Level, is_exception, is_machinery, is_never_data, is_unboxable};
use super::{Feature, Policy};

impl Policy {
    pub(super) fn keep_walkable(&mut self, ty: Type, def: TypeDef) {
        if self.front.is_overlay(def.assembly) || !self.demands.is_broad {
            return;
        }
        let demands = self.demands;
        // A logger's work is much like a walker's, but a library that might walk anything would cost megabytes.
        let walks_properties = demands.walks_properties || demands.user_lists_properties && is_exception(ty);
        if demands.walks_fields || walks_properties {
            self.see_broadly(ty, Level::Described);
        }
        if demands.walks_fields && self.uses(Feature::FieldValues) {
            for field in
                ty.ancestry().flat_map(|level| level.instance_fields().into_iter().flatten()).collect::<Vec<Field>>()
            {
                self.keep_field(field);
                field.ty().into_iter().filter_map(Type::element).for_each(|element| self.hand_out(element));
            }
        }
        if self.uses(Feature::Invoke) && self.uses(Feature::Properties) {
            self.keep_getters(ty, walks_properties);
        }
    }

    /// Keeps the public getters of an object: all, or those that the program asks for by name.
    fn keep_getters(&mut self, ty: Type, is_walked: bool) {
        for (owner, def) in ty.ancestry().filter_map(|owner| Some((owner, owner.def()?))) {
            let is_data = !is_machinery(def) || def.is_public() && !is_never_data(def);
            let wants_all = is_walked && is_data;
            for getter in def.methods().flatten() {
                let Some(name) = getter.name.strip_prefix("get_").filter(|_| getter.is_public() && !getter.is_static())
                else {
                    continue;
                };
                let is_asked = || self.names.is_own(name) && self.kept.asked_names.contains(&name.to_lowercase());
                let is_plain =
                    || getter.signature().is_ok_and(|own| own.params.is_empty() && !is_unboxable(own.result));
                if (wants_all || is_asked()) && is_plain() {
                    self.see_broadly(ty, Level::Described);
                    self.keep_method(owner.member(getter));
                }
            }
        }
    }
}
