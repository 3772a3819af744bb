//! Names of functions that the linker writes on demand.

use crate::{Signature, Ty};

/// Runs the static constructors of the linked objects.
pub const CONSTRUCTORS: &str = "__wasm_call_ctors";

const POINTER_CALL: &str = "cilica_call_";
const LETTERS: [(char, Ty); 5] = [('i', Ty::I32), ('j', Ty::I64), ('f', Ty::F32), ('d', Ty::F64), ('v', Ty::V128)];

impl Signature {
    /// The name of a function that takes these arguments and then a C function pointer, and calls it.
    pub fn pointer_call(&self) -> String {
        let letter = |ty: &Ty| LETTERS.iter().find(|entry| entry.1 == ty.machine()).map(|entry| entry.0);
        let [params, results]: [String; 2] =
            [&self.params[..], &self.results[..]].map(|types| types.iter().filter_map(letter).collect());
        format!("{POINTER_CALL}{params}_{results}")
    }

    /// The inverse of [`Self::pointer_call`].
    pub fn of_pointer_call(name: &str) -> Option<Self> {
        let (params, results) = name.strip_prefix(POINTER_CALL)?.split_once('_')?;
        let ty = |letter| LETTERS.iter().find(|entry| entry.0 == letter).map(|entry| entry.1);
        Some(Self {
            params: params.chars().map(ty).collect::<Option<_>>()?,
            results: results.chars().map(ty).collect::<Option<_>>()?,
        })
    }
}
