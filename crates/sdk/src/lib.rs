//! Everything that cilica asks of the installed .NET SDK: finding it, turning sources and projects into
//! assemblies, reading their manifests, and compiling the overlay. Knows nothing of WebAssembly.

mod cache;
mod csc;
mod discovery;
pub mod files;
mod framework;
mod manifest;
mod overlay;
mod project;
mod restore;
mod source;

pub use cache::{Cache, Key};
pub use discovery::Sdk;
pub use framework::Framework;
pub use manifest::{application_libraries, application_settings};
pub use overlay::{Overlay, OverlaySource};
pub use project::{build_project, find_project, is_project_file};
pub use restore::restore_framework;
pub use source::{Configuration, Program, compile_source, compile_test_program, runtime_config};

/// The major version of .NET whose class library the overlay patches.
pub const DOTNET_MAJOR: u32 = 10;
