//! One streaming reader for every format.

mod lines;
mod text;
mod tree;
mod wthor;

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use crate::{Error, Record};
use text::TextReader;
use wthor::WthorReader;

/// The most that a line or a record may take. A game with every move annotated takes 2 KB.
const MAX_RECORD_BYTES: usize = 1 << 20;

fn too_large(what: &str) -> Error {
    Error::malformed(format!("the {what} is over the limit of {} MiB", MAX_RECORD_BYTES >> 20))
}

/// Where a record begins. Lines and games count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    line: Option<u64>,
    game: Option<u64>,
}

impl Place {
    /// The line, unless the input is binary.
    pub fn line(self) -> Option<u64> {
        self.line
    }

    /// The game's number, bad games included. A line that begins with a board has none.
    pub fn game(self) -> Option<u64> {
        self.game
    }
}

/// An iterator over the records of a file or stream, whose format it tells from the content.
///
/// It holds one record at a time, yields each as soon as it is complete, and goes on after a bad
/// one.
pub struct Reader<R>(Source<BufReader<R>>);

enum Source<R> {
    Text(TextReader<R>),
    Wthor(WthorReader<R>),
}

impl<R: Read> Reader<R> {
    /// Waits for the first bytes of `input`. WTHOR games read this way have no names.
    pub fn new(input: R) -> Result<Self, Error> {
        let mut input = BufReader::new(input);
        Ok(Self(match input.fill_buf()?.first() {
            Some(&byte) if wthor::may_begin_with(byte) => Source::Wthor(WthorReader::new(input)?),
            _ => Source::Text(TextReader::new(input)),
        }))
    }
}

impl Reader<File> {
    /// Opens a file. WTHOR games take their names from the `.jou` and `.trn` files beside it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let file = File::open(&path)?;
        let is_on_disk = file.metadata()?.is_file();
        let mut reader = Self::new(file)?;
        match &mut reader.0 {
            Source::Text(text) => text.may_read_ahead = is_on_disk,
            Source::Wthor(wthor) if is_on_disk => wthor.load_names_beside(path.as_ref())?,
            Source::Wthor(_) => {}
        }
        Ok(reader)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = (Place, Result<Record, Error>);

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.0 {
            Source::Text(text) => text.next(),
            Source::Wthor(wthor) => wthor.next(),
        }
    }
}
