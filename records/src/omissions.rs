//! Counts what was left out of many records, so that one warning can name it all.

use std::fmt;

use crate::error::excerpt;
use crate::filter::Filter;
use crate::record::Record;

/// The most examples that are shown of one kind.
const MAX_EXAMPLES: usize = 5;

/// How much of each kind was left out. It prints as `2 variations, 3 tags (Round, Time)`.
#[derive(Clone, Debug, Default)]
pub struct Omissions(Vec<Omission>);

#[derive(Clone, Debug)]
struct Omission {
    /// In the singular. The plural adds `s` or `es`.
    what: &'static str,
    count: usize,
    examples: Vec<String>,
}

impl Omissions {
    /// Whether nothing was left out.
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn add(&mut self, what: &'static str, count: usize) {
        if count == 0 {
            return;
        }
        match self.0.iter_mut().find(|kind| kind.what == what) {
            Some(kind) => kind.count += count,
            None => self.0.push(Omission { what, count, examples: Vec::new() }),
        }
    }

    /// Adds an example to a kind that has been counted.
    pub(crate) fn add_example(&mut self, what: &str, example: impl FnOnce() -> String) {
        let has_room =
            |kind: &&mut Omission| kind.what == what && kind.examples.len() <= MAX_EXAMPLES;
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
        for (index, Omission { what, count, examples }) in self.0.iter().enumerate() {
            let comma = if index > 0 { ", " } else { "" };
            let plural = match count {
                1 => "",
                _ if what.ends_with('s') => "es",
                _ => "s",
            };
            write!(f, "{comma}{count} {what}{plural}")?;
            if !examples.is_empty() {
                let more = if examples.len() > MAX_EXAMPLES { ", ..." } else { "" };
                write!(f, " ({}{more})", examples[..examples.len().min(MAX_EXAMPLES)].join(", "))?;
            }
        }
        Ok(())
    }
}

/// What was left out while records were read and filtered.
#[derive(Clone, Debug, Default)]
pub struct ReadingReport {
    unread: Omissions,
    overruled: Omissions,
    undated: Omissions,
}

impl ReadingReport {
    /// Whether a record passes a filter. If it does, its unreadable fields and its overruled result
    /// are counted. If it fails only because its date shows no year, that is counted.
    pub fn admits(&mut self, filter: &Filter, record: &Record, place: &impl fmt::Display) -> bool {
        let is_admitted = filter.matches(record);
        if is_admitted {
            for unread in &record.unread {
                self.unread.add(unread.what, 1);
                self.unread.add_example(unread.what, || format!("{place}: {:?}", unread.text));
            }
            if let Some(stated) = record.overruled_result() {
                self.overruled.add("result", 1);
                self.overruled.add_example("result", || format!("{place}: {:?}", stated.short()));
            }
        } else if filter.lacks_only_a_year(record) {
            let what = if record.date.is_some() { "unreadable date" } else { "missing date" };
            self.undated.add(what, 1);
            self.undated.add_example(what, || match &record.date {
                Some(date) => format!("{place}: {:?}", excerpt(date)),
                None => place.to_string(),
            });
        }
        is_admitted
    }

    /// A sentence for each cause for which something was left out.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        [
            ("left out, because they cannot be read", &self.unread),
            ("left out, because the finished board has another winner", &self.overruled),
            ("games are left out because their year is not known", &self.undated),
        ]
        .into_iter()
        .filter(|(_, omissions)| !omissions.is_empty())
        .map(|(cause, omissions)| format!("{cause}: {omissions}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plurals_are_spelled_right() {
        let mut omissions = Omissions::default();
        for (what, count) in [("closing pass", 2), ("tag", 3), ("unattributed loss", 1)] {
            omissions.add(what, count);
        }
        assert_eq!(omissions.to_string(), "2 closing passes, 3 tags, 1 unattributed loss");
    }
}
