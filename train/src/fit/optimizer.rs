//! Gradient steps: plain descent for the rows, which are many and sparse, and Adam for the heads.

use std::ops::Range;

use outflank_board::Cpu;
use outflank_board::internal::{Board, Kernel, Scalar, with_kernel};
use outflank_engine::internal::{SLOTS, prefetch};
use rayon::prelude::*;

use super::model::{Block, Gradient, Lesson, Model};

/// The share of the steps in which the rate rises from zero. It then falls back in a straight line.
const WARM_UP: f32 = 0.02;
const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.999;

/// The rate when this share of all steps is `done`.
pub fn rate_at(done: f32) -> f32 {
    (done / WARM_UP).min(1.0 - done)
}

/// The sizes of the steps at a rate of 1.
#[derive(Clone, Copy)]
pub struct Pacing {
    pub row_rate: f32,
    /// Rows that are selected less often than this take no larger steps.
    pub rare: f32,
    /// How hard an epoch pulls each row to zero.
    pub prior: f32,
    pub head_rate: f32,
}

/// How one row moves.
#[derive(Clone, Copy)]
struct Pace {
    step: f32,
    decay: f32,
}

/// The rows of one shape, which no other slots select. Threads update different tables.
struct Table {
    rows: Range<usize>,
    slots: Vec<usize>,
}

pub struct Optimizer {
    cpu: Cpu,
    head_rate: f32,
    paces: Vec<Pace>,
    tables: Vec<Table>,
    /// One for each thread.
    gradients: Vec<Gradient>,
    /// Adam's running mean and mean square of each head weight's gradient.
    moments: Vec<Vec<(f32, f32)>>,
    /// The steps that each head has taken.
    steps: Vec<i32>,
}

impl Optimizer {
    /// `boards` are a fair sample of the `total` that will be learned from.
    pub fn new(model: &Model, pacing: Pacing, boards: &[Board], total: usize) -> Self {
        let mut frequencies = vec![0.0f32; model.shape.rows as usize];
        for row in boards.iter().flat_map(|&board| model.select(Scalar, board)) {
            frequencies[row as usize] += 1.0;
        }
        // A frequent row takes smaller steps. Every row is pulled to zero equally in an epoch,
        // which matters most to the rare ones, whose few samples would otherwise be memorised.
        let pace = |count: f32| {
            let frequency = (count + 0.5) / boards.len() as f32;
            let step = pacing.row_rate / (frequency + pacing.rare).sqrt();
            Pace { step, decay: step * pacing.prior / (frequency * total as f32).max(1.0) }
        };
        Self {
            cpu: Cpu::default(),
            head_rate: pacing.head_rate,
            paces: frequencies.into_iter().map(pace).collect(),
            tables: tables(model),
            gradients: (0..rayon::current_num_threads().min(8))
                .map(|_| model.zero_gradient())
                .collect(),
            moments: model.heads.iter().map(|head| vec![(0.0, 0.0); head.weights.len()]).collect(),
            steps: vec![0; model.heads.len()],
        }
    }

    /// Takes one step at a `rate` of about 1, and returns the sum of the errors before it.
    pub fn step(&mut self, model: &mut Model, batch: &[impl Lesson], rate: f32) -> f64 {
        let (cpu, share) = (self.cpu, batch.len().div_ceil(self.gradients.len()));
        self.gradients.par_iter_mut().enumerate().for_each(|(thread, gradient)| {
            let lessons = batch.chunks(share).nth(thread).unwrap_or_default();
            with_kernel!(cpu, |kernel| kernel.run(
                #[inline(always)]
                || model.differentiate(kernel, lessons, gradient)
            ));
        });
        self.step_rows(model, rate);
        with_kernel!(cpu, |kernel| kernel.run(
            #[inline(always)]
            || self.step_heads(model, rate)
        ));
        self.gradients.iter().map(|gradient| gradient.error).sum()
    }

