//! Learning in rounds. Each round makes fresh samples with the weights so far, learns from every
//! sample once, and ends with a checkpoint.

use std::path::Path;

use outflank_engine::{Evaluator, internal::Weights};
use outflank_store::Fingerprint;

use super::checkpoint::Checkpoints;
use super::model::{FloatNetwork, Sample};
use super::optimizer::{Optimizer, learning_rate_factor};
use crate::error::Error;

/// What is particular to one network that is learned in rounds.
pub trait Learner {
    type Sample: Sample;

    /// The network to fit, as it is in these weights.
    fn model(&self, weights: &Weights) -> Result<FloatNetwork, Error>;

    /// The samples of one round. `progress` gets the work just finished.
    fn samples(
        &self,
        current: &Evaluator,
        round: u32,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Self::Sample>, Error>;

    /// An optimizer that takes the frequencies of the model's rows from these samples.
    fn optimizer(model: &FloatNetwork, samples: &[Self::Sample]) -> Optimizer;

    /// Every sample in a minibatch, in the order of learning.
    fn batches<'a>(&self, samples: &'a mut [Self::Sample], round: u32) -> Vec<&'a [Self::Sample]>;

    /// The job's first weights, with the model in place of their own network.
    fn weights(&self, model: &FloatNetwork, optimizer: &Optimizer) -> Result<Weights, Error>;
}

/// The course of a job that learns in rounds.
pub struct Rounds<'a> {
    /// The weights to begin with.
    pub start: &'a Evaluator,
    pub count: u32,
    /// What the progress of one round adds up to.
    pub work_per_round: u64,
    /// Scales the learning rates.
    pub rate: f32,
    pub fingerprint: Fingerprint,
    pub out: &'a Path,
}

impl Rounds<'_> {
    /// Learns and writes the weights, going on from the last finished round of a killed run.
    /// `report` gets each round and its mean error, once the round is saved.
    pub fn run<L: Learner>(
        &self,
        learner: &L,
        progress: &(dyn Fn(u64) + Sync),
        report: &mut dyn FnMut(u32, f64),
    ) -> Result<(), Error> {
        let checkpoints = Checkpoints::open(self.out, self.count, self.fingerprint.clone())?;
        let (done, mut current) = match checkpoints.latest()? {
            Some((round, weights)) => (round, weights.into()),
            None => (0, self.start.clone()),
        };
        progress(u64::from(done) * self.work_per_round);
        let (mut model, mut optimizer) = (learner.model((&current).into())?, None);
        for round in done + 1..=self.count {
            let mut samples = learner.samples(&current, round, progress)?;
            if samples.is_empty() {
                return Err(Error::TooFewGames);
            }
            let optimizer = optimizer.get_or_insert_with(|| L::optimizer(&model, &samples));
            if round == done + 1 {
                checkpoints.restore(done, &mut model, optimizer)?;
            }
            let batches = learner.batches(&mut samples, round);
            let error = self.learn(&mut model, optimizer, &batches, round)?;
            let weights = learner.weights(&model, optimizer)?;
            checkpoints.save(round, &weights, &optimizer.state(&mut model))?;
            report(round, error / samples.len() as f64);
            current = weights.into();
        }
        Ok(())
    }

    /// Takes a step for each minibatch, and returns the sum of the samples' errors.
    fn learn(
        &self,
        model: &mut FloatNetwork,
        optimizer: &mut Optimizer,
        batches: &[&[impl Sample]],
        round: u32,
    ) -> Result<f64, Error> {
        let step = |(number, batch): (usize, &&[_])| {
            let rounds_done = (round - 1) as f32 + (number as f32 + 0.5) / batches.len() as f32;
            let rate = self.rate * learning_rate_factor(rounds_done / self.count as f32);
            optimizer.step(model, batch, rate)
        };
        // Inside the pool, handing a batch to the other threads needs no sleeping and waking.
        let error: f64 = rayon::scope(|_| batches.iter().enumerate().map(step).sum());
        if error.is_finite() { Ok(error) } else { Err(Error::Diverged) }
    }
}
