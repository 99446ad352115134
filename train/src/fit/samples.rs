//! The training and validation samples, and a network's error on the latter.

use outflank_board::Cpu;
use outflank_board::internal::{Board, Kernel};
use outflank_engine::internal::Network;
use outflank_store::Fingerprint;
use rand::Rng;
use rayon::prelude::*;

use super::model::{FloatNetwork, ForwardPass, Gradient, Sample};
use crate::batches::item_rng;
use crate::files::digest_of_games;
use crate::games::LabelledGame;

/// One game in this many is held out.
const HELD_OUT_EVERY: usize = 100;
/// Below this many empties, positions are solved rather than evaluated, so few are kept.
const FULLY_KEPT_FROM: u32 = 11;
/// The Huber loss's threshold: beyond an error of this many discs, the gradient stops growing.
const HUBER_DISCS: f32 = 5.0;

/// A board and its target in discs.
impl Sample for (Board, f32) {
    #[inline(always)]
    fn add_gradient(
        &self,
        kernel: impl Kernel,
        model: &FloatNetwork,
        passes: &mut [ForwardPass],
        to: &mut Gradient,
    ) {
        let error = model.forward(kernel, self.0, [0.0; 2], &mut passes[0])[0] - self.1;
        model.backward(&passes[0], [error.clamp(-HUBER_DISCS, HUBER_DISCS), 0.0], to);
        to.error += f64::from(error.abs());
    }
}

/// The boards of a game that are worth learning, with their TD(`lambda`) targets.
pub fn samples_of(game: &LabelledGame, lambda: f32, rng: &mut impl Rng) -> Vec<(Board, f32)> {
    let samples = game.targets(lambda).into_iter().map(|(it, target)| (Board::from(it), target));
    let is_kept = |(board, _): &(Board, f32)| {
        board.empties() >= FULLY_KEPT_FROM || rng.random_ratio(board.empties(), 2 * FULLY_KEPT_FROM)
    };
    samples.filter(is_kept).collect()
}

/// What a fit learns from, and what it is judged on.
pub struct Samples {
    pub(super) training: Vec<(Board, f32)>,
    pub(super) held_out: Vec<(Board, f32)>,
    /// The fingerprint of the games and of lambda.
    pub(super) source: Fingerprint,
}

impl Samples {
    /// Blends later scores into each target by TD(`lambda`). Whole games are held out, because the
    /// positions of one game are correlated, and would leak into the validation set.
    pub fn new(games: &[LabelledGame], lambda: f32) -> Self {
        let collect = |held_out: bool| {
            let games = games
                .par_iter()
                .enumerate()
                .filter(|(number, _)| (number % HELD_OUT_EVERY == 0) == held_out);
            let samples = games.flat_map_iter(|(number, game)| {
                samples_of(game, lambda, &mut item_rng(0, number as u64))
            });
            samples.collect()
        };
        let source = Fingerprint::default().with("the games", digest_of_games(games));
        let source = source.with("--lambda", (lambda * 100.0).round());
        Self { training: collect(false), held_out: collect(true), source }
    }

    /// The number of positions to learn from.
    pub fn training_len(&self) -> usize {
        self.training.len()
    }
}

/// The error on the held-out positions of one phase of the game.
pub struct PhaseError {
    /// The phase's numbers of empties.
    pub empties: std::ops::RangeInclusive<u32>,
    /// How many positions it has.
    pub positions: usize,
    /// The mean absolute error in discs.
    pub error: f64,
}

/// Judges a network as the engine runs it, in integers. The last entry is for the whole game.
pub fn errors_by_phase(network: &Network, samples: &Samples) -> Vec<PhaseError> {
    let cpu = Cpu::default();
    let error = |&(board, target): &(Board, f32)| {
        (board.empties(), (network.value_of(board, cpu).discs() - f64::from(target)).abs())
    };
    let errors: Vec<_> = samples.held_out.par_iter().map(error).collect();
    let phases = (0..6).rev().map(|phase| 10 * phase + 1..=10 * phase + 10).chain([1..=60]);
    let phases = phases.map(|empties| {
        let errors = errors.iter().filter(|(found, _)| empties.contains(found));
        let (positions, sum) =
            errors.fold((0, 0.0), |(count, sum), (_, error)| (count + 1, sum + error));
        PhaseError { empties, positions, error: sum / positions as f64 }
    });
    phases.filter(|phase| phase.positions > 0).collect()
}
