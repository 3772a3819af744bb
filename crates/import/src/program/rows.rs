//! What a type's row holds. Virtual methods, interface methods and a type's other abilities are all *selectors*.

use std::fmt::{Display, Formatter};

use cilica_types::{Method, Opener, Rank, Resolution, Result, Type, TypeKind, Types};
use smallvec::SmallVec;

use crate::{Code, Frontend, Role, TypeRole};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Selector {
    /// The open form of the declaration that introduced a slot.
    Method(Method),
    /// The dictionary of the ancestor with this open form.
    Dictionary(Type),
    /// `new T()`.
    Create,
    /// A delegate's multicast invoker.
    Multicast,
}

impl Selector {
    /// The selector whose word in a row can stand as a pointer to this declaration, unless a call passes more.
    pub fn of_pointer(slot: Method) -> Option<Self> {
        let passes_more = slot.has_shared_arguments() || slot.owner.is_interface() && slot.owner.is_shared;
        (!passes_more).then(|| Self::Method(slot.open_form()))
    }

    /// Whether it is called on a type argument rather than on an object.
    pub fn is_static(self) -> bool {
        self == Self::Create || matches!(self, Self::Method(method) if method.def.is_static())
    }
}

impl Display for Selector {
    fn fmt(&self, f: &mut Formatter) -> std::fmt::Result {
        match self {
            Self::Method(method) => method.fmt(f),
            Self::Dictionary(ty) => write!(f, "dictionary of {ty}"),
            Self::Create | Self::Multicast => write!(f, "{self:?}"),
        }
    }
}

/// One instantiation of a declaration's owner that a type has, and what the call reaches through it.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub owner: Type,
    pub target: Resolution,
    rank: Rank,
}

/// In the order in which they are searched.
pub(crate) type Candidates = SmallVec<[Candidate; 1]>;

/// Resolves the open declaration `selector`, with the type arguments `args`, on `ty`.
pub(crate) fn candidates(ty: Type, selector: Method, args: Types) -> Result<Candidates> {
    let owner = selector.owner;
    let mut found = Candidates::new();
    let ty = match (ty.kind, owner.args()) {
        // An `int[]` is also an `IList<uint>`.
        (TypeKind::Vector(element), &[wanted]) if !element.holds_leaf() && element.reduced() == wanted.reduced() => {
            wanted.vector()
        }
        _ => ty,
    };
    let interfaces = ty.interfaces().iter().copied().filter(|_| owner.is_interface());
    for own in ty.ancestry().chain(interfaces).filter(|own| own.def() == owner.def() && own.open_form() == owner) {
        let (target, rank) = ty.resolve_ranked(Method::new(selector.def, own, args))?;
        found.push(Candidate { owner: own, target, rank });
    }
    found.sort_by_key(|candidate| candidate.rank);
    Ok(found)
}

/// The one method that all candidates reach.
pub(crate) fn sole_target(candidates: &Candidates) -> Option<Method> {
    match candidates.first()?.target {
        first @ Resolution::Found(target) if candidates.iter().all(|other| other.target == first) => Some(target),
        _ => None,
    }
}

/// The tests that choose among candidates, each with whether it wants the very interface or allows variance.
pub(crate) fn trials(candidates: &Candidates) -> impl Iterator<Item = (Candidate, bool)> {
    candidates.chunk_by(|left, right| left.rank.level == right.rank.level).flat_map(|level| {
        let exact = level.iter().filter(move |own| level.len() > 1 || !own.owner.has_variance());
        let variant = level.iter().filter(|own| own.owner.has_variance());
        exact.map(|&own| (own, true)).chain(variant.map(|&own| (own, false)))
    })
}

