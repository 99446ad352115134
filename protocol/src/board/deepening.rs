//! One search that can be spread over many short slices, and reports each iteration once.

use std::time::Duration;

use outflank_board::Position;
use outflank_engine::{Engine, Limits, Line, Report, Stop};

/// Repeating the finished iterations can come to take a whole slice. So that a search with no time
/// limit still ends, its slices grow by this fraction of the time that it has taken.
const GROWTH_DIVISOR: u32 = 32;

/// Each slice begins the search anew, and finds the earlier slices' work in the transposition table.
pub struct Deepening {
    pub position: Position,
    limits: Limits,
    /// The time and nodes of all earlier slices.
    spent: Cost,
    deepest: Option<Report>,
}

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub time: Duration,
    pub nodes: u64,
}

impl Cost {
    fn plus(self, report: &Report) -> Self {
        Self { time: self.time + report.elapsed(), nodes: self.nodes + report.nodes() }
    }
}

impl Deepening {
    pub fn new(position: Position, limits: Limits) -> Self {
        Self { position, limits, spent: Cost::default(), deepest: None }
    }

    /// Searches for one slice, or to the end if there is none. Gives the result once there is one.
    pub fn step(
        &mut self,
        engine: &mut Engine,
        slice: Option<Duration>,
        stop: &Stop,
        mut deepened: impl FnMut(&Report, Cost),
    ) -> Option<(Report, Cost)> {
        let mut limits = self.limits.clone();
        let allowed = limits.time.into_iter().chain(limits.target_time).min();
        let growth =
            if allowed.is_some() { Duration::ZERO } else { self.spent.time / GROWTH_DIVISOR };
        let slice = slice.map(|slice| slice + growth);
        if slice.is_some() {
            (limits.time, limits.target_time) = (slice, None);
        }
        let report = engine.search(self.position, &limits, stop, |iteration| {
            if self.deepest.as_ref().is_none_or(|deepest| effort(iteration) > effort(deepest)) {
                deepened(iteration, self.spent.plus(iteration));
                self.deepest = Some(iteration.clone());
            }
        });
        self.spent = self.spent.plus(&report);

        let is_cut_short = slice.is_some_and(|slice| report.elapsed() >= slice);
        // One move's score can be proven before it is proven that no other move is better.
        let is_proven = report.best().is_exact() && report.lines().iter().all(Line::is_exact);
        if !is_cut_short || is_proven {
            return Some((report, self.spent));
        }
        let is_out_of_time = allowed.is_some_and(|time| self.spent.time >= time);
        is_out_of_time.then(|| (self.deepest.take().unwrap_or(report), self.spent))
    }
}

/// Makes the engine use its whole transposition table, by beginning a search that has no limit.
/// It would otherwise size the table for one slice, and forget the work of the slices before.
pub fn reserve_table(engine: &mut Engine) {
    let stopped = Stop::default();
    stopped.stop();
    engine.search(Position::START, &Limits::default(), &stopped, |_| {});
}

/// Rises from each iteration of a search to the next.
fn effort(report: &Report) -> (u32, u32) {
    (report.best().depth(), report.best().confidence())
}
