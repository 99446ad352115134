//! The files from which a killed fit goes on: `OUT.ID.epochN` holds the weights after its last
//! finished epoch, and `OUT.job` the fingerprint whose hash is `ID`.

use std::fs;
use std::path::{Path, PathBuf};

use bytemuck::bytes_of;
use outflank_engine::internal::Weights;
use outflank_store::{self as store, Fingerprint};

use crate::{error::Error, files::write_weights};

pub struct Checkpoints {
    out: PathBuf,
    epochs: u32,
    job: Fingerprint,
}

impl Checkpoints {
    /// Refuses `out` if an unfinished fit with another fingerprint is on its way there.
    pub fn open(out: &Path, epochs: u32, job: Fingerprint) -> Result<Self, Error> {
        let checkpoints = Self { out: out.into(), epochs, job };
        let path = checkpoints.fingerprint_path();
        if path.exists() {
            let differences = checkpoints.job.differences(&Fingerprint::open(&path)?).join("; ");
            if !differences.is_empty() {
                let why = format!("it is of another job: {differences}; remove it to start afresh");
                return Err(store::Error::refused(&path, why).into());
            }
        }
        Ok(checkpoints)
    }

    /// The last finished epoch and its weights.
    pub fn latest(&self) -> Result<Option<(u32, Weights)>, Error> {
        let epoch = (1..self.epochs).rev().find(|&epoch| self.path(epoch).exists());
        epoch.map(|epoch| Ok((epoch, open(&self.path(epoch))?))).transpose()
    }

    /// Release 0.1.0 named a checkpoint by `released_id`, which leaves out the weights that the fit
    /// began from. Such a checkpoint is taken over if it has the move ordering of `start`.
    pub fn take_over_released(&self, released_id: u32, start: &Weights) -> Result<(), Error> {
        for epoch in (1..self.epochs).rev().take_while(|&epoch| !self.path(epoch).exists()) {
            let released = self.out.with_added_extension(format!("{released_id:08x}.epoch{epoch}"));
            if released.exists() {
                let weights = open(&released)?;
                if bytes_of(&weights.forecast) == bytes_of(&start.forecast) {
                    self.save(epoch, &weights)?;
                    return Ok(fs::remove_file(&released).map_err(store::Error::io(&released))?);
                }
            }
        }
        Ok(())
    }

    /// Keeps the weights after an epoch: as a checkpoint or, after the last one, as the result.
    pub fn save(&self, epoch: u32, weights: &Weights) -> Result<(), Error> {
        // A file that is missing or cannot be removed does no harm.
        let remove = |path| drop(fs::remove_file(path));
        if epoch == self.epochs {
            write_weights(&self.out, weights)?;
            remove(self.fingerprint_path());
        } else {
            self.job.save_or_check(&self.fingerprint_path())?;
            write_weights(&self.path(epoch), weights)?;
        }
        remove(self.path(epoch - 1));
        Ok(())
    }

    fn path(&self, epoch: u32) -> PathBuf {
        self.out.with_added_extension(format!("{:016x}.epoch{epoch}", self.job.id()))
    }

    fn fingerprint_path(&self) -> PathBuf {
        self.out.with_added_extension("job")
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
    fn a_released_checkpoint_resumes_only_a_fit_from_the_same_weights() {
        let (folder, learned) = (tempfile::tempdir().unwrap(), Evaluator::learned());
        let weights = <&Weights>::from(&learned);
        write_weights(&folder.path().join("out.0000002a.epoch2"), weights).unwrap();
        let checkpoints = Checkpoints::open(&folder.path().join("out"), 3, Fingerprint::default());
        let checkpoints = checkpoints.unwrap();
        let epoch = |start| {
            checkpoints.take_over_released(42, start).unwrap();
            checkpoints.latest().unwrap().map(|(epoch, _)| epoch)
        };
        let classic = Weights::default();
        assert_eq!([epoch(&classic), epoch(weights), epoch(weights)], [None, Some(2), Some(2)]);

        checkpoints.save(3, weights).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
