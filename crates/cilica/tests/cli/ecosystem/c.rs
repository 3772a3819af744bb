//! `--link`, with objects that clang makes.

use crate::Folder;

fn clang(folder: &Folder, name: &str, source: &str) {
    let file = format!("{name}.c");
    folder.write(&file, source).tool("clang", &["--target=wasm32", "-O2", "-c", &file]).succeeded();
}

#[test]
fn the_abi_is_the_one_that_dotnet_has() {
    let folder = Folder::new();
    folder.copy("tests/interop", ".").tool("clang", &["--target=wasm32", "-O2", "-c", "native.c"]).succeeded();
    folder.tool("cc", &["-shared", "-fPIC", "native.c", "-o", "libnative.so", "-lm"]).succeeded();
    let assembly = folder.assembly("native.cs");
    let expected = folder.dotnet(&[&assembly]).succeeded();
    for options in ["-O0 --stress gc=3", "-O2", "-Os --eh portable", "-O2 --backend llvm"] {
        let build = ["build", &assembly, "--link", "native.o", "--verify"];
        folder.cilica(&build.into_iter().chain(options.split(' ')).collect::<Vec<_>>()).succeeded();
        let outcome = crate::support::run(crate::support::node().arg(folder.path("native.wasm")), "");
        assert_eq!(outcome.succeeded(), expected, "with {options}");
    }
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
