//! What a symbol stands for.

use std::fmt::{Display, Formatter};

use cilica_types::{Assembly, Field, Leaves, Method, Opener, Type};

use crate::{Code, Context, Selector};

/// An interned string of UTF-16 code units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Text(pub &'static [u16]);

/// A word that passes something from a caller to the stub that it calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    /// The dictionary of a function pointer, or of a generic virtual method's declaration.
    Dictionary,
    /// The exact interface, where a class implements two that share an open form.
    Interface,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    /// The target of a direct call.
    Code(Code),
    /// The target of a virtual call: the declaration that introduced the slot.
    Virtual(Method),
    /// A managed function pointer.
    Pointer(Code),
    /// The offset of a selector's word in a type's data.
    Slot(Selector),
    Type(Type),
    String(Text),
    /// The sorted list of every literal that the program holds.
    Literals,
    /// The one frozen, zeroed instance of a class.
    Singleton(Type),
    Static(Field),
    /// The statics that lie in an assembly's file.
    MappedData(Assembly),
    /// One of the objects that a type's static constructor made at build time, by index, or the delegate that one of
    /// its fields caches, by token.
    Frozen(Type, u32),
    /// A word that is 0 until a type's static constructor starts.
    InitState(Type),
    Dictionary(Context),
    Variable(Variable),
    /// The offset of a word in a type's `info` that is filled only if some code names it this way.
    InfoField(u32),
    /// The root of reflection's tables.
    Metadata,
    /// The token of an open member that `ldtoken` names.
    MethodToken(Method),
    FieldToken(Field),
    /// A function or datum of the runtime or the linker, and whether it can collect.
    Runtime(&'static str, bool),
    /// A function of the host: its module, its name and its declaration.
    Import(&'static str, &'static str, Method),

    // Only binding makes the rest.
    /// The table index of open code, which is the same whatever the leaves are.
    Index(Code),
    /// The function that a descriptor for this open code points at.
    Entry(Code),
    /// One bit for each class number: whether its instances implement this interface, or may if it depends on leaves.
    Implementors(Type),
    /// The template of an open dictionary.
    Template(Context),
}

impl Item {
    /// Maps each type argument on which this depends, from left to right.
    pub fn map_arguments(self, each: impl FnMut(Type) -> Type) -> Self {
        match self {
            Self::Code(code) => Self::Code(code.map_arguments(each)),
            Self::Pointer(code) => Self::Pointer(code.map_arguments(each)),
            Self::Virtual(method) => Self::Virtual(method.map_arguments(each)),
            Self::Type(ty) => Self::Type(ty.map_children(each)),
            Self::Singleton(ty) => Self::Singleton(ty.map_children(each)),
            Self::InitState(ty) => Self::InitState(ty.map_children(each)),
            Self::Static(field) => Self::Static(Field { owner: field.owner.map_children(each), ..field }),
            Self::Dictionary(Context::Type(ty)) => Self::Dictionary(Context::Type(ty.map_children(each))),
            Self::Dictionary(Context::Code(code)) => Self::Dictionary(Context::Code(code.map_arguments(each))),
            Self::MappedData(_) => self,
            Self::Slot(_) | Self::String(_) | Self::Frozen(..) | Self::Variable(_) | Self::InfoField(_) => self,
            Self::Metadata | Self::MethodToken(_) | Self::FieldToken(_) => self,
            Self::Implementors(_) => self,
            Self::Literals => self,
            Self::Runtime(..) | Self::Import(..) | Self::Index(_) | Self::Entry(_) | Self::Template(_) => self,
        }
    }

    /// A pointer to code that needs no dictionary is just its table index.
    pub fn bound(self) -> Self {
        match self {
            Self::Pointer(code) if !code.has_hidden_context() => Self::Index(code.open_form()),
            _ => self,
        }
    }

    /// The open form and the leaves.
    pub fn open(self) -> (Self, Leaves) {
        let mut opener = Opener::default();
        (self.map_arguments(|argument| opener.argument(argument)), opener.leaves)
    }

    /// Whether its value depends on the context of the code that names it.
    pub fn has_leaves(self) -> bool {
        let mut found = matches!(self, Self::Type(ty) if ty.is_leaf());
        self.map_arguments(|argument| {
            found |= argument.has_leaves;
            argument
        });
        found
    }
}

impl Display for Item {
    fn fmt(&self, f: &mut Formatter) -> std::fmt::Result {
        match self {
            Self::Code(code) | Self::Index(code) => code.fmt(f),
            Self::Virtual(method) => write!(f, "virtual {method}"),
            Self::Pointer(code) => write!(f, "pointer to {code}"),
            Self::Slot(selector) => write!(f, "slot of {selector}"),
            Self::Type(ty) => ty.fmt(f),
            Self::String(text) => write!(f, "{:?}", String::from_utf16_lossy(text.0)),
            Self::Literals => f.write_str("the literals"),
            Self::Singleton(ty) => write!(f, "the {ty}"),
            Self::Static(field) => field.fmt(f),
            Self::MappedData(assembly) => write!(f, "mapped data of {assembly}"),
            Self::Frozen(owner, index) => write!(f, "object {index} of {owner}"),
            Self::Implementors(ty) => write!(f, "implementors of {ty}"),
            Self::InitState(ty) => write!(f, "state of {ty}"),
            Self::Dictionary(Context::Type(ty)) => write!(f, "dictionary of {ty}"),
            Self::Dictionary(Context::Code(code)) => write!(f, "dictionary of {code}"),
            Self::Variable(variable) => write!(f, "passed {variable:?}"),
            Self::Metadata => f.write_str("the metadata"),
            Self::MethodToken(method) => write!(f, "token of {method}"),
            Self::FieldToken(field) => write!(f, "token of {field}"),
            Self::InfoField(offset) => write!(f, "info+{offset}"),
            Self::Runtime(name, _) | Self::Import(_, name, _) => f.write_str(name),
            Self::Entry(code) => write!(f, "{code}$Entry"),
            Self::Template(context) => write!(f, "template of the {}", Self::Dictionary(*context)),
        }
    }
}
