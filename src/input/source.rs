//! The records behind one INPUT argument.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{io, iter, sync::Arc};

use anyhow::{Context, Result, anyhow, bail};
use outflank_records::{self as records, Encoding, Error, Reader, Record, obf};

use super::{Place, command_line::resembles_board};
use crate::output;

const NOTHING: &str = "there is no game or position in it";

/// Records with their places. An error names its own place.
pub type Records = Box<dyn Iterator<Item = Result<(Place, Record)>> + Send>;
type Entries = Box<dyn Iterator<Item = (records::Place, Result<Record, Error>)> + Send>;

/// A file or folder that exists wins over other readings of the argument.
pub fn read(argument: &OsStr, encoding: Encoding) -> Records {
    let (path, text) = (Path::new(argument), argument.to_string_lossy());
    if argument == "-" {
        placed("stdin", boxed(Reader::new_in(io::stdin(), encoding)))
    } else if path.is_dir() {
        read_folder(path, encoding)
    } else if path.exists() || resembles_path(&text) {
        placed(&text, boxed(Reader::open_in(path, encoding)))
    } else {
        placed(&quoted(text.trim()), typed_records(&text))
    }
}

fn boxed<R: io::Read + Send + 'static>(reader: Result<Reader<R>, Error>) -> Result<Entries> {
    Ok(Box::new(reader?))
}

fn placed(name: &str, entries: Result<Entries>) -> Records {
    let source = Arc::<str>::from(name);
    let entries = entries.and_then(|mut entries| {
        let first = entries.next().context(NOTHING)?;
        Ok(iter::once(first).chain(entries))
    });
    match entries {
        Err(error) => Box::new(iter::once(Err(error.context(source)))),
        Ok(entries) => Box::new(entries.map(move |(within, record)| {
            let place = Place { source: source.clone(), within };
            match record {
                Ok(record) => Ok((place, record)),
                Err(error) => Err(anyhow!(error).context(place)),
            }
        })),
    }
}

fn read_folder(folder: &Path, encoding: Encoding) -> Records {
    let name = folder.display().to_string();
    let mut records = match records::files_in(folder) {
        Ok(files) => files.into_iter().flat_map(move |file| read_member(file, encoding)).peekable(),
        Err(error) => return placed(&name, Err(error.into())),
    };
    if records.peek().is_some() { Box::new(records) } else { placed(&name, Err(anyhow!(NOTHING))) }
}

/// A folder may hold other things, such as a README, so a file of another kind is only a warning.
fn read_member(path: PathBuf, encoding: Encoding) -> Records {
    let name = path.display().to_string();
    let mut reader = match Reader::open_in(&path, encoding) {
        Ok(reader) => reader.peekable(),
        Err(Error::NotRecords(_)) => return skip(&name),
        Err(error) => return placed(&name, Err(error.into())),
    };
    match reader.next() {
        None => skip(&name),
        Some((_, Err(Error::NotRecords(_)))) if reader.peek().is_none() => skip(&name),
        Some(first) => placed(&name, Ok(Box::new(iter::once(first).chain(reader)))),
    }
}

fn skip(name: &str) -> Records {
    output::warn(&format!("{name} is skipped: {NOTHING}"));
    Box::new(iter::empty())
}

/// The records in an argument's own text, which have no place within it worth naming.
fn typed_records(text: &str) -> Result<Entries> {
    let records = match resembles_board(text) && !text.contains('\n') {
        true => vec![obf::parse(text)],
        false => Reader::from_bytes(text)?.map(|(_, record)| record).collect(),
    };
    if records.is_empty() {
        bail!("there is no such file, and it is not a board or a move list");
    }
    Ok(Box::new(records.into_iter().map(|record| (records::Place::default(), record))))
}

fn quoted(text: &str) -> String {
    const SHOWN: usize = 70;
    let ellipsis = if text.chars().count() > SHOWN { "..." } else { "" };
    format!("{:?}{ellipsis}", text.chars().take(SHOWN).collect::<String>())
}

/// Whether a missing file is meant, even if its name begins like moves, as `f5d6.txt` does.
fn resembles_path(text: &str) -> bool {
    let is_word = |text: &str| text.len() > 1 && text.bytes().all(|it| it.is_ascii_alphabetic());
    let has_extension = text.rsplit_once('.').is_some_and(|(_, extension)| is_word(extension));
    let has_folder = text.contains(['/', '\\']) && !text.contains([' ', '[', '{']);
    // As in `games_f5d6`, which would otherwise be moves with a label.
    let has_stem =
        text.split_once(['_', '-']).is_some_and(|(stem, _)| is_word(stem)) && !text.contains(' ');
    (has_extension || has_folder || has_stem) && !obf::resembles(text) && !text.contains("://")
}
