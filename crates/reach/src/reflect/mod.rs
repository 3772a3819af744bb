//! Decides what reflection can see and run (`docs/reflection.md`).
//!
//! Metadata is only data, so it needs no marking. Whatever reflection can construct, call or read is marked, and may
//! reflect in turn, so the policy runs each time that the scan runs dry.

pub(crate) mod attributes;
mod demands;
mod directory;
pub(crate) mod entries;
mod evidence;
mod features;
mod guesses;
mod implied;
mod instantiations;
mod members;
mod names;
mod ordered;
mod policy;
mod provenance;
mod requests;
mod subjects;
mod suggestions;
mod walkers;
mod weighing;

use cilica_import::Code;
use cilica_types::{Assembly, FieldDef, Method, MethodDef, Type, TypeDef};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::graph::Node;
pub(crate) use features::{Feature, Features};
use ordered::Ordered;
pub(crate) use policy::Policy;

/// Where a run of the marker learns what reflection needs.
#[derive(Clone, Copy)]
pub enum Keeping<'a> {
    /// From the program, and from these values of `--keep`.
    Decide(&'a [String]),
    /// From the scan, whose decisions the optimiser has relied on.
    Repeat(&'a std::sync::Arc<Reflection>),
}

/// What was decided. Lists are in an order that depends only on the input.
#[derive(Default)]
pub struct Reflection {
    pub(crate) features: Features,
    /// Definitions whose members are listed.
    pub(crate) described: FxHashSet<TypeDef>,
    /// Those among them that the program names for a lookup or by a handle, with their bases.
    pub(crate) singled_out: FxHashSet<TypeDef>,
    /// Some code lists the members of a type that is not a constant, or computes their names.
    pub(crate) lists_any_type: bool,
    /// The constant names that code looks up, in lower case.
    pub(crate) asked_names: FxHashSet<String>,
    /// The open forms that can be called, and the open owners whose field can be reached.
    pub(crate) methods: FxHashMap<MethodDef, Vec<Method>>,
    pub(crate) fields: FxHashMap<FieldDef, Vec<Type>>,
    /// Open forms that the type loader must find compiled.
    pub(crate) types: Ordered<Type>,
    /// Interfaces that a member's signature names, so that the program can ask about them.
    pub(crate) interfaces: FxHashSet<TypeDef>,
    /// Attribute classes that the program names, and the constructors and setters that were compiled for attributes.
    pub(crate) attribute_classes: FxHashSet<TypeDef>,
    /// The framework's rows that hold all their attributes.
    pub(crate) listed_rows: FxHashSet<(Assembly, cilica_cil::Token)>,
    pub(crate) attribute_code: FxHashSet<Method>,
    /// Code whose method a delegate can name.
    pub(crate) delegate_targets: Ordered<Code>,
    pub(crate) assemblies: Ordered<Assembly>,
    /// Definitions that can be found by name, besides those that are emitted anyway.
    pub(crate) findable: Ordered<TypeDef>,
    pub(crate) resources: FxHashSet<(Assembly, &'static str)>,
    /// The overlay's function that builds a type from a signature, if any signature needs it.
    pub(crate) resolver: Option<Code>,
    /// What the marker must add, and the code among that whose address is taken.
    pub(crate) needs: Ordered<Node>,
    pub(crate) pointers: Ordered<Code>,
}

impl Reflection {
    pub(crate) fn is_used(&self) -> bool {
        self.features != Features::default()
    }

    pub(crate) fn uses_guesses(&self) -> bool {
        self.uses(Feature::GenericTypes) || self.uses(Feature::GenericMethods)
    }

    /// Whether any lookup can meet a member of a described type.
    pub(crate) fn can_find(&self, owner: TypeDef, name: &str) -> bool {
        self.lists_any_type
            || self.singled_out.contains(&owner)
            || name.starts_with('.')
            || owner.ty().is_delegate()
            || self.asked_names.contains(&name.to_lowercase())
    }

    pub(crate) fn uses(&self, feature: Feature) -> bool {
        self.features.has(feature)
    }
}
