//! Improves the network by self-play, in rounds. Each round plays with the network so far, learns
//! from every position once, and keeps no games.

use std::path::PathBuf;

use outflank_board::internal::Board;
use outflank_engine::{Evaluator, internal::Weights};
use outflank_store::Fingerprint;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::batches::{item_rng, small_engine};
use crate::error::Error;
use crate::files::{copy_of_weights, digest_of_weights};
use crate::fit::{
    FloatNetwork, Learner, LearningRates, Optimizer, Rounds, random_symmetry, samples_of,
};
use crate::games::Exclusions;
use crate::selfplay::SelfPlay;

const LEARNING_RATES: LearningRates =
    LearningRates { row_rate: 3e-6, min_frequency: 1e-5, weight_decay: 20.0, head_rate: 2e-3 };
/// This many samples count as an epoch for the weight decay.
const SAMPLES_PER_EPOCH: usize = 100_000_000;
/// With fresh samples in plenty, each number of empties can have a head of its own.
const HEADS: u32 = 60;
/// The samples in a minibatch. They all use the same head, so that a step need not visit the
/// others.
const BATCH: usize = 96;
/// The lambda of TD(lambda): how much of a target comes from the later course of its game.
const LAMBDA: f32 = 0.85;
/// Games that one thread plays at a time.
const GAMES_PER_TASK: u64 = 500;

/// A job of learning from self-play.
pub struct Reinforce {
    /// The games of each round. Its evaluator has the weights to begin with.
    pub self_play: SelfPlay,
    /// A game through one of these positions is not learned from.
    pub exclusions: Exclusions,
    /// Rounds of playing and learning.
    pub rounds: u32,
    /// Scales the learning rates.
    pub rate: f32,
    /// The weights file to write. Each finished round is kept beside it until the next.
    pub out: PathBuf,
}

impl Reinforce {
    /// Learns and writes the weights, going on from the last finished round of a killed run.
    /// `progress` gets the number of games just finished, and `report` each round and its mean
    /// error.
    pub fn run(
        &self,
        progress: &(dyn Fn(u64) + Sync),
        report: &mut dyn FnMut(u32, f64),
    ) -> Result<(), Error> {
        let rounds = Rounds {
            start: &self.self_play.labeller.evaluator,
            count: self.rounds,
            work_per_round: self.self_play.games,
            rate: self.rate,
            fingerprint: self.fingerprint(),
            out: &self.out,
        };
        rounds.run(self, progress, report)
    }

    fn fingerprint(&self) -> Fingerprint {
        let SelfPlay { labeller, games, seed, .. } = &self.self_play;
        let job =
            self.self_play.fingerprint().with("--eval", digest_of_weights(&labeller.evaluator));
        let job = job.with("--depth", labeller.depth).with("--exact", labeller.exact_from);
        let job = job.with("--games", games).with("--seed", seed).with("--rounds", self.rounds);
        let job = job.with("--rate", (self.rate * 100.0).round());
        job.with("--exclude", self.exclusions.digest())
    }
}

impl Learner for Reinforce {
    type Sample = (Board, f32);

    fn model(&self, weights: &Weights) -> Result<FloatNetwork, Error> {
        let network = weights.network.as_ref().ok_or(Error::NotLearned)?;
        Ok(FloatNetwork::from_network(network)?.with_heads(HEADS))
    }

    /// The positions of one round's games, each under a random symmetry, with their targets.
    fn samples(
        &self,
        player: &Evaluator,
        round: u32,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Self::Sample>, Error> {
        let SelfPlay { games, seed, .. } = self.self_play;
        let play_task = |task: u64| {
            let mut rng = item_rng(seed, u64::from(round) << 32 | task);
            let (mut engine, mut samples) = (small_engine(player)?, Vec::new());
            for _ in 0..GAMES_PER_TASK.min(games - task * GAMES_PER_TASK) {
                engine.clear();
                let game = self.self_play.play(&mut engine, &mut rng);
                if self.exclusions.allows(&game) {
                    samples.extend(samples_of(&game, LAMBDA, &mut rng));
                }
                progress(1);
            }
            samples.iter_mut().for_each(|sample| sample.0 = random_symmetry(sample.0, &mut rng));
            Ok(samples)
        };
        let tasks = (0..games.div_ceil(GAMES_PER_TASK)).into_par_iter().map(play_task);
        Ok(tasks.collect::<Result<Vec<_>, Error>>()?.concat())
    }

    fn optimizer(model: &FloatNetwork, samples: &[Self::Sample]) -> Optimizer {
        let boards = Vec::from_iter(samples.iter().map(|sample| sample.0));
        Optimizer::new(model, LEARNING_RATES, &boards, SAMPLES_PER_EPOCH)
    }

    fn batches<'a>(&self, samples: &'a mut [Self::Sample], round: u32) -> Vec<&'a [Self::Sample]> {
        let mut rng = item_rng(self.self_play.seed, round.into());
        samples.shuffle(&mut rng);
        samples.sort_by_key(|sample| sample.0.empties());
        let by_head = samples.chunk_by(|a, b| a.0.empties() == b.0.empties());
        let mut batches = Vec::from_iter(by_head.flat_map(|samples| samples.chunks(BATCH)));
        batches.shuffle(&mut rng);
        batches
    }

    fn weights(&self, model: &FloatNetwork, _: &Optimizer) -> Result<Weights, Error> {
        let network = Some(model.to_network()?);
        Ok(Weights { network, ..copy_of_weights(&self.self_play.labeller.evaluator)? })
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::{fs, path::Path};

    use outflank_board::Position;

    use super::*;
    use crate::label::Labeller;

    fn job(out: &Path) -> Reinforce {
        let labeller = Labeller { evaluator: Evaluator::learned(), depth: 1, exact_from: 4 };
        let self_play = SelfPlay {
            labeller,
            openings: vec![],
            weak_percent: 0,
            even_percent: 0,
            games: 8,
            seed: 1,
        };
        let exclusions = Exclusions::default();
        Reinforce { self_play, exclusions, rounds: 4, rate: 1.0, out: out.into() }
    }

    #[test]
    fn only_the_same_job_resumes_and_it_gives_the_weights_of_an_unbroken_run() {
        let folder = tempfile::tempdir().unwrap();
        let [whole, broken] = ["whole", "broken"].map(|name| folder.path().join(name));
        let run = |job: Reinforce| job.run(&|_| {}, &mut |_, _| {}).map_err(|it| it.to_string());
        run(job(&whole)).unwrap();

        let mut rival = Ok(());
        let mut kill = |round, _| {
            rival = run(job(&broken));
            assert!(round < 2, "killed");
        };
        assert!(catch_unwind(AssertUnwindSafe(|| job(&broken).run(&|_| {}, &mut kill))).is_err());
        assert!(rival.unwrap_err().contains("another process is writing it"));

        let mut other = job(&broken);
        other.exclusions.insert(Position::START);
        assert!(run(other).unwrap_err().contains("the contents of --exclude differ"));

        let mut rounds = Vec::new();
        job(&broken).run(&|_| {}, &mut |round, _| rounds.push(round)).unwrap();
        assert_eq!(rounds, [3, 4]);
        assert!(fs::read(whole).unwrap() == fs::read(broken).unwrap());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
