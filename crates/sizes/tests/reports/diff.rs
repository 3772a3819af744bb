use cilica_sizes::{Diff, Module, Threshold, disassemble};
use serde_json::json;

use crate::{module_of, parse_json};

fn compare<T>(base: &[(&str, usize)], diff: &[(&str, usize)], view: impl FnOnce(&Diff) -> T) -> T {
    let (base, diff) = (module_of(base), module_of(diff));
    view(&Diff::new(&Module::parse(&base).unwrap(), &Module::parse(&diff).unwrap()))
}

fn report(base: &[(&str, usize)], diff: &[(&str, usize)]) -> String {
    compare(base, diff, |diff| diff.to_string())
}

#[test]
fn the_report_has_every_list_in_order() {
    let base = [("Same", 500), ("Grows", 70), ("Shrinks", 11), ("Gone", 4), ("Big", 1000)];
    let diff = [("Big", 900), ("New", 9), ("Shrinks", 4), ("Grows", 150), ("Same", 500)];
    assert_eq!(
        report(&base, &diff),
        "\
Summary of Code Size diffs:
(Lower is better)

Total bytes of base: 1585
Total bytes of diff: 1563
Total bytes of delta: -22 (-1.39% % of base)
Average relative delta: 8.13%
    diff is an improvement
    average relative diff is a regression

Top method regressions (percentages):
          80 (114.29% of base) : 1002.dasm - Grows

Top methods only present in diff:
           9 (∞ of base) : 1003.dasm - New

Top method improvements (percentages):
          -7 (-63.64% of base) : 1004.dasm - Shrinks
        -100 (-10.00% of base) : 1000.dasm - Big

Top methods only present in base:
          -4 (-100.00% of base) : 1001.dasm - Gone

5 total methods with Code Size differences (3 improved, 2 regressed)
"
    );
}

#[test]
fn equal_modules_get_no_verdict_and_no_lists() {
    assert_eq!(
        report(&[], &[]),
        "\
Summary of Code Size diffs:
(Lower is better)

Total bytes of base: 0
Total bytes of diff: 0
Total bytes of delta: 0 (0.00% % of base)
Average relative delta: 0.00%

0 total methods with Code Size differences (0 improved, 0 regressed)
"
    );
}

#[test]
fn a_list_holds_the_twenty_largest() {
    let names: Vec<String> = (0..25).map(|index| format!("f{index:02}")).collect();
    let base: Vec<_> = names.iter().map(String::as_str).zip(2..).collect();
    let report = report(&base, &[]);
    let listed: Vec<&str> = report.lines().filter_map(|line| Some(line.split_once(".dasm - ")?.1)).collect();
    assert_eq!(listed, names[5..].iter().rev().collect::<Vec<_>>());
    assert!(report.contains("Average relative delta: 0.00%\n    diff is an improvement\n\n"), "{report}");
    assert!(report.ends_with("25 total methods with Code Size differences (25 improved, 0 regressed)\n"));
}

#[test]
fn namesakes_of_equal_size_match_in_any_order() {
    let deltas = |diff: &Diff| diff.changes.iter().map(|change| change.delta()).collect::<Vec<_>>();
    let base = [("f", 10), ("f", 20), ("f", 30)];
    assert_eq!(compare(&base, &[("f", 30), ("f", 10), ("f", 20)], deltas), [0; 0]);
    assert_eq!(compare(&base, &[("f", 33), ("f", 10)], deltas), [3, -20]);
}

#[test]
fn a_name_cannot_break_its_line() {
    assert!(report(&[("two\nlines", 5)], &[]).contains("1000.dasm - two\\nlines\n"));
}

#[test]
fn json_holds_every_change() {
    let json = compare(&[("a", 8)], &[("a", 4), ("b", 6)], |diff| parse_json(&diff.to_json()));
    let expected = json!({
        "base_bytes": 8, "diff_bytes": 10, "delta_bytes": 2, "relative_delta": 0.25, "average_relative_delta": -0.25,
        "improved": 1, "regressed": 1,
        "methods": [
            { "name": "a", "dasm": "1000.dasm", "base_bytes": 8, "diff_bytes": 4, "delta_bytes": -4, "relative_delta": -0.5 },
            { "name": "b", "dasm": "1001.dasm", "base_bytes": null, "diff_bytes": 6, "delta_bytes": 6, "relative_delta": null },
        ],
    });
    assert_eq!(json, expected);
}

#[test]
fn a_threshold_allows_growth_up_to_itself() {
    for (limit, is_exceeded) in [("7", false), ("6", true), ("7%", false), ("6.99%", true), ("-1", true)] {
        let threshold: Threshold = limit.parse().unwrap();
        assert_eq!(
            compare(&[("f", 100)], &[("f", 107)], |diff| threshold.is_exceeded_by(diff)),
            is_exceeded,
            "{limit}"
        );
    }
    for invalid in ["", "%", "1.5", "NaN%", "1k"] {
        assert!(invalid.parse::<Threshold>().is_err(), "{invalid}");
    }
}

#[test]
fn a_disassembly_holds_one_function() {
    let bytes = wat::parse_str(
        "(module (func $empty) (func $one (result i32) (local i64) i32.const 1) (func $two call $empty) (data \"x\"))",
    )
    .unwrap();
    let module = Module::parse(&bytes).unwrap();
    let texts = disassemble(&module, &[&module.functions[2], &module.functions[0], &module.functions[1]]).unwrap();
    assert_eq!(
        texts,
        [
            "  (func $two (;2;) (type 0)\n    call $empty\n  )\n",
            "  (func $empty (;0;) (type 0))\n",
            "  (func $one (;1;) (type 1) (result i32)\n    (local i64)\n    i32.const 1\n  )\n",
        ]
    );
}
