//! A book on disk that processes add to.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use etcetera::BaseStrategy;
use outflank_store::{Lock, remove_drafts, replace};

use crate::{Book, Error};

/// How often long work is saved.
pub(crate) const SAVE_INTERVAL: Duration = Duration::from_secs(60);

/// A book, and the file that keeps what is added to it. Nothing is created until then.
///
/// Each addition locks the file, reads it again and replaces it in one step. So a kill or a full
/// disk leaves the old book whole, and processes that share a file keep each other's work.
#[derive(Clone, Debug)]
pub struct BookFile {
    path: Option<PathBuf>,
    /// The book that the file's positions are added to. It is never written.
    base: Book,
    book: Book,
}

impl BookFile {
    /// The book in a file, or an empty one if there is no file yet.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, Error> {
        Self::overlay(Book::default(), path)
    }

    /// `base`, with the positions in a file laid over it.
    pub fn overlay(base: Book, path: impl Into<PathBuf>) -> Result<Self, Error> {
        let path = path.into();
        let book = base.joined(&read_or_empty(&path)?);
        Ok(Self { path: Some(path), base, book })
    }

    /// The built-in book, with the file at [`BookFile::user_path`] laid over it.
    pub fn user() -> Result<Self, Error> {
        match Self::user_path() {
            Some(path) => Self::overlay(Book::built_in(), path),
            None => Ok(Self { path: None, base: Book::built_in(), book: Book::built_in() }),
        }
    }

    /// `outflank/learned.book` in the user's data folder, if the system has one.
    pub fn user_path() -> Option<PathBuf> {
        let folders = etcetera::choose_base_strategy().ok()?;
        Some(folders.data_dir().join("outflank").join("learned.book"))
    }

    /// The book as it was at the last opening or addition.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// The file that additions go to.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Adds another book's positions. Where both books have one, the deeper search counts.
    pub fn add(&mut self, addition: &Book) -> Result<(), Error> {
        let path = self.path.as_deref().ok_or(Error::NoDataFolder)?;
        // A symbolic link must stay one, and share the lock of its target.
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        let lock = Lock::acquire(&path.with_added_extension("lock"))?;
        remove_drafts(&path);
        let own = read_or_empty(&path)?.joined(addition);
        replace(&path, |out| own.write(out))?;
        drop(lock);
        self.book = self.base.joined(&own);
        Ok(())
    }
}

fn read_or_empty(path: &Path) -> Result<Book, Error> {
    match Book::open(path) {
        Err(Error::Io(error)) if error.kind() == ErrorKind::NotFound => Ok(Book::default()),
        result => result,
    }
}
