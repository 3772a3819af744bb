//! Programs far larger than people write. `CILICA_SCALE=10` gives the methods the sizes of `docs/limits.md`.

use crate::Folder;
use crate::support;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect::<Vec<_>>().join("\n")
}

/// A statement takes about twelve instructions.
fn long(size: usize) -> String {
    let statement = |i| match i % 4 {
        0 => format!("x = x * {i} + (y ^ {i}); y += x >> 3;"),
        1 => format!("if ((x & {}) == 0) y += Note(x) + {i};", 1 << (i % 7)),
        2 => format!("cells[x & 15] += y + {i};"),
        _ => "fresh = new int[(y & 3) + 1]; x += fresh.Length;".to_owned(),
    };
    format!("int y = 1; int[] cells = new int[16], fresh; {} x += y + cells[3];", lines(size * 10 / 12, statement))
}

/// All are live at once, across branches and allocations.
fn locals(size: usize) -> String {
    let declare = |i| match i % 2 {
        0 => format!("string v{i} = x > {} ? \"a\" : new string('b', 2);", i % 100),
        _ => format!("int v{i} = Note(x + {i});"),
    };
    lines(size, declare) + &lines(size, |i| format!("x = x * 3 + v{i}{};", [".Length", ""][i % 2]))
}

fn cases(size: usize) -> String {
    let case = |i| match i % 2 {
        0 => format!("case {i}: x ^= {i}; y += x; break;"),
        _ => format!("case {i}: y = y * 3 + Note({i}); break;"),
    };
    let (count, cases) = (size + 5, lines(size, case));
    format!("int y = 0; for (int i = 0; i < {size}; i++) switch ((i * 7 + x) % {count}) {{ {cases} }} x = y;")
}

fn regions(size: usize) -> String {
    let close = |i| match i % 3 {
        0 => format!("}} finally {{ x += Note({i}); }}"),
        1 => format!("}} catch (ArgumentException) {{ x += {i}; }}"),
        _ => format!("}} catch (Exception) when (Note(x) == {i}) {{ x--; }}"),
    };
    let (opened, closed) = (lines(size / 10, |i| format!("try {{ x += Note({i});")), lines(size / 10, close));
    format!("try {{ {opened} if (x != 0) throw new FormatException(); {closed} }} catch (Exception) {{ x++; }}")
}

#[test]
fn large_methods_build_and_run() {
    let size = 1000 * std::env::var("CILICA_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let bodies = [long(size), locals(size), cases(size), regions(size)];
    let calls = lines(bodies.len(), |i| format!("Console.WriteLine(M{i}(3)); Console.WriteLine(M{i}(77));"));
    let methods = lines(bodies.len(), |i| format!("static int M{i}(int x) {{ {} return x; }}", bodies[i]));
    let folder = Folder::new();
    folder.write_app(&format!(
        "using System; using System.Runtime.CompilerServices;
        static class Program {{
            static int s_sum;
            [MethodImpl(MethodImplOptions.NoInlining)]
            static int Note(int x) => x == 123456789 ? throw new Exception() : s_sum += x;
            static void Main() {{ {calls} }}
            {methods}
        }}"
    ));
    let expected = folder.on_dotnet();
    for level in ["-O0", "-O2", "-Os"] {
        support::run(&mut folder.capped(&["build", "app.dll", "-o", "app.wasm", level]), "").assert_printed(0, "");
        support::run(support::node().arg(folder.path("app.wasm")), "").assert_printed(0, &expected);
        folder.cilica(&["run", "app.wasm"]).assert_printed(0, &expected);
    }
}

/// Each of 200 guessed classes would need the virtual method over each of 200 guessed types.
#[test]
fn guesses_that_multiply_are_cut_back() {
    let enums = lines(200, |i| format!("enum E{i} {{ }}"));
    let properties = lines(200, |i| format!("public E{i} P{i} {{ get; set; }}"));
    let folder = Folder::new();
    folder.write_app(&format!(
        "using System;
        {enums}
        class Data {{ public int First {{ get; set; }} {properties} }}
        interface IPair {{ string With<U>(); }}
        class Pair<T> : IPair {{ public string With<U>() => typeof(T).Name + typeof(U).Name; }}
        static class Program {{
            public static string Use<U>(IPair pair) => pair.With<U>();
            static void Main() {{
                Type first = typeof(Data).GetProperties()[0].PropertyType;
                object pair = Activator.CreateInstance(typeof(Pair<>).MakeGenericType(first));
                Console.WriteLine(typeof(Program).GetMethod(\"Use\").MakeGenericMethod(first).Invoke(null, [pair]));
            }}
        }}"
    ));
    folder.cilica(&["build", "app.dll", "-o", "app.wasm", "-O0"]).assert_printed(0, "");
    support::run(support::node().arg(folder.path("app.wasm")), "").assert_printed(0, &folder.on_dotnet());
}
