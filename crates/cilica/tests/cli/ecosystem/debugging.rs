//! `-g`, with `dotnet`'s stack traces and LLVM's tools as the judges. js/tests has the browser's part.

use std::fs;

use cilica_sdk::Configuration;

use crate::Folder;
use crate::support::{self, CACHE, Outcome, SDK};

const TRACES: &str = include_str!("../sources/traces.cs");

impl Folder {
    /// Compiles `source` to `app.dll` and `app.pdb`.
    fn write_debug_app(&self, source: &str) -> &Self {
        self.write("app.cs", source);
        let program = cilica_sdk::compile_source(&SDK, &CACHE, &self.path("app.cs"), Configuration::Debug).unwrap();
        for extension in ["dll", "pdb", "runtimeconfig.json"] {
            self.write(&format!("app.{extension}"), fs::read(program.assembly.with_extension(extension)).unwrap());
        }
        self
    }

    fn build_with(&self, input: &str, options: &str) -> Outcome {
        self.cilica(
            &["build", input, "-o", "app.wasm"].into_iter().chain(options.split_whitespace()).collect::<Vec<_>>(),
        )
    }

    fn on_node(&self, arguments: &[&str]) -> Outcome {
        support::run(support::node().arg(self.path("app.wasm")).args(arguments), "")
    }

    fn dwarf(&self, options: &[&str]) -> String {
        self.tool("llvm-dwarfdump", &[options, &["app.wasm"]].concat()).succeeded()
    }

    /// How a trace names the line of `app.cs` that holds `text`.
    fn line_of(&self, text: &str) -> String {
        let line = fs::read_to_string(self.path("app.cs")).unwrap().lines().position(|line| line.contains(text));
        format!(" in {}:line {}\n", self.path("app.cs").display(), line.unwrap() + 1)
    }
}

/// The framework's methods are not traced.
fn without_framework(text: &str) -> String {
    text.split_inclusive('\n').filter(|line| !line.starts_with("   at System.")).collect()
}

fn check_traces(variants: &[&str]) {
    let folder = Folder::new();
    folder.write_debug_app(TRACES);
    let cases = [&[][..], &["unhandled"], &["thread"]];
    let expected = cases.map(|case| folder.dotnet(&[&["app.dll"], case].concat()));
    assert!(expected[0].stdout.contains(&folder.line_of("new FormatException")), "{expected:?}");
    for options in variants {
        let built = folder.build_with("app.dll", &format!("-g --verify {options}"));
        assert_eq!((built.code, built.stderr.as_str()), (0, ""), "with {options}");
        assert!(folder.dwarf(&["--verify"]).ends_with("No errors.\n"), "with {options}");
        for (case, expected) in cases.iter().zip(&expected) {
            let Outcome { code, stdout, stderr } = folder.on_node(case);
            let expected = (expected.code, without_framework(&expected.stdout), without_framework(&expected.stderr));
            assert_eq!((code, stdout, stderr), expected, "with {options}");
        }
    }
}

#[test]
fn traces_are_those_of_dotnet() {
    check_traces(&["-O0", "-O2"]);
}

#[test]
#[ignore = "builds many times"]
fn traces_are_those_of_dotnet_in_every_mode() {
    check_traces(&["-Os --eh portable", "-O0 --stress gc=3", "--stress opt=1", "-O0 --backend llvm", "--backend llvm"]);
}

