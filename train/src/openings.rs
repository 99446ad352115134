//! Openings for matches: varied enough that games differ, and level enough that either side can
//! win.

use std::collections::HashSet;

use outflank_board::{Game, Position};
use outflank_engine::{Engine, Evaluator, Limits, Stop};
use rand::Rng;
use rand::seq::IteratorRandom;
use rayon::prelude::*;

use crate::batches::{item_rng, small_engine};
use crate::error::Error;

const MOVES: usize = 8;
/// An opening is balanced if its value is within this many discs of a draw.
const BALANCE: f64 = 2.0;
/// Most random openings are so lopsided that a search this shallow can turn them down.
const SIEVE_DEPTH: u32 = 4;
const SIEVE_BALANCE: f64 = 2.0 * BALANCE;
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
    /// random play turns up. `progress` hears how many more are found.
    pub fn find(&self, count: usize, progress: &dyn Fn(u64)) -> Result<Vec<Game>, Error> {
        let (mut rng, mut seen, mut openings) =
            (item_rng(self.seed, 0), HashSet::new(), Vec::new());
        while openings.len() < count {
            let mut games: Vec<_> = (0..ROUND).filter_map(|_| random_opening(&mut rng)).collect();
            games.retain(|game| seen.insert(game.position().canonical().0));
            if games.is_empty() {
                break;
            }
            let balanced = |games: &[Game]| {
                let mut engine = small_engine(&self.evaluator)?;
                let games =
                    games.iter().filter(|game| self.is_balanced(&mut engine, game.position()));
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

    fn is_balanced(&self, engine: &mut Engine, position: Position) -> bool {
        engine.clear();
        [(SIEVE_DEPTH, SIEVE_BALANCE), (self.depth, BALANCE)].into_iter().all(|(depth, balance)| {
            let mut limits = Limits::default();
            limits.depth = Some(depth);
            let report = engine.search(position, &limits, &Stop::default(), |_| {});
            report.best().score().discs().abs() <= balance
        })
    }
}

/// All first moves are mirror images of each other, and by custom a game begins with f5.
fn random_opening(rng: &mut impl Rng) -> Option<Game> {
    let mut game = Game::new(Position::START);
    game.play("f5".parse().ok()?).ok()?;
    for _ in 1..MOVES {
        game.play(game.position().legal_moves().into_iter().choose(rng)?.into()).ok()?;
    }
    Some(game)
}
