//! Numbers classes in preorder, so that a cast to a class is a range check.

use std::ops::Range;

use cilica_types::{ErrorKind, Result, Type};
use rustc_hash::FxHashMap;

pub(crate) struct Hierarchy {
    /// For each open form, its own number and then those of its subclasses.
    ranges: FxHashMap<Type, Range<u32>>,
}

impl Hierarchy {
    pub fn new(constructed: impl Iterator<Item = Type>) -> Result<Self> {
        let mut children = FxHashMap::<Option<Type>, Vec<Type>>::default();
        let mut ranges = FxHashMap::default();
        for ty in constructed {
            for class in ty.ancestry().map(Type::open_form) {
                if ranges.insert(class, 0..0).is_some() {
                    break;
                }
                children.entry(class.base().map(Type::open_form)).or_default().push(class);
            }
        }
        if ranges.len() >= u16::MAX.into() {
            return Err(ErrorKind::Fatal.because("the program constructs more than 65,534 classes, which is the limit"));
        }
        // 0 is for types that have no instances.
        let mut next = 1;
        let mut path = vec![(None, 0, children.remove(&None).unwrap_or_default().into_iter())];
        while let Some((class, start, rest)) = path.last_mut() {
            if let Some(child) = rest.next() {
                path.push((Some(child), next, children.remove(&Some(child)).unwrap_or_default().into_iter()));
                next += 1;
            } else {
                ranges.extend(class.map(|class| (class, *start..next)));
                path.pop();
            }
        }
        Ok(Self { ranges })
    }

    /// Empty if the class has no instances.
    pub fn range(&self, class: Type) -> Range<u32> {
        self.ranges.get(&class.open_form()).cloned().unwrap_or(0..0)
    }
}
