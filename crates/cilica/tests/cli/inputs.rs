//! Each kind of INPUT, built and run.

use std::fs;

use crate::Folder;
use crate::support::{self, SDK};

pub const USES_A_LIBRARY: &str = "// reference: Newtonsoft.Json.dll
System.Console.WriteLine(Newtonsoft.Json.JsonConvert.ToString(true));";

#[test]
fn arguments_stdin_environment_and_exit_code() {
    let folder = Folder::new();
    folder.write(
        "écho, 1.cs",
        r#"Console.WriteLine(string.Join("|", args));
        while (Console.ReadLine() is string line) Console.WriteLine($"<{line}>");
        foreach (string name in new[] { "GIVEN", "PASSED", "PRIVATE" })
            Console.WriteLine(Environment.GetEnvironmentVariable(name) ?? "unset");
        return 200;"#,
    );
    let expected = "a b|--env||ü\n<one>\n<twö>\nx=y\nthrough\nunset\n";
    let (host, arguments) = (["--env", "GIVEN=x=y", "--env", "PASSED"], ["a b", "--env", "", "ü"]);
    folder.cilica(&["build", "écho, 1.cs"]).assert_printed(0, "");

    let mut cilica = folder.command(&["run", "écho, 1.cs"]);
    cilica.args(host).arg("--");
    let mut node = support::node();
    node.args(host).arg(folder.path("écho, 1.wasm"));
    for mut command in [cilica, node] {
        command.args(arguments).env("PASSED", "through").env("PRIVATE", "secret");
        support::run(&mut command, "one\r\ntwö").assert_printed(200, expected);
    }
}

#[test]
fn unhandled_exception() {
    let folder = Folder::new();
    folder.write("app.cs", r#"throw new InvalidOperationException("no luck");"#);
    folder.cilica(&["run", "app.cs"]).assert_failed(134, &["System.InvalidOperationException: no luck"]);
}

#[test]
fn endless_recursion() {
    let folder = Folder::new();
    folder.write("app.cs", "return Down(new object()); int Down(object o) => Down(new object()) + o.GetHashCode();");
    folder.cilica(&["run", "app.cs"]).assert_failed(134, &["Stack overflow."]);
}

#[test]
fn changed_source_is_compiled_again() {
    let folder = Folder::new();
    for code in [3, 4] {
        folder.write("app.cs", format!("return {code};")).cilica(&["run", "app.cs"]).assert_printed(code, "");
    }
}

#[test]
fn library_beside_the_program_or_named_by_its_manifest() {
    let folder = Folder::new();
    let library = fs::read(SDK.folder().join("Newtonsoft.Json.dll")).unwrap();
    folder.write_app(USES_A_LIBRARY).write("Newtonsoft.Json.dll", &library);
    folder.cilica(&["run", "app.dll"]).assert_printed(0, "true\n");

    fs::remove_file(folder.path("Newtonsoft.Json.dll")).unwrap();
    folder.write("lib/Newtonsoft.Json.dll", library).write(
        "app.deps.json",
        r#"{"runtimeTarget": {"name": ".NETCoreApp,Version=v10.0"},
            "targets": {".NETCoreApp,Version=v10.0": {"Json/1": {"runtime": {"lib/Newtonsoft.Json.dll": {}}}}}}"#,
    );
    folder.cilica(&["run", "app.dll"]).assert_printed(0, "true\n");
}

#[test]
fn project_folder() {
    let folder = Folder::new();
    folder.write_project("tool", r#"System.Console.WriteLine("from a project");"#);
    folder.cilica(&["build", "tool"]).assert_printed(0, "");
    folder.cilica(&["run", "tool.wasm"]).assert_printed(0, "from a project\n");
}

#[test]
fn timings_go_to_stderr() {
    let folder = Folder::new();
    let outcome = folder.write("app.cs", "return 0;").cilica(&["build", "app.cs", "--timings", "-o", "new/out.wasm"]);
    outcome.assert_printed(0, "");
    assert!(outcome.stderr.ends_with(" ms  total\n"), "{}", outcome.stderr);
    assert!(fs::read(folder.path("new/out.wasm")).unwrap().starts_with(b"\0asm"));
}

#[test]
fn run_never_reuses_a_stale_module() {
    let folder = Folder::new();
    let run = |text: &str, level: &str| {
        folder.write_app(&format!("System.Console.Write(\"{text}\");")).cilica(&["run", "app.dll", level])
    };
    // Each has the same path and size as the one before.
    for (text, level) in [("one", "-O2"), ("two", "-O2"), ("two", "-Os"), ("one", "-O2")] {
        run(text, level).assert_printed(0, text);
    }
    folder.cilica(&["run", "app.dll"]).assert_printed(0, "one");
}
