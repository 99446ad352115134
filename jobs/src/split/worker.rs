//! The journals of a split's results: one for each round and shard.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use outflank_board::Position;
use outflank_store::Lock;
use outflank_store::Shard;
use outflank_store::journal::{self, Writer};
use serde::{Deserialize, Serialize};

use super::job::{Job, Round};
use crate::{answer::Answer, error::Error, files, pool::lock};

pub const PREFIX: &str = "round-";

#[derive(Serialize, Deserialize)]
struct Header {
    problem: u32,
}

/// Keeps the results of one shard of a round. It needs no other file of the split, so it can
/// write to a folder of its own, to be copied later.
pub struct Worker {
    round: Round,
    path: PathBuf,
    saved: HashMap<Position, Answer>,
    writer: Mutex<Writer>,
    _lock: Lock,
}

impl Worker {
    /// Makes or reopens the file for this shard of the round to which `job` belongs.
    pub fn open(dir: &Path, shard: Shard, job: &Job) -> Result<Self, Error> {
        Self::for_round(dir, shard, job.round)
    }

    pub(super) fn for_round(dir: &Path, shard: Shard, round: Round) -> Result<Self, Error> {
        let prefix = format!("{PREFIX}{}-", round.number);
        let path = journal::path(dir, &prefix, shard);
        let lock = files::claim(&path)?;
        let mut saved = HashMap::new();
        let mut remember = |answer: Answer| {
            saved.insert(answer.position, answer);
            Ok(())
        };
        // A run with another number of shards may have solved some of this shard's jobs.
        let same_count = format!("-of-{}.jsonl", shard.count());
        for other in journal::list(dir, &prefix)? {
            if !other.to_string_lossy().ends_with(&same_count) {
                read_results(&other, round.problem, &mut remember)?;
            }
        }
        let length = read_results(&path, round.problem, &mut remember)?;
        let writer = files::resume(&path, length, &Header { problem: round.problem })?;
        Ok(Self { round, path, saved, writer: Mutex::new(writer), _lock: lock })
    }

    /// The answer that an earlier run saved for a job, if any.
    pub fn recall(&self, job: &Job) -> Option<&Answer> {
        self.saved.get(&job.position).filter(|answer| answer.best.bounds.settle(job.window))
    }

    /// Saves the answer to a job, unless its search ended before the proof.
    pub fn save(&self, job: &Job, answer: &Answer) -> Result<(), Error> {
        if job.round != self.round || job.position != answer.position {
            return Err(Error::refused(&self.path, "it is for the jobs of one round alone"));
        }
        if !answer.best.bounds.settle(job.window) {
            return Ok(());
        }
        Ok(lock(&self.writer).append(answer)?)
    }
}

/// Hands over each answer in a file, and returns the length of the file's whole lines.
pub fn read_results(
    path: &Path,
    problem: u32,
    mut take: impl FnMut(Answer) -> Result<(), Error>,
) -> Result<u64, Error> {
    let Some((mut reader, header)) = files::open::<Header>(path)? else { return Ok(0) };
    if header.problem != problem {
        return Err(Error::refused(path, "its results are from another problem"));
    }
    while let Some(answer) = reader.read()? {
        take(answer)?;
    }
    Ok(reader.offset())
}
