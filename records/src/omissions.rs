//! Counts what was left out of many records, so that one warning can name it all.

use std::fmt;

use crate::record::Record;

/// The most examples that are shown of one kind.
const MAX_EXAMPLES: usize = 5;

/// How much of each kind was left out. It prints as `2 variations, 3 tags (Round, Time)`.
#[derive(Clone, Debug, Default)]
pub struct Omissions(Vec<Kind>);

#[derive(Clone, Debug)]
struct Kind {
    /// In the singular. The plural adds an `s`.
    what: &'static str,
    count: usize,
    examples: Vec<String>,
}

impl Omissions {
    /// Whether nothing was left out.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Counts the fields that a record's reader could not read.
    pub fn add_unread(&mut self, record: &Record, place: impl fmt::Display) {
        for unread in &record.unread {
            self.add(unread.what, 1);
            self.add_example(unread.what, || format!("{place}: {:?}", unread.text));
        }
    }

    /// Counts a game that a filter on years leaves out because its date shows no year.
    pub fn add_undated(&mut self, record: &Record, place: impl fmt::Display) {
        let what = if record.date.is_some() { "unreadable date" } else { "missing date" };
        self.add(what, 1);
        self.add_example(what, || match &record.date {
            Some(date) => format!("{place}: {:?}", crate::error::excerpt(date)),
            None => place.to_string(),
        });
    }

    pub(crate) fn add(&mut self, what: &'static str, count: usize) {
        match self.0.iter_mut().find(|kind| kind.what == what) {
            Some(kind) => kind.count += count,
            None if count > 0 => self.0.push(Kind { what, count, examples: Vec::new() }),
            None => {}
        }
    }

    /// Adds an example to a kind that has been counted.
    pub(crate) fn add_example(&mut self, what: &str, example: impl FnOnce() -> String) {
        let has_room = |kind: &&mut Kind| kind.what == what && kind.examples.len() <= MAX_EXAMPLES;
        if let Some(kind) = self.0.iter_mut().find(has_room) {
            let example = example().replace(char::is_control, " ");
            if !kind.examples.contains(&example) {
                kind.examples.push(example);
            }
        }
    }
}

impl fmt::Display for Omissions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Kind { what, count, examples }) in self.0.iter().enumerate() {
            let (comma, plural) =
                (if index > 0 { ", " } else { "" }, if *count > 1 { "s" } else { "" });
            write!(f, "{comma}{count} {what}{plural}")?;
            if !examples.is_empty() {
                let more = if examples.len() > MAX_EXAMPLES { ", ..." } else { "" };
                write!(f, " ({}{more})", examples[..examples.len().min(MAX_EXAMPLES)].join(", "))?;
            }
        }
        Ok(())
    }
}
