//! Long jobs are cut into batches of games, each in a file of its own. A batch depends only on
//! its number, so a job can be resumed, or shared among machines, by skipping batches.

use std::path::PathBuf;

use outflank_engine::{Engine, Evaluator, Options};
use rayon::prelude::*;

use crate::error::Error;
use crate::files::{EXTENSION, write_games};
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
    /// Whether this process is to make the batch of this number.
    pub is_mine: &'a (dyn Fn(u64) -> bool + Sync),
    /// Hears how many more games are done, or need no doing.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

impl Batches<'_> {
    const GAMES: u64 = 1000;

    /// Writes `make(engine, number)` for each number below `games`, on all threads. The `name`
    /// must tell this job from others in the same folder.
    pub(crate) fn make(
        &self,
        name: &str,
        games: u64,
        evaluator: &Evaluator,
        make: impl Fn(&mut Engine, u64) -> LabelledGame + Sync,
    ) -> Result<(), Error> {
        (0..games.div_ceil(Self::GAMES)).par_bridge().try_for_each(|batch| {
            let numbers = batch * Self::GAMES..games.min((batch + 1).saturating_mul(Self::GAMES));
            let path = self.folder.join(format!("{name}-{batch:06}.{EXTENSION}"));
            if !(self.is_mine)(batch) || path.exists() {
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

/// The generator for one item of a seeded job.
pub fn item_rng(seed: u64, item: u64) -> rand::rngs::StdRng {
    rand::SeedableRng::from_seed(bytemuck::cast([seed, item, 0, 0]))
}
