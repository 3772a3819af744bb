//! Guesses the instantiations over value types that reflection will ask for, from the program's own data.

use cilica_cil::{Table, Token};
use cilica_types::{Assembly, Method, MethodDef, Type, TypeDef, TypeKind};
use rustc_hash::FxHashSet;

use super::guesses::Mention;
use super::policy::is_enumerable;
use super::subjects::{Level, has_own_attributes, is_machinery};
use super::{Feature, Policy};
use crate::origin::Origin;

const REFERENCE_TYPE: u16 = 4;
const VALUE_TYPE: u16 = 8;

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
