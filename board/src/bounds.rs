use std::{fmt, ops};

use serde::{Deserialize, Serialize};

use crate::FinalScore;

/// The range in which a final score lies. It prints as `+4` or `+2 to +64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    /// The score is at least this.
    pub lower: FinalScore,
    /// The score is at most this.
    pub upper: FinalScore,
}

impl Bounds {
    /// Every score.
    pub const UNKNOWN: Self = Self { lower: FinalScore::MIN, upper: FinalScore::MAX };
    /// Every winning score. Its negation is every losing one.
    pub const WIN: Self = Self::at_least(FinalScore::nearest(2));

    /// The scores from `lower` up.
    pub const fn at_least(lower: FinalScore) -> Self {
        Self { lower, ..Self::UNKNOWN }
    }

    /// The scores up to `upper`.
    pub const fn at_most(upper: FinalScore) -> Self {
        Self { upper, ..Self::UNKNOWN }
    }

    /// Whether only one score is left.
    pub fn is_exact(self) -> bool {
        self.lower == self.upper
    }

    /// The score, if only one is left.
    pub fn proven(self) -> Option<FinalScore> {
        self.is_exact().then_some(self.lower)
    }

    /// Whether a number of discs lies within the bounds.
    pub fn contains(self, discs: i32) -> bool {
        (self.lower.discs()..=self.upper.discs()).contains(&discs)
    }

    /// Whether these bounds answer a search with this alpha-beta window: with an exact score, a
    /// fail low or a fail high.
    pub fn settle(self, (alpha, beta): (i32, i32)) -> bool {
        self.is_exact() || self.upper.discs() <= alpha || self.lower.discs() >= beta
    }

    /// The scores that both allow, if there are any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (lower, upper) = (self.lower.max(other.lower), self.upper.min(other.upper));
        (lower <= upper).then_some(Self { lower, upper })
    }

    /// The bounds on the higher of two scores.
    pub fn of_higher(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.max(other.upper) }
    }
}

impl From<FinalScore> for Bounds {
    fn from(score: FinalScore) -> Self {
        Self { lower: score, upper: score }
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
        match self.proven() {
            Some(score) => write!(f, "{score}"),
            None => write!(f, "{} to {}", self.lower, self.upper),
        }
    }
}
