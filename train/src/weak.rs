//! Players that ignore strategy. Good play never reaches the lopsided positions that they lead to,
//! so a network that has not met them misjudges a beginner's game.

use outflank_board::{Bitboard, Position, Square};
use rand::Rng;
use rand::seq::IteratorRandom;

/// To an edge grabber, a square on the edge is worth this many flips.
const EDGE_BONUS: u32 = 9;

#[derive(Clone, Copy)]
pub enum WeakPlayer {
    Random,
    /// Flips as many discs as it can.
    Greedy,
    /// Is greedy, but prefers the edges.
    EdgeGrabber,
}

impl WeakPlayer {
    pub const ALL: [Self; 3] = [Self::Random, Self::Greedy, Self::EdgeGrabber];

    /// One of the moves that this player likes best, unless there is no move.
    pub fn choose(self, position: Position, rng: &mut impl Rng) -> Option<Square> {
        let appeal = |square: Square| match self {
            Self::Random => 0,
            Self::Greedy => position.flips(square).len(),
            Self::EdgeGrabber => {
                position.flips(square).len()
                    + EDGE_BONUS * u32::from(Bitboard::EDGES.contains(square))
            }
        };
        let most = position.legal_moves().into_iter().map(appeal).max()?;
        position.legal_moves().into_iter().filter(|&square| appeal(square) == most).choose(rng)
    }
}
