//! The types that reflection can see, and how much of each it can run.

use cilica_cil::{Table, Token};
use cilica_types::{Field, Method, MethodDef, Type, TypeDef, Types};
use rustc_hash::FxHashSet;

use super::instantiations::Generic;
use super::{Feature, Policy};
use crate::graph::Node;
use crate::origin::Origin;

/// A struct that gives a deeper instance of itself would otherwise be followed for ever.
pub(super) const VALUE_DEPTH_LIMIT: u32 = 4;

/// Each level adds to the one before. Only public members of the framework count, unless they are named or made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    /// Its members are listed.
    Described,
    /// Those whose names are literals can run.
    Named,
    /// Constructors.
    Made,
    /// Properties, events, fields, operators and methods that have attributes.
    Data,
    /// Every method.
    Whole,
    /// Every member, public or not.
    Requested,
}

/// A closure or a state machine, by the marks that compilers put in names. Anonymous types are data.
pub(super) fn is_generated(def: TypeDef) -> bool {
    let is_marked =
        |def: TypeDef| def.name.starts_with('<') && !def.name.contains("Anonymous") || def.name.contains('@');
    std::iter::successors(Some(def), |def| def.enclosing).any(is_marked)
}

/// Framework types that are not data, and whose properties lead to much of the framework.
pub(super) fn is_machinery(def: TypeDef) -> bool {
    let outermost = std::iter::successors(Some(def), |def| def.enclosing).last().unwrap_or(def);
    let is_data = match outermost.namespace {
        "System" => {
            !matches!(outermost.name, "Type" | "RuntimeType" | "AppDomain" | "Delegate" | "MulticastDelegate" | "Enum")
        }
        "System.Numerics" | "System.Drawing" | "System.Text" => true,
        namespace => namespace.starts_with("System.Collections") || def.ty().is_enum(),
    };
    def.assembly.is_framework && !is_data && !is_component(def) && !is_contract(def)
}

/// Machinery that is not data even where the program holds it.
pub(super) fn is_never_data(def: TypeDef) -> bool {
    let spaces = ["System.Reflection", "System.Threading", "System.Linq", "System.Runtime", "System.Text.Json"];
    is_machinery(def) && (def.namespace == "System" || spaces.iter().any(|own| def.namespace.starts_with(own)))
}

/// Whether a row has an attribute that guides a serialiser.
fn is_serialized(def: TypeDef, token: Token) -> bool {
    let guides = |namespace| matches!(namespace, "System.Runtime.Serialization" | "System.Xml.Serialization");
    def.assembly.image.custom_attributes(token).is_ok_and(|all| all.iter().any(|own| guides(own.namespace)))
}

/// A type of the framework that its own serialisers read and write, such as `XmlSchema`.
fn is_contract(def: TypeDef) -> bool {
    let is_marked = |def: TypeDef| {
        let properties = def.assembly.image.properties(def.row).unwrap_or_default().into_iter();
        properties.map(|own| Token::new(Table::Property, own.row)).any(|token| is_serialized(def, token))
    };
    matches!(def.namespace, "System.Runtime.Serialization" | "System.Xml.Schema")
        && def.ty().ancestry().filter_map(Type::def).any(is_marked)
}

/// A component is made to be browsed by `TypeDescriptor`.
pub(super) fn is_component(def: TypeDef) -> bool {
    def.ty()
        .interfaces()
        .iter()
        .filter_map(|own| own.def())
        .any(|own| (own.namespace, own.name) == ("System.ComponentModel", "IComponent"))
}

impl Policy {
    /// For a type that could reach a lookup only as a value.
    pub(super) fn see_broadly(&mut self, ty: Type, level: Level) {
        if self.demands.is_broad {
            self.admit(ty, level);
        } else if ty.is_delegate() && level >= Level::Data && self.uses(Feature::Delegates) {
            self.keep_delegate_type(ty, true);
        }
    }

    /// For a type that the program singles out.
    pub(super) fn see(&mut self, ty: Type, level: Level) {
        let formal = ty.def().map_or(ty, TypeDef::formal);
        self.kept.singled_out.extend(formal.ancestry().filter_map(Type::def));
        ty.element().and(ty.base()).into_iter().for_each(|array| self.admit(array, level.min(Level::Data)));
        self.admit(ty, level);
    }

