//! Builds, checks, prints and runs modules.

use std::process::Command;

use cilica_ir::{Data, Definition, Function, Program, Relocation, Section, Symbol};
use cilica_wasm::Options;
use wasmparser::{Operator, Parser, Payload, ValidPayload, Validator};

pub fn function(text: &str) -> Definition {
    Definition::Function(parse(text))
}

pub fn parse(text: &str) -> Function {
    let function = cilica_ir::parse(text).unwrap();
    cilica_ir::verify(&function).unwrap();
    function
}

pub fn data(section: Section, align: u32, bytes: &[u8], relocations: &[(u32, u32)]) -> Definition {
    let relocations = relocations.iter().map(|&(offset, to)| Relocation { offset, target: Symbol::from_u32(to) });
    Definition::Data(Data { section, align, bytes: bytes.into(), relocations: relocations.collect() })
}

/// Numbers the definitions from 0, and exports the first.
pub fn program<const N: usize>(definitions: [(&str, Definition); N]) -> Program {
    let mut program = Program::default();
    for (name, definition) in definitions {
        program.define(name.into(), definition);
    }
    program.exports.push(("main".into(), Symbol::from_u32(0)));
    program
}

/// Builds a module, and checks that it is valid and that the program's functions use every local that they declare.
pub fn build(program: &Program, options: &Options) -> Vec<u8> {
    let module = cilica_wasm::build(program, options).unwrap();
    let mut validator = Validator::new();
    let has_runtime = program.definitions.values().any(|definition| matches!(definition, Definition::Runtime { .. }));
    for payload in Parser::new(0).parse_all(&module) {
        if let ValidPayload::Func(function, body) = validator.payload(&payload.unwrap()).unwrap() {
            let mut function = function.into_validator(Default::default());
            let params = function.len_locals() as usize;
            function.validate(&body).unwrap_or_else(|error| panic!("function {}: {error}", function.index()));
            let mut is_used = vec![false; function.len_locals() as usize];
            for operator in body.get_operators_reader().unwrap() {
                use Operator::{LocalGet, LocalSet, LocalTee};
                if let LocalGet { local_index } | LocalSet { local_index } | LocalTee { local_index } =
                    operator.unwrap()
                {
                    is_used[local_index as usize] = true;
                }
            }
            assert!(has_runtime || !is_used[params..].contains(&false), "unused local in {}", function.index());
        }
    }
    module
}

pub fn payloads(module: &[u8]) -> impl Iterator<Item = Payload<'_>> {
    Parser::new(0).parse_all(module).map(Result::unwrap)
}

/// The locals and instructions of the function called `main`, on one line and without comments.
pub fn main_text(module: &[u8]) -> String {
    let text = wasmprinter::print_bytes(module).unwrap();
    let lines = text.lines().skip_while(|line| !line.starts_with("  (func $main")).skip(1);
    let lines = lines.take_while(|line| *line != "  )").map(|line| line.split(";;").next().unwrap());
    let words = lines.flat_map(str::split_whitespace).map(|word| match word.split_once(";)") {
        Some((_, rest)) => rest,
        None => word,
    });
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").replace(" )", ")")
}

/// Runs a script that sees the module's exports as `wasm`, and gives what it prints.
pub fn run(module: &[u8], script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let prelude = "const module = new WebAssembly.Module((await import('node:fs')).readFileSync('module.wasm'));
        const wasm = new WebAssembly.Instance(module, { host: { twice: x => 2 * x } }).exports;";
    std::fs::write(folder.path().join("module.wasm"), module).unwrap();
    std::fs::write(folder.path().join("main.mjs"), format!("{prelude}\n{script}")).unwrap();
    let output = Command::new("node").arg("main.mjs").env("NO_COLOR", "1").current_dir(&folder).output();
    let output = output.expect("this test needs node on the path");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim_end().into()
}