    fn step_rows(&self, model: &mut Model, rate: f32) {
        let blocks = model.shape.blocks as usize;
        let mut parts = Vec::new();
        for (block, mut rows) in model.rows.chunks_mut(model.shape.rows as usize).enumerate() {
            parts.extend(
                self.tables.iter().filter_map(|table| {
                    Some((block, table, rows.split_off_mut(..table.rows.len())?))
                }),
            );
        }
        parts.into_par_iter().for_each(|(block, table, rows)| {
            with_kernel!(self.cpu, |kernel| kernel.run(
                #[inline(always)]
                || {
                    for gradient in &self.gradients {
                        for (sample, (selected, by_row)) in
                            gradient.selected.iter().zip(gradient.by_row.chunks(blocks)).enumerate()
                        {
                            if let Some(soon) = gradient.selected.get(sample + 4) {
                                self.prefetch(table, rows, soon);
                            }
                            self.step_table(table, rows, selected, &by_row[block], rate);
                        }
                    }
                }
            ));
        });
    }

    #[inline(always)]
    fn prefetch(&self, table: &Table, rows: &[Block], selected: &[u32; SLOTS]) {
        for &slot in &table.slots {
            let index = selected[slot] as usize;
            let Some(row) = rows.get(index.wrapping_sub(table.rows.start)) else { continue };
            row.0.as_chunks::<16>().0.iter().for_each(|line| prefetch(line));
            prefetch(&self.paces[index]);
        }
    }

    #[inline(always)]
    fn step_table(
        &self,
        table: &Table,
        rows: &mut [Block],
        selected: &[u32; SLOTS],
        by_row: &[Block; 8],
        rate: f32,
    ) {
        for &slot in &table.slots {
            let index = selected[slot] as usize;
            let Some(row) = rows.get_mut(index.wrapping_sub(table.rows.start)) else { continue };
            let Pace { step, decay } = self.paces[index];
            let mut weights = row.0;
            for (weight, slope) in weights.iter_mut().zip(&by_row[slot % 8].0) {
                *weight = *weight * (1.0 - rate * decay) - rate * step * slope;
            }
            row.0 = weights;
        }
    }

    #[inline(always)]
    fn step_heads(&mut self, model: &mut Model, rate: f32) {
        let (total, others) = self.gradients.split_first_mut().expect("there is a thread");
        others.iter().for_each(|other| total.used_heads |= other.used_heads);
        for (index, (head, moments)) in model.heads.iter_mut().zip(&mut self.moments).enumerate() {
            if total.used_heads >> index & 1 == 0 {
                continue;
            }
            let steps = &mut self.steps[index];
            *steps = steps.saturating_add(1);
            let step = rate * self.head_rate * (1.0 - VARIANCE_MEMORY.powi(*steps)).sqrt()
                / (1.0 - MOMENTUM.powi(*steps));
            let slopes = &mut total.heads[index].weights;
            for other in &*others {
                slopes
                    .iter_mut()
                    .zip(&other.heads[index].weights)
                    .for_each(|(sum, slope)| *sum += slope);
            }
            for ((weight, (mean, square)), slope) in
                head.weights.iter_mut().zip(moments).zip(&*slopes)
            {
                // The tiny terms keep the moments of an idle weight out of the slow subnormal
                // range.
                *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * slope + 1e-20;
                *square =
                    VARIANCE_MEMORY * *square + (1.0 - VARIANCE_MEMORY) * slope * slope + 1e-8;
                *weight -= step * *mean / square.sqrt();
            }
            head.refresh();
        }
    }
}

/// Groups the slots by the first row that they can select.
fn tables(model: &Model) -> Vec<Table> {
    let first_row = |slot: usize| {
        let reach: i32 = model.layout.powers.iter().map(|powers| i32::from(powers.0[slot])).sum();
        model.layout.origins[slot].saturating_sub(reach).clamp(0, model.shape.rows as i32) as usize
    };
    let mut bounds: Vec<_> =
        (0..SLOTS).map(first_row).chain([0, model.shape.rows as usize]).collect();
    bounds.sort_unstable();
    bounds.dedup();
    let table = |bounds: &[usize]| Table {
        rows: bounds[0]..bounds[1],
        slots: (0..SLOTS).filter(|&slot| first_row(slot) == bounds[0]).collect(),
    };
    bounds.windows(2).map(table).collect()
}
