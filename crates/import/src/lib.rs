//! Turns methods into IR: their IL, the intrinsics that stand in for IL, and the stubs that the compiler makes.
//!
//! The IR knows nothing of sharing. Code is imported for one instantiation, exact or open, and names other
//! instantiations as they are; binding later turns each open symbol into a dictionary lookup. So a body can be
//! inlined anywhere, and is exact when its caller is.

mod debug;
mod emit;
mod il;
pub mod interop;
mod intrinsics;
mod native;
mod preinit;
mod program;
mod stubs;

use cilica_ir::Function;
use cilica_types::{Error, ErrorKind, Result};

pub use native::layout::NativeLayout;
pub use native::marshalling::Bridge;
pub use preinit::Frozen;
pub use program::{
    Binding, Code, Context, ContextSource, Debugging, EntryPoint, Frontend, Helper, Item, Options, Role, Selector,
    Text, Traces, TypeRole, Variable, type_data,
};

use crate::emit::Emitter;

pub struct Imported {
    pub function: Function,
    /// Why the function, or some path through it, only throws.
    pub problems: Vec<Error>,
}

impl Frontend {
    /// Fails only if the build cannot go on. Code that cannot be compiled throws when it is run.
    pub fn import(&'static self, code: Code) -> Result<Imported> {
        let mut imported = self.import_as_written(code)?;
        self.drop_finished_initializers(&mut imported.function);
        Ok(imported)
    }

    /// With a check for every static constructor, even one that runs at build time.
    fn import_as_written(&'static self, code: Code) -> Result<Imported> {
        let mut hints = il::Hints::default();
        loop {
            match Emitter::build(self, code, |emitter, args| stubs::body(emitter, code, args, &mut hints)) {
                _ if hints.take_change() => {}
                Err(error) if error.kind != ErrorKind::Fatal => {
                    // Without a signature there is no function that could throw.
                    let unusable = |error| ErrorKind::Fatal.because(format!("{code} cannot be compiled: {error}"));
                    return Emitter::build(self, code, |emitter, _| emitter.fail(error)).map_err(unusable);
                }
                result => return result,
            }
        }
    }
}
