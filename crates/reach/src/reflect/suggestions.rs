//! Gathers the program's data: the types, and the lists of types, that reflection may use as type arguments.

use cilica_types::{Type, TypeDef, Types};
use rustc_hash::{FxHashMap, FxHashSet};

use super::attributes::{Payload, Value};
use super::policy::is_enumerable;
use super::subjects::{VALUE_DEPTH_LIMIT, is_generated, is_machinery, is_never_data};
use super::{Ordered, Policy};
use crate::origin::Origin;

/// The longest list of arguments that a chain such as `F<A, F<B, C>>` is unfolded to.
const CHAIN_LIMIT: usize = 8;

/// Open forms, and lists of them.
#[derive(Default)]
pub(super) struct Suggestions {
    pub types: Ordered<Type>,
    /// The arguments of a generic type, perhaps unfolded or led by the type itself, and the lists of `--keep`.
    pub lists: Ordered<Types>,
    /// A type and then the parameters of one of its constructors.
    pub constructors: Ordered<Types>,
    /// A type and the type of one of its members.
    pub members: Ordered<Types>,
    /// Structs that were instantiated by suggestion, which their own assembly may hand to a generic method.
    pub made: Ordered<Type>,
    /// The program's own structs, and the value types of its types' members.
    pub own_values: Ordered<Type>,
    /// The elements of the collections that own properties hold, by the names of those.
    namesakes: FxHashMap<&'static str, Ordered<Type>>,
    /// Classes of the framework that the program's own types hold, or that it hands to a serialiser.
    pub held: FxHashSet<TypeDef>,
    /// What `apply_suggestions` last worked from.
    pub applied: Option<super::policy::Epoch>,
}

impl Suggestions {
    pub fn count(&self) -> usize {
        self.types.len() + self.lists.len() + self.made.len() + self.held.len()
    }
}

impl Policy {
    /// Takes a type, and whatever its members hold, to be the program's data.
    pub(super) fn suggest(&mut self, ty: Type) {
        let mut pending = vec![ty];
        while let Some(ty) = pending.pop() {
            if ty.is_leaf() || ty.has_variables || ty.is_generic_definition() || ty.value_depth > VALUE_DEPTH_LIMIT {
                continue;
            }
            pending.extend(ty.children().iter().rev());
            if ty.def().is_some_and(|def| def.name.contains("Anonymous")) {
                ty.args().iter().for_each(|&member| self.hold(member));
            }
            let is_data = match ty.def() {
                None => ty.element().is_some(),
                Some(def) if def.assembly.is_framework => {
                    let is_helper =
                        def.enclosing.is_some() && !ty.is_enum() || def.namespace.starts_with("System.Runtime");
                    !is_helper && !ty.is("System", "Void")
                }
                Some(def) => !is_generated(def) && !self.front.is_overlay(def.assembly),
            };
            let can_be_argument = ty.load().is_ok() && ty.shape().is_ok() && ty.is_by_ref_like().is_ok_and(|is| !is);
            if is_data && can_be_argument {
                self.suggest_arguments(ty);
                if self.suggestions.types.insert(ty.open_form()) {
                    self.suggest_members(ty.open_form(), &mut pending);
                }
            }
        }
    }

    /// What an attribute holds as objects is often the arguments of the generic method that it is on.
    pub(super) fn suggest_boxed(&mut self, value: &Value) {
        let values = if let Payload::Array(elements) = &value.payload { elements } else { std::slice::from_ref(value) };
        let types: Vec<Type> = values.iter().filter(|own| own.is_boxed).map(|own| own.ty).collect();
        types.iter().for_each(|&ty| self.suggest(ty));
        self.suggest_list(&types);
    }

    /// Types that stand together may be the arguments of a definition, and so may the first few.
    pub(super) fn suggest_list(&mut self, types: &[Type]) {
        let types: Vec<Type> = types.iter().copied().filter(|ty| !ty.is_generic_definition()).collect();
        for count in 2..=types.len().min(CHAIN_LIMIT) {
            self.suggestions.lists.insert(self.list(&types[..count]));
        }
    }

    pub(super) fn list(&self, types: &[Type]) -> Types {
        let mut opener = cilica_types::Opener::default();
        Types::new(self.front.universe, &types.iter().map(|&ty| opener.argument(ty)).collect::<Vec<_>>())
    }

