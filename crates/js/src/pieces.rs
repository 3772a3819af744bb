//! The loader's source, cut into declarations so that a module gets only those that it needs.
//!
//! A piece is one top-level declaration with its comment, and has no blank line inside it.

use std::collections::HashMap;

use crate::text::is_identifier_part;

const FILES: [&str; 7] = [
    include_str!("../../../js/loader/calls.js"),
    include_str!("../../../js/loader/scalars.js"),
    include_str!("../../../js/loader/sequences.js"),
    include_str!("../../../js/loader/proxies.js"),
    include_str!("../../../js/loader/host.js"),
    include_str!("../../../js/loader/fetch.js"),
    include_str!("../../../js/loader/runtime.js"),
];

pub const ENTRY: &str = include_str!("../../../js/loader/entry.js");

pub struct Pieces {
    texts: Vec<&'static str>,
    by_name: HashMap<&'static str, usize>,
}

impl Pieces {
    pub fn new() -> Self {
        let texts: Vec<_> = FILES.iter().flat_map(|file| after_heading(file).trim_end().split("\n\n")).collect();
        let by_name = texts.iter().enumerate().map(|(index, text)| (declared_name(text), index)).collect();
        Self { texts, by_name }
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// What `code` names, directly or not, in the order of the source.
    pub fn needed_by(&self, code: &str) -> Vec<&'static str> {
        let mut is_needed = vec![false; self.texts.len()];
        let mut unread = vec![code];
        while let Some(text) = unread.pop() {
            for &index in variables(text).iter().filter_map(|name| self.by_name.get(name)) {
                if !std::mem::replace(&mut is_needed[index], true) {
                    unread.push(self.texts[index]);
                }
            }
        }
        self.texts.iter().zip(is_needed).filter_map(|(text, is_needed)| is_needed.then_some(*text)).collect()
    }
}

pub fn after_heading(file: &str) -> &str {
    file.split_once("\n\n").map_or("", |(_, rest)| rest)
}

fn declared_name(piece: &str) -> &str {
    let is_keyword = |word: &&str| ["async", "class", "const", "function", "let"].contains(word);
    variables(piece).into_iter().find(|word| !is_keyword(word)).unwrap_or_default()
}

/// The words outside comments and quotes that do not follow a dot. One too many costs only size.
fn variables(mut rest: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 3] = [("//", "\n"), ("/*", "*/"), ("\"", "\"")];
    let (mut words, mut follows_dot) = (Vec::new(), false);
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|character| !is_identifier_part(character)).unwrap_or(rest.len());
        let length = match SKIPPED.iter().find(|(open, _)| rest.starts_with(open)) {
            Some((open, close)) => {
                rest[open.len()..].find(close).map_or(rest.len(), |at| open.len() + at + close.len())
            }
            None if rest.starts_with("...") => 3,
            None => word.max(first.len_utf8()),
        };
        words.extend((word > 0 && !follows_dot).then(|| &rest[..word]));
        follows_dot = &rest[..length] == ".";
        rest = &rest[length..];
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_piece_declares_its_own_name() {
        let pieces = Pieces::new();
        assert_eq!(pieces.by_name.len(), pieces.texts.len());
        assert!(pieces.texts.iter().all(|text| !text.starts_with([' ', '}']) && !declared_name(text).is_empty()));
    }

    #[test]
    fn only_variables_draw_pieces_in() {
        let pieces = Pieces::new();
        let names = |code| pieces.needed_by(code).into_iter().map(declared_name).collect::<Vec<_>>();
        assert_eq!(names("f(...peek()).run(\"hold\") // fail"), ["stack", "peek"]);
    }
}
