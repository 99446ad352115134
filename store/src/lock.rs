use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

/// Keeps other processes out until it is dropped. The system releases it even after a kill.
///
/// It is held on an empty file of its own, because a data file may be replaced, and because on
/// Windows a locked file cannot be read. Some network file systems have no locks: there the work
/// goes on unguarded.
#[derive(Debug)]
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Locks the file `path`, unless another process has. The file and its folder are made.
    pub fn try_acquire(path: &Path) -> io::Result<Option<Self>> {
        let file = open(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(why)) => log_missing_lock(path, &why),
            Ok(()) => {}
        }
        Ok(Some(Self { _file: file }))
    }

    /// Like [`Lock::try_acquire`], but waits for the other process.
    pub fn acquire(path: &Path) -> io::Result<Self> {
        let file = open(path)?;
        loop {
            match file.lock() {
                Err(why) if why.kind() == io::ErrorKind::Interrupted => continue,
                Err(why) => log_missing_lock(path, &why),
                Ok(()) => {}
            }
            return Ok(Self { _file: file });
        }
    }
}

fn open(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::options().write(true).create(true).truncate(false).open(path)
}

fn log_missing_lock(path: &Path, why: &io::Error) {
    log::warn!("{}: going on without a lock: {why}", path.display());
}
