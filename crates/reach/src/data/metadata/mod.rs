//! The tables that the overlay's `Reflection/Metadata.cs` reads (`docs/reflection.md`).

mod assemblies;
mod members;
mod rarities;
mod record;
mod types;

use cilica_cil::Token;
use cilica_import::{Code, Item};
use cilica_types::{Assembly, Result, Type, TypeDef};

use super::{Blob, Datum, Linker};
use crate::reflect::Reflection;
use record::Word;

/// A generic parameter: the type that declares it or its method, the declaring row, and its position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Parameter(pub TypeDef, pub Token, pub usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Metadata {
    /// What all else hangs from. It lists what was emitted, so it is defined last.
    Root,
    Assembly(Assembly),
    Resource(Assembly, &'static str),
    Description(TypeDef),
    Members(TypeDef),
    /// A type that is spelt out in terms of its parts.
    Signature(Type),
    /// A generic parameter's type data, and its `info`.
    Parameter(Parameter),
    ParameterInfo(Parameter),
}

impl From<Metadata> for Datum {
    fn from(metadata: Metadata) -> Self {
        Self::Metadata(metadata)
    }
}

impl Linker<'_> {
    pub(super) fn reflection(&self) -> &Reflection {
        &self.plan.graph.reflection
    }

    pub(super) fn metadata(&self, metadata: Metadata) -> Result<Blob> {
        let words = match metadata {
            Metadata::Root => self.root(),
            Metadata::Assembly(assembly) => self.assembly(assembly)?,
            Metadata::Resource(assembly, name) => return assemblies::resource(assembly, name),
            Metadata::Description(def) => self.description(def),
            Metadata::Members(def) => self.members(def)?,
            Metadata::Signature(ty) => self.signature_node(ty),
            Metadata::Parameter(parameter) => return self.parameter_type(parameter),
            Metadata::ParameterInfo(parameter) => return self.parameter_info(parameter),
        };
        Ok(record::flatten(metadata.into(), words))
    }
}

fn type_word(ty: Type) -> Word {
    Word::of(Datum::Item(Item::Type(ty)))
}

/// A managed function pointer to code whose type arguments are all known, or that needs none.
fn pointer_word(code: Code) -> Word {
    Word::of(Datum::Item(if code.has_hidden_context() { Item::Pointer(code) } else { Item::Index(code.open_form()) }))
}
