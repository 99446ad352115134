//! The search. Each thread is a [`Worker`]; its methods are spread over this module, for the root
//! and the midgame, and over [`crate::solver`], for the endgame.

mod blend;
mod caches;
pub mod effort;
mod history;
mod line;
mod midgame;
pub mod probcut;
mod root;
mod schedule;
pub mod team;
mod worker;

use std::{thread, time::Instant};

pub use caches::Caches;
use outflank_board::internal::Board;
pub use schedule::expected_entries;
pub use worker::{Aborted, Child, Children, Node, Worker};

use crate::eval::kernels::NetworkKernel;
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
