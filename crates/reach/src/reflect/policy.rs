//! Turns what the scan has found so far into subjects, names and suggestions, and keeps what they call for.

use cilica_import::{Code, Frontend, Selector, Text};
use cilica_types::{Assembly, Field, Method, Result, Type, TypeDef, Types, type_names};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::evidence::Evidence;
use super::guesses::Guesses;
use super::instantiations::Suggestions;
use super::names::Names;
use super::provenance::Provenance;
use super::subjects::{Level, is_component};
use super::{Feature, Features, Ordered, Reflection};
use crate::graph::{Graph, Node};
use crate::origin::{Origin, origin};

/// The attributes that reflection reads for itself. Only the first matters to a lookup on a constant type.
const ASKED_BY_CORELIB: [&str; 3] =
    ["System.AttributeUsageAttribute", "System.Reflection.DefaultMemberAttribute", "System.ParamArrayAttribute"];

/// The members through which the binder behind `dynamic` applies C#'s own operators.
const CALLED_BY_BINDER: [&str; 6] = ["Concat", "Combine", "Remove", "GetValueOrDefault", "HasValue", "Value"];

const LONGEST_NAME: usize = 512;

/// How the code of one assembly reflects.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Habits {
    looks_up: bool,
    asks_any_method: bool,
    builds: bool,
    finds_types: bool,
    reads_resources: bool,
}

/// Everything that makes a rule give more when it is applied again.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Epoch(Features, [usize; 4], [bool; 6]);

pub(crate) struct Policy {
    pub(super) front: &'static Frontend,
    pub kept: Reflection,
    evidence: Vec<(Method, Evidence)>,
    /// How many of the graph's functions have been read.
    read: usize,
    provenance: Provenance,
    habits: FxHashMap<Assembly, Habits>,
    /// The types whose static constructors have been read.
    initialized: FxHashSet<Type>,
    /// Some code looks up the members of a type that is not a constant.
    pub(super) is_broad: bool,
    /// The program's own code, or a library's, looks up methods whose names it computes.
    pub(super) own_asks_any_method: bool,
    pub(super) user_asks_any_method: bool,
    /// The binder behind `dynamic` is there. It looks for conversions on every type in a candidate's signature.
    pub(super) binds_dynamically: bool,
    /// Some code looks for the constructors that take a `SerializationInfo`.
    pub(super) deserializes: bool,
    /// The program's own code uses `dynamic`, or gives `CreateDelegate` a target.
    calls_dynamically: bool,
    binds_targets: bool,
    /// Some code looks for a type whose name may come from the program's data.
    finds_any_type: bool,
    pub(super) guesses: Guesses,
    /// Open forms, each with its level and with when it was last applied.
    pub(super) subjects: Ordered<Type>,
    pub(super) levels: FxHashMap<Type, (Level, Option<Epoch>)>,
    /// Generic definitions to instantiate, each with whose code names it.
    pub(super) definitions: Ordered<(TypeDef, Origin)>,
    pub(super) suggestions: Suggestions,
    pub(super) names: Names,
    member_literals: FxHashSet<(Text, Assembly)>,
    type_literals: FxHashSet<(Text, Assembly)>,
    framework_names: Option<FxHashSet<String>>,
    pub(super) methods: Ordered<Method>,
    pub(super) fields: Ordered<Field>,
    pub(super) attributed: FxHashMap<(TypeDef, bool), (Features, usize)>,
    /// Members that are kept by request, with the type arguments that it gives.
    pub(super) requests: Ordered<(Type, &'static str, Types)>,
    pub(super) requested_types: Vec<Type>,
}

impl Policy {
    pub fn new(front: &'static Frontend, keep: &[String]) -> Result<Self> {
        let mut policy = Self {
            front,
            kept: Reflection::default(),
            evidence: Vec::new(),
            read: 0,
            provenance: Provenance::default(),
            habits: FxHashMap::default(),
            initialized: FxHashSet::default(),
            is_broad: false,
            own_asks_any_method: false,
            user_asks_any_method: false,
            binds_dynamically: false,
            deserializes: false,
            calls_dynamically: false,
            binds_targets: false,
            finds_any_type: false,
            guesses: Guesses::default(),
            subjects: Ordered::default(),
            levels: FxHashMap::default(),
            definitions: Ordered::default(),
            suggestions: Suggestions::default(),
            names: Names::default(),
            member_literals: FxHashSet::default(),
            type_literals: FxHashSet::default(),
            framework_names: None,
            methods: Ordered::default(),
            fields: Ordered::default(),
            attributed: FxHashMap::default(),
            requests: Ordered::default(),
            requested_types: Vec::new(),
        };
        keep.iter().try_for_each(|pattern| policy.request(pattern))?;
        Ok(policy)
    }

