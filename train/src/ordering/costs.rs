//! Fits the tables of costs.
//!
//! Think of the solver as drawing moves without replacement, each with a weight of `exp(-cost)`,
//! until one refutes (a Plackett-Luce model). The expected number of nodes then has a closed form,
//! and gradient descent lowers its logarithm.

use outflank_board::Symmetry;
use outflank_board::internal::{Kernel, Scalar};
use outflank_engine::internal::{COST_ENTRIES, CostFeatures, CostModel, Costs};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::sample::{MeasuredMove, MeasuredNode};

const EPOCHS: usize = 3;
/// A table entry of this much divides a move's weight by e.
const COST_UNITS: f32 = 64.0;
/// Multiplies the hand-set costs that the fit starts from, so that drawing by them comes close to
/// sorting by them.
const START_SHARPNESS: f32 = 3.0;
/// The learning rates: for the part of an entry that all odd or all even numbers of empties share,
/// and for the part that one number has alone, which sees fewer samples.
const STEPS: [f32; 2] = [0.06, 0.01];

pub fn fit(samples: &[MeasuredNode], rng: &mut impl Rng) -> CostModel {
    let is_in_range =
        |sample: &&MeasuredNode| (sample.board.empties() as usize) < CostModel::STAGES;
    let mut samples: Vec<_> =
        samples.iter().filter(is_in_range).filter(|sample| sample.order_matters()).collect();
    let mut model = CostFit::new();
    for _ in 0..EPOCHS {
        samples.shuffle(rng);
        for sample in &samples {
            let symmetry = *Symmetry::ALL.choose(rng).expect("there are eight");
            model.learn(sample, &features(sample, symmetry));
        }
    }
    CostModel((0..CostModel::STAGES).map(|stage| model.table(stage)).collect())
}

/// The entries that the solver would select for each move, with the board transformed by
/// `symmetry`.
fn features(sample: &MeasuredNode, symmetry: Symmetry) -> Vec<[usize; 3]> {
    let features = CostFeatures::new(symmetry.bitboard(sample.board.empty_squares()));
    let entries = |trial: &MeasuredMove| {
        let replies = Scalar.legal_moves(trial.child.transformed(symmetry));
        features.of_move(symmetry.square(trial.square), replies)
    };
    sample.measured.iter().map(entries).collect()
}

/// A parameter, with the sum of its squared gradients for Adagrad.
#[derive(Clone, Copy, Default)]
struct Parameter {
    value: f32,
    squares: f32,
}

/// An entry is its rule-of-thumb value, plus a part for its parity, plus one for its empties.
struct CostFit {
    start: Costs,
    parts: Vec<[Parameter; COST_ENTRIES]>,
}

impl CostFit {
    fn new() -> Self {
        Self {
            start: CostModel::default().0[0],
            parts: vec![[Parameter::default(); COST_ENTRIES]; 2 + CostModel::STAGES],
        }
    }

    fn parts_of(stage: usize) -> [usize; 2] {
        [stage % 2, 2 + stage]
    }

    fn cost(&self, stage: usize, entry: usize) -> f32 {
        let learned: f32 =
            Self::parts_of(stage).iter().map(|&part| self.parts[part][entry].value).sum();
        START_SHARPNESS * f32::from(self.start.0[entry]) / COST_UNITS + learned
    }

    fn table(&self, stage: usize) -> Costs {
        Costs(std::array::from_fn(|entry| (self.cost(stage, entry) * COST_UNITS).round() as i16))
    }

    fn learn(&mut self, sample: &MeasuredNode, features: &[[usize; 3]]) {
        let stage = sample.board.empties() as usize;
        let cost =
            |entries: &[usize; 3]| entries.iter().map(|&entry| self.cost(stage, entry)).sum();
        let costs: Vec<f32> = features.iter().map(cost).collect();
        for (entries, gradient) in features.iter().zip(gradients(&sample.measured, &costs)) {
            for (part, step) in Self::parts_of(stage).into_iter().zip(STEPS) {
                for &entry in entries {
                    let Parameter { value, squares } = &mut self.parts[part][entry];
                    *squares += gradient * gradient;
                    *value -= step * gradient / (*squares + 0.1).sqrt();
                }
            }
        }
    }
}

/// The gradient of the logarithm of the expected nodes, with respect to each move's cost.
fn gradients(measured: &[MeasuredMove], costs: &[f32]) -> Vec<f32> {
    let least = costs.iter().copied().fold(f32::MAX, f32::min);
    let weights: Vec<_> = costs.iter().map(|cost| (least - cost).max(-30.0).exp()).collect();
    let moves = || measured.iter().zip(weights.iter().copied());
    let refuting = || moves().filter(|(trial, _)| trial.refutes);
    let total: f32 = refuting().map(|(_, weight)| weight).sum();
    let refutation = refuting().map(|(trial, weight)| trial.nodes * weight / total).sum::<f32>();

    // A failing move is searched if it is drawn before every refutation.
    let chance = |weight: f32| weight / (weight + total);
    let sensitivity = |(trial, weight): (&MeasuredMove, f32)| {
        trial.nodes * chance(weight) * (1.0 - chance(weight))
    };
    let failing = || moves().filter(|(trial, _)| !trial.refutes);
    let wasted: f32 = failing().map(|(trial, weight)| trial.nodes * chance(weight)).sum();
    let avoidable: f32 = failing().map(sensitivity).sum();
    let gradient = |(trial, weight): (&MeasuredMove, f32)| match trial.refutes {
        true => weight / total * (refutation + avoidable - trial.nodes),
        false => -sensitivity((trial, weight)),
    };
    moves().map(|mv| gradient(mv) / (refutation + wasted + measured.len() as f32)).collect()
}
