//! Names for messages and for the module's name section.

use std::fmt::{Display, Formatter, Result};

use crate::{Assembly, Field, FieldDef, Method, MethodDef, Type, TypeDef, TypeKind};

fn list(f: &mut Formatter, open: &str, types: &[Type], close: &str) -> Result {
    f.write_str(open)?;
    for (index, ty) in types.iter().enumerate() {
        write!(f, "{}{ty}", if index == 0 { "" } else { "," })?;
    }
    f.write_str(close)
}

fn arguments(f: &mut Formatter, types: &[Type]) -> Result {
    if types.is_empty() { Ok(()) } else { list(f, "<", types, ">") }
}

impl Display for Assembly {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(self.name)
    }
}

impl Display for TypeDef {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if let Some(outer) = self.enclosing {
            write!(f, "{outer}+")?;
        }
        if !self.namespace.is_empty() {
            write!(f, "{}.", self.namespace)?;
        }
        f.write_str(self.name)
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self.kind {
            TypeKind::Named(def, args) => def.fmt(f).and_then(|()| arguments(f, &args)),
            TypeKind::Vector(element) => write!(f, "{element}[]"),
            TypeKind::Array(element, 1) => write!(f, "{element}[*]"),
            TypeKind::Array(element, rank) => write!(f, "{element}[{}]", ",".repeat(rank as usize - 1)),
            TypeKind::Pointer(target) => write!(f, "{target}*"),
            TypeKind::ByRef(target) => write!(f, "{target}&"),
            TypeKind::Leaf(index) => write!(f, "${index}"),
            TypeKind::Variable(index) => write!(f, "!{index}"),
            TypeKind::MethodVariable(index) => write!(f, "!!{index}"),
        }
    }
}

impl Display for MethodDef {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{}::{}", self.owner, self.name)?;
        list(f, "(", self.signature().map_or(&[], |signature| &signature.params), ")")
    }
}

impl Display for Method {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{}::{}", self.owner, self.def.name)?;
        arguments(f, &self.args)?;
        list(f, "(", self.signature().map_or(&[], |signature| &signature.params), ")")
    }
}

impl Display for FieldDef {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{}::{}", self.owner, self.name)
    }
}

impl Display for Field {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{}::{}", self.owner, self.def.name)
    }
}
