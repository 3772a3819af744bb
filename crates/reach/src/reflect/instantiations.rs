//! Guesses the instantiations over value types that reflection will ask for, from the program's own data.

use cilica_cil::{Table, Token};
use cilica_types::{Assembly, Method, MethodDef, Type, TypeDef, TypeKind, Types};
use rustc_hash::FxHashSet;

use super::attributes::{Payload, Value};
use super::guesses::Mention;
use super::policy::is_enumerable;
use super::subjects::{Level, VALUE_DEPTH_LIMIT, has_own_attributes, is_generated, is_machinery, is_never_data};
use super::{Feature, Ordered, Policy};
use crate::origin::Origin;

/// The longest list of arguments that a chain such as `F<A, F<B, C>>` is unfolded to.
const CHAIN_LIMIT: usize = 8;

const REFERENCE_TYPE: u16 = 4;
const VALUE_TYPE: u16 = 8;

/// Open forms, and lists of them.
#[derive(Default)]
pub(super) struct Suggestions {
    types: Ordered<Type>,
    /// The arguments of a generic type, perhaps unfolded or led by the type itself, and the lists of `--keep`.
    pub lists: Ordered<Types>,
    /// A type and then the parameters of one of its constructors.
    constructors: Ordered<Types>,
    /// A type and the type of one of its members.
    members: Ordered<Types>,
    /// Structs that were instantiated by suggestion, which their own assembly may hand to a generic method.
    made: Ordered<Type>,
    /// The program's own structs, and the value types of its types' members.
    own_values: Ordered<Type>,
    /// Classes of the framework that the program's own types hold, or that it hands to a serialiser.
    pub held: FxHashSet<TypeDef>,
    /// What `apply_suggestions` last worked from.
    applied: Option<super::policy::Epoch>,
}

impl Suggestions {
    pub fn count(&self) -> usize {
        self.types.len() + self.lists.len() + self.made.len() + self.held.len()
    }
}

#[derive(Clone, Copy)]
pub(super) enum Generic {
    Type(TypeDef),
    /// With an instantiation of its owner.
    Method(Type, MethodDef),
}

struct Parameter {
    flags: u16,
    constraints: Vec<Type>,
}

fn variable(ty: Type) -> Option<usize> {
    if let TypeKind::Variable(index) | TypeKind::MethodVariable(index) = ty.kind { Some(index as usize) } else { None }
}

fn mentions_other(ty: Type, own: usize) -> bool {
    variable(ty).map_or_else(|| ty.children().iter().any(|&child| mentions_other(child, own)), |index| index != own)
}

/// Binds the variables of `pattern` so that it has the shape of `ty`.
fn unify(pattern: Type, ty: Type, bound: &mut [Option<Type>]) -> bool {
    if let Some(slot) = variable(pattern).and_then(|index| bound.get_mut(index)) {
        return slot.get_or_insert(ty).is_same(ty) != Some(false);
    }
    if ty.is_leaf() || !pattern.has_variables {
        return if ty.is_leaf() { pattern.is_reference() } else { pattern.is_same(ty) != Some(false) };
    }
    let is_alike = pattern.def() == ty.def() && pattern.children().len() == ty.children().len();
    is_alike && pattern.children().iter().zip(ty.children()).all(|(&own, &theirs)| unify(own, theirs, bound))
}

