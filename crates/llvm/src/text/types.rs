//! LLVM's types, and its values as they are written.

use std::fmt::{self, Display};

use cilica_ir::Ty;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Int(u8),
    Float(u8),
    Pointer,
}

/// A scalar has one lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub lane: Lane,
    pub lanes: u8,
}

impl Type {
    pub const BOOL: Self = Self::int(1);
    pub const I32: Self = Self::int(32);
    pub const POINTER: Self = Self { lane: Lane::Pointer, lanes: 1 };
    pub const WORDS: Self = Self { lane: Lane::Int(32), lanes: 4 };

    pub const fn int(bits: u8) -> Self {
        Self { lane: Lane::Int(bits), lanes: 1 }
    }

    pub fn of(ty: Ty) -> Self {
        match ty {
            Ty::Void | Ty::I32 => Self::I32,
            Ty::I64 => Self::int(64),
            Ty::F32 => Self { lane: Lane::Float(32), lanes: 1 },
            Ty::F64 => Self { lane: Lane::Float(64), lanes: 1 },
            Ty::V128 => Self::WORDS,
            Ty::Ref => Self::POINTER,
        }
    }

    /// Signatures have no pointers, since a caller and its callee may disagree on which words are references.
    pub fn machine(ty: Ty) -> Self {
        Self::of(ty.machine())
    }

    /// From WebAssembly's names, such as `f64` and `i16x8`.
    pub fn parse(name: &str) -> Option<Self> {
        let (lane, lanes) = name.split_once('x').unwrap_or((name, "1"));
        let lane = match lane.split_at_checked(1)? {
            ("i", bits) => Lane::Int(bits.parse().ok()?),
            ("f", bits) => Lane::Float(bits.parse().ok()?),
            _ => return (name == "v128").then_some(Self::WORDS),
        };
        Some(Self { lane, lanes: lanes.parse().ok()? })
    }

    /// Of one lane.
    pub fn bits(self) -> u8 {
        match self.lane {
            Lane::Int(bits) | Lane::Float(bits) => bits,
            Lane::Pointer => 32,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(self.lane, Lane::Float(_))
    }

    pub fn with_lanes(self, lanes: u8) -> Self {
        Self { lanes, ..self }
    }

    /// As it appears in the name of an intrinsic.
    pub fn suffix(self) -> String {
        let lane = format!("{}{}", if self.is_float() { 'f' } else { 'i' }, self.bits());
        if self.lanes == 1 { lane } else { format!("v{}{lane}", self.lanes) }
    }
}

impl Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (self.lanes, self.lane) {
            (2.., _) => write!(out, "<{} x {}>", self.lanes, self.with_lanes(1)),
            (_, Lane::Int(bits)) => write!(out, "i{bits}"),
            (_, Lane::Float(bits)) => out.write_str(if bits == 32 { "float" } else { "double" }),
            (_, Lane::Pointer) => out.write_str("ptr"),
        }
    }
}

/// It displays with its type.
#[derive(Clone, Debug)]
pub struct Operand {
    pub ty: Type,
    pub text: String,
}

impl Operand {
    pub fn new(ty: Type, text: impl ToString) -> Self {
        Self { ty, text: text.to_string() }
    }

    pub fn zero(ty: Type) -> Self {
        Self::new(ty, "zeroinitializer")
    }

    pub fn number(ty: Type, bits: u64) -> Self {
        match ty.lane {
            Lane::Int(32) => Self::new(ty, bits as i32),
            Lane::Int(_) => Self::new(ty, bits as i64),
            // A `float` is otherwise written as a `double`, which would quieten a signalling NaN.
            Lane::Float(32) => Self::new(ty, format_args!("bitcast (i32 {} to float)", bits as i32)),
            Lane::Float(_) => Self::new(ty, format_args!("0x{bits:016X}")),
            Lane::Pointer => Self::new(ty, "null"),
        }
    }

    pub fn vector(lane: Type, lanes: impl ExactSizeIterator<Item = i32>) -> Self {
        let ty = lane.with_lanes(lanes.len() as u8);
        Self::new(ty, format_args!("<{}>", list(lanes.map(|number| format!("{lane} {number}")))))
    }
}

impl Display for Operand {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.ty, self.text)
    }
}

pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// The type that a function with these results returns.
pub fn result_type(results: &[Ty]) -> String {
    match results {
        [] => "void".into(),
        [only] => Type::machine(*only).to_string(),
        _ => format!("{{ {} }}", list(results.iter().map(|&ty| Type::machine(ty)))),
    }
}
