use std::{fmt, ops};

use outflank_board::FinalScore;
use serde::{Deserialize, Serialize};

/// The range in which a final score lies, in discs. It prints as `+4` or `+2 to +64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    /// The score is at least this.
    pub lower: i32,
    /// The score is at most this.
    pub upper: i32,
}

impl Bounds {
    /// Every score.
    pub const UNKNOWN: Self = Self { lower: -64, upper: 64 };
    /// Every winning score. Its negation is every losing one.
    pub const WIN: Self = Self { lower: 2, upper: 64 };

    /// Whether only one score is left.
    pub fn is_exact(self) -> bool {
        self.lower == self.upper
    }

    /// Whether the score can be `score`.
    pub fn contains(self, score: i32) -> bool {
        (self.lower..=self.upper).contains(&score)
    }

    /// Whether these bounds are all that a search with this
    /// [`window`](outflank_engine::Limits::window) asks for: an exact score, a fail low or a fail
    /// high.
    pub fn settle(self, window: (i32, i32)) -> bool {
        self.is_exact() || self.upper <= window.0 || self.lower >= window.1
    }

    /// The score, if only one is left.
    pub fn proven(self) -> Option<FinalScore> {
        FinalScore::new(self.lower).filter(|_| self.is_exact())
    }

    /// The scores that both allow, if there are any.
    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let (lower, upper) = (self.lower.max(other.lower), self.upper.min(other.upper));
        (lower <= upper).then_some(Self { lower, upper })
    }

    /// The bounds on the higher of two scores.
    pub(crate) fn of_higher(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.max(other.upper) }
    }
}

impl From<FinalScore> for Bounds {
    fn from(score: FinalScore) -> Self {
        Self { lower: score.discs(), upper: score.discs() }
    }
}

impl Default for Bounds {
    fn default() -> Self {
        Self::UNKNOWN
    }
}

impl ops::Neg for Bounds {
    type Output = Self;

    fn neg(self) -> Self {
        Self { lower: -self.upper, upper: -self.lower }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_exact() {
            true => write!(f, "{:+}", self.lower),
            false => write!(f, "{:+} to {:+}", self.lower, self.upper),
        }
    }
}
