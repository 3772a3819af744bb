//! Chooses an instantiation for each method and type of an assembly, or says why there is none.

use cilica_cil::{Primitive, Token};
use cilica_import::{Binding, Code, Frontend};
use cilica_types::{Assembly, Method, MethodDef, Result, Scope, Type, TypeDef, Types};

/// Tried in turn for the type parameters that demand a value type.
const VALUES: [Primitive; 4] = [Primitive::I4, Primitive::U1, Primitive::Char, Primitive::R8];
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
        for def in assembly.type_defs() {
            let def = def?;
            let can_exist = !def.is_abstract() && def.row != 1 && def.ty().primitive() != Some(Primitive::Void);
            if can_exist && let Ok(Some((args, _))) = arguments(front, def, None) {
                let ty = def.instantiate(&args).open_form();
                subjects.types.extend((ty.load().is_ok() && ty.is_by_ref_like().is_ok_and(|is| !is)).then_some(ty));
            }
            for method in def.methods() {
                match subject(front, method?) {
                    Ok(Ok(code)) => subjects.methods.push(code),
                    Ok(Err(reason)) => subjects.skipped.push(reason.to_owned()),
                    Err(error) => subjects.skipped.push(error.message.lines().next().unwrap_or_default().to_owned()),
                }
            }
        }
        Ok(subjects)
    }
}

fn subject(front: &'static Frontend, def: MethodDef) -> Result<std::result::Result<Code, &'static str>> {
    let reason = match front.binding(def)? {
        _ if def.is_abstract() => "abstract",
        Binding::Unsupported(_) if def.owner.ty().is_delegate() => "a delegate's constructor, BeginInvoke or EndInvoke",
        Binding::Unsupported("the hardware intrinsic") => "a hardware intrinsic of another processor",
        Binding::Unsupported("the native call") => "a call into a native library",
        Binding::Unsupported("the runtime call") => "implemented inside CoreCLR",
        Binding::Unsupported(_) => "dropped by the overlay, which replaces its type",
        Binding::Intrinsic { fallback: None, .. } => "an intrinsic, which is compiled where it is called",
        _ => match arguments(front, def.owner, Some(def))? {
            None => "generic over a value type for which no primitive will do",
            Some((owner_args, args)) => {
                let method = Method::new(def, def.owner.instantiate(&owner_args), Types::new(front.universe, &args));
                let code = Code::body(method).open_form();
                code.lowered_signature()?;
                return Ok(Ok(code));
            }
        },
    };
    Ok(Err(reason))
}

/// Type arguments for the type and for the method: a reference type, which gives the shared form, wherever one may stand.
fn arguments(front: &Frontend, owner: TypeDef, method: Option<MethodDef>) -> Result<Option<(Vec<Type>, Vec<Type>)>> {
    let image = owner.assembly.image;
    let of_owner = image.generic_params(owner.token())?;
    let of_method = method.map(|method| image.generic_params(method.token())).transpose()?.unwrap_or_default();
    let mut constraints: Vec<Token> = Vec::new();
    for parameter in of_owner.iter().chain(&of_method).filter(|parameter| parameter.flags & MUST_BE_VALUE_TYPE != 0) {
        constraints.extend(image.generic_param_constraints(parameter.row)?);
    }
    for value in VALUES.map(|value| front.primitive(value)) {
        let [type_args, method_args] = [&of_owner, &of_method].map(|parameters| {
            let choose =
                |flags| if flags & MUST_BE_VALUE_TYPE == 0 { front.primitive(Primitive::Object) } else { value };
            Types::new(front.universe, &parameters.iter().map(|own| choose(own.flags)).collect::<Vec<_>>()).as_slice()
        });
        let scope = Scope { assembly: owner.assembly, type_args, method_args };
        let bounds = constraints.iter().map(|&token| scope.ty(token)).collect::<Result<Vec<_>>>()?;
        if bounds.into_iter().all(|bound| value.is_assignable_to(bound) == Some(true)) {
            return Ok(Some((type_args.to_vec(), method_args.to_vec())));
        }
    }
    Ok(None)
}
