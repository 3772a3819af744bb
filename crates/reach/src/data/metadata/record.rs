//! Nested records, and how they are laid out in one piece of data.

use cilica_ir::Section;
use rustc_hash::FxHashMap;

use crate::data::{Blob, Datum};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Word {
    Number(u32),
    /// A datum's value, plus a tag.
    Link(Datum, u32),
    /// The address of these words, or 0 if there are none.
    Record(Vec<Word>),
}

impl Word {
    pub const NONE: Self = Self::Number(0);

    pub fn of(datum: impl Into<Datum>) -> Self {
        Self::Link(datum.into(), 0)
    }

    pub fn name(name: &'static str) -> Self {
        Self::of(Datum::Name(name))
    }

    /// The address of a count and then that many rows, or 0 if there are none.
    pub fn rows<R: IntoIterator<Item = Self>>(rows: impl IntoIterator<Item = R>) -> Self {
        let (mut words, mut count) = (vec![Self::NONE], 0);
        for row in rows {
            words.extend(row);
            count += 1;
        }
        words[0] = Self::Number(count);
        if count == 0 { Self::NONE } else { Self::Record(words) }
    }

    pub fn list(words: impl IntoIterator<Item = Self>) -> Self {
        Self::rows(words.into_iter().map(|word| [word]))
    }

    pub fn bytes(bytes: &[u8]) -> Self {
        let word = |chunk: &[u8]| Self::Number(chunk.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte)));
        Self::Record(bytes.chunks(4).map(word).collect())
    }
}

/// Lays out `words` as the datum `own`, followed by each different record that they point at.
pub(super) fn flatten(own: Datum, words: Vec<Word>) -> Blob {
    let mut blob = Blob::new(Section::Plain);
    let mut offsets = FxHashMap::<&[Word], u32>::default();
    let mut end = 4 * words.len() as u32;
    let mut pending = std::collections::VecDeque::from([&words[..]]);
    while let Some(record) = pending.pop_front() {
        for word in record {
            match word {
                Word::Number(number) => blob.push_word(*number),
                Word::Link(datum, tag) => blob.push_link(*datum, *tag),
                Word::Record(inner) if inner.is_empty() => blob.push_word(0),
                Word::Record(inner) => {
                    let offset = *offsets.entry(inner).or_insert_with(|| {
                        pending.push_back(inner);
                        end += 4 * inner.len() as u32;
                        end - 4 * inner.len() as u32
                    });
                    blob.push_link(own, offset);
                }
            }
        }
    }
    blob
}
