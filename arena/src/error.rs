use std::{
    io,
    path::{Path, PathBuf},
};

use outflank_store::Error as StoreError;

use crate::text::printable;

/// Why a match cannot begin or go on. A fault within a game is no error, but a forfeit.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting makes no sense.
    #[error("{0}")]
    Setting(String),
    /// An engine did not start, or cannot play these openings.
    #[error("cannot start engine `{}`: {}", printable(engine), printable(why))]
    Start {
        /// The engine's name.
        engine: String,
        /// What went wrong.
        why: String,
    },
    /// An [`ExternalEngine`](crate::ExternalEngine) crashed, hung or answered with no legal move.
    #[error("engine `{}` gave no move: {}", printable(engine), printable(why))]
    NoMove {
        /// The engine's name.
        engine: String,
        /// What went wrong.
        why: String,
    },
    /// The match folder is damaged, in use, or belongs to another match.
    #[error("{}: {why}", path.display())]
    Folder {
        /// The folder, or the file in it.
        path: PathBuf,
        /// What is wrong with it.
        why: String,
    },
    /// A file cannot be read or written.
    #[error("cannot use {}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { path: path.into(), source }
    }

    pub(crate) fn folder(path: &Path, why: impl Into<String>) -> Self {
        Self::Folder { path: path.into(), why: why.into() }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Io(path, source) => Self::Io { path, source },
            StoreError::Refused(path, why) => Self::Folder { path, why },
        }
    }
}

/// Refuses a setting unless it is `valid`.
pub(crate) fn require(valid: bool, objection: &str) -> Result<(), Error> {
    if valid { Ok(()) } else { Err(Error::Setting(objection.into())) }
}
