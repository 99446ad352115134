//! The records of the input, and those of them that belong to one shard.

use std::iter;
use std::sync::{Arc, OnceLock};

use outflank_records::Record;
use outflank_store::Shard;

use super::mark::InputMark;
use crate::split::Job;

/// One record of the input, or one position of it.
pub struct Input {
    /// The record's number in the input, from 1.
    pub index: u64,
    /// The record and its place for messages, or what is wrong with it.
    pub record: Result<(Record, String), String>,
}

impl Input {
    pub(super) fn record(&self) -> Option<&Record> {
        self.record.as_ref().ok().map(|(record, _)| record)
    }

    /// What the record asks, if it is from the list of jobs of a split.
    pub fn job(&self) -> Option<Job> {
        self.record().and_then(|it| Job::from_comment(it.position(), it.comment.as_ref()?))
    }
}

/// An input that this shard is to answer.
pub struct Item {
    pub input: Input,
    pub mark: InputMark,
    /// What the record asks, if it is from the list of jobs of a split.
    pub job: Option<Job>,
}

/// What is known of the whole input, other shards' records included, once it is all read.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub last: InputMark,
    pub has_positions: bool,
    pub has_jobs: bool,
}

/// A shard's items, and the cell that gets the input's summary when the last has been taken.
pub fn items_of(
    shard: Shard,
    mut inputs: impl Iterator<Item = Input>,
) -> (impl Iterator<Item = Item>, Arc<OnceLock<Summary>>) {
    let (mut so_far, summary) = (Summary::default(), Arc::new(OnceLock::new()));
    let cell = summary.clone();
    let items = iter::from_fn(move || {
        for input in inputs.by_ref() {
            let (record, job) = (input.record(), input.job());
            so_far.last = so_far.last.after(record);
            so_far.has_positions |= record.is_some();
            so_far.has_jobs |= job.is_some();
            if shard.holds(so_far.last.count() - 1) {
                return Some(Item { input, mark: so_far.last, job });
            }
        }
        cell.get_or_init(|| so_far);
        None
    });
    (items, summary)
}
