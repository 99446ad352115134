use std::{io, path::PathBuf};

use outflank_engine::{EngineError, WeightsError};

/// Why training cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file cannot be read or written.
    #[error("{0}")]
    File(PathBuf, #[source] io::Error),
    /// A file of games cannot be used.
    #[error("{0}: {1}")]
    Games(PathBuf, outflank_records::labelled::DecodeError),
    /// A file of game records cannot be used, at the place that the text names.
    #[error("{0}")]
    Record(String, #[source] outflank_records::Error),
    /// An output cannot be written, or belongs to other work.
    #[error(transparent)]
    Store(#[from] outflank_store::Error),
    /// The classic evaluation has no weights file to change.
    #[error("this step needs a learned evaluation")]
    NotLearned,
    /// A checkpoint cannot be used.
    #[error("{0}: {1}; remove it to start afresh")]
    Checkpoint(PathBuf, WeightsError),
    /// There is nothing to learn from.
    #[error(
        "too few games to learn from: they are missing, short, excluded, or without the labels that `fit` needs"
    )]
    TooFewGames,
    /// The steps were too large.
    #[error("the fit diverged: try a lower rate")]
    Diverged,
    /// No engine can be made.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// There is no memory for a network.
    #[error(transparent)]
    Memory(io::Error),
}
