//! The solver's own network, which forecasts how much work a proof will be.
//!
//! It has the evaluation's layers and its patterns, apart from the hashed ones, with weights of its
//! own and a single head. The head has the pivot and the number of empties as further inputs, and gives two outputs.

use std::io;

use bytemuck::{Pod, Zeroable};
use outflank_board::{Bitboard, internal::Board};

use super::inputs::{Indices, Layout};
use super::kernels::NetworkKernel;
use super::layers::{Dense, OUTPUT_SCALE, Row, UNITS, Units};
use crate::Score;
use crate::memory::HugeSlice;
use crate::models::forecast::{Outlook, Work};

/// Groups of units in the head. A head twice as large is no more accurate.
pub const FORECAST_GROUPS: usize = 2;
/// The head's input for the empties is their number minus this, which centres it on zero.
pub const USUAL_EMPTIES: i32 = 14;
/// The head's first output is log2 of the work minus this, which centres it on zero.
pub const USUAL_DOUBLINGS: f32 = 11.0;
/// The first output is scaled like the evaluation's. This many of its "discs" stand for twice the
/// work.
pub const DISCS_PER_DOUBLING: f32 = (Work::DOUBLING / Score::DISC) as f32;

/// One group of the head's units.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ForecastGroup {
    /// The weights of the activations.
    pub dense: Dense,
    /// The biases, the floors, and the weights in the first output: the work.
    pub units: Units,
    /// The weights in the second output: the value minus the pivot.
    pub margin: [i32; UNITS],
    /// What each unit's sum gains with each disc of the pivot, and with each empty square.
    pub context: [[i32; UNITS]; 2],
}

/// A forecast network ready to run.
pub struct ForecastNetwork {
    rows: HugeSlice<Row>,
    head: [ForecastGroup; FORECAST_GROUPS],
}

impl ForecastNetwork {
    /// Assembles a network whose `rows` follow the layout of the evaluation.
    pub fn new(rows: &[Row], head: [ForecastGroup; FORECAST_GROUPS]) -> io::Result<Self> {
        Ok(Self { rows: HugeSlice::copy_of(rows)?, head })
    }

    /// The embedding table: a row for each state of each pattern.
    #[inline(always)]
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The hidden layer and the two outputs.
    pub fn head(&self) -> &[ForecastGroup; FORECAST_GROUPS] {
        &self.head
    }

    #[inline(always)]
    pub(crate) fn outlook(
        &self,
        kernel: impl NetworkKernel,
        layout: &Layout,
        (board, moves, indices): (Board, Bitboard, &Indices),
        pivot: i32,
    ) -> Outlook {
        let selected = layout.rows(board, [moves, kernel.legal_moves(board.passed())], indices);
        let activations = kernel.activations(&self.rows, &selected);
        let context = [pivot, board.empties() as i32 - USUAL_EMPTIES];
        let (mut work, mut margin) = (0i32, 0i32);
        for group in &self.head {
            let mut sums = group.units.bias;
            for (weights, input) in group.context.iter().zip(context) {
                for (sum, weight) in sums.iter_mut().zip(weights) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(input));
                }
            }
            let sums = kernel.weigh(sums, &group.dense, &activations);
            work = work.wrapping_add(kernel.output(sums, &group.units));
            margin = margin
                .wrapping_add(kernel.output(sums, &Units { output: group.margin, ..group.units }));
        }
        let shift = (OUTPUT_SCALE / Score::DISC).ilog2();
        Outlook::new(Work::doublings(USUAL_DOUBLINGS) + Work(work >> shift), margin >> shift)
    }
}
