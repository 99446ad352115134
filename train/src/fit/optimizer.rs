//! The optimizer: plain SGD for the rows, which are many and sparse, and Adam for the heads.

use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice_mut};
use outflank_board::Cpu;
use outflank_board::internal::{Board, Kernel, Scalar, with_kernel};
use outflank_engine::internal::{ALL_SLOTS, SLOTS, prefetch};
use rayon::prelude::*;

use super::model::{Block, FloatNetwork, Gradient, Sample};

/// The warm-up: the share of the steps in which the learning rate rises from zero. It then decays
/// linearly.
const WARM_UP: f32 = 0.02;
/// Adam's beta 1 and beta 2.
const MOMENTUM: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;

/// The learning-rate schedule: the factor for when this share of all steps is `done`.
pub fn learning_rate_factor(done: f32) -> f32 {
    (done / WARM_UP).min(1.0 - done)
}

/// The learning rates and the weight decay, before the schedule scales them.
#[derive(Clone, Copy)]
pub struct LearningRates {
    pub row_rate: f32,
    /// A rarer row has a higher learning rate, but only down to this frequency.
    pub min_frequency: f32,
    /// The total weight decay of each row in an epoch.
    pub weight_decay: f32,
    pub head_rate: f32,
}

impl LearningRates {
    /// The learning rate of a row that a position selects this often on average.
    pub fn for_frequency(self, frequency: f32) -> f32 {
        self.row_rate / (frequency + self.min_frequency).sqrt()
    }
}

/// The learning rate and the weight decay of one row.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct RowRate {
    step: f32,
    decay: f32,
}

/// The rows of one pattern, and the only slots that select them. Threads update different groups.
struct RowGroup {
    rows: Range<usize>,
    slots: Vec<usize>,
}

pub struct Optimizer {
    cpu: Cpu,
    head_rate: f32,
    row_rates: Vec<RowRate>,
    row_groups: Vec<RowGroup>,
    /// One for each thread.
    gradients: Vec<Gradient>,
    /// Adam's running mean and mean square of each head weight's gradient.
    moments: Vec<Vec<[f32; 2]>>,
    /// The steps that each head has taken.
    steps: Vec<i32>,
}

impl Optimizer {
    /// `boards` are a random sample of the `total` positions of an epoch. They give each row's
    /// frequency.
    pub fn new(model: &FloatNetwork, rates: LearningRates, boards: &[Board], total: usize) -> Self {
        let mut frequencies = vec![0.0f32; model.shape.rows as usize];
        let selected = |&board| model.select(Scalar, board).into_iter().take(model.slots());
        for row in boards.iter().flat_map(selected) {
            frequencies[row as usize] += 1.0;
        }
        // A frequent row has a lower learning rate. Every row gets the same weight decay in an
        // epoch, which matters most to rare rows: they would otherwise memorise their few samples.
        let row_rate = |count: f32| {
            let frequency = (count + 0.5) / boards.len() as f32;
            let step = rates.for_frequency(frequency);
            RowRate { step, decay: step * rates.weight_decay / (frequency * total as f32).max(1.0) }
        };
        Self {
            cpu: Cpu::default(),
            head_rate: rates.head_rate,
            row_rates: frequencies.into_iter().map(row_rate).collect(),
            row_groups: row_groups(model),
            gradients: (0..rayon::current_num_threads().min(8))
                .map(|_| model.zero_gradient())
                .collect(),
            moments: model.heads.iter().map(|head| vec![[0.0; 2]; head.weights.len()]).collect(),
            steps: vec![0; model.heads.len()],
        }
    }

    /// A row's learning rate, which is the higher the rarer the row is.
    pub fn row_rate(&self, row: usize) -> f32 {
        self.row_rates[row].step
    }

    /// The bytes for a checkpoint: the model's weights and this optimizer's state.
    pub fn state(&mut self, model: &mut FloatNetwork) -> Vec<u8> {
        self.state_parts(model).concat()
    }

    /// The reverse of [`Optimizer::state`]. It fails if the state is of a model of another shape.
    pub fn set_state(&mut self, model: &mut FloatNetwork, mut state: &[u8]) -> Option<()> {
        for part in self.state_parts(model) {
            part.copy_from_slice(state.split_off(..part.len())?);
        }
        model.heads.iter_mut().for_each(|head| head.refresh());
        state.is_empty().then_some(())
    }

    fn state_parts<'a>(&'a mut self, model: &'a mut FloatNetwork) -> Vec<&'a mut [u8]> {
        let mut parts = vec![
            cast_slice_mut(&mut model.rows),
            cast_slice_mut(&mut self.row_rates),
            cast_slice_mut(&mut self.steps),
        ];
        parts.extend(model.heads.iter_mut().map(|head| cast_slice_mut(&mut head.weights)));
        parts.extend(self.moments.iter_mut().map(|moments| cast_slice_mut(moments)));
        parts
    }

