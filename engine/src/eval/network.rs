//! The learned evaluation, in integers.
//!
//! The rows that a position selects are summed and clipped, and the products of the sum's two
//! halves are appended. One of several heads, chosen by the number of empties, then applies a
//! layer of rectified units.

use std::io;

use bytemuck::{Pod, Zeroable};
use outflank_board::{Bitboard, internal::Board};

use super::hashed_patterns::{HASHED_SLOTS, HashedPatterns};
use super::inputs::{Indices, LARGE_PATTERN_SLOTS, Layout, SLOTS, prefetch_rows};
use super::kernels::NetworkKernel;
use super::layers::{ACTIVATIONS, CHANNELS, Dense, OUTPUT_SCALE, Row, Units};
use crate::Score;
use crate::memory::HugeSlice;

/// The rows that a network with hashed patterns sums for one position.
pub const ALL_SLOTS: usize = SLOTS + HASHED_SLOTS;
const MAX_BLOCKS: usize = 4;

/// The sizes of the layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Shape {
    /// Rows in the embedding table.
    pub rows: u32,
    /// Blocks of channels in a row.
    pub blocks: u32,
    /// Heads (the layer stacks of an NNUE). Each serves an equal range of empties, from 0 up.
    pub heads: u32,
    /// Groups of units in a head.
    pub groups: u32,
}

impl Shape {
    pub(crate) fn is_valid(self) -> bool {
        let within = |size: u32, most: usize| (1..=most).contains(&(size as usize));
        within(self.rows, 1 << 22)
            && within(self.blocks, MAX_BLOCKS)
            && within(self.heads, 64)
            && within(self.groups, 16)
    }

    pub(crate) fn row_bytes(self) -> usize {
        (self.rows * self.blocks) as usize * CHANNELS
    }

    pub(crate) fn unit_groups(self) -> usize {
        (self.heads * self.groups) as usize
    }

    pub(crate) fn dense_blocks(self) -> usize {
        self.unit_groups() * self.blocks as usize
    }

    /// The head that judges positions with this many empties.
    #[inline(always)]
    pub fn head(self, empties: u32) -> usize {
        (empties.min(59) * self.heads / 60) as usize
    }
}

/// A network ready to run.
pub struct Network {
    shape: Shape,
    layout: Layout,
    /// Networks from weights files before version 3 have none.
    hashed: Option<HashedPatterns>,
    /// By block, then row.
    rows: HugeSlice<Row>,
    /// By head, then group, then block.
    dense: Vec<Dense>,
    /// By head, then group.
    units: Vec<Units>,
}

impl Network {
    /// Assembles a network from parts of the sizes that `shape` gives.
    pub fn new(
        shape: Shape,
        layout: Layout,
        hashed: Option<HashedPatterns>,
        rows: &[Row],
        dense: Vec<Dense>,
        units: Vec<Units>,
    ) -> io::Result<Self> {
        Ok(Self { shape, layout, hashed, rows: HugeSlice::copy_of(rows)?, dense, units })
    }

    /// The sizes of the layers.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The patterns.
    #[inline(always)]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The patterns that see legal moves together with discs.
    pub fn hashed(&self) -> Option<&HashedPatterns> {
        self.hashed.as_ref()
    }

    /// How many rows come before those of the hashed patterns. The forecast network and the
    /// policy network have only these.
    pub fn unhashed_rows(&self) -> u32 {
        self.hashed.map_or(u32::MAX, |hashed| hashed.first_row()).clamp(1, self.shape.rows)
    }

    /// The table, by block and then row.
    #[inline(always)]
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The heads' input weights, by head, group and block.
    pub fn dense(&self) -> &[Dense] {
        &self.dense
    }

    /// The heads' units, by head and group.
    pub fn units(&self) -> &[Units] {
        &self.units
    }

    /// The value of a board, with its pattern indices computed from scratch.
    pub fn value_of(&self, board: Board, cpu: outflank_board::Cpu) -> Score {
        use outflank_board::internal::{Kernel, with_kernel};
        with_kernel!(cpu, |kernel| kernel.run(
            #[inline(always)]
            || self.evaluate(kernel, board, kernel.legal_moves(board), &self.layout.indices(board))
        ))
    }

    #[inline(always)]
    pub(crate) fn evaluate(
        &self,
        kernel: impl NetworkKernel,
        board: Board,
        moves: Bitboard,
        indices: &Indices,
    ) -> Score {
        let moves = [moves, kernel.legal_moves(board.passed())];
        let selected = self.layout.rows(board, moves, indices);
        // These rows load while the hashed ones are worked out.
        prefetch_rows(&self.rows, &selected[..LARGE_PATTERN_SLOTS]);
        let [rows, blocks, groups] =
            [self.shape.rows, self.shape.blocks, self.shape.groups].map(|size| size as usize);
        let mut activations = [[0; ACTIVATIONS]; MAX_BLOCKS];
        for (block, activations) in activations[..blocks].iter_mut().enumerate() {
            let table = &self.rows[block * rows..][..rows];
            *activations = match &self.hashed {
                Some(hashed) => {
                    let hashed = hashed.rows(board, moves);
                    prefetch_rows(table, &hashed);
                    kernel.activations(table, &joined(selected, hashed))
                }
                None => kernel.activations(table, &selected),
            };
        }
        let first_group = self.shape.head(board.empties()) * groups;
        let mut value = 0i32;
        for group in first_group..first_group + groups {
            let units = &self.units[group];
            let mut sums = units.bias;
            for (dense, activations) in
                self.dense[group * blocks..][..blocks].iter().zip(&activations)
            {
                sums = kernel.weigh(sums, dense, activations);
            }
            value = value.wrapping_add(kernel.output(sums, units));
        }
        Score::from_evaluation(value >> (OUTPUT_SCALE / Score::DISC).ilog2())
    }
}

/// The rows of the layout's slots, and then those of the hashed ones.
#[inline(always)]
pub fn joined(first: [u32; SLOTS], hashed: [u32; HASHED_SLOTS]) -> [u32; ALL_SLOTS] {
    let mut all = [0; ALL_SLOTS];
    all[..SLOTS].copy_from_slice(&first);
    all[SLOTS..].copy_from_slice(&hashed);
    all
}
