//! `--target component`, on wasmtime and jco.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use wasmtime::component::{Component, Val};

use super::engine;
use crate::Folder;
use crate::support::in_checkout;

const NO_SOURCES: &str = "<configuration><packageSources><clear /></packageSources></configuration>";

fn jco() -> String {
    in_checkout("js/node_modules/.bin/jco").display().to_string()
}

#[test]
fn a_command_runs_on_both() {
    let folder = Folder::new();
    let source = r#"try { File.ReadAllText("/absent"); } catch (Exception) { Console.WriteLine($"{args[0]} {args.Length}"); }
        return args.Length - 1;"#;
    folder.write("app.cs", source).cilica(&["build", "app.cs", "--target", "component", "-Os"]).succeeded();
    folder.cilica(&["run", "app.wasm", "--", "é"]).assert_printed(0, "é 1\n");
    folder.cilica(&["run", "app.wasm", "--", "a", "b", "c"]).assert_printed(1, "a 3\n");
    folder.tool(jco(), &["run", "app.wasm", "é"]).assert_printed(0, "é 1\n");
}

#[test]
fn a_world_has_imports_and_exports() {
    let folder = Folder::new();
    let worlds = "package test:text;
        world count { import bonus: func() -> string; export letters: func(text: string) -> u32; }
        world other { export run: func(); }";
    let library = r#"using System.Runtime.InteropServices;
        static unsafe class Text {
            [DllImport("$root"), WasmImportLinkage] static extern void bonus(nint* result);
            [UnmanagedCallersOnly(EntryPoint = "letters")]
            static int Letters(nint text, int length) {
                nint* extra = stackalloc nint[2];
                bonus(extra);
                string all = Marshal.PtrToStringUTF8(text, length) + Marshal.PtrToStringUTF8(extra[0], (int)extra[1]);
                NativeMemory.Free((void*)text);
                return all.Count(char.IsLetter);
            }
        }"#;
    folder.write("text.wit", worlds).write("text.cs", library);
    let build = |wit| folder.cilica(&["build", "text.cs", "--target", "component", "--wit", wit]);
    build("text.wit").assert_failed(1, &["--wit text.wit", "multiple worlds"]);
    build("text.wit::other").assert_failed(1, &["--wit must give a world", "bonus"]);
    folder.cilica(&["build", "text.cs", "--wit", "text.wit"]).assert_failed(1, &["--target component"]);
    build("text.wit::count").succeeded();

    let component = Component::from_file(&engine(), folder.path("text.wasm")).unwrap();
    let context = wasmtime_wasi::WasiCtxBuilder::new().build();
    let (mut store, mut linker) = cilica_component::Host::start(component.engine(), context).unwrap();
    linker.root().func_wrap("bonus", |_, (): ()| Ok(("xyz".to_owned(),))).unwrap();
    let letters = linker.instantiate(&mut store, &component).unwrap().get_func(&mut store, "letters").unwrap();
    for (text, count) in [("né 12", 5), ("", 3)] {
        let mut result = [Val::U32(0)];
        letters.call(&mut store, &[Val::String(text.into())], &mut result).unwrap();
        assert_eq!(result, [Val::U32(count)]);
    }
}

#[test]
#[ignore = "compiles HttpClient, which takes long"]
fn http_client_behaves_as_under_dotnet() {
    let folder = Folder::new();
    let assembly = folder.copy("tests/interop", ".").assembly("requests.cs");
    let dotnet = crate::SDK.root().join("dotnet").display().to_string();
    let expected = folder.tool("node", &["requests.mjs", &dotnet, &assembly]).succeeded();
    folder.cilica(&["build", &assembly, "--target", "component"]).succeeded();
    folder.tool("node", &["requests.mjs", &jco(), "run", "requests.wasm"]).assert_printed(0, &expected);
}

/// Generates the bindings of the project in `folder`, and builds it.
fn build_with_bindings(folder: &Folder, wit: &str) {
    folder.tool("wit-bindgen", &["csharp", wit, "--runtime", "native-aot", "--out-dir", "generated"]).succeeded();
    folder.write("nuget.config", NO_SOURCES).cilica(&["build", ".", "--target", "component", "--wit", wit]).succeeded();
}

#[test]
#[ignore = "needs wit-bindgen"]
fn generated_bindings_have_resources() {
    let folder = Folder::new();
    build_with_bindings(folder.copy("examples/component", "."), "calculator.wit");
    std::os::unix::fs::symlink(in_checkout("js/node_modules"), folder.path("node_modules")).unwrap();
    folder.write("package.json", r#"{ "type": "module" }"#);
    folder.tool(jco(), &["transpile", "Calculator.wasm", "-o", "out", "--instantiation", "async"]).succeeded();
    let expected = "{\"x\":2,\"y\":1.5}\ninfo: step 1: 6 * 7\n42\n+ needs two values\n";
    folder.tool("node", &["host.mjs", "out/Calculator.js"]).assert_printed(0, expected);
}

#[test]
#[ignore = "needs wit-bindgen, and WASI_WIT set to a folder with the WIT of WASI 0.2.12"]
fn a_component_serves_http() {
    let folder = Folder::new();
    folder.copy("examples/http/server", ".").copy(&std::env::var("WASI_WIT").unwrap(), "wit/deps");
    build_with_bindings(&folder, "wit");
    let fetch = in_checkout("examples/http/fetch.cs").display().to_string();
    folder.cilica(&["build", &fetch, "--target", "component"]).succeeded();

    std::os::unix::fs::symlink(in_checkout("js/node_modules"), folder.path("node_modules")).unwrap();
    folder.write("package.json", r#"{ "type": "module" }"#);
    folder.tool(jco(), &["transpile", "Server.wasm", "-o", "out"]).succeeded();
    let mut command = Command::new("node");
    command.args(["serve.mjs", "out/Server.js", "0"]).current_dir(folder.path("")).stdout(Stdio::piped());
    let mut server = command.spawn().unwrap();
    let address = BufReader::new(server.stdout.take().unwrap()).lines().next().and_then(Result::ok).unwrap_or_default();
    let outcome = folder.tool(jco(), &["run", "fetch.wasm", &format!("{address}/there?q=1")]);
    server.kill().and_then(|()| server.wait()).unwrap();
    outcome.assert_printed(0, "200 text/plain\nHello from /there?q=1\n");
}
