//! Fits the network to labelled positions.

mod checkpoint;
mod head;
mod integers;
mod model;
mod optimizer;
mod patterns;
mod policy;
mod rounds;
mod samples;

use std::path::PathBuf;

use outflank_board::{Symmetry, internal::Board};
use outflank_engine::Evaluator;
use outflank_engine::internal::{CHANNELS, UNITS, Weights};
use outflank_store::Fingerprint;
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rayon::prelude::*;
pub use samples::{PhaseError, Samples, errors_by_phase, samples_of};

use crate::files::{copy_of_weights, digest_of_weights};
use crate::{batches::item_rng, error::Error};
use checkpoint::Checkpoints;
pub use head::context;
pub use model::{FloatNetwork, ForwardPass, Gradient, Sample};
use optimizer::learning_rate_factor;
pub use optimizer::{LearningRates, Optimizer};
pub use rounds::{Learner, Rounds};

const LEARNING_RATES: LearningRates =
    LearningRates { row_rate: 3e-6, min_frequency: 1e-5, weight_decay: 100.0, head_rate: 3e-3 };
/// The samples in a minibatch.
const BATCH: usize = 256;
/// About this many samples in a row use the same head.
const SAMPLES_PER_HEAD: usize = 96;
/// The size of the sample from which each row's frequency is estimated.
const FREQUENCY_SAMPLE: usize = 2_000_000;

/// A job of fitting.
pub struct Fit {
    /// The weights to continue from. With the classic evaluation, a new network is made.
    pub start: Evaluator,
    /// The least number of channels, rounded up to a multiple of 64.
    pub width: u32,
    /// The least number of units in each head, rounded up to a multiple of 16.
    pub units: u32,
    /// Passes over the positions.
    pub epochs: u32,
    /// Scales the learning rates; 1 is usual.
    pub rate: f32,
    /// With the same number of threads, the same seed gives the same weights.
    pub seed: u64,
    /// The weights file to write. Each finished epoch is kept beside it until the next.
    pub out: PathBuf,
}

impl Fit {
    /// Fits and writes the weights, going on from the last finished epoch of a killed run.
    /// `progress` gets each minibatch's size, and `report` each epoch with its mean error.
    pub fn run(
        &self,
        samples: &mut Samples,
        progress: &(dyn Fn(u64) + Sync),
        report: &mut dyn FnMut(u32, f64, &[PhaseError]),
    ) -> Result<(), Error> {
        let total = samples.training.len();
        if total == 0 {
            return Err(Error::TooFewGames);
        }
        let start = <&Weights>::from(&self.start);
        let checkpoints = Checkpoints::open(&self.out, self.epochs, self.fingerprint(samples))?;
        checkpoints.adopt_old(self.old_id(total), start)?;
        let (done, resumed) = checkpoints.latest()?.unzip();
        let done = done.unwrap_or(0);
        progress(u64::from(done) * total as u64);

        let mut rng = item_rng(self.seed, 0);
        let (blocks, groups) =
            (self.width.div_ceil(CHANNELS as u32), self.units.div_ceil(UNITS as u32));
        let mut model = match &resumed.as_ref().unwrap_or(start).network {
            Some(network) => {
                FloatNetwork::from_network(network)?.grown(blocks, groups, &mut rng)?
            }
            None => FloatNetwork::random(blocks, groups, &mut rng)?,
        };
        if done == 0 {
            model = model.with_hashed_patterns()?;
        }
        let frequency_sample: Vec<_> = samples
            .training
            .iter()
            .step_by(total.div_ceil(FREQUENCY_SAMPLE))
            .map(|sample| random_symmetry(sample.0, &mut rng))
            .collect();
        let mut optimizer = Optimizer::new(&model, LEARNING_RATES, &frequency_sample, total);
        checkpoints.restore(done, &mut model, &mut optimizer)?;
        // Each epoch shuffles what the last one left, so a resumed fit repeats the shuffles.
        (1..=done).for_each(|epoch| self.shuffle(epoch, &model, &mut samples.training));
        for epoch in done + 1..=self.epochs {
            let error =
                self.run_epoch(epoch, &mut model, &mut optimizer, &mut samples.training, progress)?;
            let network = model.to_network()?;
            let phases = errors_by_phase(&network, samples);
            let rest = match start.network {
                Some(_) => copy_of_weights(&self.start)?,
                None => Weights::default(),
            };
            let weights = Weights { network: Some(network), ..rest };
            checkpoints.save(epoch, &weights, &optimizer.state(&mut model))?;
            report(epoch, error, &phases);
        }
        Ok(())
    }

    /// All that decides the weights, but for the number of threads, which changes only rounding.
    fn fingerprint(&self, samples: &Samples) -> Fingerprint {
        let job = samples.source.clone().with("--eval", digest_of_weights(&self.start));
        let job = job.with("--width", self.width).with("--units", self.units);
        let job = job.with("--epochs", self.epochs).with("--rate", (self.rate * 100.0).round());
        job.with("--seed", self.seed)
    }

    /// The name of this job's checkpoints in release 47adc3a.
    fn old_id(&self, samples: usize) -> u32 {
        let job = (self.width, self.units, self.epochs, self.rate, self.seed, samples);
        crc32fast::hash(format!("{job:?}").as_bytes())
    }

    /// Gives the samples a random order, and each a random symmetry.
    fn shuffle(&self, epoch: u32, model: &FloatNetwork, samples: &mut [(Board, f32)]) {
        let mut rng = item_rng(self.seed, epoch.into());
        samples.shuffle(&mut rng);
        samples.iter_mut().for_each(|sample| sample.0 = random_symmetry(sample.0, &mut rng));
        // A step must visit each head that its minibatch uses, so neighbours are put in order.
        let runs = samples.par_chunks_mut(model.shape.heads as usize * SAMPLES_PER_HEAD);
        runs.for_each(|run| run.sort_by_key(|sample| sample.0.empties()));
    }

    /// Returns the mean error.
    fn run_epoch(
        &self,
        epoch: u32,
        model: &mut FloatNetwork,
        optimizer: &mut Optimizer,
        samples: &mut [(Board, f32)],
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<f64, Error> {
        self.shuffle(epoch, model, samples);
        let batches = samples.len().div_ceil(BATCH);
        let mut error = 0.0;
        // Inside the pool, handing a batch to the other threads needs no sleeping and waking.
        rayon::scope(|_| {
            for (number, batch) in samples.chunks(BATCH).enumerate() {
                let done = ((epoch - 1) as f32 + (number as f32 + 0.5) / batches as f32)
                    / self.epochs as f32;
                error += optimizer.step(model, batch, self.rate * learning_rate_factor(done));
                progress(batch.len() as u64);
            }
        });
        if error.is_finite() { Ok(error / samples.len() as f64) } else { Err(Error::Diverged) }
    }
}

/// The board under a random symmetry, which augments the data.
pub fn random_symmetry(board: Board, rng: &mut impl Rng) -> Board {
    board.transformed(*Symmetry::ALL.choose(rng).expect("there are eight"))
}
