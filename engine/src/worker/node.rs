//! Positions and moves as a search holds them.

use arrayvec::ArrayVec;
use outflank_board::{Bitboard, Square, internal::Board};

use crate::{Score, effort::Effort, eval::inputs::Indices};

const SHARP_DISCS: u32 = 2;

/// A position with its legal moves and the evaluation's pattern indices.
#[derive(Clone, Copy)]
pub struct Node {
    pub board: Board,
    pub moves: Bitboard,
    pub(super) indices: Indices,
}

impl Node {
    /// Whether a side has so few discs that a wipe-out may be near. The evaluation cannot see one
    /// coming, so no line is skipped or reduced on its word.
    #[inline(always)]
    pub fn is_sharp(&self) -> bool {
        self.board.mover.len().min(self.board.opponent.len()) <= SHARP_DISCS
    }
}

/// A move that was made in order to rank it. It becomes a [`Node`] only if it is searched or
/// evaluated, since updating the pattern indices costs more than the move.
#[derive(Clone, Copy)]
pub struct Child {
    pub square: Square,
    pub board: Board,
    pub replies: Bitboard,
    /// Lower is searched sooner.
    pub rank: i32,
}

/// A set-up position can have far more moves than any game reaches.
pub type Children = ArrayVec<Child, 64>;

/// A null-window search, asked of each move at a node: does the move score more than `alpha`?
#[derive(Clone, Copy)]
pub struct Test {
    pub effort: Effort,
    pub alpha: Score,
}

/// The best move so far, with its score.
#[derive(Clone, Copy)]
pub struct Best {
    pub score: Score,
    pub square: Square,
}
