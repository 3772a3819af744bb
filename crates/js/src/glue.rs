//! The JavaScript half of each export's and import's stub.

use cilica_import::interop::{Import, Kind, Marshalled, Signature};

use crate::text::quote;

/// The module of the `[JSImport]`s that the loader supplies itself.
pub const BUILT_IN: &str = "cilica";

/// Checks a value on its way to a wasm parameter or result.
fn to_wasm(kind: Kind, value: &str) -> String {
    match kind {
        Kind::Boolean => format!("toBoolean({value})"),
        Kind::Byte => format!("toInteger({value}, 0, 0xff)"),
        Kind::Char => format!("toChar({value})"),
        Kind::Int16 => format!("toInteger({value}, -0x8000, 0x7fff)"),
        Kind::Int32 => format!("toInteger({value}, -0x80000000, 0x7fffffff)"),
        Kind::IntPtr => format!("toInteger({value}, -0x80000000, 0xffffffff)"),
        Kind::BigInt => format!("toBigInt({value})"),
        _ => format!("toNumber({value})"),
    }
}

fn from_wasm(kind: Kind, value: &str) -> String {
    match kind {
        Kind::Boolean => format!("{value} !== 0"),
        Kind::IntPtr => format!("{value} >>> 0"),
        _ => value.into(),
    }
}

fn named(signature: &Signature) -> Vec<(String, &Marshalled)> {
    signature.params.iter().enumerate().map(|(index, param)| (format!("a{index}"), param)).collect()
}

fn list<'a>(params: impl Iterator<Item = &'a (String, &'a Marshalled)>) -> String {
    params.map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ")
}

/// A function that calls the module's export `name`. Managed code pops the first argument first.
pub fn export(name: &str, signature: &Signature) -> String {
    let params = named(signature);
    let (direct, stacked): (Vec<_>, Vec<_>) = params.iter().partition(|(_, param)| param.is_direct());
    let mut lines = vec![format!("({}) => {{", list(params.iter()))];
    lines.extend(direct.iter().map(|(name, param)| format!("  {name} = {};", to_wasm(param.kind, name))));
    lines.push("  const depth = enter();".into());
    if !stacked.is_empty() {
        lines.push(format!("  stack.push({});", list(stacked.into_iter().rev())));
    }
    let call = format!("wasm[{}]({})", quote(name), list(direct.into_iter()));
    let guarded = |statement| format!("  try {{\n    {statement};\n  }} catch (error) {{\n    abort(error);\n  }}");
    if signature.result.is_direct() && signature.result.kind != Kind::Void {
        lines.extend(["  let result;".into(), guarded(format!("result = {call}")), "  leave(depth);".into()]);
        lines.push(format!("  return {};", from_wasm(signature.result.kind, "result")));
    } else {
        lines.extend([guarded(call), "  return leave(depth);".into()]);
    }
    lines.join("\n") + "\n}"
}

/// The function that the module imports. It keeps what it has looked up in `variable`.
pub fn import(import: &Import, variable: &str) -> String {
    let (params, result) = (named(&import.signature), &import.signature.result);
    let (direct, stacked): (Vec<_>, Vec<_>) = params.iter().partition(|(_, param)| param.is_direct());
    let mut lines = vec![format!("({}) => {{", list(direct.into_iter()))];
    lines.extend(stacked.iter().rev().map(|(name, _)| format!("  const {name} = stack.pop();")));
    lines.push("  try {".into());
    let target = if import.module == Some(BUILT_IN) {
        import.function
    } else {
        let path: Vec<_> = import.function.split('.').map(quote).collect();
        let module = import.module.filter(|name| !name.is_empty()).map_or("null".into(), quote);
        lines.push(format!("    {variable} ??= findImport({module}, [{}]);", path.join(", ")));
        variable
    };
    let args: Vec<_> = params.iter().map(|(name, param)| from_wasm(param.kind, name)).collect();
    let keep = if result.kind == Kind::Void { "" } else { "const result = " };
    lines.extend([format!("    {keep}{target}({});", args.join(", ")), "    enter();".into()]);
    match result.kind {
        Kind::Void => {}
        kind if result.is_direct() => lines.push(format!("    return {};", to_wasm(kind, "result"))),
        _ => lines.push("    stack.push(result);".into()),
    }
    lines.push("  } catch (error) {\n    return fail(error);".into());
    let lent = params.iter().filter(|(_, param)| param.kind == Kind::Span);
    let disposals: String = lent.map(|(name, _)| format!("\n    {name}.dispose();")).collect();
    if !disposals.is_empty() {
        lines.push(format!("  }} finally {{{disposals}"));
    }
    lines.join("\n") + "\n  }\n}"
}
