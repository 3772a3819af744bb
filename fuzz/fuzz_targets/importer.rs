//! Lays out every type and imports every method of a damaged assembly, against the real class library.
//! Whatever is imported must be valid IR, since the later phases rely on that.
#![no_main]

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::LazyLock;

use cilica_cil::{Image, Primitive};
use cilica_import::{Code, Frontend, Item, Options};
use cilica_ir::Op;
use cilica_types::{Assembly, Method, Result, Sources, Type, TypeDef, Types, Universe};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

/// Instantiations can go on for long, and the later ones show nothing new.
const MOST_IMPORTS: usize = 300;

/// Loaded once. It keeps every input's types, so the fuzzer must fork.
static FRONT: LazyLock<&'static Frontend> = LazyLock::new(|| {
    let path = |name| PathBuf::from(std::env::var_os(name).unwrap_or_else(|| panic!("set {name}; see docs/limits.md")));
    let universe = Universe::new(Sources { framework: path("FUZZ_FRAMEWORK"), ..Sources::default() }).unwrap();
    let overlay = [("System.Private.CoreLib".to_owned(), path("FUZZ_OVERLAY"))];
    Frontend::new(universe, &overlay, None, Options { write_barriers: true, ..Options::default() }).unwrap()
});

fuzz_target!(|bytes: &[u8]| {
    let image = Image::from_bytes(bytes.to_vec()).ok();
    if let Some(assembly) = image.and_then(|image| FRONT.universe.adopt(image).ok()) {
        import_all(assembly);
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    cilica_fuzz::mutate_in_place(&mut data[..size.min(max_size)], seed)
});

fn import_all(assembly: Assembly) {
    let mut queue = Vec::new();
    for def in assembly.type_defs().flatten() {
        for argument in [Primitive::I8, Primitive::Object].map(|primitive| FRONT.primitive(primitive)) {
            _ = visit_type(def, argument, &mut queue);
        }
    }
    let mut seen = HashSet::new();
    while let Some(code) = queue.pop().filter(|_| seen.len() < MOST_IMPORTS) {
        let Some(Ok(imported)) = seen.insert(code).then(|| FRONT.import(code)) else { continue };
        if let Err(message) = cilica_ir::verify(&imported.function) {
            panic!("{code}: {message}\n{}", imported.function);
        }
        for value in imported.function.values.values() {
            if let Op::Symbol(symbol, _) = value.op
                && let Item::Code(named) | Item::Pointer(named) = FRONT.item(symbol)
                && named.owner().def().is_some_and(|def| def.assembly == assembly)
            {
                queue.push(named.open_form());
            }
        }
    }
}

fn visit_type(def: TypeDef, argument: Type, queue: &mut Vec<Code>) -> Result<()> {
    let ty = def.instantiate(&vec![argument; def.arity()]).open_form().load()?;
    _ = (ty.layout(), ty.to_string());
    for method in def.methods().flatten() {
        let Ok(signature) = method.signature() else { continue };
        let args = Types::new(FRONT.universe, &vec![argument; signature.generic_count.min(64) as usize]);
        let method = Method::new(method, ty, args);
        if method.def.is_virtual() {
            _ = ty.resolve(method);
        }
        queue.push(Code::body(method).open_form());
    }
    Ok(())
}
