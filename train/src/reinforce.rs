//! Improves the network by self-play, in rounds. Each round plays with the network so far, learns
//! from every position once, and keeps no games.

use std::path::PathBuf;

use outflank_board::internal::Board;
use outflank_engine::{Evaluator, internal::Weights};
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::batches::{item_rng, small_engine};
use crate::error::Error;
use crate::files::{copy_of_weights, digest_of_weights};
use crate::fit::{Checkpoints, Model, Optimizer, Pacing, rate_at, samples_of, turned};
use crate::games::Exclusions;
use crate::selfplay::SelfPlay;

const PACING: Pacing = Pacing { row_rate: 3e-6, rare: 1e-5, prior: 20.0, head_rate: 2e-3 };
/// So many samples pull each row to zero as hard as the pacing's prior says.
const SAMPLES_PER_PRIOR: usize = 100_000_000;
/// With fresh samples in plenty, each number of empties can have a head of its own.
const HEADS: u32 = 60;
/// Samples between two steps. They all have one head, so that a step need not visit the others.
const BATCH: usize = 96;
/// How much of a target comes from the later course of its game.
const LAMBDA: f32 = 0.85;
/// Games that one thread plays at a time.
const GAMES_IN_A_ROW: u64 = 500;

/// A job of learning from self-play.
pub struct Reinforce {
    /// The games of each round. Its evaluator has the weights to begin with.
    pub self_play: SelfPlay,
    /// A game through one of these positions is not learned from.
    pub exclusions: Exclusions,
    /// Rounds of playing and learning.
    pub rounds: u32,
    /// Scales the size of all steps.
    pub rate: f32,
    /// The weights file to write. Each finished round is kept beside it until the next.
    pub out: PathBuf,
}

impl Reinforce {
    /// Learns and writes the weights, going on from the last finished round of a killed run.
    /// `progress` hears how many more games are done, and `report` of each round and its mean error.
    pub fn run(
        &self,
        progress: &(dyn Fn(u64) + Sync),
        report: &mut dyn FnMut(u32, f64),
    ) -> Result<(), Error> {
        let SelfPlay { labeller, games, seed, .. } = &self.self_play;
        let job =
            self.self_play.fingerprint().with("--eval", digest_of_weights(&labeller.evaluator));
        let job = job.with("--depth", labeller.depth).with("--exact", labeller.exact_from);
        let job = job.with("--games", games).with("--seed", seed).with("--rounds", self.rounds);
        let job = job.with("--rate", (self.rate * 100.0).round());
        let checkpoints = Checkpoints::open(&self.out, self.rounds, job)?;
        let (done, mut player) = match checkpoints.latest()? {
            Some((round, weights)) => (round, weights.into()),
            None => (0, labeller.evaluator.clone()),
        };
        progress(u64::from(done) * games);
        let network = <&Weights>::from(&player).network.as_ref().ok_or(Error::NotLearned)?;
        let (mut model, mut optimizer) = (Model::from_network(network)?.with_heads(HEADS), None);
        for round in done + 1..=self.rounds {
            let mut samples = self.play(&player, round, progress)?;
            let optimizer = optimizer.get_or_insert_with(|| {
                let boards = Vec::from_iter(samples.iter().map(|sample| sample.0));
                Optimizer::new(&model, PACING, &boards, SAMPLES_PER_PRIOR)
            });
            let error = self.learn(&mut model, optimizer, &mut samples, round);
            if !error.is_finite() {
                return Err(Error::Diverged);
            }
            report(round, error);
            let network = Some(model.to_network()?);
            let weights = Weights { network, ..copy_of_weights(&labeller.evaluator)? };
            checkpoints.save(round, &weights)?;
            player = weights.into();
        }
        Ok(())
    }

    /// The positions of one round's games, each turned at random, with their targets.
    fn play(
        &self,
        player: &Evaluator,
        round: u32,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<(Board, f32)>, Error> {
        let SelfPlay { games, seed, .. } = self.self_play;
        let play_row = |row: u64| {
            let mut rng = item_rng(seed, u64::from(round) << 32 | row);
            let (mut engine, mut samples) = (small_engine(player)?, Vec::new());
            for _ in 0..GAMES_IN_A_ROW.min(games - row * GAMES_IN_A_ROW) {
                engine.clear();
                let game = self.self_play.play(&mut engine, &mut rng);
                if self.exclusions.allows(&game) {
                    samples.extend(samples_of(&game, LAMBDA, &mut rng));
                }
                progress(1);
            }
            samples.iter_mut().for_each(|sample| sample.0 = turned(sample.0, &mut rng));
            Ok(samples)
        };
        let rows = (0..games.div_ceil(GAMES_IN_A_ROW)).into_par_iter().map(play_row);
        let samples = rows.collect::<Result<Vec<_>, Error>>()?.concat();
        if samples.is_empty() { Err(Error::TooFewGames) } else { Ok(samples) }
    }

    /// Learns from each sample once, and returns the mean error.
    fn learn(
        &self,
        model: &mut Model,
        optimizer: &mut Optimizer,
        samples: &mut [(Board, f32)],
        round: u32,
    ) -> f64 {
        let mut rng = item_rng(self.self_play.seed, round.into());
        samples.shuffle(&mut rng);
        samples.sort_by_key(|sample| sample.0.empties());
        let by_head = samples.chunk_by(|a, b| a.0.empties() == b.0.empties());
        let mut batches = Vec::from_iter(by_head.flat_map(|samples| samples.chunks(BATCH)));
        batches.shuffle(&mut rng);
        let step = |(number, batch): (usize, &&[(Board, f32)])| {
            let rounds_done = (round - 1) as f32 + (number as f32 + 0.5) / batches.len() as f32;
            optimizer.step(model, batch, self.rate * rate_at(rounds_done / self.rounds as f32))
        };
        rayon::scope(|_| batches.iter().enumerate().map(step).sum::<f64>()) / samples.len() as f64
    }
}
