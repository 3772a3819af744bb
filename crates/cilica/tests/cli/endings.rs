//! A program that cannot go on says why, and one that runs out of memory can go on.

use crate::Folder;
use crate::support::{self, Outcome};

fn built(options: &[&str]) -> Folder {
    let folder = Folder::new();
    folder.write_app(include_str!("sources/endings.cs"));
    support::run(folder.command(&["build", "app.dll", "-o", "app.wasm"]).args(options), "").assert_printed(0, "");
    folder
}

fn on_both_engines(folder: &Folder, case: &str) -> [Outcome; 2] {
    let node = support::run(support::node().arg(folder.path("app.wasm")).arg(case), "");
    [folder.cilica(&["run", "app.wasm", "--", case]), node]
}

#[test]
fn each_ending_is_named() {
    let folder = built(&[]);
    for (case, phrases) in [
        ("plain recursion", &["Stack overflow"][..]),
        ("framed recursion", &["Stack overflow", "Framed"]),
        ("huge frames", &["Stack overflow"]),
        ("huge stackalloc", &["Stack overflow"]),
        ("unhandled", &["Unhandled exception. System.FormatException: bad\n   at [app]Culprit::Fail()\n"]),
        ("nothing left", &["Deadlock.", "no queued work or timer"]),
        ("lock", &["Deadlock.", "owner of this lock"]),
        ("buried", &["Deadlock.", "Use await"]),
    ] {
        on_both_engines(&folder, case).iter().for_each(|outcome| outcome.assert_failed(134, phrases));
    }
    // The first keeps over 3 GB, of which it touches little.
    for (case, text) in [("exhaust", "True True\n1073741824\n"), ("exhaust small", "recovered True\n")] {
        on_both_engines(&folder, case).iter().for_each(|outcome| outcome.assert_printed(0, text));
    }
}

#[test]
fn a_printed_exception_names_its_methods_unless_stripped() {
    let frames = "   at Culprit.Fail()\n   at Program.<Main>$(String[] args)\n";
    for (options, frames) in [(&[][..], frames), (&["--strip"], "")] {
        let folder = built(options);
        let outcome = support::run(support::node().arg(folder.path("app.wasm")).arg("trace"), "");
        outcome.assert_printed(0, &format!("System.FormatException: bad\n{frames}"));
    }
}

#[test]
#[ignore = "waits for 30 seconds"]
fn a_waiter_under_an_endless_sleeper_is_reported() {
    built(&[])
        .cilica(&["run", "app.wasm", "--", "buried under a sleeper"])
        .assert_failed(134, &["Deadlock.", "Use await"]);
}