    pub(super) fn uses(&self, feature: Feature) -> bool {
        self.kept.uses(feature)
    }

    pub(super) fn origin(&self, def: TypeDef) -> Origin {
        origin(self.front, def.assembly)
    }

    pub(super) fn epoch(&self) -> Epoch {
        let counts = [
            self.names.count() + self.kept.asked_names.len(),
            self.suggestions.count() + self.guesses.count(),
            self.requests.len() + self.kept.singled_out.len(),
            self.definitions.len(),
        ];
        Epoch(
            self.kept.features,
            counts,
            [
                self.is_broad,
                self.own_asks_any_method,
                self.user_asks_any_method,
                self.binds_dynamically,
                self.kept.lists_any_type,
                self.deserializes,
            ],
        )
    }

    /// Adds to [`Reflection::needs`] whatever the graph now calls for.
    pub fn update(&mut self, graph: &Graph) {
        let features = Features::reached(self.front, graph);
        if features == Features::default() {
            return;
        }
        if std::mem::replace(&mut self.kept.features, features) != features {
            self.methods.snapshot().into_iter().for_each(|method| self.mark_method(method));
        }
        self.front.universe.tolerate_missing_assemblies();
        self.provenance.update(graph, &self.kept.needs);
        self.gather(graph);
        for &name in CALLED_BY_BINDER.iter().filter(|_| self.binds_dynamically) {
            self.names.insert(name.to_owned(), self.front.universe.corelib(), Origin::Framework);
        }
        let asked = ASKED_BY_CORELIB.iter().take(if self.is_broad { usize::MAX } else { 1 });
        self.kept.attribute_classes.extend(asked.filter_map(|name| self.front.universe.system(name).ok()?.def()));
        let evidence = std::mem::take(&mut self.evidence);
        for (method, evidence) in &evidence {
            self.weigh(*method, evidence, graph);
        }
        graph.nodes.iter().for_each(|&(node, _)| self.notice(node));
        self.cover_assemblies(&evidence);
        self.evidence = evidence;
        self.settle(graph);
        let receivers = self.methods.iter().filter(|own| self.binds_targets && !own.def.assembly().is_framework);
        receivers.for_each(|own| self.front.allow_null_receiver(own.def));
    }

    fn gather(&mut self, graph: &Graph) {
        let front = self.front;
        let unread = &graph.functions[std::mem::replace(&mut self.read, graph.functions.len())..];
        let mut found: Vec<_> =
            unread.par_iter().filter_map(|(code, function)| Evidence::of(front, *code, function)).collect();
        // A static constructor that ran at build time is not in the graph, but what it stored may be reflected on.
        let owners: Vec<Type> =
            found.iter().flat_map(|(_, own)| &own.statics).copied().filter(|&ty| self.initialized.insert(ty)).collect();
        let finished = |&ty: &Type| {
            let code = Code::body(ty.member(ty.def()?.static_constructor().ok()??));
            Evidence::of(front, code, &(!graph.has(Node::Code(code))).then(|| front.import(code).ok())??.function)
        };
        found.par_extend(owners.par_iter().filter_map(finished));
        for (method, evidence) in found {
            let origin = self.origin(method.def.owner);
            let habits = self.habits.entry(method.def.assembly()).or_default();
            habits.looks_up |= evidence.looks_up();
            habits.asks_any_method |= evidence.asks_any_method;
            habits.builds |= evidence.builds;
            habits.finds_types |= evidence.finds_types;
            habits.reads_resources |= evidence.reads_resources;
            self.binds_dynamically |= evidence.looks_up() && method.def.assembly().name == "Microsoft.CSharp";
            self.calls_dynamically |= evidence.calls_dynamically && origin == Origin::Own;
            self.binds_targets |= evidence.binds_targets && origin == Origin::Own;
            // The framework looks only for the types that it or an attribute names, except in a `DataSet`'s schema.
            let reads_names = origin != Origin::Framework || method.def.assembly().name == "System.Data.Common";
            self.finds_any_type |= evidence.finds_any_type && reads_names;
            self.is_broad |= evidence.asks_any_type;
            self.kept.lists_any_type |= evidence.lists_any_type;
            let asked = evidence.asked_names.iter().map(|text| String::from_utf16_lossy(text.0).to_lowercase());
            self.kept.asked_names.extend(asked);
            self.own_asks_any_method |= evidence.asks_any_method && origin == Origin::Own;
            self.user_asks_any_method |= evidence.asks_any_method && origin != Origin::Framework;
            if self.kept.assemblies.insert(method.def.assembly()) && origin != Origin::Framework {
                self.read_descriptors(method.def.assembly());
            }
            self.read_dependencies(method);
            self.evidence.push((method, evidence));
        }
    }

