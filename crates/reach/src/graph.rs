//! What the analysis found, and why.

use cilica_import::{Code, Item, Selector};
use cilica_ir::Function;
use cilica_types::Type;
use rustc_hash::{FxHashMap, FxHashSet};

/// Each names an open form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Code(Code),
    /// The program can ask whether something is an instance of this type.
    Named(Type),
    /// It can be a shared type argument, so static virtual methods can be called on it.
    Argument(Type),
    Constructed(Type),
    /// A static or an object that a static constructor filled at build time.
    Frozen(Item),
    /// Something calls through it.
    Selector(Selector),
}

/// The nodes, by index, that together need a node. A root has none.
#[derive(Clone, Copy)]
pub(crate) struct Reason {
    pub text: &'static str,
    pub from: Option<usize>,
    pub and: Option<usize>,
}

/// Lists are in the order of marking, which depends only on the input.
#[derive(Default)]
pub struct Graph {
    pub(crate) nodes: Vec<(Node, Reason)>,
    pub(crate) indices: FxHashMap<Node, usize>,
    pub functions: Vec<(Code, Function)>,
    pub reflection: std::sync::Arc<crate::Reflection>,
    /// For each function, the code that it calls directly, once for each call.
    pub(crate) calls: Vec<Vec<Code>>,
    /// Code that is called through a pointer or a row.
    pub(crate) address_taken: FxHashSet<Code>,
    /// The constructed types that derive from or implement each [`family`].
    pub(crate) instances: FxHashMap<Type, Vec<Type>>,
    /// The types that have each selector, with their code for it.
    pub(crate) implementations: FxHashMap<Selector, Vec<(Type, Code)>>,
    /// Selectors for which some type must be told the exact interface.
    pub(crate) ambiguous: FxHashSet<Selector>,
}

/// The open form under which a type's instances are filed. Interfaces over elements whose arrays convert to one
/// another are filed together, since an `int[]` is an `IList<uint>`.
pub(crate) fn family(ty: Type) -> Type {
    match ty.args() {
        [argument] if ty.is_interface() && !argument.holds_leaf() => ty.map_children(Type::reduced),
        _ => ty.open_form(),
    }
}

impl Graph {
    pub(crate) fn has(&self, node: Node) -> bool {
        self.indices.contains_key(&node)
    }

    /// Open forms that include every constructed instance of a class or interface.
    pub(crate) fn instances_of(&self, ty: Type) -> &[Type] {
        self.instances.get(&family(ty)).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn implementations_of(&self, selector: Selector) -> &[(Type, Code)] {
        self.implementations.get(&selector).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn constructed(&self) -> impl Iterator<Item = Type> {
        self.nodes.iter().filter_map(|(node, _)| if let Node::Constructed(ty) = node { Some(*ty) } else { None })
    }
}
