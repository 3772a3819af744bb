//! How many instantiations of a definition are guessed, and which of them come first.
//!
//! The program's own definitions and its value types both grow with its size, so they share a budget.

use cilica_cil::Token;
use cilica_types::{Assembly, Type, TypeDef};
use rustc_hash::FxHashMap;

use super::Ordered;
use super::evidence::Evidence;
use crate::origin::Origin;

/// A serialiser needs a converter for each of the program's value types, but few of the pairs that are guessed.
const MOST_OVER_ONE_TYPE: usize = 1024;
const MOST: usize = 256;
const FEWEST: usize = 12;
/// The nth own definition gets this divided by n: among those that the program points at, and among the others.
const BUDGETS: [usize; 2] = [4096, 1024];
/// The most combinations of the types that are named beside a definition.
const MOST_COMBINATIONS: usize = 81;
/// How many types are combined for a definition outside the framework, and for one of its own, which are larger.
const FILLED: [usize; 2] = [9, 5];

/// A generic type, or a literal that may name a generic method.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Mention {
    Type(TypeDef),
    Name(String),
}

#[derive(Default)]
pub(super) struct Guesses {
    allowances: FxHashMap<(Assembly, Token, bool), usize>,
    claims: [usize; 2],
    /// The value types that `typeof` names in the methods that mention each.
    neighbours: FxHashMap<Mention, Ordered<Type>>,
    /// Those that it names anywhere.
    spelt: Ordered<Type>,
    count: usize,
    /// What every allowance is divided by.
    thrift: usize,
}

impl Guesses {
    pub fn new(thrift: usize) -> Self {
        Self { thrift, ..Self::default() }
    }

    /// Grows with each change to an answer.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Takes in one of the program's own methods.
    pub fn note(&mut self, evidence: &Evidence) {
        let is_value = |ty: &&Type| ty.is_value_type() && !ty.is_generic_definition();
        self.count += evidence.escaped.iter().filter(is_value).filter(|ty| self.spelt.insert(ty.open_form())).count();
        let definitions = evidence.escaped.iter().filter(|ty| ty.is_generic_definition()).filter_map(|ty| ty.def());
        // A `dynamic` call infers type arguments from those of its call site, and from what is boxed for it.
        let (names, inferred) = if evidence.calls_dynamically {
            (&evidence.literals, &evidence.mentioned[..])
        } else {
            (&evidence.asked_names, &[][..])
        };
        let inferred =
            inferred.iter().flat_map(|ty| if ty.is_delegate() { ty.args() } else { std::slice::from_ref(ty) });
        // A generic struct may itself be made, over reference types, to be an argument.
        let structs = evidence.escaped.iter().filter(|ty| ty.is_value_type() && ty.is_generic_definition());
        let object = |ty: &Type| ty.universe.primitive(cilica_cil::Primitive::Object);
        let made: Vec<Type> = structs.filter_map(|ty| Some(ty.def()?.formal().map_children(|_| object(ty)))).collect();
        let values = || evidence.escaped.iter().chain(inferred.clone()).chain(&made).filter(is_value);
        let names = names.iter().chain(&evidence.words).map(|text| Mention::Name(String::from_utf16_lossy(text.0)));
        for mention in definitions.map(Mention::Type).chain(names) {
            let known = self.neighbours.entry(mention).or_default();
            self.count += values().filter(|ty| known.len() < MOST && known.insert(ty.open_form())).count();
        }
    }

    pub fn is_mentioned(&self, mention: &Mention) -> bool {
        self.neighbours.contains_key(mention)
    }

    /// Every list of `count` arguments among `leaf` and a definition's neighbours, or among the first few. A type that
    /// has few neighbours gets the program's `data`, and then the types that are named elsewhere.
    pub fn combinations(&self, mention: &Mention, count: usize, leaf: Type, data: &Ordered<Type>) -> Vec<Vec<Type>> {
        let mut types = Ordered::default();
        types.extend(
            [leaf].into_iter().chain(self.neighbours.get(mention).into_iter().flat_map(|own| own.iter().copied())),
        );
        let wanted = match mention {
            Mention::Type(def) if count > 1 && self.is_mentioned(mention) => {
                FILLED[usize::from(def.assembly.is_framework)]
            }
            _ => 0,
        };
        for &ty in data.iter().chain(self.spelt.iter()) {
            if types.len() >= wanted {
                break;
            }
            types.insert(ty);
        }
        let mut types = types.to_vec();
        let fits =
            |length: &usize| length.checked_pow(count as u32).is_some_and(|all| count == 1 || all <= MOST_COMBINATIONS);
        types.truncate((1..=types.len()).take_while(fits).count());
        let extend = |list: Vec<Type>| types.iter().map(move |&ty| [&list[..], &[ty]].concat());
        (0..count).fold(vec![Vec::new()], |lists, _| lists.into_iter().flat_map(extend).collect())
    }

    pub fn allowance(&mut self, key: (Assembly, Token), arity: usize, home: Origin, is_pointed_at: bool) -> usize {
        if home != Origin::Own {
            return if arity == 1 { MOST_OVER_ONE_TYPE } else { MOST } / self.thrift;
        }
        let class = usize::from(!is_pointed_at);
        *self.allowances.entry((key.0, key.1, is_pointed_at)).or_insert_with(|| {
            self.claims[class] += 1;
            (BUDGETS[class] / self.claims[class]).min(MOST).div_ceil(self.thrift).max(FEWEST)
        })
    }
}
