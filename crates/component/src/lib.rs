//! Wraps a core module as a WASI 0.2 component, and runs one. See `docs/components.md`.
//!
//! It is a crate of its own because wasmtime's generic bindings are slow to compile. The command's tests cover it.

mod host;
mod wrap;

pub use host::{Host, run_command};
pub use wrap::{World, wrap};

pub fn is_component(bytes: &[u8]) -> bool {
    wasmparser::Parser::is_component(bytes)
}
