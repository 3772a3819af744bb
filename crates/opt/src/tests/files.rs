//! Runs `filetests/PASS.ir` against `filetests/PASS.expected`. `UPDATE_EXPECT=1` rewrites the latter.
//!
//! A file holds functions, each after a blank line and a comment. They are methods `@100` and up, in order. Its first
//! line is `// with:` and the passes that run beside the one under test, whose switch must make a difference.

use std::path::Path;

use cilica_ir::{EntityRef, Symbol, parse};

use super::mock::{FIRST_METHOD, Mock};
use crate::{Optimizer, Options, optional_passes};

fn optimize(cases: &[&str], enabled: &[&str]) -> String {
    let world = Mock {
        methods: cases.iter().map(|case| parse(case).unwrap_or_else(|error| panic!("{error}\n{case}"))).collect(),
    };
    let disabled = optional_passes().filter(|pass| !enabled.contains(pass)).map(String::from).collect();
    let optimizer = Optimizer::new(&world, Options { disabled, verify: true, ..Options::default() });
    let results = cases.iter().zip(&world.methods).enumerate().map(|(index, (case, body))| {
        let result = optimizer.optimize(Symbol::new(FIRST_METHOD + index), body.clone()).unwrap();
        format!("{}\n{result}", case.lines().next().unwrap())
    });
    results.collect::<Vec<_>>().join("\n")
}

#[test]
fn each_pass_gives_the_expected_ir() {
    for pass in optional_passes() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("filetests").join(pass);
        let text = std::fs::read_to_string(path.with_extension("ir")).unwrap_or_else(|error| panic!("{pass}: {error}"));
        let sections: Vec<&str> = text.split("\n\n").collect();
        let others: Vec<&str> = sections[0].strip_prefix("// with:").unwrap().split_whitespace().collect();
        let result = optimize(&sections[1..], &[&others[..], &[pass]].concat());
        assert_ne!(result, optimize(&sections[1..], &others), "{pass} makes no difference");
        expect_test::expect_file![path.with_extension("expected")].assert_eq(&result);
    }
}
