//! The quick searches whose results stand in for proofs while a round is planned.

use outflank_board::Position;
use outflank_engine::{Engine, EngineError, Limits, Report, Score, Stop};

use super::pivot::Pivot;

/// A guess starts no new iteration once it has cost this much, however far off the end is.
const MAX_NODES: u64 = 20_000_000;
/// The search that orders moves stops this many empties before the end of the game.
const ORDERING_HORIZON: u32 = 16;
/// The search that guesses the result of a small job stops this many empties before the end.
const SMALL_JOB_HORIZON: u32 = 10;
/// The greatest depth of those two searches.
const MAX_DEPTH: u32 = 14;

/// Why planning ended early.
pub enum Halt {
    Stopped,
    Failed(EngineError),
}

pub struct Guesser<'a> {
    engine: &'a mut Engine,
    /// The caller's cap on each search.
    limits: &'a Limits,
    stop: &'a Stop,
    /// Set once a solve has gone straight to the proof, with no selective iteration. Guessing by
    /// solves would then do the workers' jobs, so depth-limited searches guess instead.
    jobs_are_small: bool,
    pub nodes: u64,
}

impl<'a> Guesser<'a> {
    pub fn new(engine: &'a mut Engine, limits: &'a Limits, stop: &'a Stop) -> Self {
        Self { engine, limits, stop, jobs_are_small: false, nodes: 0 }
    }

    /// The value of a position, good enough to order moves by. It looks deeper where a poor order
    /// would cost more.
    pub fn estimate(&mut self, position: Position) -> Result<Score, Halt> {
        let limits = self.limits_short_of(position, ORDERING_HORIZON);
        let report = self.engine.try_search(position, &limits, self.stop, |_| {});
        Ok(self.count(report)?.best().score())
    }

    /// Whether a position seems to score above `pivot`. It starts a solve, and stops it after the
    /// first iteration that reaches the end of the game, which is a highly selective one.
    pub fn is_above(&mut self, position: Position, pivot: Pivot) -> Result<bool, Halt> {
        let mut limits = match self.jobs_are_small {
            true => self.limits_short_of(position, SMALL_JOB_HORIZON),
            false => self.limits.clone(),
        };
        limits.window = pivot.window();
        let (enough, mut score) = (Stop::default(), None);
        let report = self.engine.try_search(position, &limits, &enough, |iteration| {
            let sees_the_end = iteration.best().depth() >= position.empties();
            if sees_the_end || iteration.nodes() > MAX_NODES || self.stop.is_stopped() {
                score.get_or_insert(iteration.best().score());
                enough.stop();
            }
        });
        let report = self.count(report)?;
        // A forced wipe-out is proven at once however large the position, and so says nothing.
        let is_wipe_out = report.best().score().discs().abs() == 64.0;
        self.jobs_are_small |=
            score.is_none() && !is_wipe_out && report.best().depth() >= position.empties();
        Ok(pivot.is_exceeded_by(score.unwrap_or(report.best().score())))
    }

    fn limits_short_of(&self, position: Position, horizon: u32) -> Limits {
        let depth = position.empties().saturating_sub(horizon).clamp(2, MAX_DEPTH);
        let mut limits = self.limits.clone();
        limits.depth = Some(limits.depth.map_or(depth, |cap| cap.min(depth)));
        limits
    }

    /// Adds up the nodes of a search, and passes its report on if planning can continue.
    fn count(&mut self, report: Result<Report, EngineError>) -> Result<Report, Halt> {
        let report = report.map_err(Halt::Failed)?;
        self.nodes += report.nodes();
        if self.stop.is_stopped() { Err(Halt::Stopped) } else { Ok(report) }
    }
}
