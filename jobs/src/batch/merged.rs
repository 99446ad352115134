//! Joins the shards of a batch.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use outflank_store::{Shard, journal};

use super::log::{JournalSummary, PREFIX, Saved};
use super::{header::Header, mark::InputMark, outcome::Outcome, question::Question};
use crate::{error::Error, files};

/// The shards in a folder, ready to be read in the order of the input. Some may still be running.
pub struct Merged {
    question: Question,
    shards: BTreeMap<Shard, Saved>,
    unfinished: Vec<Shard>,
    length: Option<u64>,
}

impl Merged {
    /// Checks that every journal is sound and has the same options, and that the finished ones are
    /// of the same input. An unfinished one has not seen the whole input, so it cannot be compared.
    pub fn open(dir: &Path) -> Result<Self, Error> {
        let (mut model, mut last_mark) = (None::<Header>, None);
        let (mut shards, mut finished) = (BTreeMap::new(), BTreeSet::new());
        for path in journal::list(dir, PREFIX)? {
            let Some((reader, header)) = files::open::<Header>(&path)? else { continue };
            model.as_ref().map_or(Ok(()), |model| model.check(&header, &path))?;
            let survey = JournalSummary::of(reader)?;
            if let Some(end) = survey.end {
                if *last_mark.get_or_insert(end) != end {
                    return Err(Error::refused(&path, "it is of another input than other shards"));
                }
                finished.insert(header.shard);
            }
            if shards.insert(header.shard, Saved::new(&path, &survey)).is_some() {
                return Err(Error::refused(&path, "another file holds the same shard"));
            }
            // A header with digests can tell more batches apart than one without.
            model = model.filter(|model| model.contents.is_some()).or(Some(header));
        }
        let model = model.ok_or_else(|| Error::refused(dir, "no shard has saved anything yet"))?;
        let count = model.shard.count();
        let all = (0..count).filter_map(|index| Shard::new(index, count));
        let unfinished = all.filter(|shard| !finished.contains(shard)).collect();
        Ok(Self {
            question: model.question,
            shards,
            unfinished,
            length: last_mark.map(InputMark::count),
        })
    }

    /// The question that all shards share.
    pub fn question(&self) -> &Question {
        &self.question
    }

    /// The shards that are missing or have work left.
    pub fn unfinished(&self) -> &[Shard] {
        &self.unfinished
    }

    /// The number of items in the input, if a shard has seen its end.
    pub fn length(&self) -> Option<u64> {
        self.length
    }

    /// Hands over every result, in the order of the input.
    pub fn read(&mut self, mut deliver: impl FnMut(Outcome)) -> Result<(), Error> {
        // Each shard holds one item of every run of N.
        for run in 0.. {
            for (shard, saved) in &mut self.shards {
                let count = run * shard.count() as u64 + shard.index() as u64 + 1;
                if let Some((_, outcome)) = saved.take(count)? {
                    // In the journals of release 47adc3a, which have no index, an item is a record.
                    let index = if outcome.index == 0 { count } else { outcome.index };
                    deliver(Outcome { index, ..outcome });
                }
            }
            self.shards.retain(|shard, saved| saved.has_more(run * shard.count() as u64));
            if self.shards.is_empty() {
                break;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::batch::log::Log;

    #[test]
    fn results_saved_in_any_order_and_with_gaps_come_back_in_order() {
        let folder = tempfile::tempdir().unwrap();
        let marks =
            std::iter::successors(Some(InputMark::default()), |mark| Some(mark.after(None)));
        let marks: Vec<_> = marks.skip(1).take(100).collect();
        let header =
            Header { shard: Shard::default(), question: Question::default(), contents: None };
        let open = || Log::open(folder.path(), &header);
        let outcome = |mark: InputMark| Outcome::bad_record(mark.count(), "bad");

        let log = open().unwrap();
        assert!(open().is_err(), "two processes must not share a shard");
        for &mark in marks.iter().rev().filter(|mark| mark.count() != 40) {
            log.save(mark, &outcome(mark)).unwrap();
        }
        drop(log);

        let log = open().unwrap();
        for &mark in &marks {
            assert_eq!(log.saved(mark).unwrap(), (mark.count() != 40).then(|| outcome(mark)));
        }
        let (mut merged, mut read) = (Merged::open(folder.path()).unwrap(), Vec::new());
        merged.read(|outcome| read.push(outcome.index)).unwrap();
        assert_eq!(read, Vec::from_iter((1..=100).filter(|&count| count != 40)));
        assert_eq!(merged.unfinished(), [Shard::default()]);
    }
}
