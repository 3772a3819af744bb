//! Discovery, manifests, the cache and the C# compiler. The command's own tests cover the error messages.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use cilica_sdk::{Cache, Key, OverlaySource, Sdk, files};

fn write(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    files::write_atomically(&folder.join(name), bytes.as_ref()).unwrap();
}

fn shared_cache() -> Cache {
    Cache::at(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache")).unwrap()
}

#[test]
fn the_newest_supported_sdk_of_the_first_root_is_chosen() {
    let folder = tempfile::tempdir().unwrap();
    for sdk in
        ["a/sdk/9.0.100", "b/sdk/10.0.99", "b/sdk/10.0.100", "b/sdk/10.0.100-rc.2", "b/sdk/11.0.1", "c/sdk/10.1.0"]
    {
        write(folder.path(), &format!("{sdk}/Roslyn/bincore/csc.dll"), "");
    }
    fs::create_dir(folder.path().join("b/sdk/10.0.500")).unwrap();
    let find = |roots: &[&str]| Sdk::find_in(roots.iter().map(|root| folder.path().join(root)));
    assert_eq!(find(&["absent", "a", "b", "c"]).unwrap().folder(), folder.path().join("b/sdk/10.0.100"));
    let error = find(&["absent", "a"]).unwrap_err().to_string();
    assert!(error.contains("no .NET 10 SDK") && error.contains("absent") && error.contains("9.0.100"), "{error}");
}

#[test]
fn manifests_may_have_a_byte_order_mark_and_comments() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let config = r#"{"runtimeOptions": {"rollForward": "LatestMajor", // as a tool ships
        "framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"}}}"#;
    let dependencies = r#"{"runtimeTarget": {"name": ".NETCoreApp,Version=v8.0"},
        "targets": {".NETCoreApp,Version=v8.0": {
            "my.app/1": {"runtime": {"my.app.dll": {}}},
            "Used/1": {"runtime": {"lib/net8.0/Used.dll": {}, "lib/net8.0/Absent.dll": {}}},
            "Pack/8": {"runtime": {"System.Linq.dll": {}}}}},
        "libraries": {"Pack/8": {"type": "runtimepack"}}}"#;
    write(folder, "my.app.runtimeconfig.json", format!("\u{feff}{}", config.replace('\n', "\r\n")));
    write(folder, "my.app.deps.json", format!("\u{feff}{dependencies}"));
    ["my.app.dll", "Used.dll", "System.Linq.dll"].iter().for_each(|name| write(folder, name, ""));
    assert_eq!(cilica_sdk::application_libraries(&folder.join("my.app.dll")).unwrap(), [folder.join("Used.dll")]);
}

#[test]
fn a_cache_entry_is_filled_once_and_never_in_part() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, key) = (Cache::at(folder.path()).unwrap(), Key::default().with("input"));
    let failed = cache.entry("kind", &key, |entry| {
        write(entry, "file", "part");
        anyhow::bail!("interrupted")
    });
    assert!(failed.is_err());

    let fills = AtomicUsize::new(0);
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                let entry = cache.entry("kind", &key, |entry| {
                    fills.fetch_add(1, Ordering::Relaxed);
                    Ok(fs::write(entry.join("file"), "whole")?)
                });
                assert_eq!(fs::read(entry.unwrap().join("file")).unwrap(), b"whole");
            });
        }
    });
    assert_eq!(fills.into_inner(), 1);
}

#[test]
fn sources_compile_in_any_unicode_encoding_with_generators_and_implicit_usings() {
    let source = "\u{feff}using System.Text.RegularExpressions;\r\n\
        Console.Write(Words.Pattern().Matches(\"née à\").Last());\r\n\
        partial class Words { [GeneratedRegex(\"\\\\w+\")] public static partial Regex Pattern(); }\r\n";
    let utf16: Vec<_> = source.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (sdk, folder) = (Sdk::find().unwrap(), tempfile::tempdir().unwrap());
    let cache = Cache::at(&folder.path().join("cache, é")).unwrap();
    for (name, bytes) in [("my words, é.v1.cs", source.as_bytes()), ("-wide.cs", &utf16)] {
        write(folder.path(), name, bytes);
        let program =
            cilica_sdk::compile_source(&sdk, &cache, &folder.path().join(name), cilica_sdk::Configuration::Release)
                .unwrap();
        assert_eq!(program.warnings, "");
        let output = sdk.dotnet().arg(program.assembly).env("LC_ALL", "C.UTF-8").output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout), "à", "{output:?}");
    }
}

#[test]
fn the_overlay_compiles_without_warnings() {
    let sdk = Sdk::find().unwrap();
    let overlays = OverlaySource::from_environment().unwrap().compile(&sdk, &sdk.framework().unwrap(), &shared_cache());
    for overlay in overlays.unwrap_or_else(|error| panic!("{error:#}")) {
        assert_eq!(overlay.warnings().unwrap(), "", "in the overlay for {}", overlay.target);
    }
}

#[test]
fn an_overlay_sees_private_members_and_is_rebuilt_only_when_it_must_be() {
    let (sdk, folder) = (Sdk::find().unwrap(), tempfile::tempdir().unwrap());
    let (source, cache) = (folder.path().join("source"), Cache::at(&folder.path().join("cache")).unwrap());
    let console = "extern alias Target; class User { object Get() => Target::System.Console.s_out ?? Core.Make(); }";
    write(&source, "System.Console/Deep/User.cs", console);
    let [before, after] = [1, 2].map(|length| {
        let core =
            format!("public class Core {{ public static object Make() => string.FastAllocateString({length}); }}");
        write(&source, "System.Private.CoreLib/Core.cs", core);
        OverlaySource::read(&source).unwrap().compile(&sdk, &sdk.framework().unwrap(), &cache).unwrap()
    });
    assert!(after[1].assembly.ends_with("Cilica.Overlay.System.Console.dll"));
    assert_ne!(before[0].assembly, after[0].assembly);
    assert_eq!(before[1].assembly, after[1].assembly);
}
