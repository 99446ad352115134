//! Endgame positions from close games, for tuning and timing the solver.

use outflank_board::Position;
use outflank_engine::{Engine, Evaluator, Limits, Line, Stop};
use rand::Rng;
use rand::seq::IteratorRandom;
use rayon::prelude::*;

use crate::batches::{item_rng, small_engine};
use crate::error::Error;

/// Moves are random down to this many empties, and then come from searches of random depth.
const RANDOM_DOWN_TO: u32 = 52;
/// An opening or a final position whose value is further than this from a draw is dropped.
const CLOSE_OPENING_DISCS: f64 = 4.0;
const CLOSE_ENDGAME_DISCS: f64 = 10.0;

/// Makes a position for each number in `empties`, which must be from 10 to 50. The same seed and
/// evaluation give the same list, on any number of threads.
pub fn close_endgames(
    evaluator: &Evaluator,
    empties: &[u32],
    seed: u64,
) -> Result<Vec<Position>, Error> {
    let make = |(number, &empties): (usize, &u32)| {
        let (mut engine, mut rng) = (small_engine(evaluator)?, item_rng(seed, number as u64));
        loop {
            if let Some(position) = play_close_game(&mut engine, empties, &mut rng) {
                return Ok(position);
            }
        }
    };
    empties.par_iter().enumerate().map(make).collect()
}

/// Plays one game down to so many empties, unless it turns out one-sided.
fn play_close_game(engine: &mut Engine, empties: u32, rng: &mut impl Rng) -> Option<Position> {
    let mut position = Position::START;
    while position.empties() > RANDOM_DOWN_TO {
        position = position.successors().choose(rng)?.1;
    }
    close_line(engine, position, 6, CLOSE_OPENING_DISCS)?;
    while position.empties() > empties {
        let mv = close_line(engine, position, rng.random_range(4..=6), 64.0)?.first_move()?;
        position = position.play(mv).ok()?;
    }
    close_line(engine, position, 8, CLOSE_ENDGAME_DISCS)?;
    (position.legal_moves().len() > 1).then_some(position)
}

/// The best line at a depth, if its value is within so many `discs` of a draw.
fn close_line(engine: &mut Engine, position: Position, depth: u32, discs: f64) -> Option<Line> {
    let mut limits = Limits::default();
    limits.depth = Some(depth);
    let report = engine.search(position, &limits, &Stop::default(), |_| {});
    Some(report.best().clone()).filter(|best| best.score().discs().abs() <= discs)
}
