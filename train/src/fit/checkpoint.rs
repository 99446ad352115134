//! The files from which a killed fit continues:
//!
//! | File | Content |
//! |---|---|
//! | `OUT.job` | The job's fingerprint, whose hash is `ID` |
//! | `OUT.ID.epochN` | The weights after the last finished epoch or round |
//! | `OUT.ID.stateN` | Those weights before they were rounded to integers, and the optimizer's state |
//! | `OUT.lock` | Nothing. It is locked while the job runs |

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use bytemuck::bytes_of;
use outflank_engine::internal::Weights;
use outflank_store::{self as store, Fingerprint, Lock, replace};

use super::{model::FloatNetwork, optimizer::Optimizer};
use crate::{error::Error, files::write_weights};

/// The magic and the version of a state file. Its CRC-32 and then the state follow.
const STATE_HEADER: &[u8] = b"OFLKSTAT\x01\0\0\0";

pub struct Checkpoints {
    out: PathBuf,
    epochs: u32,
    job: Fingerprint,
    _lock: Lock,
}

impl Checkpoints {
    /// Refuses `out` if another process is writing it, or if it is the output of an unfinished job
    /// with another fingerprint.
    pub fn open(out: &Path, epochs: u32, mut job: Fingerprint) -> Result<Self, Error> {
        let lock_path = out.with_added_extension("lock");
        let lock = Lock::try_acquire(&lock_path).map_err(store::Error::io(&lock_path))?;
        let lock = lock.ok_or(store::Error::refused(out, "another process is writing it"))?;
        let path = out.with_added_extension("job");
        if path.exists() {
            let saved = Fingerprint::open(&path)?;
            // A fingerprint that release 51ce4a0 wrote has no `--exclude`, and must still match.
            job = job.without_if_absent("--exclude", &saved);
            let differences = job.differences(&saved).join("; ");
            if !differences.is_empty() {
                let why = format!("it is of another job: {differences}; remove it to start afresh");
                return Err(store::Error::refused(&path, why).into());
            }
        }
        Ok(Self { out: out.into(), epochs, job, _lock: lock })
    }

    /// The last finished epoch and its weights.
    pub fn latest(&self) -> Result<Option<(u32, Weights)>, Error> {
        let epoch = (1..self.epochs).rev().find(|&epoch| self.path(epoch).exists());
        epoch.map(|epoch| Ok((epoch, open(&self.path(epoch))?))).transpose()
    }

    /// Puts a model that was made from [`Checkpoints::latest`], and its new optimizer, into the
    /// very state that they had after `epoch`. A checkpoint without a state file, as older releases
    /// wrote them, continues from its rounded weights.
    pub fn restore(
        &self,
        epoch: u32,
        model: &mut FloatNetwork,
        optimizer: &mut Optimizer,
    ) -> Result<(), Error> {
        let path = self.state_path(epoch);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            bytes => bytes.map_err(store::Error::io(&path))?,
        };
        let parts = bytes.strip_prefix(STATE_HEADER).and_then(<[u8]>::split_first_chunk);
        let sound = parts.filter(|(crc, state)| crc32fast::hash(state).to_le_bytes() == **crc);
        let why = "it is damaged or of a later release; remove it to continue without it";
        let restored = sound.and_then(|(_, state)| optimizer.set_state(model, state));
        Ok(restored.ok_or(store::Error::refused(&path, why))?)
    }

    /// Migrates a checkpoint of release 47adc3a. That release kept no fingerprint, and named its
    /// checkpoints by `old_id`, which does not cover the starting weights. So a checkpoint is
    /// adopted only if its linear forecast, which a fit never changes, is that of `start`.
    pub fn adopt_old(&self, old_id: u32, start: &Weights) -> Result<(), Error> {
        for epoch in (1..self.epochs).rev().take_while(|&epoch| !self.path(epoch).exists()) {
            let old = self.out.with_added_extension(format!("{old_id:08x}.epoch{epoch}"));
            if old.exists() && bytes_of(&open(&old)?.forecast) == bytes_of(&start.forecast) {
                self.job.save_or_check(&self.out.with_added_extension("job"))?;
                return Ok(fs::rename(&old, self.path(epoch)).map_err(store::Error::io(&old))?);
            }
        }
        Ok(())
    }

    /// Saves the weights after an epoch: as a checkpoint with the optimizer's `state` or, after the
    /// last epoch, as the result.
    pub fn save(&self, epoch: u32, weights: &Weights, state: &[u8]) -> Result<(), Error> {
        let mut obsolete = vec![self.path(epoch - 1), self.state_path(epoch - 1)];
        if epoch == self.epochs {
            write_weights(&self.out, weights)?;
            obsolete.extend(["job", "lock"].map(|it| self.out.with_added_extension(it)));
        } else {
            self.job.save_or_check(&self.out.with_added_extension("job"))?;
            // The weights come last, because their file marks the epoch as finished.
            let (path, crc) = (self.state_path(epoch), crc32fast::hash(state).to_le_bytes());
            replace(&path, |out| out.write_all(&[STATE_HEADER, &crc, state].concat()))
                .map_err(store::Error::io(&path))?;
            write_weights(&self.path(epoch), weights)?;
        }
        // A file that is missing or cannot be removed does no harm.
        obsolete.into_iter().for_each(|path| drop(fs::remove_file(path)));
        Ok(())
    }

    fn path(&self, epoch: u32) -> PathBuf {
        self.out.with_added_extension(format!("{:016x}.epoch{epoch}", self.job.id()))
    }

    fn state_path(&self, epoch: u32) -> PathBuf {
        self.out.with_added_extension(format!("{:016x}.state{epoch}", self.job.id()))
    }
}

fn open(path: &Path) -> Result<Weights, Error> {
    Weights::open(path).map_err(|why| Error::Checkpoint(path.into(), why))
}

#[cfg(test)]
mod tests {
    use outflank_engine::Evaluator;

    use super::*;

    #[test]
    fn an_old_checkpoint_resumes_only_a_fit_from_the_same_weights() {
        let (folder, learned) = (tempfile::tempdir().unwrap(), Evaluator::learned());
        let weights = <&Weights>::from(&learned);
        write_weights(&folder.path().join("out.0000002a.epoch2"), weights).unwrap();
        let checkpoints = Checkpoints::open(&folder.path().join("out"), 3, Fingerprint::default());
        let checkpoints = checkpoints.unwrap();
        let epoch = |start| {
            checkpoints.adopt_old(42, start).unwrap();
            checkpoints.latest().unwrap().map(|(epoch, _)| epoch)
        };
        let classic = Weights::default();
        assert_eq!([epoch(&classic), epoch(weights), epoch(weights)], [None, Some(2), Some(2)]);

        checkpoints.save(3, weights, &[]).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
