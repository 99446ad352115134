//! How people divide among the moves of a position.

use std::cmp::Reverse;

use outflank_board::Move;
use rand::Rng;

use super::network::APPEAL_UNIT;

/// The parts that all moves have together, but for rounding.
const WHOLE: u64 = 1 << 30;

/// The share of people who would play each legal move of a position.
///
/// Every legal move has a share above 0, and a forced pass has 1. A finished game has no moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shares {
    /// The likeliest move first.
    parts: Vec<(Move, u64)>,
    total: u64,
}

impl Shares {
    /// The share of a move, from 0 to 1.
    pub fn of(&self, mv: Move) -> f64 {
        self.iter().find(|&(legal, _)| legal == mv).map_or(0.0, |(_, share)| share)
    }

    /// Each legal move with its share, the likeliest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Move, f64)> {
        self.parts.iter().map(|&(mv, parts)| (mv, parts as f64 / self.total as f64))
    }

    /// Picks each move as often as its share says, unless the game is over.
    pub fn draw(&self, rng: &mut impl Rng) -> Option<Move> {
        let mut left = rng.random_range(1..=self.total.max(1));
        let is_drawn = |&&(_, parts): &&(Move, u64)| {
            left = left.saturating_sub(parts);
            left == 0
        };
        self.parts.iter().find(is_drawn).map(|&(mv, _)| mv)
    }

    /// Shares in proportion to these weights, each of which is below 2^34.
    pub(crate) fn from_weights(mut parts: Vec<(Move, u64)>) -> Self {
        let sum: u64 = parts.iter().map(|&(_, weight)| weight).sum();
        parts.iter_mut().for_each(|(_, weight)| *weight = (*weight * WHOLE / sum.max(1)).max(1));
        parts.sort_by_key(|&(mv, parts)| (Reverse(parts), mv.square()));
        Self { total: parts.iter().map(|&(_, parts)| parts).sum(), parts }
    }

    /// The softmax of appeals in [`APPEAL_UNIT`]s.
    pub(super) fn from_appeals(appeals: &[(Move, i64)]) -> Self {
        let top = appeals.iter().map(|&(_, appeal)| appeal).max().unwrap_or(0);
        Self::from_weights(appeals.iter().map(|&(mv, it)| (mv, decay(top.abs_diff(it)))).collect())
    }

    /// The shares in a crowd of several kinds of people, each with its number of members.
    pub(crate) fn mixture(kinds: &[(&Self, u64)]) -> Self {
        let members: u64 = kinds.iter().map(|&(_, members)| members).sum();
        let weight = |mv| {
            let parts_of =
                |kind: &Self| kind.parts.iter().find(|it| it.0 == mv).map_or(0, |it| it.1);
            kinds.iter().map(|&(kind, count)| parts_of(kind) * count / members).sum()
        };
        Self::from_weights(kinds[0].0.parts.iter().map(|&(mv, _)| (mv, weight(mv))).collect())
    }
}

/// `WHOLE` times e to the power of minus `gap`, which is in [`APPEAL_UNIT`]s. It is the limit of
/// (1 - x/n)^n, which integers compute alike on every processor.
fn decay(gap: u64) -> u64 {
    const SQUARINGS: u32 = 14;
    let step = gap.saturating_mul((WHOLE >> SQUARINGS) / APPEAL_UNIT as u64);
    (0..SQUARINGS).fold(WHOLE.saturating_sub(step), |power, _| power * power / WHOLE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decay_is_the_exponential_function() {
        for gap in (0..12 * APPEAL_UNIT as u64).step_by(997) {
            let exact = (-(gap as f64) / f64::from(APPEAL_UNIT)).exp();
            assert!((decay(gap) as f64 / WHOLE as f64 / exact - 1.0).abs() < 0.005, "{gap}");
        }
        assert_eq!(decay(u64::MAX), 0);
    }
}
