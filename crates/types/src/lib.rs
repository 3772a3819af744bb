//! The type system: loading, instantiation, layout, virtual resolution and shared forms.
//!
//! Types and members are interned handles that compare by address. They live until the process ends, which spares
//! every other crate a lifetime parameter.

mod assembly;
mod assignable;
mod definition;
mod dispatch;
mod error;
mod handle;
mod layout;
pub mod limits;
mod mapped;
mod member;
mod names;
mod sharing;
mod tokens;
mod ty;
pub mod type_names;
mod universe;
mod validity;

pub use assembly::Assembly;
pub use definition::{FieldDef, MethodDef, TypeDef};
pub use dispatch::{Rank, Resolution};
pub use error::{Error, ErrorKind, Result};
pub use handle::Map;
pub use layout::{ARRAY_ELEMENTS, ARRAY_LENGTH, OBJECT_HEADER, Shape, TypeLayout};
pub use member::{Field, Method, Signature};
pub use sharing::{Leaves, Opener};
pub use tokens::{Callable, Scope};
pub use ty::{Type, TypeKind, Types};
pub use universe::{Sources, Universe};