    fn admit(&mut self, ty: Type, level: Level) {
        if ty.is_leaf() || ty.has_variables || ty.value_depth > VALUE_DEPTH_LIMIT {
            return;
        }
        if self.demands.is_broad {
            let array = ty.element().and(ty.base());
            ty.children().iter().chain(&array).for_each(|&child| self.admit(child, level.min(Level::Data)));
        }
        let Some(def) = ty.def().filter(|def| !self.front.is_overlay(def.assembly)) else { return };
        let level = match level {
            Level::Made | Level::Data if is_generated(def) => Level::Named,
            Level::Made if is_contract(def) => Level::Data,
            Level::Data if self.suggestions.held.contains(&def) || is_exception(ty) => Level::Data,
            Level::Data if is_machinery(def) && !ty.is_delegate() => Level::Named,
            _ => level,
        };
        let open = ty.open_form();
        if self.subjects.insert(open) || self.levels[&open].0 < level {
            self.levels.insert(open, (level, None));
        }
    }

    /// Keeps what a subject's level calls for, unless nothing has changed since the last time.
    pub(super) fn apply(&mut self, ty: Type) {
        let (epoch, (seen, applied)) = (self.epoch(), self.levels[&ty]);
        self.levels.insert(ty, (seen, Some(epoch)));
        let Some(def) = ty.def().filter(|_| applied != Some(epoch) && ty.load().is_ok()) else { return };
        let origin = self.origin(def);
        let is_whole =
            seen == Level::Data && self.demands.is_broad && origin == Origin::Own && self.demands.user_asks_any_method;
        let level = if is_whole { Level::Whole } else { seen };
        self.describe(def);
        // A definition's own hierarchy leaves out whatever mentions its parameters.
        if ty.is_generic_definition()
            && let Ok(formal) = def.formal().load()
        {
            let related =
                formal.ancestry().chain(formal.interfaces().iter().copied().filter(|_| self.demands.is_broad));
            related.filter_map(Type::def).collect::<Vec<_>>().into_iter().for_each(|own| self.describe(own));
        }
        // A base is made only through its subclass.
        if let Some(base) = ty.base() {
            let is_machinery = base.def().is_some_and(is_machinery);
            self.admit(base, if level == Level::Made || is_machinery { level.min(Level::Named) } else { level });
        }
        for &interface in if self.demands.is_broad { ty.interfaces() } else { &[] } {
            match interface.def() {
                Some(own) if !own.assembly.is_framework => self.admit(interface, level.min(Level::Whole)),
                Some(own) if own.namespace != "System.Numerics" => self.admit(interface, level.min(Level::Named)),
                own => own.into_iter().for_each(|own| self.describe(own)),
            }
        }
        if self.uses(Feature::NestedTypes) && origin != Origin::Framework && level > Level::Described {
            self.see_nested(ty, def, level.min(Level::Data));
        }
        if self.demands.binds_dynamically && level > Level::Described {
            for signature in
                def.methods().flatten().filter(|own| own.is_public()).filter_map(|own| own.signature().ok())
            {
                signature.params.iter().chain([&signature.result]).for_each(|&own| self.see_definitions(own));
            }
        }
        if ty.is_generic_definition() {
            return;
        }
        // A collection is read through its enumerator.
        if level > Level::Described {
            let getters = def.methods_named("GetEnumerator").unwrap_or_default();
            for signature in getters.into_iter().filter_map(|own| ty.member(own).signature().ok()) {
                self.see_broadly(signature.result, Level::Named);
            }
        }
        if ty.is_delegate() && level >= Level::Made && self.uses(Feature::Delegates) {
            self.keep_delegate_type(ty, true);
        }
        if level >= Level::Made && ty.is_value_type() && (self.demands.is_broad || self.uses(Feature::Construct)) {
            self.construct(ty);
        }
        if level >= Level::Made && ty.is_reference() && self.demands.is_broad {
            self.need(Node::Argument(ty));
            if self.uses(Feature::Construct) && origin != Origin::Framework {
                self.construct(ty);
            }
        }
        if level > Level::Described {
            self.apply_to_methods(ty, def, level, origin);
            self.apply_to_fields(ty, def, level, origin);
        }
    }

    fn see_definitions(&mut self, ty: Type) {
        ty.def().into_iter().for_each(|def| self.see(def.ty(), Level::Described));
        ty.children().iter().for_each(|&child| self.see_definitions(child));
    }

