//! Iterative deepening at the root, the midgame search, and the parallel search.

mod blend;
mod calibration;
mod candidates;
mod iteration;
mod midgame;
pub mod mirror;
mod parallel;
mod probcut;
mod progress;
mod reporting;
mod root;
mod root_move;
pub mod schedule;
mod time_share;
mod wipe_out;

use std::{panic, thread};

use outflank_board::internal::Board;

use crate::worker::{Caches, Context, Reporter, Worker};
use crate::{Report, kernel::SearchKernel};

/// Searches a position on this thread, with helper threads if the search is large enough to split.
/// A panic in a helper ends the search, and is raised again here.
pub fn run<'a, K: SearchKernel>(
    kernel: K,
    context: &'a Context<'a>,
    caches: &'a mut Caches,
    board: Board,
    progress: &'a mut dyn FnMut(&Report),
) -> Report {
    let mut shares = caches.by_thread().enumerate();
    let (_, own) = shares.next().expect("an engine has a thread");
    let mut leader = Worker::new(kernel, context, 0, own);
    leader.reporter = Some(Reporter::new(progress));
    let last = schedule::last_iteration(board.empties(), context.limits);
    if !cfg!(feature = "os")
        || shares.len() == 0
        || !parallel::is_worth_threads(last, board.empties())
    {
        // No helper will start, and a simulation would wait for their turns for ever.
        shares.for_each(|(id, _)| context.leave_simulation(id));
        return leader.search_root(board);
    }
    thread::scope(|scope| {
        let guard = context.team.admit_helpers();
        let spawn = |(id, caches)| {
            let help = move || Worker::new(kernel, context, id, caches).run_helper();
            let helper = thread::Builder::new().spawn_scoped(scope, help).inspect_err(|error| {
                log::warn!("searching with fewer threads: {error}");
                context.leave_simulation(id);
            });
            helper.ok()
        };
        let helpers: Vec<_> = shares.filter_map(spawn).collect();
        let report = leader.search_root(board);
        drop((guard, leader));
        for helper in helpers {
            helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
        report
    })
}
