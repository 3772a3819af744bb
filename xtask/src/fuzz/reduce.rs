//! Shrinks a program while it still fails. Each round tries many edits at once, as one batch.

use std::cmp::Reverse;
use std::collections::HashSet;

use anyhow::Result;

use super::syntax::{Kind, Syntax};

/// About this much source goes into one round.
const ROUND_BYTES: usize = 1 << 20;
const MOST_CANDIDATES: usize = 200;

#[derive(Clone)]
struct Edit {
    /// The index of each child on the way from the root.
    path: Vec<usize>,
    replacement: Syntax,
    /// The text before and after, which identifies the edit from round to round.
    key: (String, String),
}

/// `fails` says which of the candidates still fail.
pub fn reduce(mut program: Syntax, mut fails: impl FnMut(&[Syntax]) -> Result<Vec<bool>>) -> Result<Syntax> {
    let mut useless = HashSet::new();
    let mut has_shrunk = false;
    loop {
        let text = program.text();
        let mut edits = Vec::new();
        collect(&program, &text, &mut Vec::new(), &mut edits);
        edits.retain(|edit| !useless.contains(&edit.key));
        edits.sort_by_key(|edit| Reverse(edit.key.0.len() - edit.key.1.len()));
        edits.truncate((ROUND_BYTES / text.len().max(1)).clamp(8, MOST_CANDIDATES));
        if edits.is_empty() {
            // What was needed before may not be by now.
            if !std::mem::take(&mut has_shrunk) {
                return Ok(program);
            }
            useless.clear();
            continue;
        }
        let verdicts = fails(&edits.iter().map(|edit| apply(program.clone(), edit)).collect::<Vec<_>>())?;
        let mut kept: Vec<Edit> = Vec::new();
        for (edit, still_fails) in edits.into_iter().zip(verdicts) {
            let is_apart = |other: &Edit| !edit.path.starts_with(&other.path) && !other.path.starts_with(&edit.path);
            if !still_fails {
                useless.insert(edit.key);
            } else if kept.iter().all(is_apart) {
                kept.push(edit);
            }
        }
        // Edits that keep the failure alone may lose it together, so the longest run of them that keeps it is taken.
        let mut combined: Vec<Syntax> = Vec::new();
        for edit in &kept {
            combined.push(apply(combined.last().unwrap_or(&program).clone(), edit));
        }
        if !combined.is_empty() {
            let longest = if combined.len() == 1 { None } else { fails(&combined)?.iter().rposition(|&fails| fails) };
            (program, has_shrunk) = (combined.swap_remove(longest.unwrap_or(0)), true);
        }
    }
}

fn apply(mut program: Syntax, edit: &Edit) -> Syntax {
    *edit.path.iter().fold(&mut program, |node, &index| &mut node.children[index]) = edit.replacement.clone();
    program
}

fn collect(node: &Syntax, whole: &str, path: &mut Vec<usize>, edits: &mut Vec<Edit>) {
    let (text, nothing) = (node.text(), Syntax::frame("", []));
    let mentions =
        |text: &str, name: &str| text.split(|c: char| !c.is_alphanumeric()).filter(|word| *word == name).count();
    let replacements: Vec<Syntax> = match &node.kind {
        Kind::Frame => Vec::new(),
        Kind::Declaration(name) => Vec::from_iter((mentions(whole, name) == mentions(&text, name)).then_some(nothing)),
        Kind::Statement => {
            let blocks = node.children.iter().filter(|child| child.kind == Kind::Frame && child.template.is_empty());
            let blocks = blocks.filter(|block| !block.text().is_empty()).cloned();
            blocks.map(|block| Syntax::statement("$", [block])).chain([nothing]).collect()
        }
        Kind::Expression(ty) => {
            let parts = node.children.iter().flat_map(|child| child.children.iter().chain([child]));
            let zero = Syntax::frame(format!("default({ty})"), []);
            parts.filter(|part| part.kind == node.kind).cloned().chain([zero]).collect()
        }
    };
    for replacement in replacements {
        let key = (text.clone(), replacement.text());
        edits.extend((key.1.len() < key.0.len()).then(|| Edit { path: path.clone(), replacement, key }));
    }
    for (index, child) in node.children.iter().enumerate() {
        path.push(index);
        collect(child, whole, path, edits);
        path.pop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fuzz::generate;

    #[test]
    fn only_what_the_failure_needs_is_left() {
        let has_fault = |program: &Syntax| program.text().contains("checked((");
        let program = (1..).map(generate::program).find(has_fault).unwrap();
        let reduced = reduce(program.clone(), |candidates| Ok(candidates.iter().map(has_fault).collect())).unwrap();
        assert!(has_fault(&reduced));
        assert!(reduced.text().len() * 5 < program.text().len(), "{}", reduced.text());
    }
}
