//! Bytes under construction, with the words that refer to other data.

use cilica_import::{Frozen, Item};
use cilica_ir::{Data, Layout, Relocation, Section, Symbol};

use super::Datum;

pub(super) struct Blob {
    pub section: Section,
    pub align: u32,
    pub bytes: Vec<u8>,
    /// Each datum's value is added to the word at its offset.
    pub links: Vec<(u32, Datum)>,
}

impl Blob {
    pub fn new(section: Section) -> Self {
        Self { section, align: 4, bytes: Vec::new(), links: Vec::new() }
    }

    /// A variable or an object.
    pub fn zeroed(layout: &Layout, align: u32) -> Self {
        let section = if layout.has_references() { Section::Roots } else { Section::Plain };
        Self { section, align, bytes: vec![0; layout.size as usize], links: Vec::new() }
    }

    /// UTF-8 that ends with a zero.
    pub fn text(text: &str) -> Self {
        Self { section: Section::Constant, align: 1, bytes: text.bytes().chain([0]).collect(), links: Vec::new() }
    }

    pub fn end(&self) -> u32 {
        self.bytes.len() as u32
    }

    fn reach(&mut self, end: usize) {
        self.bytes.resize(self.bytes.len().max(end), 0);
    }

    pub fn put(&mut self, offset: u32, bytes: &[u8]) {
        let range = offset as usize..offset as usize + bytes.len();
        self.reach(range.end);
        self.bytes[range].copy_from_slice(bytes);
    }

    pub fn push_word(&mut self, word: u32) {
        self.bytes.extend(word.to_le_bytes());
    }

    pub fn link(&mut self, offset: u32, datum: Datum) {
        self.reach(offset as usize + 4);
        self.links.push((offset, datum));
    }

    pub fn item(&mut self, offset: u32, item: Item) {
        self.link(offset, Datum::Item(item));
    }

    /// Appends a word that is a datum's value plus `addend`.
    pub fn push_link(&mut self, datum: Datum, addend: u32) {
        self.links.push((self.end(), datum));
        self.push_word(addend);
    }

    /// Takes the contents that a static constructor left, if it left any.
    pub fn thaw(&mut self, frozen: Option<&Frozen>) {
        if let Some(frozen) = frozen {
            self.put(0, &frozen.bytes);
            frozen.links.iter().for_each(|&(offset, item)| self.item(offset, item.bound()));
        }
    }

    pub fn finish(self, mut number: impl FnMut(Datum) -> Symbol) -> Data {
        let relocations = self.links.into_iter().map(|(offset, datum)| Relocation { offset, target: number(datum) });
        Data { section: self.section, align: self.align, bytes: self.bytes, relocations: relocations.collect() }
    }
}
