//! A network in floating point, for training. It mirrors the engine's evaluation and forecast
//! networks, which are in integers.

use bytemuck::{Pod, Zeroable};
use outflank_board::internal::{Board, Kernel};
use outflank_engine::internal::{
    ACTIVATIONS, ALL_SLOTS, CHANNEL_PERMUTATIONS, CHANNELS, Dense, FORECAST_GROUPS,
    ForecastNetwork, HASHED_SLOTS, HashedPatterns, HugeSlice, Layout, Network, ONE, Row, SLOTS,
    Shape, UNITS, Units, Weights, joined,
};
use rand::Rng;

use super::head::{ContextInputs, Head, add_scaled};
use super::patterns::{standard_hashed_patterns, standard_layout};
use crate::error::Error;

const HEADS: u32 = 12;

/// One block of one row.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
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

pub struct FloatNetwork {
    pub shape: Shape,
    pub layout: Layout,
    pub hashed: Option<HashedPatterns>,
    /// By block, then row.
    pub rows: HugeSlice<Block>,
    pub heads: Vec<Head>,
}

/// The gradient of the loss on a run of samples.
pub struct Gradient {
    pub heads: Vec<Head>,
    /// A bit for each head that evaluated a sample. The others' gradients are zero.
    pub used_heads: u64,
    /// For each sample, the rows that it selected.
    pub selected: Vec<[u32; ALL_SLOTS]>,
    /// For each sample and block, the gradient of a row in each orientation.
    pub by_row: Vec<[Block; 8]>,
    /// The sum of the samples' absolute errors.
    pub error: f64,
    pub(super) by_activation: Vec<[f32; ACTIVATIONS]>,
}

impl Gradient {
    /// The most forward passes that one sample may need.
    pub const PASSES: usize = 4;

    /// Carries `by_activation` back to the rows that a pass selected.
    #[inline(always)]
    pub(super) fn add_first_layer(&mut self, pass: &ForwardPass) {
        for (activations, by_activation) in pass.activations.iter().zip(&self.by_activation) {
            self.by_row.push(row_gradients(activations, by_activation));
        }
        self.used_heads |= 1 << pass.head;
        self.selected.push(pass.selected);
    }
}

/// What a forward pass keeps for backpropagation.
#[derive(Clone)]
pub struct ForwardPass {
    selected: [u32; ALL_SLOTS],
    pub(super) activations: Vec<[f32; ACTIVATIONS]>,
    context: ContextInputs,
    pub(super) head: usize,
    active: Vec<(usize, f32)>,
}

/// A training sample, which knows its loss function.
pub trait Sample: Sync {
    /// Adds this sample's gradient and error `to` those of the others.
    fn add_gradient(
        &self,
        kernel: impl Kernel,
        model: &FloatNetwork,
        passes: &mut [ForwardPass],
        to: &mut Gradient,
    );
}

impl FloatNetwork {
    pub fn random(blocks: u32, groups: u32, rng: &mut impl Rng) -> Result<Self, Error> {
        let (layout, rows) = standard_layout();
        let shape = Shape { rows, blocks, heads: HEADS, groups };
        // Heads that start alike agree on what the channels mean.
        let head = Head::random(blocks as usize * ACTIVATIONS, groups as usize * UNITS, rng);
        Ok(Self {
            shape,
            layout,
            hashed: None,
            rows: table((0..rows * blocks).map(|_| Block::random(rng)))?,
            heads: vec![head; HEADS as usize],
        })
    }

    pub fn from_network(network: &Network) -> Result<Self, Error> {
        let shape = *network.shape();
        let dense = network.dense().chunks((shape.groups * shape.blocks) as usize);
        let heads = dense.zip(network.units().chunks(shape.groups as usize));
        let heads = heads.map(|(dense, units)| Head::from_integers(dense, units)).collect();
        let (layout, hashed) = (*network.layout(), network.hashed().copied());
        Ok(Self { shape, layout, hashed, rows: table_of(network.rows())?, heads })
    }

    /// The forecast network of the `weights`, or else a new one with the evaluation's rows.
    pub fn for_forecasts(weights: &Weights, rng: &mut impl Rng) -> Result<Self, Error> {
        let network = weights.network.as_ref().ok_or(Error::NotLearned)?;
        let rows = network.unhashed_rows();
        let shape = Shape { rows, blocks: 1, heads: 1, groups: FORECAST_GROUPS as u32 };
        let (rows, head) = match &weights.forecast_network {
            Some(forecast) => (forecast.rows(), Head::from_forecast_groups(forecast.head())),
            None => (
                &network.rows()[..shape.rows as usize],
                Head::random_with_context(ACTIVATIONS, FORECAST_GROUPS * UNITS, rng),
            ),
        };
        let (layout, rows) = (*network.layout(), table_of(rows)?);
        Ok(Self { shape, layout, hashed: None, rows, heads: vec![head] })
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
        Ok(Self { shape: Shape { blocks, groups, ..self.shape }, rows, heads, ..self })
    }

