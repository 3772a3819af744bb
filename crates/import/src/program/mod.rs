//! What all imports share: the symbol table, the overlay and how each method is bound.

mod binding;
mod code;
mod helpers;
mod item;
mod patches;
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
pub(crate) use rows::{candidates, invoke_method, sole_target};

use helpers::Helpers;
use patches::Patches;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub for_size: bool,
    pub write_barriers: bool,
    /// Collect at every Nth allocation, or 0.
    pub collection_stress: u32,
}

pub struct EntryPoint {
    pub main: Method,
    /// Module initialisers, libraries first.
    pub initializers: Vec<Method>,
}

pub struct Frontend {
    pub universe: &'static Universe,
    pub options: Options,
    pub(crate) entry: Option<EntryPoint>,
    pub(crate) helpers: Helpers,
    patches: Patches,
    items: boxcar::Vec<Item>,
    symbols: Map<Item, Symbol>,
    texts: Map<&'static [u16], ()>,
    bindings: Map<MethodDef, Binding>,
    pub(crate) constants: Map<Method, Option<u64>>,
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
            patches: Patches::read(&overlays)?,
            items: boxcar::Vec::new(),
            symbols: Map::default(),
            texts: Map::default(),
            bindings: Map::default(),
            constants: Map::default(),
            resources: Map::default(),
        })))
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
        Ok(Self { main: owner.ty().member(owner.method("WaitForPendingFinalizers")?), initializers: Vec::new() })
    }

    pub fn of(assembly: Assembly, path: &Path) -> Result<Self> {
        let token = assembly.image.entry_point().ok_or_else(|| {
            ErrorKind::Fatal.because(format!(
                "{} has no entry point. It is a library; build the program that uses it.",
                path.display()
            ))
        })?;
        let damaged = |error: Error| match error.kind {
            ErrorKind::Fatal => error,
            _ => ErrorKind::Fatal.because(format!("{}: its entry point cannot be loaded: {error}", path.display())),
        };
        let scope = cilica_types::Scope { assembly, type_args: &[], method_args: &[] };
        let main = scope.method(token).map_err(damaged)?;
        Ok(Self { main, initializers: module_initializers(assembly).map_err(damaged)? })
    }
}

/// The initialisers of the program's own assemblies, each after those that it refers to.
fn module_initializers(main: Assembly) -> Result<Vec<Method>> {
    let mut initializers = Vec::new();
    let mut seen = rustc_hash::FxHashSet::from_iter([main]);
    let mut path = vec![(main, 1)];
    while let Some((assembly, next)) = path.pop() {
        if next > assembly.image.rows(cilica_cil::Table::AssemblyRef) {
            let module = assembly.type_def(1)?;
            initializers.extend(module.static_constructor()?.map(|def| module.ty().member(def)));
            continue;
        }
        path.push((assembly, next + 1));
        // A missing library matters only if compiled code needs it, which reports it then.
        if let Some(library) = assembly.referenced(next).ok().filter(|found| !found.is_framework && seen.insert(*found))
        {
            path.push((library, 1));
        }
    }
    Ok(initializers)
}
