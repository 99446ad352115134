use std::{fmt, str::FromStr};

use crate::{ParseSquareError, Square};

/// What a player does in one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Puts a disc on a square.
    Play(Square),
    /// Legal only when the player cannot put a disc anywhere, but the opponent can.
    Pass,
}

impl Move {
    /// The square played, unless this is a pass.
    pub const fn square(self) -> Option<Square> {
        match self {
            Self::Play(square) => Some(square),
            Self::Pass => None,
        }
    }
}

impl From<Square> for Move {
    fn from(square: Square) -> Self {
        Self::Play(square)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(square) => square.fmt(f),
            Self::Pass => f.pad("pass"),
        }
    }
}

impl FromStr for Move {
    type Err = ParseSquareError;

    /// Reads a square, or a pass written as `pass`, `pa`, `ps` or `--`, in either case.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if ["pass", "pa", "ps", "--"].iter().any(|pass| text.eq_ignore_ascii_case(pass)) {
            return Ok(Self::Pass);
        }
        text.parse().map(Self::Play)
    }
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// Neither player can move.
    #[error("the game is over")]
    GameOver,
    /// The square holds a disc.
    #[error("{0} is already taken")]
    Occupied(Square),
    /// A disc there would outflank nothing.
    #[error("{0} flips no disc")]
    NoFlips(Square),
    /// The player passed, but has a move.
    #[error("a pass is allowed only when there is no move")]
    NeedlessPass,
}
