//! What all imports share: the symbol table, the overlay and how each method is bound.

mod binding;
mod callers;
mod code;
mod features;
mod helpers;
mod item;
mod patches;
mod receivers;
mod rows;
mod switches;
pub mod type_data;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cilica_cil::Primitive;
use cilica_ir::{EntityRef, Symbol};
use cilica_types::{Assembly, Error, ErrorKind, Map, Method, MethodDef, Result, Type, Universe};

pub use binding::Binding;
pub use code::{Code, Context, ContextSource, Role, TypeRole};
pub(crate) use code::{MOST_KEYS, UNFIXED, fixed_arguments, message_keys};
pub use helpers::Helper;
pub use item::{Item, Text, Variable};
pub use rows::Selector;
pub(crate) use rows::{Candidates, candidates, chosen_target, invoke_method, sole_target, trials};
pub(crate) use switches::is_emulated;

use crate::interop::{JAVASCRIPT, refers_to_javascript};
use helpers::Helpers;
use patches::Patches;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub for_size: bool,
    pub write_barriers: bool,
    /// Run static constructors at build time.
    pub preinitializes: bool,
    pub has_names: bool,
    pub traces: Traces,
    /// Traced methods also link a record while they run, so the stack can be read before it unwinds.
    pub has_live_frames: bool,
    pub debugging: Debugging,
    /// Collect at every Nth allocation, or 0.
    pub collection_stress: u32,
    pub is_component: bool,
    /// The names and values that `AppContext` starts with.
    pub features: &'static [(String, String)],
    /// The C functions and data that are linked, sorted.
    pub linked_names: &'static [&'static str],
}

/// Which methods appear in stack traces. The framework's never do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Traces {
    #[default]
    None,
    Of(&'static [Assembly]),
    All,
}

/// What is taken from PDBs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Debugging {
    #[default]
    None,
    Lines,
    /// Also a place to stop at each statement, and a home in the frame for each variable. The optimiser must not run.
    Variables,
}

pub struct EntryPoint {
    /// A library has none.
    pub main: Option<Method>,
    /// The program's own assemblies, each after those that it refers to. The main one is last.
    pub assemblies: Vec<Assembly>,
    /// Module initialisers, libraries first.
    pub initializers: Vec<Method>,
}

pub struct Frontend {
    pub universe: &'static Universe,
    pub options: Options,
    pub(crate) entry: Option<EntryPoint>,
    overlays: Vec<Assembly>,
    pub(crate) helpers: Helpers,
    /// The overlay with the marshallers, which only a build for JavaScript has.
    pub(crate) javascript: Option<Assembly>,
    names: Map<&'static str, ()>,
    patches: Patches,
    items: boxcar::Vec<Item>,
    symbols: Map<Item, Symbol>,
    texts: Map<&'static [u16], ()>,
    bindings: Map<MethodDef, Binding>,
    pub(crate) filtered: Map<MethodDef, Arc<crate::il::Decoded>>,
    pub(crate) lambdas: Map<Item, &'static crate::Frozen>,
    pub(crate) snapshots: Map<Type, Option<&'static crate::preinit::Snapshot>>,
    pub(crate) unchecked_calls: receivers::UncheckedCalls,
    /// The open forms of the shortcuts that are not taken.
    waived: Map<Method, ()>,
    caller_questions: Map<Assembly, Option<cilica_cil::Token>>,
    pub(crate) constants: Map<Method, Option<u64>>,
    pub(crate) sources: crate::debug::Sources,
    resources: Map<Assembly, Arc<std::collections::HashMap<String, &'static str>>>,
}

