//! Runs a batch: reads the input, searches on all threads, and keeps and delivers the results.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use outflank_engine::{Engine, Options, Report, Stop};
use outflank_store::Shard;

use super::item::{Input, Item, Summary, items_of};
use super::{answerer::Answerer, header::Header, keeper::ResultStore, log, mark::InputMark};
use super::{outcome::Outcome, question::Question};
use crate::{error::Error, feed::Feed, pool::Pool};

/// How long to wait for more of a stream before taking it to come one position at a time.
const STREAM_PATIENCE: Duration = Duration::from_millis(100);

/// What a batch asks, and how it is run.
pub struct Setup {
    /// What is asked of each position.
    pub question: Question,
    /// The threads and memory to share out, and the evaluation.
    pub options: Options,
    /// The part of the input to answer, if not all of it.
    pub shard: Option<Shard>,
    /// The folder in which to keep results, and from which to resume.
    pub folder: Option<PathBuf>,
    /// Whether each position in turn gets all threads.
    pub one_at_a_time: bool,
    /// Whether the input's writer may wait for each answer before it sends more.
    pub may_be_interactive: bool,
}

impl Setup {
    /// Refuses a folder of another batch before any work, given a second reading of the input.
    /// Without this, another input is noticed only at the first saved result that does not fit.
    pub fn check_folder(&self, inputs: impl Iterator<Item = Input>) -> Result<(), Error> {
        let Some(dir) = self.folder.as_deref().filter(|dir| log::is_in(dir)) else { return Ok(()) };
        let marks = inputs.scan(InputMark::default(), |mark, input| {
            *mark = mark.after(input.record());
            Some(*mark)
        });
        log::check_folder(dir, &self.header()?, marks)
    }

    fn header(&self) -> Result<Header, Error> {
        let contents = Some(self.question.file_contents(&self.options.evaluator)?);
        Ok(Header {
            shard: self.shard.unwrap_or_default(),
            question: self.question.clone(),
            contents,
        })
    }

    fn pool(&self) -> Pool {
        let mut pool = Pool::new(self.options.clone());
        // `Batch::start` has already waited for the first items.
        pool.patience = Duration::ZERO;
        if self.one_at_a_time {
            pool.in_turn_up_to = usize::MAX;
        } else if self.shard.is_some() && self.question.has_repeatable_estimates() {
            // Threads that share a search make its estimate vary, and a small shard must agree
            // with the unsharded run.
            pool.in_turn_up_to = 0;
        }
        pool
    }
}

/// A batch that has seen the start of its input, and is ready to run.
pub struct Batch {
    pool: Pool,
    feed: Feed<Item>,
    answerer: Answerer,
    keeper: ResultStore,
    summary: Arc<OnceLock<Summary>>,
    /// Whether the whole input is one position.
    pub is_single: bool,
    /// How many threads stay idle, because the memory is too small for an engine each.
    pub idle_threads: usize,
}

impl Batch {
    /// Reads enough of the input to choose how to share out threads, and opens the folder.
    pub fn start(
        setup: &Setup,
        inputs: impl Iterator<Item = Input> + Send + 'static,
        stop: &Stop,
    ) -> Result<Self, Error> {
        let (pool, answerer) = (setup.pool(), Answerer::new(&setup.question, stop)?);
        let (items, summary) = items_of(setup.shard.unwrap_or_default(), inputs);
        let mut feed = Feed::new(items, stop);

        let threads = setup.options.threads;
        let patience = if setup.may_be_interactive { STREAM_PATIENCE } else { Duration::MAX };
        let first = feed.look_ahead(threads.max(2), patience);
        let (count, first_job) = (first.len(), first.iter().find_map(|item| item.job));
        let is_single = count == 1 && feed.has_ended() && setup.shard.is_none();
        let idle_threads = if count > pool.in_turn_up_to { threads - pool.engines() } else { 0 };

        let keeper = match &setup.folder {
            Some(dir) => ResultStore::open(dir, &setup.header()?, first_job, summary.get())?,
            None => ResultStore::Nowhere,
        };
        Ok(Self { pool, feed, answerer, keeper, summary, is_single, idle_threads })
    }

    /// Calls `deliver` with each outcome, in the order of the input. `progress` gets each
    /// report of each search, with the record's index. After a stop, the searches under way are
    /// delivered as they stand, but not saved.
    pub fn run<E: From<Error> + Send>(
        self,
        progress: impl Fn(u64, &Report) + Sync,
        mut deliver: impl FnMut(Outcome) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let Self { pool, feed, answerer, keeper, summary, .. } = self;
        let stop = feed.stop.clone();
        let work = |engine: &mut Engine, item: Item| -> Result<Outcome, Error> {
            if let Some(saved) = keeper.saved(&item)? {
                return Ok(saved);
            }
            let outcome = answerer.answer(engine, &item, |it| progress(item.input.index, it))?;
            if !stop.is_stopped() {
                keeper.save(&item, &outcome)?;
            }
            Ok(outcome)
        };
        pool.run(feed, work, |outcome| deliver(outcome?))?;
        if !stop.is_stopped() {
            keeper.finish(summary.get().ok_or(Error::InputFailed)?)?;
        }
        Ok(())
    }
}