const TRAPS: &str = "Trapper.Outer(args.Length);
    unsafe static class Trapper {
        [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
        public static void Outer(int count) {
            Console.Write(count == 1 ? \"one\" : \"\");
            Inner(count);
        }
#line 70 \"other.cs\"
        static void Inner(int count) => *(int*)0xf0000000 = count;
    }";

#[test]
fn a_trap_has_its_line_through_inlining_llvm_and_components() {
    let folder = Folder::new();
    folder.write("app.cs", TRAPS);
    let inner = format!(" in {}:line 70\n", folder.path("other.cs").display());
    let (outer, main) = (folder.line_of("Inner(count);"), folder.line_of("Trapper.Outer"));
    for options in ["-O0", "-O2", "-O2 --backend llvm", "-Os --target component"] {
        folder.build_with("app.cs", &format!("-g {options}")).succeeded();
        let outcome = folder.cilica(&["run", "app.wasm"]);
        outcome.assert_failed(134, &["out of bounds", &inner, &main]);
        assert_eq!(outcome.stderr.contains(&outer), options == "-O0", "with {options}: {}", outcome.stderr);
    }
}

#[test]
fn linked_c_keeps_its_lines() {
    let folder = Folder::new();
    folder.write("fail.c", "void fail(void) {\n  __builtin_trap();\n}");
    folder.tool("clang", &["--target=wasm32", "-g", "-O1", "-c", "fail.c"]).succeeded();
    folder.write_debug_app("fail();\n[System.Runtime.InteropServices.DllImport(\"c\")] static extern void fail();");
    let outcome = folder.cilica(&["run", "app.dll", "-g", "-Os", "--link", "fail.o"]);
    outcome.assert_failed(134, &[&format!("at fail in {}:line 2\n", folder.path("fail.c").display())]);
}

#[test]
fn variables_have_names_types_and_scopes() {
    let folder = Folder::new();
    folder.write_debug_app(
        "new Cat().Purr(1, [Mood.Cross]);
        enum Mood : sbyte { Cross = -1, Calm }
        class Animal { public Animal Friend { get; set; } }
        class Cat : Animal {
            (long, char) _pair;
            public void Purr<T>(short times, T[] moods) {
                for (int index = 0; index < times; index++) { double inner = index; }
                { string inner = \"\"; }
            }
        }",
    );
    folder.build_with("app.dll", "-g -O0").succeeded();
    let outline = |name: &str| {
        let dump = folder.dwarf(&["--regex", "--show-children", &format!("--name={name}")]);
        let word = |line: &str| match line.split_once("DW_")?.1 {
            "TAG_lexical_block" => Some("{".to_owned()),
            rest if rest.starts_with("AT_const_value") => Some(rest.split(['(', ')']).nth(1)?.to_owned()),
            rest if rest.starts_with("AT_name") || rest.starts_with("AT_type") => {
                Some(rest.split('"').nth(1)?.to_owned())
            }
            _ => None,
        };
        dump.lines().filter_map(word).collect::<Vec<_>>().join(" ")
    };
    let purr = outline("Cat::Purr");
    let variables = "this Cat * times short moods Mood[] * { index int { inner double { inner System.String *";
    assert!(purr.ends_with(variables), "{purr}");
    assert_eq!(outline("^Cat$"), "Cat Animal _pair System.ValueTuple`2<System.Int64,System.Char>");
    assert_eq!(outline("^Animal$"), "Animal Friend Animal *");
    assert_eq!(outline("^Mood$"), "Mood sbyte Cross -1 Calm 0");
}

#[test]
fn stripped_code_is_the_same_with_a_map_and_threads_do_not_matter() {
    let folder = Folder::new();
    folder.copy("examples/debugging", ".");
    let build = |options: &str, threads: &str| {
        let mut command = folder.command(&["build", "till.cs", "-o", "my app.wasm"]);
        support::run(command.args(options.split(' ')).env("RAYON_NUM_THREADS", threads), "").succeeded();
        fs::read(folder.path("my app.wasm")).unwrap()
    };
    let plain = build("-Os --strip", "2");
    assert!(build("-Os --strip -g", "2") == [&plain[..], b"\0\x23\x10sourceMappingURL\x11my%20app.wasm.map"].concat());
    let map = || fs::read_to_string(folder.path("my app.wasm.map")).unwrap();
    assert!(map().contains("/my%20caf%C3%A9%2C%20") && map().contains("static class Till"), "{}", map());
    assert!((build("-O0 -g", "1"), map()) == (build("-O0 -g", "3"), map()));
}

#[test]
fn a_pdb_that_cannot_be_used_is_a_warning() {
    let folder = Folder::new();
    let other = fs::read(folder.write_debug_app("return 1;").path("app.pdb")).unwrap();
    let own = fs::read(folder.write_debug_app("return args.Length / 2;").path("app.pdb")).unwrap();
    let build = || folder.build_with("app.dll", "-g -Os");
    // A source that has changed would mislead, so the map leaves it out.
    folder.write("app.cs", "return 2;");
    build().succeeded();
    let map = fs::read_to_string(folder.path("app.wasm.map")).unwrap();
    assert!(map.contains("app.cs") && !map.contains("return"), "{map}");
    for (bytes, phrase) in
        [(&other[..], "another build"), (&own[..200], "damaged PDB"), (b"Microsoft C/C++", "not a portable PDB")]
    {
        folder.write("app.pdb", bytes);
        build().assert_failed(0, &["warning: app has no source lines", "app.pdb", phrase]);
    }
    fs::remove_file(folder.path("app.pdb")).unwrap();
    build().assert_failed(0, &["warning: no source lines for app", "no PDB"]);
    folder.on_node(&[]).assert_printed(0, "");
}

#[test]
fn damage_to_a_pdb_never_panics() {
    let folder = Folder::new();
    let original = fs::read(folder.write_debug_app(TRACES).path("app.pdb")).unwrap();
    let (mut random, mut refused) = (fastrand::Rng::with_seed(10), 0);
    for _ in 0..5000 {
        let mut bytes = original.clone();
        (0..3).for_each(|_| bytes[random.usize(..original.len())] = [0, 0xff, random.u8(..)][random.usize(..3)]);
        match cilica_cil::pdb::Pdb::from_bytes(bytes) {
            Ok(pdb) => pdb.documents().for_each(|(_, number)| drop(pdb.source_text(number))),
            Err(_) => refused += 1,
        }
    }
    assert!((500..4900).contains(&refused), "the mutations miss the tables: {refused} refused");
}

#[test]
fn a_library_is_traced_with_its_embedded_pdb_and_can_ask_for_traces() {
    let folder = Folder::new();
    let csc = |arguments: &[&str]| {
        let references = cilica_sdk::files::assemblies_in(&SDK.reference_assemblies().unwrap()).unwrap();
        let mut command = SDK.dotnet();
        command.arg(SDK.folder().join("Roslyn/bincore/csc.dll")).current_dir(folder.path("")).args(arguments);
        support::run(command.args(references.iter().map(|path| format!("-r:{}", path.display()))), "").succeeded()
    };
    let library = "public static class Runner { public static void Run(System.Action test) {
        try { test(); } catch (System.Exception error) { System.Console.WriteLine(error); } } }";
    folder.write("runner.cs", library).write("app.cs", "Runner.Run(Test); static void Test() => throw null;");
    // csc doubles a comma in a path map.
    let relative = format!("-pathmap:{}=src", folder.0.path().display().to_string().replace(',', ",,"));
    csc(&["-target:library", "-debug:embedded", "-embed", &relative, "runner.cs"]);
    csc(&["-debug:portable", "-r:runner.dll", "-out:app.dll", "app.cs"]);
    fs::remove_file(folder.path("runner.cs")).unwrap();
    let expected = folder.on_dotnet();
    assert!(expected.contains(" in src/runner.cs:line 2"), "{expected}");
    folder.build_with("app.dll", "-g -Os").succeeded();
    folder.on_node(&[]).assert_printed(0, &expected);
    assert!(fs::read_to_string(folder.path("app.wasm.map")).unwrap().contains("class Runner"));

    folder.build_with("app.dll", "-Os").succeeded();
    let unplaced: String = expected.lines().map(|line| format!("{}\n", line.split(" in ").next().unwrap())).collect();
    folder.on_node(&[]).assert_printed(0, &unplaced);
}

#[test]
fn a_program_that_reads_only_messages_is_not_traced() {
    let folder = Folder::new();
    let blind = r#"when (e is ArgumentException or FormatException) { Console.Write(e.Message); }
        await using (var stream = new MemoryStream()) { stream.WriteByte(1); }"#;
    for (handler, is_traced) in [(blind, false), (r#"{ Console.Write($"{e}"); }"#, true)] {
        folder.write("app.cs", format!("try {{ int.Parse(args[0]); }} catch (Exception e) {handler}"));
        let why = folder.cilica(&["why", "app.cs", "Traces::AddFrame", "-O0"]);
        assert_eq!((why.code == 0, why.stderr.contains("keeps no method")), (is_traced, !is_traced), "{why:?}");
    }
}
