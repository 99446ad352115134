//! One streaming reader for every format.

mod around;
mod blocks;
mod drawing;
#[cfg(feature = "os")]
mod files;
mod kind;
mod labelled;
mod lines;
mod text;
mod tree;
mod wrapped;
mod wthor;

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::panic::AssertUnwindSafe;

use crate::{Error, Record};
#[cfg(feature = "os")]
pub use files::files_in;
use labelled::LabelledReader;
use lines::Lines;
use text::TextReader;
pub use wthor::WthorNames;
use wthor::WthorReader;

/// The most that a line or a record may take. A game with every move annotated takes 2 KB.
pub(crate) const MAX_RECORD_BYTES: usize = 1 << 20;

/// The most that one JSON value may take, which is about 20,000 games of Othello Quest.
const MAX_JSON_BYTES: usize = 32 << 20;

/// If this many records in a row are refused for one cause, the cause lies in the input's format.
const MANY_RECORDS: usize = 1000;

fn too_large(what: &str, limit: usize) -> Error {
    Error::malformed(format!("the {what} is over the limit of {} MiB", limit >> 20))
}

type Entry = (Place, Result<Record, Error>);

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

    /// The game's number, bad games included. A line that holds a board has none.
    pub fn game(self) -> Option<u64> {
        self.game
    }
}

/// An iterator over the records of a file or stream, whose format it tells from the content.
///
/// It holds one record at a time, yields each as soon as it is complete, and goes on after a bad
/// one. An input whose records are all refused for one doubt gives one error.
// The errors that wait their turn inside are the only part that is not unwind safe by its type.
pub struct Reader<R>(AssertUnwindSafe<State<BufReader<R>>>);

struct State<R> {
    source: Source<R>,
    /// The entries that were read to see whether all share one doubt, once that has been done.
    waiting: Option<VecDeque<Entry>>,
}

enum Source<R> {
    Text(Box<TextReader<R>>),
    Wthor(WthorReader<R>),
    Labelled(LabelledReader),
}

impl<R: Read> Reader<R> {
    /// Waits for the first bytes of `input`.
    ///
    /// A line is answered without waiting for the next, so that a program can write one and wait.
    /// The lines of one record must therefore arrive together, unless its format shows its end.
    pub fn new(input: R) -> Result<Self, Error> {
        let mut input = BufReader::new(input);
        let source = match input.fill_buf()? {
            [first, ..] if wthor::may_begin_with(*first) => Source::Wthor(WthorReader::new(input)?),
            head if head.starts_with(labelled::MAGIC) => {
                Source::Labelled(LabelledReader::new(input)?)
            }
            head => {
                // UTF-16 comes out of its decoder in fewer bytes than went in.
                let arrived = if head.contains(&0) { 0 } else { head.len() };
                Source::Text(TextReader::new(Lines::new(input, arrived)).into())
            }
        };
        Ok(Self(AssertUnwindSafe(State { source, waiting: None })))
    }

    /// Gives WTHOR games the names of their players and tournaments. Other formats need none.
    #[must_use]
    pub fn with_names(mut self, names: &WthorNames) -> Self {
        if let Source::Wthor(wthor) = &mut self.0.source {
            wthor.names = names.clone();
        }
        self
    }

    /// For an input that never waits on its reader, such as a file.
    fn reading_ahead(mut self) -> Self {
        if let Source::Text(text) = &mut self.0.source {
            text.lines.may_wait = true;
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
        let State { source, waiting } = &mut *self.0;
        let waiting = waiting.get_or_insert_with(|| source.first_entries());
        waiting.pop_front().or_else(|| source.next())
    }
}

impl<R: Read> Source<R> {
    fn next(&mut self) -> Option<Entry> {
        match self {
            Self::Text(text) => text.next(),
            Self::Wthor(wthor) => wthor.next(),
            Self::Labelled(labelled) => labelled.next(),
        }
    }

    /// The first entry and those after it that share its doubt, as one if they are all there is.
    fn first_entries(&mut self) -> VecDeque<Entry> {
        let mut entries = VecDeque::from_iter(self.next());
        let Some(doubt) = entries.front().and_then(doubt_of).map(String::from) else {
            return entries;
        };
        let mut others = 0;
        while let Self::Text(text) = self
            && text.is_more_at_hand()
            && let Some(entry) = self.next()
        {
            let is_same = doubt_of(&entry) == Some(&doubt);
            others += usize::from(is_same);
            if !is_same || others < MANY_RECORDS {
                entries.push_back(entry);
            }
            if !is_same && others < MANY_RECORDS {
                return entries;
            } else if !is_same {
                break;
            }
        }
        let mut is_first = true;
        entries.retain(|entry| std::mem::take(&mut is_first) || doubt_of(entry) != Some(&doubt));
        if others > 0
            && let Some((_, Err(Error::Ambiguous(cause) | Error::NotRecords(cause)))) =
                entries.front_mut()
        {
            *cause += &format!(" (the same goes for the next {others})");
        }
        entries
    }
}

fn doubt_of(entry: &Entry) -> Option<&str> {
    match &entry.1 {
        Err(Error::Ambiguous(cause) | Error::NotRecords(cause)) => Some(cause),
        _ => None,
    }
}
