//! The moves of a null-window node that are worth evaluating, the most promising first.
//!
//! Evaluation is most of the cost of a search, and most moves are far too poor to matter. So a move
//! is not even made if its value is expected well below alpha. This is futility pruning, by a
//! prediction for each move. The policy network gives the predictions, or the history heuristic if
//! the weights have no such network.

use arrayvec::ArrayVec;
use outflank_board::Square;

use super::probcut::lopsided_discs;
use crate::worker::{Child, MoveFeatures, Node, NullWindow, Worker};
use crate::{Score, kernel::SearchKernel};

/// A set-up position can have far more moves than any game reaches.
const MAX_MOVES: usize = 64;

/// How far below alpha the policy network must expect a move's value for the move to be pruned.
/// The deeper the search, the more a move can recover. The network errs more in lopsided games.
#[inline(always)]
fn policy_margin(depth: u32, alpha: Score) -> Score {
    Score((1 + lopsided_discs(alpha)) * Score::DISC / 2 + depth as i32 * 9 * Score::DISC / 4)
}

/// The same for the history heuristic, which errs more.
#[inline(always)]
fn history_margin(depth: u32) -> Score {
    Score(5 * Score::DISC + depth as i32 * 5 * Score::DISC / 2)
}

/// A move that has not been evaluated yet.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub square: Square,
    /// What the history heuristic knows the move by, if the prediction is its own.
    features: Option<MoveFeatures>,
    /// The static value to expect, for the mover.
    expected: Score,
}

/// The moves of a node.
pub struct Candidates {
    moves: ArrayVec<Candidate, MAX_MOVES>,
    /// The places in `moves`, by falling expected value.
    order: [u8; MAX_MOVES],
    /// How many of the first in that order are not pruned.
    kept: usize,
    /// The highest score to expect of a pruned move.
    pub pruned_bound: Score,
}

impl Candidates {
    /// No moves. They are filled in later, because they are too large to return cheaply.
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            moves: ArrayVec::new(),
            order: [0; MAX_MOVES],
            kept: 0,
            pruned_bound: -Score::INFINITE,
        }
    }

    /// The moves that are not pruned, of which there is at least one.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = &Candidate> {
        self.order[..self.kept].iter().map(|&place| &self.moves[usize::from(place)])
    }

    /// Sorts by counting the better moves for each move, which needs no unpredictable branch.
    #[inline(always)]
    fn sort(&mut self) {
        let mut keys = [i32::MIN; MAX_MOVES];
        for (place, (key, candidate)) in keys.iter_mut().zip(&self.moves).enumerate() {
            *key = candidate.expected.0 * MAX_MOVES as i32 + place as i32;
        }
        let used = &keys.as_chunks::<16>().0[..self.moves.len().div_ceil(16)];
        for (place, &key) in keys[..self.moves.len()].iter().enumerate() {
            let better =
                |chunk: &[i32; 16]| chunk.iter().map(|&it| u32::from(it > key)).sum::<u32>();
            self.order[used.iter().map(better).sum::<u32>() as usize % MAX_MOVES] = place as u8;
        }
        self.kept = self.moves.len();
    }

    /// Prunes the moves that are expected more than `margin` below `alpha`, but never the first.
    #[inline(always)]
    fn prune(&mut self, alpha: Score, margin: Score) {
        self.kept = self.moves.iter().filter(|it| it.expected + margin >= alpha).count().max(1);
        if self.kept < self.moves.len() {
            self.pruned_bound = self.moves[usize::from(self.order[self.kept])].expected + margin;
        }
    }
}

impl<K: SearchKernel> Worker<'_, K> {
    /// Puts the moves of a node that has some into the empty `candidates`. Each counts as a node,
    /// whether or not it is then made.
    #[inline(always)]
    pub(super) fn find_candidates(
        &mut self,
        node: &Node,
        static_value: Score,
        test: NullWindow,
        candidates: &mut Candidates,
    ) {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.nodes += u64::from(node.moves.len());
                let depth = test.effort.depth(node.board.empties());
                let mut best_gain = -Score::INFINITE;
                let mut add = |square, features, gain| {
                    best_gain = best_gain.max(gain);
                    candidates.moves.push(Candidate { square, features, expected: gain });
                };
                let margin = if let Some(gains) = self.gains(node) {
                    for square in node.moves {
                        add(square, None, gains.of(square));
                    }
                    policy_margin(depth, test.alpha)
                } else {
                    let old_replies = self.kernel.legal_moves(node.board.passed());
                    for square in node.moves {
                        let child = self.uncounted_child(node.board, square);
                        let features = MoveFeatures::new(node, old_replies, &child);
                        add(square, Some(features), self.history.expected_gain(features));
                    }
                    history_margin(depth)
                };
                // The static value is about that of the best move, whose gain should thus be zero.
                // Half of any other gain is put down to an error that all the moves share.
                let base = static_value - Score(best_gain.0 / 2);
                candidates.moves.iter_mut().for_each(|it| it.expected = it.expected + base);
                candidates.sort();
                if self.may_prune(node) {
                    candidates.prune(test.alpha, margin);
                }
            },
        )
    }

    /// The static value, for the mover, of the `child` that a candidate leads to. The history
    /// heuristic learns from it.
    #[inline(always)]
    pub(super) fn evaluate_candidate(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        child: &Child,
    ) -> Score {
        let value = -self.evaluate_child(node, child);
        if let Some(features) = candidate.features {
            self.history.correct(features, value - candidate.expected);
        }
        value
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn the_kept_moves_are_the_best_expected_and_the_bound_covers_the_others() {
        let (mut rng, margin) = (StdRng::seed_from_u64(1), Score(5));
        let square = Square::from_index(0).unwrap();
        for count in 1..=MAX_MOVES {
            let mut random = || Score(rng.random_range(-20..20));
            let (mut plain, alpha) = (Vec::from_iter((0..count).map(|_| random())), random());
            let candidate = |&expected| Candidate { square, features: None, expected };
            let mut candidates = Candidates::new();
            candidates.moves.extend(plain.iter().map(candidate));
            candidates.sort();
            candidates.prune(alpha, margin);

            plain.sort_by_key(|&it| -it);
            let (kept, pruned) =
                plain.split_at(plain.partition_point(|&it| it + margin >= alpha).max(1));
            assert_eq!(Vec::from_iter(candidates.iter().map(|it| it.expected)), kept);
            assert_eq!(
                candidates.pruned_bound,
                pruned.first().map_or(-Score::INFINITE, |&it| it + margin)
            );
        }
    }
}
