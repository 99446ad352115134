//! One streaming reader for every format.

#[cfg(feature = "os")]
mod files;
mod lines;
mod text;
mod tree;
mod wthor;

use std::io::{BufRead, BufReader, Cursor, Read};

use crate::{Error, Record};
#[cfg(feature = "os")]
pub use files::files_in;
use text::TextReader;
pub use wthor::WthorNames;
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
    /// Waits for the first bytes of `input`.
    pub fn new(input: R) -> Result<Self, Error> {
        let mut input = BufReader::new(input);
        Ok(Self(match input.fill_buf()?.first() {
            Some(&byte) if wthor::may_begin_with(byte) => Source::Wthor(WthorReader::new(input)?),
            _ => Source::Text(TextReader::new(input)),
        }))
    }

    /// Gives WTHOR games the names of their players and tournaments. Other formats need none.
    #[must_use]
    pub fn with_names(mut self, names: &WthorNames) -> Self {
        if let Source::Wthor(wthor) = &mut self.0 {
            wthor.names = names.clone();
        }
        self
    }

    /// For an input that never waits on its reader, such as a file.
    fn reading_ahead(mut self) -> Self {
        if let Source::Text(text) = &mut self.0 {
            text.may_read_ahead = true;
        }
        self
    }
}

impl<B: AsRef<[u8]>> Reader<Cursor<B>> {
    /// Reads a file that is held in memory.
    pub fn from_bytes(bytes: B) -> Result<Self, Error> {
        Ok(Self::new(Cursor::new(bytes))?.reading_ahead())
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
