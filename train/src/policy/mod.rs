//! Fits the policy network to the evaluation, in rounds. Each round plays quick games, values
//! every move of their positions, and learns from each position once.

mod choice;
mod games;

use std::path::PathBuf;

use outflank_engine::Evaluator;
use outflank_engine::internal::Weights;
use outflank_store::Fingerprint;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::batches::item_rng;
use crate::error::Error;
use crate::files::{copy_of_weights, digest_of_weights};
use crate::fit::{FloatNetwork, Learner, LearningRates, Optimizer, Rounds};
use crate::games::Exclusions;
use choice::Choice;

/// The weight decay keeps rare rows near zero, where they cost a packed file little.
const LEARNING_RATES: LearningRates =
    LearningRates { row_rate: 6e-7, min_frequency: 1e-4, weight_decay: 100.0, head_rate: 2e-3 };
/// This many positions count as an epoch for the weight decay.
const POSITIONS_PER_EPOCH: usize = 100_000_000;
/// A row that is selected less often than this is rounded coarsely, which costs almost no accuracy.
const RARE_FREQUENCY: f32 = 1e-3;
/// The positions in a minibatch. They all use the same head.
const BATCH: usize = 256;
/// Games that one thread plays at a time.
const GAMES_PER_TASK: u32 = 500;

/// A job of fitting the policy network.
pub struct PolicyFit {
    /// The weights whose evaluation is to be predicted. If they have a policy network, the fit
    /// continues from it.
    pub start: Evaluator,
    /// Games through these positions are not learned from.
    pub exclusions: Exclusions,
    /// Rounds of playing and learning.
    pub rounds: u32,
    /// Games in each round.
    pub games: u32,
    /// With the same number of threads, the same seed gives the same weights.
    pub seed: u64,
    /// The weights file to write. Each finished round is kept beside it until the next.
    pub out: PathBuf,
}

impl PolicyFit {
    /// Fits and writes the weights, going on from the last finished round of a killed run.
    /// `progress` gets the number of games just finished, and `report` each round and its mean
    /// error in discs.
    pub fn run(
        &self,
        progress: &(dyn Fn(u64) + Sync),
        report: &mut dyn FnMut(u32, f64),
    ) -> Result<(), Error> {
        let rounds = Rounds {
            start: &self.start,
            count: self.rounds,
            work_per_round: self.games.into(),
            rate: 1.0,
            fingerprint: self.fingerprint(),
            out: &self.out,
        };
        rounds.run(self, progress, report)
    }

    fn fingerprint(&self) -> Fingerprint {
        let job = Fingerprint::default().with("--eval", digest_of_weights(&self.start));
        let job = job.with("--exclude", self.exclusions.digest()).with("--seed", self.seed);
        job.with("the step", "policy").with("--rounds", self.rounds).with("--games", self.games)
    }
}

impl Learner for PolicyFit {
    type Sample = Choice;

    fn model(&self, weights: &Weights) -> Result<FloatNetwork, Error> {
        FloatNetwork::for_policy(weights, &mut item_rng(self.seed, 0))
    }

    /// The positions of one round's games.
    fn samples(
        &self,
        current: &Evaluator,
        round: u32,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Choice>, Error> {
        let network = <&Weights>::from(current).network.as_ref().ok_or(Error::NotLearned)?;
        let play_from = |first: u32| {
            let mut rng = item_rng(self.seed, u64::from(round) << 32 | u64::from(first));
            let (count, mut choices) = (GAMES_PER_TASK.min(self.games - first), Vec::new());
            (0..count).for_each(|_| games::play(network, &self.exclusions, &mut rng, &mut choices));
            progress(count.into());
            choices
        };
        let firsts = (0..self.games).into_par_iter().step_by(GAMES_PER_TASK as usize);
        Ok(firsts.map(play_from).collect::<Vec<_>>().concat())
    }

    fn optimizer(model: &FloatNetwork, choices: &[Choice]) -> Optimizer {
        let boards = Vec::from_iter(choices.iter().map(|choice| choice.board));
        Optimizer::new(model, LEARNING_RATES, &boards, POSITIONS_PER_EPOCH)
    }

    fn batches<'a>(&self, choices: &'a mut [Choice], round: u32) -> Vec<&'a [Choice]> {
        // Positions with equal empties come from different games, so a batch needs no shuffle.
        choices.par_sort_by_key(|choice| choice.board.empties());
        let by_empties = choices.chunk_by(|a, b| a.board.empties() == b.board.empties());
        let mut batches = Vec::from_iter(by_empties.flat_map(|choices| choices.chunks(BATCH)));
        batches.shuffle(&mut item_rng(self.seed, round.into()));
        batches
    }

    fn weights(&self, model: &FloatNetwork, optimizer: &Optimizer) -> Result<Weights, Error> {
        let rare = |row| optimizer.row_rate(row) > LEARNING_RATES.for_frequency(RARE_FREQUENCY);
        let policy_network = Some(model.to_policy_network(rare)?);
        Ok(Weights { policy_network, ..copy_of_weights(&self.start)? })
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::{fs, path::Path};

    use super::*;

    #[test]
    fn a_resumed_job_gives_the_weights_of_an_unbroken_one() {
        let run = |out: &Path, report: &mut dyn FnMut(u32, f64)| {
            let (start, exclusions) = (Evaluator::learned(), Exclusions::default());
            let job =
                PolicyFit { start, exclusions, rounds: 3, games: 8, seed: 1, out: out.into() };
            job.run(&|_| {}, report).unwrap();
        };
        let folder = tempfile::tempdir().unwrap();
        let [whole, broken] = ["whole", "broken"].map(|name| folder.path().join(name));
        run(&whole, &mut |_, _| {});
        let killed = || run(&broken, &mut |round, _| assert!(round < 2, "killed"));
        assert!(catch_unwind(AssertUnwindSafe(killed)).is_err());
        let mut rounds = Vec::new();
        run(&broken, &mut |round, _| rounds.push(round));
        assert_eq!(rounds, [3]);
        assert!(fs::read(whole).unwrap() == fs::read(broken).unwrap());
    }
}