    /// The same model with hashed patterns. New ones begin at zero, and so change no value.
    pub fn with_hashed_patterns(self) -> Result<Self, Error> {
        if self.hashed.is_some() {
            return Ok(self);
        }
        let (hashed, count) = standard_hashed_patterns(self.shape.rows);
        let mut rows = table((0..count * self.shape.blocks).map(|_| Block::ZERO))?;
        let old_blocks = self.rows.chunks(self.shape.rows as usize);
        for (new, old) in rows.chunks_mut(count as usize).zip(old_blocks) {
            new[..old.len()].copy_from_slice(old);
        }
        Ok(Self { shape: Shape { rows: count, ..self.shape }, hashed: Some(hashed), rows, ..self })
    }

    /// How many rows a board selects.
    #[inline(always)]
    pub fn slots(&self) -> usize {
        if self.hashed.is_some() { ALL_SLOTS } else { SLOTS }
    }

    /// The same model with `count` heads, each a copy of the old head for its first number of
    /// empties.
    pub fn with_heads(self, count: u32) -> Self {
        let head = |head: u32| self.heads[(head * self.shape.heads / count) as usize].clone();
        let heads = (0..count).map(head).collect();
        Self { shape: Shape { heads: count, ..self.shape }, heads, ..self }
    }

    /// The rows in integers. Those that are `coarse` are rounded to even numbers, and then pack a
    /// third smaller. Without that, the three networks would not fit in the engine's crate.
    pub(super) fn integer_rows(&self, coarse: impl Fn(usize) -> bool) -> Vec<Row> {
        let row = |(index, row): (usize, &Block)| {
            let step = if coarse(index) { 2.0 } else { 1.0 };
            row.0.map(|weight| ((weight * ONE as f32 / step).round() * step) as i8)
        };
        self.rows.iter().enumerate().map(row).collect()
    }

    pub fn to_forecast_network(&self) -> Result<ForecastNetwork, Error> {
        let head = self.heads[0].to_forecast_groups();
        ForecastNetwork::new(&self.integer_rows(|_| true), head).map_err(Error::Memory)
    }

    pub fn to_network(&self) -> Result<Network, Error> {
        let rows = self.integer_rows(|_| false);
        let (blocks, groups) = (self.shape.blocks as usize, self.shape.groups as usize);
        let mut dense = vec![Dense::zeroed(); self.heads.len() * groups * blocks];
        let mut units = vec![Units::zeroed(); self.heads.len() * groups];
        for ((head, dense), units) in
            self.heads.iter().zip(dense.chunks_mut(groups * blocks)).zip(units.chunks_mut(groups))
        {
            head.quantize(dense, units);
        }
        Network::new(self.shape, self.layout, self.hashed, &rows, dense, units)
            .map_err(Error::Memory)
    }

    pub fn zero_gradient(&self) -> Gradient {
        let head = Head::zeroed(
            self.shape.blocks as usize * ACTIVATIONS,
            self.shape.groups as usize * UNITS,
        );
        Gradient {
            heads: vec![head; self.heads.len()],
            used_heads: 0,
            selected: Vec::new(),
            by_row: Vec::new(),
            error: 0.0,
            by_activation: vec![[0.0; ACTIVATIONS]; self.shape.blocks as usize],
        }
    }

    /// The rows that a board selects. Only the first [`FloatNetwork::slots`] count.
    #[inline(always)]
    pub fn select(&self, kernel: impl Kernel, board: Board) -> [u32; ALL_SLOTS] {
        let moves = [kernel.legal_moves(board), kernel.legal_moves(board.passed())];
        let hashed = match &self.hashed {
            Some(hashed) => hashed.rows(board, moves),
            None => [0; HASHED_SLOTS],
        };
        let mut rows = joined(self.layout.rows(board, moves, &self.layout.indices(board)), hashed);
        rows.iter_mut().for_each(|row| *row = (self.shape.rows - 1).min(*row));
        rows
    }

    /// Replaces `gradient` with that of the loss on these samples.
    #[inline(always)]
    pub fn differentiate(
        &self,
        kernel: impl Kernel,
        samples: &[impl Sample],
        gradient: &mut Gradient,
    ) {
        for (index, head) in gradient.heads.iter_mut().enumerate() {
            if gradient.used_heads >> index & 1 == 1 {
                head.weights.fill(0.0);
            }
        }
        gradient.used_heads = 0;
        gradient.selected.clear();
        gradient.by_row.clear();
        gradient.error = 0.0;
        let mut passes = vec![self.blank_pass(); Gradient::PASSES];
        for sample in samples {
            sample.add_gradient(kernel, self, &mut passes, gradient);
        }
    }