    fn weigh(&mut self, method: Method, evidence: &Evidence, graph: &Graph) {
        let (origin, assembly) = (self.origin(method.def.owner), method.def.assembly());
        let habits = self.habits[&assembly];
        let reflects = evidence.looks_up() || evidence.builds;
        for &ty in evidence.mentioned.iter().chain(evidence.arguments.iter().map(|(_, ty)| ty)) {
            self.kept.attribute_classes.extend(ty.def().filter(|_| is_attribute(ty)));
        }
        let is_serialization = |ty: &Type| ty.is("System.Runtime.Serialization", "SerializationInfo");
        self.deserializes |= habits.looks_up && !assembly.is_corelib() && evidence.escaped.iter().any(is_serialization);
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
            self.see_broadly(ty, if self.own_asks_any_method { Level::Whole } else { Level::Data });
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

    /// A literal may name a member, a type or an assembly.
    fn read_literal(&mut self, text: Text, origin: Origin, assembly: Assembly) {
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

    pub(super) fn read_type_name(&mut self, text: Text, origin: Origin, assembly: Assembly) {
        if text.0.len() <= LONGEST_NAME && text.0.iter().any(|&unit| unit == u16::from(b'.') || unit == u16::from(b','))
        {
            self.find_named(text, origin, assembly);
        }
    }

    fn find_named(&mut self, text: Text, origin: Origin, assembly: Assembly) {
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
                self.see(ty, if self.own_asks_any_method { Level::Whole } else { Level::Data });
            }
            Origin::Library | Origin::Framework => {
                let is_helper = |def: &TypeDef| ty.is_generic_definition() && def.flags & 7 == 0;
                self.definitions.extend(ty.def().filter(is_helper).map(|def| (def, origin)));
                self.see_broadly(ty, Level::Made);
            }
        }
    }

