//! Generated functions must do in an engine what they do in the reference evaluator.

use std::ops::Range;

use cilica_ir::{Definition, Program, Section};
use cilica_wasm::Options;

use crate::build;
use crate::evaluate::{Machine, Stop};
use crate::generate::{HELPERS, generate};
use crate::support::{data, function, run};

/// `CILICA_TEST_SEEDS=FIRST..END` chooses other functions.
fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("CILICA_TEST_SEEDS") else { return 0..crate::SEEDS };
    let (first, end) = text.split_once("..").expect("a range of seeds");
    first.parse().unwrap()..end.parse().unwrap()
}

fn generated_program() -> Program {
    let mut program = Program::default();
    program.define("words".into(), data(Section::Plain, 4, &[0; 16], &[]));
    for helper in HELPERS {
        program.define("helper".into(), function(helper));
    }
    let reset = function("fn() -> i32 {\n set unwinding, 0\n return @0\n }");
    let generated = seeds().map(|seed| (format!("f{seed}"), Definition::Function(generate(seed))));
    for (name, definition) in [("reset".into(), reset)].into_iter().chain(generated) {
        let symbol = program.define(name.clone(), definition);
        program.exports.push((name, symbol));
    }
    program
}

#[test]
fn generated_functions_agree_with_the_evaluator() {
    let program = generated_program();
    let (mut cases, mut expected) = (String::new(), Vec::new());
    for (name, symbol) in &program.exports[1..] {
        for (a, b) in [(0, 0), (1, 2), (7, 3), (u32::MAX, 12345), (99, 1 << 31), (0xdead_beef, 0x1234_5677)] {
            let mut machine = Machine { words: [b, 1, 0, a], global: 0, fuel: 2_000 };
            let outcome = match machine.call(&program, *symbol, vec![a, b]) {
                Ok(results) => results.iter().map(u32::to_string).collect::<Vec<_>>().join(","),
                Err(Stop::Threw) => "threw".into(),
                Err(Stop::OutOfFuel) => continue,
            };
            cases += &format!("['{name}', {a}, {b}],");
            expected.push(format!("{name} {outcome} {}", machine.words.map(|word| word.to_string()).join(",")));
        }
    }
    assert!(expected.len() > seeds().count() * 3, "too few runs end");
    let script = format!(
        "console.log([{cases}].map(([name, a, b]) => {{
            const words = new Uint32Array(wasm.memory.buffer, wasm.reset(), 4);
            words.set([b, 1, 0, a]);
            let outcome = 'threw';
            try {{ outcome = [wasm[name](a, b) ?? []].flat().map(x => x >>> 0); }}
            catch (error) {{ if (!(error instanceof WebAssembly.Exception)) throw error; }}
            return `${{name}} ${{outcome}} ${{words}}`;
        }}).join('\\n'));"
    );
    for (optimize, for_size) in [(true, false), (true, true), (false, false)] {
        let options = Options { optimize, for_size, ..Options::default() };
        let output = run(&build(&program, &options), &script);
        assert_eq!(output.lines().count(), expected.len());
        output.lines().zip(&expected).for_each(|(actual, expected)| assert_eq!(actual, expected, "{options:?}"));
    }
}

#[test]
fn the_number_of_threads_does_not_change_the_module() {
    let program = generated_program();
    let build_on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| build(&program, &Options::default()))
    };
    assert!(build_on(1) == build_on(4));
}
