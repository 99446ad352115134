use std::{io, path::Path, path::PathBuf};

use outflank_engine::EngineError;
use outflank_store as store;

/// Why work cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An engine cannot be made, or a search has failed.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// The system refused to start threads.
    #[error("cannot start threads")]
    Threads(#[source] io::Error),
    /// A file or folder cannot be read or written.
    #[error("{}", .0.display())]
    Io(PathBuf, #[source] io::Error),
    /// A file or folder is damaged, in use or of other work, as the text says.
    #[error("{}: {}", .0.display(), .1)]
    Refused(PathBuf, String),
    /// An opening book cannot be opened.
    #[error("{}", .0.display())]
    Book(PathBuf, #[source] outflank_book::Error),
    /// A shard has nothing to work on, because the whole input has no position.
    #[error("the input cannot be read, or has no position")]
    NoPosition,
    /// The thread that reads the input panicked.
    #[error("the input was not read to its end")]
    InputFailed,
}

#[doc(hidden)]
impl From<store::Error> for Error {
    fn from(error: store::Error) -> Self {
        match error {
            store::Error::Io(path, cause) => Self::Io(path, cause),
            store::Error::Refused(path, why) => Self::Refused(path, why),
        }
    }
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io(path.into(), cause)
    }

    pub(crate) fn refused(path: &Path, why: impl Into<String>) -> Self {
        Self::Refused(path.into(), why.into())
    }
}
