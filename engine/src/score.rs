use std::{cmp::Ordering, fmt, ops};

use outflank_board::{Bounds, FinalScore};

/// A value for the side to move, in fractions of a disc. It prints as `+4` or `-1.25`.
///
/// This is the type of an estimate. A proven score is a [`FinalScore`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

impl Score {
    /// Units in one disc.
    pub(crate) const DISC: i32 = 64;
    /// Beyond every score.
    pub(crate) const INFINITE: Self = Self::from_discs(65);
    /// The smallest difference between two scores.
    pub(crate) const TICK: Self = Self(1);

    /// A whole number of discs.
    pub const fn from_discs(discs: i32) -> Self {
        Self(discs.saturating_mul(Self::DISC))
    }

    /// The score that is nearest to a fractional number of discs.
    pub fn nearest(discs: f64) -> Self {
        Self((discs * f64::from(Self::DISC)).round() as i32)
    }

    /// The value in discs.
    pub fn discs(self) -> f64 {
        f64::from(self.0) / f64::from(Self::DISC)
    }

    /// An evaluation in 64ths of a disc, clamped just short of a wipe-out, which must be proven.
    #[inline(always)]
    pub(crate) fn from_evaluation(units: i32) -> Self {
        let limit = 64 * Self::DISC - 1;
        Self(units.clamp(-limit, limit))
    }

    /// Whether this gives every square to one side, which no evaluation does.
    #[inline(always)]
    pub(crate) fn is_wipe_out(self) -> bool {
        self.0.abs() >= 64 * Self::DISC
    }

    /// The nearest score that a game can end with.
    pub fn nearest_final(self) -> FinalScore {
        FinalScore::nearest(self.0.div_euclid(Self::DISC))
    }

    /// Whether this promises a win, a draw or a loss. Final scores are even, so a value of less
    /// than one disc either way is nearest to a draw.
    pub fn expected_result(self) -> Ordering {
        (self.0 / Self::DISC).cmp(&0)
    }

    /// The nearest score within `bounds`.
    pub fn within(self, bounds: Bounds) -> Self {
        self.clamp(bounds.lower.into(), bounds.upper.into())
    }
}

impl From<FinalScore> for Score {
    fn from(score: FinalScore) -> Self {
        Self::from_discs(score.discs())
    }
}

impl ops::Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl ops::Add for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl ops::Sub for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = if self.0 % Self::DISC == 0 { 0 } else { 2 };
        f.pad(&format!("{:+.decimals$}", self.discs()))
    }
}
