//! Reading from the file system.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{FormatReader, Reader};
use crate::encoding::Encoding;
use crate::error::Error;
use crate::formats::wthor::{WthorNames, has_extension};

impl Reader<File> {
    /// Opens a file. WTHOR games take their names from the `.jou` and `.trn` files beside it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_in(path, Encoding::default())
    }

    /// As [`Self::open`], for text in this encoding.
    pub fn open_in(path: impl AsRef<Path>, encoding: Encoding) -> Result<Self, Error> {
        let file = File::open(&path)?;
        let is_on_disk = file.metadata()?.is_file();
        let reader = Self::new_in(file, encoding)?;
        Ok(match reader.source {
            _ if !is_on_disk => reader,
            FormatReader::Wthor(_) => reader.with_names(&names_beside(path.as_ref())?),
            _ => reader.reading_ahead(),
        })
    }
}

/// The files in a folder and its subfolders, in order of name. Left out are hidden files and
/// folders, the `.job` and `.lock` files of Outflank's own folders, and WTHOR's name files, which
/// [`Reader::open`] finds by itself.
pub fn files_in(folder: impl AsRef<Path>) -> io::Result<Vec<PathBuf>> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_bookkeeping = has_extension(&name, "job") || has_extension(&name, "lock");
        entry.depth() == 0
            || !(name.starts_with('.') || is_bookkeeping || WthorNames::is_name_file(&name))
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        files.extend(Some(entry?.into_path()).filter(|path| path.is_file()));
    }
    Ok(files)
}

/// The names in `WTHOR.JOU` and `WTHOR.TRN`, or else in the only file with each extension.
fn names_beside(games: &Path) -> io::Result<WthorNames> {
    let folder = games.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let files: Vec<_> =
        entries.map(|it| (it.file_name().to_string_lossy().into_owned(), it.path())).collect();
    let mut names = WthorNames::default();
    for extension in ["jou", "trn"] {
        let found: Vec<_> = files.iter().filter(|file| has_extension(&file.0, extension)).collect();
        let usual = format!("wthor.{extension}");
        let usual = found.iter().find(|file| file.0.eq_ignore_ascii_case(&usual));
        if let Some((name, path)) = usual.or(found.first().filter(|_| found.len() == 1)) {
            let mut bytes = Vec::new();
            File::open(path)
                .and_then(|file| file.take(WthorNames::MAX_BYTES as u64).read_to_end(&mut bytes))
                .map_err(|error| io::Error::new(error.kind(), format!("{name}: {error}")))?;
            names.add_file(name, &bytes);
        }
    }
    Ok(names)
}
