//! TypeScript's view of a module.

use std::collections::BTreeMap;

use cilica_import::interop::{Kind, Marshalled, Signature};

use crate::text::{indent, is_identifier, quote};
use crate::tree::{Node, Tree};
use crate::{HEADING, Interface, glue, pieces};

const COMMON: &str = include_str!("../../../js/loader/declarations.d.ts");

const RESERVED: &str = "arguments await break case catch class const continue debugger default delete do else enum eval \
    export extends false finally for function if implements import in instanceof interface let new null package private \
    protected public return static super switch this throw true try typeof var void while with yield";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Towards {
    DotNet,
    JavaScript,
}

impl Towards {
    fn opposite(self) -> Self {
        if self == Self::DotNet { Self::JavaScript } else { Self::DotNet }
    }
}

pub fn write(interface: &Interface) -> String {
    let method = |name: &str, overloads: &[usize]| {
        let signatures = overloads.iter().map(|&index| call(&interface.functions[index].signature, Towards::DotNet));
        signatures.map(|signature| format!("{name}{signature};\n")).collect()
    };
    let assemblies = interface.assemblies.iter().map(|(name, tree)| {
        let value = if interface.assemblies.len() == 1 { "Exports".into() } else { object(tree, &method, "") };
        format!("{}: {value};\n", quote(name))
    });
    format!(
        "{HEADING}\nexport interface Exports {}\n\nexport interface Assemblies {{\n{}}}\n\n\
         export interface Imports {{\n{}}}\n\nexport type MainAssembly = {};\n\n{}",
        object(&interface.merged, &method, ""),
        indent(&assemblies.collect::<String>()),
        indent(&imports(interface)),
        quote(interface.build.assembly),
        pieces::after_heading(COMMON),
    )
}

/// The modules that the host supplies. Each may hold more than is declared.
fn imports(interface: &Interface) -> String {
    let mut modules = BTreeMap::<&str, Tree<String>>::new();
    for import in &interface.imports {
        let Some(module) = import.module.filter(|&name| name != glue::BUILT_IN && !name.is_empty()) else { continue };
        let path: Vec<_> = import.function.split('.').collect();
        if let Some(signatures) = modules.entry(module).or_default().leaf(&path) {
            signatures.push(call(&import.signature, Towards::JavaScript));
        }
    }
    let method = |name: &str, signatures: &[String]| match signatures {
        [first, rest @ ..] if rest.iter().all(|other| other == first) => format!("{name}{first};\n"),
        _ => format!("{name}(...args: any[]): any;\n"),
    };
    let open = "[other: string]: any;\n";
    modules.iter().map(|(name, tree)| format!("{}: {};\n", quote(name), object(tree, &method, open))).collect()
}

fn object<T>(tree: &Tree<T>, method: &dyn Fn(&str, &[T]) -> String, last: &str) -> String {
    let member = |(name, node): (&&str, &Node<T>)| {
        let name = if is_plain(name) { (*name).to_owned() } else { quote(name) };
        match node {
            Node::Object(inner) => format!("{name}: {};\n", object(inner, method, last)),
            Node::Overloads(overloads) => method(&name, overloads),
        }
    };
    format!("{{\n{}}}", indent(&(tree.0.iter().map(member).collect::<String>() + last)))
}

fn is_plain(name: &str) -> bool {
    is_identifier(name) && !RESERVED.split(' ').any(|word| word == name)
}

/// The parameters and result of a function whose arguments go `towards` one side.
fn call(signature: &Signature, towards: Towards) -> String {
    let param = |(index, (param, name)): (usize, (&Marshalled, &&str))| {
        let is_usable = is_plain(name) && !name.starts_with('$') && !signature.names[..index].contains(name);
        format!("{}: {}", if is_usable { (*name).to_owned() } else { format!("${index}") }, type_of(param, towards))
    };
    let params: Vec<_> = signature.params.iter().zip(&signature.names).enumerate().map(param).collect();
    format!("({}): {}", params.join(", "), type_of(&signature.result, towards.opposite()))
}

fn type_of(value: &Marshalled, towards: Towards) -> String {
    let is_input = towards == Towards::DotNet;
    let part = || value.parts.last().map_or("void".into(), |part| type_of(part, towards));
    let typed_array = || match value.parts[0].kind {
        Kind::Byte => "Uint8Array",
        Kind::Int32 => "Int32Array",
        _ => "Float64Array",
    };
    let text = match value.kind {
        Kind::Void => "void".into(),
        Kind::Boolean => "boolean".into(),
        Kind::Char if is_input => "number | string".into(),
        Kind::Byte | Kind::Char | Kind::Int16 | Kind::Int32 | Kind::Int52 => "number".into(),
        Kind::IntPtr | Kind::Single | Kind::Double => "number".into(),
        Kind::BigInt => "bigint".into(),
        Kind::String => "string".into(),
        Kind::DateTime | Kind::DateTimeOffset => "Date".into(),
        Kind::Exception => "Error".into(),
        Kind::JSObject if is_input => "object".into(),
        Kind::JSObject => return "any".into(),
        Kind::Any => return if is_input { "unknown" } else { "any" }.into(),
        Kind::Nullable => part(),
        Kind::TypedArray if is_input => format!("{} | ReadonlyArray<number>", typed_array()),
        Kind::TypedArray => format!("{}<ArrayBuffer>", typed_array()),
        Kind::Array => format!("{}<{}>", if is_input { "ReadonlyArray" } else { "Array" }, part()),
        Kind::Span | Kind::Segment => format!("MemoryView<{}>", typed_array()),
        Kind::Task if is_input && value.parts.is_empty() => "Promise<unknown>".into(),
        Kind::Task => format!("Promise<{}>", part()),
        Kind::Action | Kind::Func => {
            let count = value.parts.len() - usize::from(value.kind == Kind::Func);
            let param = |(index, param)| format!("arg{index}: {}", type_of(param, towards.opposite()));
            let params: Vec<_> = value.parts[..count].iter().enumerate().map(param).collect();
            let result = if value.kind == Kind::Func { part() } else { "void".into() };
            format!("(({}) => {result}){}", params.join(", "), if is_input { "" } else { " & Releasable" })
        }
    };
    match (value.may_be_null, is_input) {
        (false, _) => text,
        (true, false) => text + " | null",
        (true, true) => text + " | null | undefined",
    }
}
