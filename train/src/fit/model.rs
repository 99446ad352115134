//! The network in floating point. It mirrors the engine's, which is in integers.

use bytemuck::Zeroable;
use outflank_board::internal::{Board, Kernel};
use outflank_engine::internal::{
    ACTIVATIONS, CHANNELS, Dense, HugeSlice, Layout, Network, ONE, SLOTS, Shape, TURNED, UNITS,
    Units,
};
use rand::Rng;

use super::head::{Head, add_scaled};
use super::patterns::standard_layout;
use crate::error::Error;

/// Errors beyond this many discs pull no harder (the Huber loss).
const HUBER_DISCS: f32 = 5.0;
const HEADS: u32 = 12;

/// One block of one row.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
pub struct Block(pub [f32; CHANNELS]);

impl Block {
    pub const ZERO: Self = Self([0.0; CHANNELS]);

    fn random(rng: &mut impl Rng) -> Self {
        Self(std::array::from_fn(|_| rng.random_range(-0.02..0.02)))
    }

    /// Moves channels within each group of eight: channel `c` comes from `from[c]`.
    #[inline(always)]
    fn shuffled(&self, from: [u8; 8]) -> Self {
        let mut result = Self::ZERO;
        for (result, group) in
            result.0.as_chunks_mut::<8>().0.iter_mut().zip(self.0.as_chunks::<8>().0)
        {
            for channel in 0..8 {
                result[channel] = group[usize::from(from[channel])];
            }
        }
        result
    }
}

/// Repeats a statement for the eight orientations as constants, so that shuffles compile to one
/// instruction.
macro_rules! for_each_orientation {
    (|$orientation:ident| $body:expr) => { for_each_orientation!($orientation, $body, 0 1 2 3 4 5 6 7) };
    ($orientation:ident, $body:expr, $($value:literal)*) => { $({ let $orientation: usize = $value; $body; })* };
}

pub struct Model {
    pub shape: Shape,
    pub layout: Layout,
    /// By block, then row.
    pub rows: HugeSlice<Block>,
    pub heads: Vec<Head>,
}

/// What a run of samples says about the weights.
pub struct Gradient {
    pub heads: Vec<Head>,
    /// For each sample, the rows that it selected.
    pub selected: Vec<[u32; SLOTS]>,
    /// For each sample and block, the gradient of a row in each orientation.
    pub by_row: Vec<[Block; 8]>,
    /// The sum of the absolute errors, in discs.
    pub error: f64,
}

impl Model {
    pub fn random(blocks: u32, groups: u32, rng: &mut impl Rng) -> Result<Self, Error> {
        let (layout, rows) = standard_layout();
        let shape = Shape { rows, blocks, heads: HEADS, groups };
        // Heads that start alike agree on what the channels mean.
        let head = Head::random(blocks as usize * ACTIVATIONS, groups as usize * UNITS, rng);
        Ok(Self {
            shape,
            layout,
            rows: table((0..rows * blocks).map(|_| Block::random(rng)))?,
            heads: vec![head; HEADS as usize],
        })
    }

    pub fn from_network(network: &Network) -> Result<Self, Error> {
        let shape = *network.shape();
        let rows = network
            .rows()
            .iter()
            .map(|row| Block(row.map(|weight| f32::from(weight) / ONE as f32)));
        let dense = network.dense().chunks((shape.groups * shape.blocks) as usize);
        let heads = dense.zip(network.units().chunks(shape.groups as usize));
        let heads = heads.map(|(dense, units)| Head::from_integers(dense, units)).collect();
        Ok(Self { shape, layout: *network.layout(), rows: table(rows)?, heads })
    }

    /// The same model with at least so many blocks of channels and groups of units.
    pub fn grown(
        self,
        blocks: u32,
        groups: u32,
        rng: &mut (impl Rng + Clone),
    ) -> Result<Self, Error> {
        let (blocks, groups) = (blocks.max(self.shape.blocks), groups.max(self.shape.groups));
        let (inputs, units) = (blocks as usize * ACTIVATIONS, groups as usize * UNITS);
        let heads =
            self.heads.iter().map(|head| head.grown(inputs, units, &mut rng.clone())).collect();
        let row =
            |row: u32| self.rows.get(row as usize).copied().unwrap_or_else(|| Block::random(rng));
        let rows = table((0..self.shape.rows * blocks).map(row))?;
        Ok(Self { shape: Shape { blocks, groups, ..self.shape }, layout: self.layout, rows, heads })
    }

    pub fn to_network(&self) -> Result<Network, Error> {
        let rows: Vec<_> = self
            .rows
            .iter()
            .map(|row| row.0.map(|weight| (weight * ONE as f32).round() as i8))
            .collect();
        let (blocks, groups) = (self.shape.blocks as usize, self.shape.groups as usize);
        let mut dense = vec![Dense::zeroed(); self.heads.len() * groups * blocks];
        let mut units = vec![Units::zeroed(); self.heads.len() * groups];
        for ((head, dense), units) in
            self.heads.iter().zip(dense.chunks_mut(groups * blocks)).zip(units.chunks_mut(groups))
        {
            head.quantize(dense, units);
        }
        Network::new(self.shape, self.layout, &rows, dense, units).map_err(Error::Memory)
    }

