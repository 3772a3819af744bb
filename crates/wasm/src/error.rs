//! Why a module could not be built.

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot emit `{name}`: {problem}")]
    Function { name: String, problem: String },
    #[error("`{user}` uses `{name}`, which nothing defines; give --link the object or the library that does")]
    Undefined { name: String, user: String },
    #[error("`{user}` uses `{name}` as {used}, but it is {defined}")]
    Mismatch { name: String, user: String, used: String, defined: String },
    #[error("`{0}` is defined or exported twice; rename one")]
    Duplicate(String),
    #[error("cannot link the object `{name}`: {problem}")]
    Object { name: String, problem: String },
    #[error("the stack and the static data need {0} bytes, more than a memory holds; choose a smaller stack")]
    MemoryTooLarge(u64),
    #[error("{0}")]
    Dwarf(String),
}
