//! The last two moves of a game. Playing out both orders costs less than a mispredicted branch.

use std::hint::select_unpredictable;

use super::{Kernel, last_move_gain};
use crate::{Bitboard, Square, board::Board};

/// How a game ends under perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playout {
    /// The final score for the mover.
    pub score: i32,
    /// The moves that were made to find it, in all lines together.
    pub moves: u32,
}

/// The playout of a board on which only `square` is empty, given the mover's discs.
#[inline(always)]
pub fn last_one(mover: Bitboard, square: Square) -> Playout {
    let (lead, gain) = (2 * mover.len() as i32 - 63, last_move_gain(mover, square));
    // A square that nobody can play goes to the winner.
    let score = lead + select_unpredictable(gain == 0, lead >> 31 | 1, gain);
    Playout { score, moves: u32::from(gain != 0) }
}

/// The plain version of [`Kernel::last_two`].
#[inline(always)]
pub(super) fn last_two(
    kernel: impl Kernel,
    mut board: Board,
    [first, second]: [Square; 2],
) -> Playout {
    let mut sign = 1;
    let mut flips = [kernel.flips(board, first), kernel.flips(board, second)];
    if (flips[0] | flips[1]).is_empty() {
        (board, sign) = (board.passed(), -1);
        flips = [kernel.flips(board, first), kernel.flips(board, second)];
        if (flips[0] | flips[1]).is_empty() {
            return Playout { score: -board.final_score(), moves: 0 };
        }
    }
    let (mut best, mut moves) = (i32::MIN, 0);
    for (flips, last) in [(flips[0], second), (flips[1], first)] {
        let (is_legal, reply) = (!flips.is_empty(), last_one(board.opponent ^ flips, last));
        moves += u32::from(is_legal) * (1 + reply.moves);
        best = best.max(select_unpredictable(is_legal, -reply.score, i32::MIN));
    }
    Playout { score: sign * best, moves }
}
