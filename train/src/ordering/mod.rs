//! Fits the solver's move ordering to the sizes of real subtrees.

mod costs;
mod forecast;
mod sample;

use outflank_board::Position;
use outflank_engine::Evaluator;
use outflank_engine::internal::{CostModel, LinearForecast, Weights};
use rayon::prelude::*;

use crate::batches::{item_rng, small_engine};
use crate::error::Error;
use sample::sample_nodes;

/// Proof trees are sampled from positions with this many empties.
pub const ROOT_EMPTIES: std::ops::RangeInclusive<u32> = 14..=18;

/// Measures proof trees of the positions, and fits both models of their size.
pub fn fit_ordering(
    evaluator: &Evaluator,
    positions: &[Position],
    seed: u64,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<(CostModel, LinearForecast), Error> {
    let measure = |(number, positions): (usize, &[Position])| {
        let (mut engine, mut rng) = (small_engine(evaluator)?, item_rng(seed, number as u64));
        let positions = positions.iter().inspect(|_| progress(1));
        Ok(positions.flat_map(|&position| sample_nodes(&mut engine, position, &mut rng)).collect())
    };
    let samples: Vec<Vec<_>> =
        positions.par_chunks(8).enumerate().map(measure).collect::<Result<_, Error>>()?;
    let samples: Vec<_> = samples.into_iter().flatten().collect();
    let network = <&Weights>::from(evaluator).network.as_ref().filter(|_| !samples.is_empty());
    let forecast = forecast::fit(network.ok_or(Error::TooFewGames)?, &samples);
    Ok((costs::fit(&samples, &mut item_rng(seed, u64::MAX)), forecast))
}