    fn suggest_arguments(&mut self, ty: Type) {
        let mut arguments = ty.children().to_vec();
        if ty.def().is_none_or(|def| !def.assembly.is_framework && def.arity() > 0) {
            self.suggestions.lists.insert(self.list(&[&[ty], ty.children()].concat()));
        }
        while let Some(&last) = arguments.last() {
            self.suggestions.lists.insert(self.list(&arguments));
            let is_unfolded = arguments.len() > ty.children().len();
            arguments.pop();
            if is_unfolded {
                self.suggestions.lists.insert(self.list(&arguments));
            }
            if last.def().is_none() || last.def() != ty.def() || last.args().len() < 2 || arguments.len() > CHAIN_LIMIT
            {
                break;
            }
            arguments.extend(last.args());
        }
    }

    /// A mapper converts the elements of one collection to those of another that has the same name.
    fn pair_namesakes(&mut self, name: &'static str, collection: Type) {
        const MOST: usize = 4;
        let &[element] = collection.children() else { return };
        let known = self.suggestions.namesakes.entry(name).or_default();
        if is_enumerable(collection) && known.len() < MOST && known.insert(element) {
            for other in known.snapshot().into_iter().filter(|&other| other != element) {
                self.suggest_list(&[element, other]);
                self.suggest_list(&[other, element]);
            }
        }
    }

    /// Takes a class of the framework, or one that a collection holds, to be data, whatever its namespace.
    pub(super) fn hold(&mut self, ty: Type) {
        let is_data = |def: &TypeDef| {
            let is_plain = def.assembly.is_framework && def.arity() == 0 && !def.is_abstract() && def.is_public();
            is_plain && ty.is_reference() && !ty.is_delegate() && !is_never_data(*def)
        };
        ty.children().iter().filter(|_| is_enumerable(ty)).for_each(|&element| self.hold(element));
        if let Some(def) = ty.def().filter(is_data).filter(|&def| self.suggestions.held.insert(def)) {
            let getters = def
                .methods()
                .flatten()
                .filter(|own| own.is_public() && !own.is_static() && own.name.starts_with("get_"));
            getters.filter_map(|own| own.signature().ok()).for_each(|own| self.suggest(own.result));
        }
    }

    fn suggest_members(&mut self, ty: Type, pending: &mut Vec<Type>) {
        let Some(def) = ty.def().filter(|&def| !is_machinery(def)) else { return };
        let origin = self.origin(def);
        if origin == Origin::Framework && def.arity() == 0 {
            // The parts of a struct such as `Rectangle`.
            let setters = def
                .methods()
                .flatten()
                .filter(|own| ty.is_value_type() && own.is_public() && own.name.starts_with("set_"));
            pending.extend(setters.filter_map(|own| own.signature().ok()?.params.last()));
            let fields = def.fields().unwrap_or_default().iter().filter(|own| own.is_public() && !own.is_static());
            pending.extend(fields.filter_map(|own| own.ty().ok()));
            return;
        }
        pending.extend(ty.base());
        // A collection's elements may be of a type that none of its arguments is.
        pending.extend(ty.interfaces().iter().filter(|own| own.is("System.Collections.Generic", "IEnumerable`1")));
        // So may the types that a handler serves.
        let is_contract =
            |own: &&Type| origin == Origin::Own && own.def().is_some_and(|def| !def.assembly.is_framework);
        pending.extend(ty.interfaces().iter().filter(is_contract));
        let is_tuple = ty.interfaces().iter().any(|own| own.is("System.Runtime.CompilerServices", "ITuple"));
        if origin == Origin::Framework && !ty.is_value_type() && !is_tuple {
            return;
        }
        let is_own = origin == Origin::Own;
        let fields =
            def.fields().unwrap_or_default().iter().filter(|field| !field.is_static() && (is_own || field.is_public()));
        let mut members: Vec<Type> =
            fields.filter_map(|field| Some(field.ty().ok()?.substitute(ty.args(), &[]))).collect();
        for method in def.methods().flatten().filter(|method| is_own || method.is_public() && !method.is_static()) {
            let Some(signature) = ty.member(method).signature().ok().filter(|own| own.generic_count == 0) else {
                continue;
            };
            if method.name == ".ctor" {
                self.suggestions.constructors.insert(self.list(&[&[ty], &signature.params[..]].concat()));
                pending.extend(&signature.params);
            } else if method.name.starts_with("get_") {
                members.push(signature.result);
                if is_own {
                    self.pair_namesakes(method.name, signature.result);
                }
            } else if is_own {
                pending.extend(signature.params.iter().chain([&signature.result]));
            }
        }
        self.suggestions.own_values.extend((is_own && ty.is_value_type()).then_some(ty));
        for member in members {
            self.suggestions.members.insert(self.list(&[ty, member]));
            if is_own {
                self.suggestions.own_values.extend(member.is_value_type().then(|| member.open_form()));
                self.hold(member);
            }
            pending.push(member);
        }
    }
}
