//! `--link`, with objects that clang makes.

use crate::Folder;

fn clang(folder: &Folder, name: &str, source: &str) {
    let file = format!("{name}.c");
    folder.write(&file, source).tool("clang", &["--target=wasm32", "-O2", "-c", &file]).succeeded();
}

/// Compares a program of `tests/interop` with what it prints under `dotnet`, where its C is a shared library.
fn agrees_with_dotnet(name: &str, variants: &[&str]) {
    let folder = Folder::new();
    let [source, object, module] = ["c", "o", "wasm"].map(|extension| format!("{name}.{extension}"));
    folder.copy("tests/interop", ".").tool("clang", &["--target=wasm32", "-O2", "-c", &source]).succeeded();
    folder.tool("cc", &["-shared", "-fPIC", &source, "-o", &format!("lib{name}.so"), "-lm"]).succeeded();
    let assembly = folder.assembly(&format!("{name}.cs"));
    let expected = folder.dotnet(&[&assembly]).succeeded();
    for options in variants {
        let build = ["build", &assembly, "--link", &object, "--verify"];
        let built = folder.cilica(&build.into_iter().chain(options.split(' ')).collect::<Vec<_>>());
        assert_eq!((built.code, built.stderr.as_str()), (0, ""), "with {options}");
        let outcome = crate::support::run(crate::support::node().arg(folder.path(&module)), "");
        assert_eq!(outcome.succeeded(), expected, "with {options}");
    }
}

#[test]
fn the_abi_is_the_one_that_dotnet_has() {
    agrees_with_dotnet("native", &["-O0 --stress gc=3", "-O2", "-Os --eh portable", "-O2 --backend llvm"]);
}

#[test]
fn marshalling_is_that_of_dotnet() {
    agrees_with_dotnet("marshal", &["-O2 --stress gc=3"]);
}

#[test]
#[ignore = "builds many times"]
fn marshalling_is_that_of_dotnet_in_every_mode() {
    agrees_with_dotnet("marshal", &["-O0 --stress gc", "-Os --eh portable", "--stress opt=1", "-O2 --backend llvm"]);
}

#[test]
fn the_limits_of_callbacks_are_reported() {
    let folder = Folder::new();
    clang(
        &folder,
        "keep",
        "static int (*kept)(void); void keep(int (*f)(void)) { kept = f; } int call(void) { return kept(); }",
    );
    folder.write_app(
        r#"using System; using System.Runtime.CompilerServices; using System.Runtime.InteropServices;
        class App {
            delegate int Number();
            [DllImport("c")] static extern void keep(Number number);
            [DllImport("c")] static extern int call();
            [MethodImpl(MethodImplOptions.NoInlining)] static void Fill(Number[] live) {
                for (int i = 0; i < live.Length; i++) { int own = i; keep(live[i] = () => own); }
            }
            static void Main() {
                var live = new Number[65];
                try { Fill(live); } catch (PlatformNotSupportedException e) { Console.WriteLine($"{call()} {e.Message}"); }
                Array.Clear(live);
                GC.Collect();
                call();
            }
        }"#,
    );
    folder.cilica(&["build", "app.dll", "--link", "keep.o", "-Os"]).succeeded();
    let outcome = crate::support::run(crate::support::node().arg(folder.path("app.wasm")), "");
    assert!(outcome.stdout.starts_with("63 ") && outcome.stdout.contains("more than 64 live delegates"), "{outcome:?}");
    assert!(
        outcome.code == 134 && outcome.stderr.contains("garbage collected delegate of type App+Number"),
        "{outcome:?}"
    );
}

#[test]
fn archives_and_mistakes() {
    let folder = Folder::new();
    clang(&folder, "used", "int helper(int), managed(int); int used(int x) { return helper(managed(x)); }");
    clang(&folder, "helper", "int errno; int helper(int x) { errno = 44; return x + 1; }");
    clang(&folder, "unused", "int lost(void); __attribute__((constructor)) void unused(void) { lost(); }");
    clang(&folder, "wide", "long long used(long long x) { return x; }");
    folder.tool("ar", &["rcS", "lib.a", "helper.o", "unused.o", "used.o"]).succeeded();
    folder.write_app(
        r#"using System; using System.Runtime.InteropServices;
        class App {
            [DllImport("lib", SetLastError = true)] static extern int used(int x);
            [UnmanagedCallersOnly(EntryPoint = "managed")] static int Managed(int x) => 100 / x;
            static void Main() {
                Console.WriteLine($"{used(5)} {Marshal.GetLastPInvokeError()}");
                try { used(0); } catch (DivideByZeroException) { Console.WriteLine("crossed C"); }
            }
        }"#,
    );
    let outcome = folder.cilica(&["run", "app.dll", "--link", "lib.a"]);
    outcome.assert_printed(134, "21 44\n");
    assert!(outcome.stderr.contains("Unhandled exception. System.DivideByZeroException"), "{}", outcome.stderr);

    let build = |file| folder.cilica(&["build", "app.dll", "--link", file]);
    build("used.o").assert_failed(1, &["`used` uses `helper`", "--link"]);
    build("wide.o").assert_failed(1, &["`used`", "[i32]", "[i64]"]);
    build("used.c").assert_failed(1, &["used.c", "not a WebAssembly object"]);
    build("absent.a").assert_failed(1, &["cannot read absent.a"]);
    build("helper.o").assert_failed(0, &["warning", "no --link file defines", "App::used"]);
}

#[test]
#[ignore = "needs wasi-libc, and SQLITE_SOURCE set to an amalgamation's sqlite3.c"]
fn sqlite() {
    let folder = Folder::new();
    let command = std::path::Path::new(env!("CARGO_BIN_EXE_cilica"));
    let path = format!("PATH={}:{}", command.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let source = std::env::var("SQLITE_SOURCE").unwrap();
    for back_end in ["direct", "llvm"] {
        let script = crate::support::in_checkout("examples/sqlite/build.sh").display().to_string();
        folder.tool("env", &[&path, &script, &source, "--backend", back_end]).succeeded();
        let sql = "select bit_count(255), upper('abc'), 1 / 8.0";
        folder.cilica(&["run", "query.wasm", "--", sql]).assert_printed(0, "8 | ABC | 0.125\n");
    }
}
