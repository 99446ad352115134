//! A folder of labelled games: the names of its files, and the jobs that it belongs to.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use outflank_store::{self as store, Fingerprint};
use rayon::prelude::*;

use crate::error::Error;
use crate::files::{EXTENSION, read_finished};

pub const GAMES_PER_BATCH: u64 = 1000;
const FINGERPRINT_EXTENSION: &str = "job";

/// A job of labelling, as far as the names of its files describe it. It prints as the start of
/// those names: `play-depth4-exact13-seed1-of5000` or `label-depth4-exact13-of5000`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LabellingJob {
    /// The seed of self-play. A job that labels given games has none.
    pub seed: Option<u64>,
    pub depth: u32,
    pub exact_from: u32,
    pub games: u64,
}

impl LabellingJob {
    pub fn batches(&self) -> u64 {
        self.games.div_ceil(GAMES_PER_BATCH)
    }

    pub fn batch_path(&self, folder: &Path, batch: u64) -> PathBuf {
        folder.join(format!("{self}-{batch:06}.{EXTENSION}"))
    }

    /// Makes the folder and leaves the job's fingerprint in it, unless it belongs to another job.
    /// Self-play with another seed may share the folder, since it plays other games.
    pub fn claim(&self, folder: &Path, inputs: Fingerprint) -> Result<(), Error> {
        fs::create_dir_all(folder).map_err(|error| Error::File(folder.into(), error))?;
        let fingerprint = self.describe(inputs.clone());
        let jobs = jobs_in(folder)?;
        // Release 47adc3a let conflicting jobs share a folder. Each that has begun can still be
        // finished.
        let has_begun = jobs.contains_key(self);
        for (job, files) in &jobs {
            if job == self || (job.seed == self.seed && !has_begun) {
                for path in &files.fingerprints {
                    fingerprint.check(&Fingerprint::open(path)?, folder)?;
                }
                fingerprint.check(&job.describe(inputs.clone()), folder)?;
            }
        }
        // The hash is in the file's name, so that copying the folders of different jobs together
        // overwrites no fingerprint, and the mixture is noticed.
        let name = format!("{self}-{:016x}.{FINGERPRINT_EXTENSION}", fingerprint.id());
        Ok(fingerprint.save_or_check(&folder.join(name))?)
    }

    fn describe(&self, inputs: Fingerprint) -> Fingerprint {
        let size = if self.seed.is_some() { "--games" } else { "the number of games" };
        let options = inputs.with("--depth", self.depth).with("--exact", self.exact_from);
        options.with_option("--seed", self.seed).with(size, self.games)
    }

    fn parse(name: &str) -> Option<Self> {
        let (seed, depth, exact, games) = match name.split('-').collect::<Vec<_>>()[..] {
            ["play", depth, exact, seed, games] => (Some(seed), depth, exact, games),
            ["label", depth, exact, games] => (None, depth, exact, games),
            _ => return None,
        };
        let job = Self {
            seed: seed.and_then(|seed| seed.strip_prefix("seed")?.parse().ok()),
            depth: depth.strip_prefix("depth")?.parse().ok()?,
            exact_from: exact.strip_prefix("exact")?.parse().ok()?,
            games: games.strip_prefix("of")?.parse().ok()?,
        };
        (job.to_string() == name).then_some(job)
    }
}

impl fmt::Display for LabellingJob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seed, depth, exact_from, games } = self;
        match seed {
            Some(seed) => write!(f, "play-depth{depth}-exact{exact_from}-seed{seed}-of{games}"),
            None => write!(f, "label-depth{depth}-exact{exact_from}-of{games}"),
        }
    }
}

/// What one job has left in a folder.
#[derive(Default)]
struct Files {
    batches: Vec<u64>,
    /// A folder of release 47adc3a has none. There are several if shards of different jobs were
    /// mixed.
    fingerprints: Vec<PathBuf>,
}

fn jobs_in(folder: &Path) -> Result<BTreeMap<LabellingJob, Files>, Error> {
    let mut jobs = BTreeMap::<LabellingJob, Files>::new();
    for file in fs::read_dir(folder).map_err(|error| Error::File(folder.into(), error))?.flatten() {
        let name = file.file_name();
        let Some((job, part, extension)) = name.to_str().and_then(parse_name) else { continue };
        let batch = part.parse().ok().filter(|&batch| batch < job.batches());
        match (extension, batch) {
            (EXTENSION, Some(batch)) => jobs.entry(job).or_default().batches.push(batch),
            (FINGERPRINT_EXTENSION, _) => {
                jobs.entry(job).or_default().fingerprints.push(file.path())
            }
            _ => {}
        }
    }
    Ok(jobs)
}

/// Splits `JOB-PART.EXTENSION`.
fn parse_name(name: &str) -> Option<(LabellingJob, &str, &str)> {
    let (stem, extension) = name.rsplit_once('.')?;
    let (job, part) = stem.rsplit_once('-')?;
    Some((LabellingJob::parse(job)?, part, extension))
}

/// How far one job in a folder has come.
pub struct JobProgress {
    /// What the names of its files begin with.
    pub job: String,
    /// The number of its batches.
    pub batches: u64,
    /// Those whose files are whole.
    pub finished: BTreeSet<u64>,
}

/// The jobs that have left files in a folder. Shards whose names match but whose fingerprints
/// differ are refused.
pub fn progress_in(folder: &Path) -> Result<Vec<JobProgress>, Error> {
    let jobs = jobs_in(folder)?;
    check_unmixed(&jobs)?;
    let progress = |(job, files): (LabellingJob, Files)| {
        let whole = files.batches.into_par_iter().filter_map(|batch| {
            let games = read_finished(&job.batch_path(folder, batch));
            games.map(|games| games.map(|_| batch)).transpose()
        });
        let finished = whole.collect::<Result<_, _>>()?;
        Ok(JobProgress { job: job.to_string(), batches: job.batches(), finished })
    };
    jobs.into_iter().map(progress).collect()
}

fn check_unmixed(jobs: &BTreeMap<LabellingJob, Files>) -> Result<(), store::Error> {
    jobs.values().try_for_each(|files| match &files.fingerprints[..] {
        [first, second, ..] => Fingerprint::open(first)?.check(&Fingerprint::open(second)?, second),
        _ => Ok(()),
    })
}
