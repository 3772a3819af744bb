use cilica_sizes::{Breakdown, Diff, Module, disassemble};

use crate::module_of;

const COMPONENT: &str = "(component
    (core module (func $first nop) (memory 1))
    (component (core module (import \"a\" \"b\" (func)) (func $second nop nop)))
    (core instance (instantiate 0)))";

fn functions(bytes: &[u8]) -> Vec<String> {
    let module = Module::parse(bytes).unwrap();
    assert_eq!(module.sections.iter().map(|section| section.bytes).sum::<u64>(), bytes.len() as u64);
    module.functions.iter().map(|function| format!("{} {}", function.name, function.size())).collect()
}

#[test]
fn a_stripped_module_is_named_by_exports_and_indices() {
    let text = r#"(module (import "a" "f" (func)) (import "a" "m" (memory 1)) (func (export "run") nop) (func))"#;
    assert_eq!(functions(&wat::parse_str(text).unwrap()), ["run 3", "func[2] 2"]);
}

#[test]
fn the_name_section_wins_over_exports() {
    assert_eq!(functions(&wat::parse_str(r#"(module (func $inner (export "outer")))"#).unwrap()), ["inner 2"]);
}

#[test]
fn a_damaged_name_section_leaves_the_module_readable() {
    let text = r#"(module (func) (@custom "name" "\01\7f\05"))"#;
    assert_eq!(functions(&wat::parse_str(text).unwrap()), ["func[0] 2"]);
}

#[test]
fn a_component_has_the_functions_of_its_modules() {
    let bytes = wat::parse_str(COMPONENT).unwrap();
    assert_eq!(functions(&bytes), ["first 3", "second 4"]);
    let module = Module::parse(&bytes).unwrap();
    let texts = disassemble(&module, &[&module.functions[1]]).unwrap();
    assert!(texts[0].contains("$second") && !texts[0].contains("$first"), "{texts:?}");
}

#[test]
fn other_files_are_refused() {
    let message = |bytes: &[u8]| Module::parse(bytes).unwrap_err().to_string();
    assert!(message(b"").starts_with("not a WebAssembly binary"));
    assert!(message(b"(module)").starts_with("not a WebAssembly binary"));
    let module = module_of(&[("f", 9)]);
    assert!(message(&module[..module.len() - 1]).starts_with("damaged WebAssembly binary"));
}

#[test]
fn no_damaged_byte_causes_a_panic() {
    for original in [module_of(&[("[A]N.T::f()", 4), ("core::fmt::g", 3)]), wat::parse_str(COMPONENT).unwrap()] {
        let base = Module::parse(&original).unwrap();
        for (offset, value) in
            (0..original.len()).flat_map(|offset| [0, 1, 10, 0x7f, 0xff].map(|value| (offset, value)))
        {
            let mut bytes = original.clone();
            bytes[offset] = value;
            let Ok(module) = Module::parse(&bytes) else { continue };
            assert_eq!(module.sections.iter().map(|section| section.bytes).sum::<u64>(), bytes.len() as u64);
            let breakdown = Breakdown::new(&module);
            let _ = (breakdown.to_text(5), breakdown.to_html(""), Diff::new(&base, &module).to_string());
            let _ = disassemble(&module, &module.functions.iter().collect::<Vec<_>>());
        }
    }
}
