//! Writes a file under a temporary name, as a draft, and then renames it in one step.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

const DRAFT_SUFFIX: &str = ".draft";
/// Linux gives up on a chain of symbolic links at this length.
const MAX_LINKS: usize = 40;

/// Makes or replaces a file. A reader, or a restart after a kill or a full disk, finds either the
/// old contents or all that `write` wrote.
///
/// A symbolic link stays one, permissions are kept, and a read-only file is refused. A device or
/// a named pipe, such as `/dev/stdout`, is written to directly. The folder must exist.
pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if is_stream(path) {
        return write_buffered(&File::options().write(true).open(path)?, write);
    }
    let target = follow_links(path)?;
    rename(&write_draft(&target, write)?, &target)?;
    sync_folder(&target);
    Ok(())
}

/// Unlike `TempPath::persist`, this can replace a file that a reader has open on Windows, if the
/// file system has POSIX renames. On any other, it waits two seconds for the reader to finish.
fn rename(draft: &Path, target: &Path) -> io::Result<()> {
    for _ in 0..100 {
        match fs::rename(draft, target) {
            Err(error) if cfg!(windows) && error.kind() == ErrorKind::PermissionDenied => {
                std::thread::sleep(std::time::Duration::from_millis(20));
            }
            result => return result,
        }
    }
    fs::rename(draft, target)
}

/// Like [`replace`], but leaves an existing file alone, even if processes race to make it.
pub(crate) fn create_if_missing(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if path.try_exists()? {
        return Ok(());
    }
    match write_draft(path, write)?.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error),
        _ => Ok(()),
    }
}

/// Removes the drafts of `path` that killed processes left behind. Call it only while holding a
/// lock that keeps other writers of `path` out. A draft that cannot be removed does no harm.
pub fn remove_drafts(path: &Path) {
    let Ok(target) = follow_links(path) else { return };
    let prefix = draft_prefix(&target);
    for entry in fs::read_dir(folder_of(&target)).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name.to_str().is_some_and(|it| it.starts_with(&prefix) && it.ends_with(DRAFT_SUFFIX)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Whether [`replace`] could begin. It changes nothing.
pub(crate) fn probe(path: &Path) -> io::Result<()> {
    if is_stream(path) { Ok(()) } else { new_draft(&follow_links(path)?).map(drop) }
}

fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = folder_of(&path).join(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

fn write_draft(
    target: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<TempPath> {
    let (file, path) = new_draft(target)?.into_parts();
    write_buffered(&file, write)?;
    file.sync_all()?;
    Ok(path)
}

/// An empty file beside `target`, which is removed when it is dropped.
fn new_draft(target: &Path) -> io::Result<NamedTempFile> {
    let old = match fs::metadata(target) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        found => Some(found?),
    };
    if target.is_dir() || target.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder, not a file"));
    } else if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    } else if !folder_of(target).is_dir() {
        return Err(io::Error::new(ErrorKind::NotFound, "there is no such folder"));
    }
    // `File::create_new` gives the usual permissions, where `tempfile_in` gives the owner's only.
    let draft = tempfile::Builder::new()
        .prefix(&draft_prefix(target))
        .suffix(DRAFT_SUFFIX)
        .make_in(folder_of(target), |path| File::create_new(path))?;
    if let Some(old) = old {
        // Some file systems, such as FAT, have no permissions to set.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    Ok(draft)
}

/// A checksum stands for the target's name, which may already be as long as a name can be.
fn draft_prefix(target: &Path) -> String {
    let name = target.file_name().unwrap_or_default();
    format!(".outflank-{:08x}-", crc32fast::hash(name.as_encoded_bytes()))
}

fn write_buffered(
    file: &File,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut buffer = BufWriter::new(file);
    write(&mut buffer)?;
    buffer.flush()
}

/// Makes a rename survive a power cut, where the system can. Windows cannot open a folder so.
fn sync_folder(target: &Path) {
    let _ = File::open(folder_of(target)).and_then(|folder| folder.sync_all());
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
