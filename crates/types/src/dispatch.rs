//! Which method a virtual, interface or static abstract call reaches (ECMA-335 II.10.3 and II.12.2).
//!
//! Overriding is decided between definitions, over their own type variables, since two signatures that differ there
//! may coincide in an instantiation.

use crate::handle::{cached, nested};
use crate::{Method, MethodDef, Result, Type, TypeDef};

/// A `MethodImpl` row. The declaration's owner is in terms of the overriding type's variables.
pub(crate) struct Override {
    owner: Type,
    declaration: MethodDef,
    body: MethodDef,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolution {
    Found(Method),
    /// Several default implementations are equally specific.
    Ambiguous,
    Missing,
}

impl TypeDef {
    fn overrides(self) -> Result<&'static [Override]> {
        let read = || {
            let mut overrides = Vec::new();
            for row in self.assembly.image.method_impls(self.row)? {
                // A declaration that does not resolve cannot be called either.
                if let Ok((owner, declaration)) = self.assembly.formal_method(row.declaration) {
                    overrides.push(Override { owner, declaration, body: self.assembly.formal_method(row.body)?.1 });
                }
            }
            Ok(overrides)
        };
        cached(&self.0.overrides, read).map(Vec::as_slice)
    }
}

/// The virtual method of `level` with the name and signature of `wanted`, whose owner has `wanted_args`.
fn same_signature(level: Type, wanted: MethodDef, wanted_args: &[Type]) -> Result<Option<MethodDef>> {
    let Some(def) = level.def() else { return Ok(None) };
    let signature = wanted.signature()?;
    let matches = |candidate: MethodDef, own: &crate::Signature| {
        candidate.is_virtual() && own.matches(level.args(), signature, wanted_args)
    };
    match def
        .find_method(wanted.name, |candidate, own| own.modifiers == signature.modifiers && matches(candidate, own))?
    {
        None => def.find_method(wanted.name, matches),
        found => Ok(found),
    }
}

impl MethodDef {
    /// The method that introduced this one's slot.
    fn slot(self) -> Result<MethodDef> {
        let find = || {
            if self.is_virtual() && !self.is_new_slot() && !self.owner.ty().is_interface() {
                for level in self.owner.formal().load()?.ancestry().skip(1) {
                    if let Some(overridden) = same_signature(level, self, &[])? {
                        return overridden.slot();
                    }
                }
            }
            Ok(self)
        };
        cached(&self.0.slot, find).copied()
    }
}

impl Method {
    /// The declaration that introduced this virtual method's slot.
    pub fn slot(self) -> Result<Method> {
        let slot = self.def.slot()?;
        Ok(if slot == self.def { self } else { self.owner.inherited(slot, self) })
    }
}

impl Type {
    /// An ancestor's method, with the type arguments of `like`.
    fn inherited(self, def: MethodDef, like: Method) -> Method {
        Method::new(def, self.ancestor(def.owner).unwrap_or(self), like.args)
    }

    /// What a call to `method` reaches on this type. An interface's must be of an instantiation that it implements.
    pub fn resolve(self, method: Method) -> Result<Resolution> {
        let found = if method.owner.is_interface() {
            match self.vector_methods().filter(|_| !method.owner.args().is_empty()) {
                Some(class) => return class.resolve(method),
                None => self.class_implementation(method)?,
            }
        } else {
            self.ancestor(method.def.owner).map(|_| method.def)
        };
        let Some(found) = found else {
            return if method.owner.is_interface() {
                self.default_implementation(method)
            } else {
                Ok(Resolution::Missing)
            };
        };
        let last = if found.is_virtual() && !found.is_static() { self.final_override(found.slot()?)? } else { found };
        Ok(if last.is_abstract() { Resolution::Missing } else { Resolution::Found(self.inherited(last, method)) })
    }

    fn final_override(self, slot: MethodDef) -> Result<MethodDef> {
        for def in self.ancestry().filter_map(Type::def) {
            for row in def.overrides()? {
                if !row.owner.is_interface() && row.declaration.slot()? == slot {
                    // The body has a slot of its own, which a subclass may override in turn.
                    let own = row.body.slot()?;
                    return if own == slot { Ok(row.body) } else { nested(|| self.final_override(own)) };
                }
            }
            for candidate in def.methods_named(slot.name)? {
                if candidate.is_virtual() && candidate.slot().is_ok_and(|own| own == slot) {
                    return Ok(candidate);
                }
            }
        }
        Ok(slot)
    }

    /// The method that this type or an ancestor binds to an interface's.
    fn class_implementation(self, method: Method) -> Result<Option<MethodDef>> {
        for level in self.ancestry().filter(|level| !level.is_interface()) {
            let Some(def) = level.def() else { continue };
            if let Some(body) = level.explicit_implementation(method)? {
                return Ok(Some(body));
            }
            if method.def.is_static() {
                continue;
            }
            let formal = def.formal();
            let is_wanted = |interface: &&Type| interface.substitute(level.args(), &[]) == method.owner;
            for interface in formal.declared_interfaces().iter().filter(is_wanted) {
                // A base's method is picked up by name only where the base does not implement the interface itself.
                let is_inherited = formal.base().is_some_and(|base| base.interfaces().contains(interface));
                for owner in formal.ancestry().take(if is_inherited { 1 } else { usize::MAX }) {
                    if let Some(found) = same_signature(owner, method.def, interface.args())?.filter(|m| m.is_public())
                    {
                        return Ok(Some(found));
                    }
                }
            }
        }
        Ok(None)
    }

    fn explicit_implementation(self, method: Method) -> Result<Option<MethodDef>> {
        let overrides = self.def().map_or(Ok(&[][..]), TypeDef::overrides)?;
        let is_wanted =
            |row: &&Override| row.declaration == method.def && row.owner.substitute(self.args(), &[]) == method.owner;
        Ok(overrides.iter().find(is_wanted).map(|row| row.body))
    }

    fn default_implementation(self, method: Method) -> Result<Resolution> {
        let mut candidates = Vec::new();
        for &interface in self.is_interface().then_some(&self).into_iter().chain(self.interfaces()) {
            if interface == method.owner {
                candidates.push(method);
            } else if interface.interfaces().contains(&method.owner)
                && let Some(body) = interface.explicit_implementation(method)?
            {
                candidates.push(Method::new(body, interface, method.args));
            }
        }
        let is_overridden =
            |own: &&Method| candidates.iter().any(|other| other.owner.interfaces().contains(&own.owner));
        let mut specific = candidates.iter().filter(|candidate| !is_overridden(candidate));
        Ok(match (specific.next(), specific.next()) {
            (Some(only), None) if !only.def.is_abstract() => Resolution::Found(*only),
            (Some(_), Some(_)) => Resolution::Ambiguous,
            _ => Resolution::Missing,
        })
    }
}
