//! One process works through a split by itself, so that a long solve can resume after a restart.

use std::path::Path;
use std::time::{Duration, Instant};

use outflank_board::Position;
use outflank_engine::{Engine, Estimate, Limits, Report, Stop};
use outflank_store::Shard;

use super::folder::{Split, Status};
use super::problem::{Problem, TooDeep};
use crate::{answer::Answer, error::Error};

/// How often a job reports its progress.
const REPORT_EVERY: Duration = Duration::from_millis(500);

/// What [`solve_locally`] is doing.
pub enum Activity<'a> {
    /// It plans a round, and the tree has this many positions.
    Planning(usize),
    /// It solves a job.
    Solving {
        /// The job's number in the round, from 1.
        job: usize,
        /// How things stood when the round was planned or resumed.
        status: &'a Status,
        /// The forecast share of the whole solve that is done, from 0 to 1.
        share_done: f64,
        /// The forecast time that the rest will take.
        left: Duration,
    },
}

/// The problem for [`solve_locally`]. It cuts 4 moves deep, or up to 8 to keep jobs at 28 empties,
/// which take minutes. A restart loses one job at most. A deeper cut would take too long to plan.
pub fn local_problem(position: Position) -> Result<Problem, TooDeep> {
    let empties = position.empties();
    Problem::new(position, empties.saturating_sub(4).min(28).max(empties.saturating_sub(8)))
}

/// Begins or resumes a split in `dir`, and solves its jobs until the proof is done or a stop.
pub fn solve_locally(
    dir: &Path,
    problem: Problem,
    engine: &mut Engine,
    stop: &Stop,
    mut progress: impl FnMut(Activity<'_>),
) -> Result<Answer, Error> {
    let (started, limits) = (Instant::now(), Limits::default());
    let mut split = Split::create(dir, problem)?;
    let whole = engine.estimate(problem.position, &problem.limits(), stop);
    while !split.advance(engine, &limits, stop, |size| progress(Activity::Planning(size)))?.is_done
        && !stop.is_stopped()
    {
        solve_round(&split, whole, engine, stop, &mut progress)?;
    }
    let answer = split.answer(engine, stop);
    Ok(Answer { seconds: started.elapsed().as_secs_f64(), ..answer })
}

/// The jobs share one transposition table, since neighbours meet many of the same positions.
fn solve_round(
    split: &Split,
    whole: Estimate,
    engine: &mut Engine,
    stop: &Stop,
    progress: &mut impl FnMut(Activity<'_>),
) -> Result<(), Error> {
    let (worker, status) = (split.worker(Shard::default())?, split.status());
    let (jobs, mut round_nodes) = (split.jobs_left(), 0);
    let mut limits = Limits::default();
    limits.report_every = Some(REPORT_EVERY);
    for (finished, job) in jobs.iter().enumerate().take_while(|_| !stop.is_stopped()) {
        let mut show = |report: &Report| {
            let done = status.nodes + round_nodes + report.nodes();
            // Once a solve outruns its estimate, this round's jobs are the better guide.
            let later_jobs =
                round_nodes / finished.max(1) as u64 * (jobs.len() - finished - 1) as u64;
            let in_round = later_jobs.saturating_add(report.remaining().unwrap_or_default().nodes);
            let left = whole.nodes.saturating_sub(done).max(in_round) as f64;
            progress(Activity::Solving {
                job: status.jobs - jobs.len() + finished + 1,
                status: &status,
                share_done: done as f64 / (done as f64 + left).max(1.0),
                left: whole.scaled(left / whole.nodes.max(1) as f64).time,
            });
        };
        limits.window = job.window();
        let report = engine.try_search(job.position(), &limits, stop, &mut show)?;
        show(&report);
        round_nodes += report.nodes();
        worker.save(job, &Answer::new(job.position(), &report))?;
    }
    Ok(())
}