    /// A nested type repeats the parameters of the type around it, and is most often wanted with the same arguments.
    fn see_nested(&mut self, ty: Type, def: TypeDef, level: Level) {
        for inner in def.nested_types().into_iter().filter(|&inner| !is_generated(inner)) {
            self.see(if inner.arity() == def.arity() { inner.instantiate(ty.args()) } else { inner.ty() }, level);
        }
    }

    fn apply_to_methods(&mut self, ty: Type, def: TypeDef, level: Level, origin: Origin) {
        let image = def.assembly.image;
        let is_user = origin != Origin::Framework;
        let is_contract = level >= Level::Data && is_contract(def);
        let is_restored = self.demands.deserializes && (level >= Level::Data || is_exception(ty));
        let (mut accessors, mut named) = (FxHashSet::default(), FxHashSet::default());
        let properties = image.properties(def.row).unwrap_or_default().into_iter();
        let events = image.events(def.row).unwrap_or_default().into_iter();
        let properties = properties.map(|own| (Feature::Properties, own.name, [own.getter, own.setter]));
        for (kind, name, rows) in
            properties.chain(events.map(|own| (Feature::Events, own.name, [own.adder, own.remover])))
        {
            accessors.extend(rows.into_iter().flatten().filter(|_| self.uses(kind) && self.kept.can_find(def, name)));
            named.extend(rows.into_iter().flatten().filter(|_| self.names.contains(name)));
        }
        for method in def.methods().flatten() {
            let is_accessor = accessors.contains(&method.row);
            let is_open = method.is_public() || is_user || level == Level::Requested || is_contract;
            let is_named = named.contains(&method.row) || self.names.contains(method.name);
            let is_wanted = match method.name {
                name if !is_accessor && !self.kept.can_find(def, name) => false,
                ".cctor" => is_user && level >= Level::Data && self.uses(Feature::Initializers),
                ".ctor" => {
                    let is_default = || method.signature().is_ok_and(|own| own.params.is_empty());
                    let is_made = level >= Level::Made && (is_open || level == Level::Made || is_default());
                    (is_made || is_restored && is_deserializer(method))
                        && !def.is_abstract()
                        && self.uses(Feature::Construct)
                }
                _ if !self.uses(Feature::Invoke) || !(is_accessor || self.uses(Feature::Methods)) => false,
                _ if self.demands.deserializes && !is_user && is_serialized(def, method.token()) => true,
                name if is_named => is_open || self.is_private_name(name.trim_start_matches("get_"), method),
                _ if level >= Level::Whole => is_open,
                name => {
                    let is_special = is_accessor || name.starts_with("op_") || is_user && has_own_attributes(method);
                    level == Level::Data && is_open && is_special
                }
            };
            let Some(signature) = is_wanted.then(|| method.signature().ok()).flatten() else { continue };
            if !is_user && !is_named && signature.params.iter().chain([&signature.result]).any(|&ty| is_unboxable(ty)) {
                continue;
            }
            if signature.generic_count == 0 {
                self.keep_member(ty.member(method), level);
                // The program may go on to ask the result for a member.
                if let Some(own) = ty
                    .member(method)
                    .signature()
                    .ok()
                    .filter(|_| self.names.is_own(method.name) || is_named && self.demands.binds_dynamically)
                {
                    self.see_broadly(own.result, Level::Named);
                }
            } else if origin == Origin::Own || is_named || level == Level::Requested || self.is_numbered_name(method) {
                self.keep_generic_method(ty, method, origin);
            }
        }
    }

    /// Whether a literal is likely to mean a method of the framework that is not public.
    fn is_private_name(&self, name: &str, method: MethodDef) -> bool {
        let is_unusual = name.starts_with('_') || method.is_protected();
        self.names.is_in(name, method.assembly())
            || is_unusual && self.names.is_own(name)
            || self.kept.asked_names.contains(&name.to_lowercase())
    }

    /// A name such as `Invoke3` or `Zero$W` is often a literal and a suffix.
    fn is_numbered_name(&self, method: MethodDef) -> bool {
        !method.assembly().is_framework && self.names.contains(stem(method.name))
    }

