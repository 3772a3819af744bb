//! A zero-copy reader of .NET assemblies (ECMA-335): metadata tables, signatures, IL bodies and portable PDBs.
//!
//! Opening an [`Image`] reads only headers and row counts; everything else is decoded when asked for.
//! Damaged input gives an [`Error`], never a panic. Rows are numbered from 1, as in the standard.

mod attribute;
mod body;
mod error;
pub mod il;
mod image;
mod metadata;
pub mod pdb;
mod pe;
mod publicize;
mod reader;
pub mod resources;
pub mod signature;
mod token;

pub use attribute::{Attribute, AttributeReader};
pub use body::{Body, Clause, ClauseKind};
pub use error::{Error, Result};
pub use il::{BinaryOp, Comparison, Instr};
pub use image::Image;
pub use metadata::lookup::*;
pub use metadata::rows::*;
pub use publicize::publicize;
pub use signature::{MethodSig, Primitive, TypeSig};
pub use token::{Table, Token};
