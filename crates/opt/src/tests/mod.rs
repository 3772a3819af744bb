//! Expected output for each pass, and random programs that must behave the same before and after optimisation.

mod files;
mod generator;
mod interpreter;
mod mock;

use cilica_ir::{EntityRef, Function, Symbol, parse};

use self::mock::{FIRST_METHOD, Mock};
use crate::{Optimizer, Options, optional_passes};

fn variants(seed: u64) -> [Options; 4] {
    let base = Options { verify: true, ..Options::default() };
    let off = optional_passes().nth(seed as usize % optional_passes().count());
    [
        Options { for_size: true, ..base.clone() },
        Options { stress: Some(seed), ..base.clone() },
        Options { disabled: off.into_iter().map(String::from).collect(), ..base.clone() },
        base,
    ]
}

/// `CILICA_FUZZ_SEEDS` sets how many programs are tried.
#[test]
fn random_programs_behave_the_same() {
    let seeds = std::env::var("CILICA_FUZZ_SEEDS").map_or(150, |count| count.parse().unwrap());
    let mut compared = 0;
    for seed in 0..seeds {
        let world = Mock { methods: generator::program(seed) };
        for options in variants(seed) {
            let optimizer = Optimizer::new(&world, options.clone());
            let optimize = |(index, body): (usize, &Function)| {
                let result = optimizer.optimize(Symbol::new(FIRST_METHOD + index), body.clone());
                result.unwrap_or_else(|error| panic!("seed {seed}, {options:?}: {error}\n{body}"))
            };
            let optimized: Vec<Function> = world.methods.iter().enumerate().map(optimize).collect();
            for input in 0..6 {
                let Some(expected) = interpreter::run(&world.methods, seed * 6 + input, 20_000) else { continue };
                let actual = interpreter::run(&optimized, seed * 6 + input, 200_000);
                let listing = |methods: &[Function]| methods.iter().map(Function::to_string).collect::<String>();
                assert!(
                    actual.as_ref() == Some(&expected),
                    "seed {seed}, input {input}, {options:?}\n{}\n{}\n{expected:?}\n{actual:?}",
                    listing(&world.methods),
                    listing(&optimized)
                );
                compared += 1;
            }
        }
    }
    assert!(compared > seeds * 12, "too many programs ran out of steps");
}

#[test]
fn a_long_chain_of_inlinees_needs_no_deep_stack() {
    let link = |index: usize| match index {
        0 => "fn(v0: i32) -> i32 {\nreturn v0\n}".to_string(),
        _ => format!(
            "fn(v0: i32) -> i32 {{\nv1 = i32.add v0, 1\nv2 = call @{}(v1) -> i32\nreturn v2\n}}",
            FIRST_METHOD + index - 1
        ),
    };
    let world = Mock { methods: (0..=5000).map(|index| parse(&link(index)).unwrap()).collect() };
    let result = Optimizer::new(&world, Options::default())
        .optimize(Symbol::new(FIRST_METHOD + 5000), world.methods[5000].clone());
    assert_eq!(result.unwrap().to_string(), "fn(v0: i32) -> i32 {\n  v1 = i32.add v0, 5000\n  return v1\n}\n");
}

#[test]
fn an_error_names_the_method_and_the_stage() {
    let world = Mock { methods: Vec::new() };
    let optimizer = Optimizer::new(&world, Options { verify: true, ..Options::default() });
    let error = optimizer.optimize(Symbol::new(7), parse("fn() -> i32 {\nreturn\n}").unwrap()).unwrap_err();
    assert!(error.starts_with("invalid IR in method7 after import: "), "{error}");
}
