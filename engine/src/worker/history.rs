//! The history heuristic, which predicts a move's static value without evaluating it: a move does
//! about what moves like it did in the positions just searched. It serves the classic evaluation,
//! and weights that have no policy network.
//!
//! It is a linear model that learns during the search. A move has four hashed features, and the sum
//! of their weights is the gain in static value to expect of it.

use outflank_board::Bitboard;

use super::node::{Child, Node};
use crate::Score;

/// The number of weights. A search meets so few kinds of move that they stay in the L1 cache.
const WEIGHTS: usize = 1 << 13;
/// Each weight of a move goes one part in this many of the way to correcting a prediction.
const SMOOTHING: i32 = 8;
/// A larger error counts as this one, so that a wipe-out does not upset the weights.
const MAX_ERROR: Score = Score::from_discs(32);

pub type HistoryWeights = [i16; WEIGHTS];

/// The places of a move's weights.
#[derive(Clone, Copy)]
pub struct MoveFeatures([u16; 4]);

impl MoveFeatures {
    /// `old_replies` are the moves that the opponent would have if the mover passed.
    #[inline(always)]
    pub fn new(node: &Node, old_replies: Bitboard, child: &Child) -> Self {
        // Two sets of squares that are less than four rows high, or of corners, fit in one word.
        let pair = |first: Bitboard, second: Bitboard| first.bits() | second.bits().rotate_left(32);
        let around = SURROUNDINGS[child.square.index()];
        let flips = node.board.opponent ^ child.board.mover;
        let neighbors = pair(node.board.mover & around, node.board.opponent & around);
        let new_replies = child.replies & !old_replies;
        let corners = pair(node.moves & Bitboard::CORNERS, child.replies & Bitboard::CORNERS);

        // The parity of the empties stands for the side to move. Passes upset it too seldom to
        // matter.
        let mv = 2 * child.square.index() as u64 + u64::from(node.board.empties() % 2);
        let place = |kind: u64, feature: u64| {
            let product = u128::from(feature) * 0x9e37_79b9_7f4a_7c15;
            let mixed = ((product >> 64) as u64 ^ product as u64).wrapping_add(128 * kind + mv);
            (mixed.wrapping_mul(0xd1b5_4a32_d192_ed03) >> (64 - WEIGHTS.ilog2())) as u16
        };
        Self([
            place(0, flips.bits()),
            place(1, neighbors),
            place(2, new_replies.bits()),
            place(3, corners),
        ])
    }
}

/// For each square, the squares that touch it.
static SURROUNDINGS: [Bitboard; 64] = {
    let mut table = [Bitboard::EMPTY; 64];
    let mut index = 0;
    while index < 64 {
        table[index] = Bitboard::from_bits(1 << index).neighbors();
        index += 1;
    }
    table
};

/// One thread's model, which lasts from one search to the next.
pub struct History<'a>(pub &'a mut HistoryWeights);

impl History<'_> {
    #[inline(always)]
    pub fn expected_gain(&self, features: MoveFeatures) -> Score {
        Score(features.0.iter().map(|&place| i32::from(self.0[usize::from(place) % WEIGHTS])).sum())
    }

    /// Learns from a move whose static value was `error` above what was expected.
    #[inline(always)]
    pub fn correct(&mut self, features: MoveFeatures, error: Score) {
        let step = (error.clamp(-MAX_ERROR, MAX_ERROR).0 + SMOOTHING / 2).div_euclid(SMOOTHING);
        for place in features.0 {
            let weight = &mut self.0[usize::from(place) % WEIGHTS];
            *weight = weight.saturating_add(step as i16);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_learns_a_gain_and_expects_part_of_it_from_a_similar_move() {
        let mut history = History(&mut [0; WEIGHTS]);
        let (mv, gain) = (MoveFeatures([1, 2, 3, 4]), Score::from_discs(-12));
        for _ in 0..12 {
            history.correct(mv, gain - history.expected_gain(mv));
        }
        let discs = |features| history.expected_gain(MoveFeatures(features)).discs().round();
        assert_eq!([mv.0, [1, 2, 7, 8], [5, 6, 7, 8]].map(discs), [-12.0, -6.0, 0.0]);
    }
}
