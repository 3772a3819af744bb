//! Shared forms of generics.
//!
//! Each reference type that stands as a type argument, perhaps inside a struct's, is a *leaf*. Numbering the leaves
//! from left to right gives the *open form*, which all such instantiations share:
//! `Dictionary<string, KeyValuePair<Cat, int>>` is `Dictionary<$0, KeyValuePair<$1, int>>` over `[string, Cat]`.

use smallvec::SmallVec;

use crate::{Method, Type, TypeKind};

pub type Leaves = SmallVec<[Type; 4]>;

/// Numbers leaves across several type arguments.
#[derive(Default)]
pub struct Opener {
    pub leaves: Leaves,
}

impl Opener {
    pub fn argument(&mut self, ty: Type) -> Type {
        if ty.is_reference() {
            self.leaves.push(ty);
            Type::intern(ty.universe, TypeKind::Leaf(self.leaves.len() as u32 - 1))
        } else if ty.is_shared {
            ty.map_children(|child| self.argument(child))
        } else {
            ty
        }
    }
}

impl Type {
    /// The open form and the leaves. A leaf is its own open form.
    pub fn open(self) -> (Type, Leaves) {
        let mut opener = Opener::default();
        let open = if self.is_shared { self.map_children(|child| opener.argument(child)) } else { self };
        (open, opener.leaves)
    }

    pub fn open_form(self) -> Type {
        self.open().0
    }
}

impl Method {
    pub fn open_form(self) -> Method {
        let mut opener = Opener::default();
        if self.is_shared() { self.map_arguments(|arg| opener.argument(arg)) } else { self }
    }
}
