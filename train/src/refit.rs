//! Fits one of the small models in a weights file again, and keeps the rest of the file.

use std::path::Path;

use outflank_board::Position;
use outflank_engine::Evaluator;
use rand::seq::IteratorRandom;
use rand::{SeedableRng, rngs::StdRng};

use crate::files::{copy_of_weights, write_weights};
use crate::ordering::{ROOT_EMPTIES, fit_ordering};
use crate::{error::Error, games::LabelledGame, spread::fit_spread};

/// A model that is fitted to measured searches.
#[derive(Clone, Copy)]
pub enum Model {
    /// The error model of Multi-ProbCut.
    ProbCut,
    /// The solver's move ordering.
    Ordering,
}

/// A job of measuring and fitting.
pub struct Refit {
    /// What to fit.
    pub model: Model,
    /// The weights to search with, and to copy the other models from.
    pub evaluator: Evaluator,
    /// The seed of all random choices.
    pub seed: u64,
}

impl Refit {
    /// Up to `count` positions that suit the model, each from a game of its own.
    pub fn sample(&self, games: &[LabelledGame], count: usize) -> Vec<Position> {
        let empties = match self.model {
            Model::ProbCut => 10..=54,
            Model::Ordering => ROOT_EMPTIES,
        };
        let mut rng = StdRng::seed_from_u64(self.seed);
        let chosen = games.iter().choose_multiple(&mut rng, games.len().min(count));
        let position = |game: &LabelledGame| {
            game.positions().filter(|it| empties.contains(&it.empties())).choose(&mut rng)
        };
        chosen.into_iter().filter_map(position).collect()
    }

    /// Measures the positions and writes the weights. `progress` gets the number just finished.
    pub fn run(
        &self,
        positions: &[Position],
        out: &Path,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<(), Error> {
        let mut weights = copy_of_weights(&self.evaluator)?;
        match self.model {
            Model::ProbCut => weights.spread = fit_spread(&self.evaluator, positions, progress)?,
            Model::Ordering => {
                (weights.costs, weights.forecast) =
                    fit_ordering(&self.evaluator, positions, self.seed, progress)?;
            }
        }
        write_weights(out, &weights)
    }
}
