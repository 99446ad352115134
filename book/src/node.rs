//! What the book keeps of one position.

use outflank_board::{Color, Move, Position, internal::Board};
use outflank_engine::Score;

/// Whether a game can end with this score.
pub fn is_possible(score: Score) -> bool {
    score.discs().abs() <= 64.0
}

/// What the eight images of a position share, whichever colour is to move: the canonical image,
/// with Black as the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(Board);

impl Key {
    pub fn of(position: Position) -> Self {
        Self(position.canonical().0.into())
    }

    /// Takes the board as it is, without applying a symmetry. `None` if a square has two discs.
    pub fn from_board(board: Board) -> Option<Self> {
        (board.mover & board.opponent).is_empty().then_some(Self(board))
    }

    /// The position that a node's moves refer to.
    pub fn position(self) -> Position {
        Position::new(self.0.mover, self.0.opponent, Color::Black).expect("no square has two discs")
    }

    pub fn board(self) -> Board {
        self.0
    }

    /// Where a move leads, if it is legal.
    pub fn after(self, mv: Move) -> Option<Self> {
        self.position().play(mv).ok().map(Self::of)
    }

    /// Every legal move, and where it leads.
    pub fn children(self) -> impl Iterator<Item = (Move, Self)> {
        self.position().successors().map(|(mv, child)| (mv, Self::of(child)))
    }

    /// The number of moves played since the standard start, passes not counted.
    pub fn depth(self) -> u32 {
        60_u32.saturating_sub(self.0.empties())
    }

    /// A topological order: every move and every pass raises this number.
    pub fn progress(self) -> u32 {
        2 * (64 - self.0.empties()) + u32::from(!self.position().legal_moves().is_empty())
    }
}

/// The best move that was no link when it was searched. Once its position joins the book, the leaf
/// is *spent*: its value no longer counts, and the next best move is due to take its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaf {
    pub mv: Move,
    pub value: Score,
    /// Below its node's level if the move was only scouted, and [`Leaf::SOLVED`] after a proof.
    pub level: u8,
}

impl Leaf {
    /// The level that solves every position. A leaf has it if its value is exact and bounds every
    /// other move that is no link, whatever level the search was asked for.
    pub const SOLVED: u8 = 64;

    pub fn is_solved(self) -> bool {
        self.level >= Self::SOLVED
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    /// The best of the links and the leaf.
    pub value: Score,
    /// The level of the deepest search of this position.
    pub level: u8,
    /// Whether the position's search was too shallow to play from. Its values are still shown.
    pub is_study_only: bool,
    /// `None` when no move is left over.
    pub leaf: Option<Leaf>,
}
