//! Steps that replace one kind of instruction by simpler ones.

mod allocation;
mod barriers;
mod calls;
mod checks;
mod copies;

pub use allocation::allocations;
pub use barriers::{CARD_BYTES, barriers};
pub use calls::calls;
pub use checks::checks;
pub use copies::{copies, scalar_copies};

use cilica_ir::{Builder, Signature, Ty};

use crate::Options;

/// Whether code at the cursor should be short rather than fast.
fn prefers_size(builder: &Builder, options: &Options) -> bool {
    !options.optimize || options.for_size || builder.function.blocks[builder.block].cold
}

/// The signature of a helper that takes two words.
fn binary_helper(results: &[Ty]) -> Signature {
    Signature { params: [Ty::I32; 2][..].into(), results: results.into() }
}
