//! Iterative deepening at the root, the midgame search, and the parallel search.

mod blend;
mod doubt;
mod iteration;
mod midgame;
pub mod mirror;
mod parallel;
mod probcut;
mod reporting;
mod root;
mod root_move;
pub mod schedule;
mod wipe_out;

use std::{panic, thread};

use outflank_board::internal::Board;

use crate::worker::{Caches, Context, Worker};
use crate::{Report, kernel::SearchKernel};

/// Searches a position on this thread, with helper threads if the search is large enough to split.
/// A panic in a helper ends the search, and is raised again here.
pub fn run<'a, K: SearchKernel>(
    kernel: K,
    context: &'a Context<'a>,
    caches: &'a mut Caches,
    board: Board,
    progress: &mut dyn FnMut(&Report),
) -> Report {
    let mut workers = Worker::all(kernel, context, caches);
    let mut leader = workers.next().expect("an engine has a thread");
    let last = schedule::last_iteration(board.empties(), context.limits);
    if !cfg!(feature = "os")
        || workers.len() == 0
        || !parallel::is_worth_threads(last, board.empties())
    {
        // A simulation would wait for workers that have not left it.
        workers.for_each(drop);
        return leader.search_root(board, progress);
    }
    thread::scope(|scope| {
        let guard = context.team.admit_helpers();
        let spawn = |mut worker: Worker<'a, K>| {
            let helper = thread::Builder::new().spawn_scoped(scope, move || worker.run_helper());
            helper.inspect_err(|error| log::warn!("searching with fewer threads: {error}")).ok()
        };
        let helpers: Vec<_> = workers.filter_map(spawn).collect();
        let report = leader.search_root(board, progress);
        drop((guard, leader));
        for helper in helpers {
            helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
        report
    })
}