    pub(super) fn keep_generic_method(&mut self, owner: Type, method: MethodDef, origin: Origin) {
        if !self.uses(Feature::GenericMethods) {
            return;
        }
        let lists = self.argument_lists(Generic::Method(owner, method), origin);
        // Over all the instantiations of its owner.
        let most = if origin == Origin::Own { 4 * lists.len() } else { lists.len().max(256) * 2 };
        let is_for_others = origin == Origin::Framework && !self.names.is_own(method.name);
        for (index, arguments) in lists.into_iter().enumerate() {
            let instance = Method::new(method, owner, Types::new(owner.universe, &arguments));
            let has_room = index == 0 || self.kept.methods.get(&method).map_or(0, Vec::len) < most;
            if has_room && !(is_for_others && self.makes_foreign_collection(instance)) {
                self.keep_method(instance);
                // The program may go on to ask the result for a member.
                let result = instance.signature().ok().filter(|_| self.names.is_own(method.name)).map(|own| own.result);
                result.into_iter().for_each(|result| self.see_broadly(result, Level::Named));
            }
        }
    }

    /// What a member takes and gives can be reflected on in turn.
    fn keep_member(&mut self, method: Method, level: Level) {
        self.keep_method(method);
        if let Ok(signature) = method.signature() {
            for &ty in signature.params.iter().chain([&signature.result]) {
                self.follow(method.def.owner, ty, level);
            }
        }
    }

    fn follow(&mut self, owner: TypeDef, ty: Type, level: Level) {
        let is_user = |def: TypeDef| !def.assembly.is_framework;
        match self.origin(owner) {
            _ if level < Level::Data => {}
            Origin::Own => self.see_broadly(ty, Level::Data),
            Origin::Library => {
                self.see_broadly(ty, if ty.def().is_some_and(is_user) { Level::Data } else { Level::Described })
            }
            Origin::Framework if is_contract(owner) => self.see_broadly(ty, Level::Made),
            Origin::Framework if ty.is_value_type() && ty.def().is_some_and(|def| is_part_of(def, owner)) => {
                self.see_broadly(ty, Level::Data);
            }
            Origin::Framework if ty.is_value_type() && ty.args().is_empty() => self.see_broadly(ty, Level::Named),
            Origin::Framework => {}
        }
    }

    fn apply_to_fields(&mut self, ty: Type, def: TypeDef, level: Level, origin: Origin) {
        for &field in
            def.fields().unwrap_or_default().iter().filter(|_| self.uses(Feature::FieldValues)).collect::<Vec<_>>()
        {
            let is_open =
                field.is_public() || !field.is_static() || origin != Origin::Framework || level == Level::Requested;
            if (level >= Level::Data && is_open || self.names.contains(field.name))
                && self.kept.can_find(def, field.name)
            {
                let field = Field { def: field, owner: ty };
                self.keep_field(field);
                field.ty().into_iter().for_each(|own| self.follow(def, own, level));
            }
        }
    }
}

fn stem(name: &str) -> &str {
    name.split('$').next().unwrap_or(name).trim_end_matches(char::is_numeric)
}

pub(super) fn is_exception(ty: Type) -> bool {
    ty.ancestry().any(|own| own.is("System", "Exception"))
}

/// As `Point` is of `Rectangle`.
fn is_part_of(part: TypeDef, whole: TypeDef) -> bool {
    whole.ty().is_value_type() && part.namespace == whole.namespace && part.namespace != "System"
}

fn is_deserializer(constructor: MethodDef) -> bool {
    let first = constructor.signature().ok().and_then(|own| own.params.first());
    first.is_some_and(|ty| ty.is("System.Runtime.Serialization", "SerializationInfo"))
}

pub(super) fn is_unboxable(ty: Type) -> bool {
    match ty.kind {
        cilica_types::TypeKind::Pointer(_) => true,
        cilica_types::TypeKind::ByRef(target) => is_unboxable(target),
        _ => ty.is_by_ref_like().unwrap_or(true),
    }
}

/// Whether it has an attribute that is not a compiler's or an analyser's, by which a library may find it.
pub(super) fn has_own_attributes(method: MethodDef) -> bool {
    let is_tooling = |namespace: &str| {
        namespace == "System"
            || ["System.Runtime.CompilerServices", "System.Diagnostics"].iter().any(|own| namespace.starts_with(own))
    };
    method
        .assembly()
        .image
        .custom_attributes(method.token())
        .is_ok_and(|all| all.iter().any(|own| !is_tooling(own.namespace)))
}
