//! Each failure names its cause, exits with the right code, and harms nothing.

use std::fs;

use crate::Folder;
use crate::support::{self, SDK};

const HELLO: &str = r#"System.Console.WriteLine("hello");"#;

#[test]
fn the_llvm_back_end_says_what_to_install() {
    let folder = Folder::new();
    let build = |options: &[&str]| folder.cilica(&[&["build", "app.dll", "--llvm", "."], options].concat());
    build(&["--backend", "llvm"]).assert_failed(1, &["no `opt`", "llvm-22", "llvm-tools=22"]);
    build(&[]).assert_failed(1, &["--backend llvm"]);
}

#[test]
fn misuse_exits_with_2() {
    let folder = Folder::new();
    folder.cilica(&["build"]).assert_failed(2, &["<INPUT>"]);
    folder.cilica(&["build", "a.dll", "-O3"]).assert_failed(2, &["possible values: 0, 2, s"]);
    folder.cilica(&["build", "a.dll", "--stress", "gc=0"]).assert_failed(2, &["opt=SEED"]);
    folder.cilica(&["build", "a.dll", "--stack-size", "8"]).assert_failed(2, &["65536"]);
    folder.cilica(&["run", "a.dll", "--env", "=1"]).assert_failed(2, &["expected a name"]);
}

#[test]
fn no_sdk() {
    let folder = Folder::new();
    folder.write("app.cs", HELLO).write("old/sdk/8.0.100/Roslyn/bincore/csc.dll", "");
    let mut command = folder.command(&["overlay"]);
    command
        .env("DOTNET_ROOT", folder.path("old"))
        .env("PATH", "")
        .env("HOME", folder.path(""))
        .env_remove("CONDA_PREFIX");
    let outcome = support::run(&mut command, "");
    // No setting hides an SDK that is installed for the whole system; then the search must go on and find it.
    if outcome.code == 0 {
        assert!(outcome.stdout.contains("Cilica.Overlay.System.Private.CoreLib.dll"), "{outcome:?}");
    } else {
        outcome.assert_failed(1, &["no .NET 10 SDK", "DOTNET_ROOT", "old (has 8.0.100)", "/usr/share/dotnet"]);
    }
}

#[test]
fn missing_file() {
    for (command, input) in [("build", "absent.dll"), ("build", "absent.cs"), ("run", "absent.wasm")] {
        Folder::new().cilica(&[command, input]).assert_failed(1, &[input, "No such file"]);
    }
}

#[test]
fn unknown_kind_of_input() {
    Folder::new()
        .write("notes.txt", "")
        .cilica(&["build", "notes.txt"])
        .assert_failed(1, &["notes.txt", ".dll", ".cs"]);
}

#[test]
fn not_an_assembly() {
    let folder = Folder::new();
    folder.write("text.dll", "plain text").cilica(&["build", "text.dll"]).assert_failed(1, &["text.dll", "assembly"]);
    folder.write("empty.dll", "").cilica(&["build", "empty.dll"]).assert_failed(1, &["empty.dll", "assembly"]);
}

#[test]
fn truncated_assembly() {
    let folder = Folder::new();
    let whole = fs::read(folder.write_app(HELLO).path("app.dll")).unwrap();
    folder.write("app.dll", &whole[..whole.len() / 4]).cilica(&["build", "app.dll"]).assert_failed(1, &["app.dll"]);
}

#[test]
fn missing_dependency() {
    let folder = Folder::new();
    folder.write_app(crate::inputs::USES_A_LIBRARY);
    folder.cilica(&["build", "app.dll"]).assert_failed(1, &["Newtonsoft.Json", "app", "my café, "]);
}

#[test]
fn no_entry_point() {
    let folder = Folder::new();
    folder.write("Newtonsoft.Json.dll", fs::read(SDK.folder().join("Newtonsoft.Json.dll")).unwrap());
    folder.cilica(&["build", "Newtonsoft.Json.dll"]).assert_failed(1, &["Newtonsoft.Json", "entry point"]);
}

#[test]
fn unsupported_framework_in_a_manifest() {
    let config =
        |name, version| format!(r#"{{"runtimeOptions":{{"frameworks":[{{"name":"{name}","version":"{version}"}}]}}}}"#);
    for (file, text, culprit) in [
        ("app.runtimeconfig.json", config("Microsoft.NETCore.App", "8.0.0"), "8.0.0"),
        ("app.runtimeconfig.json", config("Microsoft.NETCore.App", "11.0.0"), "11.0.0"),
        ("app.runtimeconfig.json", config("Microsoft.AspNetCore.App", "10.0.0"), "Microsoft.AspNetCore.App"),
        ("app.deps.json", r#"{"runtimeTarget":{"name":".NETFramework,Version=v4.8"}}"#.into(), ".NETFramework"),
    ] {
        let outcome = Folder::new().write("app.dll", "").write(file, text).cilica(&["build", "app.dll"]);
        outcome.assert_failed(1, &[file, culprit, "not supported", "net10.0"]);
    }
}

#[test]
fn unsupported_framework_folder() {
    let folder = Folder::new();
    let build = || folder.cilica(&["build", "app.cs", "--framework", "nine"]);
    folder.write("app.cs", HELLO);
    build().assert_failed(1, &["nine", "System.Private.CoreLib.dll"]);
    folder.write("nine/System.Private.CoreLib.dll", "");
    folder.write(
        "nine/Microsoft.NETCore.App.deps.json",
        r#"{"runtimeTarget":{"name":".NETCoreApp,Version=v9.0/linux-x64"}}"#,
    );
    build().assert_failed(1, &["v9.0", "not supported"]);
}

#[test]
fn damaged_manifest() {
    let outcome = Folder::new().write("app.dll", "").write("app.deps.json", "{\n[").cilica(&["build", "app.dll"]);
    outcome.assert_failed(1, &["app.deps.json", "line 2"]);
}

#[test]
fn csharp_errors_are_shown_as_they_are() {
    let outcome = Folder::new().write("bad.cs", "\nint x = y;").cilica(&["run", "bad.cs"]);
    outcome.assert_failed(1, &["\nbad.cs(2,9): error CS0103"]);
}

#[test]
fn project_errors_are_shown_as_they_are() {
    let outcome = Folder::new().write_project("bad", "int x = y;").cilica(&["build", "bad"]);
    outcome.assert_failed(1, &["bad.csproj", "Program.cs(1,9): error CS0103"]);
}

#[test]
fn folder_without_exactly_one_project() {
    let folder = Folder::new();
    folder.cilica(&["build", "."]).assert_failed(1, &["no project file"]);
    folder
        .write("a.csproj", "")
        .write("b.fsproj", "")
        .cilica(&["build", "."])
        .assert_failed(1, &["a.csproj", "b.fsproj"]);
}

#[test]
fn failed_build_leaves_the_old_output_whole() {
    let folder = Folder::new();
    folder.write("app.wasm", "old").write("app.dll", "not an assembly").write("app.cs", "not C#");
    for input in ["app.dll", "app.cs"] {
        folder.cilica(&["build", input, "-o", "app.wasm"]).assert_failed(1, &[input]);
    }
    assert_eq!(fs::read(folder.path("app.wasm")).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
}

#[test]
fn output_never_replaces_the_input() {
    let folder = Folder::new();
    folder.write("app.cs", HELLO).cilica(&["build", "app.cs", "-o", "./app.cs"]).assert_failed(1, &["is the input"]);
    folder.cilica(&["build", "app.cs", "-o", "."]).assert_failed(1, &["is a folder"]);
}