    pub fn blank_pass(&self) -> ForwardPass {
        ForwardPass {
            selected: [0; ALL_SLOTS],
            activations: vec![[0.0; ACTIVATIONS]; self.shape.blocks as usize],
            context: ContextInputs::default(),
            head: 0,
            active: Vec::new(),
        }
    }

    /// Begins a forward pass with a board's activations and the choice of its head.
    #[inline(always)]
    pub fn first_layer(&self, kernel: impl Kernel, board: Board, pass: &mut ForwardPass) {
        (pass.selected, pass.head) = (self.select(kernel, board), self.shape.head(board.empties()));
        for (table, activations) in
            self.rows.chunks(self.shape.rows as usize).zip(&mut pass.activations)
        {
            *activations = activate(table, &pass.selected[..self.slots()]);
        }
    }

    /// The outputs for a board, in discs.
    #[inline(always)]
    pub fn forward(
        &self,
        kernel: impl Kernel,
        board: Board,
        context: ContextInputs,
        pass: &mut ForwardPass,
    ) -> [f32; 2] {
        self.first_layer(kernel, board, pass);
        pass.context = context;
        self.heads[pass.head].forward(pass.activations.as_flattened(), context, &mut pass.active)
    }

    /// Adds to the `gradient`, given the loss's derivatives with respect to a pass's outputs.
    #[inline(always)]
    pub fn backward(&self, pass: &ForwardPass, derivatives: [f32; 2], gradient: &mut Gradient) {
        gradient.by_activation.fill([0.0; ACTIVATIONS]);
        self.heads[pass.head].backward(
            (pass.activations.as_flattened(), pass.context),
            &pass.active,
            derivatives,
            &mut gradient.heads[pass.head],
            gradient.by_activation.as_flattened_mut(),
        );
        gradient.add_first_layer(pass);
    }
}

pub(super) fn table_of(rows: &[Row]) -> Result<HugeSlice<Block>, Error> {
    table(rows.iter().map(|row| Block(row.map(|weight| f32::from(weight) / ONE as f32))))
}

pub(super) fn table(rows: impl ExactSizeIterator<Item = Block>) -> Result<HugeSlice<Block>, Error> {
    let mut table = HugeSlice::zeroed(rows.len()).map_err(Error::Memory)?;
    table.iter_mut().zip(rows).for_each(|(place, row)| *place = row);
    Ok(table)
}

const HALF: usize = CHANNELS / 2;

#[inline(always)]
fn activate(table: &[Block], selected: &[u32]) -> [f32; ACTIVATIONS] {
    let mut sum = Block::ZERO;
    for_each_orientation!(|orientation| {
        let mut part = Block::ZERO;
        for round in selected.as_chunks::<8>().0 {
            add_scaled(&mut part.0, &table[round[orientation] as usize].0, 1.0);
        }
        add_scaled(&mut sum.0, &part.shuffled(CHANNEL_PERMUTATIONS[orientation]).0, 1.0);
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
    // No gradient flows through a channel that was clipped.
    for (derivative, activation) in by_sum.0.iter_mut().zip(activations) {
        *derivative = if activation.abs() < 1.0 { *derivative } else { 0.0 };
    }
    let mut gradients = [Block::ZERO; 8];
    // The inverse orientation's shuffle undoes each shuffle. The inverse of `o` is
    // `CHANNEL_PERMUTATIONS[o][0]`.
    for_each_orientation!(|orientation| gradients[orientation] =
        by_sum.shuffled(CHANNEL_PERMUTATIONS[usize::from(CHANNEL_PERMUTATIONS[orientation][0])]));
    gradients
}

#[cfg(test)]
mod tests {
    use outflank_board::{Cpu, Position};

    use super::*;
    use crate::batches::item_rng;

    #[test]
    fn new_hashed_patterns_change_no_value() {
        let model = FloatNetwork::random(2, 1, &mut item_rng(1, 1)).unwrap();
        let before = model.to_network().unwrap();
        let after = model.with_hashed_patterns().unwrap().to_network().unwrap();
        assert!(after.hashed().is_some() && after.unhashed_rows() == before.shape().rows);
        for board in Position::START.successors().map(|(_, next)| Board::from(next)) {
            let values = [&before, &after].map(|it| it.value_of(board, Cpu::default()));
            assert_eq!(values[0], values[1]);
        }
    }
}
