//! Positions and moves as a search holds them.

use arrayvec::ArrayVec;
use outflank_board::{Bitboard, Square, internal::Board};

use crate::{Score, effort::Effort, eval::inputs::Indices};

/// A side with this many discs or fewer is in danger of a wipe-out.
const FEW_DISCS: u32 = 2;

/// A position with its legal moves and the evaluation's pattern indices.
#[derive(Clone, Copy)]
pub struct Node {
    pub board: Board,
    pub moves: Bitboard,
    pub(super) indices: Indices,
}

impl Node {
    /// Whether a side has so few discs that a wipe-out may be near. The evaluation cannot see one
    /// coming, so no line is skipped or reduced on the strength of a static value.
    #[inline(always)]
    pub fn risks_wipe_out(&self) -> bool {
        self.board.mover.len().min(self.board.opponent.len()) <= FEW_DISCS
    }
}

/// A move that was made in order to rank it. It becomes a [`Node`] only if it is searched or
/// evaluated, since updating the pattern indices costs more than the move.
#[derive(Clone, Copy)]
pub struct Child {
    pub square: Square,
    pub board: Board,
    pub replies: Bitboard,
    /// The sort key, lowest first. In the solver it is a cost or a forecast of work. In the midgame
    /// it ends up as the deficit to the best move, which sets the late-move reduction.
    pub rank: i32,
}

/// A set-up position can have far more moves than any game reaches.
pub type Children = ArrayVec<Child, 64>;

/// A null-window search, asked of each move at a node: does the move score more than `alpha`?
#[derive(Clone, Copy)]
pub struct NullWindow {
    pub effort: Effort,
    pub alpha: Score,
    /// Whether the solver expects every move to fail low: an all-node, whose children are
    /// cut-nodes.
    pub expects_fail_low: bool,
}

impl NullWindow {
    #[inline(always)]
    pub fn new(effort: Effort, alpha: Score) -> Self {
        Self { effort, alpha, expects_fail_low: false }
    }
}

/// The best move so far, with its score.
#[derive(Clone, Copy)]
pub struct Best {
    pub score: Score,
    pub square: Square,
}
