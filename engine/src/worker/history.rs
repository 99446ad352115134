//! The history heuristic, which orders moves without evaluating them: a square that was good in the
//! positions just searched is probably good in the next.

use outflank_board::{Bitboard, Square};

use super::node::Node;
use crate::Score;

/// A square's moving average goes one part in this many of the way to each new value.
const SMOOTHING: i32 = 4;

/// For each side and square, a running mean of what playing there did to the static value.
pub struct History([[i32; 64]; 2]);

impl History {
    pub fn new() -> Self {
        Self([[0; 64]; 2])
    }

    #[inline(always)]
    pub fn record(&mut self, node: &Node, square: Square, gain: Score) {
        let mean = &mut self.0[side(node)][square.index()];
        *mean += (gain.0 - *mean) / SMOOTHING;
    }

    /// Takes the most promising square out of `moves`.
    #[inline(always)]
    pub fn pick(&self, node: &Node, moves: &mut Bitboard) -> Option<Square> {
        let means = &self.0[side(node)];
        // With the square in the low bits, finding the best needs no branch.
        let keys =
            moves.into_iter().map(|square| means[square.index()] << 6 | square.index() as i32);
        let square = Square::from_index(keys.max()? as usize % 64)?;
        *moves ^= square.bitboard();
        Some(square)
    }
}

/// The parity of the empties stands for the side to move. Passes upset it too seldom to matter.
#[inline(always)]
fn side(node: &Node) -> usize {
    node.board.empties() as usize % 2
}
