//! Assemblies that are damaged, mismatched or past a limit (`docs/limits.md`).

use std::fs;

use crate::Folder;
use crate::support::{self, CACHE, Outcome, SDK};

/// Compiles `library.dll` in a folder of its own.
fn library(source: &str) -> Folder {
    let folder = Folder::new();
    let assembly =
        cilica_sdk::compile_test_program(&SDK, &CACHE, &folder.write("library.cs", source).path("library.cs"));
    folder.write("library.dll", fs::read(assembly.unwrap()).unwrap());
    folder
}

/// Compiles `source` against `old`, and puts `new` beside it.
fn mismatched(source: &str, old: &Folder, new: &Folder) -> Folder {
    let folder = Folder::new();
    folder.write_app(&format!("// reference: {}\n{source}", old.path("library.dll").display()));
    folder.write("library.dll", fs::read(new.path("library.dll")).unwrap());
    folder
}

fn build_capped(folder: &Folder, level: &str) -> Outcome {
    support::run(&mut folder.capped(&["build", "app.dll", "-o", "app.wasm", "--all-warnings", level]), "")
}

fn run_built(folder: &Folder) -> Outcome {
    support::run(support::node().arg(folder.path("app.wasm")), "")
}

#[test]
fn missing_members_throw_as_on_dotnet_and_are_named() {
    let source = include_str!("sources/skew-library.cs");
    let (old, new) = (library(&format!("#define OLD\n{source}")), library(source));
    let folder = mismatched(include_str!("sources/skew-program.cs"), &old, &new);
    let expected = folder.on_dotnet();
    assert!(expected.contains("method: MissingMethodException") && expected.contains("kept: 3"), "{expected}");
    for level in ["-O0", "-O2"] {
        let warning = "[app]Initialized::.cctor() throws: Method not found: 'System.Int32 Library.Method()'.";
        build_capped(&folder, level).assert_failed(0, &[warning, "Library.Field", "GoneStruct"]);
        run_built(&folder).assert_printed(0, &expected);
    }
}

#[test]
fn reference_assemblies_are_refused() {
    let marked = library(
        "[assembly: System.Runtime.CompilerServices.ReferenceAssembly]
        public class Library { public static void Main() => throw null; }",
    );
    marked.cilica(&["build", "library.dll"]).assert_failed(1, &["library.dll", "reference assembly"]);
    let user = mismatched("Library.Main();", &marked, &marked);
    user.cilica(&["build", "app.dll"]).assert_failed(1, &["library.dll", "reference assembly"]);
}

#[test]
fn types_that_grow_without_end_throw() {
    let folder = Folder::new();
    folder.write_app(
        "Try(() => Deep<int>(100)); Try(() => Wide<int>(100)); Try(() => _ = new Holder()); Try(() => Deep<int>(3));
        static void Try(System.Action action) {
            try { action(); System.Console.WriteLine(0); }
            catch (System.Exception e) { System.Console.WriteLine(e.GetType().Name); }
        }
        static void Deep<T>(int n) { if (n > 0) Deep<One<T>>(n - 1); }
        static void Wide<T>(int n) { if (n > 0) Wide<Six<T, T, T, T, T, T>>(n - 1); }
        struct One<T> { }
        struct Six<A, B, C, D, E, F> { }
        [System.Runtime.CompilerServices.InlineArray(30_000_000)] struct Many { object _first; }
        class Holder { public Many Many; }",
    );
    build_capped(&folder, "-O2")
        .assert_failed(0, &["stops at depth 16", "more than 8192 types", "a million references"]);
    run_built(&folder).assert_printed(0, "PlatformNotSupportedException\nTypeLoadException\nTypeLoadException\n0\n");
}

#[test]
fn recursion_that_branches_is_refused() {
    let folder = Folder::new();
    folder.write_app(
        "Grow<int>(2);
        static void Grow<T>(int n) { if (n > 0) { Grow<A<T>>(n - 1); Grow<B<T>>(n - 1); Grow<C<T>>(n - 1); } }
        struct A<T> { } struct B<T> { } struct C<T> { }",
    );
    build_capped(&folder, "-O2").assert_failed(1, &["Grow", "more than 20000 instantiations"]);
}

#[test]
fn damage_never_breaks_the_compiler() {
    let folder = Folder::new();
    let source = fs::read_to_string(support::in_checkout("tests/programs/stress/eh.cs")).unwrap();
    let whole = fs::read(folder.write_app(&source).path("app.dll")).unwrap();
    let mut random = fastrand::Rng::with_seed(5);
    let mut warned = 0;
    for round in 0..40 {
        let mut bytes = whole.clone();
        (0..12).for_each(|_| bytes[random.usize(512..whole.len())] = random.u8(..));
        let outcome = build_capped(folder.write("app.dll", bytes), ["-O0", "-O2"][round % 2]);
        assert!(outcome.code <= 1 && !outcome.stderr.contains("internal error"), "round {round}: {outcome:?}");
        warned += usize::from(outcome.code == 0 && outcome.stderr.contains(" throws: "));
    }
    assert!(warned > 5, "the damage misses the code");
}