impl Parameter {
    fn accepts(&self, argument: Type, all: &[Type]) -> bool {
        let is_struct = argument.is_value_type() && argument.nullable_argument().is_none();
        let fits = |constraint: &Type| {
            argument.is_leaf() || argument.is_assignable_to(constraint.substitute(all, all)) != Some(false)
        };
        (self.flags & VALUE_TYPE == 0 || is_struct)
            && (self.flags & REFERENCE_TYPE == 0 || argument.is_reference())
            && self.constraints.iter().all(fits)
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

    fn list(&self, types: &[Type]) -> Types {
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

    /// Makes the suggested types, and the instantiations of generic definitions over them, subjects.
    pub(super) fn apply_suggestions(&mut self) {
        if self.suggestions.applied.replace(self.epoch()) == Some(self.epoch()) {
            return;
        }
        let is_any = self.demands.own_asks_any_method;
        for ty in self.suggestions.types.snapshot() {
            let is_plain = ty.def().is_some_and(|def| def.arity() == 0 && !is_machinery(def));
            let has_methods = is_any && is_plain && (ty.is_value_type() || ty.is("System", "String"));
            self.see_broadly(ty, if has_methods { Level::Whole } else { Level::Data });
            if ty.is_value_type() && self.uses(Feature::Arrays) {
                self.construct(ty.vector());
            }
            if ty.element().is_some() && self.uses(Feature::Arrays) || ty.is_value_type() && self.demands.is_broad {
                self.construct(ty);
            }
        }
        for (def, asker) in
            self.definitions.snapshot().into_iter().filter(|_| self.uses(Feature::GenericTypes)).collect::<Vec<_>>()
        {
            self.instantiate(def, asker);
        }
    }

    fn instantiate(&mut self, def: TypeDef, asker: Origin) {
        let is_user = !def.assembly.is_framework;
        // The loader builds these from metadata alone, unless they are wanted for a static such as `Default`.
        let is_asked = |own: MethodDef| own.is_static() && self.names.is_own(own.name.trim_start_matches("get_"));
        if def.ty().is_interface()
            || def.is_abstract() && !def.is_sealed() && !def.methods().flatten().any(is_asked)
            || asker == Origin::Framework && def.ty().is_delegate()
        {
            return;
        }
        let origin = if is_user || def.ty().is_delegate() || asker == Origin::Own { asker } else { Origin::Framework };
        for arguments in self.argument_lists(Generic::Type(def), origin) {
            let ty = def.instantiate(&arguments);
            let is_suggested =
                !ty.args().iter().any(|arg| arg.is_value_type()) || self.suggestions.lists.has(self.list(&arguments));
            let is_wanted = match asker {
                // A library names public definitions mostly to recognise them, and collections to wrap others.
                Origin::Library
                    if def.is_public() && def.enclosing.is_none() && !ty.is_delegate() || is_enumerable(ty) =>
                {
                    is_suggested
                }
                Origin::Framework => self.serves_suggestion(ty),
                _ => true,
            };
            if is_wanted {
                self.see(ty, if is_user || asker == Origin::Own { Level::Data } else { Level::Made });
                self.construct(ty);
                self.suggestions.made.extend((ty.is_value_type() && is_suggested).then(|| ty.open_form()));
            }
        }
    }

    /// A `Converter<T> : Base<Memory<T>>` is wanted only for a `Memory<T>` that the program has.
    fn serves_suggestion(&self, ty: Type) -> bool {
        let served = ty.base().and_then(|base| base.args().first().copied());
        served.is_none_or(|served| {
            served.is_leaf() || ty.args().contains(&served) || self.suggestions.types.has(served.open_form())
        })
    }

    /// Whether a method is the factory of a collection that the program does not have, even as an interface.
    pub(super) fn makes_foreign_collection(&self, method: Method) -> bool {
        let Ok(signature) = method.signature() else { return false };
        let (made, is_beside) =
            (signature.result, |ty: &Type| ty.def().is_some_and(|def| def.assembly == method.def.assembly()));
        let mut forms = made.interfaces().iter().chain([&made]).filter(|own| is_beside(own) && !own.args().is_empty());
        is_beside(&made) && is_enumerable(made) && !forms.any(|own| self.suggestions.types.has(own.open_form()))
    }

    /// The lists of arguments to compile a generic type or method for. `origin` says whose guesses they serve.
    pub(super) fn argument_lists(&mut self, generic: Generic, origin: Origin) -> Vec<Vec<Type>> {
        let (owner, token, owner_args, mention) = match generic {
            Generic::Type(def) => (def, def.token(), &[][..], Mention::Type(def)),
            Generic::Method(owner, def) => (
                def.owner,
                def.token(),
                owner.args(),
                Mention::Name(def.name.split('$').next().unwrap_or_default().to_owned()),
            ),
        };
        let assembly = owner.assembly;
        let Some(parameters) = parameters(assembly, token, owner_args) else { return Vec::new() };
        let is_pointed_at = self.guesses.is_mentioned(&mention)
            || matches!(generic, Generic::Method(_, def) if self.names.contains(def.name) || has_own_attributes(def));
        // A public method that the program names, such as one of LINQ's, brings much code with each guess.
        let is_borrowed = matches!(generic, Generic::Method(_, def) if def.is_public() && self.names.is_own(def.name));
        let home = if is_borrowed { Origin::Own } else { self.origin(owner) };
        let allowance = self.guesses.allowance((assembly, token), parameters.len(), home, is_pointed_at);
        let (count, suggestions) = (parameters.len(), &self.suggestions);
        let leaf = Type::intern(assembly.universe, TypeKind::Leaf(0));
        let mut lists = self.guesses.combinations(&mention, count, leaf, &suggestions.own_values);
        let certain = lists.len();
        let linked =
            (0..count).find(|&index| parameters[index].constraints.iter().any(|&own| mentions_other(own, index)));
        if let Some(index) = linked {
            lists.extend(suggestions.types.iter().filter_map(|&ty| infer(&parameters, index, ty, leaf)));
        }
        let values = || suggestions.types.iter().copied().filter(|ty| ty.is_value_type());
        lists.extend(suggestions.lists.iter().filter(|list| list.len() == count).map(|list| list.to_vec()));
        if count == 1 && token.table() == Some(Table::MethodDef) {
            let made = suggestions.made.iter().filter(|ty| ty.def().is_some_and(|def| def.assembly == assembly));
            lists.extend(made.map(|&ty| vec![ty]));
        }
        match count {
            _ if linked.is_some() => {}
            1 => lists.extend(values().map(|ty| vec![ty])),
            2 if origin != Origin::Framework => {
                lists.extend(suggestions.members.iter().map(|list| list.to_vec()));
                lists.extend(values().flat_map(|ty| [vec![leaf, ty], vec![ty, leaf]]));
            }
            2 if is_borrowed => lists.extend(suggestions.members.iter().map(|list| list.to_vec())),
            2 => {}
            _ => {
                let fitting = suggestions.constructors.iter().filter(|list| (2..=count).contains(&list.len()));
                lists.extend(
                    fitting.map(|list| list.iter().copied().chain(std::iter::repeat(leaf)).take(count).collect()),
                );
            }
        }
        let is_argument = |ty: &Type| {
            (ty.is_reference() || ty.is_value_type())
                && ty.is_by_ref_like().is_ok_and(|is| !is)
                && !ty.is("System", "Void")
        };
        if lists.len() > allowance && count == 1 {
            lists[certain..].sort_by_key(|list| !list[0].is_primitive());
        }
        let mut shapes = FxHashSet::default();
        let fits = |list: &Vec<Type>| {
            list.iter().all(is_argument)
                && parameters.iter().zip(list).all(|(parameter, &argument)| parameter.accepts(argument, list))
                && shapes.insert(self.list(list))
        };
        lists.into_iter().filter(fits).take(allowance.max(certain)).collect()
    }
}

fn parameters(assembly: Assembly, token: Token, owner_args: &[Type]) -> Option<Vec<Parameter>> {
    let read = |row: &cilica_cil::GenericParamRow| {
        let tokens = assembly.image.generic_param_constraints(row.row).ok()?;
        let constraints =
            tokens.into_iter().map(|token| Some(assembly.formal_type(token).ok()?.substitute(owner_args, &[])));
        Some(Parameter { flags: row.flags, constraints: constraints.collect::<Option<_>>()? })
    };
    assembly.image.generic_params(token).ok()?.iter().map(read).collect()
}

/// The arguments that follow from giving `ty` to a parameter whose constraints mention the others.
fn infer(parameters: &[Parameter], index: usize, ty: Type, leaf: Type) -> Option<Vec<Type>> {
    let mut bound = vec![None; parameters.len()];
    bound[index] = Some(ty);
    for &constraint in parameters[index].constraints.iter().filter(|own| own.has_variables) {
        bound = ty.ancestry().chain(ty.interfaces().iter().copied()).find_map(|ancestor| {
            let mut attempt = bound.clone();
            unify(constraint, ancestor, &mut attempt).then_some(attempt)
        })?;
    }
    Some(bound.into_iter().map(|argument| argument.unwrap_or(leaf)).collect())
}