    /// Any object's type can be asked for.
    fn notice(&mut self, node: Node) {
        let (Node::Named(ty) | Node::Constructed(ty) | Node::Argument(ty)) = node else { return };
        let Some(def) = ty.def() else { return };
        self.kept.assemblies.insert(def.assembly);
        self.keep_attributes(def, false);
        if ty.is_delegate() && self.uses(Feature::Delegates) {
            self.keep_delegate_type(ty, false);
        }
        // The binder reads the type of any value that it is given, and the types around that.
        if self.calls_dynamically {
            std::iter::successors(Some(def), |def| def.enclosing).for_each(|own| self.see(own.ty(), Level::Described));
        }
        let is_constructed = matches!(node, Node::Constructed(_));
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

    /// What belongs to whole assemblies: their types by name, their attributes and their resources.
    fn cover_assemblies(&mut self, evidence: &[(Method, Evidence)]) {
        let lists_types = self.uses(Feature::AllTypes);
        let is_scanned =
            self.habits.iter().any(|(&own, habits)| habits.looks_up && origin(self.front, own) == Origin::Own);
        for assembly in self.kept.assemblies.snapshot() {
            let origin = origin(self.front, assembly);
            if origin == Origin::Own && self.finds_any_type || origin != Origin::Framework && lists_types {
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

    /// Applies the rules until none gives more.
    fn settle(&mut self, graph: &Graph) {
        for ty in self.requested_types.clone() {
            self.kept.findable.extend(ty.def());
            self.definitions.extend(ty.def().filter(|_| ty.is_generic_definition()).map(|def| (def, Origin::Own)));
            self.kept.assemblies.extend(ty.def().map(|def| def.assembly));
            self.suggest(ty);
            self.see(ty, Level::Requested);
        }
        loop {
            let before = (self.epoch(), self.subjects.len(), self.methods.len());
            self.apply_suggestions();
            self.apply_requests();
            self.see_hidden_subclasses(graph);
            let mut next = 0;
            while let Some(&ty) = self.subjects.get(next) {
                self.apply(ty);
                next += 1;
            }
            let is_applied = self.levels.values().all(|(_, epoch)| epoch.is_some());
            if is_applied && before == (self.epoch(), self.subjects.len(), self.methods.len()) {
                break;
            }
        }
        self.keep_basics(graph);
    }

    /// `GetType` of what the program takes for a `Task<int>` may give a class that is private to the framework.
    fn see_hidden_subclasses(&mut self, graph: &Graph) {
        if !self.habits.iter().any(|(assembly, habits)| habits.looks_up && !assembly.is_framework) {
            return;
        }
        let is_hidden =
            |ty: &Type| ty.def().is_some_and(|def| def.assembly.is_framework && !matches!(def.flags & 7, 1 | 2));
        for ty in graph.constructed().filter(|ty| ty.is_reference() && is_hidden(ty)) {
            let mut bases = ty.ancestry().skip(1).filter(|base| !base.is_object() && !base.args().is_empty());
            if bases.any(|base| self.levels.get(&base.open_form()).is_some_and(|own| own.0 >= Level::Named)) {
                self.see_broadly(ty, Level::Described);
            }
        }
    }

    /// What the overlay itself makes from a type pointer, and the resolver once a signature can be open.
    fn keep_basics(&mut self, graph: &Graph) {
        let object = self.front.primitive(cilica_cil::Primitive::Object);
        self.construct(object.vector());
        let entry = self.front.main_assembly().and_then(|main| main.method_def(main.image.entry_point()?.row()).ok());
        self.kept.singled_out.extend(entry.map(|main| main.owner));
        if self.kept.features.has_members() {
            let primitives = cilica_cil::Primitive::ALL.map(|primitive| self.front.primitive(primitive));
            primitives
                .into_iter()
                .filter(|ty| ty.is_primitive() && self.is_broad)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|ty| self.construct(ty));
        }
        if self.uses(Feature::Arrays) {
            let is_wanted =
                |ty: &Type| ty.is_enum() && ty.def().is_some_and(|def| self.origin(def) != Origin::Framework);
            graph
                .constructed()
                .filter(is_wanted)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|ty| self.construct(ty.vector()));
        }
        let is_open = |def: &TypeDef| {
            let is_generic =
                |method: cilica_types::MethodDef| method.signature().is_ok_and(|own| own.generic_count > 0);
            def.arity() > 0 || self.uses(Feature::Methods) && def.methods().flatten().any(is_generic)
        };
        let names_definition = self.definitions.iter().any(|&(_, asker)| asker != Origin::Framework);
        let has_open_type = self.uses(Feature::Loader) || names_definition;
        if self.kept.resolver.is_none() && (has_open_type || self.kept.described.iter().any(is_open)) {
            self.kept.resolver = self.front.reflection_helper("TypeLoader", "Resolve").ok().map(Code::body);
            self.kept.resolver.into_iter().for_each(|code| self.point_at(code));
        }
    }
}

pub(super) fn is_enumerable(ty: Type) -> bool {
    ty.interfaces().iter().any(|interface| interface.is("System.Collections", "IEnumerable"))
}

fn is_attribute(ty: Type) -> bool {
    ty.ancestry().skip(1).any(|base| base.is("System", "Attribute"))
}
