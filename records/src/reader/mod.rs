//! One streaming reader for every format.

mod around;
mod blocks;
mod drawing;
#[cfg(feature = "os")]
mod files;
mod kind;
mod lines;
mod parentheses;
mod text;
mod untagged;
mod wrapped;

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Cursor, Read};

#[cfg(feature = "os")]
pub use files::files_in;
use lines::Lines;
use text::TextReader;

use crate::encoding::Encoding;
use crate::error::Error;
use crate::formats::labelled::{self, LabelledReader};
use crate::formats::wthor::{self, WthorNames, WthorReader};
use crate::place::{Place, PlacedRecord};
use crate::record::Record;

/// If this many records in a row are refused for one cause, the cause lies in the input's format.
const MANY_RECORDS: usize = 1000;

/// An iterator over the records of a file or stream, whose format it tells from the content.
///
/// It holds one record at a time, yields each as soon as it is complete, and goes on after a bad
/// one. An input whose records are all refused for one cause gives one error.
pub struct Reader<R> {
    source: FormatReader<BufReader<R>>,
    /// The records that were read ahead, to see whether all fail for one cause. `None` before the
    /// first is asked for.
    waiting: Option<VecDeque<PlacedRecord>>,
}

enum FormatReader<R> {
    Text(Box<TextReader<R>>),
    Wthor(WthorReader<R>),
    Labelled(LabelledReader),
}

impl<R: Read> Reader<R> {
    /// Waits for the first bytes of `input`.
    ///
    /// A record is yielded without waiting for the next line, so that a program can write one and
    /// wait for the reply. The lines of one record must therefore arrive together, unless its
    /// format shows its end.
    pub fn new(input: R) -> Result<Self, Error> {
        Self::new_in(input, Encoding::default())
    }

    /// As [`Self::new`], for text in this encoding.
    pub fn new_in(input: R, encoding: Encoding) -> Result<Self, Error> {
        let mut input = BufReader::new(input);
        let source = match input.fill_buf()? {
            [first, ..] if wthor::may_begin_with(*first) && !encoding.is_utf16() => {
                FormatReader::Wthor(WthorReader::new(input)?)
            }
            head if head.starts_with(labelled::MAGIC) => {
                FormatReader::Labelled(LabelledReader::new(input)?)
            }
            head => {
                // Only UTF-8 comes out of the decoder in as many bytes as went in.
                let arrived = if head.contains(&0) || encoding != Encoding::default() {
                    0
                } else {
                    head.len()
                };
                FormatReader::Text(TextReader::new(Lines::new(input, encoding, arrived)).into())
            }
        };
        Ok(Self { source, waiting: None })
    }

    /// Gives WTHOR games the names of their players and tournaments. Other formats need none.
    #[must_use]
    pub fn with_names(mut self, names: &WthorNames) -> Self {
        if let FormatReader::Wthor(wthor) = &mut self.source {
            wthor.names = names.clone();
        }
        self
    }

    /// Allows blocking for further lines, which is safe for a file but could deadlock a pipe.
    fn reading_ahead(mut self) -> Self {
        if let FormatReader::Text(text) = &mut self.source {
            text.lines.may_wait = true;
        }
        self
    }
}

impl<B: AsRef<[u8]>> Reader<Cursor<B>> {
    /// Reads a file that is held in memory.
    pub fn from_bytes(bytes: B) -> Result<Self, Error> {
        Self::from_bytes_in(bytes, Encoding::default())
    }

    /// As [`Self::from_bytes`], for text in this encoding.
    pub fn from_bytes_in(bytes: B, encoding: Encoding) -> Result<Self, Error> {
        Ok(Self::new_in(Cursor::new(bytes), encoding)?.reading_ahead())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = (Place, Result<Record, Error>);

    fn next(&mut self) -> Option<Self::Item> {
        let Self { source, waiting } = self;
        let waiting = waiting.get_or_insert_with(|| source.first_records());
        waiting.pop_front().or_else(|| source.next())
    }
}

impl<R: Read> FormatReader<R> {
    fn next(&mut self) -> Option<PlacedRecord> {
        match self {
            Self::Text(text) => text.next(),
            Self::Wthor(wthor) => wthor.next(),
            Self::Labelled(labelled) => labelled.next(),
        }
    }

    /// Reads ahead while the first records fail for one cause. Their errors are merged into one if
    /// the input has nothing else, or if they are very many.
    fn first_records(&mut self) -> VecDeque<PlacedRecord> {
        let mut entries = VecDeque::from_iter(self.next());
        let Some(shared) = entries.front().and_then(general_cause).map(String::from) else {
            return entries;
        };
        let mut others = 0;
        while let Self::Text(text) = self
            && text.has_more_buffered()
            && let Some(entry) = self.next()
        {
            let is_same = general_cause(&entry) == Some(&shared);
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
        entries
            .retain(|entry| std::mem::take(&mut is_first) || general_cause(entry) != Some(&shared));
        if others > 0
            && let Some((_, Err(Error::Ambiguous(cause) | Error::NotRecords(cause)))) =
                entries.front_mut()
        {
            *cause += &format!(" (the same goes for the next {others})");
        }
        entries
    }
}

/// The cause of a refusal that is likely to hold for a whole input.
fn general_cause(entry: &PlacedRecord) -> Option<&str> {
    match &entry.1 {
        Err(Error::Ambiguous(cause) | Error::NotRecords(cause)) => Some(cause),
        _ => None,
    }
}
