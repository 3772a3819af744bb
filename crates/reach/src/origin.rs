//! Whose code an assembly is, which sets how much is kept for reflection and spent on speed.

use cilica_import::Frontend;
use cilica_types::Assembly;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    /// The main assembly, and any other that has no strong name.
    Own,
    Library,
    Framework,
}

pub(crate) fn origin(front: &Frontend, assembly: Assembly) -> Origin {
    if assembly.is_framework || front.is_overlay(assembly) {
        Origin::Framework
    } else if front.main_assembly() == Some(assembly)
        || assembly.image.assembly_public_key().is_ok_and(<[u8]>::is_empty)
    {
        Origin::Own
    } else {
        Origin::Library
    }
}
