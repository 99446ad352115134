//! `solve --checkpoint`: a split whose jobs this process works through by itself.

use std::{path::Path, process::ExitCode, time::Instant};

use anyhow::{Context, Result, bail};
use outflank_engine::{Engine, Limits};
use outflank_jobs::split::{Problem, Split};
use outflank_jobs::{Answer, Shard};

use super::{batch::BatchArgs, outcome::Outcome, printer::Printer};
use super::{question::Question, terminal::Terminal};
use crate::{engine_args::all_cores, split::plan};

pub fn run(args: &BatchArgs, question: &Question, dir: &Path) -> Result<ExitCode> {
    let mut inputs = args.inputs.records();
    let input = inputs.next().context("no position was given")??;
    if let Some(second) = inputs.next() {
        bail!("{}: --checkpoint is for one position; for many, use --out", second?.place);
    }
    let position = input.record.position();
    let mut problem = Problem::new(position, job_empties(position.empties()))?;
    (problem.window, problem.all_moves) = (question.limits().window, question.all_moves);

    let (started, terminal) = (Instant::now(), Terminal::new()?);
    let mut engine = Engine::new(args.engine.options(all_cores())?)?;
    let mut split = Split::create(dir, problem)?;
    while !plan(&mut split, &mut engine, &Limits::default(), &terminal)?.is_done
        && !terminal.stop.is_stopped()
    {
        solve_round(&split, &mut engine, &terminal)?;
    }
    let mut answer = split.answer(&mut engine, &terminal.stop);
    answer.seconds = started.elapsed().as_secs_f64();

    let mut printer = Printer::new(question, args.json, true);
    terminal.print(|| printer.print(1, &Outcome::new(&input, answer, question)))?;
    Ok(terminal.status(printer.finish()?, true))
}

/// A restart loses one job at most, which up to 28 empties is a matter of minutes. A deeper cut
/// would make more and smaller jobs, but planning them would take a growing share of the time.
fn job_empties(empties: u32) -> u32 {
    empties.saturating_sub(4).min(28).max(empties.saturating_sub(8))
}

/// The jobs share one table, since neighbours in the tree meet many of the same positions.
fn solve_round(split: &Split, engine: &mut Engine, terminal: &Terminal) -> Result<()> {
    let (worker, status) = (split.worker(Shard::default())?, split.status());
    let (round, jobs, bounds) = (status.round, status.jobs, status.bounds);
    let mut limits = Limits::default();
    for (number, job) in (jobs - status.jobs_left + 1..).zip(split.jobs_left()) {
        if terminal.stop.is_stopped() {
            break;
        }
        terminal.show(|| format!("Round {round}, job {number} of {jobs}; proven so far: {bounds}"));
        limits.window = job.window();
        let report = engine.search(job.position(), &limits, &terminal.stop, |_| {});
        worker.save(&job, &Answer::new(job.position(), &report))?;
    }
    Ok(())
}
