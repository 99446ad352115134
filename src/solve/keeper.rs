//! `--shard` and `--out`: which records are this run's, and where their results are kept.

use std::{iter, sync::Arc, sync::OnceLock};

use anyhow::{Context, Result, bail, ensure};
use outflank_jobs::internal::{Log, Mark};
use outflank_jobs::split::{self, Job, Worker};
use outflank_records::obf;

use super::{batch::BatchArgs, outcome::Outcome, question::Question};
use crate::input::Input;

/// A record of the input.
pub struct Item {
    pub mark: Mark,
    pub input: Result<Input>,
    /// What the record asks, if it is from the list of jobs of a split.
    pub job: Option<Job>,
}

/// What is known of the whole input, other shards' records included, once it is all read.
#[derive(Clone, Copy, Default)]
pub struct Ending {
    last: Mark,
    has_positions: bool,
    has_jobs: bool,
}

/// This shard's records, and a place where the input's ending will be.
pub fn items(args: &BatchArgs) -> (impl Iterator<Item = Item> + use<>, Arc<OnceLock<Ending>>) {
    let (shard, is_kept) = (args.shard.unwrap_or_default(), args.out.is_some());
    let (mut records, mut so_far) = (args.inputs.records(), Ending::default());
    let ending = Arc::new(OnceLock::new());
    let shared = ending.clone();
    let items = iter::from_fn(move || {
        for input in records.by_ref() {
            let record = input.as_ref().ok().map(|input| &input.record);
            let job = record.and_then(|it| Job::from_comment(it.position(), it.comment.as_ref()?));
            let text = record.filter(|_| is_kept).map(|record| obf::display(record).to_string());
            let mark = so_far.last.after(text.as_deref().unwrap_or("?"));
            so_far.last = mark;
            so_far.has_positions |= record.is_some();
            so_far.has_jobs |= job.is_some();
            if shard.holds(mark.count() - 1) {
                return Some(Item { mark, input, job });
            }
        }
        shared.get_or_init(|| so_far);
        None
    });
    (items, ending)
}

/// Where results go.
pub enum Keeper {
    Nowhere,
    Batch(Log<Outcome>, Arc<OnceLock<Ending>>),
    Split(Worker),
}

impl Keeper {
    pub fn open(
        args: &BatchArgs,
        question: &Question,
        first_job: Option<Job>,
        ending: Arc<OnceLock<Ending>>,
    ) -> Result<Self> {
        let (Some(dir), shard) = (&args.out, args.shard.unwrap_or_default()) else {
            return Ok(Self::Nowhere);
        };
        Ok(match first_job {
            Some(job) => Self::Split(Worker::open(dir, shard, &job)?),
            // A round can have fewer jobs than there are workers.
            None if ending.get().is_some_and(|ending| ending.has_jobs) => Self::Nowhere,
            // A mistyped file name must not claim the folder. The first shard reports it.
            None if ending.get().is_some_and(|ending| !ending.has_positions) => {
                ensure!(shard.index() == 0, "the input cannot be read, or has no position");
                Self::Nowhere
            }
            None if split::is_in(dir) => {
                bail!("{}: it holds a split, but the input has no job", dir.display())
            }
            None => Self::Batch(Log::open(dir, shard, question.clone())?, ending),
        })
    }

    /// What an earlier run made of this item, if it got that far.
    pub fn recall(&self, item: &Item) -> Result<Option<Outcome>> {
        Ok(match self {
            Self::Nowhere => None,
            Self::Batch(log, _) => log.recall(item.mark)?,
            Self::Split(worker) => {
                item.job.and_then(|job| worker.recall(&job)).cloned().map(Outcome::from)
            }
        })
    }

    pub fn save(&self, item: &Item, outcome: &Outcome) -> Result<()> {
        match (self, &item.job, &outcome.answer) {
            (Self::Batch(log, _), ..) => log.save(item.mark, outcome)?,
            (Self::Split(worker), Some(job), Some(answer)) => worker.save(job, answer)?,
            _ => {}
        }
        Ok(())
    }

    /// Records that every item has been dealt with.
    pub fn finish(self) -> Result<()> {
        if let Self::Batch(log, ending) = self {
            log.finish(ending.get().context("the input was not read to its end")?.last)?;
        }
        Ok(())
    }
}
