//! The moves of a null-window node that are worth evaluating, the most promising first.
//!
//! Evaluation is most of the cost of a search, and most moves are far too poor to matter. So a move
//! is not evaluated if the history heuristic expects its value well below alpha. This is futility
//! pruning, by a prediction for each move.

use arrayvec::ArrayVec;

use crate::worker::{Child, MoveFeatures, Node, NullWindow, Worker};
use crate::{Score, kernel::SearchKernel};

/// A set-up position can have far more moves than any game reaches.
const MAX_MOVES: usize = 64;

/// How far below alpha a move's expected value must be for the move to be pruned. The history
/// heuristic errs by about 3.5 discs, and the deeper the search, the more a move can recover.
#[inline(always)]
fn futility_margin(depth: u32) -> Score {
    Score(5 * Score::DISC + depth as i32 * 5 * Score::DISC / 2)
}

/// A move that has been made, but not yet evaluated.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub child: Child,
    features: MoveFeatures,
    /// The static value that the history heuristic expects, for the mover.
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
    /// Makes the moves of a node that has some, and puts them into the empty `candidates`.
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
                let old_replies = self.kernel.legal_moves(node.board.passed());
                let mut best_gain = -Score::INFINITE;
                for square in node.moves {
                    let child = self.child(node.board, square);
                    self.prefetch_value(child.board);
                    let features = MoveFeatures::new(node, old_replies, &child);
                    let gain = self.history.expected_gain(features);
                    best_gain = best_gain.max(gain);
                    candidates.moves.push(Candidate { child, features, expected: gain });
                }
                // The static value is about that of the best move, whose gain should thus be zero.
                // Half of any other gain is put down to an error that all the moves share.
                let base = static_value - Score(best_gain.0 / 2);
                candidates.moves.iter_mut().for_each(|it| it.expected = it.expected + base);
                candidates.sort();
                if self.may_prune(node) {
                    let depth = test.effort.depth(node.board.empties());
                    candidates.prune(test.alpha, futility_margin(depth));
                }
            },
        )
    }

    /// The static value of a candidate for the mover, from which the history heuristic learns.
    #[inline(always)]
    pub(super) fn evaluate_candidate(&mut self, node: &Node, candidate: &Candidate) -> Score {
        let value = -self.evaluate_child(node, &candidate.child);
        self.history.correct(candidate.features, value - candidate.expected);
        value
    }
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;
    use outflank_board::{Bitboard, Position, Square};
    use rand::{Rng, SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn the_kept_moves_are_the_best_expected_and_the_bound_covers_the_others() {
        let (mut rng, margin) = (StdRng::seed_from_u64(1), Score(5));
        let (square, board) = (Square::from_index(0).unwrap(), Position::START.into());
        let child = Child { square, board, replies: Bitboard::EMPTY, rank: 0 };
        for count in 1..=MAX_MOVES {
            let mut random = || Score(rng.random_range(-20..20));
            let (mut plain, alpha) = (Vec::from_iter((0..count).map(|_| random())), random());
            let candidate = |&expected| Candidate { child, features: Zeroable::zeroed(), expected };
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