    /// Takes one step on a minibatch, with the learning rates scaled by `rate`. Returns the sum of
    /// the samples' errors before the step.
    pub fn step(&mut self, model: &mut FloatNetwork, batch: &[impl Sample], rate: f32) -> f64 {
        let (cpu, share) = (self.cpu, batch.len().div_ceil(self.gradients.len()));
        self.gradients.par_iter_mut().enumerate().for_each(|(thread, gradient)| {
            let samples = batch.chunks(share).nth(thread).unwrap_or_default();
            with_kernel!(cpu, |kernel| kernel.run(
                #[inline(always)]
                || model.differentiate(kernel, samples, gradient)
            ));
        });
        self.step_rows(model, rate);
        with_kernel!(cpu, |kernel| kernel.run(
            #[inline(always)]
            || self.step_heads(model, rate)
        ));
        self.gradients.iter().map(|gradient| gradient.error).sum()
    }

    fn step_rows(&self, model: &mut FloatNetwork, rate: f32) {
        let blocks = model.shape.blocks as usize;
        let mut parts = Vec::new();
        for (block, mut rows) in model.rows.chunks_mut(model.shape.rows as usize).enumerate() {
            parts.extend(
                self.row_groups.iter().filter_map(|group| {
                    Some((block, group, rows.split_off_mut(..group.rows.len())?))
                }),
            );
        }
        parts.into_par_iter().for_each(|(block, group, rows)| {
            with_kernel!(self.cpu, |kernel| kernel.run(
                #[inline(always)]
                || {
                    for gradient in &self.gradients {
                        for (sample, (selected, by_row)) in
                            gradient.selected.iter().zip(gradient.by_row.chunks(blocks)).enumerate()
                        {
                            if let Some(soon) = gradient.selected.get(sample + 4) {
                                self.prefetch(group, rows, soon);
                            }
                            self.step_group(group, rows, selected, &by_row[block], rate);
                        }
                    }
                }
            ));
        });
    }

    #[inline(always)]
    fn prefetch(&self, group: &RowGroup, rows: &[Block], selected: &[u32; ALL_SLOTS]) {
        for &slot in &group.slots {
            let index = selected[slot] as usize;
            let Some(row) = rows.get(index.wrapping_sub(group.rows.start)) else { continue };
            row.0.as_chunks::<16>().0.iter().for_each(|line| prefetch(line));
            prefetch(&self.row_rates[index]);
        }
    }

    #[inline(always)]
    fn step_group(
        &self,
        group: &RowGroup,
        rows: &mut [Block],
        selected: &[u32; ALL_SLOTS],
        by_row: &[Block; 8],
        rate: f32,
    ) {
        for &slot in &group.slots {
            let index = selected[slot] as usize;
            let Some(row) = rows.get_mut(index.wrapping_sub(group.rows.start)) else { continue };
            let RowRate { step, decay } = self.row_rates[index];
            let mut weights = row.0;
            for (weight, gradient) in weights.iter_mut().zip(&by_row[slot % 8].0) {
                *weight = *weight * (1.0 - rate * decay) - rate * step * gradient;
            }
            row.0 = weights;
        }
    }

    #[inline(always)]
    fn step_heads(&mut self, model: &mut FloatNetwork, rate: f32) {
        let (total, others) = self.gradients.split_first_mut().expect("there is a thread");
        others.iter().for_each(|other| total.used_heads |= other.used_heads);
        for (index, (head, moments)) in model.heads.iter_mut().zip(&mut self.moments).enumerate() {
            if total.used_heads >> index & 1 == 0 {
                continue;
            }
            let steps = &mut self.steps[index];
            *steps = steps.saturating_add(1);
            let step = rate * self.head_rate * (1.0 - VARIANCE_DECAY.powi(*steps)).sqrt()
                / (1.0 - MOMENTUM.powi(*steps));
            let by_weight = &mut total.heads[index].weights;
            for other in &*others {
                by_weight
                    .iter_mut()
                    .zip(&other.heads[index].weights)
                    .for_each(|(sum, gradient)| *sum += gradient);
            }
            for ((weight, [mean, square]), gradient) in
                head.weights.iter_mut().zip(moments).zip(&*by_weight)
            {
                // The tiny terms keep the moments of an idle weight out of the slow subnormal
                // range.
                *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * gradient + 1e-20;
                *square =
                    VARIANCE_DECAY * *square + (1.0 - VARIANCE_DECAY) * gradient * gradient + 1e-8;
                *weight -= step * *mean / square.sqrt();
            }
            head.refresh();
        }
    }
}

/// Groups the slots by the first row that they can select.
fn row_groups(model: &FloatNetwork) -> Vec<RowGroup> {
    let first_row = |slot: usize| {
        if let Some((hashed, slot)) = model.hashed.as_ref().zip(slot.checked_sub(SLOTS)) {
            return hashed.origins[slot].min(model.shape.rows) as usize;
        }
        let reach: i32 = model.layout.powers.iter().map(|powers| i32::from(powers.0[slot])).sum();
        model.layout.origins[slot].saturating_sub(reach).clamp(0, model.shape.rows as i32) as usize
    };
    let mut bounds: Vec<_> =
        (0..model.slots()).map(first_row).chain([0, model.shape.rows as usize]).collect();
    bounds.sort_unstable();
    bounds.dedup();
    let group = |bounds: &[usize]| RowGroup {
        rows: bounds[0]..bounds[1],
        slots: (0..model.slots()).filter(|&slot| first_row(slot) == bounds[0]).collect(),
    };
    bounds.windows(2).map(group).collect()
}
