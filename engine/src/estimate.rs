//! What an exact solve would cost, without solving.
//!
//! A short midgame search guesses the score, and its last report forecasts the nodes of the proof.
//! Parts of the proof are then begun, only to measure its speed.

use std::{ops::Add, time::Duration};

use outflank_board::{Move, Position};

use crate::{limits::Limits, score::Score, tiers::LARGE_CHOICE_EMPTIES};

/// The midgame search ends once its nodes are this share of the whole solve's forecast. A search
/// three times as long forecasts no better.
const SEARCH_SHARE: f64 = 1.0 / 300.0;
/// A smaller search than this, which takes milliseconds, guesses the score too poorly.
const MIN_NODES: u64 = 20_000;
/// The speed is measured on this share of the forecast nodes.
const SPEED_TEST_SHARE: f64 = 1.0 / 100.0;
/// Neither the search nor the test of speed takes more nodes than this, however large the proof.
const MAX_NODES: u64 = 10_000_000;
/// A solve takes this many times as long as its nodes would at the speed of the proof, because the
/// selective solves that come first are slower.
const LEAD_UP_FACTOR: f64 = 1.2;
/// Speed grows with about this power of the number of threads: see `docs/performance.md`.
const THREADS_POWER: f64 = 0.88;

/// The forecast cost of an exact solve, or of what is left of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Estimate {
    /// The number of nodes.
    pub nodes: u64,
    /// The time, on this machine and with the engine's threads.
    pub time: Duration,
}

impl Estimate {
    /// Half and twice this cost. About nine solves in ten need a number of nodes between the two.
    pub fn range(self) -> [Self; 2] {
        [0.5, 2.0].map(|factor| self.scaled(factor))
    }

    /// This cost times a `factor`.
    pub fn scaled(self, factor: f64) -> Self {
        let time = Duration::try_from_secs_f64(self.time.as_secs_f64() * factor);
        Self { nodes: (self.nodes as f64 * factor) as u64, time: time.unwrap_or(Duration::MAX) }
    }

    pub(crate) fn at_speed(nodes: u64, nodes_per_second: f64, threads: usize) -> Self {
        let speed = nodes_per_second * (threads as f64).powf(THREADS_POWER);
        let time = Duration::try_from_secs_f64(LEAD_UP_FACTOR * nodes as f64 / speed);
        Self { nodes, time: time.unwrap_or(Duration::MAX) }
    }
}

impl Add for Estimate {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let nodes = self.nodes.saturating_add(other.nodes);
        Self { nodes, time: self.time.saturating_add(other.time) }
    }
}

/// The limits of the midgame search, for a solve with these limits. Setting `report_every` makes
/// each iteration's report carry a forecast, and an endless interval keeps the clock out of it.
pub fn limits_of_search(&Limits { lines, window, .. }: &Limits) -> Limits {
    let (nodes, report_every) = (Some(MAX_NODES), Some(Duration::MAX));
    Limits { lines, window, nodes, report_every, ..Limits::default() }
}

/// Whether the midgame search should end with an iteration that reports these figures.
pub fn is_enough(nodes: u64, share_done: Option<f64>) -> bool {
    nodes >= MIN_NODES && share_done.is_none_or(|share| share >= SEARCH_SHARE)
}

/// The first position of a `line` that is too small for large choices, as most of a proof is, or
/// else the last. It comes with the line's `score` for its mover.
pub fn further_on(mut position: Position, line: &[Move], mut score: Score) -> (Position, Score) {
    for &mv in line {
        if position.empties() < LARGE_CHOICE_EMPTIES {
            break;
        }
        position = position.play(mv).expect("a line holds only legal moves");
        score = -score;
    }
    (position, score)
}

/// The limits for measuring the speed of a proof of so many `nodes`.
pub fn limits_of_speed_test(nodes: u64) -> Limits {
    let nodes = ((nodes as f64 * SPEED_TEST_SHARE) as u64).min(MAX_NODES);
    Limits { nodes: Some(nodes), ..Limits::default() }
}
