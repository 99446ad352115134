use std::io;

use outflank_board::internal::{Board, with_kernel};
use outflank_board::{Cpu, Position};

use crate::search::{self, Caches, Context, effort::Effort};
use crate::table::Table;
use crate::{Evaluator, Limits, Report, Stop};

const MAX_THREADS: usize = 1024;

/// How an [`Engine`] is set up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Threads that share the search of one position, from 1 (the default) to 1024.
    pub threads: usize,
    /// The size of the transposition table in MB; 256 by default. It is touched only as it fills.
    pub hash_mb: usize,
    /// The built-in network by default.
    pub evaluator: Evaluator,
    /// The fastest instruction set by default.
    pub cpu: Cpu,
}

impl Options {
    /// The defaults with another evaluator.
    pub fn with_evaluator(evaluator: Evaluator) -> Self {
        Self { threads: 1, hash_mb: 256, evaluator, cpu: Cpu::default() }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::with_evaluator(Evaluator::learned())
    }
}

/// Why an [`Engine`] cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The number of threads is out of range.
    #[error("an engine takes 1 to {MAX_THREADS} threads, not {0}")]
    Threads(usize),
    /// The system refused the memory.
    #[error("cannot reserve a table of {0} MB")]
    Memory(usize, #[source] io::Error),
}

/// Searches positions, and remembers what it learns from one search to the next.
pub struct Engine {
    options: Options,
    table: Table,
    caches: Caches,
}

impl Engine {
    /// An engine that knows nothing yet. This is quick, however large the table.
    pub fn new(options: Options) -> Result<Self, EngineError> {
        if !(1..=MAX_THREADS).contains(&options.threads) {
            return Err(EngineError::Threads(options.threads));
        }
        let no_memory = |error| EngineError::Memory(options.hash_mb, error);
        let table = Table::new(options.hash_mb.saturating_mul(1 << 20)).map_err(no_memory)?;
        let caches = Caches::new(options.threads).map_err(no_memory)?;
        Ok(Self { options, table, caches })
    }

    /// Forgets all earlier searches, at no cost. On one thread, a search without a time limit
    /// then gives the same result and node count as on a new engine.
    pub fn clear(&mut self) {
        self.table.clear();
        self.caches.clear();
    }

    /// Makes the system hand over the table's memory now. Otherwise that happens as searches
    /// first touch it, at a cost of up to a millisecond a megabyte that no time limit cuts short.
    pub fn warm_up(&mut self) {
        self.table.touch();
    }

    /// Proves the score of a position, however long that takes.
    pub fn solve(&mut self, position: Position) -> Report {
        self.search(position, &Limits::default(), &Stop::default(), |_| {})
    }

    /// Searches deeper and deeper until the score is proven, a limit is reached or `stop` is
    /// signalled, and always at least one move ahead. `progress` hears of each finished pass.
    pub fn search(
        &mut self,
        position: Position,
        limits: &Limits,
        stop: &Stop,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        self.run(position, limits, stop, &mut progress)
    }

    /// Internal: a bound on one side of an odd `pivot`, and the nodes that it takes from nothing.
    #[doc(hidden)]
    pub fn measure(&mut self, board: Board, pivot: i32) -> (i32, u64) {
        let (limits, stop) = (Limits::default(), Stop::default());
        self.clear();
        self.table.begin_search(0.0);
        let context = Context::new(&self.options, &self.table, &limits, &stop);
        with_kernel!(self.options.cpu, |kernel| {
            let mut worker =
                self.caches.workers(kernel, &context).next().expect("there is a thread");
            let bound = worker.solve(&worker.node(board), pivot, Effort::EXACT);
            (bound.expect("nothing stops this search"), worker.nodes)
        })
    }

    /// Not generic, so that the search is compiled once and in this crate.
    fn run(
        &mut self,
        position: Position,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let entries = search::expected_entries(position.empties(), limits, self.options.threads);
        self.table.begin_search(entries);
        let context = Context::new(&self.options, &self.table, limits, stop);
        with_kernel!(self.options.cpu, |kernel| {
            search::run(kernel, &context, &mut self.caches, position.into(), progress)
        })
    }
}
