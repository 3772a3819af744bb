//! Functions under dotted paths, as nested objects.

use std::collections::BTreeMap;

pub struct Tree<'a, T>(pub BTreeMap<&'a str, Node<'a, T>>);

pub enum Node<'a, T> {
    Object(Tree<'a, T>),
    Overloads(Vec<T>),
}

/// Trees are written recursively.
const DEEPEST: usize = 256;

impl<T> Default for Tree<'_, T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<'a, T> Tree<'a, T> {
    /// The overloads at a path, unless that needs one name to be both an object and a function.
    pub fn leaf(&mut self, path: &[&'a str]) -> Option<&mut Vec<T>> {
        let (name, objects) = path.split_last().filter(|_| path.len() <= DEEPEST)?;
        let mut tree = self;
        for object in objects {
            match tree.0.entry(object).or_insert_with(|| Node::Object(Self::default())) {
                Node::Object(inner) => tree = inner,
                Node::Overloads(_) => return None,
            }
        }
        match tree.0.entry(name).or_insert_with(|| Node::Overloads(Vec::new())) {
            Node::Overloads(overloads) => Some(overloads),
            Node::Object(_) => None,
        }
    }
}
