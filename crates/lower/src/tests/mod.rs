//! Tests are IR text, lowered among a few fixed callees with the verifier and the checker on.

mod expansions;
mod frames;
mod generated;
mod roots;

use cilica_ir::{Data, Definition, Function, Program, Section, Signature, Symbol, parse_with};
use expect_test::Expect;

use crate::{Helpers, Options, lower};

const OPTIMIZED: Options = Options {
    optimize: true,
    for_size: false,
    precise_lssa: true,
    portable_exceptions: false,
    write_barriers: false,
    stress: None,
    verify: true,
    dump: None,
    quarantine: None,
    uses_stack: &|name| name == "malloc",
};

/// `throw` and the faults collect only on their way to a throw, as the real ones do.
const LIBRARY: &str = "
    null fn() {; call @collect(null); unwind; }
    range fn() {; call @null(); unreachable; }
    overflow fn() {; call @null(); unreachable; }
    divide fn() {; call @null(); unreachable; }
    allocate fn(v0: i32, v1: i32) -> ref {; call @gc(); v2 = call @make() -> ref; null_check v2; return v2; }
    allocate_array fn(v0: i32, v1: i32) -> ref {; v2 = call @allocate(v0, v1) -> ref; return v2; }
    gc fn() {; call @collect(null); return; }
    make fn() -> ref {; v0 = load object [@data]; return v0; }
    pair fn() -> ref, ref {; call @gc(); return null, null; }
    use fn(v0: ref) {; return; }
    may_throw fn(v0: i32) {; check v0, overflow; return; }
    recovers fn() {; jump b1; b1 catch b2:; call @null(); unreachable; b2:; return; }
    fill fn(v0: i32) {; return; }
";

/// Each function is its name and then its text. `;` ends a line, and a function called `export` is exported.
fn program(text: &str) -> (Program, Helpers) {
    let mut program = Program::default();
    for name in ["collect", "malloc", "mark_cards", "sin", "cursor", "limit", "cards"] {
        program.define(name.into(), Definition::Runtime { collects: name == "collect" });
    }
    program.define(
        "host".into(),
        Definition::Import { module: "wasi".into(), signature: Signature::default(), calls_back: false },
    );
    let data = Data { section: Section::Roots, align: 8, bytes: vec![0; 8], relocations: Vec::new() };
    program.define("data".into(), Definition::Data(data));

    let text = format!("{LIBRARY}{text}").replace(';', "\n");
    let mut bodies: Vec<(Symbol, String)> = Vec::new();
    for line in text.lines().map(str::trim) {
        if let Some((name, header)) = line.split_once(" fn(") {
            let symbol = program.define(name.into(), Definition::Runtime { collects: false });
            program.exports.extend((name == "export").then(|| (name.into(), symbol)));
            bodies.push((symbol, format!("fn({header}")));
        } else if let Some((_, body)) = bodies.last_mut() {
            *body += &format!("\n{line}");
        }
    }
    for (symbol, body) in bodies {
        let function = parse_with(&body, &mut |name| Some(find(&program, name))).unwrap();
        program.definitions[symbol] = Definition::Function(function);
    }
    let faults = ["null", "range", "overflow", "divide"].map(|name| find(&program, name));
    let [allocate, allocate_array, cursor, limit, cards, mark_cards] =
        ["allocate", "allocate_array", "cursor", "limit", "cards", "mark_cards"].map(|name| find(&program, name));
    (program, Helpers { faults, allocate, allocate_array, cursor, limit, cards, mark_cards })
}

fn find(program: &Program, name: &str) -> Symbol {
    program.definitions.keys().find(|&symbol| program.names[symbol] == name).expect(name)
}

/// The function that was defined last.
fn subject(program: &mut Program) -> &mut Function {
    match program.definitions.values_mut().next_back() {
        Some(Definition::Function(function)) => function,
        _ => panic!("the last definition is not a function"),
    }
}

fn lowered(options: &Options, text: &str) -> Result<String, String> {
    let (mut program, helpers) = program(text);
    lower(&mut program, &helpers, options)?;
    let names = program.names.clone();
    Ok(subject(&mut program).display(&|symbol| names[symbol].clone()))
}

fn check_with(options: &Options, text: &str, expected: Expect) {
    expected.assert_eq(&lowered(options, text).unwrap_or_else(|error| error));
}

fn check(text: &str, expected: Expect) {
    check_with(&OPTIMIZED, text, expected);
}
