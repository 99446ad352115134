use std::{fmt, ops};

/// The disc difference at the end of a game, with empty squares going to the winner.
///
/// It is an even number from -64 to 64, and prints with its sign. This is the type of a proven
/// score; a search's estimate is an `outflank_engine::Score`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FinalScore(i8);

impl FinalScore {
    /// The worst score: the opponent gets every square.
    pub const MIN: Self = Self(-64);
    /// Both players end with the same number of discs.
    pub const DRAW: Self = Self(0);
    /// The best score: the player gets every square.
    pub const MAX: Self = Self(64);

    /// The score of this many discs, if a game can end with it.
    pub const fn new(discs: i32) -> Option<Self> {
        if -64 <= discs && discs <= 64 && discs % 2 == 0 { Some(Self(discs as i8)) } else { None }
    }

    /// The score that is nearest to this many discs. Of two that are equally near, the higher.
    pub const fn nearest(discs: i32) -> Self {
        match discs {
            ..-64 => Self::MIN,
            65.. => Self::MAX,
            _ => Self((discs as i8 + 1) & !1),
        }
    }

    /// The score as a number of discs.
    pub const fn discs(self) -> i32 {
        self.0 as i32
    }
}

impl ops::Neg for FinalScore {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for FinalScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:+}", self.0))
    }
}
