//! One process works through a split by itself, so that a long solve can resume after a restart.

use std::{path::Path, time::Instant};

use outflank_board::Position;
use outflank_engine::{Engine, Limits, Stop};
use outflank_store::Shard;

use super::folder::{Split, Status};
use super::problem::{Problem, TooDeep};
use crate::{answer::Answer, error::Error};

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
    while !split.advance(engine, &limits, stop, |size| progress(Activity::Planning(size)))?.is_done
        && !stop.is_stopped()
    {
        solve_round(&split, engine, stop, &mut progress)?;
    }
    let answer = split.answer(engine, stop);
    Ok(Answer { seconds: started.elapsed().as_secs_f64(), ..answer })
}

/// The jobs share one transposition table, since neighbours meet many of the same positions.
fn solve_round(
    split: &Split,
    engine: &mut Engine,
    stop: &Stop,
    progress: &mut impl FnMut(Activity<'_>),
) -> Result<(), Error> {
    let (worker, status) = (split.worker(Shard::default())?, split.status());
    let left = (status.jobs - status.jobs_left + 1..).zip(split.jobs_left());
    let mut limits = Limits::default();
    for (number, job) in left.take_while(|_| !stop.is_stopped()) {
        progress(Activity::Solving { job: number, status: &status });
        limits.window = job.window();
        let report = engine.try_search(job.position(), &limits, stop, |_| {})?;
        worker.save(&job, &Answer::new(job.position(), &report))?;
    }
    Ok(())
}
