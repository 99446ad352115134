//! Fits the forecast network, in rounds. Each round samples proof trees as the network so far would
//! search them, and learns from every sample once.

mod siblings;
mod walk;

use std::path::PathBuf;

use outflank_board::{Position, internal::Board};
use outflank_engine::Evaluator;
use outflank_engine::internal::Weights;
use outflank_store::Fingerprint;
use rand::seq::{IndexedRandom, SliceRandom};
use rayon::prelude::*;

use crate::batches::{item_rng, small_engine};
use crate::error::Error;
use crate::files::{copy_of_weights, digest_of_games, digest_of_weights};
use crate::fit::{FloatNetwork, Learner, LearningRates, Optimizer, Rounds};
use crate::games::LabelledGame;
use siblings::Siblings;

/// The rows begin as the evaluation's, so rare ones learn slowly, and there is no weight decay.
const LEARNING_RATES: LearningRates =
    LearningRates { row_rate: 8e-4, min_frequency: 1e-3, weight_decay: 0.0, head_rate: 3e-3 };
/// The sets of siblings in a minibatch.
const BATCH: usize = 64;
/// The average nodes spent on labelling a set of siblings by real solves. A label from a look ahead
/// is far cheaper, but repeats the network's own errors, so the last three eighths of the rounds
/// solve more.
const EARLY_BUDGET: f32 = 1500.0;
const LATE_BUDGET: f32 = 7500.0;
/// Walks that one thread makes at a time.
const WALKS_PER_TASK: u32 = 500;

/// A job of fitting the forecast network.
pub struct ForecastFit {
    /// The weights to continue from. If they have no forecast network, one is made from the
    /// evaluation.
    pub start: Evaluator,
    /// The games whose positions the walks begin at.
    pub games: Vec<LabelledGame>,
    /// Rounds of sampling and learning.
    pub rounds: u32,
    /// Walks down a proof tree in each round.
    pub walks: u32,
    /// With the same number of threads, the same seed gives the same weights.
    pub seed: u64,
    /// The weights file to write. Each finished round is kept beside it until the next.
    pub out: PathBuf,
}

impl ForecastFit {
    /// Fits and writes the weights, going on from the last finished round of a killed run.
    /// `progress` gets the number of walks just finished, and `report` each round and the mean
    /// error of its forecasts in doublings.
    pub fn run(
        &self,
        progress: &(dyn Fn(u64) + Sync),
        report: &mut dyn FnMut(u32, f64),
    ) -> Result<(), Error> {
        let rounds = Rounds {
            start: &self.start,
            count: self.rounds,
            work_per_round: self.walks.into(),
            rate: 1.0,
            fingerprint: self.fingerprint(),
            out: &self.out,
        };
        rounds.run(self, progress, report)
    }

    fn fingerprint(&self) -> Fingerprint {
        let job = Fingerprint::default().with("the games", digest_of_games(&self.games));
        let job = job.with("--eval", digest_of_weights(&self.start)).with("--seed", self.seed);
        job.with("--rounds", self.rounds).with("--walks", self.walks)
    }
}

impl Learner for ForecastFit {
    type Sample = Siblings;

    fn model(&self, weights: &Weights) -> Result<FloatNetwork, Error> {
        FloatNetwork::for_forecasts(weights, &mut item_rng(self.seed, 0))
    }

    /// The sets of siblings for one round, in random order.
    fn samples(
        &self,
        current: &Evaluator,
        round: u32,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Siblings>, Error> {
        let rng = |part: u32| item_rng(self.seed, u64::from(round) << 32 | u64::from(part));
        let budget = if 8 * round <= 5 * self.rounds { EARLY_BUDGET } else { LATE_BUDGET };
        let walk_from = |first: u32| {
            let (mut engine, mut rng) = (small_engine(current)?, rng(first));
            let (count, mut choices) = (WALKS_PER_TASK.min(self.walks - first), Vec::new());
            for _ in 0..count {
                let positions =
                    self.games.choose(&mut rng).into_iter().flat_map(LabelledGame::positions);
                let root: Option<Position> = walk::choose_root(positions, &mut rng);
                choices.extend(
                    root.into_iter().flat_map(|it| walk::walk(&mut engine, it, budget, &mut rng)),
                );
            }
            progress(count.into());
            Ok(choices)
        };
        let firsts = (0..self.walks).into_par_iter().step_by(WALKS_PER_TASK as usize);
        let parts: Vec<Vec<_>> = firsts.map(walk_from).collect::<Result<_, Error>>()?;
        let mut choices: Vec<_> = parts.into_iter().flatten().collect();
        choices.shuffle(&mut rng(u32::MAX));
        Ok(choices)
    }

    fn optimizer(model: &FloatNetwork, choices: &[Siblings]) -> Optimizer {
        let boards: Vec<Board> = choices.iter().flat_map(Siblings::boards).collect();
        Optimizer::new(model, LEARNING_RATES, &boards, boards.len())
    }

    fn batches<'a>(&self, choices: &'a mut [Siblings], _: u32) -> Vec<&'a [Siblings]> {
        choices.chunks(BATCH).collect()
    }

    fn weights(&self, model: &FloatNetwork, _: &Optimizer) -> Result<Weights, Error> {
        let forecast_network = Some(model.to_forecast_network()?);
        Ok(Weights { forecast_network, ..copy_of_weights(&self.start)? })
    }
}
