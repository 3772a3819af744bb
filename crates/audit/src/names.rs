//! Full names of definitions.

use cilica_cil::signature::MAX_NESTING;
use cilica_cil::{Error, Image, Result};

const VISIBILITY_MASK: u32 = 7;
const NESTED_PUBLIC: u32 = 2;

/// As in `Namespace.Outer+Inner::Method`.
pub fn method_name(image: &Image, row: u32) -> Result<String> {
    Ok(format!("{}::{}", type_name(image, image.method_owner(row)?)?, image.method_def(row)?.name))
}

pub fn type_name(image: &Image, mut row: u32) -> Result<String> {
    let mut inner = String::new();
    for _ in 0..MAX_NESTING {
        let definition = image.type_def(row)?;
        let is_nested = definition.flags & VISIBILITY_MASK >= NESTED_PUBLIC;
        let Some(outer) = (if is_nested { image.enclosing_type(row)? } else { None }) else {
            let dot = if definition.namespace.is_empty() { "" } else { "." };
            return Ok([definition.namespace, dot, definition.name, &inner].concat());
        };
        inner = ["+", definition.name, &inner].concat();
        row = outer;
    }
    Err(Error("a type that is nested in itself".into()))
}