    pub fn zero_gradient(&self) -> Gradient {
        let head = Head::zeroed(
            self.shape.blocks as usize * ACTIVATIONS,
            self.shape.groups as usize * UNITS,
        );
        Gradient {
            heads: vec![head; self.heads.len()],
            selected: Vec::new(),
            by_row: Vec::new(),
            error: 0.0,
        }
    }

    /// The rows that a board selects.
    #[inline(always)]
    pub fn select(&self, kernel: impl Kernel, board: Board) -> [u32; SLOTS] {
        let mut rows =
            self.layout.rows(kernel, board, kernel.legal_moves(board), &self.layout.indices(board));
        rows.iter_mut().for_each(|row| *row = (self.shape.rows - 1).min(*row));
        rows
    }

    /// Replaces `gradient` with that of the loss on these boards and their targets.
    #[inline(always)]
    pub fn differentiate(
        &self,
        kernel: impl Kernel,
        samples: &[(Board, f32)],
        gradient: &mut Gradient,
    ) {
        gradient.heads.iter_mut().for_each(|head| head.weights.fill(0.0));
        gradient.selected.clear();
        gradient.by_row.clear();
        gradient.error = 0.0;
        let blocks = self.shape.blocks as usize;
        let (mut activations, mut by_activation) =
            (vec![[0.0; ACTIVATIONS]; blocks], vec![[0.0; ACTIVATIONS]; blocks]);
        let mut active = Vec::new();
        for &(board, target) in samples {
            let selected = self.select(kernel, board);
            for (table, activations) in
                self.rows.chunks(self.shape.rows as usize).zip(&mut activations)
            {
                *activations = activate(table, &selected);
            }
            let head = self.shape.head(board.empties());
            let error = self.heads[head].forward(activations.as_flattened(), &mut active) - target;
            by_activation.fill([0.0; ACTIVATIONS]);
            let slope = error.clamp(-HUBER_DISCS, HUBER_DISCS);
            self.heads[head].backward(
                activations.as_flattened(),
                &active,
                slope,
                &mut gradient.heads[head],
                by_activation.as_flattened_mut(),
            );
            for (activations, by_activation) in activations.iter().zip(&by_activation) {
                gradient.by_row.push(row_gradients(activations, by_activation));
            }
            gradient.selected.push(selected);
            gradient.error += f64::from(error.abs());
        }
    }
}

fn table(rows: impl ExactSizeIterator<Item = Block>) -> Result<HugeSlice<Block>, Error> {
    let mut table = HugeSlice::zeroed(rows.len()).map_err(Error::Memory)?;
    table.iter_mut().zip(rows).for_each(|(place, row)| *place = row);
    Ok(table)
}

const HALF: usize = CHANNELS / 2;

#[inline(always)]
fn activate(table: &[Block], selected: &[u32; SLOTS]) -> [f32; ACTIVATIONS] {
    let mut sum = Block::ZERO;
    for_each_orientation!(|orientation| {
        let mut part = Block::ZERO;
        for round in 0..SLOTS / 8 {
            add_scaled(&mut part.0, &table[selected[8 * round + orientation] as usize].0, 1.0);
        }
        add_scaled(&mut sum.0, &part.shuffled(TURNED[orientation]).0, 1.0);
    });
    let mut activations = [0.0; ACTIVATIONS];
    for (activation, sum) in activations.iter_mut().zip(sum.0) {
        *activation = sum.clamp(-1.0, 1.0);
    }
    for pair in 0..HALF {
        activations[CHANNELS + pair] = activations[pair] * activations[HALF + pair];
    }
    activations
}

#[inline(always)]
fn row_gradients(
    activations: &[f32; ACTIVATIONS],
    by_activation: &[f32; ACTIVATIONS],
) -> [Block; 8] {
    let mut by_sum = Block::ZERO;
    for pair in 0..HALF {
        let by_product = by_activation[CHANNELS + pair];
        by_sum.0[pair] = by_activation[pair] + by_product * activations[HALF + pair];
        by_sum.0[HALF + pair] = by_activation[HALF + pair] + by_product * activations[pair];
    }
    for (slope, activation) in by_sum.0.iter_mut().zip(activations) {
        *slope = if activation.abs() < 1.0 { *slope } else { 0.0 };
    }
    let mut gradients = [Block::ZERO; 8];
    // The shuffle is undone by that of the inverse orientation, which `TURNED` gives first.
    for_each_orientation!(|orientation| gradients[orientation] =
        by_sum.shuffled(TURNED[usize::from(TURNED[orientation][0])]));
    gradients
}
