//! Chooses an instantiation for each method and type of an assembly, or says why there is none.

use cilica_cil::{Primitive, Token};
use cilica_import::{Binding, Code, Frontend};
use cilica_types::{Assembly, Method, MethodDef, Result, Scope, Type, TypeDef, Types};

const PRIMITIVES: [Primitive; 4] = [Primitive::I4, Primitive::U1, Primitive::Char, Primitive::R8];
const MUST_BE_VALUE_TYPE: u16 = 8;

#[derive(Default)]
pub(super) struct Subjects {
    /// Open forms.
    pub methods: Vec<Code>,
    /// Taken to be constructed, or the optimiser would fold away the code that uses them.
    pub types: Vec<Type>,
    /// One reason for each method that is left out.
    pub skipped: Vec<String>,
}

impl Subjects {
    pub fn of(front: &'static Frontend, assembly: Assembly) -> Result<Self> {
        let mut subjects = Self::default();
        let values = value_types(front, assembly);
        for def in assembly.type_defs() {
            let def = def?;
            let can_exist = !def.is_abstract() && def.row != 1 && def.ty().primitive() != Some(Primitive::Void);
            if can_exist && let Ok(Some([args, _])) = arguments(front, &values, def, None) {
                let ty = def.instantiate(&args).open_form();
                subjects.types.extend((ty.load().is_ok() && ty.is_by_ref_like().is_ok_and(|is| !is)).then_some(ty));
            }
            for method in def.methods() {
                match subject(front, &values, method?) {
                    Ok(Ok(code)) => subjects.methods.push(code),
                    Ok(Err(reason)) => subjects.skipped.push(reason.to_owned()),
                    Err(error) => subjects.skipped.push(error.message.lines().next().unwrap_or_default().to_owned()),
                }
            }
        }
        Ok(subjects)
    }
}

fn subject(
    front: &'static Frontend,
    values: &[Type],
    def: MethodDef,
) -> Result<std::result::Result<Code, &'static str>> {
    let reason = match front.binding(def)? {
        _ if def.is_abstract() => "abstract",
        Binding::Unsupported(_) if def.owner.ty().is_delegate() => "a delegate's constructor, BeginInvoke or EndInvoke",
        Binding::Unsupported("the hardware intrinsic") => "a hardware intrinsic of another processor",
        Binding::Unsupported("the native call") => "a call into a native library",
        Binding::Unsupported("the runtime call") => "implemented inside CoreCLR",
        Binding::Unsupported(_) => "dropped by the overlay, which replaces its type",
        Binding::Intrinsic { fallback: None, .. } => "an intrinsic, which is compiled where it is called",
        _ => match arguments(front, values, def.owner, Some(def))? {
            None => "generic over a value type, and none was found that meets its constraints",
            Some([owner_args, args]) => {
                let method = Method::new(def, def.owner.instantiate(&owner_args), args);
                let code = Code::body(method).open_form();
                code.lowered_signature()?;
                return Ok(Ok(code));
            }
        },
    };
    Ok(Err(reason))
}

/// The value types that may stand for a type parameter: some primitives, then the assembly's own plain structs.
fn value_types(front: &Frontend, assembly: Assembly) -> Vec<Type> {
    let own = assembly.type_defs().flatten().filter(|def| def.arity() == 0 && def.primitive.is_none()).map(TypeDef::ty);
    let own = own.filter(|ty| ty.is_value_type() && ty.load().is_ok() && ty.is_by_ref_like().is_ok_and(|is| !is));
    PRIMITIVES.map(|primitive| front.primitive(primitive)).into_iter().chain(own).collect()
}

/// Type arguments for the type and for the method. Each is a reference type, which gives the shared form, unless it
/// must be a value type; then it is the first of `values` that meets its constraints.
fn arguments(
    front: &Frontend,
    values: &[Type],
    owner: TypeDef,
    method: Option<MethodDef>,
) -> Result<Option<[Types; 2]>> {
    let image = owner.assembly.image;
    let mut parameters = image.generic_params(owner.token())?;
    parameters.extend(method.map(|method| image.generic_params(method.token())).transpose()?.unwrap_or_default());
    let mut chosen = vec![front.primitive(Primitive::Object); parameters.len()];
    let split =
        |chosen: &[Type]| <[_; 2]>::from(chosen.split_at(owner.arity())).map(|part| Types::new(front.universe, part));
    let mut fits = Vec::new();
    for (index, parameter) in parameters.iter().enumerate().filter(|(_, own)| own.flags & MUST_BE_VALUE_TYPE != 0) {
        fits.push((index, image.generic_param_constraints(parameter.row)?));
    }
    let meets = |chosen: &[Type], (index, bounds): &(usize, Vec<Token>)| {
        let [type_args, method_args] = split(chosen).map(Types::as_slice);
        let scope = Scope { assembly: owner.assembly, type_args, method_args };
        let is_met = |bound: Type| chosen[*index].is_assignable_to(bound) == Some(true);
        chosen[*index].is_value_type() && bounds.iter().all(|&token| scope.ty(token).is_ok_and(is_met))
    };
    // A constraint may name a later parameter, so a second round tries what the first could not meet.
    for fit in fits.iter().chain(&fits) {
        let mut values = values.iter();
        while !meets(&chosen, fit)
            && let Some(&value) = values.next()
        {
            chosen[fit.0] = value;
        }
    }
    Ok(fits.iter().all(|fit| meets(&chosen, fit)).then(|| split(&chosen)))
}
