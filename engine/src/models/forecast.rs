//! Forecasts of the work of proving that the mover's score is below a pivot. Every move must be
//! searched for that, so this is what a refutation costs the side that makes it.
//!
//! A proof is small where the score is far below the pivot and the mover has few moves. The linear
//! [`Forecast`] goes by such terms. It serves weights that have no forecast network, and is what
//! that network first learns from.

use std::ops::{Add, Sub};

use bytemuck::{Pod, Zeroable};
use outflank_board::Bitboard;
use outflank_board::internal::{Board, Kernel};

use crate::Score;

/// The logarithm of a search's expected nodes divided by its chance of ending below the pivot.
/// Trying the move with the least work first minimises the expected cost of a cut-off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Work(pub(crate) i32);

impl Work {
    /// This much more stands for twice the nodes.
    pub(crate) const DOUBLING: i32 = 256;

    /// Two to the power of `exponent` nodes, or as a difference, so many times the nodes.
    pub(crate) const fn doublings(exponent: f32) -> Self {
        Self((exponent * Self::DOUBLING as f32) as i32)
    }

    /// The binary logarithm of the nodes for each success.
    pub fn exponent(self) -> f32 {
        self.0 as f32 / Self::DOUBLING as f32
    }

    /// The work of doing both. A parabola stands in for the logarithm of the sum.
    #[inline(always)]
    pub(crate) fn and(self, other: Self) -> Self {
        let nearness = (4 * Self::DOUBLING - (self.0 - other.0).abs()).max(0);
        Self(self.0.max(other.0) + nearness * nearness / (16 * Self::DOUBLING))
    }

    /// Goes `percent` of the way to `other`.
    #[inline(always)]
    pub(crate) fn towards(self, other: Self, percent: i32) -> Self {
        Self(self.0 + (other.0 - self.0) * percent / 100)
    }
}

impl Add for Work {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Work {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// What to expect of a proof. Outlooks are ordered by their work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Outlook {
    /// The work of the proof.
    pub work: Work,
    /// The estimated score minus the pivot. The proof is likely to succeed if this is negative.
    pub margin: Score,
}

impl Outlook {
    pub(crate) const WORST: Self = Self { work: Work(i16::MAX as i32), margin: Score::INFINITE };

    /// Keeps the low 16 bits of each part, as the cache does. Sound weights need no more.
    #[inline(always)]
    pub(crate) fn new(work: Work, margin: i32) -> Self {
        Self { work: Work((work.0 as i16).into()), margin: Score((margin as i16).into()) }
    }
}

/// What the linear forecast goes by.
#[derive(Clone, Copy)]
pub struct Terms(pub [i32; Terms::COUNT]);

impl Terms {
    /// How many there are.
    pub const COUNT: usize = 8;

    /// For a board with these legal `moves`, whose static value is `margin` above the pivot.
    #[inline(always)]
    pub fn new(kernel: impl Kernel, board: Board, moves: Bitboard, margin: Score) -> Self {
        let count = |squares: Bitboard| squares.len() as i32;
        let quarter_discs_ahead = margin.0 / (Score::DISC / 4);
        Self([
            1,
            board.empties() as i32 - 14,
            quarter_discs_ahead.clamp(-128, 112),
            count(moves).min(14),
            count(moves).min(4),
            count(moves & Bitboard::CORNERS),
            count(kernel.legal_moves(board.passed())),
            count(board.opponent.neighbors() & board.empty_squares()),
        ])
    }
}

/// The linear forecast.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Forecast {
    weights: [i16; Terms::COUNT],
    /// Padding, which the format of the weights file has here.
    unused: [i16; Terms::COUNT],
}

impl Forecast {
    /// A weight of this much doubles the work with each step of its term.
    const DOUBLING: i32 = 1024;

    /// From the doublings of work that each step of each term brings.
    pub fn new(doublings: [f64; Terms::COUNT]) -> Self {
        let weight = |doublings: f64| (doublings * f64::from(Self::DOUBLING)).round() as i16;
        Self { weights: doublings.map(weight), unused: [0; Terms::COUNT] }
    }

    #[inline(always)]
    pub(crate) fn work(&self, terms: Terms) -> Work {
        let mut sum = 0;
        for (&weight, term) in self.weights.iter().zip(terms.0) {
            sum += i32::from(weight) * term;
        }
        Work(sum / (Self::DOUBLING / Work::DOUBLING))
    }
}

impl Default for Forecast {
    /// Rules of thumb: empties, moves and a score on the wrong side all make work.
    fn default() -> Self {
        Self::new([12.0, 0.8, 0.03, 0.5, 0.0, 0.0, 0.0, 0.0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_adds_up_like_nodes() {
        for apart in 0..80 {
            let (more, less) = (20.0, 20.0 - apart as f32 / 8.0);
            let sum = Work::doublings((f32::exp2(more) + f32::exp2(less)).log2());
            let error = Work::doublings(less).and(Work::doublings(more)) - sum;
            assert!(error.0.abs() <= Work::doublings(0.125).0, "{apart}: {error:?}");
        }
    }
}
