//! Resolves type names as `Type.GetType` spells them.

use crate::{Assembly, Type, TypeKind};

const DEPTH_LIMIT: u32 = 16;

/// A part that names no assembly is looked for in each of `homes`, and then in CoreLib.
pub fn resolve(name: &str, homes: &[Assembly]) -> Option<Type> {
    resolve_within(name, homes, 0)
}

/// Splits at the commas that no bracket encloses.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0i32;
    let parts = text.split(move |letter| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        letter == ',' && depth == 0
    });
    parts.map(str::trim)
}

pub fn load(name: &str, beside: Assembly) -> Option<Assembly> {
    let is_name = !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || "._-".contains(letter));
    is_name.then(|| beside.universe.load(name, beside.name).ok()).flatten()
}

/// The types in `A,[B, Assembly]`.
pub fn arguments(list: &str, homes: &[Assembly], depth: u32) -> Option<Vec<Type>> {
    let bare = |part| str::strip_prefix(part, '[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(part);
    split(list).map(|part| resolve_within(bare(part), homes, depth + 1)).collect()
}

fn resolve_within(name: &str, homes: &[Assembly], depth: u32) -> Option<Type> {
    let first = *homes.first().filter(|_| depth < DEPTH_LIMIT)?;
    let mut parts = split(name);
    let name = parts.next()?;
    let (simple, mut rest) = name.split_at(name.find(['[', '*', '&']).unwrap_or(name.len()));
    let def = match parts.next() {
        Some(assembly) => load(assembly, first)?.find_qualified(simple).ok()?,
        None => homes.iter().chain([&first.universe.corelib()]).find_map(|home| home.find_qualified(simple).ok())?,
    };
    let mut ty = def.ty();
    for _ in 0..DEPTH_LIMIT {
        let Some(letter) = rest.chars().next() else { return Some(ty) };
        let length = if letter == '[' { bracketed_length(rest)? } else { letter.len_utf8() };
        let (suffix, after) = rest.split_at(length);
        rest = after;
        ty = match suffix {
            "*" => ty.pointer(),
            "&" => ty.by_ref(),
            "[]" => ty.vector(),
            _ => match suffix.strip_prefix('[')?.strip_suffix(']')? {
                inside if inside.chars().all(|letter| ",*".contains(letter)) => {
                    let rank = inside.split(',').count() as u32;
                    Type::intern(ty.universe, TypeKind::Array(ty, Some(rank).filter(|&rank| rank <= 32)?))
                }
                inside => def.instantiate(&arguments(inside, homes, depth).filter(|all| all.len() == def.arity())?),
            },
        };
    }
    None
}

fn bracketed_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    let end = text.find(|letter| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        depth == 0
    });
    end.map(|end| end + 1)
}
