//! Functions far larger than usual must still be emitted, within the engines' limits.

use std::fmt::Write;

use cilica_wasm::Options;

use crate::support::{build, function, program, run};

fn results(text: &str, inputs: &str) -> String {
    let module = build(&program([("main", function(text))]), &Options::default());
    run(&module, &format!("console.log([{inputs}].map(x => wasm.main(x)).join(' '))"))
}

#[test]
fn a_switch_longer_than_a_table_is_split() {
    let edges: String = (0..140_000).map(|case| format!(", b1({})", case % 1000)).collect();
    let text = format!("fn(v0: i32) -> i32 {{\n switch v0{edges}, b1(5000)\n b1(v1: i32):\n return v1\n }}");
    assert_eq!(results(&text, "7, 64998, 64999, 65000, 129998, 139999, 140000, -1"), "7 998 999 0 998 999 5000 5000");
}

#[test]
fn a_long_chain_of_blocks_reuses_its_locals() {
    let mut text = String::from("fn(v0: i32) -> i32 {\n");
    for step in 1..=60_000 {
        writeln!(text, "v{step} = i32.add v{}, 1\n branch v{step}, b{step}, b70000\n b{step}:", step - 1).unwrap();
    }
    text += "return v60000\n b70000:\n return 0\n }";
    assert_eq!(results(&text, "5, -100"), "60005 0");
}

#[test]
fn many_values_live_across_many_blocks() {
    let count = 3_000;
    let mut text = String::from("fn(v0: i32) -> i32 {\n");
    (1..=count).for_each(|n| writeln!(text, "v{n} = i32.add v0, {n}\n jump b{n}\n b{n}:").unwrap());
    (1..=count).for_each(|n| writeln!(text, "v{} = i32.add v{}, v{n}", count + n, count + n - 1).unwrap());
    writeln!(text, "return v{}\n }}", 2 * count).unwrap();
    assert_eq!(results(&text, "0"), (count + count * (count + 1) / 2).to_string());
}

#[test]
fn a_loop_may_have_thousands_of_entries() {
    let count = 5_000;
    let entries: String = (1..=count).map(|n| format!(", b{n}(0)")).collect();
    let mut text = format!("fn(v0: i32) -> i32 {{\n switch v0{entries}\n");
    for n in 1..=count {
        let (sum, more, next) = (3 * n, 3 * n + 1, n % count + 1);
        writeln!(text, "b{n}(v{sum}: i32):\n v{more} = i32.add v{sum}, {n}\n v{} = i32.lt_u v{more}, 12000", more + 1)
            .unwrap();
        writeln!(text, "branch v{}, b{next}(v{more}), b9000(v{more})", more + 1).unwrap();
    }
    text += "b9000(v1: i32):\n return v1\n }";
    assert_eq!(results(&text, "0, 4000, 4998"), "12090 12006 12015");
}
