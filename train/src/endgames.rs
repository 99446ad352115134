//! Endgame positions from self-play, for tuning and timing the solver.

use std::ops::RangeInclusive;

use outflank_board::Position;
use outflank_engine::{Engine, Evaluator, Limits, Line, Stop};
use rand::Rng;
use rand::seq::IteratorRandom;
use rayon::prelude::*;

use crate::batches::{item_rng, small_engine};
use crate::error::Error;

/// Moves are random down to this many empties, and then come from searches of random depth.
const RANDOM_DOWN_TO: u32 = 52;
/// An opening whose value is further than this from a draw is dropped.
const CLOSE_OPENING_DISCS: f64 = 4.0;

/// Which endgames are kept.
#[derive(Clone, Copy, Debug)]
pub enum Balance {
    /// Neither side leads by more than 10 discs.
    Close,
    /// One side leads by 14 to 40 discs.
    Lopsided,
}

impl Balance {
    fn lead(self) -> RangeInclusive<f64> {
        match self {
            Self::Close => 0.0..=10.0,
            Self::Lopsided => 14.0..=40.0,
        }
    }
}

/// Makes a position for each number in `empties`, which must be from 10 to 50. The same seed and
/// evaluation give the same list, on any number of threads.
pub fn endgames(
    evaluator: &Evaluator,
    empties: &[u32],
    balance: Balance,
    seed: u64,
) -> Result<Vec<Position>, Error> {
    let make = |(number, &empties): (usize, &u32)| {
        let (mut engine, mut rng) = (small_engine(evaluator)?, item_rng(seed, number as u64));
        loop {
            if let Some(position) = play_game(&mut engine, empties, balance, &mut rng) {
                return Ok(position);
            }
        }
    };
    empties.par_iter().enumerate().map(make).collect()
}

/// Plays one game down to so many empties, unless it turns out to have another balance.
fn play_game(
    engine: &mut Engine,
    empties: u32,
    balance: Balance,
    rng: &mut impl Rng,
) -> Option<Position> {
    let mut position = Position::START;
    while position.empties() > RANDOM_DOWN_TO {
        position = position.successors().choose(rng)?.1;
    }
    best_line(engine, position, 6, 0.0..=CLOSE_OPENING_DISCS)?;
    while position.empties() > empties {
        let mv = best_line(engine, position, rng.random_range(4..=6), 0.0..=64.0)?.first_move()?;
        position = position.play(mv).ok()?;
    }
    best_line(engine, position, 8, balance.lead())?;
    (position.legal_moves().len() > 1).then_some(position)
}

/// The best line at a depth, if the leading side is ahead by that `lead` in discs.
fn best_line(
    engine: &mut Engine,
    position: Position,
    depth: u32,
    lead: RangeInclusive<f64>,
) -> Option<Line> {
    let mut limits = Limits::default();
    limits.depth = Some(depth);
    let report = engine.search(position, &limits, &Stop::default(), |_| {});
    Some(report.best().clone()).filter(|best| lead.contains(&best.score().discs().abs()))
}
