//! The commands by which a change to the compiler is judged: `why`, `replay` and `bisect`.

use crate::Folder;

/// Its output changes when the object in `Measured` moves to the stack, which makes that a harmless "miscompile".
const OBSERVES_ALLOCATION: &str = r#"
using System;
using System.Runtime.CompilerServices;
static class App
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Measured(int x) { var box = new Box { Value = x }; return box.Value + box.Value; }
    class Box { public int Value; }
    static void Main(string[] args)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 100000; i++) Measured(i);
        Console.WriteLine(args.Length > 0 && GC.GetAllocatedBytesForCurrentThread() - before > 100000);
    }
}"#;

#[test]
fn why_gives_the_chain_back_to_a_root() {
    let folder = Folder::new();
    let outcome = folder.write_app(OBSERVES_ALLOCATION).cilica(&["why", "app.dll", "App.Measured", "-O0"]);
    let chain = "[app]App::Measured(System.Int32)\n  is called by [app]App::Main(System.String[])\n";
    assert!(outcome.stdout.starts_with(chain) && outcome.stdout.ends_with("  is a root\n"), "{outcome:?}");
    folder.cilica(&["why", "app.dll", "App.Absent"]).assert_failed(1, &["keeps no method or type", "App.Absent"]);
}

#[test]
fn replay_accounts_for_every_method_of_an_assembly() {
    let folder = Folder::new();
    let outcome = folder.write_app(OBSERVES_ALLOCATION).cilica(&["replay", "System.Linq", "--program", "app.dll"]);
    assert_eq!(outcome.code, 0, "{outcome:?}");
    let (library, program) = outcome.stdout.split_once("app: 0 failures\n").expect(&outcome.stdout);
    let numbers = |text: &str, phrase: &str| -> Vec<usize> {
        let words = text.lines().filter(|line| line.contains(phrase)).flat_map(str::split_whitespace);
        words.filter_map(|word| word.parse().ok()).collect()
    };
    let [compiled, all] = numbers(library, "methods compiled")[..] else { panic!("{library}") };
    assert_eq!(compiled + numbers(library, "skipped: ").iter().sum::<usize>(), all, "{library}");
    assert!(compiled * 10 > all * 9 && numbers(library, "verified")[0] > compiled, "{library}");
    assert!(numbers(program, "verified")[0] > 10 && program.contains("methods per second"), "{program}");
    folder.cilica(&["replay", "System.Absent"]).assert_failed(1, &["no assembly System.Absent", "--program"]);
}

#[test]
fn replay_accepts_the_factories_of_structs_and_calls_through_native_pointers() {
    let source = r#"
using System;
struct Point { public double X, Y; }
class Holder<T> { public T Value; }
static unsafe class App
{
    static T New<T>() where T : new() => new T();
    static void Main(string[] args)
    {
        Console.WriteLine(New<object>());
        Console.WriteLine(Activator.CreateInstance(typeof(Holder<>).MakeGenericType(typeof(Point))));
        Console.WriteLine(((delegate* unmanaged<int, int>)(nint)args.Length)(1));
    }
}"#;
    let outcome = Folder::new().write_app(source).cilica(&["replay", "--program", "app.dll", "-O0"]);
    assert!(outcome.code == 0 && outcome.stdout.starts_with("app: 0 failures"), "{outcome:?}");
}

#[test]
fn bisect_names_the_method_and_the_pass() {
    let folder = Folder::new();
    let outcome = folder.write_app(OBSERVES_ALLOCATION).cilica(&["bisect", "app.dll", "-Os", "--", "observe"]);
    let verdict = "method: [app]App::Measured(System.Int32)\npass:   stack-allocate\n";
    assert!(outcome.code == 0 && outcome.stdout.starts_with(verdict), "{outcome:?}");
    folder.cilica(&["bisect", "app.dll", "-Os"]).assert_failed(1, &["behaves the same"]);
    folder.cilica(&["bisect", "app.dll", "-O0"]).assert_failed(1, &["-O2 or -Os"]);
}
