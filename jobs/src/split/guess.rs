//! The searches that stand in for proofs while a round is planned.

use outflank_board::Position;
use outflank_engine::{Engine, Limits, Report, Stop};

/// A guess goes no deeper once it has cost this much, however far off the end of the game is.
const MAX_NODES: u64 = 20_000_000;
/// The search that orders a move ends with this many empties left, or after at most this depth.
const ORDERING_HORIZON: u32 = 16;
const MAX_DEPTH: u32 = 14;

/// Planning was stopped.
pub struct Stopped;

pub struct Guesser<'a> {
    pub engine: &'a mut Engine,
    /// The caller's cap on each search.
    pub limits: &'a Limits,
    pub stop: &'a Stop,
    pub nodes: u64,
}

impl Guesser<'_> {
    /// The value of a position, good enough to order moves by. It looks deeper where a poor order
    /// would cost more.
    pub fn value(&mut self, position: Position) -> Result<f32, Stopped> {
        let depth = position.empties().saturating_sub(ORDERING_HORIZON).clamp(2, MAX_DEPTH);
        let mut limits = self.limits.clone();
        limits.depth = Some(limits.depth.map_or(depth, |cap| cap.min(depth)));
        let report = self.engine.search(position, &limits, self.stop, |_| {});
        self.count(&report)?;
        Ok(report.best().score().discs() as f32)
    }

    /// Whether a position seems to score above `pivot`. This is the start of a solve, up to its
    /// first pass that sees the end of the game.
    pub fn is_above(&mut self, position: Position, pivot: i32) -> Result<bool, Stopped> {
        let mut limits = self.limits.clone();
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
        Ok(score.unwrap_or(report.best().score()).discs() > f64::from(pivot))
    }

    fn count(&mut self, report: &Report) -> Result<(), Stopped> {
        self.nodes += report.nodes();
        if self.stop.is_stopped() { Err(Stopped) } else { Ok(()) }
    }
}