impl Frontend {
    /// `overlays` pairs each patched assembly's name with the DLL that patches it.
    pub fn new(
        universe: &'static Universe,
        overlays: &[(String, PathBuf)],
        entry: Option<EntryPoint>,
        options: Options,
    ) -> Result<&'static Self> {
        let open =
            |(target, path): &(String, PathBuf)| Ok((universe.load(target, "the overlay")?, universe.open(path)?));
        let overlays: Vec<(Assembly, Assembly)> = overlays.iter().map(open).collect::<Result<_>>()?;
        let core = overlays.iter().find(|(target, _)| target.is_corelib());
        let core = core.ok_or_else(|| ErrorKind::Fatal.because("CoreLib's overlay is missing"))?.1;
        universe.set_vector_methods(core.find_type("Cilica", "Vector`1")?);
        Ok(Box::leak(Box::new(Self {
            universe,
            options,
            entry,
            helpers: Helpers::find(core)?,
            javascript: overlays.iter().find(|(target, _)| target.name == JAVASCRIPT).map(|pair| pair.1),
            names: Map::default(),
            overlays: overlays.iter().map(|pair| pair.1).collect(),
            patches: Patches::read(&overlays)?,
            items: boxcar::Vec::new(),
            symbols: Map::default(),
            texts: Map::default(),
            bindings: Map::default(),
            filtered: Map::default(),
            lambdas: Map::default(),
            snapshots: Map::default(),
            unchecked_calls: Map::default(),
            waived: Map::default(),
            caller_questions: Map::default(),
            constants: Map::default(),
            sources: Default::default(),
            resources: Map::default(),
        })))
    }

    pub fn is_overlay(&self, assembly: Assembly) -> bool {
        self.overlays.contains(&assembly)
    }

    pub fn main_assembly(&self) -> Option<Assembly> {
        self.entry.as_ref()?.assemblies.last().copied()
    }

    pub fn symbol(&self, item: Item) -> Symbol {
        if let Some(known) = self.symbols.get(&item) {
            return *known;
        }
        *self.symbols.entry(item).or_insert_with(|| Symbol::new(self.items.push(item)))
    }

    pub fn item(&self, symbol: Symbol) -> Item {
        self.items[symbol.index()]
    }

    pub(crate) fn all_items(&self) -> impl Iterator<Item = Item> {
        self.items.iter().map(|(_, item)| *item)
    }

    pub(crate) fn intern(&self, name: String) -> &'static str {
        let known = self.names.get(name.as_str()).map(|known| *known.key());
        known.unwrap_or_else(|| *self.names.entry(name.leak()).or_default().key())
    }

    /// The type that a symbol names, if it names one.
    pub fn ty(&self, symbol: Symbol) -> Option<Type> {
        match self.item(symbol) {
            Item::Type(ty) => Some(ty),
            _ => None,
        }
    }

    pub fn text(&self, units: &[u16]) -> Text {
        let known = self.texts.get(units).map(|known| *known.key());
        Text(known.unwrap_or_else(|| *self.texts.entry(units.to_vec().leak()).or_default().key()))
    }

    pub fn primitive(&self, primitive: Primitive) -> Type {
        self.universe.primitive(primitive)
    }

    pub fn helper(&self, helper: Helper) -> Method {
        self.helpers.method(helper)
    }

    /// `System.RuntimeType`, the class of every type.
    pub fn runtime_type(&self) -> Type {
        self.helpers.runtime_type
    }

    pub fn has_finalizer(&self, ty: Type) -> bool {
        let finalize = self.helpers.finalize;
        matches!(ty.resolve(finalize), Ok(cilica_types::Resolution::Found(own)) if own != finalize)
    }
}

impl EntryPoint {
    /// Stands in for the entry point that a library lacks, with a method that takes and gives nothing.
    pub fn idle(universe: &Universe) -> Result<Self> {
        let owner = universe.corelib().find_type("System", "GC")?;
        let main = Some(owner.ty().member(owner.method("WaitForPendingFinalizers")?));
        Ok(Self { main, assemblies: Vec::new(), initializers: Vec::new() })
    }

    /// Those of `libraries` that may export to JavaScript belong to the program even if no code refers to them.
    pub fn of(assembly: Assembly, libraries: &[Assembly], path: &Path) -> Result<Self> {
        let damaged = |error: Error| match error.kind {
            ErrorKind::Fatal => error,
            _ => ErrorKind::Fatal.because(format!("{}: its entry point cannot be loaded: {error}", path.display())),
        };
        let scope = cilica_types::Scope { assembly, type_args: &[], method_args: &[] };
        let main = assembly.image.entry_point().map(|token| scope.method(token)).transpose().map_err(damaged)?;
        let assemblies = own_assemblies(assembly, libraries.iter().copied().filter(|&own| refers_to_javascript(own)));
        let initializer = |assembly: &Assembly| {
            let module = assembly.type_def(1)?;
            Ok(module.static_constructor()?.map(|def| module.ty().member(def)))
        };
        let initializers = assemblies.iter().filter_map(|own| initializer(own).transpose()).collect::<Result<_>>();
        Ok(Self { main, initializers: initializers.map_err(damaged)?, assemblies })
    }
}

fn own_assemblies(main: Assembly, mut others: impl Iterator<Item = Assembly>) -> Vec<Assembly> {
    let mut assemblies = Vec::new();
    let mut seen = rustc_hash::FxHashSet::from_iter([main]);
    let mut path = vec![(main, 1)];
    while let Some((assembly, next)) = path.pop() {
        if next > assembly.image.rows(cilica_cil::Table::AssemblyRef) {
            match path.is_empty().then(|| others.find(|&other| seen.insert(other))).flatten() {
                Some(other) => path.extend([(assembly, next), (other, 1)]),
                None => assemblies.push(assembly),
            }
            continue;
        }
        path.push((assembly, next + 1));
        // A missing library matters only if compiled code needs it, which reports it then.
        if let Some(library) = assembly.referenced(next).ok().filter(|found| !found.is_framework && seen.insert(*found))
        {
            path.push((library, 1));
        }
    }
    assemblies
}
