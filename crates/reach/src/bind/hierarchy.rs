//! Numbers classes in preorder, so that a cast to a class is a range check.

use std::ops::Range;

use cilica_types::{ErrorKind, Result, Type};
use rustc_hash::FxHashMap;

use crate::graph::family;

pub(crate) struct Hierarchy {
    /// For each open form, its own number and then those of its subclasses.
    ranges: FxHashMap<Type, Range<u32>>,
    /// The numbered open forms that implement each [`family`] of interfaces.
    implementors: FxHashMap<Type, Vec<Type>>,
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
        let mut implementors = FxHashMap::<Type, Vec<Type>>::default();
        for &class in ranges.keys() {
            class.interfaces().iter().for_each(|&own| implementors.entry(family(own)).or_default().push(class));
        }
        Ok(Self { ranges, implementors })
    }

    /// Each open form that may implement an interface, and whether all its instantiations do. In no fixed order.
    fn candidates(&self, interface: Type) -> impl Iterator<Item = (Type, bool)> {
        let classes = self.implementors.get(&family(interface)).into_iter().flatten();
        // The interface's leaves are not the class's, so they cannot be compared.
        let answer = move |class: Type| class.is_assignable_to(interface).filter(|_| !interface.has_leaves);
        classes.filter_map(move |&class| answer(class).map_or(Some((class, false)), |is| is.then_some((class, true))))
    }

    /// Whether a class's number alone says if it implements an interface.
    pub fn decides(&self, interface: Type) -> bool {
        self.candidates(interface).all(|(_, is_sure)| is_sure)
    }

    /// One bit for each number, set if its class may implement the interface.
    pub fn implementors(&self, interface: Type) -> Vec<u8> {
        let mut bits = vec![0; self.ranges.len() / 8 + 1];
        for (class, _) in self.candidates(interface) {
            let number = self.ranges[&class].start as usize;
            bits[number / 8] |= 1 << (number % 8);
        }
        bits
    }

    /// Empty if the class has no instances.
    pub fn range(&self, class: Type) -> Range<u32> {
        self.ranges.get(&class.open_form()).cloned().unwrap_or(0..0)
    }
}
