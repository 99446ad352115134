//! What all workers of one search share.

use std::time::Duration;

use super::{simulation::Simulation, team::Team};
use crate::{Limits, Stop, effort::Selectivity, table::TranspositionTable, weights::Weights};

pub struct Context<'a> {
    pub weights: &'a Weights,
    pub table: &'a TranspositionTable,
    pub limits: &'a Limits,
    pub stop: &'a Stop,
    /// The selectivity of every midgame search, those inside ProbCut included.
    pub selectivity: Selectivity,
    pub stopwatch: Stopwatch,
    pub team: Team,
    /// Present if the workers run in virtual time.
    pub simulation: Option<Simulation>,
}

impl Context<'_> {
    /// Tells the simulation, if there is one, to wait for this worker no longer.
    pub fn leave_simulation(&self, worker: usize) {
        if let Some(simulation) = &self.simulation {
            simulation.leave(worker);
        }
    }
}

/// Measures the time since a search began.
pub struct Stopwatch {
    clock: fn() -> Duration,
    started: Duration,
}

impl Stopwatch {
    pub fn start(clock: fn() -> Duration) -> Self {
        Self { clock, started: clock() }
    }

    pub fn elapsed(&self) -> Duration {
        (self.clock)().saturating_sub(self.started)
    }
}
