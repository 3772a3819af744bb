//! Names a method as .NET's stack traces do.

use cilica_cil::{AttributeReader, Token};
use cilica_types::{MethodDef, Result, Type, TypeDef, TypeKind};

const ITERATORS: [&str; 2] = ["IteratorStateMachineAttribute", "AsyncIteratorStateMachineAttribute"];

pub(crate) struct Frame {
    pub text: String,
    pub is_async: bool,
}

impl Frame {
    /// A state machine's methods go by the name of the method that it was made from.
    pub fn of(method: MethodDef) -> Result<Self> {
        let owner = method.owner;
        let is_generated = owner.enclosing.is_some() && owner.attribute("CompilerGeneratedAttribute")?.is_some();
        let interfaces = if is_generated { owner.formal().interfaces() } else { &[] };
        let is_async = interfaces.iter().any(|ty| ty.is("System.Runtime.CompilerServices", "IAsyncStateMachine"));
        let is_machine = is_async || interfaces.iter().any(|ty| ty.is("System.Collections", "IEnumerator"));
        let text = match if is_machine { origin(owner)? } else { None } {
            Some((origin, true)) => format!("{}+{}()", heading(origin)?, method.name),
            Some((origin, false)) => heading(origin)?,
            None => heading(method)?,
        };
        Ok(Self { text, is_async })
    }

    pub fn is_hidden(method: MethodDef) -> Result<bool> {
        const HIDDEN: &str = "StackTraceHiddenAttribute";
        Ok(method.wants_inlining() || method.attribute(HIDDEN)?.or(method.owner.attribute(HIDDEN)?).is_some())
    }
}

/// The method that a state machine runs, and whether it is an iterator.
fn origin(machine: TypeDef) -> Result<Option<(MethodDef, bool)>> {
    let suffix = format!("+{}", machine.name);
    for method in machine.enclosing.into_iter().flat_map(TypeDef::methods) {
        let method = method?;
        for attribute in method.assembly().image.custom_attributes(method.token())? {
            let is_iterator = ITERATORS.contains(&attribute.name);
            if (is_iterator || attribute.name == "AsyncStateMachineAttribute")
                && AttributeReader::new(attribute.value)?
                    .string()?
                    .is_some_and(|name| name.replace('\\', "").ends_with(&suffix))
            {
                return Ok(Some((method, is_iterator)));
            }
        }
    }
    Ok(None)
}

fn heading(method: MethodDef) -> Result<String> {
    let image = method.assembly().image;
    let names =
        |owner: Token| Result::Ok(image.generic_params(owner)?.iter().map(|param| param.name).collect::<Vec<_>>());
    let (of_type, of_method) = (names(method.owner.token())?, names(method.token())?);
    let param = |(&ty, name): (&Type, Option<&str>)| {
        short_name(ty, &of_type, &of_method) + &name.map(|name| format!(" {name}")).unwrap_or_default()
    };
    let params: Vec<String> = method.signature()?.params.iter().zip(parameter_names(method)?).map(param).collect();
    let generics = if of_method.is_empty() { String::new() } else { format!("[{}]", of_method.join(",")) };
    let is_global = method.owner.row == 1;
    let owner = if is_global { String::new() } else { method.owner.to_string().replace('+', ".") + "." };
    Ok(format!("   at {owner}{}{generics}({})", method.name, params.join(", ")))
}

/// One for each parameter but `this`.
pub(crate) fn parameter_names(method: MethodDef) -> Result<Vec<Option<&'static str>>> {
    let (image, mut names) = (method.assembly().image, vec![None; method.signature()?.params.len()]);
    for row in image.method_def(method.row)?.params {
        let param = image.param(row)?;
        if let Some(name) = names.get_mut(usize::from(param.sequence).wrapping_sub(1)) {
            *name = Some(param.name).filter(|name| !name.is_empty());
        }
    }
    Ok(names)
}

fn short_name(ty: Type, of_type: &[&str], of_method: &[&str]) -> String {
    let variable = |names: &[&str], index: u32| names.get(index as usize).copied().unwrap_or("?").to_owned();
    match ty.kind {
        TypeKind::Named(def, _) => def.name.to_owned(),
        TypeKind::Variable(index) => variable(of_type, index),
        TypeKind::MethodVariable(index) => variable(of_method, index),
        TypeKind::Vector(inner) | TypeKind::Array(inner, _) | TypeKind::Pointer(inner) | TypeKind::ByRef(inner) => {
            short_name(inner, of_type, of_method) + &ty.to_string()[inner.to_string().len()..]
        }
        TypeKind::Leaf(_) => ty.to_string(),
    }
}
