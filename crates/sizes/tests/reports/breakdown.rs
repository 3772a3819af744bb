use cilica_sizes::{Breakdown, Module};
use serde_json::Value;

use crate::{module_of, parse_json};

fn breakdown(functions: &[(&str, usize)]) -> Breakdown {
    Breakdown::new(&Module::parse(&module_of(functions)).unwrap())
}

#[test]
fn names_give_assembly_namespace_and_type() {
    for (name, expected) in [
        ("[Core]System.Collections.List`1<System.Int32>::Add(System.Int32)", ["Core", "System.Collections", "List`1"]),
        ("[App]Program+<>c::<Main>b__0_0(A.B)", ["App", "(global)", "Program"]),
        ("[App]<PrivateImplementationDetails>::Hash(A.B)", ["App", "(global)", "<PrivateImplementationDetails>"]),
        ("[App]Gen.<Regex_g>F1__Digits::System.IDisposable.Dispose()", ["App", "Gen", "<Regex_g>F1__Digits"]),
        ("[App]System.Int32[,]::Get()", ["App", "System", "Int32"]),
        ("[App]stub", ["App", "(global)", ""]),
        ("_ZN4core3fmt5write17h0123456789abcdefE", ["(native)", "core", "fmt"]),
        ("<&mut alloc::vec::Vec<T> as core::fmt::Debug>::fmt", ["(native)", "alloc", "vec"]),
        ("runtime.mallocgc", ["(native)", "runtime", ""]),
        ("memcpy.1", ["(native)", "(global)", ""]),
        ("[", ["(native)", "(global)", ""]),
    ] {
        let json = parse_json(&breakdown(&[(name, 2)]).to_json());
        assert_eq!(["assembly", "namespace", "type"].map(|key| &json["methods"][0][key]), expected, "{name}");
    }
}

#[test]
fn text_sums_the_rows_it_leaves_out() {
    let text = breakdown(&[("[A]N.T::a()", 10), ("[B]N.U::b()", 25), ("[A]M.T::c()", 60), ("malloc", 5)]).to_text(2);
    assert_eq!(
        text,
        "\
Total bytes of file: 201
Total bytes of code: 100

Sections (share of file):
         107  53.23%  code
          57  28.36%  custom \"name\"
          37  18.41%  (4 more)

Assemblies (share of code):
          70  70.00%  A
          25  25.00%  B
           5   5.00%  (1 more)

Namespaces (share of code):
          60  60.00%  M
          35  35.00%  N
           5   5.00%  (1 more)

Methods (share of code):
          60  60.00%  [A]M.T::c()
          25  25.00%  [B]N.U::b()
          15  15.00%  (2 more)
"
    );
}

#[test]
fn the_treemap_keeps_names_as_text_and_accounts_for_every_byte() {
    let name = "[A]N.T::</script><!--<img src=x>{tree}";
    let bytes = module_of(&[(name, 300), ("malloc", 5)]);
    let html = Breakdown::new(&Module::parse(&bytes).unwrap()).to_html("<b>title");
    assert!(!html.contains("<img") && !html.contains("<b>") && !html.contains("<!--"));

    let (_, data) = html.split_once("application/json\">").unwrap();
    let root = parse_json(data.split_once("</script>").unwrap().0);
    assert_eq!(root["bytes"], bytes.len());
    let largest = std::iter::successors(Some(&root), |node| node["children"].get(0));
    let path: Vec<&Value> = largest.map(|node| &node["name"]).collect();
    assert_eq!(path, ["<b>title", "code", "A", "N", "T", name]);
}
