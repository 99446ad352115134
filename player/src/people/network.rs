//! The network that turns a move's features into its appeal, in integers.
//!
//! It sums the rows that the features select, and rectifies most channels of the sum. Two weighted
//! sums of the channels then give the move's appeal to an average tournament player, and how that
//! changes with strength. A softmax over the appeals of all moves gives their shares.

use std::iter::zip;

use super::features::{MoveFeatures, ROWS, STAGES};

/// The width of a row.
pub const CHANNELS: usize = 16;
/// The first so many channels are not rectified.
pub const LINEAR_CHANNELS: usize = 4;
/// What stands for 1 in a row.
pub const ROW_UNIT: i32 = 64;
/// What stands for 1 in a head.
pub const HEAD_UNIT: i32 = 1024;
/// The appeal that multiplies a move's odds by e.
pub const APPEAL_UNIT: i32 = ROW_UNIT * HEAD_UNIT;
/// What each of a move's loss steps adds to the two outputs. The network learns only how people
/// depart from this rule, so one that has learned nothing still prefers good moves.
pub const APPEAL_PER_LOSS_STEP: [i32; 2] = [-APPEAL_UNIT * 2 / 5, -APPEAL_UNIT / 12];

/// The fitted weights.
#[derive(Debug, PartialEq, Eq)]
pub struct Network {
    /// [`ROWS`] rows.
    pub rows: Vec<[i8; CHANNELS]>,
    /// For each stage of the game, the weights of the channels in the two outputs.
    pub heads: [[[i16; CHANNELS]; 2]; STAGES],
}

/// How much a move appeals to people, in [`APPEAL_UNIT`]s.
#[derive(Clone, Copy)]
pub(crate) struct Appeal {
    average: i64,
    per_strength: i64,
}

impl Appeal {
    /// The appeal to players who are `strength` hundredths of a standard deviation above average.
    pub fn at(self, strength: i32) -> i64 {
        self.average + self.per_strength * i64::from(strength) / 100
    }
}

impl Network {
    /// A network that has learned nothing.
    pub(super) fn blank() -> Self {
        Self { rows: vec![[0; CHANNELS]; ROWS], heads: Default::default() }
    }

    pub(super) fn appeal(&self, features: &MoveFeatures, stage: usize) -> Appeal {
        let mut channels = [0; CHANNELS];
        for &row in &features.rows {
            zip(&mut channels, self.rows[usize::from(row)])
                .for_each(|(sum, it)| *sum += i64::from(it));
        }
        channels[LINEAR_CHANNELS..].iter_mut().for_each(|sum| *sum = 0.max(*sum));
        let [average, per_strength] = [0, 1].map(|output| {
            let terms =
                zip(channels, self.heads[stage][output]).map(|(sum, it)| sum * i64::from(it));
            terms.sum::<i64>()
                + i64::from(APPEAL_PER_LOSS_STEP[output]) * i64::from(features.loss_step)
        });
        Appeal { average, per_strength }
    }
}
