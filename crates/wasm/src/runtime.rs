//! What the runtime's objects offer.

use std::sync::{LazyLock, OnceLock};

use cilica_ir::{Definition, Program};

use crate::Error;
use crate::link::Library;

/// An object's name and bytes.
pub type Object = (&'static str, &'static [u8]);

macro_rules! object {
    ($name:literal) => {
        (concat!($name, ".o"), include_bytes!(concat!("../../../runtime/dist/", $name, ".o")))
    };
}

static CORE: Object = object!("runtime");

/// Large objects, each read only for a program that names a symbol with its prefix.
static OPTIONAL: [(&str, Object); 5] = [
    ("cilica_brotli_", object!("brotli")),
    ("cilica_crypto_", object!("crypto")),
    ("cilica_deflate_", object!("deflate")),
    ("cilica_maths_", object!("maths")),
    ("cilica_text_", object!("text")),
];

/// One bit for each of [`OPTIONAL`].
type Selection = usize;

const EVERY: Selection = (1 << OPTIONAL.len()) - 1;

fn selection_of(name: &str) -> Selection {
    OPTIONAL.iter().position(|(prefix, _)| name.starts_with(prefix)).map_or(0, |index| 1 << index)
}

fn selection_for(program: &Program) -> Selection {
    let foreign = program.definitions.iter().filter(|(_, definition)| matches!(definition, Definition::Runtime { .. }));
    foreign.fold(0, |selection, (symbol, _)| selection | selection_of(&program.names[symbol]))
}

fn selected_objects(selection: Selection) -> Vec<Object> {
    let chosen = OPTIONAL.iter().enumerate().filter(|(index, _)| selection >> index & 1 != 0);
    std::iter::once(CORE).chain(chosen.map(|(_, (_, object))| *object)).collect()
}

fn selected_library(selection: Selection) -> &'static Library {
    static LIBRARIES: LazyLock<[OnceLock<Library>; EVERY + 1]> = LazyLock::new(Default::default);
    LIBRARIES[selection]
        .get_or_init(|| Library::new(&selected_objects(selection)).expect("the embedded runtime's objects are valid"))
}

/// The runtime's objects that this program needs.
pub fn objects(program: &Program) -> Vec<Object> {
    selected_objects(selection_for(program))
}

/// The runtime, the user's objects, and the glue that the program names.
pub(crate) fn library_for(program: &Program) -> Result<&'static Library, Error> {
    let library = selected_library(selection_for(program));
    let foreign = program.definitions.iter().filter(|(_, definition)| matches!(definition, Definition::Runtime { .. }));
    let names = foreign.map(|(symbol, _)| program.names[symbol].as_str());
    let missing: Vec<&str> = names.filter(|name| library.find(name).is_none()).collect();
    if missing.is_empty() && program.objects.is_empty() {
        return Ok(library);
    }
    let all = [objects(program), program.objects.clone()].concat();
    Ok(Box::leak(Box::new(Library::with_glue(&all, &missing, program.debug.is_some())?)))
}

/// The part of the C library that the runtime has: the allocator and the maths.
pub(crate) fn c_functions() -> impl Iterator<Item = &'static str> {
    selected_library(0).global_names().filter(|name| !name.starts_with('_') && !name.starts_with("cilica_"))
}

/// Every object, for checks that cannot afford a walk over the program each.
pub(crate) fn library() -> &'static Library {
    selected_library(EVERY)
}

/// Whether the runtime or the linker defines a function or datum with this name.
pub fn defines(name: &str) -> bool {
    selected_library(selection_of(name)).find(name).is_some()
}

/// Whether this function, or one that it calls, touches `__stack_pointer` or calls indirectly.
pub fn uses_stack(name: &str) -> bool {
    selection_of(name) != 0 || selected_library(0).uses_stack(name)
}
