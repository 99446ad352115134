use std::io;
use std::path::{Path, PathBuf};

/// Why a file or folder cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system cannot read or write it.
    #[error("{}", .0.display())]
    Io(PathBuf, #[source] io::Error),
    /// It is damaged, in use or belongs to other work, as the text says.
    #[error("{}: {}", .0.display(), .1)]
    Refused(PathBuf, String),
}

impl Error {
    /// Adds a path to an I/O error, for `map_err`.
    pub fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io(path.into(), cause)
    }

    /// Refuses a path for a reason that reads well after its name.
    pub fn refused(path: &Path, why: impl Into<String>) -> Self {
        Self::Refused(path.into(), why.into())
    }
}
