//! How fast this engine runs on this machine, under its present load.

use outflank_engine::Report;

/// The nodes to plan for solving a position with 20 empties. This is less than a typical proof
/// takes, because the selective solves before the proof nearly always find the same move.
const NODES_AT_20_EMPTIES: f64 = 1.25e6;
/// What each further empty square multiplies that by.
const GROWTH: f64 = 2.2;
/// A midgame node, which is evaluated, takes as long as this many of the solver's.
const MIDGAME_NODE_COST: f64 = 6.0;
/// The weight that earlier searches keep after each new one.
const DECAY: f64 = 0.8;

/// A running average of the solver's speed.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    nodes: f64,
    seconds: f64,
}

impl Default for Pace {
    /// Assumes a slow machine, with so little weight that the first real search replaces it.
    fn default() -> Self {
        Self { nodes: 1e4, seconds: 1e-3 }
    }
}

impl Pace {
    /// Adds a search to the average. Its first `midgame_nodes` came before any solve.
    pub fn record(&mut self, report: &Report, midgame_nodes: u64) {
        let nodes = report.nodes() as f64 + (MIDGAME_NODE_COST - 1.0) * midgame_nodes as f64;
        let seconds = report.elapsed().as_secs_f64();
        // The last moves of a game are over too soon to measure anything but overhead.
        if seconds >= Self::default().seconds {
            self.nodes = DECAY * self.nodes + nodes;
            self.seconds = DECAY * self.seconds + seconds;
        }
    }

    pub fn seconds_to_solve(self, empties: u32) -> f64 {
        NODES_AT_20_EMPTIES * GROWTH.powi(empties as i32 - 20) * self.seconds / self.nodes
    }
}
