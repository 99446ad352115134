use std::{fmt, ops};

use serde::{Deserialize, Serialize};

/// A player. `!color` is the other one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Color {
    /// Moves first, and is written `X`.
    Black,
    /// Is written `O`.
    White,
}

impl Color {
    /// `X` or `O`.
    pub const fn symbol(self) -> char {
        match self {
            Self::Black => 'X',
            Self::White => 'O',
        }
    }

    /// The colour of a disc as programs write it: `X`, `B` or `*`; `O` or `W`; in either case.
    pub const fn from_symbol(symbol: char) -> Option<Self> {
        match symbol.to_ascii_uppercase() {
            'X' | 'B' | '*' => Some(Self::Black),
            'O' | 'W' => Some(Self::White),
            _ => None,
        }
    }
}

impl ops::Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}
