//! The rules by which .NET refuses to load a type. No language compiler breaks them, but a library that changed after
//! its user was compiled can. A part that cannot be read breaks none: it fails where it is used.

use cilica_cil::Token;
use rustc_hash::FxHashSet;

use crate::dispatch::Override;
use crate::{Error, ErrorKind, Method, MethodDef, Resolution, Result, Type, TypeDef, TypeKind};

const COVARIANT: u8 = 1;
const CONTRAVARIANT: u8 = 2;

impl Type {
    /// Checks the definitions of this type, its bases, its interfaces and its arguments.
    pub(crate) fn validate(self) -> Result<Self> {
        self.children().iter().try_for_each(|child| child.validate().map(drop))?;
        let related = self.ancestry().chain(self.interfaces().iter().copied());
        if self.def().is_some_and(|def| !def.assembly.is_framework) {
            for def in related.filter_map(Type::def).filter(|def| !def.assembly.is_framework) {
                if let Some(error) = def.0.fault.get_or_init(|| def.find_fault()) {
                    return Err(error.clone());
                }
            }
        }
        Ok(self)
    }
}

impl TypeDef {
    fn find_fault(self) -> Option<Error> {
        let ty = self.formal().load().ok()?;
        let rules = [
            wrong_ancestor,
            expansive_ancestor,
            wrong_field,
            wrong_variance,
            wrong_override,
            added_constraint,
            unimplemented,
        ];
        self.missing_declaration()
            .or_else(|| Some(self.ty().unloadable(&rules.iter().find_map(|rule| rule(self, ty))?)))
    }

    /// It overrides a method that does not exist.
    fn missing_declaration(self) -> Option<Error> {
        let (assembly, image) = (self.assembly, self.assembly.image);
        image.method_impls(self.row).ok()?.into_iter().find_map(|row| {
            let error =
                assembly.formal_method(row.declaration).err().filter(|own| own.kind == ErrorKind::MissingMethod)?;
            let is_own = image
                .member_ref(row.declaration.row())
                .is_ok_and(|own| assembly.formal_type(own.parent).is_ok_and(|parent| parent.def() == Some(self)));
            Some(if is_own { self.ty().unloadable(&error.message) } else { error })
        })
    }
}

fn wrong_ancestor(def: TypeDef, ty: Type) -> Option<String> {
    let has_layout = |def: TypeDef| !def.has_auto_layout();
    match ty.base().and_then(Type::def) {
        Some(base) if base.is_sealed() => Some(format!("its base '{base}' is sealed")),
        Some(base) if has_layout(def) && !has_layout(base) && !ty.is_value_type() && !base.ty().is_object() => {
            Some(format!("it fixes its layout, and its base '{base}' does not"))
        }
        _ => Some(format!("'{}' is no interface", ty.declared_interfaces().iter().find(|own| !own.is_interface())?)),
    }
}

/// ECMA-335 II.9.2: a parameter must not come back to its place inside a larger type.
fn expansive_ancestor(def: TypeDef, _: Type) -> Option<String> {
    type Place = (TypeDef, usize, bool);

    fn mentions(ty: Type, index: usize) -> bool {
        ty.kind == TypeKind::Variable(index as u32) || ty.children().iter().any(|&child| mentions(child, index))
    }

    fn follow(ty: Type, index: usize, has_grown: bool, pending: &mut Vec<Place>) {
        for (position, &child) in ty.children().iter().enumerate().filter(|(_, child)| mentions(**child, index)) {
            let def = ty.def().filter(|def| !def.assembly.is_framework);
            pending.extend(def.map(|def| (def, position, has_grown || !child.children().is_empty())));
            follow(child, index, has_grown, pending);
        }
    }

    let returns_larger = |start: usize| {
        let (mut pending, mut seen) = (vec![(def, start, false)], FxHashSet::default());
        while let Some(place @ (own, index, has_grown)) = pending.pop() {
            if seen.insert(place) {
                for ancestor in own.formal().base().iter().chain(own.formal().declared_interfaces()) {
                    follow(*ancestor, index, has_grown, &mut pending);
                }
            }
        }
        seen.contains(&(def, start, true))
    };
    (0..def.arity()).any(returns_larger).then(|| "its bases mention ever larger instances of it".to_owned())
}

fn wrong_field(def: TypeDef, ty: Type) -> Option<String> {
    let lives_on_stack = |ty: Type| matches!(ty.kind, TypeKind::ByRef(_)) || ty.is_by_ref_like().unwrap_or(false);
    let on_heap = def.fields().ok()?.iter().filter(|field| field.is_static() || !lives_on_stack(ty));
    let field = on_heap.filter(|own| !own.is_declared_reference()).find(|own| own.ty().is_ok_and(lives_on_stack))?;
    Some(format!("the field '{}' can live only on the stack", field.name))
}

