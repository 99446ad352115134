//! Fits the error model of Multi-ProbCut: how far deep searches stray from shallow ones.

use std::collections::BTreeMap;

use outflank_board::{Cpu, Position};
use outflank_engine::internal::{Spread, Weights};
use outflank_engine::{Engine, Evaluator};
use rayon::prelude::*;

use crate::linear::{dot, least_squares};
use crate::{batches::small_engine, error::Error};

/// The deepest midgame search that is measured. The model extends the trend from there.
const DEEPEST: u32 = 11;
/// Positions with up to this many empties are also solved exactly.
const SOLVE_UP_TO: u32 = 22;
/// Positions this close in empties are pooled to measure a deviation.
const POOLED_EMPTIES: u32 = 4;
/// Blending moves a midgame score towards the shallower ones, which hides some of their error. The
/// margins of ProbCut are for the whole error, which is this many times the measured one.
const BLEND_CORRECTION: f64 = 1.4;

const TERMS: usize = 8;

/// A pair of searches: empties, shallow depth, and deep depth (the empties for a solve).
type Pair = (u32, u32, u32);

/// Measures searches of the positions, each of which has a move, and models the logarithm of their
/// differences' spread.
pub fn fit_spread(
    evaluator: &Evaluator,
    positions: &[Position],
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Spread, Error> {
    let measure = |positions: &[Position]| {
        let mut engine = small_engine(evaluator)?;
        let measured = positions.iter().inspect(|_| progress(1));
        Ok(measured.flat_map(|&position| differences(&mut engine, evaluator, position)).collect())
    };
    let measured: Vec<Vec<_>> =
        positions.par_chunks(16).map(measure).collect::<Result<_, Error>>()?;

    let mut pools = BTreeMap::<_, (f64, f64)>::new();
    for ((empties, shallow, deep), difference) in measured.into_iter().flatten() {
        let pooled = empties / POOLED_EMPTIES * POOLED_EMPTIES + POOLED_EMPTIES / 2;
        let pool = pools
            .entry((pooled, shallow, if deep == empties { pooled } else { deep }))
            .or_default();
        *pool = (pool.0 + 1.0, pool.1 + difference * difference);
    }
    if pools.is_empty() {
        return Err(Error::TooFewGames);
    }
    let observations = pools
        .into_iter()
        .map(|(pair, (count, squares))| (terms(pair), (squares / count + 0.01).ln() / 2.0, count));
    let model = least_squares(observations);
    Ok(Spread::from_fn(|empties, shallow, deep| {
        let shown = dot(&model, &terms((empties, shallow, deep))).exp();
        if deep < empties { BLEND_CORRECTION * shown } else { shown }
    }))
}

/// Deep score minus shallow score, for the pairs of depths that ProbCut might use.
fn differences(engine: &mut Engine, evaluator: &Evaluator, position: Position) -> Vec<(Pair, f64)> {
    let empties = position.empties();
    let Some(network) = &<&Weights>::from(evaluator).network else { return Vec::new() };
    let mut scores = vec![(0, network.value_of(position.into(), Cpu::default()).discs())];
    engine.clear();
    // ProbCut sees scores as they are inside a search, and not the calibrated ones of a report.
    for depth in 1..=DEEPEST.min(empties.saturating_sub(6)) {
        scores.push((depth, engine.shallow_search(position.into(), depth).1.discs()));
    }
    if empties <= SOLVE_UP_TO {
        scores.push((empties, engine.solve(position).best().score().discs()));
    }
    let pairs = scores.iter().flat_map(|deep| scores.iter().map(move |shallow| (shallow, deep)));
    let useful = pairs.filter(|(shallow, deep)| 2 * shallow.0 < deep.0);
    useful.map(|(shallow, deep)| ((empties, shallow.0, deep.0), deep.1 - shallow.1)).collect()
}

/// The regression's terms: the phase of the game, the shallow depth (`seen`), the further depth
/// (`unseen`), and whether the deep search is a solve.
fn terms((empties, shallow, deep): Pair) -> [f64; TERMS] {
    let is_solve = f64::from(deep >= empties);
    let phase = f64::from(empties.clamp(8, 56)) / 32.0;
    let seen = f64::from(shallow + 1).ln();
    // What lies very far ahead adds little more, and is not measured.
    let unseen = f64::from(deep.saturating_sub(shallow).clamp(1, 24)).ln();
    [1.0, phase, phase * phase, seen, unseen, unseen * unseen, seen * unseen, is_solve]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn least_squares_recovers_a_known_model() {
        let truth = [1.0, -0.5, 0.2, -0.3, 0.4, -0.1, 0.05, 0.25];
        let pairs = (10..50).flat_map(|empties| {
            (0..4).flat_map(move |shallow| [5, 7, 9, empties].map(|deep| (empties, shallow, deep)))
        });
        let model =
            least_squares(pairs.map(|pair| (terms(pair), dot(&truth, &terms(pair)), 1000.0)));
        assert!(
            model.iter().zip(truth).all(|(found, truth)| (found - truth).abs() < 0.01),
            "{model:?}"
        );
    }
}
