//! The search. Each thread is a [`Worker`]; its methods are spread over this module, for the root
//! and the midgame, and over [`crate::solver`], for the endgame.

pub mod effort;
mod line;
mod midgame;
pub mod probcut;
mod root;
mod schedule;
pub mod team;
mod worker;

use std::{io, thread, time::Instant};

use outflank_board::internal::Board;
pub use schedule::expected_entries;
pub use worker::{Aborted, Child, Children, Node, Worker};

use crate::eval::kernels::NetworkKernel;
use crate::memory::HugeSlice;
use crate::solver::cache::CacheSlot;
use crate::table::Table;
use crate::weights::Weights;
use crate::{Limits, Options, Report, Stop};
use team::Team;

/// What all threads of one search share.
pub struct Context<'a> {
    weights: &'a Weights,
    table: &'a Table,
    limits: &'a Limits,
    stop: &'a Stop,
    started: Instant,
    team: Team,
}

impl<'a> Context<'a> {
    pub fn new(options: &'a Options, table: &'a Table, limits: &'a Limits, stop: &'a Stop) -> Self {
        let (weights, team) = (&*options.evaluator.0, Team::new(options.threads));
        Self { weights, table, limits, stop, started: Instant::now(), team }
    }
}

/// The caches that each thread has to itself, kept from one search to the next.
pub struct Caches {
    threads: usize,
    solved: HugeSlice<CacheSlot>,
    evaluated: HugeSlice<u64>,
}

impl Caches {
    /// Entries in each of a thread's caches. More would leave the processor's own cache.
    const ENTRIES: usize = 1 << 16;
    /// Entries for all threads together, which bounds the memory beyond the table's.
    const TOTAL_ENTRIES: usize = 1 << 20;

    pub fn new(threads: usize) -> io::Result<Self> {
        let len =
            threads * (Self::ENTRIES << crate::tune(3, 3) >> 4).min(Self::TOTAL_ENTRIES / threads);
        Ok(Self {
            threads,
            solved: HugeSlice::zeroed(len)?,
            evaluated: HugeSlice::zeroed(threads << crate::tune(24, 14))?,
        })
    }

    /// A worker for each thread, the leader first.
    pub fn workers<'a, K: NetworkKernel>(
        &'a mut self,
        kernel: K,
        context: &'a Context<'a>,
    ) -> impl ExactSizeIterator<Item = Worker<'a, K>> {
        let (share, evaluated) =
            (self.solved.len() / self.threads, self.evaluated.len() / self.threads);
        let caches = self.solved.chunks_mut(share).zip(self.evaluated.chunks_mut(evaluated));
        caches.enumerate().map(move |(id, (solved, evaluated))| {
            Worker::new(kernel, context, id, solved, evaluated)
        })
    }
}

/// Searches a position on this thread, with helpers if it is large enough to share.
pub fn run<K: NetworkKernel>(
    kernel: K,
    context: &Context<'_>,
    caches: &mut Caches,
    board: Board,
    progress: &mut dyn FnMut(&Report),
) -> Report {
    let mut workers = caches.workers(kernel, context);
    let mut leader = workers.next().expect("an engine has a thread");
    let empties = board.empties();
    let last_pass = schedule::passes(empties, context.limits).last();
    if workers.len() == 0
        || !last_pass.is_some_and(|effort| team::is_worth_sharing(effort, empties - 1.min(empties)))
    {
        return leader.search_root(board, progress);
    }
    thread::scope(|scope| {
        let _dismissal = context.team.assemble();
        for mut worker in workers {
            if let Err(error) = thread::Builder::new().spawn_scoped(scope, move || worker.serve()) {
                log::warn!("searching with fewer threads: {error}");
            }
        }
        leader.search_root(board, progress)
    })
}
