//! Where the class library cannot be compared with `dotnet`: the sandbox, standard input and what gets linked.

use std::fs;

use crate::{Folder, support};

/// Builds `app.wasm`, and gives its bytes.
fn build(folder: &Folder, source: &str) -> Vec<u8> {
    folder.write_app(source).cilica(&["build", "app.dll", "-Os", "-o", "app.wasm"]).assert_printed(0, "");
    fs::read(folder.path("app.wasm")).unwrap()
}

fn links(module: &[u8], name: &str) -> bool {
    module.windows(name.len()).any(|window| window == name.as_bytes())
}

#[test]
fn a_program_sees_only_the_folders_that_it_is_given() {
    let folder = Folder::new();
    let module = build(
        &folder,
        r#"using System; using System.IO;
        Console.WriteLine(Environment.CurrentDirectory + " " + Path.GetTempPath());
        while (Console.ReadLine() is { } path)
            try { Console.WriteLine(File.ReadAllText(path)); }
            catch (UnauthorizedAccessException e) when (e.Message.Contains("--dir")) { Console.WriteLine("refused"); }
            catch (IOException) { Console.WriteLine("absent"); }"#,
    );
    assert!(!links(&module, "cilica_text_") && !links(&module, "cilica_deflate_") && !links(&module, "cilica_crypto_"));
    folder.write("home/note", "home").write("home/sub/note", "sub").write("other/note", "other").write("note", "top");

    let paths = "note\r\nsub/note\n../note\n../other/note\n/note\n/data/note";
    for (options, expected) in [
        (&[][..], "/cwd /tmp/ refused refused refused refused refused refused"),
        (&["--dir", "."], "/cwd /cwd/ home sub refused refused refused refused"),
        (&["--dir", "sub", "--dir", "../other"], "/cwd /tmp/ refused sub refused other refused refused"),
        (&["--dir", ".::/", "--dir", "../other::/data"], "/ /tmp/ home sub home absent home other"),
    ] {
        let mut wasmtime = support::cilica();
        wasmtime.arg("run");
        for mut command in [wasmtime, support::node()] {
            let outcome =
                support::run(command.current_dir(folder.path("home")).args(options).arg("../app.wasm"), paths);
            assert_eq!(outcome.stdout.trim().replace('\n', " "), expected, "{command:?}: {}", outcome.stderr);
        }
    }
}

/// The expected forms are examples from Unicode's annex 15. Invariant `dotnet` leaves the text as it is.
#[test]
fn text_is_normalised() {
    let folder = Folder::new();
    let module = build(
        &folder,
        r#"using System; using System.Text;
        foreach (var form in new[] { NormalizationForm.FormC, NormalizationForm.FormD, NormalizationForm.FormKC, NormalizationForm.FormKD })
        {
            const string Text = "\u1e9b\u0323";
            var exact = new char[Text.GetNormalizedLength(form)];
            Console.WriteLine($"{Text.Normalize(form)} {Text.IsNormalized(form)} {Text.TryNormalize(exact, out int n, form)} {n}");
        }
        Console.WriteLine(new string('\uac01', 1000).Normalize(NormalizationForm.FormD).Length);
        try { "\ud800".Normalize(); } catch (ArgumentException) { Console.WriteLine("invalid"); }"#,
    );
    assert!(links(&module, "cilica_text_normalize") && !links(&module, "Europe/Berlin"));
    let expected = "\u{1e9b}\u{323} True True 2\n\u{17f}\u{323}\u{307} False True 3\n\
        \u{1e69} False True 1\ns\u{323}\u{307} False True 3\n3000\ninvalid\n";
    support::run(support::node().arg(folder.path("app.wasm")), "").assert_printed(0, expected);
}

#[test]
fn the_audit_knows_every_call() {
    let outcome = Folder::new().cilica(&["audit"]);
    let unknown: Vec<_> = outcome.stdout.lines().filter(|line| line.contains("UNKNOWN")).collect();
    assert_eq!((outcome.code, unknown), (0, Vec::new()), "{}", outcome.stderr);
    for line in [
        "System.Private.CoreLib\tSystemNative_Open\timplemented",
        "System.Formats.Tar\tSystemNative_LStat\timplemented",
        "System.Private.CoreLib\tGlobalizationNative_CompareString\tnot reachable",
        "System.Net.Sockets\tSystemNative_Connect\tunsupported: WASI preview 1 has no sockets",
    ] {
        assert!(outcome.stdout.lines().any(|own| own.starts_with(line)), "the audit lacks {line}");
    }
}
