use std::io;

/// Why a book cannot be read or written. The caller knows which file, and names it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The system refused to read or write.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file does not begin as an Outflank book does.
    #[error("this is not an Outflank book")]
    NotABook,
    /// The file is an Edax book, where an Outflank book was expected.
    #[error("this is an Edax book: convert it with `outflank book import`")]
    NeedsImport,
    /// The file does not begin as an Edax book does.
    #[error("this is not an Edax book")]
    NotAnEdaxBook,
    /// The file's format has another version than this release reads.
    #[error("the book has format version {found}, but this release reads up to version {known}")]
    Version {
        /// The file's version.
        found: u32,
        /// The newest version that can be read.
        known: u32,
    },
    /// The file was cut short or altered.
    #[error("the book is damaged: {0}")]
    Damaged(String),
    /// The system names no folder for the user's data.
    #[error("there is no data folder to keep the user's book in")]
    NoDataFolder,
}
