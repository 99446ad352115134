//! What the engine thinks of each move. The model of people starts from these values.

use outflank_board::{Position, Square};
use outflank_engine::{Engine, Limits, Line, Report, Score, Stop};

/// The depth of the search that the model is fitted with.
pub const FITTED_DEPTH: u32 = 4;
/// Good players count an ending of this size, and solving it takes about a millisecond.
const SOLVED_EMPTIES: u32 = 12;

/// A legal move with its values for the mover.
#[derive(Clone, Copy, Debug)]
pub struct ValuedMove {
    /// The square played.
    pub square: Square,
    /// The evaluation of the position that follows, with no search.
    pub static_value: Score,
    /// The value by a short search.
    pub searched_value: Score,
}

/// Searches every move `depth` moves ahead, or to the end once that is near, within `limits`.
/// The engine is cleared first, so that the values do not depend on earlier searches.
pub fn search_every_move(
    engine: &mut Engine,
    position: Position,
    depth: u32,
    limits: &Limits,
    stop: &Stop,
) -> Report {
    let mut limits = limits.clone();
    limits.lines = usize::MAX;
    if position.empties() > SOLVED_EMPTIES {
        limits.depth = Some(limits.depth.map_or(depth, |limit| limit.min(depth)));
    }
    engine.clear();
    engine.search(position, &limits, stop, |_| {})
}

/// The moves of a report from [`search_every_move`], in its order. A pass is left out.
pub fn valued_moves(engine: &Engine, position: Position, report: &Report) -> Vec<ValuedMove> {
    let valued = |line: &Line| {
        let square = line.first_move()?.square()?;
        let static_value = -engine.evaluate(position.play(square.into()).ok()?);
        Some(ValuedMove { square, static_value, searched_value: line.score() })
    };
    report.lines().iter().filter_map(valued).collect()
}
