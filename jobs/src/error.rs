use std::{io, path::Path, path::PathBuf};

use outflank_engine::EngineError;

/// Why work cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An engine cannot be made.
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
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io(path.into(), cause)
    }

    pub(crate) fn refused(path: &Path, why: impl Into<String>) -> Self {
        Self::Refused(path.into(), why.into())
    }
}
