//! The packages, from a folder feed into an empty folder.

use std::fs;

use crate::Folder;
use crate::support::{SDK, in_checkout};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const PUBLISHED: &str = "app/bin/Release/net10.0/wasi-wasm/publish";

fn project(body: &str) -> String {
    let framework = "<PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup>";
    format!(r#"<Project Sdk="Microsoft.NET.Sdk">{framework}{body}</Project>"#)
}

/// A user's folder whose only package source is a feed with cilica's packages. MSBuild splits paths at commas.
fn user() -> Folder {
    let folder = Folder(tempfile::Builder::new().prefix("my café ").tempdir().unwrap());
    let sources = r#"<packageSources><clear /><add key="feed" value="feed" /></packageSources>"#;
    // A script stands for the command, whose debug build is slow to compress.
    let script = format!("#!/bin/sh\nexec '{}' \"$@\"\n", env!("CARGO_BIN_EXE_cilica"));
    folder.write("nuget.config", format!("<configuration>{sources}</configuration>")).write("cilica", script);
    let property = |name, file| format!("-p:{name}={}", folder.path(file).display());
    let (pack, version) = (in_checkout("msbuild/Pack.proj").display().to_string(), format!("-p:Version={VERSION}"));
    folder
        .dotnet(&["msbuild", &pack, &version, &property("Compiler", "cilica"), &property("Feed", "feed")])
        .succeeded();
    folder
}

/// A program with a project reference, a package reference, a feature switch, a setting and a content file.
fn write_solution(folder: &Folder) {
    folder.write("package/package.csproj", project("")).write("package/a.cs", "public record Packaged(int X);");
    folder.dotnet(&["pack", "package", "--output", "feed"]).succeeded();
    let library = r#"public static class Library {
        [System.Diagnostics.CodeAnalysis.FeatureSwitchDefinition("App.Loud")] public static bool IsLoud => false; }"#;
    folder.write("library/library.csproj", project("")).write("library/a.cs", library);
    let body = format!(
        r#"<Sdk Name="Cilica.Sdk" Version="{VERSION}" />
        <PropertyGroup><OutputType>Exe</OutputType><UseAppHost>false</UseAppHost><Loud>true</Loud></PropertyGroup>
        <ItemGroup>
            <ProjectReference Include="../library/library.csproj" />
            <PackageReference Include="package" Version="1.0.0" />
            <RuntimeHostConfigurationOption Include="App.Loud" Value="$(Loud)" />
            <RuntimeHostConfigurationOption Include="App.Name" Value="a; b" />
            <TrimmerRootAssembly Include="library" />
            <NativeLibrary Include="$(Native)" Condition="'$(Native)' != ''" />
            <Content Include="notes.txt" CopyToPublishDirectory="Always" />
        </ItemGroup>"#
    );
    let main =
        r#"System.Console.WriteLine($"{new Packaged(1).X} {Library.IsLoud} {System.AppContext.GetData("App.Name")}");"#;
    folder.write("app/app.csproj", project(&body)).write("app/a.cs", main).write("app/notes.txt", "");
}

fn names_in(folder: &Folder, path: &str) -> Vec<String> {
    let files = cilica_sdk::files::list(&folder.path(path)).unwrap();
    files.iter().map(|file| file.file_name().unwrap().display().to_string()).collect()
}

#[test]
fn publish_and_the_tool() {
    let folder = user();
    write_solution(&folder);
    let module = format!("{PUBLISHED}/app.wasm");
    let publish = |more: &[&str]| folder.dotnet(&[&["publish", "app", "-r", "wasi-wasm"], more].concat());
    let written = || fs::metadata(folder.path(&module)).unwrap().modified().unwrap();
    publish(&[]).succeeded();
    assert_eq!(names_in(&folder, PUBLISHED), ["app.wasm", "notes.txt"]);
    let first = written();
    publish(&["--no-restore"]).succeeded();
    assert_eq!(written(), first);

    folder.dotnet(&["tool", "install", "cilica", "--tool-path", "tools", "--configfile", "nuget.config"]).succeeded();
    folder.tool(folder.path("tools/cilica"), &["run", &module]).assert_printed(0, "1 True a; b\n");

    publish(&["--no-build", "-p:DebugSymbols=true"]).succeeded();
    assert_eq!(names_in(&folder, PUBLISHED), ["app.wasm", "app.wasm.map", "notes.txt"]);

    let failure = publish(&["--no-build", "-p:Native=notes.txt"]);
    let is_reported = |line: &str| line.contains("error CILICA001") && line.contains("not a WebAssembly object");
    assert!(failure.code == 1 && failure.stdout.lines().any(is_reported), "{}", failure.stdout);
}

