//! One difference between two lines, in words and in discs.

use std::fmt::{self, Display, Formatter};

use outflank_board::Bitboard;

/// What players talk about when they explain a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topic {
    /// How many moves each side has: quiet moves, walls and tempo.
    Mobility,
    /// The corners, and the squares, wedges and diagonals that lead to them.
    Corners,
    /// The discs on the rim.
    Edges,
    /// Who gets the last move in a region.
    Parity,
    /// The count of discs.
    Discs,
}

impl Display for Topic {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Mobility => "Mobility",
            Self::Corners => "Corners",
            Self::Edges => "Edges",
            Self::Parity => "Parity",
            Self::Discs => "Discs",
        })
    }
}

/// A difference in favour of the better move. Its two clauses read well in either order.
pub struct Finding {
    pub topic: Topic,
    /// How much of the difference in score this accounts for, in discs.
    pub worth: f64,
    pub better: Clause,
    pub worse: Clause,
    /// Words that both clauses hold, and that the second replaces with "it".
    pub shared: Option<String>,
}

impl Finding {
    pub fn new(topic: Topic, worth: f64, [better, worse]: [Clause; 2]) -> Self {
        Self { topic, worth, better, worse, shared: None }
    }
}

/// What one of the moves does, and the squares that show it.
pub struct Clause {
    pub text: String,
    pub squares: Bitboard,
}

pub fn clause(text: String, squares: Bitboard) -> Clause {
    Clause { text, squares }
}
