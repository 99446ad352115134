//! Runs the workers of a search in virtual time, to study more threads than the machine has cores.
//!
//! The workers are real threads that follow the real splitting rules, but only one runs at a time:
//! the one whose virtual clock is furthest behind. A node costs one tick. The model leaves out
//! contention for memory, so its figures are an upper bound for real hardware.

use std::sync::{Condvar, Mutex, MutexGuard};

use super::team::lock;

/// What it costs to open a split point or to take a move from one, in nodes. It was measured as 8,
/// on one thread that splits wherever it may.
pub const SPLIT_TICKS: u64 = 10;
/// A worker with nothing to do looks for work this often.
pub const IDLE_TICKS: u64 = 256;
/// A worker may run this far ahead of the others, which saves switching threads at every step.
const SLACK_TICKS: u64 = 256;

pub struct Simulation {
    state: Mutex<State>,
    /// For each worker, the signal that its turn has come.
    turns: Vec<Condvar>,
}

struct State {
    clocks: Vec<u64>,
    has_left: Vec<bool>,
    running: usize,
}

impl Simulation {
    pub fn new(workers: usize) -> Self {
        let state = State { clocks: vec![0; workers], has_left: vec![false; workers], running: 0 };
        Self { state: state.into(), turns: (0..workers).map(|_| Condvar::new()).collect() }
    }

    /// Sets a worker's clock, and waits while other workers are behind it.
    pub fn advance(&self, worker: usize, ticks: u64) {
        let mut state = self.state();
        state.clocks[worker] = ticks;
        if state.running == worker {
            self.hand_over(&mut state, ticks.saturating_sub(SLACK_TICKS));
        }
        drop(self.turns[worker].wait_while(state, |state| state.running != worker));
    }

    /// Takes a worker out of the simulation for good.
    pub fn leave(&self, worker: usize) {
        let mut state = self.state();
        state.has_left[worker] = true;
        if state.running == worker {
            self.hand_over(&mut state, u64::MAX);
        }
    }

    /// The leader's clock, which is the length of the search once that has ended.
    pub fn ticks(&self) -> u64 {
        self.state().clocks[0]
    }

    /// Lets the worker that is furthest behind run, if its clock is short of `ticks`.
    fn hand_over(&self, state: &mut State, ticks: u64) {
        let waiting = (0..self.turns.len()).filter(|&worker| !state.has_left[worker]);
        let behind = waiting.min_by_key(|&worker| state.clocks[worker]);
        if let Some(worker) = behind.filter(|&worker| state.clocks[worker] < ticks) {
            state.running = worker;
            self.turns[worker].notify_one();
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }
}