/// What a call through `wanted` reaches; `None` if that depends on a leaf.
pub(crate) fn chosen_target(candidates: &Candidates, wanted: Type) -> Option<Resolution> {
    if candidates.len() > 1 && sole_target(candidates).is_none() {
        for (Candidate { owner, target, .. }, is_exact) in trials(candidates) {
            if if is_exact { owner.is_same(wanted)? } else { owner.is_assignable_to(wanted)? } {
                return Some(target);
            }
        }
    }
    Some(candidates.last().map_or(Resolution::Missing, |last| last.target))
}

impl Frontend {
    /// Whether the overlay says that this override only saves time.
    pub fn is_shortcut(&self, method: Method) -> bool {
        self.patches.shortcuts.contains(&method.def)
    }

    /// Sends a shortcut's virtual calls to the method that it overrides. Only the scan may decide that.
    pub fn waive(&self, shortcut: Method) {
        self.waived.insert(shortcut.open_form(), ());
    }

    /// The code that runs `target` on an object of type `ty`.
    pub(crate) fn boxed_target(&self, ty: Type, target: Method) -> Code {
        if target.owner.is_value_type() {
            return Code::Method(target, Role::Unbox);
        }
        if self.is_shortcut(target) && self.waived.contains_key(&target.open_form()) {
            return Code::body(target.slot().unwrap_or(target));
        }
        // Its generic methods use neither `this` nor its element type, and would be compiled for each pair of types.
        if let Some(def) = target.owner.def().filter(|def| def.name == "EnumerableQuery`1" && def.assembly.is_framework)
            && !target.args.is_empty()
        {
            let owner = def.instantiate(&[self.primitive(cilica_cil::Primitive::I4)]);
            return Code::body(Method::new(target.def, owner, target.args));
        }
        match target.def.name {
            _ if !ty.is_value_type() || !target.owner.is("System", "ValueType") => Code::body(target),
            "Equals" => Code::Type(ty, TypeRole::Equals),
            "GetHashCode" => Code::Type(ty, TypeRole::Hash),
            _ => Code::body(target),
        }
    }

    /// What a virtual call reaches on an object whose exact type is `ty`, if that is one piece of code.
    pub fn virtual_target(&self, ty: Type, declaration: Method) -> Option<Code> {
        let candidates = candidates(ty, declaration.open_form(), declaration.args).ok()?;
        let target = match chosen_target(&candidates, declaration.owner) {
            Some(Resolution::Found(chosen)) if !ty.has_leaves => chosen,
            _ => sole_target(&candidates)?,
        };
        Some(self.boxed_target(ty, target))
    }

    /// The open code in the row of the open form `ty` for a selector other than a dictionary, and whether it needs
    /// [`crate::Variable::Interface`]. `None` if the type does not have the selector.
    pub fn row_entry(&self, ty: Type, selector: Selector) -> Result<Option<(Code, bool)>> {
        let declaration = match selector {
            Selector::Method(declaration) => declaration,
            Selector::Create => return Ok(Some((Code::Type(ty, TypeRole::Create), false))),
            Selector::Multicast if ty.is_delegate() => return Ok(Some((Code::Multicast(invoke_method(ty)?), false))),
            Selector::Multicast | Selector::Dictionary(_) => return Ok(None),
        };
        // The method's leaves are numbered after the type's.
        let mut opener = Opener { leaves: ty.open().1 };
        let args = declaration.args.map(|arg| opener.argument(arg));
        let candidates = candidates(ty, declaration, args)?;
        if candidates.is_empty() {
            return Ok(None);
        }
        let target = sole_target(&candidates);
        let plain = target.filter(|target| !target.def.is_static()).map(|target| self.boxed_target(ty, target));
        let code = plain.filter(|code| !code.has_hidden_context()).unwrap_or(Code::Dispatch(ty, declaration, args));
        Ok(Some((code.open_form(), target.is_none() && candidates.len() > 1)))
    }
}

pub(crate) fn invoke_method(delegate: Type) -> Result<Method> {
    let def = delegate.def().expect("a delegate is a named type");
    Ok(delegate.member(def.method("Invoke")?))
}
