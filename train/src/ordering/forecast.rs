//! Fits the linear forecast of work.
//!
//! Work is the nodes spent for each refutation, so its inverse is a rate, refutations per node, and
//! Poisson regression finds it: at the fit, the nodes of all searches, each divided by its
//! forecast, add up to the number that refuted.

use std::f64::consts::LN_2;

use outflank_board::Cpu;
use outflank_board::internal::{Kernel, Scalar};
use outflank_engine::Score;
use outflank_engine::internal::{CostModel, LinearForecast, LinearTerms, Network};

use super::sample::{MeasuredMove, MeasuredNode};
use crate::linear::{dot, least_squares};

const NEWTON_STEPS: usize = 40;
/// A search counts as at most this many times its forecast, so that no outlier decides the fit.
const MAX_SURPRISE: f64 = 10.0;
/// The logarithm of a middling search's nodes, which the fit starts from.
const FIRST_GUESS: f64 = 9.0;

struct Observation {
    terms: [f64; LinearTerms::COUNT],
    nodes: f64,
    refutes: bool,
}

pub fn fit(network: &Network, samples: &[MeasuredNode]) -> LinearForecast {
    let search = |sample: &MeasuredNode, trial: &MeasuredMove| {
        let moves = Scalar.legal_moves(trial.child);
        let margin =
            network.value_of(trial.child, Cpu::default()) + Score::from_discs(sample.pivot);
        (!moves.is_empty()).then(|| Observation {
            terms: LinearTerms::new(Scalar, trial.child, moves, margin).0.map(f64::from),
            nodes: trial.nodes.into(),
            refutes: trial.refutes,
        })
    };
    let searches: Vec<_> = samples
        .iter()
        .filter(|sample| sample.board.empties() as usize >= CostModel::STAGES)
        .filter(|sample| sample.order_matters())
        .flat_map(|sample| sample.measured.iter().filter_map(|trial| search(sample, trial)))
        .collect();
    LinearForecast::new(doublings(&searches))
}

/// Each term's coefficient in log2 of the work, by Newton's method.
fn doublings(searches: &[Observation]) -> [f64; LinearTerms::COUNT] {
    let mut weights = [0.0; LinearTerms::COUNT];
    weights[0] = FIRST_GUESS;
    for _ in 0..NEWTON_STEPS {
        let step = least_squares(searches.iter().map(|search| {
            let predicted = (search.nodes / dot(&weights, &search.terms).exp()).min(MAX_SURPRISE);
            let observed = f64::from(search.refutes);
            // The true curvature is `predicted`, but far from the fit that makes steps overshoot.
            let curvature = predicted.max(observed);
            (search.terms, (predicted - observed) / curvature, curvature)
        }));
        weights.iter_mut().zip(step).for_each(|(weight, step)| *weight += step);
    }
    weights.map(|weight| weight / LN_2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_counts_the_searches_that_do_not_refute() {
        // One search in four refutes, and each step of the second term doubles the nodes.
        let search = |number: i32| Observation {
            terms: [1.0, f64::from(number / 4 % 5), 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
            nodes: f64::from(1024 << (number / 4 % 5)),
            refutes: number % 4 == 0,
        };
        let found = doublings(&(0..200).map(search).collect::<Vec<_>>());
        assert!((found[0] - 12.0).abs() < 0.01 && (found[1] - 1.0).abs() < 0.01, "{found:?}");
    }
}