#[test]
#[ignore = "runs MSBuild many times"]
fn properties_the_browser_and_a_direct_build() {
    let folder = user();
    write_solution(&folder);
    let module = format!("{PUBLISHED}/app.wasm");
    let publish = |more: &[&str]| {
        folder.dotnet(&[&["publish", "app", "-r", "wasi-wasm"], more].concat()).succeeded();
        fs::metadata(folder.path(&module)).unwrap().len()
    };
    let (fast, small) = (publish(&[]), publish(&["-p:OptimizationPreference=Size", "-p:PublishAot=true"]));
    let stripped = publish(&["-p:OptimizationPreference=Size", "-p:DebugType=none", "-p:Loud=false"]);
    assert!(fast > small && small > stripped, "{fast} {small} {stripped}");
    folder.cilica(&["run", &module]).assert_printed(0, "1 False a; b\n");

    folder.dotnet(&["publish", "app", "-r", "browser-wasm", "-o", "site"]).succeeded();
    assert_eq!(names_in(&folder, "site"), ["app.d.ts", "app.js", "app.wasm", "notes.txt"]);
    let script = "const { dotnet } = await import('./site/app.js'); await (await dotnet.create()).runMain();";
    folder.tool("node", &["--input-type=module", "--eval", script]).assert_printed(0, "1 True a; b\n");

    folder.dotnet(&["publish", "app", "-r", "browser-wasm", "-c", "Debug", "-o", "debug"]).succeeded();
    assert_eq!(names_in(&folder, "debug"), ["app.d.ts", "app.js", "app.wasm", "app.wasm.map", "notes.txt"]);
    let map = fs::read_to_string(folder.path("debug/app.wasm.map")).unwrap();
    assert!(map.contains("/app/a.cs\"") && map.contains("new Packaged(1)"), "{map}");

    let mut direct = folder.command(&["run", "app", "--feature", "App.Name=c"]);
    crate::support::run(direct.env("NUGET_PACKAGES", folder.path("packages")), "").assert_printed(0, "1 True c\n");
}

/// The runtime pack is made from the installed framework, laid out as NuGet's is.
#[test]
#[ignore = "packs the whole framework"]
fn other_systems_restore_the_framework() {
    let folder = user();
    folder.write("hello.cs", "Console.WriteLine(6 * 7);").copy("examples/publish", "app");
    let cache = folder.path("cache");
    let run = || {
        crate::support::run(folder.command(&["run", "hello.cs", "--restore-framework"]).env("CILICA_CACHE", &cache), "")
    };
    run().assert_failed(1, &["cannot restore Microsoft.NETCore.App.Runtime.linux-x64", "--framework"]);

    let framework = SDK.framework().unwrap();
    let (source, version) = (framework.folder().display(), framework.folder().file_name().unwrap().display());
    let specification = format!(
        r#"<package><metadata><id>Microsoft.NETCore.App.Runtime.linux-x64</id><version>{version}</version>
        <authors>test</authors><description>test</description></metadata><files>
        <file src="{source}/*.dll" target="runtimes/linux-x64/lib/net10.0" />
        <file src="{source}/*.json" target="runtimes/linux-x64/lib/net10.0" /></files></package>"#
    );
    folder.write("runtime.nuspec", specification).dotnet(&["pack", "runtime.nuspec", "--output", "feed"]).succeeded();
    run().assert_printed(0, "42\n");

    folder.dotnet(&["publish", "app", "-r", "wasi-wasm", "-p:CilicaRestoreFramework=true"]).succeeded();
    let arguments = fs::read_to_string(folder.path("app/obj/Release/net10.0/wasi-wasm/cilica-arguments.txt")).unwrap();
    assert!(arguments.contains("packages/microsoft.netcore.app.runtime.linux-x64/"), "{arguments}");
    folder.cilica(&["run", &format!("{PUBLISHED}/Greeter.wasm")]).assert_printed(0, "Hello, world!\n");
}
