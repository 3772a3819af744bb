use std::fmt::Display;

/// Why an assembly could not be read. The text does not name the file; the caller adds that.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub String);

pub type Result<T> = std::result::Result<T, Error>;

const DAMAGED: &str = "damaged assembly";

impl Error {
    /// The same fault, where it lies in a PDB.
    pub(crate) fn in_pdb(self) -> Self {
        Self(self.0.replacen(DAMAGED, "damaged PDB", 1))
    }
}

#[cold]
pub(crate) fn damaged(detail: impl Display) -> Error {
    Error(format!("{DAMAGED}: {detail}; rebuild or reinstall it"))
}
