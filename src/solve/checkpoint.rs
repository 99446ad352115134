//! `solve --checkpoint`: one long solve that resumes after a restart.

use std::{path::Path, process::ExitCode};

use anyhow::{Context, Result, bail};
use outflank_engine::Engine;
use outflank_jobs::split::Status;
use outflank_jobs::{Activity, Outcome, Question, local_problem, solve_locally};

use crate::answers::terminal::{Terminal, share_and_time};
use crate::answers::{batch::BatchArgs, printer::Printer};
use crate::engine_args::all_cores;

pub fn run(args: &BatchArgs, question: &Question, dir: &Path) -> Result<ExitCode> {
    args.check_outputs(Some(dir))?;
    let mut inputs = args.inputs();
    let input = inputs.next().context("no position was given")?;
    let position = match &input.record {
        Ok((record, _)) => record.position(),
        Err(why) => {
            Printer::new(question, args.format, true)
                .print(&Outcome::bad_record(input.index, why))?;
            return Ok(ExitCode::FAILURE);
        }
    };
    if let Some(second) = inputs.next() {
        let (_, place) = second.record.map_err(anyhow::Error::msg)?;
        bail!("{place}: --checkpoint is for one position; for many, use --out");
    }
    let mut problem = local_problem(position)?;
    (problem.window, problem.all_moves) = (question.limits().window, question.all_moves);

    let (mut engine, terminal) =
        (Engine::new(args.engine.options(all_cores())?)?, Terminal::new()?);
    let show = |activity: Activity<'_>| match activity {
        Activity::Planning(positions) => terminal.show_planning(positions),
        Activity::Solving { job, status: Status { round, jobs, bounds, .. }, share_done, left } => {
            terminal.show(|| {
                let forecast = share_and_time(share_done, left);
                format!("{forecast}; proven {bounds}; round {round}, job {job}/{jobs}")
            });
        }
    };
    // The first position of a plan can take many seconds.
    terminal.show(|| "Planning".into());
    let answer = solve_locally(dir, problem, &mut engine, &terminal.stop, show)?;

    let mut printer = Printer::new(question, args.format, true);
    let printed = terminal.print(|| printer.print(&Outcome::checked(&input, answer, question)));
    terminal.status(printed.and_then(|()| printer.finish()), true)
}
