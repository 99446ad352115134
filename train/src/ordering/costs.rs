//! Fits the solver's move ordering to the sizes of real subtrees.
//!
//! Think of the solver as drawing moves without replacement, each with a weight of `exp(-cost)`,
//! until one refutes. The expected number of nodes then has a closed form, and gradient descent
//! lowers its logarithm.

mod sample;

use outflank_board::internal::{Kernel, Scalar};
use outflank_board::{Cpu, Position, Symmetry};
use outflank_engine::Evaluator;
use outflank_engine::internal::{COST_ENTRIES, CostModel, Costs, Features, Network, Weights};
use rand::seq::{IndexedRandom, SliceRandom};
use rayon::prelude::*;

use crate::batches::{item_rng, small_engine};
use crate::error::Error;
use sample::{Choice, Trial, sample_choices};

/// Proof trees are sampled from positions with this many empties.
pub const ROOT_EMPTIES: std::ops::RangeInclusive<u32> = 14..=18;
const EPOCHS: usize = 3;
/// A table entry of this much divides a move's weight by e.
const COST_UNITS: f32 = 64.0;
/// Multiplies the rules of thumb that the fit starts from, so that it draws much as they would sort.
const START_SHARPNESS: f32 = 3.0;
/// Steps for the part of an entry that a whole tier shares, and for the part that one number of
/// empties has alone, which sees fewer samples.
const STEPS: [f32; 2] = [0.06, 0.01];

/// Measures proof trees of the positions, and fits the costs to them.
pub fn fit_costs(
    evaluator: &Evaluator,
    positions: &[Position],
    seed: u64,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<CostModel, Error> {
    let sample = |(number, positions): (usize, &[Position])| {
        let (mut engine, mut rng) = (small_engine(evaluator)?, item_rng(seed, number as u64));
        let positions = positions.iter().inspect(|_| progress(1));
        Ok(positions
            .flat_map(|&position| sample_choices(&mut engine, position, &mut rng))
            .collect())
    };
    let choices: Vec<Vec<_>> =
        positions.par_chunks(8).enumerate().map(sample).collect::<Result<_, Error>>()?;
    let mut choices: Vec<_> = choices.into_iter().flatten().collect();
    let network = <&Weights>::from(evaluator).network.as_ref().filter(|_| !choices.is_empty());
    Ok(fit_choices(network.ok_or(Error::TooFewGames)?, &mut choices, seed))
}

fn fit_choices(network: &Network, choices: &mut [Choice], seed: u64) -> CostModel {
    let mut rng = item_rng(seed, u64::MAX);
    let mut model = Model::new();
    for _ in 0..EPOCHS {
        choices.shuffle(&mut rng);
        for choice in &*choices {
            let symmetry = *Symmetry::ALL.choose(&mut rng).expect("there are eight");
            model.learn(choice, &features(network, choice, symmetry));
        }
    }
    CostModel((0..CostModel::STAGES).map(|stage| model.table(stage)).collect())
}

/// The entries that the solver would select for each move, with the board turned.
fn features(network: &Network, choice: &Choice, symmetry: Symmetry) -> Vec<Vec<usize>> {
    let (features, cpu) = (
        Features::new(symmetry.bitboard(choice.board.empty_squares()), choice.pivot),
        Cpu::default(),
    );
    let entries = |trial: &Trial| {
        let child = trial.child.transformed(symmetry);
        let replies = Scalar.legal_moves(child);
        let square = symmetry.square(trial.square);
        let mut entries = features.of_move(square, replies).to_vec();
        if choice.board.empties() >= CostModel::VALUED_FROM {
            let value = if replies.is_empty() {
                network.value_of(child.passed(), cpu)
            } else {
                -network.value_of(child, cpu)
            };
            entries.extend(features.of_value(square, replies, value));
        }
        entries
    };
    choice.trials.iter().map(entries).collect()
}

/// A number that Adagrad moves.
#[derive(Clone, Copy, Default)]
struct Parameter {
    value: f32,
    squares: f32,
}

/// An entry is its rule-of-thumb value, plus a part for its tier, plus one for its empties.
struct Model {
    start: Costs,
    parts: Vec<[Parameter; COST_ENTRIES]>,
}

impl Model {
    fn new() -> Self {
        Self {
            start: CostModel::default().0[0],
            parts: vec![[Parameter::default(); COST_ENTRIES]; 4 + CostModel::STAGES],
        }
    }

    /// Odd and even empties are tiers apart, since parity works the other way round in them.
    fn parts_of(stage: usize) -> [usize; 2] {
        [2 * usize::from(stage >= CostModel::VALUED_FROM as usize) + stage % 2, 4 + stage]
    }

    fn cost(&self, stage: usize, entry: usize) -> f32 {
        let learned: f32 =
            Self::parts_of(stage).iter().map(|&part| self.parts[part][entry].value).sum();
        START_SHARPNESS * f32::from(self.start.0[entry]) / COST_UNITS + learned
    }

    fn table(&self, stage: usize) -> Costs {
        Costs(std::array::from_fn(|entry| (self.cost(stage, entry) * COST_UNITS).round() as i16))
    }

    fn learn(&mut self, choice: &Choice, features: &[Vec<usize>]) {
        let stage = (choice.board.empties() as usize).min(CostModel::STAGES - 1);
        let cost =
            |entries: &Vec<usize>| entries.iter().map(|&entry| self.cost(stage, entry)).sum();
        let costs: Vec<f32> = features.iter().map(cost).collect();
        for (entries, slope) in features.iter().zip(slopes(&choice.trials, &costs)) {
            for (part, step) in Self::parts_of(stage).into_iter().zip(STEPS) {
                for &entry in entries {
                    let Parameter { value, squares } = &mut self.parts[part][entry];
                    *squares += slope * slope;
                    *value -= step * slope / (*squares + 0.1).sqrt();
                }
            }
        }
    }
}

/// How the logarithm of the expected nodes changes with each move's cost.
fn slopes(trials: &[Trial], costs: &[f32]) -> Vec<f32> {
    let least = costs.iter().copied().fold(f32::MAX, f32::min);
    let weights: Vec<_> = costs.iter().map(|cost| (least - cost).max(-30.0).exp()).collect();
    let moves = || trials.iter().zip(weights.iter().copied());
    let refuting = || moves().filter(|(trial, _)| trial.refutes);
    let total: f32 = refuting().map(|(_, weight)| weight).sum();
    let refutation = refuting().map(|(trial, weight)| trial.nodes * weight / total).sum::<f32>();

    // A failing move is searched if it is drawn before every refutation.
    let chance = |weight: f32| weight / (weight + total);
    let sensitivity =
        |(trial, weight): (&Trial, f32)| trial.nodes * chance(weight) * (1.0 - chance(weight));
    let failing = || moves().filter(|(trial, _)| !trial.refutes);
    let wasted: f32 = failing().map(|(trial, weight)| trial.nodes * chance(weight)).sum();
    let avoidable: f32 = failing().map(sensitivity).sum();
    let slope = |(trial, weight): (&Trial, f32)| match trial.refutes {
        true => weight / total * (refutation + avoidable - trial.nodes),
        false => -sensitivity((trial, weight)),
    };
    moves().map(|mv| slope(mv) / (refutation + wasted + trials.len() as f32)).collect()
}
