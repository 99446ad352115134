//! The searches that stand in for proofs while a round is planned.

use outflank_board::Position;
use outflank_engine::{Engine, Limits, Report, Stop};

/// A guess goes no deeper once it has cost this much, however far off the end of the game is.
const MAX_NODES: u64 = 20_000_000;
/// The search that orders a move ends with this many empties left.
const ORDERING_HORIZON: u32 = 16;
/// And the one that guesses the result of a small job, with this many.
const SMALL_JOB_HORIZON: u32 = 10;
/// Neither looks further ahead than this.
const MAX_DEPTH: u32 = 14;

/// Planning was stopped.
pub struct Stopped;

pub struct Guesser<'a> {
    engine: &'a mut Engine,
    /// The caller's cap on each search.
    limits: &'a Limits,
    stop: &'a Stop,
    /// Jobs are so small that a solve of one goes straight to the proof, which is no guess.
    jobs_are_small: bool,
    pub nodes: u64,
}

impl<'a> Guesser<'a> {
    pub fn new(engine: &'a mut Engine, limits: &'a Limits, stop: &'a Stop) -> Self {
        Self { engine, limits, stop, jobs_are_small: false, nodes: 0 }
    }

    /// The value of a position, good enough to order moves by. It looks deeper where a poor order
    /// would cost more.
    pub fn value(&mut self, position: Position) -> Result<f32, Stopped> {
        let limits = self.limits_short_of(position, ORDERING_HORIZON);
        let report = self.engine.search(position, &limits, self.stop, |_| {});
        self.count(&report)?;
        Ok(report.best().score().discs() as f32)
    }

    /// Whether a position seems to score above `pivot`. This is the start of a solve, up to its
    /// first pass that sees the end of the game.
    pub fn is_above(&mut self, position: Position, pivot: i32) -> Result<bool, Stopped> {
        let mut limits = match self.jobs_are_small {
            true => self.limits_short_of(position, SMALL_JOB_HORIZON),
            false => self.limits.clone(),
        };
        limits.window = (pivot - 1, pivot + 1);
        let (enough, mut score) = (Stop::default(), None);
        let report = self.engine.search(position, &limits, &enough, |pass| {
            let sees_the_end = pass.best().depth() >= position.empties();
            if sees_the_end || pass.nodes() > MAX_NODES || self.stop.is_stopped() {
                score.get_or_insert(pass.best().score());
                enough.stop();
            }
        });
        self.count(&report)?;
        self.jobs_are_small |= score.is_none() && report.best().depth() >= position.empties();
        Ok(score.unwrap_or(report.best().score()).discs() > f64::from(pivot))
    }

    fn limits_short_of(&self, position: Position, horizon: u32) -> Limits {
        let depth = position.empties().saturating_sub(horizon).clamp(2, MAX_DEPTH);
        let mut limits = self.limits.clone();
        limits.depth = Some(limits.depth.map_or(depth, |cap| cap.min(depth)));
        limits
    }

    fn count(&mut self, report: &Report) -> Result<(), Stopped> {
        self.nodes += report.nodes();
        if self.stop.is_stopped() { Err(Stopped) } else { Ok(()) }
    }
}
