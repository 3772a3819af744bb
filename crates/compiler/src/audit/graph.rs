//! Which methods an assembly's public API can reach, by definition, through the overlay's patches.
//!
//! It errs towards reaching: once any method of a type is reached, so are its virtual ones and its static constructor.

use std::collections::VecDeque;

use cilica_cil::il::{self, Instr};
use cilica_import::{Binding, Frontend};
use cilica_types::{Assembly, MethodDef, Result, TypeDef};
use rustc_hash::{FxHashMap, FxHashSet};

/// Each method that is reached, with a public one that is nearest to it.
pub(super) fn reach(front: &Frontend, assembly: Assembly) -> Result<FxHashMap<MethodDef, MethodDef>> {
    let mut work = VecDeque::new();
    for owner in assembly.type_defs() {
        let owner = owner?;
        for method in owner.methods().filter(|_| is_visible(owner)) {
            let method = method?;
            // Protected, protected internal and public.
            if method.is_public() || method.is_protected() {
                work.push_back((method, method));
            }
        }
    }
    let (mut origins, mut owners) = (FxHashMap::default(), FxHashSet::default());
    while let Some((method, origin)) = work.pop_front() {
        // Another assembly is entered through its own public API.
        if method.assembly().is_framework && method.assembly() != assembly || origins.contains_key(&method) {
            continue;
        }
        origins.insert(method, origin);
        work.extend(callees(front, method)?.into_iter().map(|callee| (callee, origin)));
        if owners.insert(method.owner) {
            for sibling in method.owner.methods() {
                let sibling = sibling?;
                if sibling.is_virtual() || sibling.name == ".cctor" {
                    work.push_back((sibling, origin));
                }
            }
        }
    }
    Ok(origins)
}

fn is_visible(def: TypeDef) -> bool {
    // Public; and nested public, protected and protected internal.
    matches!(def.flags & 7, 1 | 2 | 4 | 7) && def.enclosing.is_none_or(is_visible)
}

fn callees(front: &Frontend, method: MethodDef) -> Result<Vec<MethodDef>> {
    let (Binding::Il { body, .. } | Binding::Intrinsic { fallback: Some(body), .. }) = front.binding(method)? else {
        return Ok(Vec::new());
    };
    let mut found = named_by(front, body)?;
    if body != method && method.rva != 0 && found.contains(&method) {
        found.extend(named_by(front, method)?);
    }
    Ok(found)
}

/// The methods that a body names, but for those behind a test of a feature switch that is off.
fn named_by(front: &Frontend, body: MethodDef) -> Result<Vec<MethodDef>> {
    let assembly = body.assembly();
    let instrs = il::decode(assembly.image.method_body(body.rva)?.code)?;
    let index_of = |offset: u32| instrs.partition_point(|(start, _)| *start < offset);
    let ends_block = |instr: &Instr| {
        use Instr::{Br, EndFilter, EndFinally, Leave, Ret, Rethrow, Throw};
        matches!(instr, Br(_) | Leave(_) | Ret | Throw | Rethrow | EndFinally | EndFilter)
    };

    // What neither a branch nor the instruction before leads to is a handler.
    let targets: FxHashSet<u32> = instrs.iter().flat_map(|(_, instr)| instr.targets()).copied().collect();
    let is_entry =
        |&index: &usize| index == 0 || ends_block(&instrs[index - 1].1) && !targets.contains(&instrs[index].0);
    let mut work: Vec<usize> = (0..instrs.len()).filter(is_entry).collect();
    let (mut seen, mut found) = (vec![false; instrs.len()], Vec::new());
    while let Some(index) = work.pop() {
        if seen.get_mut(index).is_none_or(|seen| std::mem::replace(seen, true)) {
            continue;
        }
        let instr = &instrs[index].1;
        if let Instr::Call(token) | Instr::CallVirt(token) | Instr::NewObj(token) | Instr::LdFtn(token) = *instr
            && let Ok(callee) = assembly.method_definition(token)
        {
            if let Binding::Constant(value) = front.binding(callee)?
                && let Some((_, test @ (Instr::BrTrue(target) | Instr::BrFalse(target)))) = instrs.get(index + 1)
            {
                work.push(if value == matches!(test, Instr::BrTrue(_)) { index_of(*target) } else { index + 2 });
                continue;
            }
            found.push(callee);
        }
        work.extend(instr.targets().iter().map(|&target| index_of(target)));
        work.extend((!ends_block(instr)).then_some(index + 1));
    }
    Ok(found)
}
