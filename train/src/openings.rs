//! Openings for matches: varied enough that games differ, and level enough that either side can
//! win.

use std::collections::HashSet;

use outflank_board::Game;
use outflank_engine::Evaluator;
use outflank_study::{is_balanced, random_opening};
use rayon::prelude::*;

use crate::batches::{item_rng, small_engine};
use crate::error::Error;

/// Random openings are drawn and judged in rounds of this many.
const ROUND: usize = 1024;

/// A job of finding openings.
pub struct Openings {
    /// The evaluation to judge with.
    pub evaluator: Evaluator,
    /// The depth of the search that must find an opening balanced.
    pub depth: u32,
    /// The same seed gives the same list, on any number of threads.
    pub seed: u64,
}

impl Openings {
    /// Finds `count` openings whose last positions differ in more than symmetry, or as many as
    /// random play turns up. `progress` is called with the number found in each round.
    pub fn find(&self, count: usize, progress: &dyn Fn(u64)) -> Result<Vec<Game>, Error> {
        let (mut rng, mut seen, mut openings) =
            (item_rng(self.seed, 0), HashSet::new(), Vec::new());
        while openings.len() < count {
            let mut games: Vec<_> = (0..ROUND).map(|_| random_opening(&mut rng)).collect();
            games.retain(|game| seen.insert(game.position().canonical().0));
            if games.is_empty() {
                break;
            }
            let balanced = |games: &[Game]| {
                let mut engine = small_engine(&self.evaluator)?;
                let games = games
                    .iter()
                    .filter(|game| is_balanced(&mut engine, game.position(), self.depth));
                Ok(games.cloned().collect())
            };
            let found: Vec<Vec<_>> =
                games.par_chunks(64).map(balanced).collect::<Result<_, Error>>()?;
            progress(found.iter().map(|games| games.len() as u64).sum());
            openings.extend(found.into_iter().flatten());
        }
        openings.truncate(count);
        Ok(openings)
    }
}
