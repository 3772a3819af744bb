//! Turns what the scan has found so far into subjects, names and suggestions, and keeps what they call for.

use cilica_import::{Code, Frontend, Text};
use cilica_types::{Assembly, Field, Method, Result, Type, TypeDef, Types};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::demands::{Demands, Habits};
use super::evidence::Evidence;
use super::guesses::Guesses;
use super::names::Names;
use super::provenance::Provenance;
use super::subjects::Level;
use super::suggestions::Suggestions;
use super::{Feature, Features, Ordered, Reflection};
use crate::graph::{Graph, Node};
use crate::origin::{Origin, origin};

/// The attributes that reflection reads for itself. Only the first matters to a lookup on a constant type.
const ASKED_BY_CORELIB: [&str; 3] =
    ["System.AttributeUsageAttribute", "System.Reflection.DefaultMemberAttribute", "System.ParamArrayAttribute"];

/// The members through which the binder behind `dynamic` applies C#'s own operators.
const CALLED_BY_BINDER: [&str; 6] = ["Concat", "Combine", "Remove", "GetValueOrDefault", "HasValue", "Value"];

/// Everything that makes a rule give more when it is applied again.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Epoch(Features, [usize; 4], Demands, bool);

pub(crate) struct Policy {
    pub(super) front: &'static Frontend,
    pub kept: Reflection,
    evidence: Vec<(Method, Evidence)>,
    /// How many of the graph's functions have been read.
    read: usize,
    pub(super) provenance: Provenance,
    pub(super) habits: FxHashMap<Assembly, Habits>,
    /// The types whose static constructors have been read.
    initialized: FxHashSet<Type>,
    pub(super) demands: Demands,
    pub(super) guesses: Guesses,
    /// Open forms, each with its level and with when it was last applied.
    pub(super) subjects: Ordered<Type>,
    pub(super) levels: FxHashMap<Type, (Level, Option<Epoch>)>,
    /// Generic definitions to instantiate, each with whose code names it.
    pub(super) definitions: Ordered<(TypeDef, Origin)>,
    pub(super) suggestions: Suggestions,
    pub(super) names: Names,
    pub(super) member_literals: FxHashSet<(Text, Assembly)>,
    pub(super) type_literals: FxHashSet<(Text, Assembly)>,
    pub(super) scripts: FxHashSet<(Text, bool, bool)>,
    pub(super) framework_names: Option<FxHashSet<String>>,
    pub(super) methods: Ordered<Method>,
    pub(super) fields: Ordered<Field>,
    pub(super) attributed: FxHashMap<(TypeDef, bool), (Features, usize, bool)>,
    /// Members that are kept by request, with the type arguments that it gives.
    pub(super) requests: Ordered<(Type, &'static str, Types)>,
    pub(super) requested_types: Vec<Type>,
}

impl Policy {
    pub fn new(front: &'static Frontend, keep: &[String], thrift: usize) -> Result<Self> {
        let mut policy = Self {
            front,
            kept: Reflection::default(),
            evidence: Vec::new(),
            read: 0,
            provenance: Provenance::default(),
            habits: FxHashMap::default(),
            initialized: FxHashSet::default(),
            demands: Demands::default(),
            guesses: Guesses::new(thrift),
            subjects: Ordered::default(),
            levels: FxHashMap::default(),
            definitions: Ordered::default(),
            suggestions: Suggestions::default(),
            names: Names::default(),
            member_literals: FxHashSet::default(),
            type_literals: FxHashSet::default(),
            scripts: FxHashSet::default(),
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
        Epoch(self.kept.features, counts, self.demands, self.kept.lists_any_type)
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
        // Literals are looked up in these, and only once.
        let named = graph.nodes.iter().filter_map(|(node, _)| if let Node::Named(ty) = node { ty.def() } else { None });
        self.kept.assemblies.extend(named.map(|def| def.assembly));
        for &name in CALLED_BY_BINDER.iter().filter(|_| self.demands.binds_dynamically) {
            self.names.insert(name.to_owned(), self.front.universe.corelib(), Origin::Framework);
        }
        let asked = ASKED_BY_CORELIB.iter().take(if self.demands.is_broad { usize::MAX } else { 1 });
        self.kept.attribute_classes.extend(asked.filter_map(|name| self.front.universe.system(name).ok()?.def()));
        let evidence = std::mem::take(&mut self.evidence);
        for (method, evidence) in &evidence {
            self.weigh(*method, evidence, graph);
        }
        graph.nodes.iter().for_each(|&(node, _)| self.notice(node));
        self.cover_assemblies(&evidence);
        self.evidence = evidence;
        self.settle(graph);
        let receivers =
            self.methods.iter().filter(|own| self.demands.binds_targets && !own.def.assembly().is_framework);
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
        let constructors: Vec<_> = owners.par_iter().filter_map(finished).collect();
        constructors.iter().for_each(|&(method, _)| self.provenance.distrust(method));
        found.extend(constructors);
        for (method, evidence) in found {
            let origin = self.origin(method.def.owner);
            self.habits.entry(method.def.assembly()).or_default().absorb(&evidence);
            self.demands.absorb(&evidence, method.def.assembly(), origin);
            self.kept.lists_any_type |= evidence.lists_any_type;
            let asked = evidence.asked_names.iter().map(|text| String::from_utf16_lossy(text.0).to_lowercase());
            self.kept.asked_names.extend(asked);
            if self.kept.assemblies.insert(method.def.assembly()) && origin != Origin::Framework {
                self.read_descriptors(method.def.assembly());
            }
            self.read_dependencies(method);
            self.evidence.push((method, evidence));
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
                .filter(|ty| ty.is_primitive() && self.demands.is_broad)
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