/// ECMA-335 II.9.7.
fn wrong_variance(def: TypeDef, ty: Type) -> Option<String> {
    fn fits(def: TypeDef, ty: Type, position: u8) -> bool {
        let flipped = if position == 0 { 0 } else { COVARIANT + CONTRAVARIANT - position };
        match ty.kind {
            TypeKind::Variable(index) => {
                def.variance.get(index as usize).is_none_or(|&own| own == 0 || own == position)
            }
            TypeKind::Named(generic, args) => {
                args.iter().zip(&generic.variance).all(|(&arg, variance)| match *variance {
                    COVARIANT => fits(def, arg, position),
                    CONTRAVARIANT => fits(def, arg, flipped),
                    _ => fits(def, arg, 0),
                })
            }
            TypeKind::Vector(element) | TypeKind::Array(element, _) => fits(def, element, position),
            TypeKind::ByRef(target) => fits(def, target, 0),
            // A function pointer's signature is folded into a pointer, which loses its positions.
            _ => true,
        }
    }

    if def.variance.iter().all(|&variance| variance == 0) {
        return None;
    }
    let image = def.assembly.image;
    let is_sound = |method: &MethodDef| {
        let parameters = image.generic_params(method.token()).unwrap_or_default().into_iter();
        let tokens = parameters.flat_map(|own| image.generic_param_constraints(own.row).unwrap_or_default());
        let constraints = tokens.filter_map(|token| def.assembly.formal_type(token).ok());
        let Ok(signature) = method.signature() else { return true };
        fits(def, signature.result, COVARIANT)
            && signature.params.iter().copied().chain(constraints).all(|own| fits(def, own, CONTRAVARIANT))
    };
    let is_valid = (ty.is_interface() || ty.is_delegate())
        && ty.declared_interfaces().iter().all(|&own| fits(def, own, COVARIANT))
        && def.methods().flatten().filter(|method| method.is_virtual()).all(|method| is_sound(&method));
    (!is_valid).then(|| "it uses a variant type parameter where that may not vary".to_owned())
}

fn wrong_override(def: TypeDef, _: Type) -> Option<String> {
    let rows = def.overrides().ok()?;
    let is_rival = |row: &Override, other: &Override| {
        let is_same_slot = row.declaration.slot().ok() == other.declaration.slot().ok();
        other.body != row.body && (other.declaration == row.body || is_same_slot && !row.owner.is_interface())
    };
    let wrong = rows.iter().find(|row| {
        let (Ok(declared), Ok(body)) = (row.declaration.signature(), row.body.signature()) else { return false };
        let mut declared = declared.substitute(row.owner.args(), &[]);
        // A class may narrow a result.
        if !row.owner.is_interface() && !body.result.is_value_type() {
            declared.result = body.result;
        }
        !row.declaration.is_virtual()
            || row.declaration.is_final() && row.declaration.owner != def
            || rows.iter().any(|other| is_rival(row, other))
            || !body.matches(&[], &declared, &[])
    })?;
    Some(format!("'{}' cannot override '{}'", wrong.body.name, wrong.declaration))
}

/// An override may repeat the constraints of the method that it overrides, but not bring its own.
fn added_constraint(def: TypeDef, _: Type) -> Option<String> {
    let constraints = |method: MethodDef| -> Vec<usize> {
        let (assembly, image) = (method.assembly(), method.assembly().image);
        let restricts = |token: &Token| {
            assembly.formal_type(*token).is_ok_and(|ty| !ty.is_object() && !ty.is("System", "ValueType"))
        };
        let count =
            |row| image.generic_param_constraints(row).unwrap_or_default().into_iter().filter(restricts).count();
        image.generic_params(method.token()).unwrap_or_default().iter().map(|own| count(own.row)).collect()
    };
    let adds = |&method: &MethodDef| {
        let own = if method.is_virtual() && !method.is_new_slot() { constraints(method) } else { Vec::new() };
        !own.is_empty()
            && method
                .slot()
                .is_ok_and(|slot| own.iter().zip(constraints(slot)).any(|(&own, base)| own > 0 && base == 0))
    };
    Some(format!("'{}' adds a constraint to the method that it overrides", def.methods().flatten().find(adds)?.name))
}

fn unimplemented(def: TypeDef, ty: Type) -> Option<String> {
    if def.is_abstract() {
        return None;
    }
    // An interface may take a default implementation away again, which fails only the call.
    let is_withdrawn =
        |method: Method| ty.interfaces().iter().any(|own| matches!(own.explicit_implementation(method), Ok(Some(_))));
    let owners = ty.ancestry().chain(ty.interfaces().iter().copied());
    let abstract_methods = owners
        .filter_map(|owner| Some((owner, owner.def().filter(|def| def.is_abstract())?)))
        .flat_map(|(owner, def)| {
            let methods =
                def.methods().flatten().filter(|own| own.is_abstract() && !own.is_static() && !own.is_final());
            methods.map(move |method| owner.member(method))
        });
    let missing = abstract_methods
        .filter(|method| method.def.signature().is_ok())
        .find(|&method| matches!(ty.resolve(method), Ok(Resolution::Missing)) && !is_withdrawn(method))?;
    Some(format!("it does not implement '{}'", missing.def))
}
