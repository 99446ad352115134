//! The network of the model of people in floating point, and its gradient descent.

use std::array;

use outflank_player::people::{
    APPEAL_PER_LOSS_STEP, APPEAL_UNIT, CHANNELS, HEAD_UNIT, LINEAR_CHANNELS, MoveFeatures, Network,
    ROW_UNIT, ROWS, STAGES,
};
use rand::Rng;

type Channels = [f32; CHANNELS];

/// The size of AdaGrad's steps in the rows, and in the heads.
const ROW_RATE: f32 = 0.15;
const HEAD_RATE: f32 = 0.003;
/// A row starts as if it had seen gradients of this squared size, so rare patterns learn slowly.
const PRIOR_SQUARES: f32 = 20.0;
/// A move whose share is this close to the truth is not worth a step.
const NEGLIGIBLE_ERROR: f32 = 0.002;
const ROW_LIMIT: f32 = i8::MAX as f32 / ROW_UNIT as f32;

/// One choice by a person.
pub struct Sample {
    pub moves: Box<[MoveFeatures]>,
    /// An index of `moves`.
    pub played: usize,
    pub stage: usize,
    /// The player's, in standard deviations above the average.
    pub strength: f32,
}

pub struct Learner {
    rows: Vec<Channels>,
    /// For each row, the sum of its squared gradients.
    squares: Vec<f32>,
    heads: [[Channels; 2]; STAGES],
}

impl Learner {
    /// The rows start at zero, where those of patterns that never occur stay. Random heads make
    /// the channels differ.
    pub fn new(rng: &mut impl Rng) -> Self {
        let head: Channels = array::from_fn(|_| rng.random_range(-0.5..0.5));
        Self {
            rows: vec![[0.0; CHANNELS]; ROWS],
            squares: vec![PRIOR_SQUARES; ROWS],
            heads: [[head, head.map(|it| 0.2 * it + rng.random_range(-0.05..0.05))]; STAGES],
        }
    }

    /// Takes a step of `rate` times the usual size, and returns the sample's loss before it.
    pub fn learn(&mut self, sample: &Sample, rate: f32) -> f32 {
        let [average, per_strength] = self.heads[sample.stage];
        let head: Channels = array::from_fn(|i| average[i] + sample.strength * per_strength[i]);
        let [per_step, per_step_and_strength] =
            APPEAL_PER_LOSS_STEP.map(|it| it as f32 / APPEAL_UNIT as f32);
        let per_step = per_step + sample.strength * per_step_and_strength;

        let mut moves = Vec::from_iter(sample.moves.iter().map(|mv| {
            let channels = self.channels(mv);
            (channels, dot(&channels, &head) + per_step * f32::from(mv.loss_step))
        }));
        let top = moves.iter().map(|&(_, appeal)| appeal).fold(f32::MIN, f32::max);
        moves.iter_mut().for_each(|(_, appeal)| *appeal = (*appeal - top).exp());
        let total: f32 = moves.iter().map(|&(_, odds)| odds).sum();

        for (index, (mv, (channels, odds))) in sample.moves.iter().zip(&moves).enumerate() {
            let error = odds / total - f32::from(index == sample.played);
            if error.abs() < NEGLIGIBLE_ERROR {
                continue;
            }
            let [average, per_strength] = &mut self.heads[sample.stage];
            add(average, channels, -rate * HEAD_RATE * error);
            add(per_strength, channels, -rate * HEAD_RATE * error * sample.strength);
            let is_active = |i: usize| i < LINEAR_CHANNELS || channels[i].is_sign_positive();
            self.step(
                mv,
                &array::from_fn(|i| if is_active(i) { error * head[i] } else { 0.0 }),
                rate,
            );
        }
        (total / moves[sample.played].1).ln()
    }

    /// The weights, rounded to integers.
    pub fn to_integers(&self) -> Network {
        let row = |row: &Channels| row.map(|it| (it * ROW_UNIT as f32).round() as i8);
        let head = |head: Channels| head.map(|it| (it * HEAD_UNIT as f32).round() as i16);
        Network {
            rows: self.rows.iter().map(row).collect(),
            heads: self.heads.map(|it| it.map(head)),
        }
    }

    /// A channel that is rectified away is -0.0, so that one that is still 0.0 gets a gradient.
    fn channels(&self, mv: &MoveFeatures) -> Channels {
        let mut sums = [0.0; CHANNELS];
        mv.rows.iter().for_each(|&row| add(&mut sums, &self.rows[usize::from(row)], 1.0));
        array::from_fn(|i| if i >= LINEAR_CHANNELS && sums[i] < 0.0 { -0.0 } else { sums[i] })
    }

    fn step(&mut self, mv: &MoveFeatures, gradient: &Channels, rate: f32) {
        let square = dot(gradient, gradient);
        let rate = rate * ROW_RATE;
        for row in mv.rows.map(usize::from) {
            self.squares[row] += square;
            let (size, weights) = (rate / self.squares[row].sqrt(), self.rows[row]);
            self.rows[row] =
                array::from_fn(|i| (weights[i] - size * gradient[i]).clamp(-ROW_LIMIT, ROW_LIMIT));
        }
    }
}

fn dot(a: &Channels, b: &Channels) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add(sums: &mut Channels, terms: &Channels, factor: f32) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}
