use std::fmt::Display;

/// Why an assembly could not be read. The text does not name the file; the caller adds that.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub String);

pub type Result<T> = std::result::Result<T, Error>;

#[cold]
pub(crate) fn damaged(detail: impl Display) -> Error {
    Error(format!("damaged assembly: {detail}; rebuild or reinstall it"))
}
