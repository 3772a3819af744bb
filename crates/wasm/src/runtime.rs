//! What the runtime's object offers.

use std::sync::LazyLock;

use crate::link::Library;

pub(crate) fn library() -> &'static Library {
    static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
        let object = include_bytes!("../../../runtime/dist/runtime.o");
        Library::new(&[("runtime.o", object)]).expect("the embedded runtime is a valid object")
    });
    &LIBRARY
}

/// Whether the runtime or the linker defines a function or datum with this name.
pub fn defines(name: &str) -> bool {
    library().find(name).is_some()
}

/// Whether this function, or one that it calls, touches `__stack_pointer` or calls indirectly.
pub fn uses_stack(name: &str) -> bool {
    library().uses_stack(name)
}
