//! Casting rules (ECMA-335 I.8.7), for types that may mention leaves.

use cilica_cil::Primitive;

use crate::{Type, TypeKind};

/// Expansive inheritance can make variance recurse for ever.
const DEPTH_LIMIT: u32 = 32;

/// `Some(true)` if any is, else `None` if any is unknown.
fn any(answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut result = Some(false);
    for answer in answers {
        match answer {
            Some(true) => return answer,
            None => result = None,
            Some(false) => {}
        }
    }
    result
}

fn all(answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    any(answers.map(|answer| answer.map(|yes| !yes))).map(|no| !no)
}

impl Type {
    /// Whether these are one type; `None` if that depends on a leaf.
    pub fn is_same(self, other: Type) -> Option<bool> {
        if self == other || !(self.has_leaves || other.has_leaves) {
            return Some(self == other);
        }
        if self.is_leaf() || other.is_leaf() {
            return if self.is_reference() && other.is_reference() { None } else { Some(false) };
        }
        let mut theirs = other.children().iter();
        if self.map_children(|own| theirs.next().copied().unwrap_or(own)) != other {
            return Some(false);
        }
        all(self.children().iter().zip(other.children()).map(|(own, theirs)| own.is_same(*theirs)))
    }

    /// Whether an object of this type is an instance of `target`; `None` if that depends on a leaf.
    pub fn is_assignable_to(self, target: Type) -> Option<bool> {
        if target.nullable_argument().is_some_and(|value| value == self) {
            return Some(true);
        }
        self.assignable(target, 0)
    }

    fn assignable(self, target: Type, depth: u32) -> Option<bool> {
        if self == target || target.is_object() && (self.is_reference() || self.is_value_type()) {
            return Some(true);
        }
        if !target.is_reference() {
            return self.is_same(target);
        }
        if self.is_leaf() || target.is_leaf() || depth > DEPTH_LIMIT {
            return None;
        }
        match (self.kind, target.kind) {
            (TypeKind::Vector(from), TypeKind::Vector(to) | TypeKind::Array(to, 1)) => from.element_fits(to, depth),
            (TypeKind::Array(from, rank), TypeKind::Array(to, wanted)) if rank == wanted => {
                from.element_fits(to, depth)
            }
            (TypeKind::Vector(from), TypeKind::Named(def, args))
                if args.len() == 1 && self.declared_interfaces().iter().any(|own| own.def() == Some(def)) =>
            {
                from.element_fits(args[0], depth)
            }
            _ => {
                let ancestors = self.ancestry().chain(self.interfaces().iter().copied());
                any(ancestors.map(|ancestor| ancestor.varies_to(target, depth)))
            }
        }
    }

    fn varies_to(self, target: Type, depth: u32) -> Option<bool> {
        let Some(def) = self.def().filter(|&def| target.def() == Some(def)) else { return Some(false) };
        if self.args().len() != target.args().len() {
            return Some(false);
        }
        all(self.args().iter().zip(target.args()).zip(&def.variance).map(|((&from, &to), variance)| match variance {
            1 if from.is_reference() => from.assignable(to, depth + 1),
            2 if to.is_reference() => to.assignable(from, depth + 1),
            _ => from.is_same(to),
        }))
    }

    fn element_fits(self, target: Type, depth: u32) -> Option<bool> {
        if self.is_reference() { self.assignable(target, depth + 1) } else { self.reduced().is_same(target.reduced()) }
    }

    /// The type that stands for all the elements whose arrays convert to one another: `int` for `uint` and enums.
    pub fn reduced(self) -> Type {
        let signed = match self.underlying().primitive() {
            Some(Primitive::U1) => Primitive::I1,
            Some(Primitive::U2) => Primitive::I2,
            Some(Primitive::U4) => Primitive::I4,
            Some(Primitive::U8) => Primitive::I8,
            Some(Primitive::U) => Primitive::I,
            _ => return self.underlying(),
        };
        self.universe.primitive(signed)
    }

    /// Whether every instance of this type has exactly this type, whatever else the program holds.
    pub fn is_exact(self) -> bool {
        match self.kind {
            TypeKind::Named(def, _) => def.is_sealed() && !self.has_variance(),
            TypeKind::Vector(element) if element.is_reference() => element.is_exact(),
            TypeKind::Vector(element) => !element.underlying().is_integer(),
            _ => false,
        }
    }

    fn is_integer(self) -> bool {
        use Primitive::{I, I1, I2, I4, I8};
        matches!(self.reduced().primitive(), Some(I1 | I2 | I4 | I8 | I))
    }
}
