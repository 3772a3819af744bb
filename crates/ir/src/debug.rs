//! What a debugger is told of the source. Without `-g` all of it is absent, and every site is `NONE`.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::Local;

/// Names a [`Position`]. Numbers are handed out in parallel and must not decide any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Site(u32);

impl Site {
    pub const NONE: Self = Self(0);

    pub fn new(index: usize) -> Self {
        Self(index as u32 + 1)
    }
}

/// Where a statement starts. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub file: &'static str,
    pub line: u32,
    pub column: u32,
    /// Its place in its method's own code, by which scopes are measured.
    pub offset: u32,
}

/// Like sites, these must not decide any order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(pub u32);

/// A variable of the source. It lies in the frame for as long as its function runs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variable {
    pub name: &'static str,
    pub ty: TypeId,
    /// The [`Position::offset`]s that see a local. A parameter has none.
    pub scope: Option<Range<u32>>,
    /// It is at `offset` in this local until lowering, and then at `offset` in the frame.
    pub local: Local,
    pub offset: u32,
}

/// Only a function that is not optimised has one. Each of its statements then starts with an `Op::Statement`.
#[derive(Clone, Debug, Default)]
pub struct Description {
    pub variables: Vec<Variable>,
    /// Once lowered, the local that holds the frame's address. Nothing reads it.
    pub frame: Option<Local>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Boolean,
    Character,
    Signed,
    Unsigned,
    Float,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: &'static str,
    pub offset: u32,
    pub ty: TypeId,
}

#[derive(Clone, Debug)]
pub enum SourceType {
    Number {
        name: String,
        size: u32,
        encoding: Encoding,
    },
    Enumeration {
        name: String,
        size: u32,
        underlying: TypeId,
        values: Vec<(&'static str, i128)>,
    },
    /// A pointer, or a reference to an object's record.
    Pointer(Option<TypeId>),
    Record {
        name: String,
        size: u32,
        base: Option<TypeId>,
        members: Vec<Member>,
    },
    /// A record whose members are not told.
    Opaque {
        name: String,
    },
    /// As many elements as another member says.
    Elements(TypeId),
}

#[derive(Clone, Debug, Default)]
pub struct DebugInfo {
    pub positions: Vec<Position>,
    /// Holds the type of each variable, and each type that one of these names.
    pub types: FxHashMap<TypeId, SourceType>,
}

impl DebugInfo {
    pub fn position(&self, site: Site) -> Option<Position> {
        self.positions.get(site.0.checked_sub(1)? as usize).copied()
    }
}
