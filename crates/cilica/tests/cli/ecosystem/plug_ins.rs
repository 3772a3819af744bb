//! Libraries as plain modules.

use wasmtime::{Caller, Instance, Linker, Module, Store};

use super::engine;
use crate::Folder;

fn build(folder: &Folder, source: &str) -> Module {
    folder.cilica(&["build", source, "-o", "out.wasm"]).assert_printed(0, "");
    Module::from_file(&engine(), folder.path("out.wasm")).unwrap()
}

fn imports(module: &Module) -> Vec<String> {
    module.imports().map(|import| format!("{}.{}", import.module(), import.name())).collect()
}

#[test]
fn the_example_runs_on_node_and_wasmtime() {
    let folder = Folder::new();
    let module = build(folder.copy("examples/plug-in", "."), "words.cs");
    assert_eq!(imports(&module), ["host.repeated"]);
    folder.tool("node", &["host.mjs", "out.wasm"]).assert_printed(0, "to: 2\nbe: 2\n4 distinct words\n");

    let (mut linker, mut store) = (Linker::new(module.engine()), Store::new(module.engine(), Vec::new()));
    let repeated = |mut caller: Caller<Vec<(u32, u32)>>, _: u32, length, count| caller.data_mut().push((length, count));
    let instance = linker.func_wrap("host", "repeated", repeated).unwrap().instantiate(&mut store, &module).unwrap();
    let address = instance.get_typed_func::<u32, u32>(&mut store, "allocate").unwrap().call(&mut store, 9).unwrap();
    instance.get_memory(&mut store, "memory").unwrap().write(&mut store, address as usize, b"aaa b aaa").unwrap();
    let count = instance.get_typed_func::<(u32, u32), u32>(&mut store, "count").unwrap();
    assert_eq!((count.call(&mut store, (address, 9)).unwrap(), &store.data()[..]), (2, &[(3, 2)][..]));
}

#[test]
fn only_input_and_output_bring_imports() {
    let folder = Folder::new();
    let library = |statement| {
        format!(
            r#"static class Library {{
                static int s_base;
                [System.Runtime.CompilerServices.ModuleInitializer] internal static void Start() => s_base = 100;
                [System.Runtime.InteropServices.UnmanagedCallersOnly(EntryPoint = "digits")]
                static int Digits(int x) {{ {statement}; return $"{{s_base / x:F1}}".Distinct().Count(); }}
            }}"#
        )
    };
    let quiet = build(folder.write("quiet.cs", library("HashCode.Combine(x)")), "quiet.cs");
    assert_eq!(imports(&quiet), [""; 0]);
    let mut store = Store::new(quiet.engine(), ());
    let digits =
        Instance::new(&mut store, &quiet, &[]).unwrap().get_typed_func::<i32, i32>(&mut store, "digits").unwrap();
    assert_eq!(digits.call(&mut store, 4).unwrap(), 4);
    assert!(digits.call(&mut store, 0).unwrap_err().is::<wasmtime::Trap>());

    let loud = build(folder.write("loud.cs", library("Console.WriteLine(x)")), "loud.cs");
    assert!(imports(&loud).iter().all(|name| name.starts_with("wasi_snapshot_preview1.")), "{:?}", imports(&loud));
    assert!(imports(&loud).contains(&"wasi_snapshot_preview1.fd_write".into()));
}
