//! Games without a search, whose positions are like those in a search tree: both sides make
//! mistakes, but the value stays near one score.

use std::ops::{Range, RangeInclusive};

use outflank_board::internal::{Board, Kernel, with_kernel};
use outflank_board::{Cpu, Position};
use outflank_engine::internal::Network;
use rand::Rng;

use super::choice::{Choice, MAX_MOVES};
use crate::fit::random_symmetry;
use crate::games::Exclusions;

/// The share of the games that are lopsided, and the largest lead in them and in the others.
const LOPSIDED_SHARE: f64 = 0.2;
const LOPSIDED_LEAD: f32 = 44.0;
const EVEN_LEAD: f32 = 7.0;
/// Each side aims this many discs above the game's score.
const AMBITION: f32 = 2.0;
/// The temperatures of the choices, in discs. Each game has one of its own.
const TEMPERATURES: Range<f32> = 0.5..3.0;
/// With more empties than this, moves are random.
const RANDOM_ABOVE: u32 = 55;
/// Most nodes of a search have these empties. Of the other positions, only a share is kept.
const FULLY_KEPT: RangeInclusive<u32> = 11..=45;
const KEPT_SHARE: f64 = 0.3;
/// A game stops with this many empties.
const LAST_EMPTIES: u32 = 2;

/// Plays one game, and adds its positions to the `choices` unless it passes through an excluded one.
pub fn play(
    network: &Network,
    exclusions: &Exclusions,
    rng: &mut impl Rng,
    choices: &mut Vec<Choice>,
) {
    with_kernel!(Cpu::default(), |kernel| kernel.run(
        #[inline(always)]
        || play_with(kernel, network, exclusions, rng, choices)
    ));
}

#[inline(always)]
fn play_with(
    kernel: impl Kernel,
    network: &Network,
    exclusions: &Exclusions,
    rng: &mut impl Rng,
    choices: &mut Vec<Choice>,
) {
    let earlier_choices = choices.len();
    let lead = if rng.random_bool(LOPSIDED_SHARE) { LOPSIDED_LEAD } else { EVEN_LEAD };
    let mut score = lead * (rng.random::<f32>() - rng.random::<f32>());
    let temperature = rng.random_range(TEMPERATURES);
    let mut now = Valued::new(kernel, network, random_symmetry(Position::START.into(), rng));
    while now.board.empties() > LAST_EMPTIES {
        let (board, moves) = (now.board, kernel.legal_moves(now.board));
        if exclusions.contains(board) {
            return choices.truncate(earlier_choices);
        }
        if !(1..=MAX_MOVES).contains(&(moves.len() as usize)) {
            return;
        }
        let (mut gains, mut best) = ([0.0; MAX_MOVES], (f32::NEG_INFINITY, now));
        for (square, gain) in moves.into_iter().zip(&mut gains) {
            let next = Valued::new(kernel, network, kernel.play(board, square));
            *gain = next.sign * next.value - now.value;
            let miss = (next.sign * next.value - score - AMBITION).abs();
            // The best of values with Gumbel noise is a draw from their softmax.
            let gumbel = -(-rng.random::<f32>().ln()).ln();
            let appeal =
                temperature * gumbel - if board.empties() > RANDOM_ABOVE { 0.0 } else { miss };
            if appeal >= best.0 {
                best = (appeal, next);
            }
        }
        if FULLY_KEPT.contains(&board.empties()) || rng.random_bool(KEPT_SHARE) {
            choices.push(Choice { board, moves, gains });
        }
        now = best.1;
        score *= now.sign;
    }
}

/// A board after any forced pass, with its static value.
#[derive(Clone, Copy)]
struct Valued {
    board: Board,
    value: f32,
    /// 1 if the side that made the last move is to move again, and otherwise -1.
    sign: f32,
}

impl Valued {
    #[inline(always)]
    fn new(kernel: impl Kernel, network: &Network, board: Board) -> Self {
        for (board, sign) in [(board, -1.0), (board.passed(), 1.0)] {
            if !kernel.legal_moves(board).is_empty() {
                let value = network.value_of(board, Cpu::default()).discs() as f32;
                return Self { board, value, sign };
            }
        }
        Self { board, value: board.final_score() as f32, sign: -1.0 }
    }
}

#[cfg(test)]
mod tests {
    use outflank_board::internal::Scalar;
    use outflank_engine::Evaluator;
    use outflank_engine::internal::Weights;

    use super::*;
    use crate::batches::item_rng;
    use crate::fit::FloatNetwork;

    #[test]
    fn a_game_through_an_excluded_position_adds_nothing_and_leaves_earlier_games() {
        let (learned, mut choices) = (Evaluator::learned(), Vec::new());
        let network = <&Weights>::from(&learned).network.as_ref().unwrap();
        let mut exclusions = Exclusions::default();
        play(network, &exclusions, &mut item_rng(9, 0), &mut choices);
        let count = choices.len();
        assert!(count > 30);

        // Every game passes through this position, in some orientation.
        exclusions.insert(Position::START.play("f5".parse().unwrap()).unwrap());
        (1..20).for_each(|seed| play(network, &exclusions, &mut item_rng(9, seed), &mut choices));
        assert_eq!(choices.len(), count);
    }

    #[test]
    fn the_engine_and_the_model_expect_the_same_gains_and_these_are_near_the_true_ones() {
        let (learned, mut rng, mut choices) = (Evaluator::learned(), item_rng(9, 0), Vec::new());
        let weights = <&Weights>::from(&learned);
        let network = weights.network.as_ref().unwrap();
        (0..20).for_each(|_| play(network, &Exclusions::default(), &mut rng, &mut choices));
        let model = FloatNetwork::for_policy(weights, &mut rng).unwrap();
        let (policy, mut pass) = (model.to_policy_network(|_| false).unwrap(), model.blank_pass());
        let (mut rounding, mut errors) = (0.0, Vec::new());
        for Choice { board, moves, gains } in choices {
            model.first_layer(Scalar, board, &mut pass);
            let found = policy.gains_of(network.layout(), board, Cpu::default());
            for ((square, gain), found) in moves.into_iter().zip(gains).zip(found) {
                let found = found.discs() as f32;
                rounding += (found - model.linear_output(&pass, square.index())).abs();
                errors.push((found.max(-16.0) - gain.max(-16.0)).abs());
            }
        }
        let count = errors.len() as f32;
        let (rounding, error) = (rounding / count, errors.iter().sum::<f32>() / count);
        assert!(count > 5000.0 && rounding < 0.2 && error < 2.5, "{count} {rounding} {error}");
    }
}
