//! Long jobs are cut into batches of games, each in a file of its own. A batch depends only on
//! its number, so a job can be resumed, or shared among machines, by skipping batches.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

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
            let path = self.folder.join(format!("{name}-of{games}-{batch:06}.{EXTENSION}"));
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

/// How far one job in a folder has come.
pub struct Progress {
    /// What the names of its files begin with.
    pub job: String,
    /// The number of its batches.
    pub batches: u64,
    /// Those that are finished.
    pub finished: BTreeSet<u64>,
}

/// The jobs that have left files in a folder.
pub fn progress_in(folder: &Path) -> Result<Vec<Progress>, Error> {
    let mut jobs = BTreeMap::<_, BTreeSet<_>>::new();
    for file in fs::read_dir(folder).map_err(|error| Error::File(folder.into(), error))?.flatten() {
        if let Some((job, batches, batch)) = file.file_name().to_str().and_then(parse_name) {
            jobs.entry((job.to_owned(), batches)).or_default().insert(batch);
        }
    }
    Ok(jobs
        .into_iter()
        .map(|((job, batches), finished)| Progress { job, batches, finished })
        .collect())
}

/// A file's job, that job's number of batches, and the file's batch.
fn parse_name(name: &str) -> Option<(&str, u64, u64)> {
    let (job, batch) = name.strip_suffix(EXTENSION)?.strip_suffix('.')?.rsplit_once('-')?;
    let games: u64 = job.rsplit_once("-of")?.1.parse().ok()?;
    let (batches, batch) = (games.div_ceil(Batches::GAMES), batch.parse().ok()?);
    (batch < batches).then_some((job, batches, batch))
}

/// The generator for one item of a seeded job.
pub fn item_rng(seed: u64, item: u64) -> rand::rngs::StdRng {
    rand::SeedableRng::from_seed(bytemuck::cast([seed, item, 0, 0]))
}
