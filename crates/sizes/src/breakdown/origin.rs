//! Tells from a function's name where it comes from.

use serde::Serialize;

use crate::module::Function;

const NATIVE: &str = "(native)";
const UNNAMED: &str = "(unnamed)";
const GLOBAL: &str = "(global)";

#[derive(Debug, Serialize)]
pub(crate) struct Origin {
    /// The function's name, demangled if it is Rust's.
    pub name: String,
    pub assembly: String,
    pub namespace: String,
    /// The outermost type, without its arguments, or a native module. Empty when there is none.
    #[serde(rename = "type")]
    pub type_name: String,
}

impl Origin {
    pub fn of(function: &Function) -> Origin {
        // The alternate form leaves out the hash.
        let name = format!("{:#}", rustc_demangle::demangle(&function.name));
        let [assembly, namespace, type_name] = match name.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            _ if !function.is_named => [UNNAMED, GLOBAL, ""],
            Some((assembly, member)) => managed(assembly, member),
            None => native(&name),
        }
        .map(str::to_owned);
        Origin { name, assembly, namespace, type_name }
    }
}

/// Splits `Namespace.Type<Arguments>+Nested::Method(Parameters)`.
fn managed<'a>(assembly: &'a str, member: &'a str) -> [&'a str; 3] {
    let owner = member.split_once("::").map_or("", |(owner, _)| owner);
    // A `<` that begins a type's name is part of it, as in `<PrivateImplementationDetails>`.
    let ends_name = |&(index, c): &(usize, char)| match c {
        '<' => index > 0 && !owner[..index].ends_with(['.', '<']),
        _ => matches!(c, '+' | '/' | '['),
    };
    let outermost = &owner[..owner.char_indices().find(ends_name).map_or(owner.len(), |(index, _)| index)];
    let (namespace, type_name) = outermost.rsplit_once('.').unwrap_or((GLOBAL, outermost));
    [assembly, namespace, type_name]
}

/// Groups by the first two segments of a path: `core::fmt::write`, `<alloc::Vec as Drop>::drop`, `runtime.gc`.
fn native(name: &str) -> [&str; 3] {
    let path = name.trim_start_matches(['<', '&', '*']);
    let path = ["mut ", "const ", "dyn "].iter().find_map(|keyword| path.strip_prefix(keyword)).unwrap_or(path);
    match first_segment(path) {
        Some((namespace, rest)) => [NATIVE, namespace, first_segment(rest).map_or("", |(module, _)| module)],
        None => [NATIVE, GLOBAL, ""],
    }
}

fn first_segment(path: &str) -> Option<(&str, &str)> {
    let (segment, rest) = path.split_at(path.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '~')?);
    let rest = ["::", ".", "/"].iter().find_map(|separator| rest.strip_prefix(separator))?;
    // Linkers tell namesakes apart by a suffix such as `.1`.
    (!segment.is_empty() && !rest.starts_with(|c: char| c.is_ascii_digit())).then_some((segment, rest))
}
