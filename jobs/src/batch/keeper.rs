//! Where a batch keeps its results.

use std::path::Path;

use outflank_store::Shard;

use super::item::{Item, Summary};
use super::{header::Header, log::Log, outcome::Outcome};
use crate::error::Error;
use crate::split::{self, Job, Worker};

pub enum ResultStore {
    Nowhere,
    /// In the journal of a batch's shard.
    Batch(Log),
    /// In a journal of a split's round, because the input is that split's list of jobs.
    Split(Worker),
}

impl ResultStore {
    /// Chooses by the start of the input: its `first_job`, and its `summary` if it has ended.
    pub fn open(
        dir: &Path,
        header: &Header,
        first_job: Option<Job>,
        summary: Option<&Summary>,
    ) -> Result<Self, Error> {
        Ok(match (first_job, summary) {
            (Some(job), _) => Self::Split(Worker::open(dir, header.shard, &job)?),
            // A round can have fewer jobs than there are workers.
            (_, Some(Summary { has_jobs: true, .. })) => Self::Nowhere,
            // A mistyped file name must not claim the folder.
            (_, Some(Summary { has_positions: false, .. })) => Self::without_input(header.shard)?,
            _ if split::is_in(dir) => {
                return Err(Error::refused(dir, "it holds a split, but the input has no job"));
            }
            _ => Self::Batch(Log::open(dir, header)?),
        })
    }

    /// The first shard gets the input's own error as an item, and the others must fail too.
    fn without_input(shard: Shard) -> Result<Self, Error> {
        if shard.index() == 0 { Ok(Self::Nowhere) } else { Err(Error::NoPosition) }
    }

    /// What an earlier run made of this item, if it got that far.
    pub fn saved(&self, item: &Item) -> Result<Option<Outcome>, Error> {
        let index = item.input.index;
        Ok(match self {
            Self::Nowhere => None,
            Self::Batch(log) => log.saved(item.mark)?.map(|it| Outcome { index, ..it }),
            Self::Split(worker) => {
                let answer = item.job.and_then(|job| worker.recall(&job));
                answer.map(|answer| Outcome::unchecked(index, answer.clone()))
            }
        })
    }

    pub fn save(&self, item: &Item, outcome: &Outcome) -> Result<(), Error> {
        match (self, &item.job, &outcome.answer) {
            (Self::Batch(log), ..) => log.save(item.mark, outcome),
            (Self::Split(worker), Some(job), Some(answer)) => worker.save(job, answer),
            _ => Ok(()),
        }
    }

    /// Records that every item has been dealt with.
    pub fn finish(self, summary: &Summary) -> Result<(), Error> {
        if let Self::Batch(log) = self { log.finish(summary.last) } else { Ok(()) }
    }
}
