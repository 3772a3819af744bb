//! Which method a virtual, interface or static abstract call reaches (ECMA-335 II.10.3 and II.12.2).
//!
//! Overriding is decided between definitions, over their own type variables, since two signatures that differ there
//! may coincide in an instantiation.

use smallvec::SmallVec;

use crate::handle::{cached, nested};
use crate::{Method, MethodDef, Result, Type, TypeDef};

/// A `MethodImpl` row. The declaration's owner is in terms of the overriding type's variables.
pub(crate) struct Override {
    pub owner: Type,
    pub declaration: MethodDef,
    pub body: MethodDef,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolution {
    Found(Method),
    /// Several default implementations are equally specific.
    Ambiguous,
    Missing,
}

/// Where .NET's search for an interface's method meets one instantiation of the interface. At each level it takes an
/// exact match, or else the first that variance allows, and only then goes on to the base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// How many bases up the implementation is bound. Default implementations come last.
    pub level: usize,
    position: usize,
}

impl TypeDef {
    pub(crate) fn overrides(self) -> Result<&'static [Override]> {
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

    /// The method that this class itself binds to one of an interface, which is in terms of its variables.
    fn binding(self, interface: Type, declaration: MethodDef) -> Result<Option<MethodDef>> {
        let explicit = self.overrides()?.iter().find(|row| (row.owner, row.declaration) == (interface, declaration));
        let formal = self.formal();
        if explicit.is_some() || declaration.is_static() {
            return Ok(explicit.map(|row| row.body));
        }
        // An interface of the base is bound anew only where the class lists it, or an abstract base left it open.
        let implementer = formal.base().filter(|base| base.interfaces().contains(&interface));
        if let Some(base) = implementer
            && !(formal.declared_interfaces().contains(&interface) && self.lists(interface)?)
            && !(base.def().is_some_and(TypeDef::is_abstract)
                && base.class_implementation(interface, declaration)?.is_none())
        {
            return Ok(None);
        }
        for owner in formal.ancestry().take(if implementer.is_some() { 1 } else { usize::MAX }) {
            let mut alike = same_signature(owner, declaration, interface.args())?.into_iter().filter(|m| m.is_public());
            if let Some(found) = if owner == formal { alike.next() } else { alike.next_back() } {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn lists(self, interface: Type) -> Result<bool> {
        let tokens = self.assembly.image.interface_impls(self.row)?;
        Ok(tokens.into_iter().any(|token| self.assembly.formal_type(token).is_ok_and(|own| own == interface)))
    }
}

/// The virtual methods of `level` with the name and signature of `wanted`, whose owner has `wanted_args`. There can
/// be several, since type arguments may make two signatures alike.
fn same_signature(level: Type, wanted: MethodDef, wanted_args: &[Type]) -> Result<SmallVec<[MethodDef; 4]>> {
    let Some(def) = level.def() else { return Ok(SmallVec::new()) };
    let signature = wanted.signature()?;
    let mut found = def.methods_named(wanted.name)?;
    found.retain(|own| {
        own.is_virtual() && own.signature().is_ok_and(|own| own.matches(level.args(), signature, wanted_args))
    });
    let has_modifiers = |own: &mut MethodDef| own.signature().is_ok_and(|own| own.modifiers == signature.modifiers);
    if found.iter_mut().any(has_modifiers) {
        found.retain(has_modifiers);
    }
    Ok(found)
}

impl MethodDef {
    /// The method that introduced this one's slot.
    pub(crate) fn slot(self) -> Result<MethodDef> {
        let find = || {
            if self.is_virtual() && !self.is_new_slot() && !self.owner.ty().is_interface() {
                for level in self.owner.formal().load()?.ancestry().skip(1) {
                    if let Some(overridden) = same_signature(level, self, &[])?.last() {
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

    /// What a call that is not virtual reaches: a class can override its own method, and so replace its body.
    pub fn replacement(self) -> Result<Method> {
        if !self.def.is_virtual() || self.def.assembly().is_framework || self.owner.is_interface() {
            return Ok(self);
        }
        let row = self.def.owner.overrides()?.iter().find(|row| row.declaration == self.def);
        Ok(row.map_or(self, |row| self.owner.inherited(row.body, self)))
    }
}

impl Type {
    /// An ancestor's method, with the type arguments of `like`.
    fn inherited(self, def: MethodDef, like: Method) -> Method {
        Method::new(def, self.ancestor(def.owner).unwrap_or(self), like.args)
    }

    /// What a call to `method` reaches on this type. An interface's must be of an instantiation that it implements.
    pub fn resolve(self, method: Method) -> Result<Resolution> {
        self.resolve_ranked(method).map(|(resolution, _)| resolution)
    }

    pub fn resolve_ranked(self, method: Method) -> Result<(Resolution, Rank)> {
        let found = if method.owner.is_interface() {
            match self.vector_methods().filter(|_| !method.owner.args().is_empty()) {
                Some(class) => return class.resolve_ranked(method),
                None => self.class_implementation(method.owner, method.def)?,
            }
        } else {
            self.ancestor(method.def.owner).map(|_| (method.def, Rank::default()))
        };
        let Some((found, rank)) = found else {
            let is_interface = method.owner.is_interface();
            let resolution = if is_interface { self.default_implementation(method)? } else { Resolution::Missing };
            return Ok((resolution, Rank { level: usize::MAX, position: 0 }));
        };
        let last = if found.is_virtual() && !found.is_static() { self.final_override(found.slot()?)? } else { found };
        Ok((
            if last.is_abstract() { Resolution::Missing } else { Resolution::Found(self.inherited(last, method)) },
            rank,
        ))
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
    fn class_implementation(self, wanted: Type, declaration: MethodDef) -> Result<Option<(MethodDef, Rank)>> {
        for (level, class) in self.ancestry().filter(|class| !class.is_interface()).enumerate() {
            let Some(def) = class.def() else { continue };
            let formal = def.formal();
            let is_kin = |interface: &Type| interface.def() == wanted.def();
            let mut kin: SmallVec<[Type; 2]> = formal.interfaces().iter().copied().filter(is_kin).collect();
            if kin.len() > 1 {
                kin = formal.interface_map().into_iter().filter(is_kin).collect();
            }
            for (position, interface) in kin.into_iter().enumerate() {
                if interface.substitute(class.args(), &[]) == wanted
                    && let Some(body) = def.binding(interface, declaration)?
                {
                    return Ok(Some((body, Rank { level, position })));
                }
            }
        }
        Ok(None)
    }

    pub(crate) fn explicit_implementation(self, method: Method) -> Result<Option<MethodDef>> {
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
