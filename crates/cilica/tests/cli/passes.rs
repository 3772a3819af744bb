//! What the central optimisations must do to a real program.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use cilica_sizes::Module;
use wasmparser::{Operator, Parser, Payload};

use crate::Folder;
use crate::support::{self, CACHE, SDK};

const SWITCHES: [&str; 4] = ["fold-local-addresses", "forward-substitute", "dead-stores", "precise-lssa"];

/// The module, and what the build printed.
fn build_records(options: &[&str]) -> (Vec<u8>, String) {
    let source = support::in_checkout("tests/programs/apps/core-records.cs");
    let folder = Folder::new();
    let mut command = folder.command(&["build", "-o", "app.wasm"]);
    command.arg(cilica_sdk::compile_test_program(&SDK, &CACHE, &source).unwrap()).args(options);
    // One thread keeps each method's dump in one piece.
    let outcome = support::run(command.env("RAYON_NUM_THREADS", "1"), "");
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    (fs::read(folder.path("app.wasm")).unwrap(), outcome.stderr)
}

/// The passes that a dump shows to have changed something. Only precise LSSA puts two values in one slot.
fn passes_at_work(dump: &str) -> BTreeSet<&str> {
    let (mut passes, mut slots) = (BTreeSet::new(), BTreeMap::new());
    for line in dump.lines() {
        if let Some((value, slot)) = line.split_once(':').and_then(|(head, _)| head.split_once(" is stored in slot ")) {
            passes.extend(slots.insert(slot, value).filter(|other| *other != value).map(|_| "precise-lssa"));
        } else {
            slots.clear();
            passes.extend(line.strip_prefix("; ").and_then(|line| line.rsplit_once(" after ")).map(|(_, pass)| pass));
        }
    }
    passes
}

#[test]
fn each_switch_turns_off_its_own_pass_and_each_pass_saves_code() {
    let code_size = |module: &[u8]| Module::parse(module).unwrap().code_size();
    let dumping = ["-Os", "--dump", "System."];
    let (whole, dump) = build_records(&dumping);
    let watched: Vec<_> = SWITCHES.into_iter().chain(["promote-structs", "ssa", "simplify", "inline"]).collect();
    let missing = |dump: &str| {
        let passes = passes_at_work(dump);
        watched.iter().copied().filter(|pass| !passes.contains(pass)).collect::<Vec<_>>()
    };
    assert_eq!(missing(&dump), [""; 0]);
    for switch in SWITCHES {
        let (module, dump) = build_records(&[&dumping[..], &["--disable", switch]].concat());
        assert_eq!(missing(&dump), [switch]);
        assert!(code_size(&whole) < code_size(&module), "{switch} does not make the code smaller");
    }
}

#[test]
fn no_function_declares_a_local_that_it_never_uses() {
    for options in [&["-O0"][..], &["-O0", "--eh", "portable"], &["-O2"], &["-Os"]] {
        let (bytes, _) = build_records(options);
        let functions = Module::parse(&bytes).unwrap().functions;
        let types = wasmparser::validate(&bytes).unwrap();
        let types = types.as_ref();
        let bodies = Parser::new(0).parse_all(&bytes).filter_map(|payload| match payload.unwrap() {
            Payload::CodeSectionEntry(body) => Some(body),
            _ => None,
        });
        let first_index = types.function_count() - functions.len() as u32;
        let mut declared_in_all = 0;
        for ((index, function), body) in (first_index..).zip(&functions).zip(bodies) {
            let params = types[types.core_function_at(index)].unwrap_func().params().len() as u32;
            let declared: u32 = body.get_locals_reader().unwrap().into_iter().map(|group| group.unwrap().0).sum();
            let mut unused: BTreeSet<u32> = (params..params + declared).collect();
            for operator in body.get_operators_reader().unwrap() {
                if let Operator::LocalGet { local_index }
                | Operator::LocalSet { local_index }
                | Operator::LocalTee { local_index } = operator.unwrap()
                {
                    unused.remove(&local_index);
                }
            }
            assert!(unused.is_empty(), "{options:?}: {} never uses the locals {unused:?}", function.name);
            declared_in_all += declared;
        }
        assert!(declared_in_all > 100, "{options:?}: only {declared_in_all} locals were checked");
    }
}
