//! One search, spread over several calls so that each returns soon.

use std::time::Duration;

use outflank_board::Position;
use outflank_engine::{Engine, Limits, Report, Stop};

/// Each attempt at one search is this much longer than the last, so that the search ends even if
/// the transposition table keeps none of its work.
const GROWTH: Duration = Duration::from_micros(250);

/// The progress of a search. Each attempt begins anew, and finds the earlier attempts' work in the
/// engine's transposition table.
#[derive(Clone, Debug, Default)]
pub struct SlicedSearch {
    attempts: u32,
    spent: Duration,
    nodes: u64,
}

impl SlicedSearch {
    /// Searches for about `slice` at most. Once the search has reached `limits`, this gives its
    /// report with the nodes of all attempts, and is ready for another position.
    pub fn resume(
        &mut self,
        engine: &mut Engine,
        position: Position,
        limits: &Limits,
        slice: Option<Duration>,
        stop: &Stop,
    ) -> Option<(Report, u64)> {
        if slice.is_some() && self.attempts == 0 {
            reserve_table(engine, position, limits);
        }
        let slice = slice.map(|slice| slice.saturating_add(GROWTH * self.attempts));
        let time_left = limits.time.map(|time| time.saturating_sub(self.spent));
        let slice = slice.filter(|&slice| time_left.is_none_or(|left| slice < left));
        let mut limits = limits.clone();
        limits.time = slice.or(time_left);
        limits.nodes = limits.nodes.map(|nodes| nodes.saturating_sub(self.nodes));

        let report = engine.search(position, &limits, stop, |_| {});
        self.attempts += 1;
        self.spent += report.elapsed();
        self.nodes += report.nodes();
        let is_cut_short = slice.is_some_and(|slice| report.elapsed() >= slice);
        let is_done = !is_cut_short || (limits.lines == 1 && report.best().is_exact());
        (is_done && !stop.is_stopped()).then(|| (report, std::mem::take(self).nodes))
    }
}

/// An engine uses only as much of its table as a search's limits call for, and one slice calls for
/// little. A search with the whole limits that is stopped at once makes it use enough.
fn reserve_table(engine: &mut Engine, position: Position, limits: &Limits) {
    let at_once = Stop::default();
    at_once.stop();
    engine.search(position, limits, &at_once, |_| {});
}
