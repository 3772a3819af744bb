//! Why a type, a member or a method's body cannot be used.

pub type Result<T> = std::result::Result<T, Error>;

/// Except for `Fatal`, each names the exception that the affected method throws when it is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The build cannot go on.
    Fatal,
    TypeLoad,
    MissingMethod,
    MissingField,
    InvalidProgram,
    InvalidOperation,
    BadImageFormat,
    EntryPointNotFound,
    Unsupported,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub kind: ErrorKind,
    pub message: Box<str>,
}

impl ErrorKind {
    pub fn because(self, message: impl Into<Box<str>>) -> Error {
        Error { kind: self, message: message.into() }
    }
}

impl From<cilica_cil::Error> for Error {
    fn from(error: cilica_cil::Error) -> Self {
        ErrorKind::InvalidProgram.because(error.to_string())
    }
}
