//! A book on disk that processes add to.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use outflank_board::Game;
use outflank_engine::{Engine, Stop};

use crate::graph::stored_level;
use crate::{Book, Error, format, learn};

/// A book, and the file that keeps what is added to it. Nothing is created until then.
///
/// Each addition locks the file, reads it again and replaces it in one step. So a kill or a full
/// disk leaves the old book whole, and processes that share a file keep each other's work.
#[derive(Clone, Debug)]
pub struct BookFile {
    path: Option<PathBuf>,
    /// What lies under the file's positions, and is not written to it.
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
        let book = lay_over(&base, read_or_empty(&path)?);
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

    /// Adds the games' positions down to 22 empty squares, with a search at `level` for each.
    /// If `stop` is signalled, what was finished is kept. Returns how many positions were searched.
    pub fn learn(
        &mut self,
        games: &[Game],
        engine: &mut Engine,
        level: u32,
        stop: &Stop,
    ) -> Result<usize, Error> {
        let lesson = learn::learn(&self.book, games, engine, stored_level(level), stop);
        if !lesson.is_empty() {
            self.add(&lesson)?;
        }
        Ok(lesson.len())
    }

    /// Adds another book's positions. Where both books have one, the deeper search counts.
    pub fn add(&mut self, addition: &Book) -> Result<(), Error> {
        let path = self.path.as_deref().ok_or(Error::NoDataFolder)?;
        // A symbolic link must stay one, and share the lock of its target.
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        // The book's own file cannot carry the lock, because it is replaced.
        let lock = File::create(path.with_added_extension("lock"))?;
        lock.lock()?;
        let own = Book::join([&read_or_empty(&path)?, addition]);
        replace(&path, &own)?;
        drop(lock);
        self.book = lay_over(&self.base, own);
        Ok(())
    }
}

fn read_or_empty(path: &Path) -> Result<Book, Error> {
    match Book::open(path) {
        Err(Error::Io(error)) if error.kind() == ErrorKind::NotFound => Ok(Book::default()),
        result => result,
    }
}

fn lay_over(base: &Book, own: Book) -> Book {
    match (base.is_empty(), own.is_empty()) {
        (true, _) => own,
        (_, true) => base.clone(),
        _ => Book::join([base, &own]),
    }
}

/// Only the holder of the lock gets here, so one name serves for every draft, and a draft that a
/// kill left behind goes with the next.
fn replace(path: &Path, book: &Book) -> io::Result<()> {
    let permissions = fs::metadata(path).ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the book is read-only"));
    }
    let draft = path.with_added_extension("draft");
    let write = || {
        let mut file = File::create(&draft)?;
        permissions.map_or(Ok(()), |old| file.set_permissions(old))?;
        format::write(&mut file, book.body())?;
        file.sync_all()
    };
    write().and_then(|()| fs::rename(&draft, path)).inspect_err(|_| {
        // The first error is the one worth telling.
        let _ = fs::remove_file(&draft);
    })
}
