//! The policy network, which predicts the static value after every move of a position at once.
//!
//! It has the evaluation's first layer and its patterns, apart from the hashed ones, with weights
//! of its own. Its head is linear, with an output for each square: the *gain* of playing there,
//! which is the static value after the move minus that before it.

use std::io;

use bytemuck::{Pod, Zeroable};
use outflank_board::{Bitboard, Square, internal::Board};

use super::inputs::{Indices, Layout};
use super::kernels::NetworkKernel;
use super::layers::{ACTIVATIONS, ONE, Row};
use crate::Score;
use crate::memory::HugeSlice;

/// The number of heads. Each serves an equal range of empties, from 0 up.
pub const POLICY_HEADS: usize = 6;
/// The integer that stands for one disc in a head's weights.
pub const POLICY_DISC: i32 = 256;

/// For each square, the linear function of the activations that gives its gain.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct PolicyHead {
    /// Each activation's weight.
    pub weights: [[i16; ACTIVATIONS]; 64],
    /// What is added to the weighted activations.
    pub biases: [i32; 64],
}

/// A policy network ready to run.
pub struct PolicyNetwork {
    rows: HugeSlice<Row>,
    heads: Vec<PolicyHead>,
}

impl PolicyNetwork {
    /// Assembles a network from `rows` that follow the layout of the evaluation, and
    /// [`POLICY_HEADS`] heads.
    pub fn new(rows: &[Row], heads: Vec<PolicyHead>) -> io::Result<Self> {
        Ok(Self { rows: HugeSlice::copy_of(rows)?, heads })
    }

    /// The embedding table: a row for each state of each pattern.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The heads, by rising empties.
    pub fn heads(&self) -> &[PolicyHead] {
        &self.heads
    }

    /// What the network expects of each legal move, in the order of the squares.
    pub fn gains_of(&self, layout: &Layout, board: Board, cpu: outflank_board::Cpu) -> Vec<Score> {
        use outflank_board::internal::{Kernel, with_kernel};
        with_kernel!(cpu, |kernel| {
            let moves = kernel.legal_moves(board);
            let gains = self.gains(kernel, layout, (board, moves, &layout.indices(board)));
            moves.into_iter().map(|square| gains.of(square)).collect()
        })
    }

    #[inline(always)]
    pub(crate) fn gains(
        &self,
        kernel: impl NetworkKernel,
        layout: &Layout,
        (board, moves, indices): (Board, Bitboard, &Indices),
    ) -> Gains<'_> {
        let selected = layout.rows(board, [moves, kernel.legal_moves(board.passed())], indices);
        let mut activations = [0; ACTIVATIONS];
        for (wide, byte) in activations.iter_mut().zip(kernel.activations(&self.rows, &selected)) {
            *wide = byte.into();
        }
        Gains {
            activations,
            head: &self.heads[board.empties().min(59) as usize * POLICY_HEADS / 60],
        }
    }
}

/// The network's view of one position. Only the squares that are asked for cost any more work.
pub(crate) struct Gains<'a> {
    activations: [i16; ACTIVATIONS],
    head: &'a PolicyHead,
}

impl Gains<'_> {
    #[inline(always)]
    pub fn of(&self, square: Square) -> Score {
        let mut sum = self.head.biases[square.index()];
        for (&weight, &activation) in
            self.head.weights[square.index()].iter().zip(&self.activations)
        {
            sum = sum.wrapping_add(i32::from(weight) * i32::from(activation));
        }
        Score::from_evaluation(sum >> (POLICY_DISC * ONE / Score::DISC).ilog2())
    }
}
