//! Long jobs are cut into batches of games, each in a file of its own. A batch depends only on
//! its number, so a job can be resumed, or shared among machines, by skipping batches.

use std::path::PathBuf;

use outflank_engine::{Engine, Evaluator, Options};
use outflank_store::{Fingerprint, Shard};
use rayon::prelude::*;

use crate::error::Error;
use crate::files::{digest_of_weights, read_finished, write_games};
use crate::folder::{GAMES_PER_BATCH, LabellingJob};
use crate::games::LabelledGame;

/// Shallow searches do best with a table that stays in the processor's cache.
const TABLE_MB: usize = 4;

/// An engine for one thread of training work.
pub fn small_engine(evaluator: &Evaluator) -> Result<Engine, Error> {
    let mut options = Options::with_evaluator(evaluator.clone());
    options.hash_mb = TABLE_MB;
    Ok(Engine::new(options)?)
}

/// Where a job's games go, and which of them this process makes.
pub struct Batches<'a> {
    /// The folder for the files.
    pub folder: PathBuf,
    /// The part of the batches that this process makes.
    pub shard: Shard,
    /// Is called with the number of games just finished, or found finished.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

impl Batches<'_> {
    /// Writes `make(engine, number)` for each of the job's games that the folder lacks, on all
    /// threads. `inputs` is all that decides the games, besides the job's name and the evaluator.
    pub(crate) fn make(
        &self,
        job: &LabellingJob,
        inputs: Fingerprint,
        evaluator: &Evaluator,
        make: impl Fn(&mut Engine, u64) -> LabelledGame + Sync,
    ) -> Result<(), Error> {
        job.claim(&self.folder, inputs.with("--eval", digest_of_weights(evaluator)))?;
        (0..job.batches()).par_bridge().try_for_each(|batch| {
            let first = batch * GAMES_PER_BATCH;
            let numbers = first..job.games.min(first.saturating_add(GAMES_PER_BATCH));
            let path = job.batch_path(&self.folder, batch);
            if !self.shard.holds(batch) || read_finished(&path)?.is_some() {
                (self.progress)(numbers.end - numbers.start);
                return Ok(());
            }
            let mut engine = small_engine(evaluator)?;
            let games = numbers.map(|number| {
                engine.clear();
                let game = make(&mut engine, number);
                (self.progress)(1);
                game
            });
            write_games(&path, &games.collect::<Vec<_>>())
        })
    }
}

/// The random number generator for one item of a seeded job, independent of the other items.
pub fn item_rng(seed: u64, item: u64) -> rand::rngs::StdRng {
    rand::SeedableRng::from_seed(bytemuck::cast([seed, item, 0, 0]))
}
